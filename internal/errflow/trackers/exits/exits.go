// Package exits finds the calls that end the program or panic because of a failure, and the functions that may lead to one.
//
//	if err != nil {
//		log.Fatal(err)
//	}
package exits

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// An Exit is the use that ends the program, or panics, because of its origins.
type Exit struct {
	// Name spells the callee, unless that is panic, and In is the function that calls it.
	Name    string
	In      domain.Symbol
	IsPanic bool
}

func (Exit) Note() string                       { return "it ends here" }
func (e Exit) IsAlike(other domain.Detail) bool { return other == domain.Detail(e) }

func init() { codec.Register(Exit{}) }

// Impossible tags an error that only a bug can cause, such as that of parsing a constant.
var Impossible = domain.TagKind{Name: "impossible"}

var (
	// leads marks a function that has an [Exit], or may call one that has.
	leads = domain.MarkKind{Name: "may lead to an exit"}
	// ends and panics mark a function that never returns.
	ends, panics = domain.MarkKind{Name: "ends the program"}, domain.MarkKind{Name: "panics"}
)

// Track makes the tracker.
func Track(c event.Context) event.Tracker { return &tracker{Context: c} }

type tracker struct {
	event.Base
	event.Context
	// literals holds the function literals of each function that may lead to an exit.
	literals map[*state.Frame][]domain.Symbol
}

func (t *tracker) Called(c *event.Call) {
	if c.Summary == nil && c.ErrorIndex() >= 0 && c.Func != nil && cannotFail(c) {
		c.ChangeError(func(v *domain.Value) *domain.Value { return v.Tagged(Impossible) })
	}
}

// cannotFail recognises an encoder, and a call that parses or is configured with what the program has spelled out or encoded itself.
func cannotFail(c *event.Call) bool {
	isGiven := func(x source.Operand) bool {
		return x.Inputs != 0 && len(x.Pointees) == 0 && c.At.Term(x.Expr).Callee().Model.Role != models.Marshal
	}
	configures := !c.IsStandard() && len(c.Results) == 1 && c.Receiver != nil
	return c.Model.Role == models.Marshal || c.Model.Role == models.GenerateValue || models.NeverFails(c.Func) ||
		(c.Parses() || configures || models.ReadsBinary(c.Func)) && len(c.Args) > 0 && c.Args[0].Pointees == nil && !slices.ContainsFunc(c.Args, isGiven)
}

func (t *tracker) Inherited(u *event.Use, _ source.Operand, _ *event.Call) bool {
	if exit, ok := u.Detail.(Exit); ok {
		exit.In = t.symbolOf(t.Here().Self)
		u.Detail = exit
	}
	return true
}

func (t *tracker) symbolOf(fn *domain.Callee) domain.Symbol { return domain.Symbol(t.FunctionID(fn)) }

func (t *tracker) Ended(f *event.Function) (marks []domain.Mark) {
	if models.IsFrameworkCore(t.Types) {
		return nil
	}
	marks = t.noteExits(f)
	caller := t.describe(f)
	hasExit := slices.ContainsFunc(f.Uses, func(u *event.Use) bool { _, ok := u.Detail.(Exit); return ok })
	if !hasExit && len(caller.Callees) == 0 && !caller.Shields {
		return marks
	}
	t.Emit(event.MarkedUse(f.Syntax, caller, domain.Mark{Kind: leads}))
	if f.Parent != nil {
		if t.literals == nil {
			t.literals = map[*state.Frame][]domain.Symbol{}
		}
		t.literals[f.Parent] = append(t.literals[f.Parent], caller.Function)
	}
	return append(marks, domain.Mark{Kind: leads})
}

