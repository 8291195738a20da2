package config

import "golang.org/x/tools/go/analysis"

// A key is one key of a mapping that decodes into a T. The decoder and the JSON
// Schema are both made from these, so a new setting is a field and one entry.
type key[T any] struct {
	name string
	// doc is the description that an editor shows.
	doc    string
	schema schema
	decode func(into *T, v value)
}

// settingsKeys are those at the top of the settings.
func settingsKeys(checks []*analysis.Analyzer) []key[Settings] {
	return append(rulesKeys(checks, func(s *Settings) *Rules { return &s.Rules }), []key[Settings]{
		{
			"exclude", "Paths that are neither reported nor fixed: globs that start at this file's folder.", listOf(pathSchema),
			func(s *Settings, v value) { s.Exclude = v.paths() },
		},
		{
			"overrides", "Other checks and options for some paths. A later entry wins.", listOf(entrySchema(overrideKeys(checks), "paths")),
			func(s *Settings, v value) { s.Overrides = decodeOverrides(v, checks) },
		},
		{
			"baseline", "The baseline to use without -baseline, from this file's folder.", schema{"type": []string{"string", "null"}},
			func(s *Settings, v value) { s.Baseline = v.text() },
		},
		{
			"latent", "Also report the findings that harm nobody in this program yet.", schema{"type": "boolean"},
			func(s *Settings, v value) { s.Latent = v.boolean() },
		},
		{
			"unsafe", "Apply the unsafe fixes too, under statuslint -fix and golangci-lint run --fix.", schema{"type": "boolean"},
			func(s *Settings, v value) { s.Unsafe = v.boolean() },
		},
		{
			"roles", "What the functions of a library that statuslint does not know do.", listOf(entrySchema(roleKeys(), "function", "role")),
			func(s *Settings, v value) { s.Roles = decodeRoles(v) },
		},
		{
			"version", "The version of this format.", schema{"enum": []any{Version, "1", nil}},
			func(_ *Settings, v value) { checkVersion(v) },
		},
	}...)
}

// overrideKeys are those of an entry of overrides.
func overrideKeys(checks []*analysis.Analyzer) []key[Override] {
	return append(rulesKeys(checks, func(o *Override) *Rules { return &o.Rules }), key[Override]{
		"paths", "The paths that this entry applies to, written as under exclude.", schema{"type": "array", "items": pathSchema, "minItems": 1},
		func(o *Override, v value) { o.Paths = v.paths() },
	})
}

// rulesKeys are those that the top and an override share.
func rulesKeys[T any](checks []*analysis.Analyzer, rulesOf func(*T) *Rules) []key[T] {
	return []key[T]{
		{
			"checks", "true, false or warn for each check. warn reports without failing the run.", checksSchema(checks),
			func(into *T, v value) { rulesOf(into).Checks = decodeChecks(v, checks) },
		},
		{
			"options", "For each check, its options with true or false.", optionsSchema(checks),
			func(into *T, v value) { rulesOf(into).Options = decodeOptions(v, checks) },
		},
	}
}
