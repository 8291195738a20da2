package fix_test

import (
	"testing"

	"github.com/statuslint/statuslint/internal/fix"
	"github.com/statuslint/statuslint/internal/load"
)

func TestSettle(t *testing.T) {
	t.Parallel()
	const (
		core  = `"github.com/firebase/genkit/go/core"`
		start = "package b\n\nimport " + core + "\n\n"
		uses  = start + "var _ *core.Legacy\n"
		goMod = "module example.com/n\n\ngo 1.26\n"
	)
	for name, c := range map[string]struct {
		files files
		safe  bool
	}{
		"unused":            {files{}, true},
		"text and comments": {files{"b/b.go": start + "// core.Legacy\nconst _ = core.LegacyName + \"core.Legacy\"\n"}, true},
		"the user's own":    {files{"b/b.go": start + "type Legacy struct{ core.Other; own.Legacy }\n"}, true},
		"a renamed import":  {files{"b/b.go": "package b\n\nimport c " + core + "\n\nvar _ c. /**/ Legacy\n"}, false},
		"a dot import":      {files{"b/b.go": "package b\n\nimport . " + core + "\n\nvar _ Legacy\n"}, false},
		"another module":    {files{"n/go.mod": goMod, "n/b.go": uses}, true},
		"test data":         {files{"b/testdata/b.go": uses}, true},
		"another package":   {files{"b/b.go": uses}, false},
		"a test":            {files{"b/b_test.go": uses}, false},
		"an excluded file":  {files{"b/b.go": "//go:build never\n\n" + uses}, false},
		"a broken file":     {files{"b/b.go": start + "var _ = # core.Legacy{"}, false},
		"the workspace": {files{
			"go.work": "go 1.26\n\nuse (\n\t.\n\t./n\n)\n", "go.mod": "module example.com/m\n\ngo 1.26\n", "n/go.mod": goMod, "n/b.go": uses,
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.files["a/a.go"] = "package a\n\nvar a = 10\n"
			r := rename("10", "11")
			r.unsafe, r.unlessNamed = true, "Legacy"
			opts := options(module(t, c.files), r)
			opts.Load.Patterns = []string{"./a"}

			result, err := load.Run(t.Context(), opts.Load)
			must(t, err)
			findings := result.Findings()
			equal(t, "safe", fix.Settle(result, findings)[0].Fix.Safe, c.safe)
			equal(t, "safe in the argument", findings[0].Fix.Safe, false)
			equal(t, "applied", plan(t, opts).Applied == 1, c.safe)
		})
	}
}
