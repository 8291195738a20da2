// Package machine runs a program's SSA form over sets of values, from an entry point down, and on all of its paths.
//
// Each call is run once for each list of arguments, so a helper that is handed a code, a prefix or a handler
// is seen as each caller uses it. The machine knows Go alone: all code without a body is the [Library]'s.
package machine

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"
)

// A Library gives the meaning of code that has no body, and of the objects that it makes.
type Library interface {
	Call(Call) []Outcome
	// Global is the value of a variable in such code, and Field a pointer to an object's field.
	Global(*ssa.Global) Value
	Field(path Path, object *Atom, field *types.Var) Value
	Constant(text string, t types.Type) Value
	Equal(object, other *Atom) Verdict
	HasType(object *Atom, t types.Type) Verdict
	// Boxed may replace a value that goes into an interface with an object.
	Boxed(*Atom) Value
	// Stored is told what the program puts into a field.
	Stored(field *types.Var, v Value)
}

// A Path is what a call passes on beside its arguments.
type Path struct {
	// Exchange is the library's record of the request at hand, or nil outside one. It is comparable.
	Exchange any
	// Failure holds the errors that the code is dealing with.
	Failure Value
	panics  bool
}

// Panics reports whether the path ends in a call of panic, and Recovered returns it after a recovery.
func (p Path) Panics() bool    { return p.panics }
func (p Path) Recovered() Path { return Path{Exchange: p.Exchange} }

// A Call is a call that the library is asked about.
type Call struct {
	*Machine
	Path
	// Func is nil for a function value, which is then Value.
	Func      *types.Func
	Value     *Atom
	Signature *types.Signature
	// Args start with the receiver, and end with a slice if the callee is variadic.
	Args   []Value
	At     token.Pos
	Caller *ssa.Function
	// Site is comparable, and tells this call from all others.
	Site any
}

// Return is the outcome of a call that gives some results.
func (c Call) Return(results ...Value) []Outcome { return []Outcome{{Path: c.Path, Results: results}} }

// An Outcome is one way in which a call can end.
type Outcome struct {
	Path
	Results []Value
	// args holds what the arguments are if it ends so, and stores what it puts behind them.
	args, stores map[int]Value
	// fields holds what it is sure to leave in the errors that it is given or returns.
	fields map[*cell]Value
}

// Given returns the outcome for the case that an argument is v.
func (o Outcome) Given(arg int, v Value) Outcome {
	o.args = with(o.args, arg, v)
	return o
}

// Storing returns the outcome of a call that also sets the variable that an argument points to.
func (o Outcome) Storing(arg int, v Value) Outcome {
	o.stores = with(o.stores, arg, v)
	return o
}

func with[K comparable](values map[K]Value, key K, v Value) map[K]Value {
	all := map[K]Value{}
	maps.Copy(all, values)
	all[key] = v
	return all
}

// Bounds on a run. A call beyond one is not followed.
const (
	MaxSteps = 2_000_000
	MaxDepth = 100
	// MaxStepsOfAFunction bounds those of its calls that take over cheapSteps. Further ones are not told apart by their data.
	MaxStepsOfAFunction = 10_000
	cheapSteps          = 200
	// setupWeight is how many times a step counts outside a request, where little but the wiring matters.
	setupWeight = 10
	// maxRounds bounds how often a program is run, so that code sees what other code stores after it.
	maxRounds = 3
	// maxRecursion is how often a function may be on the stack, as middleware that is used twice is.
	maxRecursion = 3
)

// A Machine runs one program. It is not safe for concurrent use.
type Machine struct {
	*Code
	library Library

	// atoms holds each under the hash of its traits and parts.
	atoms     map[uint64]Value
	unknowns  [RunTime + 1]Value
	null      Value
	types     typeutil.Map
	cells     map[any]*cell
	cellCount int
	// grew is whether a cell has got a new value in this round.
	grew bool

	// summaries holds the outcomes of calls, and ofRequest those that only the request at hand can use.
	summaries, ofRequest map[callKey][]Outcome
	isTouching           map[*ssa.Function]bool
	// spent holds the steps that each function and its callees have taken in this round, in calls that do not touch their path.
	spent map[*ssa.Function]int
	stack []callKey
	// steps counts the instructions of the entry at hand, calls the calls of functions with a body, and touches the uses of a path.
	steps, calls, touches int
	// WritesRequests is whether the program may put other data into what a request has brought.
	WritesRequests bool
	// Limit says which bound the entry at hand has reached, if any.
	Limit string
}

// New returns a machine that has run nothing.
func New(code *Code, library Library) *Machine {
	m := &Machine{Code: code, library: library, atoms: map[uint64]Value{}, cells: map[any]*cell{}, isTouching: map[*ssa.Function]bool{}}
	for from := range m.unknowns {
		m.unknowns[from] = m.New(Traits{From: Source(from)})
	}
	m.null = m.New(Traits{Kind: Zero})
	return m
}

// Settle runs the phases of a program, until its variables get no more values.
func (m *Machine) Settle(phases ...func()) {
	for round := 0; round == 0 || m.grew && round < maxRounds && (round == 1 || m.calls < MaxSteps/20); round++ {
		m.grew = false
		for _, phase := range phases {
			m.summaries, m.spent = map[callKey][]Outcome{}, map[*ssa.Function]int{}
			phase()
		}
	}
}

// Entry returns a call from outside the program, with bounds of its own.
func (m *Machine) Entry(at token.Pos) Call {
	m.steps, m.Limit, m.ofRequest = 0, "", map[callKey][]Outcome{}
	return Call{Machine: m, At: at, Signature: types.NewSignatureType(nil, nil, nil, nil, nil, false)}
}

// Start calls a function from outside the program, with arguments and captured variables that are not known.
func (m *Machine) Start(fn *ssa.Function) {
	c, unknown := m.Entry(fn.Pos()), []Value{m.Unknown(Elsewhere)}
	c.Run(c.Path, m.New(Traits{Kind: Func, Func: fn}, slices.Repeat(unknown, len(fn.FreeVars))...), slices.Repeat(unknown, len(fn.Params))...)
}

// Touch must be called by a library that reads or changes a [Path], or that needs a call exactly as it is. Other calls are run once for all paths.
func (m *Machine) Touch() { m.touches++ }

func (m *Machine) reach(format string, bound int) { m.Limit = fmt.Sprintf(format, bound) }

func (m *Machine) isExhausted() bool { return m.steps > MaxSteps }
