package msgmatch

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/mend"
)

// A condition is the tests of an error's text that one decision is made of.
type condition struct {
	uses    []*event.Use
	matches []match
}

// A search is one of them that can be written as a test of the error.
type search struct {
	node ast.Expr
	// err is the error, and texts are the variables through which its text comes, the nearest first.
	err     ast.Expr
	texts   []*ast.Ident
	negated bool
	match   match
	targets []target
}

// fix tests the statuses that the texts of a condition stand for, and keeps a text that stands for none.
//
//	text := strings.ToLower(err.Error())
//	return strings.Contains(text, "429") || strings.Contains(text, "quota")
//
//	return errors.Is(err, status.ErrResourceExhausted)
//
// A variable must go with its last use, so the conditions that would take all its uses have one fix.
func fix(pass *check.Pass, own condition, all []condition) *check.Fix {
	w := mend.New(pass, own.uses[0].Node)
	groups := [][]search{searchesOf(w, own)}
	if len(groups[0]) == 0 {
		return nil
	}
	var others [][]search
	for _, c := range all {
		if c.uses[0].Function == own.uses[0].Function {
			others = append(others, searchesOf(w, c))
		}
	}
	isAmbiguous := func(searches []search) bool {
		return slices.ContainsFunc(others, func(other []search) bool { return collide(w, searches, other) })
	}
	if isAmbiguous(groups[0]) {
		return nil
	}
	joint := domain.Filter(others, func(searches []search) bool {
		return len(searches) > 0 && sharesText(w, searches[0], groups[0][0]) && !pass.IsSilenced(searches[0].node) && !isAmbiguous(searches)
	})
	if len(unusedAfter(w, joint)) > 0 {
		groups = joint
	}
	// If a plain error of the program or of its tests has the text, the search stays, behind the new test.
	before := mend.ForGenkit(pass, own.uses[0].Node, func(w *mend.Writer) *check.Fix {
		// Once a condition above has tested the status, the text is a fallback.
		w.Require(!slices.ContainsFunc(slices.Concat(others...), func(above search) bool {
			first := searchesOf(w, own)[0]
			return above.node.Pos() < first.node.Pos() && w.IsSame(above.err, first.err) && slices.Equal(names(above.targets), names(first.targets))
		}))
		rewrite(w, searchesOf(w, own), true)
		return w.Fix("Test the error before its text")
	})
	if isTested(w, groups[0]) {
		return before
	}
	return mend.First(mend.ForGenkit(pass, own.uses[0].Node, func(w *mend.Writer) *check.Fix {
		w.KeepUses()
		for _, searches := range groups {
			rewrite(w, searches, false)
		}
		for _, stmt := range unusedAfter(w, groups) {
			if w.Require(stmt != nil) {
				w.Remove(stmt)
			}
		}
		return w.Fix("Test the error instead of its text")
	}), before)
}

// isTested reports whether the package's tests make an error that has only the text of one of the searches.
func isTested(w *mend.Writer, searches []search) bool {
	for at := range w.Flow.Root().Preorder((*ast.CallExpr)(nil)) {
		if call := at.Node().(*ast.CallExpr); w.InTest(call) && (w.IsCallOf(call, "errors", "New") || w.IsCallOf(call, "fmt", "Errorf")) {
			text, _ := fmtverb.Constant(w.TypesInfo, call.Args[0])
			if slices.ContainsFunc(searches, func(s search) bool { return strings.Contains(strings.ToLower(text), s.match.Phrases[0].Text) }) {
				return true
			}
		}
	}
	return false
}

func sharesText(w *mend.Writer, a, b search) bool {
	return len(a.texts) > 0 && len(b.texts) > 0 && w.IsSame(a.texts[len(a.texts)-1], b.texts[len(b.texts)-1])
}

// collide reports whether two searches would become one test, although they lead to different code.
func collide(w *mend.Writer, as, bs []search) bool {
	outcome := func(s search) string {
		for at := range w.Cursor(s.node).Enclosing((*ast.IfStmt)(nil), (*ast.CaseClause)(nil), (*ast.ReturnStmt)(nil), (*ast.AssignStmt)(nil)) {
			code := at.Node()
			switch node := code.(type) {
			case *ast.IfStmt:
				code = node.Body
			case *ast.CaseClause:
				code = check.Span{From: node.Colon, To: node.End()}
			}
			return strings.Join(strings.Fields(w.Text(code)), " ")
		}
		return ""
	}
	return slices.ContainsFunc(as, func(a search) bool {
		return slices.ContainsFunc(bs, func(b search) bool {
			isShared := func(name string) bool { return slices.Contains(names(b.targets), name) }
			return w.IsSame(a.err, b.err) && slices.ContainsFunc(names(a.targets), isShared) && a.match.Phrases[0].Text != b.match.Phrases[0].Text && outcome(a) != outcome(b)
		})
	})
}

