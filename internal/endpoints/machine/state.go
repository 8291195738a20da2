package machine

import (
	"go/constant"
	"go/token"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A state is one path through a function, or several that are alike.
type state struct {
	Path
	registers map[int]Value
	// known holds what this path has stored in cells, or has learnt of them.
	known map[*cell]knowledge
	// failedIn is the branch in which Failure holds. It is nil until the test that found it has been taken.
	failedIn *ssa.BasicBlock
	// hasRecovered is whether it has stopped the panic of its caller.
	hasRecovered bool
}

type knowledge struct {
	value Value
	// base is the register through which the cell is reached.
	base ssa.Value
	// isStale is whether a call since may have stored something else.
	isStale bool
}

func (s *state) fork() *state {
	forked := *s
	forked.registers, forked.known = maps.Clone(s.registers), maps.Clone(s.known)
	return &forked
}

// get evaluates an operand.
func (f *frame) get(s *state, operand ssa.Value) Value {
	switch operand := operand.(type) {
	case *ssa.Const:
		return f.constant(operand)
	case *ssa.Function:
		return f.New(Traits{Kind: Func, Func: operand})
	case *ssa.Global:
		return f.global(operand)
	}
	if v := s.registers[f.registers[operand.(ssa.Node)]]; len(v) > 0 {
		return v
	}
	return f.Unknown(Elsewhere)
}

func (f *frame) getAll(s *state, operands []ssa.Value) []Value {
	values := make([]Value, len(operands))
	for i, operand := range operands {
		values[i] = f.get(s, operand)
	}
	return values
}

func (f *frame) constant(c *ssa.Const) Value {
	if c.Value == nil {
		return f.zero(c.Type())
	}
	switch c.Value.Kind() {
	case constant.Bool:
		return f.Bool(constant.BoolVal(c.Value))
	case constant.String:
		return f.library.Constant(constant.StringVal(c.Value), c.Type())
	case constant.Int:
		n, _ := constant.Int64Val(c.Value)
		if 300 <= n && n < 600 {
			return f.New(Traits{Kind: Int, Int: int(n), At: f.at})
		}
		return f.Int(int(n))
	}
	return f.Unknown(Request)
}

func (m *Machine) global(g *ssa.Global) Value {
	c := m.cellAt(g, gotype.Pointee(g.Type()))
	if !c.isLasting && !m.IsRead(g.Pkg) {
		c.stored = m.library.Global(g)
	}
	c.isLasting = true
	return m.pointer(c)
}

func (f *frame) set(s *state, register ssa.Value, v Value) *state {
	s.registers[f.registers[register.(ssa.Node)]] = f.bounded(v)
	return s
}

// narrow records what a test has shown of an operand, and of the variable that it was read from.
func (f *frame) narrow(s *state, operand ssa.Value, v Value) *state {
	old := f.get(s, operand)
	if _, isRegister := f.registers[operand.(ssa.Node)]; !isRegister {
		return s
	}
	if gotype.IsError(operand.Type()) && !v.Has(Zero) {
		if _, isParam := operand.(*ssa.Parameter); isParam && s.failedIn == nil {
			s.failedIn = f.fn.Blocks[0]
		}
		s.Failure = v
	}
	switch operand := operand.(type) {
	case *ssa.ChangeInterface:
		f.narrow(s, operand.X, v)
	case *ssa.UnOp:
		if address := f.get(s, operand.X); operand.Op == token.MUL && len(address) == 1 && address[0].Kind == Pointer && slices.Equal(f.load(s, address[0].cell), old) {
			s.known[address[0].cell] = knowledge{value: v, base: baseOf(operand.X)}
		}
	}
	return f.set(s, operand, v)
}

// load returns what a cell holds on this path.
func (f *frame) load(s *state, c *cell) Value {
	return f.read(c, func(c *cell) Value {
		if k, ok := s.known[c]; ok && !k.isStale {
			return k.value
		}
		v := f.recall(s, c)
		if v == nil {
			return f.shared(c)
		}
		return Union(v, f.inherited(c, func(c *cell) Value {
			if c.aliasedBy == f.fn {
				return nil
			}
			return c.aliased
		}))
	})
}

func (f *frame) recall(s *state, c *cell) Value {
	if k, ok := s.known[c]; ok || c.parent == nil {
		return k.value
	}
	return f.project(f.recall(s, c.parent), c.index, c.typ)
}

// store evaluates *address = v.
func (f *frame) store(s *state, address ssa.Value, pointer, v Value) {
	base := baseOf(address)
	variable, isOwn := base.(*ssa.Alloc)
	_, isGlobal := base.(*ssa.Global)
	isInitial := isOwn && variable.Block() == f.block || isGlobal && f.fn.Synthetic != ""
	pointer = pointer.NotNil()
	f.noteWrite(pointer, v)
	for _, a := range pointer {
		c := a.cell
		if a.Kind != Pointer {
			continue
		}
		if !isInitial && len(c.stored) == 0 {
			f.add(c, f.unset(c.typ))
		}
		if f.add(c, v); !isOwn {
			if c.aliased == nil || c.aliasedBy == f.fn {
				c.aliasedBy = f.fn
			} else {
				c.aliasedBy = nil
			}
			c.aliased = f.bounded(Union(c.aliased, v))
		}
		now := v
		if len(pointer) > 1 || c.root.typ == invalid {
			now = Union(v, f.load(s, c))
		}
		s.forget(c)
		s.known[c] = knowledge{value: now, base: base}
	}
}

// forget drops what is known of the parts of a cell.
func (s *state) forget(c *cell) {
	for _, part := range c.parts {
		if part != nil {
			delete(s.known, part)
			s.forget(part)
		}
	}
}

// prune drops what a block and those after it do not read.
func (f *frame) prune(s *state, b *ssa.BasicBlock) {
	live := &f.live[b.Index]
	maps.DeleteFunc(s.registers, func(register int, _ Value) bool { return live.Bit(register) == 0 })
	maps.DeleteFunc(s.known, func(_ *cell, k knowledge) bool {
		register, ok := f.registers[k.base.(ssa.Node)]
		return ok && live.Bit(register) == 0 || !ok && len(b.Preds) > 1
	})
	switch {
	case s.Failure != nil && s.failedIn == nil && len(b.Preds) == 1:
		s.failedIn = b
	case s.failedIn == nil || !s.failedIn.Dominates(b):
		s.Failure, s.failedIn = nil, nil
	}
}
