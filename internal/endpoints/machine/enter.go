package machine

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A callKey is all that the outcomes of a call depend on.
type callKey struct {
	callee *Atom
	args   uint64
	// at is set for a constructor, whose results are told apart by its caller.
	at token.Pos
	// The rest is set if the call touches its path.
	exchange any
	failure  uint64
	panics   bool
}

// enter runs a function that has a body.
func (c Call) enter(callee *Atom) []Outcome {
	m, fn := c.Machine, callee.Func
	m.calls++
	m.Reached[fn] = true
	isCostly := m.spent[fn] > MaxStepsOfAFunction
	if isCostly {
		c.Args = m.withoutData(fn, c.Args)
	}
	key := callKey{callee: callee, args: hash(0, c.Args...)}
	if results := fn.Signature.Results(); !isCostly && results.Len() > 0 && gotype.IsNilable(results.At(0).Type()) && !gotype.IsError(results.At(0).Type()) {
		key.at = c.At
	}
	if outcomes, ok := m.summaries[key]; ok && !c.panics {
		return c.onPath(outcomes)
	}
	onPath := key
	onPath.exchange, onPath.failure, onPath.panics = c.Exchange, hash(0, c.Failure), c.panics
	if outcomes, ok := m.summariesFor(onPath)[onPath]; ok {
		if m.isTouching[fn] {
			m.Touch()
		}
		return outcomes
	}
	if outcomes, isCut := c.cut(key); isCut {
		return outcomes
	}

	f := &frame{Machine: m, plan: m.planOf(fn), fn: fn, context: key, recovers: c.panics, touchesBefore: m.touches, at: fn.Pos()}
	entry := &state{Path: Path{Exchange: c.Exchange, Failure: c.Failure}, registers: map[int]Value{}, known: map[*cell]knowledge{}}
	if c.Failure != nil {
		entry.failedIn = fn.Blocks[0]
	}
	for i, param := range fn.Params[:min(len(fn.Params), len(c.Args))] {
		f.set(entry, param, c.Args[i])
	}
	for i, variable := range fn.FreeVars {
		f.set(entry, variable, callee.Parts[i])
	}
	touches, steps := m.touches, m.steps
	m.stack = append(m.stack, key)
	f.run(entry)
	m.stack = m.stack[:len(m.stack)-1]
	if m.touches != touches {
		key, m.isTouching[fn] = onPath, true
	} else if c.panics {
		key = onPath
	}
	switch cost := m.steps - steps; {
	case f.takesError: // it may map the error to a code
	case m.touches == touches && cost > cheapSteps && c.Exchange == nil:
		m.spent[fn] += setupWeight * cost
	case m.touches == touches && cost > cheapSteps, c.Exchange != nil && cost > 10*cheapSteps:
		m.spent[fn] += cost
	}
	m.summariesFor(key)[key] = f.outcomes
	return f.outcomes
}

func (m *Machine) summariesFor(key callKey) map[callKey][]Outcome {
	if key.exchange != nil {
		return m.ofRequest
	}
	return m.summaries
}

// withoutData returns arguments with only what may decide which code runs: functions, errors and objects.
func (m *Machine) withoutData(fn *ssa.Function, args []Value) []Value {
	args = slices.Clone(args)
	for i, param := range fn.Params[:min(len(args), len(fn.Params))] {
		if gotype.IsError(param.Type()) || len(args[i]) == 1 && args[i][0].isFixed(m.isTouching[fn]) || args[i].Has(Func) || args[i].Has(Object) {
			continue
		}
		m.Store(args[i].Filter(func(a *Atom) bool { return a.Kind == Pointer && !a.cell.root.isLasting }), m.Unknown(Elsewhere))
		args[i] = m.Unknown(m.sourceOf(1, args[i]))
	}
	return args
}

// isFixed reports whether an argument is a constant or a part of the program's wiring, which a function that answers needs.
func (a *Atom) isFixed(answers bool) bool {
	return answers && (a.Kind == Int || a.Kind == Text && !isOpen(a.Text) || a.Kind == Boxed || a.cell != nil && a.cell.root.isLasting)
}

// onPath returns the outcomes of a call that does not touch its path, for that of c.
func (c Call) onPath(outcomes []Outcome) []Outcome {
	outcomes = slices.Clone(outcomes)
	for i := range outcomes {
		outcomes[i].Exchange = c.Exchange
	}
	return outcomes
}

// cut stands in for a call that is not run. A recursive one adds no error to those of the call around it.
func (c Call) cut(key callKey) (outcomes []Outcome, isCut bool) {
	c.Signature = key.callee.Func.Signature
	depth := 0
	for _, caller := range c.stack {
		if caller.callee.Func == key.callee.Func {
			depth++
		}
	}
	switch {
	case depth >= maxRecursion || slices.Contains(c.stack, key):
		if c.Exchange != nil && c.Signature.Results().Len() == 0 && slices.ContainsFunc(c.Args, func(v Value) bool { return v.Has(Object) }) {
			return nil, true // a handler inside itself answers nothing new
		}
		var results []Value
		for result := range c.Signature.Results().Variables() {
			if results = append(results, c.Unknown(Elsewhere)); gotype.IsError(result.Type()) {
				results[len(results)-1] = c.Nil()
			}
		}
		return c.Return(results...), true
	case c.isExhausted():
		c.reach("it takes over %d steps", MaxSteps)
	case len(c.stack) >= MaxDepth:
		c.reach("its calls are over %d deep", MaxDepth)
	default:
		return nil, false
	}
	c.Value = c.Unknown(Elsewhere)[0]
	return c.library.Call(c), true
}
