// Package edittest makes a pass from source text, for tests of code that computes edits.
package edittest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/edit"
)

// Pass type-checks one file. Each package that it imports has one member, X.
// Type errors, such as an unused import, are ignored.
func Pass(t testing.TB, source string) *analysis.Pass {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, parser.ParseComments)
	if err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	info := &types.Info{
		Types:     map[ast.Expr]types.TypeAndValue{},
		Defs:      map[*ast.Ident]types.Object{},
		Scopes:    map[ast.Node]*types.Scope{},
		Implicits: map[ast.Node]types.Object{},
	}
	config := types.Config{Importer: importer{}, Error: func(error) {}}
	pkg, _ := config.Check("example.com/p", fset, []*ast.File{file}, info)
	return &analysis.Pass{
		Fset: fset, Files: []*ast.File{file}, Pkg: pkg, TypesInfo: info,
		ReadFile: func(string) ([]byte, error) { return []byte(source), nil },
	}
}

type importer struct{}

func (importer) Import(importPath string) (*types.Package, error) {
	pkg := types.NewPackage(importPath, path.Base(importPath))
	pkg.Scope().Insert(types.NewVar(token.NoPos, pkg, "X", types.Typ[types.Int]))
	pkg.MarkComplete()
	return pkg, nil
}

// Apply returns the file of a [Pass] after edits, with equal ones merged.
func Apply(t testing.TB, pass *analysis.Pass, edits []analysis.TextEdit) string {
	t.Helper()
	content, _ := pass.ReadFile("")
	edits = edit.Unique(edits)
	slices.SortStableFunc(edits, edit.Compare)
	start, limit := pass.Files[0].FileStart, pass.Files[0].FileEnd
	for _, e := range slices.Backward(edits) {
		if e.End > limit {
			t.Fatalf("the edit %q overlaps the next", e.NewText)
		}
		content, limit = slices.Replace(content, int(e.Pos-start), int(e.End-start), e.NewText...), e.Pos
	}
	return string(content)
}
