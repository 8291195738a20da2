package sentinel

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/outcomes"
)

// checkRefusalTest looks at errors.Is(err, ai.ErrGenerationBlocked).
func checkRefusalTest(pass *check.Pass, call *ast.CallExpr) {
	refusal := sentinelOf(pass, call.Args[1])
	if refusal != nil && models.IsRefusal(pass.Proof.Object(call.Args[1])) && !pass.InTest(call) {
		pass.Defer(call, refusalTest{refusal.ID(), domain.PortableOrigins(pass.Flow.At(call.Args[0]).Origins)}, nil)
	}
}

// A refusalTest looks in Tested for the sentinel with the ID Refusal.
type refusalTest struct {
	Refusal string
	Tested  []*domain.Origin
}

func (r refusalTest) IsSettled() bool { return false }

func (r refusalTest) Judge(c *check.Case) *check.Verdict {
	tested := c.Resolve(r.Tested)
	i := slices.IndexFunc(tested, func(o *domain.Origin) bool { return o.Has(outcomes.NeverRefusal) })
	own := c.ModelFailures(c.Package)
	mayBeRefusal := func(o *domain.Origin) bool {
		return o.Kind() >= domain.Unknown && o.Kind() != domain.Context && !o.Has(outcomes.NeverRefusal) && o.Narrow(r.found()) != nil
	}
	isRefusal := func(o *domain.Origin) bool { return slices.Contains(o.Matches, r.Refusal) }
	if i < 0 || slices.ContainsFunc(tested, mayBeRefusal) || slices.ContainsFunc(own, isRefusal) {
		return nil
	}
	return &check.Verdict{
		Message: fmt.Sprintf("%s returns a refusal as a response, and not as ai.ErrGenerationBlocked: this test misses it; "+
			"compare the response's FinishReason with ai.FinishReasonBlocked", tested[i].Source),
		Path: tested[i].Trail,
	}
}

func (r refusalTest) found() domain.Narrowing {
	found := domain.Only(domain.AnyStatus)
	found.Is = []string{r.Refusal}
	return found
}

func checkContextComparison(pass *check.Pass, expr *ast.BinaryExpr) {
	err, target := expr.X, expr.Y
	if isContextError(pass, err) {
		err, target = target, err
	}
	if (expr.Op != token.EQL && expr.Op != token.NEQ) || !isContextError(pass, target) || !mayBeWrapped(pass, err) {
		return
	}
	pass.Defer(expr, newContextComparison(pass, expr.Op.String(), err, target), func() *check.Fix { return comparisonFix(pass, expr, err, target) })
}

func checkContextSwitch(pass *check.Pass, stmt *ast.SwitchStmt) {
	if stmt.Tag == nil || !mayBeWrapped(pass, stmt.Tag) {
		return
	}
	for _, clause := range stmt.Body.List {
		for _, option := range clause.(*ast.CaseClause).List {
			if isContextError(pass, option) {
				pass.Defer(option, newContextComparison(pass, "switch", stmt.Tag, option), nil)
			}
		}
	}
}

func isContextError(pass *check.Pass, expr ast.Expr) bool {
	variable := gotype.GlobalVariable(pass.TypesInfo, expr)
	if variable == nil {
		return false
	}
	_, ok := models.ContextStatus(variable)
	return ok
}

// A contextComparison compares Tested with a context error itself.
type contextComparison struct {
	Operator, Target string
	Tested           []*domain.Origin
}

func newContextComparison(pass *check.Pass, operator string, err, target ast.Expr) contextComparison {
	origins := pass.Flow.At(err).Origins
	// A flow hands its error back as it is.
	if slices.ContainsFunc(origins, func(o *domain.Origin) bool { return o.IsFlow || o.Keep == domain.KeepFlows }) {
		origins = nil
	}
	return contextComparison{operator, types.ExprString(target), domain.PortableOrigins(origins)}
}

func (s contextComparison) IsSettled() bool { return !check.HasSymbols(s.Tested) }

func (s contextComparison) Judge(c *check.Case) *check.Verdict {
	for _, o := range c.Resolve(s.Tested) {
		if o.AtRunTime && o.May&domain.AnyContext != 0 {
			return &check.Verdict{
				Message: fmt.Sprintf("%s compares with %s itself: the error from %s is not equal once a plugin has wrapped it; use errors.Is",
					s.Operator, s.Target, o.Source),
				Path: o.Trail,
			}
		}
	}
	return nil
}
