package escape

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// This file follows the Details of a status error, which core.NewError makes and status.Errorf leaves nil.

// isDetailsMap reports whether t is map[string]any. Such a value is followed only as the Details of an error.
func isDetailsMap(t types.Type) bool {
	m, ok := types.Unalias(t).(*types.Map)
	return ok && m.Key() == types.Typ[types.String] && types.IsInterface(m.Elem()) && gotype.IsAny(m.Elem())
}

// isDetails reports whether node selects the Details of a status error.
func (b *builder) isDetails(node ast.Node) bool {
	selector, ok := node.(*ast.SelectorExpr)
	return ok && models.IsDetails(b.Info.Uses[selector.Sel])
}

// mentionDetails follows e.Details. Unless e is made right here, it may be an error of which we have lost track.
func (b *builder) mentionDetails(at inspector.Cursor, selector *ast.SelectorExpr) {
	details, owner := b.node(made(selector.Sel.Pos())), b.local(selector.X)
	if owner == nil || owner.isShared || len(owner.writes) > maxWrites || slices.ContainsFunc(owner.writes, func(w inspector.Cursor) bool {
		call, ok := gosyntax.AssignedValue(w).(*ast.CallExpr)
		return !ok || !b.constructs(call)
	}) {
		b.connect(b.node(sink.EveryDetails), details, at)
	}
	b.follow(details, at)
}

// followDetails notes what is done to the map itself, and reports whether its way ends there.
func (b *builder) followDetails(from sink.Node, at inspector.Cursor) (ends bool) {
	parent, staysAMap := at.Parent(), isDetailsMap(gosyntax.Destination(b.Info, at, 0))
	write := func() bool {
		if !b.isDetails(at.Node()) || !HasMap(b.Info, b.graphs, at) {
			b.sink(from, sink.WritesDetails, at)
		}
		return true
	}
	switch kind, i := at.ParentEdge(); kind {
	case edge.ParenExpr_X, edge.ExprStmt_X:
		return false
	case edge.BinaryExpr_X, edge.BinaryExpr_Y:
		if !(guard{b.Info, at.Node()}).onlyMakesMap(b.graphs.At(at)) {
			b.sink(from, sink.TestsDetails, at)
		}
		return true
	case edge.IndexExpr_X:
		if gosyntax.IsAssigned(parent) {
			return write()
		}
		if key := b.Info.Types[parent.Node().(*ast.IndexExpr).Index].Value; key != nil && constant.StringVal(key) != models.StackKey {
			return true
		}
	case edge.CallExpr_Args:
		call := parent.Node().(*ast.CallExpr)
		switch fn := b.callee(call); {
		case i == 0 && b.Model(fn).Has(models.FillsMap):
			return write()
		case b.builtin(call) == "delete" || b.builtin(call) == "clear":
			return true
		case staysAMap && (b.literalCalled(call) != nil || fn != nil && b.hasBody(fn) && !models.IsModelled(fn.Pkg())):
			return false
		}
	case edge.ReturnStmt_Results:
		if staysAMap {
			return false
		}
	case edge.AssignStmt_Rhs, edge.ValueSpec_Values:
		if left, _ := gosyntax.Sides(parent.Node()); staysAMap && b.local(left[i]) != nil {
			return false
		}
	}
	b.sink(from, sink.ReadsStack, at)
	return !staysAMap
}
