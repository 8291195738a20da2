package escape

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// A variable is a local one. Each assignment has a node, so that the many errors that pass through one err stay apart.
type variable struct {
	// whole holds all that it ever holds.
	whole sink.Node
	// writes are its declaration and the targets of its assignments, which are also the keys of their nodes.
	writes   []inspector.Cursor
	function ast.Node
	// isShared is whether any write may reach any read, as through a closure or a pointer.
	isShared    bool
	isAddressed bool
}

// survey finds the local variables of a file, and where they are written.
func (b *builder) survey(file inspector.Cursor) {
	for at := range file.Preorder((*ast.Ident)(nil), (*ast.CaseClause)(nil)) {
		id, _ := at.Node().(*ast.Ident)
		obj, ok := b.Info.ObjectOf(id).(*types.Var)
		if id == nil {
			obj, ok = b.Info.Implicits[at.Node()].(*types.Var) // that of a type switch
		}
		if !ok || obj.IsField() || gotype.IsGlobal(obj) || !b.carries(obj.Type()) && gotype.Signature(obj.Type()) == nil {
			continue
		}
		function, v := gosyntax.EnclosingFunc(at), b.variables[obj]
		if v == nil {
			v = &variable{whole: b.node(obj), function: function.Node(), isShared: id == nil}
			b.variables[obj] = v
			if obj.Kind() == types.ResultVar && isDeclaredBy(at, function) {
				b.leave(v.whole, obj, at)
			}
		}
		v.isAddressed = v.isAddressed || id != nil && b.isPointedTo(at)
		v.isShared = v.isShared || v.isAddressed || function.Node() != v.function || isFilled(at) || models.TypeOf(obj.Type()) == models.TaskGroup
		if id != nil && (b.Info.Defs[id] != nil || gosyntax.IsAssigned(at)) {
			v.writes = append(v.writes, at)
			b.connect(b.node(id), v.whole, at)
			if b.Info.Defs[id] != nil && (obj.Kind() == types.ParamVar || obj.Kind() == types.RecvVar) && b.carries(obj.Type()) && isDeclaredBy(at, function) {
				b.enterParameter(v, obj.Type(), at)
			}
		}
	}
}

// isPointedTo recognises &x, and x.method and x[:] where they take the address of x.
func (b *builder) isPointedTo(at inspector.Cursor) bool {
	_, isArray := b.typeOf(at).Underlying().(*types.Array)
	switch parent := gosyntax.OutsideParens(at).Parent().Node().(type) {
	case *ast.SliceExpr:
		return isArray
	case *ast.SelectorExpr:
		method, isMethod := b.Info.Uses[parent.Sel].(*types.Func)
		return isMethod && gotype.IsPointer(method.Signature().Recv().Type()) && !gotype.IsPointer(b.typeOf(at))
	}
	return gosyntax.IsAddressed(at)
}

// isDeclaredBy tells a function's own parameter or result from that of a function type in it.
func isDeclaredBy(name, function inspector.Cursor) bool {
	return name.Parent().Parent().Parent().Parent() == function
}

// maxWrites bounds the writes that are told apart for one read. Beyond it, the read gets them all.
const maxWrites = 16

// reaching returns the node for what a read of a variable may give.
func (b *builder) reaching(obj *types.Var, read inspector.Cursor) sink.Node {
	v := b.variables[obj]
	if v.isShared {
		return v.whole
	}
	if len(v.writes) == 1 {
		return b.declared(v)
	}
	targets := b.graphs.At(read).Reaching(obj, read.Node().Pos())
	if len(targets) == 0 || len(targets) > maxWrites {
		return v.whole
	}
	either := b.node(read.Node())
	for _, target := range targets {
		write := b.node(cmp.Or[ast.Node](target, v.writes[0].Node()))
		if len(targets) == 1 {
			return write
		}
		b.connect(write, either, read)
	}
	return either
}

// declared returns the node for what a variable holds at first.
func (b *builder) declared(v *variable) sink.Node { return b.node(v.writes[0].Node()) }

// local returns the variable that expr names, or nil.
func (b *builder) local(expr ast.Expr) *variable {
	id, _ := ast.Unparen(expr).(*ast.Ident)
	obj, _ := b.Info.ObjectOf(id).(*types.Var)
	return b.variables[obj]
}

// isFresh reports whether a variable only ever holds collections that are made for it, so that nothing else shares their elements.
func (b *builder) isFresh(v *variable) bool {
	return len(v.writes) > 0 && len(v.writes) <= maxWrites && !slices.ContainsFunc(v.writes, func(w inspector.Cursor) bool {
		_, values := gosyntax.Sides(w.Parent().Node())
		if _, isSpec := w.Parent().Node().(*ast.ValueSpec); len(values) != 1 {
			return !isSpec || len(values) > 0
		}
		switch value := ast.Unparen(values[0]).(type) {
		case *ast.CompositeLit:
			return false
		case *ast.CallExpr:
			return b.builtin(value) != "make" && b.builtin(value) != "new" && !b.Model(b.callee(value)).Has(models.MakesGroup)
		}
		return true
	})
}

// isFilled reports whether an element is put into a collection.
func isFilled(at inspector.Cursor) bool {
	at = gosyntax.OutsideParens(at)
	return at.ParentEdgeKind() == edge.SendStmt_Chan || at.ParentEdgeKind() == edge.IndexExpr_X && gosyntax.IsAssigned(at.Parent())
}
