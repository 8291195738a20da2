package retries

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// To ask again until something is so is polling, and no retry.

var (
	// probes marks a function that asks whether a service is up, or how some work is doing.
	probes = domain.MarkKind{Name: "probes"}
	// checksOperation marks a function that asks whether a model's work has ended.
	checksOperation = domain.MarkKind{Name: "checks an operation"}
)

// Probed tags the error of a probe. It says that a service is not up yet, and not that a request was refused.
var Probed = domain.TagKind{Name: "from a probe"}

// pollingMarks returns what a call makes of the function that it is in.
func pollingMarks(c *interpreter.Call) []domain.Mark {
	switch {
	case c.Model.Has(models.Polls) && c.Model.Role == models.RunAction:
		return []domain.Mark{{Kind: checksOperation}}
	case isProbe(c) && c.Summary != nil:
		return append(domain.MarksOf(c.Summary.Marks, checksOperation), domain.Mark{Kind: probes})
	case isProbe(c):
		return []domain.Mark{{Kind: probes}}
	case c.Summary != nil:
		return domain.MarksOf(c.Summary.Marks, probes, checksOperation)
	}
	return nil
}

// isProbe reports whether a call is a probe itself, and does not merely make one among other requests.
func isProbe(c *interpreter.Call) bool {
	switch {
	case c.Model.Has(models.Polls), c.IsOpaque() && c.ErrorIndex() >= 0 && guess.Polls(c.PlainName()):
		return true
	case c.Summary == nil:
		return false
	}
	// It tells only whether a request was answered, and no body shows why that is asked.
	isNamedSo := c.Signature.Results().Len() == 1 && c.ErrorIndex() == 0 && guess.Probes(c.PlainName())
	return isNamedSo || domain.HasMark(c.Summary.Marks, healthPath)
}

func (t *tracker) notePolling(c *interpreter.Call, results []*domain.Value) {
	for _, m := range pollingMarks(c) {
		t.in.Frame.Mark(m)
	}
	if i := c.ErrorIndex(); i >= 0 && i < len(results) && isProbe(c) {
		results[i] = results[i].WithOrigins(domain.ChangeOrigins(results[i].Origins, func(o *domain.Origin) {
			if o.HasHTTPCode() {
				o.AddTag(domain.Tag{Kind: Probed})
			}
		}))
	}
	for _, x := range c.Args {
		t.noteHealthPath(x)
	}
}

func (t *tracker) Printed(x interpreter.Operand, text *domain.Value) *domain.Value {
	t.noteHealthPath(x)
	return text
}

// healthPath marks a function that spells the path of a health check.
var healthPath = domain.MarkKind{Name: "health path"}

func (t *tracker) noteHealthPath(x interpreter.Operand) {
	if x.Constant != nil && slices.ContainsFunc(x.Phrases, guess.IsHealthPath) {
		t.in.Frame.Mark(domain.Mark{Kind: healthPath})
		t.in.Frame.Mark(domain.Mark{Kind: probes})
	}
}

// isPoll judges a call by its marks and its errors. To run a model is no way to see whether a service is up.
func isPoll(marks []domain.Mark, failures []*domain.Origin) bool {
	return (domain.HasMark(marks, checksOperation) && !startsWork(failures)) || (domain.HasMark(marks, probes) && !runsModel(failures))
}

func (t *tracker) isPolled(l *loop, a *attempt) bool {
	asksForHealth := domain.HasMark(t.in.Frame.Marks, healthPath) && !runsModel(a.repeated.Origins)
	// To fetch a page for its code alone, however many attempts that takes, is to wait for it.
	waitsForPage := a.isResponse && isFetch(a.call) && !t.isCounted(l) && !t.readsResponse(l)
	return asksForHealth || waitsForPage || isPoll(pollingMarks(a.call), a.repeated.Origins)
}

