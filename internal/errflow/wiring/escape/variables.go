package escape

import (
	"go/ast"
	"go/token"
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
	// writes are ordered by their end.
	writes   []write
	function ast.Node
	// isShared is whether any write may reach any read, as through a closure, a pointer or a goto.
	isShared    bool
	isAddressed bool
}

// A write is a declaration or an assignment.
type write struct {
	node sink.Node
	id   inspector.Cursor
	// It takes effect at end, and all code from there to the end of scope runs after it.
	end   token.Pos
	scope ast.Node
}

// survey finds the local variables of a file, and where they are written.
func (b *builder) survey(file inspector.Cursor) {
	jumps := map[ast.Node]bool{}
	for at := range file.Preorder((*ast.BranchStmt)(nil)) {
		if at.Node().(*ast.BranchStmt).Tok == token.GOTO {
			jumps[gosyntax.EnclosingFunc(at).Node()] = true
		}
	}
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
			v = &variable{whole: b.node(obj), function: function.Node(), isShared: id == nil || jumps[function.Node()]}
			b.variables[obj] = v
			if obj.Kind() == types.ResultVar && isDeclaredBy(at, function) {
				b.leave(v.whole, obj, at)
			}
		}
		v.isAddressed = v.isAddressed || id != nil && b.isPointedTo(at)
		v.isShared = v.isShared || v.isAddressed || function.Node() != v.function || isFilled(at) || models.TypeOf(obj.Type()) == models.TaskGroup
		if id != nil && (b.Info.Defs[id] != nil || gosyntax.IsAssigned(at)) {
			b.addWrite(v, at)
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

func (b *builder) addWrite(v *variable, id inspector.Cursor) {
	stmt := gosyntax.OutsideParens(id).Parent()
	w := write{node: b.node(id.Node()), id: id, end: stmt.Node().End(), scope: stmt.Parent().Node()}
	switch node := stmt.Node().(type) {
	case *ast.Field:
		w.scope = v.function
	case *ast.RangeStmt:
		w.end, w.scope = node.Body.Pos(), node
	case *ast.ValueSpec:
		w.scope = stmt.Parent().Parent().Parent().Node()
	}
	if stmt.ParentEdgeKind() == edge.ForStmt_Post {
		w.scope = stmt.Node()
	}
	b.connect(w.node, v.whole, id)
	v.writes = slices.Insert(v.writes, v.firstAfter(w.end), w)
}

func (v *variable) firstAfter(pos token.Pos) int {
	i, _ := slices.BinarySearchFunc(v.writes, pos+1, func(w write, pos token.Pos) int { return int(w.end - pos) })
	return i
}

// maxWrites bounds the writes that are told apart for one read. Beyond it, the read gets them all.
const maxWrites = 16

// reaching returns the node for what a read of v may give: the last write that is
// sure to come before it, the writes in between, and those in a loop around it.
func (b *builder) reaching(v *variable, read inspector.Cursor) sink.Node {
	pos := read.Node().Pos()
	end := v.firstAfter(pos)
	start := end - 1
	for start >= 0 && end-start <= maxWrites && v.writes[start].scope.End() <= pos {
		start--
	}
	if v.isShared || start < 0 {
		return v.whole
	}
	for loop := range read.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)) {
		if body := loop.ChildAt(bodyOf(loop), -1); !body.Contains(v.writes[start].id) {
			end = v.firstAfter(loop.Node().End())
		}
	}
	switch {
	case end-start == 1:
		return v.writes[start].node
	case end-start > maxWrites:
		return v.whole
	}
	either := b.node(read.Node())
	for _, w := range v.writes[start:end] {
		b.connect(w.node, either, read)
	}
	return either
}

func bodyOf(loop inspector.Cursor) edge.Kind {
	if _, isRange := loop.Node().(*ast.RangeStmt); isRange {
		return edge.RangeStmt_Body
	}
	return edge.ForStmt_Body
}

// local returns the variable that expr names, or nil.
func (b *builder) local(expr ast.Expr) *variable {
	id, _ := ast.Unparen(expr).(*ast.Ident)
	obj, _ := b.Info.ObjectOf(id).(*types.Var)
	return b.variables[obj]
}

// isFresh reports whether a variable only ever holds collections that are made for it, so that nothing else shares their elements.
func (b *builder) isFresh(v *variable) bool {
	return len(v.writes) > 0 && len(v.writes) <= maxWrites && !slices.ContainsFunc(v.writes, func(w write) bool {
		_, values := gosyntax.Sides(w.id.Parent().Node())
		if _, isSpec := w.id.Parent().Node().(*ast.ValueSpec); len(values) != 1 {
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
