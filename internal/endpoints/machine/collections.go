package machine

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// MaxElements bounds the elements of a slice or a map that are told apart.
const MaxElements = 512

// List returns a slice with the given elements.
func (m *Machine) List(elements ...Value) Value {
	if len(elements) > MaxElements {
		return m.Bag(Union(elements...))
	}
	return m.slice(len(elements), elements)
}

// Bag returns a slice of any length, each of whose elements is one of v.
func (m *Machine) Bag(v Value) Value { return m.slice(-1, []Value{v}) }

func (m *Machine) slice(length int, elements []Value) Value {
	content := m.New(Traits{Kind: Struct, Int: length}, elements...)
	c := m.cellAt(content[0], invalid)
	c.stored = Union(c.stored, content)
	return m.New(Traits{Kind: Slice, Int: length, cell: c})
}

// Elements lists those of a slice. If that cannot be done, it gives one value for all.
func (m *Machine) Elements(v Value) (elements []Value, isExact bool) {
	for _, a := range v {
		switch a.Kind {
		case Zero:
		case Slice:
			for i := range max(a.Int, -a.Int) {
				elements = append(elements, m.read(m.part(a.cell, i, invalid), m.shared))
			}
		default:
			elements = append(elements, m.Unknown(m.SourceOf(Value{a})))
		}
	}
	if len(elements) == 0 || len(v) == 1 && v[0].Kind == Slice && v[0].Int >= 0 {
		return elements, true
	}
	return []Value{Union(elements...)}, false
}

// append is the builtin. A list that can be one of several, as in a loop, loses its order.
func (m *Machine) append(list, more Value) Value {
	old, wasExact := m.Elements(list)
	added, isExact := m.Elements(more)
	if !isExact || !wasExact {
		return m.Bag(Union(slices.Concat(old, added)...))
	}
	return m.List(slices.Concat(old, added)...)
}

func (m *Machine) length(v Value) Value {
	return v.Map(func(a *Atom) Value {
		switch {
		case a.Kind == Zero:
			return m.Int(0)
		case a.Kind == Slice && a.Int >= 0:
			return m.Int(a.Int)
		case a.Kind == Text && !isOpen(a.Text):
			return m.Int(len(a.Text))
		}
		return m.Unknown(m.sourceOf(1, Value{a}))
	})
}

// elementOf returns pointers to the elements of a slice or an array that an index can mean.
func (f *frame) elementOf(list, index Value, t types.Type) Value {
	return f.through(list, func(a *Atom) Value {
		length := max(a.Int, -a.Int)
		if array, ok := a.cell.typ.Underlying().(*types.Array); ok {
			length = min(int(array.Len()), MaxElements)
		}
		at := func(i int) Value {
			element := f.part(a.cell, i, t)
			element.typ = t
			return f.pointer(element)
		}
		if len(index) == 1 && index[0].Kind == Int && a.Int >= 0 && 0 <= index[0].Int && index[0].Int < length {
			return at(index[0].Int)
		}
		var all []Value
		for i := range length {
			all = append(all, at(i))
		}
		return Union(all...)
	})
}

// subslice evaluates x[low:high].
func (f *frame) subslice(s *state, instr *ssa.Slice) Value {
	return f.get(s, instr.X).Map(func(a *Atom) Value {
		elements, isExact := f.Elements(Value{a})
		switch {
		case a.Kind == Pointer && gotype.IsPointer(instr.X.Type()):
			array, _ := a.cell.typ.Underlying().(*types.Array)
			if array == nil || gotype.IsText(instr.Type()) && !gotype.IsBasic(array.Elem(), types.IsString) {
				return f.Unknown(Elsewhere) // a buffer
			}
			content := f.load(s, a.cell)
			s.forget(a.cell)
			delete(s.known, a.cell)
			elements, isExact = nil, array.Len() <= MaxElements
			for i := range min(int(array.Len()), MaxElements) {
				elements = append(elements, f.project(content, i, array.Elem()))
			}
		case a.Kind != Slice:
			return f.Unknown(f.SourceOf(Value{a}))
		}
		bounds := [2]int{0, len(elements)}
		for i, bound := range []ssa.Value{instr.Low, instr.High} {
			if bound == nil {
				continue
			}
			v := f.get(s, bound)
			bounds[i], isExact = v[0].Int, isExact && len(v) == 1 && v[0].Kind == Int
		}
		if !isExact || bounds[0] < 0 || bounds[0] > bounds[1] || bounds[1] > len(elements) {
			return f.Bag(Union(append(elements, f.zero(gotype.Element(instr.Type())))...))
		}
		return f.List(elements[bounds[0]:bounds[1]]...)
	})
}

