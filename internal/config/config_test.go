package config_test

import (
	"encoding/json"
	"errors"
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/config"
)

var checks = []*analysis.Analyzer{
	check.New(check.Check{Name: "wrapverb", Options: []check.Option{{Name: "all"}}}),
	check.New(check.Check{Name: "deprecated", Options: []check.Option{{Name: "aliases", Default: true}}}),
	check.New(check.Check{Name: "retry"}),
}

func decode(t *testing.T, text string) (config.Settings, error) {
	t.Helper()
	var raw any
	if err := json.Unmarshal([]byte(text), &raw); err != nil {
		t.Fatal(err)
	}
	return config.Decode(raw, checks)
}

func describe(analyzers []*analysis.Analyzer) string {
	var words []string
	for _, a := range analyzers {
		words = append(words, a.Name)
		a.Flags.VisitAll(func(f *flag.Flag) { words = append(words, f.Name+"="+f.Value.String()) })
	}
	return strings.Join(words, " ")
}

func TestAnalyzers(t *testing.T) {
	const defaults = "wrapverb all=false deprecated aliases=true retry"
	for text, want := range map[string]string{
		`null`: defaults,
		`{"version": 1, "checks": null, "options": {"retry": null}, "exclude": null}`:                defaults,
		`{"checks": {"retry": "warn"}}`:                                                              defaults,
		`{"checks": {"retry": false}, "overrides": [{"paths": ["a"], "checks": {"retry": "warn"}}]}`: defaults,
		`{"checks": {"retry": true}}`:                                                                defaults,
		`{"checks": {"retry": false, "deprecated": false}}`:                                          "wrapverb all=false",
		`{"options": {"wrapverb": {"all": true}, "deprecated": {"aliases": false}}}`:                 "wrapverb all=true deprecated aliases=false retry",
	} {
		settings, err := decode(t, text)
		if got := describe(settings.Analyzers(checks)); err != nil || got != want {
			t.Errorf("%s gives %q, %v; want %q", text, got, err, want)
		}
	}
	if got := describe(checks); got != defaults {
		t.Errorf("the shared analyzers became %q", got)
	}
}

// wrongSettings holds faults, with the place and part of the message of each.
var wrongSettings = []struct{ text, path, message string }{
	{`[]`, "", "the settings must be keys with values"},
	{`{"check": {}}`, "check", `unknown key "check"; did you mean "checks"?`},
	{`{"linters": {}}`, "linters", "use one of checks, options, exclude, overrides, baseline, latent, unsafe, roles, version"},
	{`{"wrapverb": {"all": true}}`, "wrapverb", `its options are set under "options"`},
	{`{"checks": ["retry"]}`, "checks", "such as {retry: false}, not a list"},
	{`{"checks": {"wrapverbs": false}}`, "checks/wrapverbs", `did you mean "wrapverb"?`},
	{`{"checks": {"Retry": false}}`, "checks/Retry", `did you mean "retry"?`},
	{`{"checks": {"retry": "off"}}`, "checks/retry", `checks.retry must be true, false or warn, not "off"`},
	{`{"checks": {"retry": null}}`, "checks/retry", "must be true, false or warn, not nothing"},
	{`{"checks": {"wrapverb": {"all": true}}}`, "checks/wrapverb", `under "options"`},
	{`{"options": {"wrapverb.all": true}}`, "options/wrapverb.all", "write options: {wrapverb: {all: true}}"},
	{`{"options": {"wrapverb": true}}`, "options/wrapverb", "such as {all: true}, not true"},
	{`{"options": {"wrapverb": {"tests": true}}}`, "options/wrapverb/tests", `unknown option "tests" of wrapverb; the only one is all`},
	{`{"options": {"wrapverb": {"all": 1}}}`, "options/wrapverb/all", "must be true or false, not 1"},
	{`{"options": {"retry": {"all": true}}}`, "options/retry", "has no options"},
	{`{"exclude": "gen"}`, "exclude", "must be a list"},
	{`{"exclude": ["gen", 7]}`, "exclude/1", "must be text"},
	{`{"exclude": [""]}`, "exclude/0", "is empty"},
	{`{"exclude": ["gen["]}`, "exclude/0", "not a valid glob"},
	{`{"exclude": ["a\\b"]}`, "exclude/0", "forward slashes"},
	{`{"exclude": ["_test.go$"]}`, "exclude/0", "regular expression"},
	{`{"exclude": ["!a"]}`, "exclude/0", "cannot be negated"},
	{`{"exclude": ["../a"]}`, "exclude/0", "leads out"},
	{`{"checks": {"retry": ["warn"]}}`, "checks/retry", "not a list"},
	{`{"baseline": true}`, "baseline", "baseline must be text"},
	{`{"overrides": {"paths": ["a"]}}`, "overrides", "must be a list such as [{paths:"},
	{`{"overrides": ["a"]}`, "overrides/0", "must be keys with values"},
	{`{"overrides": [null]}`, "overrides/0", "needs paths"},
	{`{"overrides": [{"checks": {"retry": false}}]}`, "overrides/0", "needs paths"},
	{`{"overrides": [{"paths": []}]}`, "overrides/0", "needs paths"},
	{`{"overrides": [{"path": ["a"]}]}`, "overrides/0/path", `did you mean "paths"?`},
	{`{"overrides": [{"paths": ["a"], "exclude": ["b"]}]}`, "overrides/0/exclude", "use one of checks, options, paths"},
	{`{"overrides": [{"paths": ["a"]}, {"paths": ["^b"]}]}`, "overrides/1/paths/0", "regular expression"},
	{`{"overrides": [{"paths": ["a"], "checks": {"retry": "warning"}}]}`, "overrides/0/checks/retry", "true, false or warn"},
	{`{"overrides": [{"paths": ["a"], "options": {"wrapverb": {"al": true}}}]}`, "overrides/0/options/wrapverb/al", `did you mean "all"?`},
	{`{"version": "one"}`, "version", `version must be 1, not "one"`},
	{`{"a-new-key": 1, "version": 2}`, "version", "upgrade statuslint"},
}

