package dropped

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/trackers/failures"
)

// checkOverwrites reports
//
//	defer func() { err = f.Close() }()
//	defer func() { if err != nil { err = tx.Rollback() } }()
func checkOverwrites(pass *check.Pass) {
	for _, use := range errflow.Uses[failures.Overwrite](pass.Flow) {
		result, assignment := use.Detail.(failures.Overwrite).Variable, pass.Cursor(use.Node).Parent()
		if pass.InTest(use.Node) || (!isDeferredBlindly(pass, assignment, result) && !cleansUpAfterFailure(pass, assignment, result)) {
			continue
		}
		d := drop{
			Action: "this deferred assignment overwrites %s", Cost: passesForSuccess, Advice: "keep both with errors.Join",
			Lost: domain.PortableOrigins(use.Origins), Scope: all,
		}
		if value := gosyntax.AssignedValue(pass.Cursor(use.Node)); value != nil && pass.Flow.At(value).Nil == domain.NotNil {
			d.Cost = "errors.Is and errors.As cannot reach it"
		}
		pass.Defer(assignment.Node(), d, nil)
	}
}

// isDeferredBlindly reports whether a deferred literal always gets to an assignment, and has not looked at the result by then.
func isDeferredBlindly(pass *check.Pass, assignment inspector.Cursor, result *types.Var) bool {
	stmt, ok := assignment.Node().(*ast.AssignStmt)
	literal := gosyntax.EnclosingFunc(assignment)
	if !ok || !isDeferred(literal) {
		return false
	}
	runsAlways := assignment.Parent().Node() == bodyOf(literal.Node())
	// if err = f.Close(); err != nil {
	if assignment.ParentEdgeKind() == edge.IfStmt_Init {
		runsAlways = assignment.Parent().Parent().Node() == bodyOf(literal.Node())
	}
	for earlier := range literal.Preorder((*ast.ReturnStmt)(nil), (*ast.Ident)(nil)) {
		n := earlier.Node()
		_, returns := n.(*ast.ReturnStmt)
		isTarget := n.Pos() >= stmt.Pos() && n.Pos() < stmt.TokPos
		if n.Pos() < stmt.End() && !isTarget && (returns || mentions(pass, n, result)) {
			return false
		}
	}
	return runsAlways
}

func isDeferred(literal inspector.Cursor) bool {
	return literal.ParentEdgeKind() == edge.CallExpr_Fun && literal.Parent().ParentEdgeKind() == edge.DeferStmt_Call
}

// cleansUpAfterFailure reports whether a deferred literal gives the result that of a clean-up, having only found it not to be nil.
func cleansUpAfterFailure(pass *check.Pass, assignment inspector.Cursor, result *types.Var) bool {
	stmt, isAssignment := assignment.Node().(*ast.AssignStmt)
	branch, isBranch := assignment.Parent().Parent().Node().(*ast.IfStmt)
	if !isAssignment || !isBranch || !isDeferred(gosyntax.EnclosingFunc(assignment)) || len(branch.Body.List) == 0 || branch.Body.List[0] != stmt {
		return false
	}
	return types.ExprString(branch.Cond) == result.Name()+" != nil" && isCleanUp(pass, stmt.Rhs[0])
}
