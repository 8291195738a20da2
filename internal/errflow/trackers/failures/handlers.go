package failures

import (
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// An Unsent is the use that calls a handler which leaves its failures to the caller, and tells the client nothing of them.
// The handler is in its marks.
type Unsent struct{}

func (Unsent) Note() string               { return "its error is not sent here" }
func (Unsent) IsAlike(domain.Detail) bool { return false }

func init() { codec.Register(Unsent{}) }

// leavesFailures marks such a handler.
var leavesFailures = domain.MarkKind{Name: "leaves failures to its caller", Spread: domain.IntoGlobals}

func (t tracker) Called(c *event.Call) {
	if c.Func != nil && models.LeavesFailuresToCaller(c.Func) {
		c.Results[0] = c.Results[0].Marked(domain.Mark{Kind: leavesFailures})
	}
	if isRemote(c) {
		c.ChangeError(func(v *domain.Value) *domain.Value { return v.Tagged(domain.Remote) })
	}
	t.noteFetched(c)
}

func (tracker) Inherited(u *event.Use, arg source.Operand, c *event.Call) bool {
	if _, sends := u.Detail.(domain.Send); sends && slices.ContainsFunc(checkedOperands(c), func(x source.Operand) bool { return x.Expr == arg.Expr }) {
		u.Origins = domain.Filter(u.Origins, func(o *domain.Origin) bool { return !o.Symbol.IsEmptyResult() })
	}
	if _, ok := u.Detail.(Unsent); ok {
		u.Origins, u.Marks = nil, arg.MarksOf(leavesFailures, domain.ParamMark)
	}
	return true
}

func (f function) noteHandlers() {
	for _, c := range f.Calls {
		marks := c.Value.MarksOf(leavesFailures, domain.ParamMark)
		if len(marks) > 0 && len(c.Args) == 2 && models.IsResponseWriter(c.Args[0].Type) && f.goesNowhere(c) && !f.isAnsweredLater(c) {
			f.Emit(event.MarkedUse(c.Node, Unsent{}, marks...))
		}
	}
}

// isAnsweredLater reports whether the call's writer is used after it, as a recorder is.
func (f function) isAnsweredLater(c *event.Call) bool {
	writer, follows, call := f.Term(c.Args[0].Expr), c.At.Block.Reachable(nil), f.Term(c.Node)
	for s := range f.Sinks() {
		if follows[s.At.Block] && s.Expr != nil && f.Precedes(c.Node, s.Expr) && s.Term.DependsOn(writer) && !s.Term.DependsOn(call) {
			return true
		}
	}
	return false
}
