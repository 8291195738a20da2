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
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
)

var exitLine = regexp.MustCompile(`(?m)^([ \t]*)(return|break|continue)\b`)

// cleanUp makes each exit that an edit adds do the clean-up which it skips, and which is not deferred.
//
//	mu.Unlock()
//	return "", err
func (w *Writer) cleanUp(e *analysis.TextEdit) {
	at, isInFile := w.Flow.Root().FindByPos(e.Pos, e.Pos)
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

// skipped spells the releases that the rest of a function or a loop has for what is held here.
// There is no fix if one cannot be repeated: because it has a condition, or because it may mean more than clean-up.
func (w *Writer) skipped(in ast.Node) (releases []string) {
	// isSettled holds what has been released on the way here, or will be by a defer.
	isSettled, isTaken, isTakenLater := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for at := range w.Cursor(in).Preorder((*ast.CallExpr)(nil), (*ast.UnaryExpr)(nil), (*ast.SendStmt)(nil)) {
		held, action := w.resourceOf(at.Node())
		if held == nil {
			continue
		}
		key, stmt, isLater := w.Text(held), w.StmtOf(at.Node()), at.Node().Pos() >= w.at
		isOnTheWay := stmt != nil && w.Parent(stmt).Pos() < w.at && w.at < w.Parent(stmt).End()
		for range at.Enclosing((*ast.DeferStmt)(nil)) {
			isSettled[key] = isSettled[key] || action != guess.Acquire && !isLater
			stmt = nil
		}
		switch {
		case stmt == nil || gosyntax.EnclosingFunc(at) != w.Function(in):
		case action == guess.Acquire && isLater:
			isTakenLater[key] = true
		case action == guess.Acquire:
			isTaken[key], isSettled[key] = true, false
		case isSettled[key], isTakenLater[key] && (action != guess.Finish || !gotype.IsChannel(w.TypesInfo.TypeOf(held))):
		case !isLater:
			isSettled[key] = isOnTheWay
		case w.isHeld(held) && (isTaken[key] || !isReceive(at.Node())):
			branch, _ := w.Parent(stmt).(*ast.BlockStmt)
			isSure := isOnTheWay || action == guess.Undo && branch != nil && w.Fails(Last(branch))
			w.Require(isSure && w.IsRelease(stmt) && (action == guess.GiveBack && isTaken[key] || action > guess.GiveBack && w.isOpenedHere(held)))
			releases, isSettled[key] = append(releases, w.Text(stmt)), true
		}
	}
	return releases
}

func isReceive(node ast.Node) bool {
	receive, ok := node.(*ast.UnaryExpr)
	return ok && receive.Op == token.ARROW
}

// IsRelease reports whether a statement does nothing but give something back, as mu.Unlock() and _ = f.Close() do.
func (w *Writer) IsRelease(stmt ast.Stmt) bool {
	var x ast.Expr
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		x = stmt.X
	case *ast.AssignStmt:
		if len(stmt.Lhs) == 1 && types.ExprString(stmt.Lhs[0]) == "_" {
			x = stmt.Rhs[0]
		}
	}
	held, action := w.resourceOf(x)
	return held != nil && action != guess.Acquire
}

// resourceOf takes apart mu.Lock(), close(done), cancel(), slots <- x or <-slots. held is nil for anything else.
func (w *Writer) resourceOf(node ast.Node) (held ast.Expr, action guess.Action) {
	switch node := node.(type) {
	case *ast.SendStmt:
		held, action = node.Chan, guess.Acquire
	case *ast.UnaryExpr:
		if isReceive(node) {
			held, action = node.X, guess.GiveBack
		}
	case *ast.CallExpr:
		_, isVariable := w.Proof.Object(node.Fun).(*types.Var)
		switch method, isMethod := node.Fun.(*ast.SelectorExpr); {
		case w.Proof.Object(node.Fun) == types.Universe.Lookup("close"):
			held, action = node.Args[0], guess.Finish
		case isVariable && (w.TypesInfo.TypeOf(node.Fun).String() == "context.CancelFunc" || guess.ActionOf(gosyntax.IdentOf(node.Fun).Name) > guess.Acquire):
			held, action = node.Fun, guess.Close
		case isMethod && w.TypesInfo.Selections[method] != nil:
			held, action = method.X, guess.ActionOf(method.Sel.Name)
		}
	}
	if action == guess.NoAction || !IsPlace(held) {
		return nil, guess.NoAction
	}
	return held, action
}

// isHeld reports whether a resource can be named here, and the call that gave it has not failed.
func (w *Writer) isHeld(resource ast.Expr) bool {
	if w.Lookup(Root(resource).Name) != w.TypesInfo.Uses[Root(resource)] {
		return false
	}
	call := w.Source(Root(resource))
	if call == nil {
		return true
	}
	assignment, err := w.Assignment(call)
	if assignment == nil {
		return call.End() <= w.at
	}
	test := w.TestOf(assignment, err)
	return test != nil && test.End() <= w.at && w.ComparesWithNil(test.Cond, err, token.NEQ) && Leaves(test.Body)
}

// isOpenedHere reports whether a resource comes from a call in this function, and its variable is set nowhere else.
func (w *Writer) isOpenedHere(resource ast.Expr) bool {
	mentions := w.Mentions(Root(resource))
	return w.Source(Root(resource)) != nil && w.Function(mentions[0].Node()) == w.Function(resource) && !slices.ContainsFunc(mentions[1:], gosyntax.IsAssigned)
}
