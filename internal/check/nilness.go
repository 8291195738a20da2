package check

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/proof"
)

// IsProvenNil reports whether expr is a local error variable that is nil wherever it comes from.
func (p *Pass) IsProvenNil(expr ast.Expr) bool {
	id, _ := ast.Unparen(expr).(*ast.Ident)
	variable, ok := p.TypesInfo.Uses[id].(*types.Var)
	return ok && p.HoldsNil(variable, p.Flow.At(expr), expr)
}

// HoldsNil is [Pass.IsProvenNil] for a variable that has the value v at a node.
func (p *Pass) HoldsNil(variable *types.Var, v *domain.Value, at ast.Node) bool {
	if v.Nil != domain.MaybeNil || len(v.Origins) > 0 || gotype.IsGlobal(variable) || !proof.IsError(variable.Type()) {
		return false
	}
	function := gosyntax.EnclosingFunc(p.Cursor(at))
	for _, mention := range p.Proof.Mentions()[variable] {
		isElsewhere := gosyntax.EnclosingFunc(mention) != function
		address, isUnary := mention.Parent().Node().(*ast.UnaryExpr)
		switch {
		case isUnary && address.Op == token.AND, isElsewhere && (gosyntax.IsWritten(mention) || mention.Node().Pos() == variable.Pos()):
			return false // other code may set it
		case mention.Node().Pos() < at.Pos() && p.isFiltered(mention):
			return false // after other := filter(err), a nil other does not show a nil err
		}
	}
	return true
}

// isFiltered reports whether an error is handed to a function of unknown role whose result is assigned.
func (p *Pass) isFiltered(err inspector.Cursor) bool {
	call, ok := err.Parent().Node().(*ast.CallExpr)
	return ok && err.Parent().ParentEdgeKind() == edge.AssignStmt_Rhs && models.RoleOf(typeutil.StaticCallee(p.TypesInfo, call)) == models.NoRole
}
