package dropped

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/failures"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rpc"
)

// An exit is a return, or an assignment to the error's variable, after a failure.
type exit struct {
	failures.Exit
	pass *check.Pass
	at   inspector.Cursor
}

func checkExits(pass *check.Pass) {
	// A stream is reported once, however many returns follow it.
	reported := map[*ast.RangeStmt]bool{}
	for _, use := range errflow.Uses[failures.Exit](pass.Flow) {
		e := exit{use.Detail.(failures.Exit), pass, pass.Cursor(use.Node)}
		if pass.InTest(use.Node) || e.isReadElsewhere() {
			continue
		}
		d, at := e.judge(), use.Node
		if d == nil && !reported[e.Stream] && e.endsBrokenStream() {
			d, at, reported[e.Stream] = brokenStream(pass, e.Stream), e.Target, true
		}
		if d != nil {
			d.Lost = domain.PortableOrigins(use.Origins)
			pass.Defer(at, *d, nil)
		}
	}
}

// judge returns nil unless the exit answers the failure, and with something that hides it.
func (e exit) judge() *drop {
	d := &drop{Cost: passesForSuccess, Advice: "return " + e.Variable.Name(), Scope: unrecognised}
	if e.Repeats {
		d.Scope, d.Advice = retried, "keep the last error, and return it"
	}
	variable := e.nilVariable()
	isShadowed := variable != nil && variable.Name() == e.Variable.Name()
	switch {
	case isShadowed && e.Repeats:
		d.Action = "this " + variable.Name() + " is nil, since the one in the loop shadows it and takes %s"
		d.Advice = "assign to it there with ="
	case isShadowed && e.Stream == nil && e.Error.Expr != nil && !e.isEverSet(variable) && !e.History.Has(failures.Logged|failures.Kept):
		d.Action = "this " + variable.Name() + " is never set, since an inner one shadows it and takes %s"
		d.Advice = "assign to it there with ="
	case e.History.Has(failures.MaySucceed) || !e.followsFromFailure() || e.isBeyondLastAttempt():
		return nil
	case e.Stream != nil && (variable != nil || e.returnsNil()):
		return nil // left to endsBrokenStream
	case variable != nil && (isShadowed || e.Error.Expr != nil) && e.hasNoResult() && !e.History.Has(failures.TriedAnother|failures.Kept):
		d.Action = variable.Name() + " is nil here, and is returned in place of %s"
		if isShadowed {
			d.Advice = "assign to it with =, so that no other " + variable.Name() + " shadows it"
		}
	case e.History.Has(failures.Logged | failures.Kept):
		return nil
	case (variable != nil || e.returnsNil()) && e.hasNoResult() && e.isAllThatIsDone():
		d.Action, d.Advice = "nil is returned in place of %s", d.Advice+", or log it if carrying on is meant"
		d.MayAskIfAbsent = e.tellsAbsence()
	case e.cleansUp() && !e.History.Has(failures.TriedAnother):
		d.Action = "the result of " + types.ExprString(e.Error.Expr) + " is returned in place of %s"
		d.Advice = "return both with errors.Join"
	case e.replacement() != nil && e.Repeats:
		d.Action, d.Advice = "the loop gives up with an error of its own, and drops %s", "keep the last error, and wrap it with %w"
		d.Cost, d.Replacement = "", e.replacement()
	case e.replacement() != nil && !e.HasAlternative && !e.History.Has(failures.TriedAnother):
		d.Action, d.Advice = "an unrelated error takes the place of %s", "wrap "+e.Variable.Name()+" with fmt.Errorf and %w"
		d.Cost, d.Replacement, d.MayAskIfAbsent = "", e.replacement(), e.isAlsoReturnedLater()
	default:
		return nil
	}
	return d
}

// isReadElsewhere reports whether a function literal, such as a deferred one, may deal with the error.
func (e exit) isReadElsewhere() bool {
	function := gosyntax.EnclosingFunc(e.at)
	return e.Variable.Kind() != types.ResultVar && slices.ContainsFunc(e.pass.Proof.Mentions()[e.Variable], func(mention inspector.Cursor) bool {
		return gosyntax.EnclosingFunc(mention) != function
	})
}

func (e exit) isEverSet(variable *types.Var) bool {
	return slices.ContainsFunc(e.pass.Proof.Mentions()[variable], gosyntax.IsWritten)
}

func (e exit) returnsNil() bool { return e.pass.TypesInfo.Types[e.Error.Expr].IsNil() }

// nilVariable returns the variable that is returned as the error if it is nil, and otherwise nil.
func (e exit) nilVariable() *types.Var {
	variable, _ := e.pass.Proof.Object(e.Error.Expr).(*types.Var)
	if stmt, ok := e.at.Node().(*ast.ReturnStmt); ok && len(stmt.Results) == 0 {
		results := e.pass.EnclosingSignature(stmt).Results()
		variable = results.At(gotype.ErrorIndex(results))
	}
	if variable == nil || variable.IsField() || !e.pass.HoldsNil(variable, e.Error.Value, e.at.Node()) {
		return nil
	}
	return variable
}

// replacement returns the error that takes the failure's place if that says nothing
// of it: a plain one, or INTERNAL after a loop. Otherwise it returns nil.
func (e exit) replacement() *domain.Origin {
	if e.Error.Nil != domain.NotNil || len(e.Error.Origins) != 1 || isHandler(e.pass.EnclosingSignature(e.at.Node())) {
		return nil
	}
	o := domain.PortableOrigins(e.Error.Origins)[0]
	status, isKnown := o.Status()
	// Under a test of the error, a new status is reclassify's.
	isInternal := isKnown && status == codes.Internal && !o.Public && e.Repeats && !e.isUnderTest()
	// So is an RPC error, which is an answer to a client.
	if (!isInternal && !isPlain(o)) || rpc.MadeFor(o) != models.NoProtocol {
		return nil
	}
	return o
}

