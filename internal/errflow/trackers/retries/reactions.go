package retries

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Between two attempts code may wait, mend the cause, or look up how things stand.

var (
	// waits marks a function that lets time pass.
	waits = domain.MarkKind{Name: "waits"}
	// mends marks a function that acts on the permanent failures in the mark's classes.
	mends = optionKind("mends")
	// consults marks a function that asks more than one thing, so that one answer may inform the other request.
	consults = domain.MarkKind{Name: "consults"}
)

// transient holds the failures that pass with time.
var transient = domain.AnyContext | domain.HTTPClasses(408, 429, 500, 502, 503, 504) |
	domain.StatusClasses(codes.Unknown, codes.DeadlineExceeded, codes.ResourceExhausted, codes.Aborted, codes.Internal, codes.Unavailable)

// Conflict is the failure after which the state must be read first.
var Conflict = domain.HTTPClasses(409)

func takes(c *interpreter.Call, role models.TypeRole) bool {
	return slices.ContainsFunc(c.Args, func(x interpreter.Operand) bool { return models.TypeOf(x.Type) == role })
}

// gives returns the role of the type of a call's first result.
func gives(c *interpreter.Call) models.TypeRole {
	if c.Signature.Results().Len() == 0 {
		return models.NoTypeRole
	}
	return models.TypeOf(c.Signature.Results().At(0).Type())
}

func isWait(c *interpreter.Call) bool {
	switch {
	case c.Model.Role == models.RunStep:
		return slices.ContainsFunc(c.Args, func(x interpreter.Operand) bool { return x.HasMark(waits) })
	case c.Summary != nil:
		return domain.HasMark(c.Summary.Marks, waits)
	case !c.IsOpaque():
		return c.Model.Role == models.Wait
	}
	// A function value that takes a duration stands in for time.Sleep.
	return guess.Waits(c.PlainName()) || (c.Func == nil && takes(c, models.Duration))
}

// pacesItself reports whether an iterator may wait between the values that it yields.
func (t *tracker) pacesItself(iterator interpreter.Operand) bool {
	call, ok := ast.Unparen(iterator.Expr).(*ast.CallExpr)
	if ok {
		fn := typeutil.StaticCallee(t.in.Info, call)
		return fn == nil || iterator.HasMark(waits) || (t.in.Summary(fn) == nil && !models.IsStandard(fn.Pkg()))
	}
	return t.in.SummaryOf(iterator.Value) == nil || iterator.HasMark(waits)
}

// Reached notes a wait for the end of a context. In a select, that is only a way out.
func (t *tracker) Reached(stmt ast.Stmt) {
	t.statement = stmt
	switch stmt := stmt.(type) {
	case *ast.SelectStmt:
		t.selected = stmt
	case *ast.ExprStmt:
		receive, ok := stmt.X.(*ast.UnaryExpr)
		if ok && interpreter.DoneContext(t.in.Info, receive) != nil && (t.selected == nil || !interpreter.Within(stmt.Pos(), t.selected)) {
			t.noteWait()
		}
	}
}

func (t *tracker) noteWait() {
	t.in.Frame.Mark(domain.Mark{Kind: waits})
	t.pending(func(_ *loop, a *attempt, _ *domain.Value, failures domain.Classes) { a.waited |= failures })
}

// isAside reports whether a call only logs, waits or wraps an error.
func isAside(c *interpreter.Call) bool {
	return c.Logs() || (c.Summary != nil && c.Summary.Logged != 0) || isWait(c) || c.Model.Role == models.Wrap
}

// makesError reports whether all that a call gives is an error that is not nil.
func makesError(c *interpreter.Call, results []*domain.Value) bool {
	return len(results) == 1 && c.ErrorIndex() == 0 && results[0].Nil == domain.NotNil
}

// noteRemedy notes a call that only permanent failures lead to, such as one that renews a token.
func (t *tracker) noteRemedy(c *interpreter.Call, results []*domain.Value) {
	if isAside(c) || c.IsStandard() {
		return
	}
	arePermanent := func(failures domain.Classes) bool { return failures&(transient|domain.HTTPSuccess) == 0 }
	t.pending(func(_ *loop, a *attempt, _ *domain.Value, failures domain.Classes) {
		switch {
		case a.call.Node == c.Node || !arePermanent(failures):
		case c.Node.Pos() < a.call.Node.End():
			a.mended |= failures &^ Conflict // what prepares each attempt mends a conflict only if it is a look-up
		default:
			a.mended |= failures
		}
	})
	if makesError(c, results) {
		return
	}
	// The function may be one attempt of a helper's or a library's, which it can also end through a context.
	cancels := models.TypeOf(t.in.Info.TypeOf(c.Syntax().Fun)) == models.CancelFunc
	for _, ref := range t.in.Guard.Subjects {
		if failures := classesOf(t.in.Read(ref)); failures&^domain.PlainClass != 0 && (cancels || arePermanent(failures)) {
			for _, earlier := range domain.MarksOf(t.in.Frame.Marks, mends) {
				failures |= earlier.Classes
			}
			t.in.Frame.Mark(domain.Mark{Kind: mends, Classes: failures})
		}
	}
}

// classesOf returns the ways in which a value, which may be nil, can have failed.
func classesOf(v *domain.Value) (failures domain.Classes) {
	if v != nil {
		for _, o := range v.Origins {
			failures |= o.May
		}
	}
	return failures
}

// isLookup reports whether a call may find out how things stand.
func isLookup(c *interpreter.Call, results []*domain.Value) bool {
	switch {
	case len(results) == 0 || isAside(c) || makesError(c, results) || c.Parses():
		return false
	case gives(c) == models.Request || gives(c) == models.Context:
		return false
	case c.Model.Role == models.RunAction:
		return c.Model.Has(models.Polls)
	case c.IsStandard():
		return gives(c) == models.Response || takes(c, models.Context)
	}
	return takes(c, models.Context) || (c.ErrorIndex() >= 0 && !takesError(c))
}

func takesError(c *interpreter.Call) bool {
	return slices.ContainsFunc(c.Args, func(x interpreter.Operand) bool { return gotype.IsError(x.Type) })
}

func (t *tracker) noteLookup(c *interpreter.Call, results []*domain.Value) {
	f := t.in.Frame
	if c.Summary != nil && domain.HasMark(c.Summary.Marks, consults) {
		f.Mark(domain.Mark{Kind: consults})
	}
	if !isLookup(c, results) {
		return
	}
	for _, scope := range []ast.Node{f.Syntax, t.attemptScope()} {
		if t.firstLookup[scope] == nil {
			t.firstLookup[scope] = c.Node
		}
	}
	if t.firstLookup[f.Syntax] != c.Node {
		f.Mark(domain.Mark{Kind: consults})
	}
	t.pending(func(_ *loop, a *attempt, _ *domain.Value, failures domain.Classes) {
		if a.call.Node != c.Node {
			a.consulted |= failures
		}
	})
}

// consultedBy returns the failures after which a function with these marks need not be preceded by a look-up.
func consultedBy(marks []domain.Mark) domain.Classes {
	switch {
	case domain.HasMark(marks, keyed):
		return domain.AnyClass // the key lets the server tell a repetition
	case domain.HasMark(marks, consults, fetches):
		return Conflict
	}
	return 0
}
