package config

import "golang.org/x/tools/go/analysis"

// A key is one key of a mapping that decodes into a T. The decoder and the JSON
// Schema are both made from these, so a new setting is a field and one entry.
type key[T any] struct {
	name string
	// doc is the description that an editor shows.
	doc    string
	schema schema
	decode func(into *T, v value) error
}

// settingsKeys are those at the top of the settings.
func settingsKeys(checks []*analysis.Analyzer) []key[Settings] {
	return append(rulesKeys(checks, func(s *Settings) *Rules { return &s.Rules }), []key[Settings]{
		{
			"exclude", "Paths that are neither reported nor fixed: globs that start at this file's folder.", listOf(pathSchema),
			func(s *Settings, v value) (err error) { s.Exclude, err = v.paths(); return err },
		},
		{
			"overrides", "Other checks and options for some paths. A later entry wins.", listOf(overrideSchema(checks)),
			func(s *Settings, v value) (err error) { s.Overrides, err = decodeOverrides(v, checks); return err },
		},
		{
			"baseline", "The baseline to use without -baseline, from this file's folder.", schema{"type": []string{"string", "null"}},
			func(s *Settings, v value) (err error) { s.Baseline, err = v.text(); return err },
		},
		{
			"latent", "Also report the findings that harm nobody in this program yet.", schema{"type": "boolean"},
			func(s *Settings, v value) (err error) { s.Latent, err = v.boolean(); return err },
		},
		{
			"unsafe", "Apply the unsafe fixes too, under statuslint -fix and golangci-lint run --fix.", schema{"type": "boolean"},
			func(s *Settings, v value) (err error) { s.Unsafe, err = v.boolean(); return err },
		},
		{
			"roles", "What the functions of a library that statuslint does not know do.", listOf(roleSchema()),
			func(s *Settings, v value) (err error) { s.Roles, err = decodeRoles(v); return err },
		},
		{
			"version", "The version of this format.", schema{"enum": []any{Version, "1", nil}},
			func(_ *Settings, v value) error { return checkVersion(v) },
		},
	}...)
}

// overrideKeys are those of an entry of overrides.
func overrideKeys(checks []*analysis.Analyzer) []key[Override] {
	return append(rulesKeys(checks, func(o *Override) *Rules { return &o.Rules }), key[Override]{
		"paths", "The paths that this entry applies to, written as under exclude.", schema{"type": "array", "items": pathSchema, "minItems": 1},
		func(o *Override, v value) (err error) { o.Paths, err = v.paths(); return err },
	})
}

// rulesKeys are those that the top and an override share.
func rulesKeys[T any](checks []*analysis.Analyzer, rulesOf func(*T) *Rules) []key[T] {
	return []key[T]{
		{
			"checks", "true, false or warn for each check. warn reports without failing the run.", checksSchema(checks),
			func(into *T, v value) (err error) { rulesOf(into).Checks, err = decodeChecks(v, checks); return err },
		},
		{
			"options", "For each check, its options with true or false.", optionsSchema(checks),
			func(into *T, v value) (err error) { rulesOf(into).Options, err = decodeOptions(v, checks); return err },
		},
	}
}