func isPlain(o *domain.Origin) bool { return o.IsOrdinary() && o.May == domain.PlainClass && !o.Lossy }

func isHandler(signature *types.Signature) bool {
	return slices.ContainsFunc(gotype.Parameters(signature), func(param *types.Var) bool { return models.AnswersClients(param.Type()) })
}

func (e exit) isUnderTest() bool {
	return slices.ContainsFunc(errflow.Uses[domain.Relabel](e.pass.Flow), func(use *interpreter.Use) bool {
		return len(use.Origins) > 0 && interpreter.Within(use.Node.Pos(), e.at.Node())
	})
}

func (e exit) cleansUp() bool {
	return e.Error.Nil != domain.NotNil && isCleanUp(e.pass, e.Error.Expr) &&
		!slices.ContainsFunc(e.Error.Origins, func(o *domain.Origin) bool { return !isPlain(o) })
}

// isCleanUp recognises a call such as tx.Rollback(), which is no other way to get the result.
func isCleanUp(pass *check.Pass, expr ast.Expr) bool {
	call, ok := ast.Unparen(expr).(*ast.CallExpr)
	if !ok || len(call.Args) > 0 {
		return false
	}
	fn, ok := typeutil.Callee(pass.TypesInfo, call).(*types.Func)
	return ok && models.IsStandard(fn.Pkg()) && fn.Name() != models.StreamErrorMethod
}

// followsFromFailure reports whether the conditions between the attempt and the
// exit ask only about the error, or count. Any other gives the exit a cause of its own.
func (e exit) followsFromFailure() bool {
	isAboutFailure := func(cond ast.Expr) bool { return mentions(e.pass, cond, e.Variable) || e.counts(cond) }
	for around := range e.at.Enclosing() {
		switch n := around.Node().(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return true
		case *ast.IfStmt:
			if !interpreter.Within(e.Target.Pos(), n.Body) && !isAboutFailure(n.Cond) {
				return false
			}
		case *ast.CaseClause:
			tagged, _ := around.Parent().Parent().Node().(*ast.SwitchStmt)
			if !interpreter.Within(e.Target.Pos(), n) && (tagged == nil || !slices.ContainsFunc(conditionsOf(tagged, n), isAboutFailure)) {
				return false
			}
		case *ast.CommClause, *ast.ForStmt, *ast.RangeStmt:
			if !interpreter.Within(e.Target.Pos(), n) {
				return false
			}
		}
	}
	return true
}

// conditionsOf lists what selects a clause.
func conditionsOf(stmt *ast.SwitchStmt, clause *ast.CaseClause) (conditions []ast.Expr) {
	switch {
	case stmt.Tag != nil:
		return []ast.Expr{stmt.Tag}
	case clause.List != nil:
		return clause.List
	}
	for _, other := range stmt.Body.List {
		conditions = append(conditions, other.(*ast.CaseClause).List...)
	}
	return conditions
}

// counts recognises a test of a retry loop's counter, as in attempt == limit.
func (e exit) counts(cond ast.Expr) bool {
	comparison, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok || !e.Repeats {
		return false
	}
	for n := range ast.Preorder(comparison) {
		id, _ := n.(*ast.Ident)
		variable, ok := e.pass.TypesInfo.Uses[id].(*types.Var)
		if ok && gotype.IsBasic(variable.Type(), types.IsInteger) && slices.ContainsFunc(e.pass.Proof.Mentions()[variable], isCounted) {
			return true
		}
	}
	return false
}

func isCounted(mention inspector.Cursor) bool {
	switch stmt := mention.Parent().Node().(type) {
	case *ast.IncDecStmt:
		return true
	case *ast.RangeStmt:
		return stmt.Key == mention.Node()
	}
	return false
}

// isAllThatIsDone reports whether the return comes first in its block, or straight after a test of the error.
func (e exit) isAllThatIsDone() bool {
	previous, ok := e.at.PrevSibling()
	if !ok {
		return true
	}
	switch n := previous.Node().(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return interpreter.Within(e.Target.Pos(), n)
	case *ast.IfStmt:
		return mentions(e.pass, n.Cond, e.Variable) && !e.History.Has(failures.Reacted|failures.TriedAnother)
	case ast.Stmt:
		return false
	}
	return true // a clause's condition
}

// hasNoResult reports whether the other results are empty, or are what the failed call left.
func (e exit) hasNoResult() bool {
	assignment, _ := e.pass.Cursor(e.Target).Parent().Node().(*ast.AssignStmt)
	return !slices.ContainsFunc(e.Others, func(x interpreter.Operand) bool {
		if assignment != nil && x.Stamp >= assignment.Pos() && x.Stamp < assignment.TokPos {
			return false
		}
		if x.Expr == nil {
			return !e.isUnset(x.Stamp)
		}
		return !isEmpty(e.pass, x.Expr) && !e.isUnset(x.Stamp)
	})
}

// isUnset reports whether a value that was assigned at stamp is the one that a named result starts with.
func (e exit) isUnset(stamp token.Pos) bool {
	results := slices.Collect(e.pass.EnclosingSignature(e.at.Node()).Results().Variables())
	return stamp.IsValid() && slices.ContainsFunc(results, func(result *types.Var) bool { return result.Pos() == stamp })
}
