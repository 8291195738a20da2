package wrapverb

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// unwrapFix adds, below the Error method of a literal's type if that is in the same file,
//
//	func (e *StepError) Unwrap() error { return e.Err }
//
// That is never safe, since it changes every error of the type.
func unwrapFix(pass *check.Pass, node ast.Node, detail domain.Flatten) *check.Fix {
	lit, ok := node.(*ast.CompositeLit)
	if !ok || detail.Field == "" {
		return nil
	}
	t := pass.TypesInfo.TypeOf(lit)
	taken, _, _ := types.LookupFieldOrMethod(t, true, pass.Pkg, "Unwrap")
	// With several errors, the method would have to choose.
	holders := domain.Filter(slices.Collect(gotype.Struct(t).Fields()), func(field *types.Var) bool { return gotype.HoldsErrors(field.Type()) })
	method := declarationOf(pass, pass.File(lit), gotype.Method(t, "Error").Origin())
	if taken != nil || len(holders) != 1 || method == nil {
		return nil
	}
	// A nil pointer in the field would become an error that is not nil.
	result := types.TypeString(holders[0].Type(), nil)
	if result != "error" && result != "[]error" {
		return nil
	}
	receiver, name := method.Recv.List[0], "e"
	if len(receiver.Names) == 1 && receiver.Names[0].Name != "_" {
		name = receiver.Names[0].Name
	}
	text := fmt.Sprintf("\n\nfunc (%s %s) Unwrap() %s { return %[1]s.%[4]s }", name, edit.Text(pass.Pass, receiver.Type), result, detail.Field)
	end := endWithComment(pass, method)
	return &check.Fix{Message: "Add an Unwrap method", Edits: []analysis.TextEdit{edit.ReplaceRange(end.End(), end.End(), text)}}
}

func declarationOf(pass *check.Pass, file *ast.File, method *types.Func) *ast.FuncDecl {
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && pass.TypesInfo.Defs[decl.Name] == method {
			return decl
		}
	}
	return nil
}

// endWithComment returns the comment that follows decl on its last line, or else decl.
func endWithComment(pass *check.Pass, decl ast.Node) ast.Node {
	line := func(n ast.Node) int { return pass.Fset.Position(n.End()).Line }
	for _, group := range pass.File(decl).Comments {
		if first := group.List[0]; first.Pos() >= decl.End() && line(first) == line(decl) {
			return first
		}
	}
	return decl
}