func TestDecodeErrors(t *testing.T) {
	for _, test := range wrongSettings {
		_, err := decode(t, test.text)
		got, ok := errors.AsType[*config.Error](err)
		if !ok || strings.Join(got.Path, "/") != test.path || !strings.Contains(got.Message, test.message) {
			t.Errorf("%s gives %#v; want %q at %q", test.text, err, test.message, test.path)
		}
	}
}

func TestExclusions(t *testing.T) {
	root := t.TempDir()
	for _, test := range []struct{ pattern, excluded, kept string }{
		{"gen", "gen/a.go x/gen/y/a.go", "gen.go generic/a.go ../gen/a.go"},
		{"gen/", "gen/a.go x/gen/a.go", "gen.go"},
		{"/gen", "gen/a.go", "x/gen/a.go"},
		{"./gen", "gen/a.go", "x/gen/a.go"},
		{"gen/...", "gen/a.go gen/x/a.go", "x/gen/a.go"},
		{"gen/**", "gen/a.go gen/x/a.go", "x/gen/a.go"},
		{"./...", "a.go x/a.go", "../a.go"},
		{"x/old", "x/old/a.go x/old/y/a.go", "x/older/a.go y/x/old/a.go"},
		{"x/a.go", "x/a.go", "a.go x/b.go"},
		{"*_test.go", "a_test.go x/a_test.go", "a.go"},
		{"**/mock_*.go", "mock_a.go x/y/mock_a.go", "x/a.go"},
		{"cmd/*/main.go", "cmd/a/main.go", "cmd/main.go cmd/a/b/main.go"},
		{"the\u0301.go", "thé.go the\u0301.go", "the.go"},
		{"thé.go", "the\u0301.go", "thè.go"},
		{"{café,thé}", "café/a.go x/thé/a.go", "cafe/a.go"},
	} {
		settings, err := config.Decode(map[string]any{"exclude": []any{test.pattern}}, checks)
		if err != nil {
			t.Fatal(err)
		}
		for want, files := range map[bool]string{true: test.excluded, false: test.kept} {
			for file := range strings.FieldsSeq(files) {
				if got := settings.Exclude.Match(root, filepath.Join(root, file)); got != want {
					t.Errorf("%q excludes %s: %v, want %v", test.pattern, file, got, want)
				}
			}
		}
	}
}
