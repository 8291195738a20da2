package check

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/models"
)

// SoughtType returns the type that a call of errors.As or errors.AsType looks for in its first argument, or nil for any other call.
func (p *Pass) SoughtType(call *ast.CallExpr) types.Type {
	fn := typeutil.StaticCallee(p.TypesInfo, call)
	if fn == nil || (fn.Name() != "As" && fn.Name() != "AsType") {
		return nil
	}
	switch models.RoleOf(fn) {
	case models.As:
		if pointer, ok := types.Unalias(p.TypesInfo.TypeOf(call.Args[len(call.Args)-1])).(*types.Pointer); ok {
			return pointer.Elem()
		}
	case models.AsType:
		if results, ok := p.TypesInfo.TypeOf(call).(*types.Tuple); ok {
			return results.At(0).Type()
		}
	}
	return nil
}

// FunctionOf returns the innermost function or function literal around a node, or nil.
func (p *Pass) FunctionOf(node ast.Node) ast.Node {
	for cursor := range p.Cursor(node).Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		return cursor.Node()
	}
	return nil
}
