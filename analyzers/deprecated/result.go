package deprecated

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/proof"
)

// acceptsNewType reports whether the code around an expression still compiles
// when its type changes from *core.UserFacingError to *status.Error.
func (c *checker) acceptsNewType(at inspector.Cursor) bool {
	at = gosyntax.OutsideParens(at)
	kind, i := at.ParentEdge()
	switch parent := at.Parent().Node().(type) {
	case *ast.ExprStmt:
		return true
	case *ast.SelectorExpr:
		// The new error's sentinel would not follow a change of its Status.
		return slices.Contains([]string{"Message", "Details", "Error"}, parent.Sel.Name) || parent.Sel.Name == "Status" && !gosyntax.IsWritten(at.Parent())
	case *ast.BinaryExpr:
		other := parent.X
		if kind == edge.BinaryExpr_X {
			other = parent.Y
		}
		return c.TypesInfo.Types[other].IsNil() || holdsNewType(c.typeOf(other))
	case *ast.CaseClause:
		choice, ok := at.Parent().Parent().Parent().Node().(*ast.SwitchStmt)
		return ok && choice.Tag != nil && holdsNewType(c.typeOf(choice.Tag))
	case *ast.AssignStmt, *ast.ValueSpec:
		if kind == edge.AssignStmt_Rhs || kind == edge.ValueSpec_Values {
			left, _ := gosyntax.Sides(parent)
			return c.variableAcceptsNewType(left[i], parent)
		}
	}
	return holdsNewType(gosyntax.Destination(c.TypesInfo, at, 0))
}

// variableAcceptsNewType judges an assignment to target. A variable that takes
// its type from the value is judged by its uses.
func (c *checker) variableAcceptsNewType(target ast.Expr, assignment ast.Node) bool {
	if spec, ok := assignment.(*ast.ValueSpec); ok && spec.Type != nil {
		return holdsNewType(c.typeOf(spec.Type))
	}
	id, _ := target.(*ast.Ident)
	v, declared := c.TypesInfo.Defs[id].(*types.Var)
	switch {
	case isBlank(target):
		return true
	case !declared:
		return holdsNewType(c.typeOf(target))
	case v.Exported() && gotype.IsGlobal(v) && c.Pkg.Name() != "main":
		return false // an importer may need its type
	}
	return !slices.ContainsFunc(c.Proof.Mentions()[v], func(at inspector.Cursor) bool { return at.Node() != id && !c.acceptsNewType(at) })
}

// holdsNewType reports whether t is error or any.
func holdsNewType(t types.Type) bool {
	return proof.IsInterface(t) && types.AssignableTo(types.Universe.Lookup("error").Type(), t)
}
