package interpreter

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// An Interpreter works through one declaration.
type Interpreter struct {
	*packageState
	root      ast.Node
	inTest    bool
	observers observers

	env   *domain.Env
	cells map[any]domain.Cell
	// Frame is the function at hand, and Guard sums up the conditions on the way to the statement at hand.
	Frame *Frame
	Guard Guard
	// budget is the number of statements left. When it runs out, nothing is known of the declaration.
	budget        int
	tooManyParams bool

	closures map[token.Pos]*closure
	// mentions is filled in when it is first needed.
	mentions map[types.Object]mentions
	// harmless holds the mentions of variables that only log them or compare them with nil.
	harmless map[*ast.Ident]bool
	// tableSearch is the latest function literal that is handed to the standard
	// library, and tablePhrases what it is called with if it searches a table.
	tableSearch  ast.Node
	tablePhrases []string
	// callback is the latest function literal that is an argument, and callbackOf the model of its callee.
	callback   ast.Node
	callbackOf models.Function
	// streams is whether a response has been flushed, or written to in a callback.
	streams bool
	// A test for nil is no proof for a variable whose address is kept, or for a
	// field that is set through another variable.
	addressed map[*types.Var]bool
	setVia    map[*types.Var]domain.Cell
	recovers  bool
	// measured are the lists of errors whose length has been asked for.
	measured []domain.Ref
	// dependents are the variables that a test of an error bears on too.
	dependents []domain.Cell

	uses   []*Use
	latest map[useKey]*Use
	values map[ast.Expr]*domain.Value
	puts   []put
	// carries are the effects by which the text in a parameter goes behind a symbol.
	carries []domain.Effect
}

// A Frame is the state of one function or function literal.
type Frame struct {
	*domain.Summary
	// Syntax is nil outside a function.
	Syntax    ast.Node
	Signature *types.Signature
	// IsHandler is whether it, or a function around it, has the means to answer a client.
	IsHandler bool
	// Loop is the innermost loop around the statement at hand, or nil.
	Loop *Loop
	// Succeeds is whether a return with a nil error has been seen, and Tested what the conditions so far depend on.
	Succeeds bool
	Tested   domain.Params

	self *domain.Callee
	// subjects are hidden copies of the parameters that a predicate may examine.
	subjects []subject
	// exits[n] gathers the returns that have n deferred functions to run.
	exits    []domain.Confluence
	deferred []deferred
	// entrusted holds the variables whose address a deferred call has.
	entrusted []domain.Cell
	returns   bool
	// jumps counts the statements seen that leave their block.
	jumps   int
	targets []*target
	labels  map[string]*domain.Env
	loops   map[ast.Node]*Loop
}

type subject struct {
	param int
	ref   domain.Ref
}

// Mark notes something about each call of the function, in place of an earlier mark of its kind.
func (f *Frame) Mark(m domain.Mark) {
	others := domain.Filter(f.Marks, func(old domain.Mark) bool { return old.Kind != m.Kind })
	f.Marks = domain.Union(others, []domain.Mark{m}, domain.MaxMarks)
}

// A declaration may cost budgetBase statements, and budgetPerByte more for each byte of its source.
const (
	budgetBase    = 1000
	budgetPerByte = 4
)

func (p *packageState) newInterpreter(root ast.Node) *Interpreter {
	in := &Interpreter{
		packageState: p, root: root, inTest: p.InTest(root), env: &domain.Env{}, Frame: &Frame{Summary: &domain.Summary{}},
		budget: budgetBase + budgetPerByte*int(root.End()-root.Pos()),
		cells:  map[any]domain.Cell{}, closures: map[token.Pos]*closure{}, harmless: map[*ast.Ident]bool{},
		addressed: map[*types.Var]bool{}, setVia: map[*types.Var]domain.Cell{},
		latest: map[useKey]*Use{}, values: map[ast.Expr]*domain.Value{},
	}
	for _, track := range p.Trackers {
		in.observers = append(in.observers, track(in))
	}
	return in
}

// function interprets a body in the current env, and returns its summary and the env after it.
func (in *Interpreter) function(syntax ast.Node, self *domain.Callee, signature *types.Signature, body *ast.BlockStmt) (*domain.Summary, *domain.Env) {
	outer, outerGuard, firstUse := in.Frame, in.Guard, len(in.uses)
	defer func() { in.Frame, in.Guard = outer, outerGuard }()
	params := gotype.Parameters(signature)
	base := outer.Base + outer.Count
	f := &Frame{
		Summary: &domain.Summary{Base: base, Count: min(len(params), domain.MaxParams-base), Results: make([]*domain.Value, signature.Results().Len())},
		Syntax:  syntax, Signature: signature, self: self, exits: make([]domain.Confluence, 1),
		labels: map[string]*domain.Env{}, loops: map[ast.Node]*Loop{},
	}
	f.IsHandler = outer.IsHandler || slices.ContainsFunc(params, func(param *types.Var) bool { return models.AnswersClients(param.Type()) })
	in.Frame, in.Guard = f, Guard{}
	in.tooManyParams = in.tooManyParams || f.Count < len(params)
	in.bindParams(self, params)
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
		f.Results[i] = domain.Nothing
		if v != nil {
			f.Results[i] = v.Unmarked(domain.UntilReturn)
		}
	}
	in.observers.Ended()
	f.Verdicts = domain.Filter(f.Verdicts, domain.Verdict.IsInformative)
	f.Logged, f.Fillings = in.loggedParams(params), in.fillings(params, exit)
	in.addEffects(f.Summary, in.liveUses(firstUse))
	return f.Summary, exit
}
