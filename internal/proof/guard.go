package proof

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
)

// addGuard records that after a test at since, the subject is set in [from, to).
type addGuard func(since, from, to token.Pos)

// findGuards recognises a mention that tests an error or a context:
//
//	err != nil    errors.Is(err, io.EOF)    ctx.Err() != nil    <-ctx.Done()
func (x *Index) findGuards(at inspector.Cursor, add addGuard) {
	switch parent := at.Parent().Node().(type) {
	case *ast.BinaryExpr:
		if IsError(x.info.TypeOf(at.Node().(ast.Expr))) && (x.info.Types[parent.X].IsNil() || x.info.Types[parent.Y].IsNil()) {
			x.followCondition(at.Parent(), parent.Op == token.NEQ, add)
		}
	case *ast.CallExpr:
		isFirst := at.ParentEdgeKind() == edge.CallExpr_Args && parent.Args[0] == at.Node()
		if isFirst && (x.Calls(parent, "errors.As") || x.Calls(parent, "errors.Is") && x.isTarget(parent.Args[1])) {
			x.followCondition(at.Parent(), true, add)
		}
	case *ast.SelectorExpr:
		switch call := at.Parent().Parent(); {
		case x.Calls(call.Node(), "(context.Context).Err"):
			x.findGuards(gosyntax.OutsideParens(call), add)
		case x.Calls(call.Node(), "(context.Context).Done") && call.Parent().ParentEdgeKind() == edge.ExprStmt_X:
			stmt := call.Parent().Parent()
			if stmt.ParentEdgeKind() == edge.CommClause_Comm {
				add(stmt.Node().End(), stmt.Node().End(), stmt.Parent().Node().End())
			} else {
				restOfBlock(stmt, stmt.Node().End(), add)
			}
		}
	}
}

// isTarget reports whether errors.Is with this target is false for a nil error.
func (x *Index) isTarget(target ast.Expr) bool { return x.isMade(target) || x.IsFixed(target) }

// followCondition finds the code that runs only if a condition has the given outcome.
func (x *Index) followCondition(condition inspector.Cursor, outcome bool, add addGuard) {
	since := condition.Node().End()
	for {
		condition = gosyntax.OutsideParens(condition)
		switch parent := condition.Parent().Node().(type) {
		case *ast.UnaryExpr:
			outcome = !outcome
		case *ast.BinaryExpr:
			// If a && b is true, both are. If a || b is false, both are.
			if outcome && parent.Op != token.LAND || !outcome && parent.Op != token.LOR {
				return
			}
			if condition.Node() == parent.X {
				add(since, parent.Y.Pos(), parent.Y.End())
			}
		case *ast.IfStmt:
			x.followIf(condition.Parent(), outcome, since, add)
			return
		case *ast.ForStmt:
			if outcome {
				add(since, parent.Body.Pos(), parent.Body.End())
			}
			return
		case *ast.CaseClause:
			followCase(condition.Parent(), outcome, since, add)
			return
		default:
			return
		}
		condition = condition.Parent()
	}
}

func (x *Index) followIf(at inspector.Cursor, outcome bool, since token.Pos, add addGuard) {
	stmt := at.Node().(*ast.IfStmt)
	taken, other := ast.Stmt(stmt.Body), stmt.Else
	if !outcome {
		taken, other = other, taken
	}
	if taken != nil {
		add(since, taken.Pos(), taken.End())
	}
	if block, ok := other.(*ast.BlockStmt); ok && x.leaves(block) {
		restOfBlock(at, since, add)
	}
}

func followCase(at inspector.Cursor, outcome bool, since token.Pos, add addGuard) {
	clause := at.Node().(*ast.CaseClause)
	stmt, ok := at.Parent().Parent().Node().(*ast.SwitchStmt)
	if !ok || stmt.Tag != nil {
		return
	}
	for _, other := range stmt.Body.List {
		if body := other.(*ast.CaseClause).Body; len(body) > 0 && !endsClause(body[len(body)-1]) {
			return
		}
	}
	if !outcome {
		add(since, clause.End(), stmt.End())
	} else if len(clause.List) == 1 {
		add(since, clause.Colon, clause.End())
	}
}

// endsClause reports whether a clause's last statement is sure not to fall through.
func endsClause(last ast.Stmt) bool {
	switch last := last.(type) {
	case *ast.BranchStmt:
		return last.Tok != token.FALLTHROUGH
	case *ast.LabeledStmt, *ast.EmptyStmt:
		return false
	}
	return true
}

// restOfBlock guards the statements that follow one in a list.
func restOfBlock(stmt inspector.Cursor, since token.Pos, add addGuard) {
	if stmt.ParentEdgeKind() == edge.GenDecl_Specs {
		stmt = stmt.Parent().Parent()
	}
	switch stmt.ParentEdgeKind() {
	case edge.BlockStmt_List, edge.CaseClause_Body, edge.CommClause_Body:
		add(since, stmt.Node().End(), stmt.Parent().Node().End())
	}
}

// leaves reports whether the code after a block is never reached from it.
func (x *Index) leaves(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	switch last := block.List[len(block.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	case *ast.ExprStmt:
		call, ok := last.X.(*ast.CallExpr)
		return ok && x.info.Types[call.Fun].IsBuiltin() && gosyntax.IdentOf(call.Fun).Name == "panic"
	}
	return false
}
