package interpreter

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// cellOf returns the cell of a variable, or of the hidden variable with another key.
func (in *Interpreter) cellOf(key any) domain.Cell {
	c, ok := in.cells[key]
	if !ok {
		c = domain.Cell(len(in.cells))
		in.cells[key] = c
	}
	return c
}

// Hidden refers to the variable of the analysis that has the given key.
func (in *Interpreter) Hidden(key any) domain.Ref {
	return domain.Hidden(in.cellOf(key), domain.SameError)
}

// Hide sets a hidden variable on the path at hand. A nil value clears it.
func (in *Interpreter) Hide(key any, v *domain.Value) domain.Ref {
	ref := in.Hidden(key)
	if in.env != nil {
		in.env = in.env.Set(ref.Cell, v)
	}
	return ref
}

// LocalVariable returns the variable of a function that id denotes, or nil.
func (in *Interpreter) LocalVariable(id *ast.Ident) *types.Var {
	if v, ok := in.Info.ObjectOf(id).(*types.Var); ok && !v.IsField() && !gotype.IsGlobal(v) {
		return v
	}
	return nil
}

// RefTo returns the local variable or field that expr denotes.
func (in *Interpreter) RefTo(expr ast.Expr) (ref domain.Ref, ok bool) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		v := in.LocalVariable(expr)
		if v == nil {
			return ref, false
		}
		ref = domain.Ref{Cell: in.cellOf(v)}
	case *ast.StarExpr:
		return in.RefTo(expr.X)
	case *ast.UnaryExpr:
		if expr.Op != token.AND {
			return ref, false
		}
		return in.RefTo(expr.X)
	case *ast.SelectorExpr:
		field, isField := in.Info.Uses[expr.Sel].(*types.Var)
		ref, ok = in.RefTo(expr.X)
		depth := slices.Index(ref.Fields[:], nil)
		if !ok || !isField || depth < 0 {
			return ref, false
		}
		ref.Fields[depth] = field
	default:
		return ref, false
	}
	root := in.env.Get(ref.Cell)
	if root != nil {
		ref.Stamp = root.Stamp
	}
	return ref, root != nil
}

// Read returns the value at ref, or nil if the variable has been assigned since.
func (in *Interpreter) Read(ref domain.Ref) *domain.Value {
	v := in.env.Get(ref.Cell)
	if v == nil || (!ref.IsHidden() && v.Stamp != ref.Stamp) {
		return nil
	}
	for _, field := range ref.Fields {
		if field != nil {
			v = in.fieldOf(v, field.(*types.Var))
		}
	}
	return v
}

// Update replaces the value at ref, unless the variable has been assigned since.
func (in *Interpreter) Update(ref domain.Ref, change func(*domain.Value) *domain.Value) {
	var rewrite func(v *domain.Value, fields []types.Object) *domain.Value
	rewrite = func(v *domain.Value, fields []types.Object) *domain.Value {
		if len(fields) == 0 || fields[0] == nil {
			return change(v)
		}
		old := in.fieldOf(v, fields[0].(*types.Var))
		return v.WithField(in.knownField(fields[0].(*types.Var), rewrite(old, fields[1:]), old.Detached()))
	}
	if in.Read(ref) != nil {
		in.env = in.env.Set(ref.Cell, rewrite(in.env.Get(ref.Cell), ref.Fields[:]))
	}
}

// SubjectsOf lists the variables that hold the value of an operand.
func (in *Interpreter) SubjectsOf(x Operand) (subjects []domain.Ref) {
	next := x.Alias
	if ref, ok := in.RefTo(x.Expr); ok {
		subjects = append(subjects, ref)
	}
	relation := domain.SameError
	for next != nil && len(subjects) < domain.MaxAliases && !slices.ContainsFunc(subjects, next.SameVariable) {
		v := in.Read(*next)
		if v == nil {
			break
		}
		ref := *next
		relation = max(relation, ref.Relation)
		ref.Relation = relation
		subjects, next = append(subjects, ref), v.Alias
	}
	return subjects
}

// viewOf returns the alias of a value that stands for the operand.
func (in *Interpreter) viewOf(x Operand, relation domain.Relation) *domain.Ref {
	subjects := in.SubjectsOf(x)
	if len(subjects) == 0 {
		return nil
	}
	view := subjects[0]
	view.Relation = max(view.Relation, relation)
	return &view
}

// Narrow applies n to the variables that hold one error.
func (in *Interpreter) Narrow(subjects []domain.Ref, n domain.Narrowing) {
	for _, ref := range subjects {
		applied := n
		switch {
		case ref.Relation == domain.OfTransport && n.May&domain.NilClass == 0:
			applied = domain.Only(0)
		case ref.Relation == domain.OfTransport:
			continue
		case ref.Relation == domain.Derived && n.May != domain.NilClass && n.Sure|domain.NilClass != domain.AnyClass:
			applied = domain.Narrowing{May: domain.AnyClass&^domain.NilClass | n.May, Matched: n.Matched}
		}
		applied.Tested = applied.Tested || tellsApart(n)
		in.narrowTexts(ref, applied)
		in.Update(ref, func(v *domain.Value) *domain.Value { return v.Narrow(applied) })
	}
	in.narrowCodes(subjects, n)
}

// tellsApart reports whether a narrowing says more of an error than whether it is nil.
func tellsApart(n domain.Narrowing) bool {
	return n.May != domain.NilClass && (n.Sure|domain.NilClass != domain.AnyClass || n.Matched || len(n.Is)+len(n.Not) > 0)
}

// assume narrows what the boolean probe p has examined, given its value.
func (in *Interpreter) assume(p *domain.Probe, value string) {
	for _, t := range p.AllTests() {
		in.Narrow(t.Subjects, t.When(value))
	}
}

// mentions is what the syntax of a declaration says of one of its variables.
type mentions struct {
	// all holds every mention but the declaration.
	all []*ast.Ident
	// lastAssigned is where it is last assigned, and source what it gets there.
	lastAssigned token.Pos
	source       ast.Expr
}

func (in *Interpreter) mentionsOf(variable *types.Var) mentions {
	if in.mentions != nil {
		return in.mentions[variable]
	}
	in.mentions = map[types.Object]mentions{}
	for n := range ast.Preorder(in.root) {
		switch n := n.(type) {
		case *ast.Ident:
			if v, ok := in.Info.Uses[n].(*types.Var); ok && !v.IsField() {
				m := in.mentions[v]
				m.all = append(m.all, n)
				in.mentions[v] = m
			}
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				if id, ok := target.(*ast.Ident); ok {
					m := in.mentions[in.Info.ObjectOf(id)]
					m.lastAssigned, m.source = id.Pos(), n.Rhs[min(i, len(n.Rhs)-1)]
					in.mentions[in.Info.ObjectOf(id)] = m
				}
			}
		}
	}
	return in.mentions[variable]
}
