package msgmatch

import (
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/mend"
)

// This file writes the tests that take the place of searches.

// rewrite replaces the searches of one condition, or only puts the tests before them.
func rewrite(w *mend.Writer, searches []search, keepsText bool) {
	var done []ast.Node
	cases := map[ast.Node][]string{}
	for _, s := range searches {
		w.Need(standsFor{s.match, names(s.targets), keepsText})
		stmt := switchOf(w, s)
		w.Require(stmt == nil || !keepsText)
		chain, op := chainOf(w, s)
		switch {
		case stmt != nil && !slices.Contains(done, ast.Node(stmt)):
			done = append(done, stmt)
			rewriteSwitch(w.At(stmt.Body), stmt, searches)
		case stmt == nil && !slices.Contains(done, ast.Node(chain)):
			done = append(done, chain)
			text := rewriteChain(w.At(chain), chain, op, searches, keepsText)
			// case strings.Contains(text, "quota"), strings.Contains(text, "429"):
			if clause, ok := w.Parent(chain).(*ast.CaseClause); ok && slices.Contains(cases[clause], text) {
				w.ReplaceRange(clause.List[slices.Index(clause.List, chain)-1].End(), chain.End(), "")
			} else {
				w.Replace(chain, text)
				cases[w.Parent(chain)] = append(cases[w.Parent(chain)], text)
			}
		}
	}
}

// chainOf returns the alternatives around a search, or the conjunction around a negated one.
func chainOf(w *mend.Writer, s search) (chain ast.Expr, op token.Token) {
	if chain, op = s.node, token.LOR; s.negated {
		op = token.LAND
	}
	for {
		switch parent := w.Parent(chain).(type) {
		case *ast.ParenExpr:
			chain = parent
		case *ast.BinaryExpr:
			if parent.Op != op {
				return chain, op
			}
			chain = parent
		default:
			return chain, op
		}
	}
}

// rewriteChain spells a chain that tests each status once, and before any text that is left.
func rewriteChain(w *mend.Writer, chain ast.Expr, op token.Token, searches []search, keepsText bool) string {
	var operands, tests []string
	at := -1
	for _, operand := range mend.Operands(chain, op) {
		if text, _ := new(search).read(w, strip(operand)); at < 0 && text != nil && gotype.IsText(w.TypesInfo.TypeOf(text)) {
			at = len(operands)
		}
		i := slices.IndexFunc(searches, func(s search) bool { return s.node == ast.Unparen(operand) && s.negated == (op == token.LAND) })
		if i < 0 || keepsText {
			operands = append(operands, w.Text(operand))
		}
		if i >= 0 {
			tests = addTests(w, tests, searches[i])
		}
	}
	tests = slices.DeleteFunc(tests, func(test string) bool { return slices.Contains(operands, test) })
	w.Require(len(tests) > 0 || !keepsText)
	operands = slices.Insert(operands, max(at, 0), tests...)
	separator := " " + op.String() + " "
	if strings.Contains(w.Text(chain), "\n") {
		separator = " " + op.String() + "\n\t" + w.Indent(chain)
	}
	text := strings.Join(operands, separator)
	around, isBinary := w.Parent(chain).(*ast.BinaryExpr)
	_, isUnary := w.Parent(chain).(*ast.UnaryExpr)
	bindsTighter := isUnary || isBinary && around.Op.Precedence() > token.LAND.Precedence()
	if bindsTighter && !strings.HasSuffix(text, ")") || (isUnary || isBinary) && len(operands) > 1 {
		text = "(" + text + ")"
	}
	return text
}

// strip returns an operand without its parentheses and its negation.
func strip(x ast.Expr) ast.Expr {
	if not, ok := ast.Unparen(x).(*ast.UnaryExpr); ok {
		return strip(not.X)
	}
	return ast.Unparen(x)
}

// switchOf returns the switch on a text of which a search is a case, or nil.
func switchOf(w *mend.Writer, s search) *ast.SwitchStmt {
	if _, isCase := w.Parent(s.node).(*ast.CaseClause); isCase {
		if stmt, ok := w.Parent(w.Parent(w.Parent(s.node))).(*ast.SwitchStmt); ok && stmt.Tag != nil {
			return stmt
		}
	}
	return nil
}

func keepsCase(stmt *ast.SwitchStmt, searches []search) bool {
	return slices.ContainsFunc(stmt.Body.List, func(clause ast.Stmt) bool {
		return slices.ContainsFunc(clause.(*ast.CaseClause).List, func(option ast.Expr) bool {
			return !slices.ContainsFunc(searches, func(s search) bool { return s.node == option })
		})
	})
}

// rewriteSwitch takes the text away from a switch, and gives each case a condition.
func rewriteSwitch(w *mend.Writer, stmt *ast.SwitchStmt, searches []search) {
	w.ReplaceRange(stmt.Tag.Pos(), stmt.Body.Lbrace, "")
	for _, clause := range stmt.Body.List {
		options := clause.(*ast.CaseClause).List
		var tests []string
		for _, option := range options {
			if i := slices.IndexFunc(searches, func(s search) bool { return s.node == option }); i >= 0 {
				tests = addTests(w, tests, searches[i])
			} else {
				tests = append(tests, w.Text(stmt.Tag)+" == "+w.Text(option))
			}
		}
		if len(options) > 0 {
			w.Replace(check.Span{From: options[0].Pos(), To: options[len(options)-1].End()}, strings.Join(tests, ", "))
		}
	}
}

func addTests(w *mend.Writer, tests []string, s search) []string {
	for _, t := range s.targets {
		if test := testFor(w, w.Text(s.err), t, s.negated); !slices.Contains(tests, test) {
			tests = append(tests, test)
		}
	}
	return tests
}

func testFor(w *mend.Writer, err string, t target, negated bool) string {
	var sought string
	switch s := t.Sentinel; {
	case s == nil:
		sought = w.Name("context", t.ContextError)
	case s.IsBase || !w.Genkit.HasStatus:
		return w.TestStatus(err, s.Status, !negated)
	case s.PackagePath == w.Pkg.Path():
		w.Require(gotype.IsGlobal(w.Lookup(s.Name)))
		sought = s.Name
	default:
		_, inGenkit, _ := genkit.Split(s.PackagePath)
		isImported := slices.Contains([]string{"ai", "ai/exp", genkit.StatusPackage}, inGenkit)
		for _, imported := range w.Pkg.Imports() {
			isImported = isImported || imported.Path() == s.PackagePath
		}
		w.Require(isImported && token.IsExported(s.Name) && path.Base(s.PackagePath) == s.PackageName)
		sought = w.Name(s.PackagePath, s.Name)
	}
	test := w.Name("errors", "Is") + "(" + err + ", " + sought + ")"
	if negated {
		return "!" + test
	}
	return test
}
