package edit_test

import (
	"go/token"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/edit/edittest"
)

const status = "x.org/core/status"

// here returns the position of the word here.
func here(pass *analysis.Pass, source string) token.Pos {
	return pass.Files[0].FileStart + token.Pos(strings.Index(source, "here"))
}

// layouts are the import sections of a file, before and after it needs "errors" and status.
var layouts = map[string][2]string{
	"none": {
		" // why\n",
		" // why\n\nimport \"errors\"\n\nimport \"x.org/core/status\"\n"},
	"none, on one line": {
		"; ",
		`; import "errors"; import "x.org/core/status"; `},
	"lone": {
		"\nimport \"x.org/core\" // why\n",
		"\nimport (\n\t\"errors\"\n\n\t\"x.org/core\" // why\n\t\"x.org/core/status\"\n)\n"},
	"lone standard": {
		"\nimport \"bytes\"\n",
		"\nimport (\n\t\"bytes\"\n\t\"errors\"\n\n\t\"x.org/core/status\"\n)\n"},
	"lone, on one line": {
		`; import "x.org/core"; `,
		"; import (\n\t\"errors\"\n\t\"x.org/core/status\"\n\t\"x.org/core\"\n); "},
	"groups": {
		"\nimport (\n\t// why\n\t\"fmt\"\n\n\t\"a.org/ours\"\n\n\t\"x.org/core\" // why\n\t\"x.org/genkit\"\n)\n",
		"\nimport (\n\t\"errors\"\n\t// why\n\t\"fmt\"\n\n\t\"a.org/ours\"\n\n\t\"x.org/core\" // why\n\t\"x.org/core/status\"\n\t\"x.org/genkit\"\n)\n"},
	"group on one line": {
		"\nimport (\"fmt\"; \"x.org/core\")\n",
		"\nimport (\"errors\"; \"fmt\"; \"x.org/core/status\"; \"x.org/core\")\n"},
	"CRLF": {
		"\r\nimport \"x.org/core\"\r\n",
		"\r\nimport (\n\t\"errors\"\n\n\t\"x.org/core\"\n\t\"x.org/core/status\"\r\n)\n"},
}

func TestQualifyAddsImports(t *testing.T) {
	for name, layout := range layouts {
		t.Run(name, func(t *testing.T) {
			source := "package p" + layout[0] + "var here int\n"
			pass := edittest.Pass(t, source)
			var edits []analysis.TextEdit
			for _, path := range []string{"errors", status, status} {
				_, more := edit.Qualify(pass, here(pass, source), path, "X")
				edits = append(edits, more...)
			}
			if got, want := edittest.Apply(t, pass, edits), "package p"+layout[1]+"var here int\n"; got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
			// Drivers may take the fixes in the other order.
			slices.Reverse(edits)
			if got := imports(t, edittest.Apply(t, pass, edits)); !slices.Contains(got, "errors") || !slices.Contains(got, status) {
				t.Errorf("in reverse, the imports are %v", got)
			}
		})
	}
}

func imports(t *testing.T, source string) (paths []string) {
	for _, spec := range edittest.Pass(t, source).Files[0].Imports {
		paths = append(paths, strings.Trim(spec.Path.Value, `"`))
	}
	return paths
}

func TestRemoveImport(t *testing.T) {
	for name, layout := range layouts {
		source := "package p" + layout[0] + "var here int\n"
		pass := edittest.Pass(t, source)
		_, adding := edit.Qualify(pass, here(pass, source), status, "X")
		for i, spec := range pass.Files[0].Imports {
			for _, others := range [][]analysis.TextEdit{nil, adding} {
				result := edittest.Apply(t, pass, slices.Concat(others, edit.RemoveImport(pass.Files[0], source, spec, edit.NewSet(others))))
				got := slices.DeleteFunc(imports(t, result), func(path string) bool { return path == status })
				if !slices.Equal(got, slices.Delete(imports(t, source), i, i+1)) || strings.Count(result, "why") != strings.Count(source, "why") {
					t.Errorf("%s without %s:\n%s", name, spec.Path.Value, result)
				}
			}
		}
	}
}

func TestQualifyPicksAName(t *testing.T) {
	for _, test := range []struct {
		source, path, prefix string
		adds                 bool
	}{
		{`import "x.org/core/status"; var here int`, status, "status.", false},
		{`import st "x.org/core/status"; var here int`, status, "st.", false},
		{`import . "x.org/core/status"; var here int`, status, "", false},
		{`var X, here int`, "example.com/p", "", false},
		{`import _ "x.org/core/status"; var here int`, status, "status.", true},
		{`import . "x.org/core/status"; func f(X int) { here() }`, status, "status.", true},
		{`import "x.org/core/status"; func f(status int) { here() }`, status, "gstatus.", true},
		{`import "grpc.org/status"; var here int`, status, "gstatus.", true},
		{`var here int; func status() {}; type gstatus int`, status, "gstatus2.", true},
		{`func f() { status := here() }`, status, "status.", true},
		{`func f(errors []error) { here() }`, "errors", "stderrors.", true},
	} {
		source := "package p; " + test.source
		pass := edittest.Pass(t, source)
		if prefix, edits := edit.Qualify(pass, here(pass, source), test.path, "X"); prefix != test.prefix || (edits != nil) != test.adds {
			t.Errorf("%s: got %q and %d edits", test.source, prefix, len(edits))
		}
	}
}

func TestHasComment(t *testing.T) {
	source := "package p; var here /* c */ int"
	pass := edittest.Pass(t, source)
	at := here(pass, source)
	for bounds, want := range map[[2]token.Pos]bool{{0, 5}: false, {0, 6}: true, {7, 8}: true, {5, 5}: false, {12, 16}: false} {
		if got := edit.HasComment(pass.Files[0], at+bounds[0], at+bounds[1]); got != want {
			t.Errorf("HasComment%v = %t", bounds, got)
		}
	}
}
