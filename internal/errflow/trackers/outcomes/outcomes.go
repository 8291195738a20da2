// Package outcomes follows the results of calls that can succeed although the
// execution has failed, and the responses of those that fail.
package outcomes

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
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
)

// Track returns the tracker's observer.
func Track(in *interpreter.Interpreter) interpreter.Observer { return &tracker{in: in} }

type tracker struct {
	interpreter.Bystander
	in         *interpreter.Interpreter
	executions map[ast.Node]*Execution
	// generations are the calls that return a response and an error, and latest is the last of them.
	generations map[ast.Node]*generation
	latest      *generation
	// witnesses holds, for a variable that is set where unchecked pointers are not nil, those pointers.
	witnesses map[*types.Var][]domain.Ref
	// pointers holds the variables that have had an unchecked pointer.
	pointers map[domain.Cell]bool
}

func (t *tracker) Called(c *interpreter.Call, results []*domain.Value) {
	switch {
	case c.Model.Has(models.AwaitsTask):
		results[0] = t.execution(c, models.TaskReport, results[0])
	case c.Model.Role == models.RunAction:
		t.markResults(c, results)
	}
	t.noteGeneration(c, results)
}

func (t *tracker) markResults(c *interpreter.Call, results []*domain.Value) {
	for i, v := range results {
		resultType := c.Signature.Results().At(i).Type()
		if i == 0 && c.Model.Has(models.MayReturnNoData) {
			v = t.mayBeNil(c, resultType, v)
		}
		if report := models.ReportOf(resultType); report != nil {
			v = t.execution(c, report, v)
		}
		if c.Model.Has(models.ReturnsRefusals) {
			v = t.withoutRefusal(c, v)
		}
		results[i] = v
	}
}

// mayBeNil marks a typed output that is a pointer, or the outputs of such a stream.
func (t *tracker) mayBeNil(c *interpreter.Call, resultType types.Type, v *domain.Value) *domain.Value {
	mark := domain.Mark{Kind: unchecked, Name: c.Name, Step: t.in.Step(c.Node, c.Name+" returns nil and no error if the model stops early or asks for a tool")}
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
func (t *tracker) execution(c *interpreter.Call, report *models.Report, v *domain.Value) *domain.Value {
	mark := domain.Mark{Kind: execution, Step: t.in.Step(c.Node, "")}
	if t.executions == nil {
		t.executions = map[ast.Node]*Execution{}
	}
	if t.executions[c.Node] == nil {
		t.executions[c.Node] = &Execution{Name: c.Name, Report: report}
		t.in.Emit(&interpreter.Use{Node: c.Node, Use: domain.Use{Detail: t.executions[c.Node], Marks: []domain.Mark{mark}}}, 0)
	}
	return v.Marked(mark)
}

func (t *tracker) executionsOf(v *domain.Value) (executions []*Execution) {
	for _, m := range v.Marks {
		if m.Kind == execution && t.executions[interpreter.NodeOf(m.Step)] != nil {
			executions = append(executions, t.executions[interpreter.NodeOf(m.Step)])
		}
	}
	return executions
}

func (t *tracker) Read(at ast.Expr, x, _ interpreter.Operand, v *domain.Value) *domain.Value {
	field, ok := at.(*ast.SelectorExpr)
	if !ok || field.X != x.Expr {
		return v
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

func (t *tracker) Assigned(target ast.Expr, x interpreter.Operand) {
	if id, ok := target.(*ast.Ident); ok && t.in.LocalVariable(id) != nil {
		t.noteErrorVariable(id, x)
		t.noteWitness(id, x)
	}
}

func (t *tracker) Stored(_ ast.Node, _ []string, v *domain.Value) {
	for _, e := range t.executionsOf(v) {
		e.judged = true
	}
}

// Dereferenced records the first use of an unchecked pointer. From there on it is not nil.
func (t *tracker) Dereferenced(at ast.Node, x interpreter.Operand) {
	if x.Nil == domain.NotNil || !gotype.IsPointer(x.Type) {
		return
	}
	t.noteUseAfterFailure(at, x)
	if marks := x.MarksOf(unchecked, domain.ParamMark); len(marks) > 0 {
		t.in.Emit(&interpreter.Use{Node: at, Use: domain.Use{Detail: Dereference{}, Marks: marks}}, 0)
		t.in.Narrow(t.in.SubjectsOf(x), domain.Except(domain.NilClass))
	}
}

func (t *tracker) Inherited(u *interpreter.Use, arg interpreter.Operand) bool {
	_, dereferences := u.Detail.(Dereference)
	if dereferences {
		t.Dereferenced(u.Node, arg)
	}
	return !dereferences
}
