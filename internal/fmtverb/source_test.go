package fmtverb_test

import (
	"go/ast"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/edit/edittest"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

func parseFormat(t *testing.T, expr string) (*analysis.Pass, ast.Expr) {
	pass := edittest.Pass(t, "package p; var _ = "+expr+"\nconst shared = \"%v\"\nvar prefix string\n")
	return pass, pass.Files[0].Decls[0].(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values[0]
}

func TestEvaluate(t *testing.T) {
	for _, test := range []struct {
		expr, text string
		exact      bool
	}{
		{`"a" + (shared + "\x25")`, "a%v%", true},
		{`prefix + ": " + (shared + prefix)`, ": %v", false},
		{`prefix`, "", false},
	} {
		pass, expr := parseFormat(t, test.expr)
		if text, exact := fmtverb.Evaluate(pass.TypesInfo, expr); text != test.text || exact != test.exact {
			t.Errorf("Evaluate(%s) = %q, %t", test.expr, text, exact)
		}
	}
}

// TestLocate replaces the last verb with @. An empty result means that it has no place.
func TestLocate(t *testing.T) {
	for source, want := range map[string]string{
		`"%v"`:                          `"@"`,
		`"load:\n\t%+v."`:               `"load:\n\t@."`,
		`"é\u00e9\U0001F600\xe9\351%v"`: `"é\u00e9\U0001F600\xe9\351@"`,
		`"\"\\ \x25\u0076 x"`:           `"\"\\ @ x"`,
		`("a" + (shared + "%v"))`:       `("a" + (shared + "@"))`,
		`prefix + "%v" + prefix`:        `prefix + "@" + prefix`,
		"`a\\n\r\nb\r\n%v\r\n`":         "`a\\n\r\nb\r\n@\r\n`",
		`"%" + "v"`:                     "",
		`"a" + shared + "long enough"`:  "",
		`string("%v")`:                  "",
	} {
		pass, expr := parseFormat(t, source)
		text, _ := fmtverb.Evaluate(pass.TypesInfo, expr)
		verbs := fmtverb.Parse(text, 2).Verbs
		verb := verbs[len(verbs)-1]
		got := ""
		if pos, end, ok := fmtverb.Locate(pass, expr, verb.Start, verb.End); ok {
			written := edit.Text(pass, expr)
			got = written[:pos-expr.Pos()] + "@" + written[end-expr.Pos():]
		}
		if got != want {
			t.Errorf("in %q: got %q, want %q", source, got, want)
		}
	}
}

func TestLocateRefusesPartOfAnEscape(t *testing.T) {
	pass, expr := parseFormat(t, `"\u00e9x"`)
	for _, bounds := range [][2]int{{0, 1}, {1, 3}, {2, 4}} {
		if _, _, ok := fmtverb.Locate(pass, expr, bounds[0], bounds[1]); ok {
			t.Errorf("located %v", bounds)
		}
	}
}
