package machine

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// operandsOf returns the callee or the receiver of a call, and then its arguments.
func (f *frame) operandsOf(s *state, instr ssa.CallInstruction) []Value {
	if _, isBuiltin := instr.Common().Value.(*ssa.Builtin); isBuiltin {
		return f.getAll(s, instr.Common().Args)
	}
	return f.getAll(s, append([]ssa.Value{instr.Common().Value}, instr.Common().Args...))
}

// call makes a call, and returns a state for each of its outcomes.
func (f *frame) call(s *state, instr ssa.CallInstruction, operands []Value) (next []*state) {
	common := instr.Common()
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		if v := f.builtin(s, builtin.Name(), operands); instr.Value() != nil {
			f.set(s, instr.Value(), v)
		}
		return []*state{s}
	}
	c := Call{Machine: f.Machine, Path: s.Path, Signature: common.Signature(), At: common.Pos(), Caller: f.fn, Site: f.siteOf(s, instr.Value())}
	if !c.At.IsValid() {
		c.At = f.at
	}
	args, calls := common.Args, f.calls
	var outcomes []Outcome
	if common.IsInvoke() {
		args, outcomes = append([]ssa.Value{common.Value}, args...), c.invoke(common.Value.Type(), common.Method, operands)
	} else {
		outcomes = c.Run(s.Path, operands[0], operands[1:]...)
	}
	if f.calls != calls {
		s.age()
	}
	for i, o := range outcomes {
		after := s
		if i < len(outcomes)-1 {
			after = s.fork()
		}
		after.Exchange, after.panics = o.Exchange, o.panics
		if instr.Value() != nil {
			f.apply(after, instr.Value(), args, o)
		}
		next = append(next, after)
	}
	return next
}

// apply gives a state the results of a call, and what the call has done to its arguments.
func (f *frame) apply(s *state, call *ssa.Call, args []ssa.Value, o Outcome) {
	for i, arg := range args {
		if v := o.args[i]; v != nil {
			f.narrow(s, arg, v)
		}
		if v := o.stores[i]; v != nil {
			f.store(s, arg, f.Unbox(f.get(s, arg), invalid), v)
		}
	}
	for c, v := range o.fields {
		k := knowledge{value: v, base: call}
		if i := slices.IndexFunc(args, func(arg ssa.Value) bool { return slices.Equal(f.get(s, arg), f.pointer(c.root)) }); i >= 0 && !slices.ContainsFunc(o.Results, func(v Value) bool { return slices.Equal(v, f.pointer(c.root)) }) {
			k.base = args[i]
		}
		s.known[c] = k
	}
	if len(o.Results) == 1 {
		f.set(s, call, o.Results[0])
	} else {
		f.set(s, call, f.New(Traits{Kind: Struct}, o.Results...))
	}
}

// age notes that other code has run, which may have stored something in any cell.
func (s *state) age() {
	for c, k := range s.known {
		k.isStale = true
		s.known[c] = k
	}
}

func (f *frame) builtin(s *state, name string, args []Value) Value {
	switch name {
	case "append":
		return f.append(args[0], args[1])
	case "len":
		return f.length(args[0])
	case "ssa:wrapnilchk":
		return args[0]
	case "copy":
		elements, _ := f.Elements(args[1])
		f.Store(f.elementOf(args[0], nil, invalid), Union(elements...))
	case "delete", "clear":
		for _, a := range args[0].Filter(func(a *Atom) bool { return a.Kind == Pointer }) {
			a.cell.isOpen = true
		}
	case "recover":
		if !f.recovers {
			return f.Nil()
		}
		s.hasRecovered = true
		return f.notNil(f.Unknown(Elsewhere))
	}
	return f.Unknown(f.SourceOf(args...))
}

// Run calls a function value on a path.
func (c Call) Run(path Path, fn Value, args ...Value) (outcomes []Outcome) {
	for _, a := range c.usable(fn) {
		c.Path, c.Args, c.Value, c.Func = path, args, a, nil
		switch {
		case a.Kind == Boxed:
			outcomes = append(outcomes, c.Run(path, a.Parts[0], args...)...)
			continue
		case a.Kind == Func && a.Func.Blocks != nil:
			outcomes = append(outcomes, c.enter(a)...)
			continue
		case a.Kind == Func:
			c.Signature = a.Func.Signature
			c.Func, _ = a.Func.Object().(*types.Func)
		}
		outcomes = append(outcomes, c.library.Call(c)...)
	}
	return outcomes
}

// Method returns a method of what an interface holds, or nil.
func (m *Machine) Method(a *Atom, pkg *types.Package, name string) Value {
	if a.Kind != Boxed || types.IsInterface(a.Type) {
		return nil
	}
	selection := m.Program.MethodSets.MethodSet(a.Type).Lookup(pkg, name)
	if selection == nil || m.Program.MethodValue(selection) == nil {
		return nil
	}
	return m.New(Traits{Kind: Func, Func: m.Program.MethodValue(selection)})
}

// invoke calls a method of an interface. If it is not known what that holds, it may be any of the program's types.
func (c Call) invoke(t types.Type, method *types.Func, operands []Value) (outcomes []Outcome) {
	receivers := c.usable(operands[0]).Map(func(a *Atom) Value {
		var all []Value
		if a.Kind == Unknown {
			for _, concrete := range c.implementers(t) {
				all = append(all, c.Box(c.Unknown(Elsewhere), concrete, token.NoPos))
			}
		}
		if all == nil {
			return Value{a}
		}
		return Union(all...)
	})
	for _, a := range receivers {
		var own []Outcome
		if fn := c.Method(a, method.Pkg(), method.Name()); fn != nil {
			own = c.Run(c.Path, fn, append([]Value{a.Parts[0]}, operands[1:]...)...)
		} else {
			if c.Func, c.Args = method, append([]Value{{a}}, operands[1:]...); a.Kind == Boxed && types.IsInterface(a.Type) {
				c.Func = gotype.Method(a.Type, method.Name())
			}
			own = c.library.Call(c)
		}
		for _, o := range own {
			outcomes = append(outcomes, o.Given(0, Value{a}))
		}
	}
	return joinAlike(outcomes, t)
}

// joinAlike makes one outcome of those that differ only in a text, as those of err.Error() do.
func joinAlike(outcomes []Outcome, receiver types.Type) []Outcome {
	isText := func(o Outcome) bool {
		return len(o.Results) == 1 && o.Results[0].Has(Text) && o.Exchange == outcomes[0].Exchange && !o.panics
	}
	if len(outcomes) < 2 || !gotype.IsError(receiver) || slices.ContainsFunc(outcomes, func(o Outcome) bool { return !isText(o) }) || len(outcomes) <= MaxPaths/2 {
		return outcomes
	}
	var texts []Value
	for _, o := range outcomes {
		texts = append(texts, o.Results[0])
	}
	return []Outcome{{Path: outcomes[0].Path, Results: []Value{Union(texts...)}}}
}
