package retry

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/retries"
	"github.com/statuslint/statuslint/internal/mend"
)

// stopLibrary tells a library which failures to give up on: by an option, or in each return of the operation.
func stopLibrary(w *mend.Writer, call *ast.CallExpr, library retries.Library, helper string) {
	pkg, member, _ := strings.Cut(library.Control, ".")
	control := w.NameAs(library.Path, pkg, member)
	if library.Traits&models.TakesFilter != 0 {
		w.Require(!call.Ellipsis.IsValid() && w.Callee(call).Signature().Variadic() && !strings.Contains(w.Text(call), member))
		// The filter would take the place of the library's own.
		w.Require(!strings.Contains(w.Text(w.File(call)), "Unrecoverable("))
		w.Insert(call.Args[len(call.Args)-1].End(), ", "+control+"("+helper+")")
		return
	}
	operation := operationOf(w, call)
	if !w.Require(operation != nil) {
		return
	}
	for _, r := range domain.Filter(w.Returns(operation), func(r *ast.ReturnStmt) bool { return w.Fails(r) }) {
		w, last := w.At(r), r.Results[len(r.Results)-1]
		wrapper, _ := last.(*ast.CallExpr)
		switch model := models.Of(w.Callee(wrapper)); {
		case model.Has(models.InvitesRetry):
			giveUp(w, r, wrapper.Args[0], helper, "%s")
		case library.Traits&models.NeedsInvitation == 0 && !model.Has(models.StopsRetries) && mayHaveStatus(w, last):
			giveUp(w, r, last, helper, control+"(%s)")
		}
	}
}

func mayHaveStatus(w *mend.Writer, x ast.Expr) bool {
	return slices.ContainsFunc(w.Flow.At(x).Origins, func(o *domain.Origin) bool { return o.May&domain.AnyStatus != 0 })
}

// operationOf returns the function literal that a call is given, directly or in a variable, or nil.
func operationOf(w *mend.Writer, call *ast.CallExpr) *ast.FuncLit {
	i := slices.IndexFunc(call.Args, func(x ast.Expr) bool { return gotype.ProducesErrors(w.TypesInfo.TypeOf(x)) })
	if i < 0 {
		return nil
	}
	operation := call.Args[i]
	if values := w.Proof.Values(operation); len(values) == 1 && len(w.Mentions(operation)) == 2 {
		operation = values[0]
	}
	literal, ok := operation.(*ast.FuncLit)
	if !ok || w.File(literal) != w.File(call) || literal.Pos() < w.Function(call).Node().Pos() {
		return nil
	}
	return literal
}

// giveUp puts a return for a failure that will not pass above r, which passes on failure. format makes the error that it gives.
func giveUp(w *mend.Writer, r *ast.ReturnStmt, failure ast.Expr, helper, format string) {
	guard := func(err, given string, mayBeNil bool) []string {
		test := "!" + helper + "(" + err + ")"
		if mayBeNil {
			test = err + " != nil && " + test
		}
		return mend.If(test, w.Return(r, strings.Replace(format, "%s", given, 1)))
	}
	call, _ := failure.(*ast.CallExpr)
	switch {
	case mend.IsPlace(failure):
		w.Before(r, guard(w.Text(failure), w.Text(failure), w.Flow.At(failure).Nil != domain.NotNil)...)
	case call != nil && models.RoleOf(w.Callee(call)) == models.FormatWrapping:
		i := slices.IndexFunc(call.Args, func(x ast.Expr) bool { return mend.IsPlace(x) && mayHaveStatus(w, x) })
		if w.Require(i >= 0) {
			w.Before(r, guard(w.Text(call.Args[i]), w.Text(call), false)...)
		}
	default:
		// return generate()
		names := "err"
		if results := gosyntax.EnclosingSignature(w.TypesInfo, w.Cursor(r)).Results().Len(); results > 1 {
			names = w.FreeName(r, "result") + ", err"
			w.Require(results == 2)
		}
		w.Require(len(r.Results) == 1 && failure == r.Results[0] && mend.EndsInError(w.TypesInfo.TypeOf(failure)))
		assign := token.DEFINE
		if err := w.Lookup("err"); err != nil && names == "err" && err.Parent() == edit.ScopeAt(w.Pass.Pass, r.Pos()) {
			assign = token.ASSIGN
		}
		w.ReplaceRange(r.Pos(), failure.Pos(), names+" "+assign.String()+" ")
		w.After(r, append(guard("err", "err", true), "return "+names)...)
	}
}
