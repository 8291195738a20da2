package errflow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A link refers to a variable, or a field of one, as it was after one assignment.
type link struct {
	cell   cell
	fields [maxFieldDepth]*types.Var
	stamp  token.Pos
	role   linkRole
}

// A linkRole says how a test of a value bears on the variable that it links to.
type linkRole uint8

const (
	sameError   linkRole = iota
	derived              // made from the error, in a way that may change what tests find
	ofTransport          // the error beside a response: there is no response unless it is nil
)

const maxAliases = 8

func (l link) sameVariable(m link) bool { return l.cell == m.cell && l.fields == m.fields }

// isHidden reports whether l refers to a cell of the analysis, which needs no stamp.
func (l link) isHidden() bool { return l.stamp == hiddenStamp }

const hiddenStamp token.Pos = -1

func joinAliases(a, b *link) *link {
	switch {
	case a != nil && (a.isHidden() || (b != nil && *a == *b)):
		return a
	case b != nil && b.isHidden():
		return b // harmless on the other path, where the hidden cell is empty
	}
	return nil
}

// cellOf returns the cell of a variable, or of the hidden variable with another key.
func (in *interpreter) cellOf(key any) cell {
	c, ok := in.cells[key]
	if !ok {
		c = cell(len(in.cells))
		in.cells[key] = c
	}
	return c
}

func (in *interpreter) localVariable(id *ast.Ident) *types.Var {
	if v, ok := in.info.ObjectOf(id).(*types.Var); ok && !v.IsField() && !isGlobal(v) {
		return v
	}
	return nil
}

// linkTo returns the local variable or field that expr denotes.
func (in *interpreter) linkTo(expr ast.Expr) (l link, ok bool) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		v := in.localVariable(expr)
		if v == nil {
			return l, false
		}
		l = link{cell: in.cellOf(v)}
	case *ast.StarExpr:
		return in.linkTo(expr.X)
	case *ast.UnaryExpr:
		if expr.Op != token.AND {
			return l, false
		}
		return in.linkTo(expr.X)
	case *ast.SelectorExpr:
		field, isField := in.info.Uses[expr.Sel].(*types.Var)
		l, ok = in.linkTo(expr.X)
		depth := slices.Index(l.fields[:], nil)
		if !ok || !isField || depth < 0 {
			return l, false
		}
		l.fields[depth] = field
	default:
		return l, false
	}
	root := in.env.get(l.cell)
	if root != nil {
		l.stamp = root.stamp
	}
	return l, root != nil
}

// read returns the value at l, or nil if the variable has been assigned since.
func (in *interpreter) read(l link) *Value {
	v := in.env.get(l.cell)
	if v == nil || (!l.isHidden() && v.stamp != l.stamp) {
		return nil
	}
	for _, field := range l.fields {
		if field != nil {
			v = in.fieldOf(v, field)
		}
	}
	return v
}

// update replaces the value at l, unless the variable has been assigned since.
func (in *interpreter) update(l link, change func(*Value) *Value) {
	var rewrite func(v *Value, fields []*types.Var) *Value
	rewrite = func(v *Value, fields []*types.Var) *Value {
		if len(fields) == 0 || fields[0] == nil {
			return change(v)
		}
		old := in.fieldOf(v, fields[0])
		return v.withField(Field{Name: fields[0].Name(), Value: rewrite(old, fields[1:]), Unset: old.detached()})
	}
	if in.read(l) != nil {
		in.env = in.env.set(l.cell, rewrite(in.env.get(l.cell), l.fields[:]))
	}
}

// subjectsOf lists the variables that hold the value of an operand.
func (in *interpreter) subjectsOf(x operand) (subjects []link) {
	next := x.alias
	if l, ok := in.linkTo(x.expr); ok {
		subjects = append(subjects, l)
	}
	role := sameError
	for next != nil && len(subjects) < maxAliases && !slices.ContainsFunc(subjects, next.sameVariable) {
		v := in.read(*next)
		if v == nil {
			break
		}
		l := *next
		role = max(role, l.role)
		l.role = role
		subjects, next = append(subjects, l), v.alias
	}
	return subjects
}

// viewOf returns a link for a value that stands for the operand.
func (in *interpreter) viewOf(x operand, role linkRole) *link {
	subjects := in.subjectsOf(x)
	if len(subjects) == 0 {
		return nil
	}
	view := subjects[0]
	view.role = max(view.role, role)
	return &view
}

// narrow applies n to the variables that hold one error.
func (in *interpreter) narrow(subjects []link, n Narrowing) {
	for _, l := range subjects {
		applied := n
		switch {
		case l.role == ofTransport && n.May&classNil == 0:
			applied = only(0)
		case l.role == ofTransport:
			continue
		case l.role == derived && n.May != classNil && n.Sure|classNil != anyClass:
			applied = Narrowing{May: anyClass&^classNil | n.May, Matched: n.Matched}
		}
		in.update(l, func(v *Value) *Value { return v.narrow(applied) })
	}
}

