package interpreter

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// A run takes a function through its graph, to the fixed point.
type run struct {
	blocks []blockRun
	// subjects holds what each switch examines and each loop ranges over.
	subjects map[ast.Expr]*subject
	deferred []deferred
	// literals holds the starts of the function's literals, and lentToDeferred the variables whose address a deferred call has.
	literals       []token.Pos
	lentToDeferred []*types.Var
	// tested is what the conditions depend on.
	tested domain.Params
}

// A blockRun is the latest pass over a block.
type blockRun struct {
	events event.Events
	// start and end are the envs before and after its nodes, and edges those on the way to each successor.
	start, end *domain.Env
	edges      []*domain.Env
}

// newRun starts each loop from where an earlier run has left it, so that nested loops and literals do not cost exponential time.
func newRun(f *cond.Func, earlier *run) *run {
	r := &run{blocks: make([]blockRun, len(f.Blocks)), subjects: map[ast.Expr]*subject{}}
	for i := 0; earlier != nil && i < len(r.blocks); i++ {
		r.blocks[i].start = earlier.blocks[i].start
	}
	return r
}

func (r *run) envOn(e *cond.Edge) *domain.Env {
	if edges := r.blocks[e.From.Index].edges; edges != nil {
		return edges[e.Index]
	}
	return nil
}

func (r *run) pointsOnEdges(p state.Point) func(*cond.Edge) state.Point {
	return func(e *cond.Edge) state.Point {
		p.Block, p.Env = e.To, r.envOn(e)
		return p
	}
}

// runBlocks runs the blocks in their order, and goes back to the head of a loop while a pass brings something new there.
func (in *Interpreter) runBlocks() {
	for i := 0; i < len(in.Blocks) && in.budget >= 0; {
		b := in.Blocks[i]
		if i > 0 {
			in.Env = in.arrive(b)
		}
		in.runBlock(b)
		i++
		for _, e := range b.Succs {
			isLastWayBack := e.To.Index <= b.Index && !slices.ContainsFunc(e.To.Preds, func(other *cond.Edge) bool { return other.From.Index > b.Index })
			if isLastWayBack && in.arrive(e.To) != in.run.blocks[e.To.Index].start {
				i = min(i, e.To.Index)
			}
		}
	}
}

// arrive returns the env at the start of a block.
func (in *Interpreter) arrive(b *cond.Block) *domain.Env {
	if len(b.Preds) == 1 {
		return in.run.envOn(b.Preds[0])
	}
	var earlier *domain.Env
	var paths []*domain.Env
	for _, e := range b.Preds {
		in.Env = in.run.envOn(e)
		if e.From.Index >= b.Index {
			earlier = in.run.blocks[b.Index].start
		} else if b.IsLoopHead() && b.Loop.Outer != nil {
			in.forgetAttempts(b.Loop)
		}
		paths = append(paths, in.Env)
	}
	in.Env = in.Meet(earlier, paths)
	if test := b.Idom(); test.Test != nil && in.TestOf(test.Succs[0]).Probe != nil && b.Closes() {
		in.RestoreCertainty(in.TestOf(test.Succs[0]).Probe, in.run.blocks[test.Index].end)
	}
	return in.Env
}

// forgetAttempts ends the attempts that an earlier run of a loop has made.
func (in *Interpreter) forgetAttempts(loop *cond.Loop) {
	for _, b := range loop.Blocks {
		for _, a := range in.run.blocks[b.Index].events.Attempts {
			in.Forget(a.Node, a.Index)
			in.Forget(a.Node, 0) // its response
		}
	}
}

func (in *Interpreter) runBlock(b *cond.Block) {
	r := &in.run.blocks[b.Index]
	*r = blockRun{start: in.Env}
	in.Block, in.events.Events = b, &r.events
	for _, node := range b.Nodes {
		if in.budget--; in.Env != nil {
			in.node(node)
		}
	}
	switch r.end = in.Env; {
	case in.Env == nil || len(b.Succs) == 0:
	case b.Test == nil:
		r.edges = []*domain.Env{in.Env}
	default:
		in.budget--
		r.edges = in.test(b)
		for i, e := range b.Succs {
			in.Env = r.edges[i]
			in.learn(e)
			r.edges[i] = in.Env
		}
	}
}

// learn applies what an edge shows, besides the narrowing of what it tests.
func (in *Interpreter) learn(e *cond.Edge) {
	fact := e.Fact()
	if fact.Implies(func(f cond.Fact) bool { return f.Negated().Ended() != nil }) {
		in.ChangeErrors(func(o *domain.Origin) {
			if o.May&domain.AnyContext != 0 && o.Kind() != domain.Classified {
				o.AddTag(domain.Tag{Kind: domain.ContextAlive})
			}
		})
	}
	// After for _, entry := range table { if errors.Is(err, entry.err) { return … } }, only the errors
	// that the table lacks are left. So a 500 below the loop is not sure to hide a status.
	if e.LeavesLoop() && len(in.lib.Searched(e.From.Loop)) > 0 && len(e.From.Loop.Exits()) > 1 {
		in.Assume(domain.NewProbe(in.lib.Searched(e.From.Loop)), domain.False) // the table is not empty
	}
	in.noteWithheld(fact)
	in.noteSuccess(fact)
	for _, t := range in.events.Trackers {
		if !in.HasTexts() {
			break
		}
		if change := t.Learned(fact); change != nil {
			in.ChangeTexts(change)
		}
	}
}
