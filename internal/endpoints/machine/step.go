package machine

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// step runs an instruction, and returns the states in which the block goes on. It may change s.
func (f *frame) step(s *state, instr ssa.Instruction) []*state {
	switch instr := instr.(type) {
	case *ssa.If:
		f.branch(s, instr)
		return nil
	case *ssa.Jump:
		f.jump(s, f.block.Succs[0])
		return nil
	case *ssa.Return:
		f.leave(s, f.getAll(s, instr.Results))
		return nil
	case *ssa.Panic:
		if instr.Pos().IsValid() { // and it is no check that the compiler adds
			f.unwind(s)
		}
		return nil
	case *ssa.RunDefers:
		return f.unlessPanicking(f.runDeferred(s))
	case *ssa.Call:
		return f.unlessPanicking(f.call(s, instr, f.operandsOf(s, instr)))
	case *ssa.Go:
		f.call(s.fork(), instr, f.operandsOf(s, instr))
		s.age()
	case *ssa.Defer:
		s.registers[f.registers[instr]] = f.New(Traits{Kind: Struct, Int: -1}, f.operandsOf(s, instr)...)
	case *ssa.Store:
		if field, ok := instr.Addr.(*ssa.FieldAddr); ok {
			f.library.Stored(gotype.Struct(field.X.Type()).Field(field.Field), f.get(s, instr.Val))
		}
		states := []*state{s}
		if _, isVariable := instr.Addr.(*ssa.Alloc); isVariable && f.get(s, instr.Val).Has(Struct) {
			states = f.eachRow(s, instr.Val)
		}
		for _, s := range states {
			f.store(s, instr.Addr, f.get(s, instr.Addr), f.get(s, instr.Val))
		}
		return states
	case *ssa.MapUpdate:
		f.update(s, instr)
	case *ssa.Send:
		f.Store(f.get(s, instr.Chan), f.get(s, instr.X))
	case *ssa.Phi, *ssa.DebugRef:
	case *ssa.BinOp:
		return f.binary(s, instr)
	case *ssa.TypeAssert:
		return f.assert(s, instr)
	case *ssa.Lookup:
		return f.lookup(s, instr)
	case *ssa.Next:
		return f.advance(s, instr)
	case *ssa.FieldAddr:
		return f.field(s, instr, instr.X)
	case *ssa.Field:
		return f.field(s, instr, instr.X)
	case ssa.Value:
		f.set(s, instr, f.evaluate(s, instr))
	}
	return []*state{s}
}

func (f *frame) unlessPanicking(states []*state) []*state {
	return slices.DeleteFunc(states, func(s *state) bool {
		panics := s.panics
		if panics {
			f.unwind(s)
		}
		return panics
	})
}

// maxRowFields bounds the fields of a struct that is taken for a row of a table, such as one of routes.
const maxRowFields = 8

// eachRow returns a state for each struct that an operand can be or point to, so that its fields stay together.
func (f *frame) eachRow(s *state, operand ssa.Value) (states []*state) {
	rows, fields := f.usable(f.get(s, operand)), gotype.Struct(operand.Type())
	if len(rows) == 1 || len(rows) > MaxElements || fields == nil || fields.NumFields() > maxRowFields && !gotype.IsError(operand.Type()) {
		return []*state{s}
	}
	for _, a := range rows {
		states = append(states, f.narrow(s.fork(), operand, Value{a}))
	}
	return states
}

func (f *frame) field(s *state, instr, owner ssa.Value) []*state {
	states := f.eachRow(s, owner)
	for _, s := range states {
		f.set(s, instr, f.evaluate(s, instr))
	}
	return states
}

// evaluate returns the value of an instruction that does not fork.
func (f *frame) evaluate(s *state, instr ssa.Value) Value {
	switch instr := instr.(type) {
	case *ssa.Alloc:
		c := f.allocate(s, instr, gotype.Pointee(instr.Type()))
		c.isError = gotype.IsError(instr.Type()) && gotype.Struct(instr.Type()) != nil
		s.forget(c)
		s.known[c] = knowledge{value: f.zero(c.typ), base: instr}
		return f.pointer(c)
	case *ssa.MakeMap, *ssa.MakeChan:
		return f.pointer(f.allocate(s, instr, instr.Type()))
	case *ssa.MakeSlice:
		if length := f.get(s, instr.Len); slices.Equal(length, f.Int(0)) {
			return f.List()
		}
		return f.New(Traits{Kind: Slice, Int: -1, cell: f.allocate(s, instr, invalid)})
	case *ssa.MakeClosure:
		return f.New(Traits{Kind: Func, Func: instr.Fn.(*ssa.Function)}, f.getAll(s, instr.Bindings)...)
	case *ssa.MakeInterface:
		return f.Box(f.settle(s, f.get(s, instr.X)), instr.X.Type(), cmp.Or(instr.Pos(), f.at))
	case *ssa.ChangeType:
		return f.get(s, instr.X)
	case *ssa.ChangeInterface:
		return f.get(s, instr.X).Map(func(a *Atom) Value {
			if a.IsUnknown() && f.isOwnInterface(instr.Type()) && !f.isOwnInterface(instr.X.Type()) {
				return f.Box(Value{a}, instr.X.Type(), token.NoPos) // so that its methods are those of the library
			}
			return Value{a}
		})
	case *ssa.Convert:
		if from, to := instr.X.Type(), instr.Type(); gotype.IsText(from) && gotype.IsText(to) || gotype.IsBasic(from, types.IsInteger) && gotype.IsBasic(to, types.IsInteger) {
			return f.get(s, instr.X)
		}
	case *ssa.Extract:
		return f.project(f.get(s, instr.Tuple), instr.Index, instr.Type())
	case *ssa.Field:
		return f.project(f.get(s, instr.X), instr.Field, instr.Type())
	case *ssa.FieldAddr:
		return f.FieldOf(s.Path, f.get(s, instr.X), gotype.Struct(instr.X.Type()), instr.Field)
	case *ssa.IndexAddr:
		return f.elementOf(f.get(s, instr.X), f.get(s, instr.Index), gotype.Pointee(instr.Type()))
	case *ssa.Index:
		if x := f.get(s, instr.X); len(x) == 1 && x[0].Kind == Struct {
			return Union(x[0].Parts...)
		}
	case *ssa.Slice:
		return f.subslice(s, instr)
	case *ssa.Range:
		return f.usable(f.get(s, instr.X)).Map(func(a *Atom) Value { return f.New(Traits{Kind: Struct}, Value{a}) })
	case *ssa.Select:
		return f.choose(s, instr)
	case *ssa.UnOp:
		return f.unary(s, instr)
	}
	var operands []Value
	for _, operand := range instr.(ssa.Instruction).Operands(nil) {
		operands = append(operands, f.get(s, *operand))
	}
	return f.Unknown(f.SourceOf(operands...))
}