// readsResponse reports whether a loop does more with a response than look at its code and close it.
func (t *tracker) readsResponse(l *loop) (reads bool) {
	ast.Inspect(l.Syntax, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			return n.Sel.Name != "Close" && models.MemberOf(t.in.Info.TypeOf(n.X), n.Sel.Name) == models.NoMemberRole
		case *ast.Ident:
			reads = reads || (t.in.Info.Uses[n] != nil && t.in.LocalVariable(n) != nil && models.TypeOf(t.in.Info.TypeOf(n)) == models.Response)
		}
		return true
	})
	return reads
}

// runsUntilDeadline reports whether it is the time, and not a count of attempts, that ends a loop:
//
//	for time.Now().Before(deadline) {
//	for { ...; if time.Since(start) > limit { return } }
func (t *tracker) runsUntilDeadline(l *loop) bool {
	var conditions []ast.Expr
	var body *ast.BlockStmt
	switch stmt := l.Syntax.(type) {
	case *ast.ForStmt:
		if t.readsClock(stmt.Cond) && !t.comparesIntegers(stmt.Cond) {
			return true
		}
		conditions, body = []ast.Expr{stmt.Cond}, stmt.Body
	case *ast.RangeStmt:
		body = stmt.Body
	}
	if !t.isEndless(l) {
		return false
	}
	for _, inner := range body.List {
		if test, ok := inner.(*ast.IfStmt); ok {
			conditions = append(conditions, test.Cond)
		}
	}
	return slices.ContainsFunc(conditions, t.readsClock)
}

func (t *tracker) readsClock(cond ast.Expr) bool {
	if cond == nil {
		return false
	}
	for n := range ast.Preorder(cond) {
		if call, ok := n.(*ast.CallExpr); ok {
			if role := models.TypeOf(t.in.Info.TypeOf(call)); role == models.Time || role == models.Duration {
				return true
			}
		}
	}
	return false
}

// comparesIntegers reports whether a condition has a part such as attempt < 3.
func (t *tracker) comparesIntegers(cond ast.Expr) bool {
	for n := range ast.Preorder(cond) {
		if test, ok := n.(*ast.BinaryExpr); ok && t.isCount(test.X) {
			return true
		}
	}
	return false
}

func (t *tracker) isCount(expr ast.Expr) bool {
	of := t.in.Info.TypeOf(expr)
	return gotype.IsBasic(of, types.IsInteger) && models.TypeOf(of) != models.Duration && t.in.Info.Types[expr].Value == nil
}

// isEndless reports whether a loop's header has no count and no list to run out of.
func (t *tracker) isEndless(l *loop) bool {
	if over, ok := l.Syntax.(*ast.RangeStmt); ok {
		return t.isTimer(over.X)
	}
	return !t.isCounted(l)
}

func (t *tracker) isTimer(expr ast.Expr) bool {
	of := t.in.Info.TypeOf(expr)
	return models.TypeOf(gotype.Element(of)) == models.Time && gotype.IsChannel(of)
}

// endsOnlyInTime reports whether a loop counts nothing, and gives up when a context or a timer says so:
//
//	for ctx.Err() == nil {
//	for { ...; select { case <-ctx.Done(): return; case <-ticker.C: } }
func (t *tracker) endsOnlyInTime(l *loop) (ends bool) {
	if !t.isEndless(l) {
		return false
	}
	for n := range ast.Preorder(l.Syntax) {
		switch n := n.(type) {
		case *ast.IncDecStmt:
			return false
		case *ast.CallExpr:
			ends = ends || t.modelOf(n).Role == models.ContextError
		case *ast.CommClause:
			ends = ends || t.givesUpInTime(n)
		}
	}
	return ends
}

func (t *tracker) givesUpInTime(clause *ast.CommClause) bool {
	stmt, ok := clause.Comm.(*ast.ExprStmt)
	if !ok || len(clause.Body) == 0 {
		return false
	}
	receive := ast.Unparen(stmt.X).(*ast.UnaryExpr)
	_, returns := clause.Body[len(clause.Body)-1].(*ast.ReturnStmt)
	return interpreter.DoneContext(t.in.Info, receive) != nil || (returns && t.isTimer(receive.X))
}
