// Package outcomes follows the results of calls that can succeed although the
// execution has failed, the responses of those that fail, and what a model leaves unread of its provider's.
package outcomes

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// Dereference is the use that follows a pointer which a successful call can leave nil.
type Dereference struct{}

func (Dereference) Note() string               { return "it is followed here" }
func (Dereference) IsAlike(domain.Detail) bool { return true }

func init() { codec.Register(Dereference{}) }

// An Execution is the use that stands for a call whose result tells how an agent's
// run, an operation or a generation ended. It does not leave its package.
type Execution struct {
	Name   string
	Report *models.Report
	// Payload is the first use of what the execution produced, or nil.
	Payload *ast.SelectorExpr

	// judged is whether the verdict is read, or the result goes to someone who may read it.
	judged bool
	// others are the executions whose results meet this one's in a variable, as when polling.
	others []*Execution
}

// Note describes the call.
func (e *Execution) Note() string { return e.Name + " reports failure in its result" }

// IsJudged reports whether the execution, or one that it may be mistaken for, is judged.
func (e *Execution) IsJudged() bool {
	return e.judged || slices.ContainsFunc(e.others, func(other *Execution) bool { return other.judged })
}

// showsUseBetter reports whether a read is the first of the product proper, or failing that of any field.
func (e *Execution) showsUseBetter(field *ast.SelectorExpr) bool {
	isProduct := slices.Contains(e.Report.Payload, field.Sel.Name)
	switch {
	case e.Payload == nil:
		return isProduct || e.Report.IsAllProduct
	case isProduct != slices.Contains(e.Report.Payload, e.Payload.Sel.Name):
		return isProduct
	}
	return field.Pos() <= e.Payload.Pos()
}

var (
	unchecked = domain.MarkKind{Name: "may be nil", Spread: domain.UntilNilTest | domain.NamedAfterCall}
	execution = domain.MarkKind{Name: "execution", Spread: domain.IntoElements | domain.UntilReturn}
	// These mark a function that returns an execution unread, as the result in the mark's Param.
	passesExecution, passesTask = domain.MarkKind{Name: "returns an execution"}, domain.MarkKind{Name: "returns a task"}
	// leavesUnread marks a function that does not judge the execution in a parameter.
	leavesUnread = domain.MarkKind{Name: "leaves an execution unread"}
)

// Track makes the tracker.
func Track(c event.Context) event.Tracker { return &tracker{Context: c} }

type tracker struct {
	event.Base
	event.Context
	executions map[ast.Node]*Execution
	// judged holds the parameters that would be judged if they were executions.
	judged domain.Params
	// generations holds the calls that return a response and an error.
	generations map[ast.Node]*event.Call
	// answers holds the function of each node that gives a model's answer.
	answers map[ast.Node]*cond.Func
	picks   []pick
	reads   []read
}

func (t *tracker) Called(c *event.Call) {
	switch {
	case c.Model.Has(models.AwaitsTask):
		c.Results[0] = t.execution(c, models.TaskReport, c.Results[0])
	case c.Func != nil && models.RunsUserCode(c.Func):
		c.Results[0] = c.Results[0].Marked(domain.Mark{Kind: runsUserCode})
	case c.Model.Role == models.RunAction:
		t.markResults(c)
	}
	for _, m := range c.Marks(passesExecution, passesTask) {
		report := models.ReportOf(c.Signature.Results().At(m.Param).Type())
		if m.Kind == passesTask {
			report = models.TaskReport
		}
		if report != nil {
			c.Results[m.Param] = t.execution(c, report, c.Results[m.Param])
		}
	}
	t.noteGeneration(c)
	t.noteAnswers(c)
}

func (t *tracker) markResults(c *event.Call) {
	for i, v := range c.Results {
		resultType := c.Signature.Results().At(i).Type()
		if i == 0 && c.Model.Has(models.MayReturnNoData) {
			v = t.mayBeNil(c, resultType, v)
		}
		if report := models.ReportOf(resultType); report != nil {
			v = t.execution(c, report, v)
		}
		if c.Model.Has(models.ReturnsRefusals) {
			v = withoutRefusal(c, v)
		}
		c.Results[i] = v
	}
}

// mayBeNil marks a typed output that is a pointer, or the outputs of such a stream.
func (t *tracker) mayBeNil(c *event.Call, resultType types.Type, v *domain.Value) *domain.Value {
	mark := domain.Mark{Kind: unchecked, Name: c.Name, Step: t.Step(c.Node, c.Name+" returns nil and no error if the model stops early or asks for a tool")}
	switch {
	case gotype.IsPointer(resultType):
		return v.Marked(mark)
	case gotype.ProducesErrors(resultType) && streamsPointers(resultType):
		return v.WithField(domain.Field{Name: models.StreamOutputField, Value: domain.Unfollowed.Marked(mark), Unset: domain.Unfollowed})
	}
	return v
}

func streamsPointers(iterator types.Type) bool {
	yield := gotype.Signature(gotype.Signature(iterator).Params().At(0).Type())
	output, _, _ := types.LookupFieldOrMethod(yield.Params().At(0).Type(), true, nil, models.StreamOutputField)
	return output != nil && gotype.IsPointer(output.Type())
}

// execution marks the result of a call, so that reads of it are noted.
func (t *tracker) execution(c *event.Call, report *models.Report, v *domain.Value) *domain.Value {
	mark := domain.Mark{Kind: execution, Step: t.Step(c.Node, "")}
	if t.executions == nil {
		t.executions = map[ast.Node]*Execution{}
	}
	if t.executions[c.Node] == nil {
		t.executions[c.Node] = &Execution{Name: c.Name, Report: report}
	}
	t.Emit(event.MarkedUse(c.Node, t.executions[c.Node], mark))
	return v.Marked(mark)
}

