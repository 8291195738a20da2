package machine

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A cell is a variable, or a field, an element or an entry of one. It holds all that any path has stored in it.
type cell struct {
	id           int
	typ          types.Type
	root, parent *cell
	// index is its place in a struct or an array, and key its place in a map.
	index   int
	key     *Atom
	parts   []*cell
	address Value

	stored Value
	// aliased is what has been stored through a pointer, and aliasedBy the function that did it, or nil if several did.
	aliased   Value
	aliasedBy *ssa.Function
	// isLasting marks a root that outlives a request, and isOpen a map that has more entries than those of a literal.
	isLasting, isOpen bool
	// isError marks a root that is one of the program's errors.
	isError bool
}

// cellAt returns the root that a comparable key stands for.
func (m *Machine) cellAt(key any, t types.Type) *cell {
	c := m.cells[key]
	if c == nil {
		c = m.newCell(cell{typ: t})
		c.root, m.cells[key] = c, c
	}
	return c
}

func (m *Machine) newCell(c cell) *cell {
	m.cellCount++
	c.id = m.cellCount
	return &c
}

// part returns a field or an element of a cell.
func (m *Machine) part(c *cell, index int, t types.Type) *cell {
	if index >= len(c.parts) {
		c.parts = append(c.parts, make([]*cell, index+1-len(c.parts))...)
	}
	if c.parts[index] == nil {
		c.parts[index] = m.newCell(cell{typ: t, root: c.root, parent: c, index: index})
	}
	return c.parts[index]
}

// entry returns the cell of a map for a key.
func (m *Machine) entry(c *cell, key *Atom) *cell {
	i := slices.IndexFunc(c.parts, func(part *cell) bool { return part.key == key })
	if i < 0 {
		i, c.parts = len(c.parts), append(c.parts, m.newCell(cell{typ: gotype.Element(c.typ), root: c.root, key: key}))
	}
	return c.parts[i]
}

func (m *Machine) pointer(c *cell) Value {
	if c.address == nil {
		c.address = m.New(Traits{Kind: Pointer, cell: c})
	}
	return c.address
}

// Variable returns a pointer to a variable of the library's, which a comparable key names. It can hold v, which may be nil.
func (m *Machine) Variable(key any, t types.Type, v Value) Value {
	c := m.cellAt(key, t)
	m.add(c, v)
	return m.pointer(c)
}

// Store adds to what the variables behind a pointer can hold.
func (m *Machine) Store(pointer, v Value) {
	m.calls++
	m.noteWrite(pointer, v)
	for _, a := range pointer {
		if a.Kind == Pointer {
			m.add(a.cell, v)
			a.cell.aliased, a.cell.aliasedBy = m.bounded(Union(a.cell.aliased, v)), nil
		}
	}
}

// noteWrite notes a store of other data into a list, a map or a pointer that a request has brought. These have no cells.
func (m *Machine) noteWrite(target Value, values ...Value) {
	if !m.WritesRequests && slices.Contains(target, m.Unknown(Request)[0]) && m.SourceOf(values...) != Request {
		m.WritesRequests, m.grew = true, true
	}
}

func (m *Machine) add(c *cell, v Value) {
	if all := m.bounded(Union(c.stored, v)); !slices.Equal(all, c.stored) {
		c.stored, m.grew = all, true
	}
}

func (m *Machine) bounded(v Value) Value {
	if len(v) <= MaxData {
		return v
	}
	if rest := v.Filter(func(a *Atom) bool { return !a.isData() }); len(v)-len(rest) > MaxData {
		v = Union(rest, m.Unknown(Elsewhere))
	}
	if len(v) > MaxAtoms {
		m.reach("a value can be over %d things", MaxAtoms)
		return Union(v[:MaxAtoms-1], m.Unknown(Elsewhere))
	}
	return v
}

// Load returns all that the variables behind a pointer can hold.
func (m *Machine) Load(pointer Value) Value {
	return m.through(pointer, func(a *Atom) Value { return m.read(a.cell, m.shared) })
}

// through maps the pointers of a value. What lies behind any other atom is unknown.
func (m *Machine) through(pointer Value, each func(*Atom) Value) Value {
	return m.usable(pointer).Map(func(a *Atom) Value {
		if a.Kind == Object {
			return Value{a}
		} else if a.cell == nil {
			return m.Unknown(m.SourceOf(Value{a}))
		}
		return each(a)
	})
}

