package rejections

import (
	"go/ast"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// refusedRequest returns a context provider's request if the innermost condition around an error reads it.
// That may depend on more, since such a function is there to compare a request with what the server knows:
//
//	if req.Headers["authorization"] != password {
func (t *tracker) refusedRequest(at ast.Node) domain.Params {
	request := t.requestParameter()
	if t.in.Guard.Inputs&request == 0 || t.in.Failed() != nil {
		return 0
	}
	var innermost ast.Expr
	for n := range ast.Preorder(t.in.Frame.Syntax) {
		if branch, ok := n.(*ast.IfStmt); ok && interpreter.Within(at.Pos(), branch) {
			innermost = branch.Cond
		}
	}
	if innermost == nil || !t.reads(innermost, request) {
		return 0
	}
	return request
}

// requestParameter returns the parameter of a context provider that holds the request, or 0.
func (t *tracker) requestParameter() domain.Params {
	f := t.in.Frame
	if f.Signature == nil {
		return 0
	}
	for i, param := range gotype.Parameters(f.Signature)[:f.Count] {
		if models.TypeOf(param.Type()) == models.ProviderRequest {
			return domain.ParamSet(f.Base + 1 + i)
		}
	}
	return 0
}

// reads reports whether a condition has a variable that is computed from one of the parameters.
func (t *tracker) reads(cond ast.Expr, params domain.Params) bool {
	for n := range ast.Preorder(cond) {
		id, _ := n.(*ast.Ident)
		if id == nil {
			continue
		}
		if ref, ok := t.in.RefTo(id); ok && t.in.Read(ref).Inputs&params != 0 {
			return true
		}
	}
	return false
}
