package configfile_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/config"
	"github.com/statuslint/statuslint/internal/config/configfile"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

func loadDeclared(t *testing.T, with []*analysis.Analyzer) *load.Result {
	t.Helper()
	return linttest.Run(t, load.Config{
		Dir: linttest.ModuleDir(t, "retries"), Patterns: []string{"./declared/..."}, Analyzers: with, CacheDir: linttest.CacheDir(),
	})
}

// The runs share a cache, so this also shows that the roles are in its keys.
func TestRolesTakeEffect(t *testing.T) {
	settings, err := configfile.Read(filepath.Join(linttest.ModuleDir(t, "retries"), "declared", "roles.yaml"), analyzers.All())
	if err != nil {
		t.Fatal(err)
	}
	linttest.Expect(t, loadDeclared(t, settings.Analyzers(analyzers.All())))
	settings.Roles = nil
	if findings := loadDeclared(t, settings.Analyzers(analyzers.All())).Findings(); len(findings) > 0 {
		t.Errorf("without the roles: %v", findings)
	}
}

func TestIdleRolesHideNothing(t *testing.T) {
	dir := filepath.Join(linttest.ModuleDir(t, "retries"), "idle")
	settings, err := configfile.Read(filepath.Join(dir, "roles.yaml"), analyzers.All())
	if err != nil {
		t.Fatal(err)
	}
	for name, settings := range map[string]config.Settings{"with": settings, "without": {}} {
		t.Run(name, func(t *testing.T) {
			linttest.Expect(t, linttest.Run(t, load.Config{Dir: dir, Analyzers: settings.Analyzers(analyzers.All()), CacheDir: linttest.CacheDir()}))
		})
	}
}

type entry = map[string]any

func decodeRoles(entries ...any) (config.Settings, error) {
	return config.Decode(entry{"roles": entries}, analyzers.All())
}

func TestRoleHints(t *testing.T) {
	const kit = "example.com/retries/declared/kit."
	cases := []struct {
		function, role string
		argument       int
		hint           string
	}{
		{kit + "Again", "retries", 1, ""},
		{kit + "Runner.Run", "retries", 2, ""},
		{kit + "call", "sends", 1, ""},
		{kit + "AgainEach", "retries", 1, ""},
		{kit + "AgainAs", "retries", 1, ""},
		{kit + "Socket.Close", "sends", 1, "argument 1 is no value that can hold text"},
		{kit + "Agian", "retries", 1, `did you mean "` + kit + `Again"?`},
		{kit + "Reply", "sends", 1, `did you mean "` + kit + `Socket.Reply"?`},
		{kit + "Unheard", "sends", 1, "matches no function of example.com/retries/declared/kit"},
		{"kit.Coded", "wraps", 2, `did you mean "` + kit + `Coded"?`},
		{"example.com/retries/declard/kit.Coded", "wraps", 2, `did you mean "` + kit + `Coded"?`},
		{"example.org/absent.Frobnicate", "wraps", 1, "no package imports one with that path"},
		{kit + "Coded", "wraps", 1, "argument 1 is no error"},
		{kit + "AgainIf", "retries", 3, "it has no argument 3"},
	}
	var entries []any
	for _, c := range cases {
		entries = append(entries, entry{"function": c.function, "role": c.role, "argument": c.argument})
	}
	settings, err := decodeRoles(entries...)
	if err != nil {
		t.Fatal(err)
	}
	finder := settings.RoleFinder()
	matches := load.Results[config.RoleMatch](loadDeclared(t, []*analysis.Analyzer{finder}), finder)
	hints := config.RoleHints(matches, true)
	for _, c := range cases {
		i := slices.IndexFunc(hints, func(hint string) bool { return strings.Contains(hint, `"`+c.function+`" `) })
		if (i >= 0) != (c.hint != "") || (i >= 0 && !strings.HasSuffix(hints[i], c.hint)) {
			t.Errorf("%s: want a hint that ends in %q, got %q", c.function, c.hint, hints)
		}
	}
	if partial := strings.Join(config.RoleHints(matches, false), "\n"); strings.Contains(partial, "absent") || !strings.Contains(partial, "Agian") {
		t.Errorf("hints for a part of the module: %s", partial)
	}
}

func TestBadRoles(t *testing.T) {
	good := entry{"function": "a.F", "role": "wraps"}
	for want, entries := range map[string][]any{
		`unknown role "retry"; `:            {entry{"function": "a.F", "role": "retry"}},
		"needs a function and a role":       {entry{"function": "a.F"}},
		"must be an import path and a name": {entry{"function": "F", "role": "wraps"}},
		"must be a number from 1":           {entry{"function": "a.F", "role": "wraps", "argument": 0}},
		`did you mean "function"?`:          {entry{"functoin": "a.F", "role": "wraps"}},
		"is under roles twice":              {good, good},
	} {
		if _, err := decodeRoles(entries...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", entries, err, want)
		}
	}
}
