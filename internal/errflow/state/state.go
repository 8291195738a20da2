package state

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// A State is the point that the interpreter is at, with the means to change it.
type State struct {
	Point
	// Draft is the summary of the function at hand, as far as it is known.
	Draft *domain.Summary
	Wires *wiring.Log

	// texts holds the variables with an error's text, and flags those with a constant that was set under a test.
	texts, flags recent
}

// New returns the state before a declaration.
func New(wires *wiring.Log) *State {
	return &State{Point: Point{Env: new(domain.Env), table: wires.Table, cells: map[any]domain.Cell{}}, Wires: wires}
}

// Enter starts a function in the env at hand. It returns the function that goes back to the one around it.
func (s *State) Enter(f *Frame) (leave func()) {
	outer, block, draft := s.Frame, s.Block, s.Draft
	params := gotype.Parameters(f.Signature)
	f.Parent, f.tests = outer, make([]*domain.Value, len(f.Blocks))
	f.IsHandler = slices.ContainsFunc(params, func(param *types.Var) bool { return models.AnswersClients(param.Type()) })
	if outer != nil {
		f.Base, f.IsHandler = outer.Base+outer.Count, f.IsHandler || outer.IsHandler
	}
	f.Count = min(len(params), domain.MaxParams-f.Base)
	s.Frame, s.Block, s.Draft = f, f.Blocks[0], &domain.Summary{Base: f.Base, Count: f.Count}
	return func() { s.Frame, s.Block, s.Draft = outer, block, draft }
}

// NoteTest keeps the value of the test of the block at hand.
func (s *State) NoteTest(v *domain.Value) { s.tests[s.Block.Index] = v }

// Set gives a value to a variable, or to the hidden variable with another key. It does not count as an assignment.
func (s *State) Set(key any, v *domain.Value) domain.Ref {
	ref := domain.Hidden(s.cellOf(key), domain.SameError)
	if s.Env != nil {
		s.Env = s.Env.Set(ref.Cell, v)
	}
	return ref
}

// Track gives a result a hidden variable, which every test of it narrows. It returns the result as a view of that.
func (s *State) Track(of ast.Node, index int, v *domain.Value) *domain.Value {
	ref := s.Set(outcome{of, index}, domain.NilValue.WithOrigins(v.Origins))
	return v.With(func(v *domain.Value) { v.Aliases = []domain.Ref{ref} })
}

// Forget empties the hidden variable of a result.
func (s *State) Forget(of ast.Node, index int) {
	if s.Outcome(of, index) != nil {
		s.Set(outcome{of, index}, nil)
	}
}

// Bind assigns a value to a local variable.
func (s *State) Bind(variable *types.Var, v *domain.Value, at token.Pos) {
	c := s.cellOf(variable)
	if v.Probe != nil && (v.Const != "" || gotype.IsBasic(variable.Type(), types.IsBoolean)) {
		s.flags.add(c)
	}
	if holdsErrorText(v) {
		s.texts.add(c)
	}
	s.Set(variable, v.With(func(v *domain.Value) {
		v.Stamp, v.Aliases = at, domain.Filter(v.Aliases, func(r domain.Ref) bool { return r.Cell != c })
	}))
}

// Update replaces the value at ref, unless the variable has been assigned since.
func (s *State) Update(ref domain.Ref, change func(*domain.Value) *domain.Value) {
	var rewrite func(v *domain.Value, fields []types.Object) *domain.Value
	rewrite = func(v *domain.Value, fields []types.Object) *domain.Value {
		if len(fields) == 0 || fields[0] == nil {
			return change(v)
		}
		old := s.table.FieldOf(v, fields[0].(*types.Var))
		return v.WithField(s.table.KnownField(fields[0].(*types.Var), rewrite(old, fields[1:]), old.Detached()))
	}
	if s.Read(ref) != nil {
		s.Env = s.Env.Set(ref.Cell, rewrite(s.Env.Get(ref.Cell), ref.Fields[:]))
	}
}

