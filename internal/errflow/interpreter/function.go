package interpreter

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/library"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// An Interpreter works through one declaration.
type Interpreter struct {
	*solver
	*state.State
	lib    *library.Library
	events *event.Recorder
	// run is that of the function at hand.
	run *run

	// budget is the number of statements left. When it runs out, nothing is known of the declaration.
	budget                        int
	tooManyParams, changesGlobals bool

	// closures holds the latest interpretation of each function literal, by its start.
	closures map[token.Pos]*interpretation
	// callback says how the literal that is about to be interpreted is run, or is nil.
	callback *callback
	// calls are those whose arguments are being evaluated.
	calls []ast.Node
	// A test for nil is no proof for a field that is set through another variable.
	setVia   map[*types.Var]domain.Cell
	recovers bool

	uses   []*event.Use
	values map[ast.Expr]*domain.Value
}

// An interpretation is what comes of a function.
type interpretation struct {
	run     *run
	summary *domain.Summary
	// exit is the env after it, and uses include those of its literals.
	exit *domain.Env
	uses []*event.Use
	// writes holds the captured variables that a literal changes, with their values after it.
	writes []capture
	// tests is what a literal with one return tells of the errors that it captures, as func() bool { return err != nil } does.
	tests *domain.Probe
}

// A declaration may cost budgetBase statements, and budgetPerByte more for each byte of its source.
const (
	budgetBase    = 1000
	budgetPerByte = 4
)

func (p *solver) newInterpreter(declaration ast.Node) *Interpreter {
	s := state.New(p.table.NewLog(declaration))
	in := &Interpreter{
		solver: p, State: s, events: event.NewRecorder(s), budget: budgetBase + budgetPerByte*int(declaration.End()-declaration.Pos()),
		closures: map[token.Pos]*interpretation{}, setVia: map[*types.Var]domain.Cell{}, values: map[ast.Expr]*domain.Value{},
	}
	in.lib = &library.Library{Package: p.Package, State: s, Events: in.events, Declaration: declaration, Assign: in.assign, Unpacked: p.unpacked}
	for _, track := range p.trackers {
		in.events.Trackers = append(in.events.Trackers, track(event.Context{Package: p.Package, Host: host{in}}))
	}
	return in
}

// function interprets a body in the env at hand. earlier is its last run, or nil.
func (in *Interpreter) function(frame *state.Frame, earlier *run) *interpretation {
	outerRun, outerEvents, outerCondition := in.run, in.events.Events, in.lib.Condition
	defer func() { in.run, in.events.Events, in.lib.Condition = outerRun, outerEvents, outerCondition }()
	defer in.Enter(frame)()
	in.run, in.lib.Condition = newRun(frame.Func, earlier), nil
	params := gotype.Parameters(frame.Signature)
	in.tooManyParams = in.tooManyParams || frame.Count < len(params)
	in.bindParams(params)
	in.runBlocks()

	s, f := in.Draft, &event.Function{Frame: frame, On: in.run.pointsOnEdges(in.Point)}
	for i := range in.run.blocks {
		f.ByBlock = append(f.ByBlock, &in.run.blocks[i].events)
		f.Append(f.ByBlock[i])
	}
	done := &interpretation{run: in.run, summary: s, exit: in.runDeferred()}
	in.summarise(params, done.exit, len(f.Returns) > 0)
	if len(f.Returns) == 1 && len(params) == 0 && s.Formula != nil {
		done.tests = f.Returns[0].Results[0].Probe
	}
	in.events.Events, f.Results = &f.Events, s.Results
	f.Recovers = slices.ContainsFunc(in.run.deferred, func(d deferred) bool { return in.closures[d.literal.Pos()].summary.Recovers }) ||
		slices.ContainsFunc(f.Calls, func(c *event.Call) bool { return c.IsDeferred && c.Summary != nil && c.Summary.Recovers })
	for _, t := range in.events.Trackers {
		s.Marks = domain.Union(s.Marks, t.Ended(f), domain.MaxMarks)
	}
	done.uses = f.Uses
	for _, start := range in.run.literals {
		done.uses = append(done.uses, in.closures[start].uses...)
	}
	in.addEffects(domain.Filter(done.uses, func(u *event.Use) bool { return !u.IsWithdrawn }))
	return done
}

// summarise completes the summary of the function at hand, given the env after it.
func (in *Interpreter) summarise(params []*types.Var, exit *domain.Env, returns bool) {
	s, after := in.Draft, in.Point
	after.Env = exit
	for result := range in.Signature.Results().Variables() {
		v := cmp.Or(after.Get(result), domain.Unreached)
		if v != domain.Unreached {
			v = in.finalResult(result, v)
		}
		s.Results = append(s.Results, v)
	}
	s.NeverReturns = !returns && len(s.Results) == 0
	s.Verdicts = domain.Filter(s.Verdicts, domain.Verdict.IsInformative)
	s.Logged, s.Fillings = in.lib.LoggedParams(), fillings(after, params)
	if formula := in.Formula(); formula != nil {
		s.Formula = formula
	}
}

func (in *Interpreter) finalResult(result *types.Var, v *domain.Value) *domain.Value {
	v = v.Detached().Unmarked(domain.UntilReturn)
	if slices.Contains(in.run.lentToDeferred, result) {
		v.Origins = perhapsClassified(v.Origins)
	}
	if v.Const == "" && isFlagType(result.Type()) {
		v.Inputs |= in.run.tested
	}
	if in.recovers {
		v.Const = ""
		return v.PerhapsNil() // a recovered panic returns whatever the results hold
	}
	return v
}

// host is the interpreter as a tracker sees it.
type host struct{ in *Interpreter }

func (h host) Here() state.Point                           { return h.in.Point }
func (h host) Declaration() *ast.Ident                     { return gosyntax.NameOf(h.in.lib.Declaration) }
func (h host) Text(x source.Operand) *domain.Value         { return h.in.lib.Text(x) }
func (h host) SummaryOf(fn *domain.Callee) *domain.Summary { return h.in.summaryOf(fn) }
func (h host) FunctionID(fn *domain.Callee) string         { return string(h.in.table.FunctionSymbol(fn)) }
func (h host) Emit(u *event.Use)                           { h.in.events.Emit(u) }

func (h host) Message(c *event.Call, operands []source.Operand) *domain.Value {
	return h.in.lib.Message(c, operands)
}

func (h host) Supply(symbol domain.Symbol, origins []*domain.Origin) { h.in.Wires.Put(symbol, origins) }

func (h host) Global(id string) *domain.Value {
	for variable, v := range h.in.result.Globals {
		if strings.HasSuffix(id, variable.Name()) && gotype.ID(variable) == id {
			return v
		}
	}
	return nil
}
