package sentinel

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/trackers/errortests"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/mend"
)

// No fix here is safe: errors.Is is meant to match more, and what it matches may then pass for a success.

// comparisonOf returns how a comparison is written, where a finding of it stands, and its fix.
func comparisonOf(pass *check.Pass, t errortests.Test) (operator string, at analysis.Range, fix func() *check.Fix) {
	if expr, ok := t.Node.(*ast.BinaryExpr); ok {
		return expr.Op.String(), expr, func() *check.Fix { return comparisonFix(pass, expr, t.X.Expr, t.Target.Expr) }
	}
	stmt := pass.Cursor(t.Node).Parent().Parent().Parent().Node().(*ast.SwitchStmt)
	return "switch", check.Span{From: stmt.Pos(), To: stmt.Tag.End()}, func() *check.Fix { return switchFix(pass, stmt) }
}

// comparisonFix rewrites
//
//	err != status.ErrNotFound
//	!errors.Is(err, status.ErrNotFound)
func comparisonFix(pass *check.Pass, expr *ast.BinaryExpr, err, sentinel ast.Expr) *check.Fix {
	if !pass.IsPlainBool(expr) {
		return nil
	}
	call, edits := edit.Qualify(pass.Pass, expr.Pos(), "errors", "Is")
	if call += "Is("; expr.Op == token.NEQ {
		call = "!" + call
	}
	from, to := expr.X.End(), expr.Y.Pos()
	if err == expr.X {
		edits = append(edits, edit.Insert(expr.Pos(), call), edit.ReplaceRange(from, to, ", "), edit.Insert(expr.End(), ")"))
	} else {
		from = expr.Pos()
		edits = append(edits, edit.ReplaceRange(from, to, call), edit.Insert(expr.End(), ", "+edit.Text(pass.Pass, sentinel)+")"))
	}
	if edit.HasComment(pass.File(expr), from, to) {
		return nil
	}
	return &check.Fix{Message: "Use errors.Is", Edits: edits}
}

// switchFix rewrites
//
//	switch err { case nil: ...; case status.ErrNotFound: ... }
//	switch { case err == nil: ...; case errors.Is(err, status.ErrNotFound): ... }
func switchFix(pass *check.Pass, stmt *ast.SwitchStmt) *check.Fix {
	// Any other tag would be evaluated once for each case.
	err, ok := stmt.Tag.(*ast.Ident)
	if !ok || edit.HasComment(pass.File(stmt), err.Pos(), stmt.Body.Lbrace) {
		return nil
	}
	prefix, edits := edit.Qualify(pass.Pass, err.Pos(), "errors", "Is")
	edits = append(edits, edit.Delete(err.Pos(), stmt.Body.Lbrace))
	var earlier []*domain.Origin
	for _, clause := range stmt.Body.List {
		for _, option := range clause.(*ast.CaseClause).List {
			// Below its parent, the case of a subtype would never be reached.
			if sentinel := pass.Flow.At(option).AsSentinel(); sentinel != nil {
				if slices.ContainsFunc(earlier, sentinel.IsSubtypeOf) {
					return nil
				}
				earlier = append(earlier, sentinel)
			}
			if genkit.IsSentinel(pass.TypesInfo.TypeOf(option)) || pass.Flow.At(option).AsSentinel() != nil {
				edits = append(edits, edit.Insert(option.Pos(), prefix+"Is("+err.Name+", "), edit.Insert(option.End(), ")"))
			} else {
				edits = append(edits, edit.Insert(option.Pos(), err.Name+" == "))
			}
		}
	}
	return &check.Fix{Message: "Use errors.Is in each case", Edits: edits}
}

// swapFix puts the arguments of errors.Is in order.
func swapFix(pass *check.Pass, err, target ast.Expr) *check.Fix {
	return &check.Fix{Message: "Swap the arguments", Edits: []analysis.TextEdit{
		edit.Replace(err, edit.Text(pass.Pass, target)), edit.Replace(target, edit.Text(pass.Pass, err)),
	}}
}

// uncheckedFix wraps an error only if there is one.
//
//	return text, fmt.Errorf("generate: %w", err)
//
//	if err != nil {
//		return text, fmt.Errorf("generate: %w", err)
//	}
//	return text, nil
func uncheckedFix(pass *check.Pass, err ast.Expr) *check.Fix {
	w := mend.New(pass, err)
	wrapper := w.Parent(err)
	r, ok := w.Parent(wrapper).(*ast.ReturnStmt)
	if !ok || r.Results[len(r.Results)-1] != wrapper || !w.InBlock(r) {
		return nil
	}
	// With no result to give, a success would be a mistake too.
	w.Require(len(r.Results) == 1 || mend.IsPlace(r.Results[0]) && !w.TypesInfo.Types[r.Results[0]].IsNil())
	start := w.Text(check.Span{From: r.Pos(), To: wrapper.Pos()})
	condition, failure := w.Text(err)+" != nil", w.Text(r)
	if !mend.IsPlace(err) {
		w.Require(len(r.Results) == 1 && !strings.Contains(failure, "err"))
		condition = "err := " + w.Text(err) + "; err != nil"
		failure = w.Text(check.Span{From: r.Pos(), To: err.Pos()}) + "err" + w.Text(check.Span{From: err.End(), To: r.End()})
	}
	w.Replace(r, strings.Join(append(mend.If(condition, failure), start+"nil"), "\n"+w.Indent(r)))
	return w.Fix("Wrap the error only if there is one")
}