// update evaluates x[key] = value.
func (f *frame) update(s *state, instr *ssa.MapUpdate) {
	made, _ := instr.Map.(*ssa.MakeMap)
	f.noteWrite(f.get(s, instr.Map), f.get(s, instr.Key), f.get(s, instr.Value))
	for _, a := range f.get(s, instr.Map) {
		if a.Kind != Pointer || !gotype.IsMap(a.cell.typ) {
			continue
		}
		a.cell.isOpen = a.cell.isOpen || made == nil || made.Block() != instr.Block()
		for _, key := range f.get(s, instr.Key) {
			if len(a.cell.parts) >= MaxElements || a.cell.isOpen && len(a.cell.parts) >= MaxData || key.Kind == Text && isOpen(key.Text) {
				key = f.Unknown(Elsewhere)[0]
			}
			f.add(f.entry(a.cell, key), f.get(s, instr.Value))
		}
	}
}

// Entries returns the keys and the values of a map, in the order in which they were put in.
// Unless isExact, any of them may be missing or stand for several.
func (m *Machine) Entries(a *Atom) (keys, values []Value, isExact bool) {
	if a.Kind != Pointer || !gotype.IsMap(a.cell.typ) || len(a.cell.parts) == 0 || len(a.cell.stored) > 0 {
		from := Elsewhere
		if a.Kind == Unknown {
			from = a.From
		}
		return []Value{m.Unknown(from)}, []Value{m.Unknown(from)}, false
	}
	for _, entry := range a.cell.parts {
		key := Value{entry.key}
		if a.cell.root.isLasting {
			key = m.aged(key)
		}
		keys, values = append(keys, key), append(values, m.shared(entry))
	}
	if a.cell.isOpen && gotype.IsAny(gotype.Element(a.cell.typ)) && len(keys) > maxRowFields {
		return []Value{m.Unknown(Elsewhere)}, []Value{m.Unknown(Elsewhere)}, false // it is data
	}
	return keys, values, !a.cell.isOpen
}

// lookup evaluates x[key], with a state for each value, if the map is a table.
func (f *frame) lookup(s *state, instr *ssa.Lookup) (next []*state) {
	result := func(key, v Value, isFound bool) {
		if len(key) == 0 {
			return
		}
		if instr.CommaOk {
			v = f.New(Traits{Kind: Struct}, v, f.Bool(isFound))
		}
		next = append(next, f.set(f.narrow(s.fork(), instr.Index, key), instr, v))
	}
	key, missing := f.get(s, instr.Index), Value{}
	for _, a := range f.get(s, instr.X) {
		keys, values, isExact := f.Entries(a)
		rest := key
		for i, entry := range keys {
			found, notFound := rest.Partition(func(k *Atom) Verdict { return f.compareAll(token.EQL, Value{k}, entry) })
			if result(found, values[i], true); isExact {
				rest = notFound
			}
		}
		missing = Union(missing, rest)
	}
	result(missing, f.zero(gotype.Element(instr.X.Type())), false)
	return next
}

// advance evaluates the step of a loop over a map or a string. The iterator's register holds that, and how far it is.
func (f *frame) advance(s *state, instr *ssa.Next) (next []*state) {
	result := func(iterator Value, isMore bool, key, v Value) {
		next = append(next, f.set(f.set(s.fork(), instr.Iter, iterator), instr, f.New(Traits{Kind: Struct}, f.Bool(isMore), key, v)))
	}
	for _, iterator := range f.get(s, instr.Iter) {
		if iterator.Kind != Struct {
			continue // the loop has been widened
		}
		keys, values, isExact := f.Entries(iterator.Parts[0][0])
		if instr.IsString {
			keys[0] = f.Unknown(f.SourceOf(iterator.Parts[0]))
			values = keys
		}
		if at := iterator.Int; at < len(keys) {
			further := f.With(iterator, func(t *Traits) { t.Int++ })
			result(further, true, keys[at], values[at])
		}
		if !isExact || iterator.Int == len(keys) {
			result(Value{iterator}, false, keys[0], values[0])
		}
		if !isExact && iterator.Int == len(keys) {
			result(Value{iterator}, true, keys[len(keys)-1], values[len(keys)-1])
		}
	}
	return next
}