func searchesOf(w *mend.Writer, c condition) (searches []search) {
	for i, use := range c.uses {
		add := func(s search, text, phrase ast.Expr) {
			if s.targets = s.match.fits(use.Origins); check.HasSymbols(use.Origins) {
				s.targets = addTargets(s.targets, asContextErrors(s.targets)...)
			}
			if text != nil && use.Helper.Name == "" && len(s.targets) > 0 && w.TypesInfo.Types[phrase].Value != nil && s.follow(w, text) &&
				!slices.ContainsFunc(searches, func(old search) bool { return old.node == s.node }) {
				searches = append(searches, s)
			}
		}
		stmt, ok := w.Parent(use.Node).(*ast.SwitchStmt)
		if !ok || stmt.Tag != use.Node {
			s := search{match: c.matches[i]}
			text, phrase := s.read(w, use.Node)
			add(s, text, phrase)
			continue
		}
		for _, clause := range stmt.Body.List {
			for _, option := range clause.(*ast.CaseClause).List {
				text, _ := fmtverb.Constant(w.TypesInfo, option)
				add(search{node: option, match: match{c.matches[i].Use, phrasesOf(w.Flow.Messages(), []string{text})}}, stmt.Tag, option)
			}
		}
	}
	return searches
}

// read takes a search apart.
func (s *search) read(w *mend.Writer, node ast.Node) (text, phrase ast.Expr) {
	switch node := node.(type) {
	case *ast.CallExpr:
		if w.IsCallOf(node, "strings", "Contains", "HasPrefix", "HasSuffix", "EqualFold") && len(node.Args) == 2 {
			s.node, text, phrase = node, node.Args[0], node.Args[1]
		}
	case *ast.BinaryExpr:
		if (node.Op == token.EQL || node.Op == token.NEQ) && w.IsPlainBool(node) {
			s.node, s.negated, text, phrase = node, node.Op == token.NEQ, node.X, node.Y
		}
	}
	if text == nil {
		return nil, nil
	}
	if w.TypesInfo.Types[text].Value != nil && !s.isCall() {
		text, phrase = phrase, text
	}
	if not, ok := w.Parent(node).(*ast.UnaryExpr); ok && not.Op == token.NOT {
		s.node, s.negated = not, !s.negated
	}
	return text, phrase
}

func (s *search) isCall() bool { _, ok := s.node.(*ast.CallExpr); return ok }

// follow finds the error that a text is that of.
func (s *search) follow(w *mend.Writer, text ast.Expr) bool {
	switch x := ast.Unparen(text).(type) {
	case *ast.Ident:
		values := w.Proof.Values(x)
		if v, ok := w.TypesInfo.Uses[x].(*types.Var); !ok || v.Kind() != types.LocalVar || len(values) != 1 {
			return false
		}
		s.texts = append(s.texts, x)
		return s.follow(w, values[0])
	case *ast.CallExpr:
		if w.IsCallOf(x, "strings", "ToLower", "ToUpper", "TrimSpace") {
			return s.follow(w, x.Args[0])
		}
		if s.err = w.ErrorOfText(x); s.err == nil && w.IsCallOf(x, "fmt", "Sprint") && len(x.Args) == 1 && gotype.IsError(w.TypesInfo.TypeOf(x.Args[0])) {
			s.err = x.Args[0]
		}
	}
	return s.err != nil && w.Sees(s.err, s.node.Pos())
}

// unusedAfter returns the declarations of the variables that the searches are the last uses of. One that cannot go is nil.
func unusedAfter(w *mend.Writer, groups [][]search) (unused []ast.Stmt) {
	var gone []ast.Node
	searches := slices.Concat(groups...)
	for _, s := range searches {
		if stmt := switchOf(w, s); stmt == nil {
			gone = append(gone, s.node)
		} else if !keepsCase(stmt, searches) {
			gone = append(gone, stmt.Tag)
		}
	}
	isUse := func(at mend.Cursor) bool {
		pos := at.Node().Pos()
		return !gosyntax.IsAssigned(at) && w.TypesInfo.Defs[at.Node().(*ast.Ident)] == nil && !slices.ContainsFunc(gone, func(n ast.Node) bool { return n.Pos() <= pos && pos < n.End() })
	}
	for range searches {
		for _, s := range searches {
			for _, text := range s.texts {
				mentions := w.Mentions(text)
				declaration := mentions[0].Parent().Node()
				if stmt := w.StmtOf(declaration); !slices.ContainsFunc(mentions, isUse) && !slices.Contains(gone, declaration) {
					names, _ := gosyntax.Sides(declaration)
					if len(names) != 1 || stmt == nil || stmt.End() != declaration.End() {
						stmt = nil // it cannot be removed
					}
					gone, unused = append(gone, declaration), append(unused, stmt)
				}
			}
		}
	}
	return unused
}