func (t *tracker) executionsOf(v *domain.Value) (executions []*Execution) {
	for _, m := range v.Marks {
		if m.Kind == execution && t.executions[source.NodeOf(m.Step)] != nil {
			executions = append(executions, t.executions[source.NodeOf(m.Step)])
		}
	}
	return executions
}

func (t *tracker) Read(at ast.Expr, x, key source.Operand, v *domain.Value) *domain.Value {
	t.noteRead(at, x, key)
	v = t.readParts(at, x, key, v)
	field, ok := at.(*ast.SelectorExpr)
	if !ok || field.X != x.Expr {
		return v
	}
	if x.HasMark(domain.ParamMark) && slices.Contains(models.TaskReport.Verdict, field.Sel.Name) {
		t.judged |= x.Inputs
	}
	executions := t.executionsOf(x.Value)
	for _, e := range executions {
		switch {
		case slices.Contains(e.Report.Verdict, field.Sel.Name):
			e.judged = true
		case e.showsUseBetter(field):
			e.Payload, e.others = field, executions
		}
	}
	return v
}

func (t *tracker) Ended(f *event.Function) []domain.Mark {
	withdrawGuarded(f)
	return slices.Concat(t.endExecutions(f), t.passedResponses(f), t.endParts(f), t.endReasons(f), t.endCodes(f))
}

// endExecutions takes an execution for judged if its result goes to someone who may read it. One that is returned unread is the caller's.
func (t *tracker) endExecutions(f *event.Function) (marks []domain.Mark) {
	params := gotype.Parameters(f.Signature)[:f.Count]
	isExecution := func(param *types.Var) bool { r := models.ReportOf(param.Type()); return r != nil && !r.Routine }
	if len(t.executions) == 0 && !slices.ContainsFunc(params, isExecution) {
		return nil
	}
	// Sinks yields the returns last.
	var returned []*Execution
	for s := range f.Sinks() {
		if s.HasMark(domain.ParamMark) && mayJudge(s) {
			t.judged |= s.Inputs
		}
		for _, e := range t.executionsOf(s.Value) {
			switch {
			case s.Return == nil:
				e.judged = e.judged || mayJudge(s)
			case !e.IsJudged() && e.Report == models.TaskReport:
				marks, returned = append(marks, domain.Mark{Kind: passesTask, Param: s.Index}), append(returned, e)
			case !e.IsJudged():
				marks, returned = append(marks, domain.Mark{Kind: passesExecution, Param: s.Index}), append(returned, e)
			}
		}
	}
	for _, e := range returned {
		e.judged = true
	}
	for i, param := range params {
		if number := f.Base + 1 + i; isExecution(param) && !t.judged.Has(number) {
			marks = append(marks, domain.Mark{Kind: leavesUnread, Param: number})
		}
	}
	return marks
}

// mayJudge reports whether the code that gets an execution's result may read its verdict.
func mayJudge(s event.Sink) bool {
	c := s.Call
	isLeftUnread := func(m domain.Mark) bool { return m.Param == c.Summary.Base+1+s.Index }
	return c == nil || !c.LogsOperand(s.Index) && (c.Func == nil || !models.IsFramework(c.Func.Pkg())) && !slices.ContainsFunc(c.Marks(leavesUnread), isLeftUnread)
}

// Dereferenced records the use of an unchecked pointer.
func (t *tracker) Dereferenced(at ast.Node, x source.Operand) {
	if !x.HasMark(unchecked, response, domain.ParamMark) || t.Here().Block.IsNonZero(t.Here().Term(x.Expr)) {
		return
	}
	t.noteUseAfterFailure(at, x)
	if marks := x.MarksOf(unchecked, domain.ParamMark); len(marks) > 0 && (!x.HasMark(unchecked) || !hasWitness(t.Here(), x)) {
		t.Emit(event.MarkedUse(at, Dereference{}, marks...))
	}
}

// hasWitness reports whether a test on the way reads a variable that is set under a test of x for nil. It may stand for that test:
//
//	if list != nil {
//		count = len(*list)
//	}
//	if count != wanted {
func hasWitness(p state.Point, x source.Operand) bool {
	return slices.ContainsFunc(p.Term(x.Expr).Choices(), func(pointer *cond.Term) bool {
		isWitness := func(t *cond.Term) bool {
			return t.Op == cond.Merge && slices.ContainsFunc(t.Block().Preds, func(way *cond.Edge) bool {
				return slices.ContainsFunc(way.From.Causes(), func(e *cond.Edge) bool {
					return !e.Guards(t.Block()) && e.Fact().HasAtom(func(f cond.Fact) bool { return f.Op == cond.Equal && f.Args[0].Is(pointer) })
				})
			})
		}
		if pointer.Block() == nil || pointer.Block().Func != p.Func {
			return false
		}
		for b := range p.Block.Since(pointer.Block()) {
			if b != p.Block && b.Test != nil && len(b.Succs) > 0 && b.Succs[0].Condition().Has(isWitness) {
				return true
			}
		}
		return false
	})
}

func (t *tracker) Inherited(u *event.Use, arg source.Operand, _ *event.Call) bool {
	if detail, ok := u.Detail.(Pick); ok {
		t.notePick(pick{place{t.Here(), u.Node, arg}, detail, u.Helper})
		return false
	}
	_, dereferences := u.Detail.(Dereference)
	if dereferences && arg.Nil != domain.NotNil && gotype.IsPointer(arg.Type) {
		t.Dereferenced(u.Node, arg)
	}
	return !dereferences
}
