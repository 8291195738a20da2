package escape

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// This file marks where errors come in that the interpreter may not list among a value's origins.

// enter lets a node hold the errors of a slot.
func (b *builder) enter(slot sink.Slot, to sink.Node, at inspector.Cursor) {
	if key := [2]sink.Node{b.node(slot), to}; !b.entered[key] {
		b.entered[key] = true
		b.connect(key[0], to, at)
	}
}

// read follows the value of a variable. Code out of sight may have changed it, if it is a collection or has been pointed to.
func (b *builder) read(from sink.Node, at inspector.Cursor, isAddressed bool) {
	if t := b.typeOf(at); isAddressed || !gotype.IsError(t) && gotype.Signature(t) == nil && !isDetailsMap(t) {
		b.enter(sink.EveryLoss, from, at)
	}
	b.follow(from, at)
}

// enterParameter lets a parameter hold what callers out of sight pass. Genkit gives middleware the rest of a run.
func (b *builder) enterParameter(v *variable, t types.Type, at inspector.Cursor) {
	b.enter(sink.EveryLoss, b.declared(v), at)
	if next := gotype.Signature(t); next != nil && next.Results().Len() > 1 {
		if result := gotype.Named(next.Results().At(0).Type()); result != nil && models.IsFramework(result.Obj().Pkg()) {
			b.enter(sink.EveryRun, b.declared(v), at)
		}
	}
}

// noteResponseCode takes a function that reads another server's HTTP code to pick its errors by that.
func (b *builder) noteResponseCode(at inspector.Cursor, selector *ast.SelectorExpr) {
	if owner := b.Info.TypeOf(selector.X); owner != nil && models.MemberOf(owner, selector.Sel.Name) == models.ResponseCode {
		b.enter(sink.EveryRelay, b.resultOf(gosyntax.EnclosingFunc(at)), at)
	}
}

// picksStatus reports whether a call makes a status of a name that is not constant, as status.Base(name) does.
func (b *builder) picksStatus(call *ast.CallExpr) bool {
	role := b.Model(b.callee(call)).Role
	return (role == models.Base || role == models.NewError || role == models.NewPublicError) && len(call.Args) > 0 && b.Info.Types[call.Args[0]].Value == nil
}
