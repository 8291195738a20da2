// Package state holds the variables of a function while it is interpreted.
//
// A [Point] is the state at one place, and can only be read: it is what trackers get. A [State] can also
// be changed. Besides the program's variables it has hidden ones, for each parameter as it was passed and
// for the outcome of each call. A test of any copy of an error narrows those too.
package state

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// A Frame is one interpretation of a function.
type Frame struct {
	*cond.Func
	// Parent is the frame around that of a literal, or nil.
	Parent *Frame
	// Self is the function as a value.
	Self *domain.Callee
	// The parameters are numbered Base+1 to Base+Count, a receiver first.
	Base, Count int
	// IsHandler is whether it, or a function around it, has the means to answer a client.
	IsHandler bool
	// IsDeferred and IsCallback are whether it is a literal that runs at a return, or during a call that it is passed to.
	IsDeferred, IsCallback bool
	// Copies are the hidden copies of the parameters that a predicate may examine.
	Copies []Copy

	// tests holds the value of each block's test.
	tests []*domain.Value
}

// A Copy keeps what is learnt of an argument, since its variable may be assigned.
type Copy struct {
	Param int
	Type  types.Type
	Ref   domain.Ref
}

// ParamOf returns the number of the parameter that a term is, or 0.
func (f *Frame) ParamOf(t *cond.Term) int {
	for t = t.Plain(); f != nil && t.Op == cond.Param; f = f.Parent {
		if t.Index < f.Count && gotype.Parameters(f.Signature)[t.Index] == t.Variable() {
			return f.Base + 1 + t.Index
		}
	}
	return 0
}

// TestOf returns the value of the test that an edge comes out of.
func (f *Frame) TestOf(e *cond.Edge) *domain.Value {
	return cmp.Or(f.tests[e.From.Index], domain.Nothing)
}

// A Point is a place in a function, with what its variables hold there.
type Point struct {
	*Frame
	Block *cond.Block
	// Env is nil in code that cannot be reached.
	Env *domain.Env

	table *wiring.Table
	cells map[any]domain.Cell
}

// cellOf returns the cell of a variable, or of the hidden variable with another key.
func (p Point) cellOf(key any) domain.Cell {
	c, ok := p.cells[key]
	if !ok {
		c = domain.Cell(len(p.cells))
		p.cells[key] = c
	}
	return c
}

// Get returns the value of a variable, or of the hidden variable with another key, or nil.
func (p Point) Get(key any) *domain.Value {
	if c, ok := p.cells[key]; ok {
		return p.Env.Get(c)
	}
	return nil
}

// An outcome is the key of the hidden variable for one result of a call, a receive or a pass of a loop.
type outcome struct {
	of    ast.Node
	index int
}

// Outcome returns what is known here of a result, from when it was last computed. It is nil if it has not been.
func (p Point) Outcome(of ast.Node, index int) *domain.Value { return p.Get(outcome{of, index}) }

// Concerns reports whether any of the references is to an outcome.
func (p Point) Concerns(refs []domain.Ref, of ast.Node, index int) bool {
	c, ok := p.cells[outcome{of, index}]
	return ok && slices.ContainsFunc(refs, func(r domain.Ref) bool { return r.Cell == c })
}

// RefTo returns the local variable or field that expr denotes.
func (p Point) RefTo(expr ast.Expr) (ref domain.Ref, ok bool) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		v := p.table.LocalVariable(expr)
		if v == nil {
			return ref, false
		}
		ref = domain.Ref{Cell: p.cellOf(v)}
	case *ast.StarExpr:
		return p.RefTo(expr.X)
	case *ast.UnaryExpr:
		return p.RefTo(source.Pointee(expr))
	case *ast.SelectorExpr:
		field, isField := p.table.Info.Uses[expr.Sel].(*types.Var)
		ref, ok = p.RefTo(expr.X)
		depth := slices.Index(ref.Fields[:], nil)
		if !ok || !isField || depth < 0 {
			return ref, false
		}
		ref.Fields[depth] = field
	default:
		return ref, false
	}
	root := p.Env.Get(ref.Cell)
	if root != nil {
		ref.Stamp = root.Stamp
	}
	return ref, root != nil
}

