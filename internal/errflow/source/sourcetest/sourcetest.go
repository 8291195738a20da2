// Package sourcetest type-checks a few lines of Go, for the tests of the layers above package source.
package sourcetest

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

var standard = importer.Default()

// Check returns a package of one file, which imports context, errors, fmt and io. No function has a summary yet.
func Check(t testing.TB, declarations string) *source.Package {
	t.Helper()
	const head = `package p; import ("context"; "errors"; "fmt"; "io"); var _, _, _, _ = context.TODO, errors.Is, fmt.Errorf, io.EOF;`
	pkg := &source.Package{Fset: token.NewFileSet(), Summary: func(*types.Func) *domain.Summary { return nil }, SDKError: func(*types.Package) string { return "" }}
	pkg.Info = &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	file, err := parser.ParseFile(pkg.Fset, "p.go", head+declarations, 0)
	if pkg.Files = []*ast.File{file}; err == nil {
		pkg.Types, err = (&types.Config{Importer: standard}).Check("example.com/p", pkg.Fset, pkg.Files, pkg.Info)
	}
	if err != nil {
		t.Fatalf("%v in\n%s", err, declarations)
	}
	return pkg
}
