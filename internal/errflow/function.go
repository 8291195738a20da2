package errflow

import (
	"go/ast"
	"go/types"
)

// An interpreter works through one declaration.
type interpreter struct {
	*program
	env   *env
	cells map[any]cell
	frame *frame
	guard guard
	// budget is the number of statements left. When it runs out, nothing is known of the declaration.
	budget int

	closures map[*ast.FuncLit]*closure
	// mentions is filled in when it is first needed.
	mentions map[types.Object]mentions
	root     ast.Node
	// foreignCallback is the latest function literal that is handed to the standard library.
	// It is called with callbackPhrases, if it searches a table as slices.ContainsFunc does.
	foreignCallback ast.Node
	callbackPhrases []string
	// A test for nil is no proof for a variable whose address is kept, or for a
	// field that is set through another variable. recovers is whether recover is called.
	addressed map[*types.Var]bool
	setVia    map[*types.Var]cell
	recovers  bool

	uses       []*Use
	latest     map[useKey]*Use
	values     map[ast.Expr]*Value
	executions map[ast.Node]*Execution
}

// A frame is the state of one function or function literal.
type frame struct {
	*summary
	syntax    ast.Node
	signature *types.Signature
	// subjects are hidden copies of the parameters that a predicate may examine, by number.
	subjects []subject
	// exits[n] gathers the returns that have n deferred functions to run.
	exits    []confluence
	deferred []deferred
	returns  bool
	// succeeds is whether a return with a nil error has been seen, and tested what the conditions so far depend on.
	succeeds bool
	tested   Params
	// jumps counts the statements seen that leave their block.
	jumps   int
	targets []*target
	labels  map[string]*env
	loops   map[ast.Node]*loop
	loop    *loop
}

type subject struct {
	param int
	link  link
}

type deferred struct {
	literal *ast.FuncLit
	// env is where it was deferred, and conditional whether some returns below do without it.
	env         *env
	conditional bool
}

// A declaration may cost budgetBase statements, and budgetPerByte more for each byte of its source.
const (
	budgetBase    = 1000
	budgetPerByte = 4
)

func (p *program) newInterpreter(root ast.Node) *interpreter {
	return &interpreter{
		program: p, root: root, env: &env{}, frame: &frame{summary: &summary{}},
		budget: budgetBase + budgetPerByte*int(root.End()-root.Pos()),
		cells:  map[any]cell{}, closures: map[*ast.FuncLit]*closure{}, latest: map[useKey]*Use{},
		addressed: map[*types.Var]bool{}, setVia: map[*types.Var]cell{},
		values: map[ast.Expr]*Value{}, executions: map[ast.Node]*Execution{},
	}
}

// function interprets a body in the current env, and returns its summary and the env after it.
func (in *interpreter) function(syntax ast.Node, signature *types.Signature, body *ast.BlockStmt) (*summary, *env) {
	outer, outerGuard, firstUse := in.frame, in.guard, len(in.uses)
	defer func() { in.frame, in.guard = outer, outerGuard }()
	base := outer.Base + outer.Count
	f := &frame{
		summary: &summary{Base: base, Count: min(paramCount(signature), maxParams-base), Results: make([]*Value, signature.Results().Len())},
		syntax:  syntax, signature: signature, exits: make([]confluence, 1),
		labels: map[string]*env{}, loops: map[ast.Node]*loop{},
	}
	in.frame, in.guard = f, guard{}
	in.bindParams()
	for entry, again := in.env, true; again && in.budget >= 0; {
		in.env = entry
		again = in.body(body)
	}
	if in.env != nil {
		in.leave(nil, nil)
	}
	exit := in.runDeferred()
	f.NeverReturns = !f.returns && signature.Results().Len() == 0
	for i, v := range f.Results {
		if f.Results[i] = nothing; v != nil {
			f.Results[i] = v.with(func(v *Value) { v.Marks = filter(v.Marks, func(m Mark) bool { return m.Kind != markExecution }) })
		}
	}
	f.Verdicts = filter(f.Verdicts, verdict.isInformative)
	in.addEffects(f.summary, in.liveUses(firstUse))
	return f.summary, exit
}

func zeroValue(t types.Type) *Value {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Interface, *types.Array, *types.Struct: // of the last two, the members are nil
		return nilValue
	}
	return nothing
}
