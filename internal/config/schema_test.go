package config_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/config"
	"github.com/statuslint/statuslint/internal/linttest"
)

func TestShippedSchemaIsCurrent(t *testing.T) {
	schema, err := config.Schema(analyzers.All())
	if err != nil {
		t.Fatal(err)
	}
	linttest.Golden(t, "../../docs/statuslint.schema.json", schema)
}

// compileSchema returns the schema for the tests' checks, as a validator and as JSON.
func compileSchema(t *testing.T) (*jsonschema.Schema, map[string]any) {
	t.Helper()
	var document map[string]any
	text, err := config.Schema(checks)
	if err == nil {
		err = json.Unmarshal(text, &document)
	}
	compiler := jsonschema.NewCompiler()
	if err == nil {
		err = compiler.AddResource("schema.json", document)
	}
	if err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("schema.json"), document
}

func TestSchemaRejectsWhatTheDecoderRejects(t *testing.T) {
	schema, _ := compileSchema(t)
	for _, test := range wrongSettings {
		raw, err := jsonschema.UnmarshalJSON(strings.NewReader(test.text))
		needsAGlobParser := test.message == "not a valid glob" || test.message == "leads out"
		if err != nil || schema.Validate(raw) == nil && !needsAGlobParser {
			t.Errorf("the schema accepts %s (%v)", test.text, err)
		}
	}
}

// The settings are made from the schema, so a new key is covered with no change here.
func TestSchemaAndDecoderAgreeOnRandomSettings(t *testing.T) {
	schema, document := compileSchema(t)
	random := rand.New(rand.NewPCG(1, 2))
	const runs = 3000
	accepted := 0
	for range runs {
		raw := randomValue(random, document)
		_, decodeErr := config.Decode(raw, checks)
		if schemaErr := schema.Validate(raw); (decodeErr == nil) != (schemaErr == nil) {
			t.Fatalf("%v:\nthe decoder says %v\nthe schema says %v", raw, decodeErr, schemaErr)
		}
		if decodeErr == nil {
			accepted++
		}
	}
	if accepted < runs/10 || accepted > runs*9/10 {
		t.Errorf("%d of %d are valid, which tests one side only", accepted, runs)
	}
}

var strayValues = []any{nil, true, 1, 2, "", "warn", "a/b", "!a", []any{}, []any{"a"}, map[string]any{}, map[string]any{"stray": true}}

// randomValue returns a value that mostly follows the schema.
func randomValue(random *rand.Rand, schema map[string]any) any {
	properties, isMapping := schema["properties"].(map[string]any)
	item, isList := schema["items"].(map[string]any)
	enum, isEnum := schema["enum"].([]any)
	switch {
	case random.IntN(10) == 0:
		return strayValues[random.IntN(len(strayValues))]
	case isMapping:
		mapping := map[string]any{}
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			if random.IntN(3) > 0 {
				mapping[name] = randomValue(random, properties[name].(map[string]any))
			}
		}
		return mapping
	case isList:
		return []any{randomValue(random, item)}
	case isEnum:
		return enum[random.IntN(len(enum))]
	case schema["type"] == "boolean":
		return random.IntN(2) == 0
	case schema["type"] == "null":
		return nil
	}
	return "gen/**"
}