// assume narrows what the boolean probe p has examined, given its value.
func (in *interpreter) assume(p *probe, value string) {
	for _, t := range p.allTests() {
		in.narrow(t.subjects, t.when(value))
	}
}

// bind gives a local variable a new value.
func (in *interpreter) bind(variable *types.Var, v *Value, at token.Pos) {
	if in.env == nil {
		return
	}
	c := in.cellOf(variable)
	in.env = in.env.set(c, v.with(func(v *Value) {
		v.stamp = at
		if v.alias != nil && v.alias.cell == c {
			// In err = wrap(err), the view passes to what the old value was a view of.
			role := v.alias.role
			if v.alias = in.env.get(c).alias; v.alias != nil {
				v.alias = &link{v.alias.cell, v.alias.fields, v.alias.stamp, max(role, v.alias.role)}
			}
		}
	}))
}

// assign stores x in what target denotes.
func (in *interpreter) assign(target ast.Expr, x operand) {
	v := in.stored(x)
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		if variable := in.localVariable(target); variable != nil {
			if variable.Kind() == types.ResultVar && IsError(variable.Type()) {
				in.noteReplacement(x)
			}
			in.bind(variable, v, target.Pos())
			return
		}
		if target.Name == "_" {
			return
		}
	case *ast.IndexExpr:
		key := in.eval(target.Index)
		in.eval(target.X)
		in.noteKeyedValue(target, key.Phrases, v)
		in.store(target.X, v)
	case *ast.SelectorExpr:
		in.dereference(target, in.operandOf(target.X))
		in.noteKeyedValue(target, []string{target.Sel.Name}, v)
		in.noteFunctionField(target, v)
		if l, ok := in.linkTo(target); ok {
			in.update(l, func(*Value) *Value { return v })
			in.setVia[in.info.Uses[target.Sel].(*types.Var)] = l.cell
		} else if v.isNotable() {
			in.store(target.X, nothing.withField(Field{Name: target.Sel.Name, Value: v.detached(), Unset: nothing})) // list[i].field = v
		}
	case *ast.StarExpr:
		in.dereference(target, in.operandOf(target.X))
		in.store(target.X, v)
	}
	in.escape(v)
}

func (in *interpreter) noteFunctionField(target ast.Expr, v *Value) {
	if field := in.functionField(target); field != nil {
		known := filter(v.Origins, func(o *Origin) bool { return o.Param == 0 && o.Made != Unknown })
		in.functionFields[field] = allOrigins(in.functionFields[field], known)
	}
}

// stored returns the value that a variable has once x is assigned to it.
func (in *interpreter) stored(x operand) *Value {
	if address, ok := ast.Unparen(x.expr).(*ast.UnaryExpr); ok && address.Op == token.AND {
		if id, ok := ast.Unparen(address.X).(*ast.Ident); ok {
			in.addressed[in.localVariable(id)] = true
		}
	}
	return x.with(func(v *Value) {
		if x.typ != nil && !types.IsInterface(x.typ) {
			v.concrete = x.typ
		}
		if len(v.Origins) > 0 && (v.alias == nil || !v.alias.isHidden()) {
			v.alias = in.viewOf(x, sameError)
		}
		// A flag set under a test stands for that test.
		if v.probe == nil && x.constant != nil && isFlagType(x.typ) {
			v.probe = newProbe(token.NoPos, in.guard.subjects)
		}
	})
}

// store adds an element to the slice, map, channel or other holder that expr denotes.
func (in *interpreter) store(expr ast.Expr, element *Value) {
	if index, ok := ast.Unparen(expr).(*ast.IndexExpr); ok {
		expr = index.X
	}
	if l, ok := in.linkTo(expr); ok {
		in.update(l, func(holder *Value) *Value {
			return join(holder, element.with(func(v *Value) {
				v.stamp, v.probe, v.alias, v.callee, v.concrete = holder.stamp, holder.probe, holder.alias, nil, holder.concrete
			}))
		})
	}
}

// mentions is what the syntax of a declaration says of one of its variables.
type mentions struct {
	// reads counts all mentions but the declaration.
	reads int
	// lastAssigned is where it is last assigned, and source what it gets there.
	lastAssigned token.Pos
	source       ast.Expr
}

func (in *interpreter) mentionsOf(variable *types.Var) mentions {
	if in.mentions == nil {
		in.mentions = map[types.Object]mentions{}
		for n := range ast.Preorder(in.root) {
			switch n := n.(type) {
			case *ast.Ident:
				m := in.mentions[in.info.Uses[n]]
				m.reads++
				in.mentions[in.info.Uses[n]] = m
			case *ast.AssignStmt:
				for i, target := range n.Lhs {
					if id, ok := target.(*ast.Ident); ok {
						m := in.mentions[in.info.ObjectOf(id)]
						m.lastAssigned, m.source = id.Pos(), n.Rhs[min(i, len(n.Rhs)-1)]
						in.mentions[in.info.ObjectOf(id)] = m
					}
				}
			}
		}
	}
	return in.mentions[variable]
}