// read puts the value of a cell together from those of its parts.
func (m *Machine) read(c *cell, leaf func(*cell) Value) Value {
	if len(c.parts) == 0 || c.parts[0] != nil && c.parts[0].key != nil {
		return leaf(c)
	}
	var parts []Value
	switch t := c.typ.Underlying().(type) {
	case *types.Struct:
		for i := range t.NumFields() {
			parts = append(parts, m.read(m.part(c, i, t.Field(i).Type()), leaf))
		}
	case *types.Array:
		for i := range min(int(t.Len()), MaxElements) {
			parts = append(parts, m.read(m.part(c, i, t.Elem()), leaf))
		}
	default:
		return leaf(c)
	}
	return m.New(Traits{Kind: Struct}, parts...)
}

// shared returns what a cell can hold on any path.
func (m *Machine) shared(c *cell) Value {
	v := m.inherited(c, func(c *cell) Value { return c.stored })
	switch {
	case len(v) == 0:
		return Union(m.zero(c.typ), m.unset(c.typ))
	case c.root.isLasting:
		return m.aged(v)
	}
	return v
}

// inherited returns what a cell has of its own, and as a part of the cells around it.
func (m *Machine) inherited(c *cell, own func(*cell) Value) Value {
	if c.parent == nil {
		return own(c)
	}
	return Union(own(c), m.project(m.inherited(c.parent, own), c.index, c.typ))
}

// unset is what a variable may hold beside what is assigned to it.
func (m *Machine) unset(t types.Type) Value {
	if _, isBasic := t.Underlying().(*types.Basic); isBasic {
		return m.Unknown(Changed)
	}
	return m.Nil()
}

// aged returns a value as a later request finds it, which has not brought it.
func (m *Machine) aged(v Value) Value {
	return v.Map(func(a *Atom) Value {
		switch {
		case a.aged != nil:
		case a.From == Request && (a.Kind == Unknown || a.Kind == Text && isOpen(a.Text)):
			a.aged = m.With(a, func(t *Traits) { t.From = Elsewhere })
		case a.Kind == Struct || a.Kind == Boxed:
			parts := slices.Clone(a.Parts)
			for i, part := range parts {
				parts[i] = m.aged(part)
			}
			a.aged = m.New(a.Traits, parts...)
		default:
			if a.aged = (Value{a}); a.cell != nil {
				a.cell.root.isLasting = true
			}
		}
		return a.aged
	})
}

// project returns a field or an element, of type t, of a struct or an array.
func (m *Machine) project(v Value, index int, t types.Type) Value {
	return v.Map(func(a *Atom) Value {
		switch {
		case a.Kind == Zero:
			return m.zero(t)
		case a.Kind == Struct && index < len(a.Parts):
			return a.Parts[index]
		case a.Kind == Unknown:
			return m.Unknown(a.From)
		}
		return m.Unknown(Elsewhere)
	})
}

// contents lists what a cell and its parts hold.
func (m *Machine) contents(c *cell) []Value {
	all := []Value{m.inherited(c, func(c *cell) Value { return c.stored })}
	if c.root.isLasting {
		all[0] = m.aged(all[0])
	}
	for _, part := range c.parts {
		if part != nil {
			all = append(all, m.contents(part)...)
		}
	}
	return all
}

// FieldOf returns a pointer to a field of what a pointer or an object stands for. t is the type of that struct.
func (m *Machine) FieldOf(path Path, pointer Value, t *types.Struct, index int) Value {
	field := t.Field(index)
	return m.usable(pointer).Map(func(a *Atom) Value {
		switch a.Kind {
		case Pointer:
			return m.pointer(m.part(a.cell, index, field.Type()))
		case Object:
			if field.Embedded() {
				return Value{a}
			}
			return m.library.Field(path, a, field)
		}
		return m.Unknown(m.SourceOf(Value{a}))
	})
}

// usable returns a pointer or a function without nil. One that is always nil may be set by reflection.
func (m *Machine) usable(v Value) Value {
	if v = v.NotNil(); len(v) == 0 {
		return m.Unknown(Elsewhere)
	}
	return v
}

// Box returns a value of type t in an interface. at is where it is made.
func (m *Machine) Box(v Value, t types.Type, at token.Pos) Value {
	if !gotype.IsError(t) {
		at = token.NoPos
	}
	canonical, _ := m.types.At(t).(types.Type)
	if canonical == nil {
		canonical = t
		m.types.Set(t, t)
	}
	if len(v) > 1 && len(v.NotNil()) > 0 {
		v = v.NotNil() // such a variable has not been set yet
	}
	return v.Map(func(a *Atom) Value {
		if a.Kind == Object {
			return Value{a}
		}
		return m.library.Boxed(m.New(Traits{Kind: Boxed, Type: canonical, At: at}, Value{a})[0])
	})
}
