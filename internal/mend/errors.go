package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

// This file finds the variable that holds an error, and the test of it.

var isKey = regexp.MustCompile(`^[a-z/][\w/.-]{2,40}$`)

// Function returns the innermost function around a node.
func (w *Writer) Function(node ast.Node) inspector.Cursor {
	return gosyntax.EnclosingFunc(w.Cursor(node))
}

// Assignment returns the statement that assigns the results of a call, and the name that gets its error, which may be _. Both are nil if there is none.
func (w *Writer) Assignment(call ast.Node) (*ast.AssignStmt, *ast.Ident) {
	stmt, ok := w.Parent(call).(*ast.AssignStmt)
	if !ok || len(stmt.Rhs) != 1 || !EndsInError(w.TypesInfo.TypeOf(stmt.Rhs[0])) {
		return nil, nil
	}
	if err, ok := stmt.Lhs[len(stmt.Lhs)-1].(*ast.Ident); ok {
		return stmt, err
	}
	return nil, nil
}

// EndsInError reports whether t is error, or results of which that is the last.
func EndsInError(t types.Type) bool {
	if results, ok := t.(*types.Tuple); ok && results.Len() > 0 {
		t = results.At(results.Len() - 1).Type()
	}
	return t != nil && types.Identical(t, types.Universe.Lookup("error").Type())
}

// IsPlace reports whether x is a name or a chain of fields, which can be evaluated again.
func IsPlace(x ast.Expr) bool { return Root(x) != nil }

// Root returns the name that a chain of fields starts with, or nil.
func Root(x ast.Expr) *ast.Ident {
	if field, ok := x.(*ast.SelectorExpr); ok {
		return Root(field.X)
	}
	root, _ := x.(*ast.Ident)
	return root
}

// Sees reports whether a place can be named at pos, and has not been assigned to on the way there.
func (w *Writer) Sees(place ast.Expr, pos token.Pos) bool {
	root := Root(place)
	if root == nil || w.TypesInfo.ObjectOf(root) == nil || edit.Lookup(w.Pass.Pass, pos, root.Name) != w.TypesInfo.ObjectOf(root) {
		return false
	}
	from, to := min(place.Pos(), pos), max(place.Pos(), pos)
	return !slices.ContainsFunc(w.Mentions(place), func(at inspector.Cursor) bool {
		return from <= at.Node().Pos() && at.Node().Pos() <= to && at.Node() != place && gosyntax.IsWritten(at) && at.Parent().Node().End() <= to
	})
}

// Mentions lists where the variable or field that x names is declared and used.
func (w *Writer) Mentions(x ast.Expr) []inspector.Cursor {
	if v, ok := w.Proof.Object(x).(*types.Var); ok {
		return w.Proof.Mentions()[v.Origin()]
	}
	return nil
}

// Holds reports whether x is an error that can be one of the origins.
func (w *Writer) Holds(x ast.Expr, origins []*domain.Origin) bool {
	return slices.ContainsFunc(w.Flow.At(x).Origins, func(o *domain.Origin) bool { return slices.ContainsFunc(origins, o.Same) })
}

// Holder returns the latest mention of a variable or field that holds one of the origins at a node, or nil.
func (w *Writer) Holder(at ast.Node, origins []*domain.Origin) ast.Expr {
	for c, function := lastIn(w.Cursor(at)), w.Function(at); c != function; c = previous(c) {
		switch c.Node().(type) {
		case *ast.Ident, *ast.SelectorExpr:
			if x := c.Node().(ast.Expr); EndsInError(w.TypesInfo.TypeOf(x)) && !gotype.IsGlobal(w.Proof.Object(x)) && w.Holds(x, origins) && w.Sees(x, at.Pos()) {
				return x
			}
		}
	}
	return nil
}

// previous steps back in preorder.
func previous(c inspector.Cursor) inspector.Cursor {
	if sibling, ok := c.PrevSibling(); ok {
		return lastIn(sibling)
	}
	return c.Parent()
}

// lastIn returns the last node of a tree in preorder.
func lastIn(c inspector.Cursor) inspector.Cursor {
	if child, ok := c.LastChild(); ok {
		return lastIn(child)
	}
	return c
}

// IsSame reports whether two expressions name one variable, or one field of it.
func (w *Writer) IsSame(x, y ast.Expr) bool {
	x, y = ast.Unparen(x), ast.Unparen(y)
	return IsPlace(x) && IsPlace(y) && w.TypesInfo.ObjectOf(Root(x)) == w.TypesInfo.ObjectOf(Root(y)) && types.ExprString(x) == types.ExprString(y)
}

// Reads reports whether a node, which may be nil, mentions a place.
func (w *Writer) Reads(node ast.Node, place ast.Expr) bool {
	return node != nil && slices.ContainsFunc(w.Mentions(place), func(at inspector.Cursor) bool {
		return node.Pos() <= at.Node().Pos() && at.Node().Pos() < node.End() && w.IsSame(at.Node().(ast.Expr), place)
	})
}

// ComparesWithNil reports whether a condition is x == nil or x != nil, as op says.
func (w *Writer) ComparesWithNil(condition ast.Expr, x ast.Expr, op token.Token) bool {
	test, ok := ast.Unparen(condition).(*ast.BinaryExpr)
	isNil := func(x ast.Expr) bool { return w.TypesInfo.Types[x].IsNil() }
	return ok && test.Op == op && (w.IsSame(test.X, x) && isNil(test.Y) || w.IsSame(test.Y, x) && isNil(test.X))
}

