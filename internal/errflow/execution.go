package errflow

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/genkit"
)

// An Execution is a call whose result tells how an agent's run, an operation or a generation ended.
type Execution struct {
	Call   *ast.CallExpr
	Name   string
	Report *genkit.Report
	// Judged is whether the verdict is read, or the result goes to someone who may read it.
	Judged bool
	// Payload is the first use of what the execution produced, or nil.
	Payload *ast.SelectorExpr

	// others are the executions whose results meet this one's in a variable, as when polling.
	others []*Execution
}

// IsJudged reports whether the execution, or one that it may be mistaken for, is judged.
func (e *Execution) IsJudged() bool {
	return e.Judged || slices.ContainsFunc(e.others, func(other *Execution) bool { return other.Judged })
}

// execution marks the result of a call, so that reads of it are noted.
func (in *interpreter) execution(c *call, report *genkit.Report, v *Value) *Value {
	if in.executions[c.node] == nil {
		in.executions[c.node] = &Execution{Call: c.syntax(), Name: c.name, Report: report}
	}
	return v.marked(Mark{Kind: markExecution, Step: Step{node: c.node}})
}

func (in *interpreter) executionsOf(v *Value) (executions []*Execution) {
	for _, m := range v.Marks {
		if e := in.executions[m.Step.node]; m.Kind == markExecution && e != nil {
			executions = append(executions, e)
		}
	}
	return executions
}

// noteRead records the selection of a field.
func (in *interpreter) noteRead(expr *ast.SelectorExpr, x operand) {
	executions := in.executionsOf(x.Value)
	for _, e := range executions {
		switch {
		case slices.Contains(e.Report.Verdict, expr.Sel.Name):
			e.Judged = true
		case slices.Contains(e.Report.Payload, expr.Sel.Name) && (e.Payload == nil || expr.Pos() <= e.Payload.Pos()):
			e.Payload, e.others = expr, executions
		}
	}
}

// escape notes that a value goes where its uses are not followed.
func (in *interpreter) escape(v *Value) {
	for _, e := range in.executionsOf(v) {
		e.Judged = true
	}
}

// dereference notes that the pointer x is followed. From there on it is not nil.
func (in *interpreter) dereference(at ast.Node, x operand) {
	if x.Nil == NotNil || !IsPointer(x.typ) {
		return
	}
	marks := x.marks(markUnchecked, markParam)
	if len(marks) == 0 {
		return
	}
	in.emit(&Use{Kind: Dereference, Node: at, Marks: marks}, 0)
	in.narrow(in.subjectsOf(x), except(classNil))
}
