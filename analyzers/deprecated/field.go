package deprecated

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/genkit"
)

// httpCodeField migrates e.HTTPCode to e.Status.HTTPCode().
func (u *use) httpCodeField() remedy {
	if u.at.ParentEdgeKind() != edge.SelectorExpr_Sel || gosyntax.IsWritten(u.at.Parent()) {
		return remedy{manual, "Genkit takes the HTTP code from Status and ignores this value, so set Status alone and read Status.HTTPCode()"}
	}
	receiver := u.at.Parent().Node().(*ast.SelectorExpr).X
	if !u.selectsOwnStatus(receiver) {
		return remedy{manual, "call Status.HTTPCode() on the embedded error, whose Status is hidden here"}
	}
	u.replace(u.name, "Status.HTTPCode()")
	if !u.isUntouched(receiver) {
		return remedy{unsafe, "use Status.HTTPCode(), but first check who makes this error, since the two fields may disagree in one that no constructor made"}
	}
	return remedy{safe, u.old.Advice}
}

// selectsOwnStatus reports whether x.Status and x.HTTPCode are fields of one error.
func (u *use) selectsOwnStatus(x ast.Expr) bool {
	t := u.typeOf(x)
	status, statusPath, _ := types.LookupFieldOrMethod(t, true, u.Pkg, "Status")
	_, codePath, _ := types.LookupFieldOrMethod(t, true, u.Pkg, "HTTPCode")
	return genkit.ErrorField(status) != "" && slices.Equal(statusPath[:len(statusPath)-1], codePath[:len(codePath)-1])
}

// isUntouched reports whether x is an error fresh from a constructor, which sets
// both fields. A literal or a zero value has any HTTPCode, and often none.
func (c *checker) isUntouched(x ast.Expr) bool {
	v, isVariable := c.Proof.Object(x).(*types.Var)
	if !isVariable {
		return c.constructorOf(x) != nil
	}
	if _, known := c.untouched[v]; !known {
		values := c.Proof.Values(x)
		c.untouched[v] = v.Kind() == types.LocalVar && values != nil &&
			!slices.ContainsFunc(values, func(value ast.Expr) bool { return c.constructorOf(value) == nil }) &&
			!slices.ContainsFunc(c.Proof.Mentions()[v], c.mayChangeFields)
	}
	return c.untouched[v]
}

// mayChangeFields reports whether a mention of an error does more than set the variable, return it or read a field.
func (c *checker) mayChangeFields(at inspector.Cursor) bool {
	if field, ok := at.Parent().Node().(*ast.SelectorExpr); ok {
		return field.Sel.Name != "Error" && (genkit.ErrorField(c.Proof.Object(field)) == "" || gosyntax.IsWritten(at.Parent()))
	}
	return gosyntax.AssignedValue(at) == nil && at.ParentEdgeKind() != edge.ReturnStmt_Results
}
