package fix_test

import (
	"testing"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/fix"
	"github.com/statuslint/statuslint/internal/load"
)

func TestSettle(t *testing.T) {
	t.Parallel()
	const (
		core  = `"github.com/firebase/genkit/go/core"`
		start = "package b\n\nimport " + core + "\n\n"
		uses  = start + "var _ *core.UserFacingError\n"
		goMod = "module example.com/n\n\ngo 1.26\n"
	)
	for name, c := range map[string]struct {
		files files
		safe  bool
	}{
		"unused":            {files{}, true},
		"text and comments": {files{"b/b.go": start + "// core.UserFacingError\nconst _ = core.UserFacingErrorName + \"core.UserFacingError\"\n"}, true},
		"the user's own":    {files{"b/b.go": start + "type UserFacingError struct{ core.Other; own.UserFacingError }\n"}, true},
		"a renamed import":  {files{"b/b.go": "package b\n\nimport c " + core + "\n\nvar _ c. /**/ UserFacingError\n"}, false},
		"a dot import":      {files{"b/b.go": "package b\n\nimport . " + core + "\n\nvar _ UserFacingError\n"}, false},
		"another module":    {files{"n/go.mod": goMod, "n/b.go": uses}, true},
		"test data":         {files{"b/testdata/b.go": uses}, true},
		"another package":   {files{"b/b.go": uses}, false},
		"a test":            {files{"b/b_test.go": uses}, false},
		"an excluded file":  {files{"b/b.go": "//go:build never\n\n" + uses}, false},
		"a broken file":     {files{"b/b.go": start + "var _ = # core.UserFacingError{"}, false},
		"the workspace": {files{
			"go.work": "go 1.26\n\nuse (\n\t.\n\t./n\n)\n", "go.mod": "module example.com/m\n\ngo 1.26\n", "n/go.mod": goMod, "n/b.go": uses,
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.files["a/a.go"] = "package a\n\nvar a = 10\n"
			r := rename("10", "11")
			r.unsafe, r.hazard = true, finding.TellsPublicErrorsApart
			opts := options(module(t, c.files), r)
			opts.Load.Patterns = []string{"./a"}

			result, err := load.Run(t.Context(), opts.Load)
			must(t, err)
			findings := result.Findings()
			equal(t, "safe", fix.Settle(t.Context(), result, findings)[0].Fix.Safe, c.safe)
			equal(t, "safe in the argument", findings[0].Fix.Safe, false)
			equal(t, "applied", plan(t, opts).Applied == 1, c.safe)
		})
	}
}

// Package a has the fix, and each case is the code of another package. A program may link the two.
func TestHazards(t *testing.T) {
	t.Parallel()
	const (
		public, details = finding.TellsPublicErrorsApart, finding.WritesDetails
		genkit          = `import "github.com/firebase/genkit/go/core"; `
		importer        = `import "example.com/m/a"; `
	)
	for name, c := range map[string]struct {
		hazard        finding.Hazard
		code          string
		apart, inTest bool
		found         bool
	}{
		"errors.Join":          {hazard: public, code: `import "errors"; var _ = errors.Join(nil)`, found: true},
		"in another program":   {hazard: public, code: `import "errors"; var _ = errors.Join(nil)`, apart: true},
		"in an unrelated test": {hazard: public, code: `import "errors"; var _ = errors.Join(nil)`, inTest: true},
		"strings.Join":         {hazard: public, code: `import "strings"; var _ = strings.Join(nil, "")`},
		"two %w":               {hazard: public, code: `const _ = "%w: " + "%w"`, found: true},
		"one %w":               {hazard: public, code: `const _ = "%w: " + "%v"`},
		"an own join":          {hazard: public, code: `func (T) Unwrap() []error`, found: true},
		"an own wrapper":       {hazard: public, code: `func (T) Unwrap() error`},
		"errors.As":            {hazard: public, code: genkit + `func f() { var e *core.GenkitError; errors.As(err, &e) }`, found: true},
		"As for another type":  {hazard: public, code: genkit + `func f() { var e *core.Other; errors.As(err, &e) }`},
		"an assertion":         {hazard: public, code: genkit + `var _ = err.(*core.GenkitError)`, found: true},
		"a conversion":         {hazard: public, code: genkit + `var _ = core.AsGenkitError(err).Message`, found: true},
		"only its status":      {hazard: public, code: genkit + `var _ = core.AsGenkitError(err).Status`},

		"a helper writes":        {hazard: details, code: genkit + `func f(e *core.GenkitError) { e.Details["k"] = 1 }`, found: true},
		"a helper reads":         {hazard: details, code: genkit + `func f(e *core.GenkitError) { _ = e.Details["k"] }`},
		"a helper passes it on":  {hazard: details, code: genkit + `func f(e *core.GenkitError) { g(e.Details) }`, found: true},
		"a helper makes the map": {hazard: details, code: genkit + `func f(e *core.GenkitError) { if e.Details == nil { e.Details = m }; e.Details["k"] = 1 }`},
		"its own error":          {hazard: details, code: genkit + `func f() *core.GenkitError { e := core.NewError(); e.Details["k"] = 1 }`},
		"an importer writes":     {hazard: details, code: importer + `func f() { a.New().Details["k"] = 1 }`, found: true},
		"another type's details": {hazard: details, code: `func f(o *Order) { o.Details["k"] = 1 }`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			content := files{"a/a.go": "package a\n\nvar a = 10\n", "b/b.go": "package b; " + c.code}
			if c.inTest {
				content["b/b.go"], content["b/b_test.go"] = "package b", content["b/b.go"]
			}
			if !c.apart {
				content["main.go"] = `package main; import (_ "example.com/m/a"; _ "example.com/m/b")`
			}
			r := rename("10", "11")
			r.unsafe, r.hazard, r.precaution = c.hazard == public, c.hazard, " + 0"
			opts := options(module(t, content), r)
			opts.Load.Patterns = []string{"./a"}

			result, err := load.Run(t.Context(), opts.Load)
			must(t, err)
			settled := fix.Settle(t.Context(), result, result.Findings())[0].Fix
			equal(t, "safe", settled.Safe, c.hazard == details || !c.found)
			equal(t, "has the precaution", len(settled.Edits) == 2, c.hazard == details && c.found)
		})
	}
}

// Only a command behind a build tag links the fixed package with the hazard.
func TestHazardsHeedBuildTags(t *testing.T) {
	t.Parallel()
	for tags, safe := range map[string]bool{"": true, "extra": false} {
		r := rename("10", "11")
		r.unsafe, r.hazard = true, finding.TellsPublicErrorsApart
		opts := options(module(t, files{
			"a/a.go":  "package a\n\nvar a = 10\n",
			"b/b.go":  `package b; import "errors"; var _ = errors.Join(nil)`,
			"main.go": "//go:build extra\n\n" + `package main; import (_ "example.com/m/a"; _ "example.com/m/b")`,
		}), r)
		opts.Load.Patterns, opts.Load.Tags = []string{"./a"}, tags

		equal(t, "applied with -tags="+tags, plan(t, opts).Applied == 1, safe)
	}
}
