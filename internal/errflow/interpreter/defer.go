package interpreter

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// A deferred is a function literal that runs when its function returns.
type deferred struct {
	literal *ast.FuncLit
	at      state.Point
}

func (in *Interpreter) deferCall(call *ast.CallExpr) {
	lit, isLiteral := in.Source(call.Fun).(*ast.FuncLit)
	if !isLiteral || len(call.Args) > 0 {
		in.call(call, inDefer)
	}
	if isLiteral {
		in.run.deferred = append(slices.DeleteFunc(in.run.deferred, func(d deferred) bool { return d.literal == lit }), deferred{lit, in.Point})
	}
	for _, arg := range call.Args {
		if variable := in.LocalVariable(source.Pointee(arg)); variable != nil {
			in.run.lentToDeferred = append(in.run.lentToDeferred, variable)
		}
	}
}

// An exit is the env after some returns.
type exit struct {
	env    *domain.Env
	blocks []*cond.Block
}

func joinExits(exits []exit) (all exit) {
	var envs []*domain.Env
	for _, e := range exits {
		envs, all.blocks = append(envs, e.env), append(all.blocks, e.blocks...)
	}
	all.env = domain.JoinAllEnvs(envs)
	return all
}

// runDeferred runs the deferred function literals, which may change named results, and returns the env after the function.
func (in *Interpreter) runDeferred() *domain.Env {
	var exits []exit
	for _, b := range in.Blocks {
		if env := in.run.blocks[b.Index].end; env != nil && b.Return() != nil {
			exits = append(exits, exit{env, []*cond.Block{b}})
		}
	}
	for _, d := range slices.Backward(in.run.deferred) {
		follows := d.at.Block.Reachable(nil)
		runsIt := func(e exit) bool {
			return slices.ContainsFunc(e.blocks, func(b *cond.Block) bool { return follows[b] })
		}
		e := joinExits(domain.Filter(exits, runsIt))
		// With no return it still runs on a panic, and its uses count.
		in.Env = cmp.Or(e.env, d.at.Env)
		after := in.runLiteral(d.literal, &state.Frame{IsDeferred: true}).exit
		if after == nil || slices.ContainsFunc(e.blocks, func(b *cond.Block) bool { return !d.at.Block.Dominates(b) }) {
			after = domain.JoinEnvs(e.env, after)
		}
		if e.env != nil {
			exits = append(slices.DeleteFunc(exits, runsIt), exit{after, e.blocks})
		}
	}
	return joinExits(exits).env
}
