package sentinel

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/trackers/errortests"
	"github.com/statuslint/statuslint/internal/mend"
)

// assertionFix rewrites an assertion with two results, or a type switch with one type.
//
//	if e, ok := err.(*status.Error); ok {
//
//	var e *status.Error
//	if errors.As(err, &e) {
func assertionFix(pass *check.Pass, t errortests.Test) *check.Fix {
	w := mend.New(pass, t.X.Expr)
	assertion, ok := w.Parent(t.X.Expr).(*ast.TypeAssertExpr)
	if !ok {
		return nil
	}
	if assertion.Type == nil {
		return typeSwitchFix(w, assertion, t.Target.Expr)
	}
	stmt, ok := w.Parent(assertion).(*ast.AssignStmt)
	if !ok || len(stmt.Lhs) != 2 || len(stmt.Rhs) != 1 {
		return nil
	}
	err, kind, found, flag := w.Text(assertion.X), w.Text(assertion.Type), w.Text(stmt.Lhs[0]), w.Text(stmt.Lhs[1])
	if w.HasGo("go1.26") && gotype.IsError(t.Target.Type) {
		w.Replace(assertion, w.Name("errors", "AsType")+"["+kind+"]("+err+")")
		return w.Fix("Use errors.AsType")
	}
	id, _ := stmt.Lhs[0].(*ast.Ident)
	isNew := found != "_" && w.TypesInfo.Defs[id] != nil
	// if err, ok := err.(*status.Error); ok {
	if isNew && w.Lookup(found) != nil && strings.Contains(err, found) {
		found = w.FreeName(stmt, variableFor(t.Target.Type))
		for _, use := range w.Mentions(id)[1:] {
			w.Replace(use.Node(), found)
		}
	}
	target := "&" + found
	if found == "_" {
		target = "new(" + kind + ")"
	}
	search := w.Name("errors", "As") + "(" + err + ", " + target + ")"
	branch, isTested := w.Parent(stmt).(*ast.IfStmt)
	switch {
	case isTested && len(w.Mentions(stmt.Lhs[1])) == 2 && w.Reads(branch.Cond, stmt.Lhs[1]):
		// The flag must come before any use of what is found.
		use := w.Mentions(stmt.Lhs[1])[1].Node()
		w.Require(found == "_" || len(w.Mentions(id)) < 2 || w.Mentions(id)[1].Node().Pos() > use.Pos())
		w.Require(found == "_" || use.Pos() <= branch.Cond.Pos()+1)
		w.Replace(use, search)
		if isNew && (!w.InBlock(branch) || !w.IsFree(branch, found)) {
			w.Replace(stmt, found+" := ("+kind+")(nil)")
		} else if w.ReplaceRange(stmt.Pos(), branch.Cond.Pos(), ""); isNew {
			w.Before(branch, "var "+found+" "+kind)
		}
	case flag == "_":
		w.Replace(stmt, "_ = "+search)
	default:
		operator := "="
		if w.TypesInfo.Defs[gosyntax.IdentOf(stmt.Lhs[1])] != nil {
			operator = ":="
		}
		w.Replace(stmt, flag+" "+operator+" "+search)
	}
	if isNew && (!isTested || flag == "_" || len(w.Mentions(stmt.Lhs[1])) != 2) {
		w.Require(w.InBlock(stmt) || w.StmtOf(stmt) != nil && w.IsFree(w.StmtOf(stmt), found))
		w.Before(w.StmtOf(stmt), "var "+found+" "+kind)
	}
	// A variable that is there already would keep its value if nothing is found.
	w.Require(gotype.IsPointer(t.Target.Type) && (isNew || found == "_"))
	return w.Fix("Use errors.As")
}

func typeSwitchFix(w *mend.Writer, assertion *ast.TypeAssertExpr, kind ast.Expr) *check.Fix {
	stmt, ok := w.Parent(w.Parent(assertion)).(*ast.TypeSwitchStmt)
	if !ok || !mend.IsPlace(assertion.X) || !gotype.IsPointer(w.TypesInfo.TypeOf(kind)) {
		return nil
	}
	err := w.Text(assertion.X)
	var declarations []string
	w.KeepUses() // the switch's variable goes with its uses
	for _, clause := range stmt.Body.List {
		clause := clause.(*ast.CaseClause)
		uses, name := w.Proof.Mentions()[w.TypesInfo.Implicits[clause]], err
		for _, option := range clause.List {
			t := w.TypesInfo.TypeOf(option)
			switch {
			case w.TypesInfo.Types[option].IsNil():
				w.Replace(option, err+" == nil")
			case len(uses) == 0 || len(clause.List) > 1:
				w.Replace(option, w.Name("errors", "As")+"("+err+", new("+w.Text(option)+"))")
			default:
				name = w.FreeName(stmt, variableFor(t))
				declarations = append(declarations, "var "+name+" "+w.Text(option))
				w.Replace(option, w.Name("errors", "As")+"("+err+", &"+name+")")
			}
			w.Require(w.TypesInfo.Types[option].IsNil() || gotype.IsError(t) || types.IsInterface(t))
		}
		for _, use := range uses {
			w.Replace(use.Node(), name)
		}
	}
	w.Require(len(slices.Compact(slices.Sorted(slices.Values(declarations)))) == len(declarations))
	w.Before(stmt, declarations...)
	w.Require(stmt.Init == nil)
	w.ReplaceRange(stmt.Assign.Pos(), stmt.Body.Lbrace, "")
	return w.Fix("Use errors.As in each case")
}

// variableFor names a variable after its type of error, as statusErr or pathErr.
func variableFor(t types.Type) string {
	named := gotype.Named(t)
	if named == nil || named.Obj().Pkg() == nil {
		return "target"
	}
	words := guess.Words(named.Obj().Name())
	if len(words) == 1 {
		words[0] = named.Obj().Pkg().Name()
	}
	return words[0] + "Err"
}