// Operands splits a condition at && or ||.
func Operands(condition ast.Expr, op token.Token) []ast.Expr {
	if x, ok := ast.Unparen(condition).(*ast.BinaryExpr); ok && x.Op == op {
		return append(Operands(x.X, op), Operands(x.Y, op)...)
	}
	return []ast.Expr{condition}
}

// TestOf returns the first if statement that compares an assigned error with nil: the one that the assignment is in, or one below.
func (w *Writer) TestOf(assignment ast.Stmt, err ast.Expr) *ast.IfStmt {
	stmt := assignment
	if w.Cursor(stmt).ParentEdgeKind() == edge.IfStmt_Init {
		stmt = w.Parent(stmt).(ast.Stmt)
	}
	isTest := func(x ast.Expr) bool {
		return w.ComparesWithNil(x, err, token.EQL) || w.ComparesWithNil(x, err, token.NEQ)
	}
	for ; stmt != nil; stmt = w.Next(stmt) {
		branch, ok := stmt.(*ast.IfStmt)
		if ok && slices.ContainsFunc(slices.Concat(Operands(branch.Cond, token.LAND), Operands(branch.Cond, token.LOR)), isTest) && w.Sees(err, branch.Body.Pos()) {
			return branch
		}
	}
	return nil
}

// FirstUnder returns the first statement of the nearest if err != nil around a statement, or else that statement.
func (w *Writer) FirstUnder(stmt ast.Stmt, err ast.Expr) ast.Stmt {
	for at := range w.Cursor(stmt).Enclosing((*ast.BlockStmt)(nil)) {
		branch, ok := at.Parent().Node().(*ast.IfStmt)
		if !ok {
			break
		}
		if branch.Body == at.Node() && w.ComparesWithNil(branch.Cond, err, token.NEQ) && w.Sees(err, branch.Body.List[0].Pos()) {
			return branch.Body.List[0]
		}
	}
	return stmt
}

// Last returns the last statement of a block, or nil.
func Last(block *ast.BlockStmt) ast.Stmt {
	if len(block.List) == 0 {
		return nil
	}
	return block.List[len(block.List)-1]
}

// Leaves reports whether a block ends in a return or a jump.
func Leaves(block *ast.BlockStmt) bool {
	switch Last(block).(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	}
	return false
}

// Source returns the call that last gave a variable its value before a mention of it, or nil.
func (w *Writer) Source(mention ast.Expr) (call *ast.CallExpr) {
	for _, at := range w.Mentions(mention) {
		if _, values := gosyntax.Sides(at.Parent().Node()); at.Node().Pos() <= mention.Pos() && len(values) == 1 && at.Node() != values[0] {
			call, _ = ast.Unparen(values[0]).(*ast.CallExpr)
			if stmt := w.StmtOf(at.Node()); stmt != nil && w.Parent(stmt).End() < mention.Pos() {
				call = nil // it is that of one branch
			}
		}
	}
	return call
}

// Doing says in a few words what a call, which may be nil, is for, as "generate text" or "read temperature".
func (w *Writer) Doing(call *ast.CallExpr) string {
	if call == nil {
		return "request"
	}
	fun := ast.Unparen(call.Fun)
	if instance, ok := fun.(*ast.IndexExpr); ok {
		fun = instance.X
	}
	name := gosyntax.IdentOf(fun)
	if name == nil {
		return "request"
	}
	words := guess.Words(name.Name)
	if strings.ContainsAny(name.Name, "0123456789") {
		words = []string{name.Name}
	}
	if method, ok := fun.(*ast.SelectorExpr); ok && len(words) == 1 && w.TypesInfo.Selections[method] != nil {
		if owner := gosyntax.IdentOf(method.X); owner != nil && len(owner.Name) > 3 {
			words = append(guess.Words(owner.Name), words...)
		}
	}
	return strings.TrimSpace(strings.Join(append(words, w.keyOf(call)), " "))
}

// keyOf returns the literal that tells the calls of one getter apart, or "".
func (w *Writer) keyOf(call *ast.CallExpr) string {
	for _, arg := range call.Args {
		if key, ok := fmtverb.Constant(w.TypesInfo, arg); ok && !IsPlace(arg) && isKey.MatchString(key) {
			return key
		}
	}
	return ""
}

// Wrap spells an error with some words in front.
func (w *Writer) Wrap(words, err string) string {
	return w.Name("fmt", "Errorf") + "(" + strconv.Quote(strings.ReplaceAll(words, "%", "%%")+": %w") + ", " + err + ")"
}

// Lowered starts a sentence in lower case, as the text of an error does. It leaves a name such as API alone.
func Lowered(text string) string {
	if len(text) > 1 && 'A' <= text[0] && text[0] <= 'Z' && 'a' <= text[1] && text[1] <= 'z' && len(guess.Words(strings.Fields(text)[0])) == 1 {
		return strings.ToLower(text[:1]) + text[1:]
	}
	return text
}

// NewError spells an error with a constant text.
func (w *Writer) NewError(text string) string {
	return w.Name("errors", "New") + "(" + strconv.Quote(text) + ")"
}