// settle returns an error that has been built step by step as it is now, without what its fields held on the way.
//
//	return newError("locked").WithCode(423)
func (f *frame) settle(s *state, v Value) Value {
	return v.Map(func(a *Atom) Value {
		if a.Kind != Pointer || !a.cell.isError || a.cell.isLasting || !slices.ContainsFunc(a.cell.parts, func(field *cell) bool { return s.known[field].value != nil }) {
			return Value{a}
		}
		content := f.load(s, a.cell)
		return f.Variable([2]any{a.cell, hash(0, content)}, a.cell.typ, content)
	})
}

var invalid = types.Typ[types.Invalid]

// A site tells one allocation from another: by where it is, in which call, and on which path.
type site struct {
	instr   ssa.Value
	context callKey
	path    uint64
}

// siteOf tells paths apart only in a request or a loop. Else each flag of a command would double its servers.
func (f *frame) siteOf(s *state, instr ssa.Value) site {
	if s.Exchange == nil && !f.isInLoop[f.rank[f.block.Index]] {
		return site{instr, f.context, 0}
	}
	return site{instr, f.context, s.shape(byAll).sum}
}

func (f *frame) allocate(s *state, instr ssa.Value, t types.Type) *cell {
	c := f.cellAt(f.siteOf(s, instr), t)
	c.isLasting = c.isLasting || s.Exchange == nil
	return c
}

func (f *frame) unary(s *state, instr *ssa.UnOp) Value {
	x := f.get(s, instr.X)
	switch g, isGlobal := instr.X.(*ssa.Global); {
	case isGlobal && g.Name() == "init$guard":
		return f.Bool(false) // each round initialises again
	case instr.Op == token.MUL:
		v := f.through(x, func(a *Atom) Value { return f.load(s, a.cell) })
		if isGlobal && gotype.IsError(instr.Type()) {
			return v.Map(func(a *Atom) Value { return f.With(a, func(t *Traits) { t.At = f.at }) })
		}
		return v
	case instr.Op == token.ARROW && instr.CommaOk:
		return f.New(Traits{Kind: Struct}, f.receive(x, gotype.Element(instr.X.Type())), f.Unknown(Elsewhere))
	case instr.Op == token.ARROW:
		return f.receive(x, instr.Type())
	}
	return x.Map(func(a *Atom) Value {
		if a.Kind == Bool {
			return f.Bool(a.Int == 0)
		}
		return f.Unknown(a.From)
	})
}

// receive returns what has been sent on a channel, or the zero value.
func (m *Machine) receive(channel Value, t types.Type) Value {
	return Union(m.zero(t), m.through(channel, func(a *Atom) Value {
		if len(a.cell.stored) == 0 && !gotype.IsError(t) {
			return m.Unknown(Elsewhere)
		}
		return m.shared(a.cell)
	}))
}

// choose evaluates a select statement, of which any case may be taken.
func (f *frame) choose(s *state, instr *ssa.Select) Value {
	results := []Value{f.Unknown(Elsewhere), f.Unknown(Elsewhere)}
	for _, option := range instr.States {
		if channel := f.get(s, option.Chan); option.Send != nil {
			f.Store(channel, f.get(s, option.Send))
		} else {
			results = append(results, f.receive(channel, gotype.Element(option.Chan.Type())))
		}
	}
	return f.New(Traits{Kind: Struct}, results...)
}

func (f *frame) binary(s *state, instr *ssa.BinOp) []*state {
	x, y := f.get(s, instr.X), f.get(s, instr.Y)
	switch {
	case gotype.IsBasic(instr.Type(), types.IsBoolean):
		return f.test(s, instr, x, y)
	case gotype.IsBasic(instr.Type(), types.IsString):
		f.set(s, instr, f.Concat(x, y))
	case len(x) == 1 && len(y) == 1 && x[0].Kind == Int && y[0].Kind == Int && x[0].Int <= MaxElements && x[0].Int >= -1 && isIndex(instr):
		f.set(s, instr, f.Int(x[0].Int+map[token.Token]int{token.ADD: y[0].Int, token.SUB: -y[0].Int}[instr.Op]))
	case x.Has(Int) && y.Has(Int):
		f.set(s, instr, f.Unknown(Elsewhere)) // it may count anything
	default:
		f.set(s, instr, f.Unknown(f.SourceOf(x, y)))
	}
	return []*state{s}
}
