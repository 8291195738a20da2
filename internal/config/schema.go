package config

import (
	"encoding/json"
	"flag"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A schema is a JSON Schema, or a part of one.
type schema map[string]any

// Schema returns the JSON Schema of the settings. It is in draft 7, which editors know best.
func Schema(checks []*analysis.Analyzer) ([]byte, error) {
	top := keysSchema(settingsKeys(checks))
	top["$schema"], top["title"] = "http://json-schema.org/draft-07/schema#", ".statuslint.yaml"
	text, err := json.MarshalIndent(top, "", "  ")
	return append(text, '\n'), err
}

// mappingOf and listOf accept nothing too, as the decoder does.
func mappingOf(properties schema) schema {
	return schema{"type": []string{"object", "null"}, "properties": properties, "additionalProperties": false}
}

func listOf(item schema) schema { return schema{"type": []string{"array", "null"}, "items": item} }

func keysSchema[T any](keys []key[T]) schema {
	properties := schema{}
	for _, k := range keys {
		k.schema["description"] = k.doc
		properties[k.name] = k.schema
	}
	return mappingOf(properties)
}

// pathSchema rules out what is meant as a regular expression or a negation. It cannot tell a valid glob.
var pathSchema = schema{"type": "string", "pattern": `\S`, "not": schema{"pattern": `\\|^[!^]|\$$`}}

// entrySchema is that of a list's entry, which cannot be nothing.
func entrySchema[T any](keys []key[T], required ...string) schema {
	s := keysSchema(keys)
	s["type"], s["required"] = "object", required
	return s
}

func checksSchema(checks []*analysis.Analyzer) schema {
	properties := schema{}
	for _, a := range checks {
		summary, _, _ := strings.Cut(a.Doc, "\n\n")
		properties[a.Name] = schema{"enum": []any{true, false, warn}, "description": a.Name + " " + strings.Join(strings.Fields(summary), " ")}
	}
	return mappingOf(properties)
}

func optionsSchema(checks []*analysis.Analyzer) schema {
	properties := schema{}
	for _, a := range checks {
		options := schema{}
		a.Flags.VisitAll(func(f *flag.Flag) {
			options[f.Name] = schema{"type": "boolean", "default": f.DefValue == strconv.FormatBool(true), "description": f.Usage}
		})
		properties[a.Name] = schema{"type": "null"}
		if len(options) > 0 {
			properties[a.Name] = mappingOf(options)
		}
	}
	return mappingOf(properties)
}