// SetField assigns a value to the field at ref.
func (s *State) SetField(ref domain.Ref, v *domain.Value) {
	s.Update(ref, func(*domain.Value) *domain.Value { return v })
	if holdsErrorText(v) {
		s.texts.add(ref.Cell)
	}
}

// Add adds an element to the slice, map, channel, buffer or pointer that expr denotes.
func (s *State) Add(expr ast.Expr, element *domain.Value) {
	if index, ok := ast.Unparen(expr).(*ast.IndexExpr); ok {
		expr = index.X
	}
	s.Wires.PutInto(expr, element)
	ref, ok := s.RefTo(expr)
	if !ok {
		return
	}
	holder := s.Read(ref)
	// A holder that is a parameter shows the element to its caller.
	for _, o := range holder.Origins {
		if o.Param != 0 && o.Symbol != "" && ref.Fields[0] == nil && len(element.Origins) > 0 {
			s.Wires.Put(wiring.SentSymbol(o.Symbol), element.Origins)
		}
	}
	s.Update(ref, func(holder *domain.Value) *domain.Value {
		return domain.Join(holder, element.With(func(v *domain.Value) {
			v.Stamp, v.Probe, v.Aliases, v.Const, v.Callee, v.Concrete = holder.Stamp, holder.Probe, holder.Aliases, "", nil, holder.Concrete
		}))
	})
	s.AddThrough(holder, element)
}

// AddThrough lets the variables that a pointer may point to hold a value.
func (s *State) AddThrough(pointer, v *domain.Value) {
	for _, ref := range pointer.Pointees {
		s.Update(ref, func(old *domain.Value) *domain.Value {
			return domain.Join(old, v.Detached().With(func(v *domain.Value) { v.Stamp = old.Stamp }))
		})
	}
}

// Narrow applies n to the variables that hold one error.
func (s *State) Narrow(subjects []domain.Ref, n domain.Narrowing) {
	for _, ref := range subjects {
		applied := n
		switch isMade := ref.Relation == domain.Derived || ref.Relation == domain.Filtered; {
		case ref.Relation == domain.Filtered && n.May&domain.NilClass != 0 && n.Sure != domain.AnyClass:
			applied = domain.Narrowing{May: domain.AnyClass}
		case isMade && n.May != domain.NilClass && n.Sure|domain.NilClass != domain.AnyClass:
			applied = domain.Narrowing{May: domain.AnyClass&^domain.NilClass | n.May, Matched: n.Matched}
		}
		applied.Tested = applied.Tested || n.TellsApart()
		s.narrowTexts(ref, applied)
		s.Update(ref, func(v *domain.Value) *domain.Value { return v.Narrow(applied) })
	}
}

// Assume narrows what a boolean probe has examined, given its value.
func (s *State) Assume(p *domain.Probe, value string) {
	for _, t := range p.AllTests() {
		s.Narrow(t.Subjects, t.When(value))
	}
}

// RestoreCertainty undoes the doubt that a test which is not followed has cast, once its branches have met again.
func (s *State) RestoreCertainty(p *domain.Probe, before *domain.Env) {
	for _, ref := range p.Subjects() {
		was := before.Get(ref.Cell)
		if was == nil || ref.Fields[0] != nil {
			continue
		}
		s.Update(ref, func(v *domain.Value) *domain.Value {
			return v.WithOrigins(domain.MapOrigins(v.Origins, func(o *domain.Origin) *domain.Origin {
				if i := slices.IndexFunc(was.Origins, o.Same); i >= 0 && was.Origins[i].Sure&o.May != o.Sure {
					return o.With(func(o *domain.Origin) { o.Sure |= was.Origins[i].Sure & o.May })
				}
				return o
			}))
		})
	}
}

// ChangeErrors applies change to the errors in the variables.
func (s *State) ChangeErrors(change func(*domain.Origin)) {
	for key := range s.cells {
		if variable, ok := key.(*types.Var); ok && s.Get(key) != nil && len(s.Get(key).Origins) > 0 && gotype.IsError(variable.Type()) {
			s.Set(key, s.Get(key).WithOrigins(domain.ChangeOrigins(s.Get(key).Origins, change)))
		}
	}
}
