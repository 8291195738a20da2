package dropped

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// checkContexts looks at what is returned because a context has ended.
func checkContexts(pass *check.Pass) {
	actions := actionsOf(pass)
	for at := range pass.Root.Preorder((*ast.CommClause)(nil), (*ast.IfStmt)(nil)) {
		context, body := endedContext(pass, at.Node())
		if context == nil || len(body) == 0 || pass.InTest(at.Node()) {
			continue
		}
		stmt, signature := returnOf(pass, body[len(body)-1]), pass.EnclosingSignature(at.Node())
		i := gotype.ErrorIndex(signature.Results())
		if stmt == nil || i < 0 || len(stmt.Results) != signature.Results().Len() {
			continue
		}
		name, given := types.ExprString(context), pass.Flow.At(stmt.Results[i])
		// A return below the loop is also that of a success.
		isInBranch := interpreter.Within(stmt.Pos(), at.Node())
		switch action := actions[gosyntax.EnclosingFunc(at).Node()]; {
		case isInBranch && given.Nil == domain.NotNil && len(given.Origins) == 1 && isPlain(given.Origins[0]):
			pass.Defer(stmt, abandonment{name, given.Origins[0].Start(), pass.PortableStep(context, "the context ends here")}, nil)
		case action != "" && pass.TypesInfo.Types[stmt.Results[i]].IsNil() && isCallersContext(pass, context) && !tellsOfEnd(pass, body, stmt, context):
			pass.Report(check.Finding{
				Range: body[len(body)-1],
				Message: "the " + string(action) + " succeeds although " + name + " has ended: " +
					"work that was cut short passes for a success; return " + name + ".Err()",
			})
		}
	}
}

// endedContext returns ctx, and the code that runs if it has ended, for
//
//	case <-ctx.Done(): ...
//	if ctx.Err() != nil { ... }
func endedContext(pass *check.Pass, branch ast.Node) (context ast.Expr, body []ast.Stmt) {
	switch branch := branch.(type) {
	case *ast.CommClause:
		if stmt, ok := branch.Comm.(*ast.ExprStmt); ok {
			if receive, ok := ast.Unparen(stmt.X).(*ast.UnaryExpr); ok {
				return interpreter.DoneContext(pass.TypesInfo, receive), branch.Body
			}
		}
	case *ast.IfStmt:
		test, ok := branch.Cond.(*ast.BinaryExpr)
		if !ok || test.Op != token.NEQ || !pass.TypesInfo.Types[test.Y].IsNil() {
			break
		}
		tested := test.X
		if _, values := gosyntax.Sides(branch.Init); len(values) == 1 && gosyntax.IdentOf(tested) != nil {
			tested = values[0]
		}
		if call, ok := tested.(*ast.CallExpr); ok && len(call.Args) == 0 {
			fn, _ := typeutil.Callee(pass.TypesInfo, call).(*types.Func)
			if method, ok := call.Fun.(*ast.SelectorExpr); ok && models.RoleOf(fn) == models.ContextError {
				return method.X, branch.Body.List
			}
		}
	}
	return nil, nil
}

// returnOf returns stmt if it is a return, or the return that it breaks out to. Otherwise it returns nil.
func returnOf(pass *check.Pass, stmt ast.Stmt) *ast.ReturnStmt {
	jump, ok := stmt.(*ast.BranchStmt)
	if !ok || jump.Tok != token.BREAK {
		exit, _ := stmt.(*ast.ReturnStmt)
		return exit
	}
	for around := range pass.Cursor(jump).Enclosing() {
		switch n := around.Node().(type) {
		case *ast.LabeledStmt:
			if jump.Label == nil || n.Label.Name != jump.Label.Name {
				continue
			}
		case *ast.ForStmt, *ast.RangeStmt, *ast.SelectStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt:
			if jump.Label != nil {
				continue
			}
		default:
			continue
		}
		if next, ok := around.NextSibling(); ok {
			exit, _ := next.Node().(*ast.ReturnStmt)
			return exit
		}
		break
	}
	return nil
}

// actionsOf finds the package's functions that are flows or models.
func actionsOf(pass *check.Pass) map[ast.Node]domain.Action {
	actions := map[ast.Node]domain.Action{}
	for function := range pass.Root.Preorder((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		if models.IsModelFunction(pass.EnclosingSignature(function.Node())) {
			actions[function.Node()] = domain.Model
		}
	}
	for _, use := range errflow.Uses[domain.Define](pass.Flow) {
		call, ok := use.Node.(*ast.CallExpr)
		if !ok || use.Detail.(domain.Define).Action != domain.Flow {
			continue
		}
		for _, arg := range call.Args {
			for _, value := range append([]ast.Expr{arg}, pass.Proof.Values(arg)...) {
				if declaration, ok := declarationOf(pass, pass.Proof.Object(value)); ok {
					actions[declaration.Node()] = domain.Flow
				} else if lit, ok := ast.Unparen(value).(*ast.FuncLit); ok {
					actions[lit] = domain.Flow
				}
			}
		}
	}
	return actions
}

// isCallersContext reports whether a context is a parameter as it was passed, with no timeout of the function's own.
func isCallersContext(pass *check.Pass, context ast.Expr) bool {
	param, ok := pass.Proof.Object(context).(*types.Var)
	return ok && param.Kind() == types.ParamVar && !slices.ContainsFunc(pass.Proof.Mentions()[param], gosyntax.IsWritten)
}

// tellsOfEnd reports whether the branch sets something, or the result says, that it was cut short.
func tellsOfEnd(pass *check.Pass, body []ast.Stmt, exit *ast.ReturnStmt, context ast.Expr) bool {
	sets := func(stmt ast.Stmt) bool { _, ok := stmt.(*ast.AssignStmt); return ok }
	return slices.ContainsFunc(body, sets) || mentions(pass, exit, pass.Proof.Object(context)) ||
		slices.ContainsFunc(exit.Results, func(result ast.Expr) bool { return literalOf(result) != nil && isLabelled(pass, result) })
}

// An abandonment is a plain error that is returned because a context has ended.
type abandonment struct {
	Context string
	Made    domain.Place
	Ended   domain.Step
}

func (abandonment) IsSettled() bool { return false }

func (a abandonment) Judge(c *check.Case) *check.Verdict {
	receivers := check.Receivers(c.Receivers(c.Package, a.Made))
	if receivers.Find(link.Flow) == nil && receivers.Find(link.Model) == nil {
		return nil
	}
	lost := domain.NewOrigin(domain.Context, domain.AnyContext, a.Context)
	cost := c.CostOf(check.Loss{Lost: lost, Made: []domain.Place{a.Made}})
	return &check.Verdict{
		Message: "a plain error takes the place of " + check.Carried(lost) + ": " + cost.Text + "; wrap " + a.Context + ".Err() with fmt.Errorf and %w",
		Path:    []domain.Step{a.Ended}, Onward: cost.Onward, Latent: cost.IsSpared,
	}
}
