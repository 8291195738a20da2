package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/guess"
)

var exitLine = regexp.MustCompile(`(?m)^([ \t]*)(return|break|continue)\b`)

// cleanUp makes each exit that an edit adds do the clean-up which it skips, and which is not deferred.
//
//	mu.Unlock()
//	return "", err
func (w *Writer) cleanUp(e *analysis.TextEdit) {
	at, isInFile := w.Root.FindByPos(e.Pos, e.Pos)
	text := string(e.NewText)
	isHelper := strings.Contains(text, "\nfunc ")
	if !isInFile || isHelper || !exitLine.MatchString(text) || e.End > e.Pos && strings.HasPrefix(w.Text(check.Span{From: e.Pos, To: e.End}), "return") {
		return
	}
	e.NewText = []byte(exitLine.ReplaceAllStringFunc(text, func(exit string) string {
		indent, left := exitLine.FindStringSubmatch(exit)[1], gosyntax.EnclosingFunc(at).Node()
		if loop := w.Loop(at.Node()); loop != nil && !strings.HasSuffix(exit, "return") {
			left = loop
		}
		var lines string
		for _, release := range w.At(check.Span{From: e.Pos}).skipped(left) {
			if lines += indent + release + "\n"; indent == "" {
				lines += w.Indent(check.Span{From: e.Pos})
			}
		}
		return lines + exit
	}))
}

// skipped spells the releases that the rest of a function or a loop has for what is held here: on its way down, or before it fails.
func (w *Writer) skipped(in ast.Node) (releases []string) {
	isAround := func(block ast.Node) bool { return block.Pos() < w.at && w.at < block.End() }
	// isDone holds what has been released on the way here, or is only taken later.
	isDone := map[string]bool{}
	for at := range w.Cursor(in).Preorder((*ast.ExprStmt)(nil), (*ast.AssignStmt)(nil)) {
		stmt, block := at.Node().(ast.Stmt), at.Parent().Node()
		held, name := w.resourceOf(stmt)
		if held == nil || gosyntax.EnclosingFunc(at) != w.Function(in) {
			continue
		}
		key := w.Text(held)
		branch, _ := block.(*ast.BlockStmt)
		switch isLater := stmt.Pos() >= w.at; {
		case guess.Acquires(name) && (isLater || isAround(block)):
			isDone[key] = isLater
		case !guess.Releases(name) || isDone[key]:
		case !isLater:
			isDone[key] = isAround(block)
		case w.isHeld(held) && (isAround(block) || branch != nil && w.Fails(Last(branch))):
			releases, isDone[key] = append(releases, w.Text(stmt)), true
		}
	}
	return releases
}

// IsRelease reports whether a statement gives something back, as mu.Unlock() does.
func (w *Writer) IsRelease(stmt ast.Stmt) bool {
	_, name := w.resourceOf(stmt)
	return guess.Releases(name)
}

// resourceOf takes apart a statement such as mu.Lock(), _ = f.Close(), close(done) or cancel(). held is nil for any other.
func (w *Writer) resourceOf(stmt ast.Stmt) (held ast.Expr, name string) {
	var call *ast.CallExpr
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		call, _ = stmt.X.(*ast.CallExpr)
	case *ast.AssignStmt:
		if stmt.Tok == token.ASSIGN && len(stmt.Lhs) == 1 && types.ExprString(stmt.Lhs[0]) == "_" {
			call, _ = stmt.Rhs[0].(*ast.CallExpr)
		}
	}
	if call == nil || !IsPlace(call.Fun) || slices.ContainsFunc(call.Args, func(x ast.Expr) bool { return !IsPlace(x) || w.Lookup(Root(x).Name) != w.TypesInfo.Uses[Root(x)] }) {
		return nil, ""
	}
	switch method, isMethod := call.Fun.(*ast.SelectorExpr); {
	case isMethod && w.TypesInfo.Selections[method] != nil:
		return method.X, method.Sel.Name
	case w.Proof.Object(call.Fun) == types.Universe.Lookup("close"):
		return call.Args[0], "close"
	case w.TypesInfo.TypeOf(call.Fun).String() == "context.CancelFunc":
		return call.Fun, "cancel"
	}
	return nil, ""
}

// isHeld reports whether a resource can be named here, and the call that gave it has not failed.
func (w *Writer) isHeld(resource ast.Expr) bool {
	if !w.Sees(resource, w.at) {
		return false
	}
	call := w.Source(Root(resource))
	if call == nil {
		return true
	}
	assignment, err := w.Assignment(call)
	if assignment == nil {
		return true
	}
	test := w.TestOf(assignment, err)
	return test != nil && test.End() <= w.at && w.ComparesWithNil(test.Cond, err, token.NEQ) && Leaves(test.Body)
}
