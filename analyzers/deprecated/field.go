package deprecated

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/genkit"
)

// httpCodeField migrates e.HTTPCode to e.Status.HTTPCode().
func (u *use) httpCodeField() remedy {
	if u.at.ParentEdgeKind() != edge.SelectorExpr_Sel || isWritten(u.at.Parent()) {
		return remedy{manual, "Genkit takes the HTTP code from Status and ignores this value, so set Status alone and read Status.HTTPCode()"}
	}
	receiver := u.at.Parent().Node().(*ast.SelectorExpr).X
	if !u.selectsOwnStatus(receiver) {
		return remedy{manual, "call Status.HTTPCode() on the embedded error, whose Status is hidden here"}
	}
	u.replace(u.name, "Status.HTTPCode()")
	if u.mayDisagree(receiver) {
		return remedy{unsafe, "use Status.HTTPCode(), but first check where this package sets the two fields, since they may disagree"}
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

// mayDisagree reports whether the package gives x an HTTPCode that is not that of its Status.
func (u *use) mayDisagree(x ast.Expr) bool {
	v, _ := u.objectOf(x).(*types.Var)
	escapes := false
	for _, at := range u.mentions()[v] {
		if at.ParentEdgeKind() == edge.SelectorExpr_Sel {
			at = at.Parent()
		}
		if value := assignedValue(at); literalOf(value) != nil && !u.consistent(literalOf(value)) {
			return true
		}
		if field, ok := at.Parent().Node().(*ast.SelectorExpr); !ok {
			escapes = escapes || assignedValue(at) == nil
		} else if (field.Sel.Name == "Status" || field.Sel.Name == "HTTPCode") && isWritten(at.Parent()) {
			return true
		}
	}
	values, known := u.valuesOf(x)
	fresh := known && !escapes && !slices.ContainsFunc(values, func(value ast.Expr) bool { return u.constructorOf(value) == nil })
	return !fresh && u.constructorOf(x) == nil && u.httpCodeSet()
}

// findHTTPCodeSet reports whether the package sets an HTTPCode of its own choice.
func (c *checker) findHTTPCodeSet() bool {
	return slices.ContainsFunc(c.errorFields("HTTPCode"), func(at inspector.Cursor) bool {
		if _, isKey := at.Node().(*ast.Ident); isKey {
			return !c.consistent(at.Parent().Parent().Node().(*ast.CompositeLit))
		}
		return isWritten(at)
	})
}

// consistent reports whether an error literal sets the HTTPCode of its Status.
func (c *checker) consistent(literal *ast.CompositeLit) bool {
	fields := map[string]ast.Expr{}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			fields[genkit.ErrorField(c.objectOf(pair.Key))] = ast.Unparen(pair.Value)
		}
	}
	name, code := fields["Status"], fields["HTTPCode"]
	if name == nil || code == nil {
		return false
	}
	if call, ok := code.(*ast.CallExpr); ok {
		switch genkit.Symbol(c.objectOf(call.Fun)) {
		case "core.HTTPStatusCode":
			return types.ExprString(call.Args[0]) == types.ExprString(name)
		case "core/status.Name.HTTPCode":
			return types.ExprString(call) == types.ExprString(name)+".HTTPCode()"
		}
	}
	text, _ := c.constantText(name)
	status, ok := genkit.ParseStatus(text)
	value := c.TypesInfo.Types[code].Value
	return ok && value != nil && constant.Val(constant.ToInt(value)) == int64(status.HTTPCode())
}