// noteExits records the function's exits. It returns a mark if that is all that the function does.
func (t *tracker) noteExits(f *event.Function) (marks []domain.Mark) {
	// An action may capture an error from its set-up.
	isOfRequest := func(o *domain.Origin) bool {
		if f.Parent == nil || f.Count == 0 || len(o.Trail) == 0 {
			return true
		}
		last := source.NodeOf(o.Trail[len(o.Trail)-1])
		return last == nil || source.Within(last.Pos(), f.Syntax)
	}
	note := func(at state.Point, node ast.Node, name string, kind domain.MarkKind) {
		if len(f.Returns) == 0 {
			marks = append(marks, domain.Mark{Kind: kind})
		}
		if failures := domain.Filter(failuresAt(at), isOfRequest); len(failures) > 0 {
			t.Emit(event.NewUse(node, Exit{Name: name, In: t.symbolOf(f.Self), IsPanic: kind == panics}, failures))
		}
	}
	for _, c := range f.Calls {
		if kind, ok := exitOf(c); ok {
			note(c.At, c.Node, c.Name, kind)
		}
	}
	for _, s := range f.Stores {
		if s.IsPanic && s.Term().Op != cond.Global { // http.ErrAbortHandler is meant
			note(s.At, s.Node, "", panics)
		}
	}
	return marks
}

// exitOf tells how a call does not return.
func exitOf(c *event.Call) (kind domain.MarkKind, ok bool) {
	switch {
	case c.Summary != nil:
		ok = c.HasMark(ends, panics)
	case c.IsOpaque():
		ok = guess.Exits(c.PlainName()) && c.Func != nil && (len(c.Results) == 0 || models.IsLogger(c.Func))
	default:
		ok = c.Model.Role == models.Exit && models.EndsServer(c.Func)
	}
	if c.HasMark(panics) || c.Summary == nil && ok && models.Panics(c.Func) {
		return panics, ok
	}
	return ends, ok
}

// failuresAt returns the errors, or the HTTP response, that are the reason for getting to a point.
func failuresAt(p state.Point) []*domain.Origin {
	if failed, _ := p.Failure(); failed != nil {
		return failed.Origins
	}
	for _, v := range p.Tested() {
		if v.HasFailed() || v.Classes()&^domain.AnyHTTP == 0 && v.Classes()&domain.HTTPSuccess != domain.HTTPSuccess {
			return v.Origins
		}
	}
	return nil
}

func (t *tracker) describe(f *event.Function) domain.Caller {
	caller := domain.Caller{Function: t.symbolOf(f.Self), Callees: t.literals[f.Frame], IsModel: models.IsModelFunction(f.Signature), Recovers: f.Recovers}
	delete(t.literals, f.Frame)
	for _, c := range f.Calls {
		// What a caller passes for a parameter is taken to be run by that caller.
		if c.Symbol != "" && !slices.ContainsFunc(c.Value.MarksOf(domain.ParamMark), func(m domain.Mark) bool { return m.Param > f.Base }) {
			caller.Callees = append(caller.Callees, c.Symbol)
		} else if c.HasMark(leads) {
			caller.Callees = append(caller.Callees, t.symbolOf(c.Callee()))
		}
		caller.Shields = caller.Shields || f.Recovers && (f.IsHandler || c.Model.Role == models.RunAction || runsAction(c)) || shields(c.Func)
		for _, x := range c.Args {
			if x.Callee == nil {
				continue
			}
			fn, _ := x.Callee.Func.(*types.Func)
			if caller.Shields = caller.Shields || shields(fn); x.HasMark(leads) {
				caller.Callees = append(caller.Callees, t.symbolOf(x.Callee))
			}
		}
	}
	for _, c := range f.Calls {
		if c.Func != nil && models.RunsOnce(c.Func) && len(c.Args) == 1 && c.Args[0].Callee != nil {
			caller.Callees = slices.DeleteFunc(caller.Callees, func(s domain.Symbol) bool { return s == t.symbolOf(c.Args[0].Callee) }) // it is set-up
		}
	}
	slices.Sort(caller.Callees)
	caller.Callees = slices.Compact(caller.Callees)
	return caller
}

// runsAction reports whether a call may fail with the error of a flow or a model.
func runsAction(c *event.Call) bool {
	i := c.ErrorIndex()
	return i >= 0 && slices.ContainsFunc(c.Results[i].Origins, func(o *domain.Origin) bool { return o.AtRunTime || o.Symbol != "" })
}

func shields(fn *types.Func) bool { return fn != nil && models.RecoversRequests(fn) }