// Read returns the value at ref, or nil if the variable has been assigned since.
func (p Point) Read(ref domain.Ref) *domain.Value {
	v := p.Env.Get(ref.Cell)
	if v == nil || (!ref.IsHidden() && v.Stamp != ref.Stamp) {
		return nil
	}
	for _, field := range ref.Fields {
		if field != nil {
			v = p.table.FieldOf(v, field.(*types.Var))
		}
	}
	return v
}

// SubjectsOf lists the variables that hold the value of an operand.
func (p Point) SubjectsOf(x source.Operand) (subjects []domain.Ref) {
	if ref, ok := p.RefTo(x.Expr); ok {
		subjects = append(subjects, ref)
	}
	for _, ref := range x.Aliases {
		if len(subjects) < domain.MaxAliases && !slices.ContainsFunc(subjects, ref.SameVariable) && p.Read(ref) != nil {
			subjects = append(subjects, ref)
		}
	}
	return subjects
}

// ViewOf returns the aliases of a value that stands for the operand.
func (p Point) ViewOf(x source.Operand, relation domain.Relation) []domain.Ref {
	subjects := p.SubjectsOf(x)
	for i := range subjects {
		subjects[i].Relation = max(subjects[i].Relation, relation)
	}
	return subjects
}

// Examined returns the probe of a value that depends on the operands in a way that is not followed.
func (p Point) Examined(operands ...source.Operand) *domain.Probe {
	var subjects []domain.Ref
	for _, x := range operands {
		subjects = domain.Union(subjects, x.Probe.Subjects(), domain.MaxAliases)
		if len(x.Origins) > 0 && (x.IsError() || x.Is(models.Response)) {
			subjects = domain.Union(subjects, p.SubjectsOf(x), domain.MaxAliases)
		}
	}
	return domain.NewProbe(subjects)
}

// ValuesOf returns what the subjects of a probe hold here. An error that is beside a response says nothing of that.
func (p Point) ValuesOf(probe *domain.Probe) (values []*domain.Value) {
	for _, ref := range probe.Subjects() {
		if v := p.Read(ref); v != nil && ref.Relation != domain.OfTransport {
			values = append(values, v)
		}
	}
	return values
}

// Tested returns the errors and responses that decided that control gets here, the nearest first.
func (p Point) Tested() (values []*domain.Value) {
	for _, e := range p.Block.Causes() {
		values = append(values, p.ValuesOf(p.TestOf(e).Probe)...)
	}
	return values
}

// Failure returns the error that is the reason for getting here, or one of the reasons, and the block from which on it is.
// There is none if a later test has singled out something else, or leaves a way to succeed:
//
//	if err != nil {
//		if name == "" { … } // not here
//		…                   // here
func (p Point) Failure() (failed *domain.Value, since *cond.Block) {
	for e, to := range p.Block.Reasons() {
		values := p.ValuesOf(p.TestOf(e).Probe)
		if e.Fact().Admits() != nil && to.StaysApart() && len(values) > 0 && len(values[0].Origins) > 0 {
			return cmp.Or(FirstFailed(values), values[0]), to
		}
		decides := slices.ContainsFunc(e.Others(), func(other *cond.Edge) bool { return other.To.CanSucceed() }) && !e.Fact().HasAtom(cond.Fact.IsAboutError)
		if decides || e.Fact().HasAtom(func(f cond.Fact) bool { return !f.IsRemainder() && !f.IsAboutError() }) {
			break
		}
		if failed = FirstFailed(values); failed != nil && e.Fact().HasAtom(cond.Fact.IsAboutError) {
			return failed, to
		}
	}
	return nil, nil
}

// FirstFailed returns the first of the values that is sure to be a failure, or nil.
func FirstFailed(values []*domain.Value) *domain.Value {
	for _, v := range values {
		if v.HasFailed() {
			return v
		}
	}
	return nil
}

// ErrorArguments returns what is known here of the errors that the function was given.
func (p Point) ErrorArguments() (values []*domain.Value) {
	for _, c := range p.Copies {
		if gotype.IsError(c.Type) {
			values = append(values, p.Read(c.Ref))
		}
	}
	return values
}
