package retry

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/trackers/retries"
	"github.com/statuslint/statuslint/internal/mend"
)

// transientHelper accepts the statuses that may pass, and those that the attempts do something about.
func transientHelper(mended domain.Classes) mend.Helper {
	h := mend.Helper{
		Names: []string{"isTransient", "isTransientStatus"}, Doc: "reports whether another attempt may succeed. An error with no status counts.", Takes: "error", Gives: "bool",
	}
	if mended != 0 {
		h.Names = []string{"isWorthRetrying", "isWorthAnotherAttempt"}
		h.Doc = "reports whether a later or an amended request may succeed. An error with no status counts."
	}
	h.Write = func(w *mend.Writer) (_ string, body []string) {
		var names []string
		for _, s := range (domain.Transient | mended).Statuses() {
			names = append(names, w.StatusName(s))
		}
		status := "genkitErr.Status"
		if w.Genkit.HasStatus {
			status = w.Status("Of") + "(err)"
		} else {
			declaration, test := w.FindStatus("genkitErr", "GenkitError")
			body = slices.Concat([]string{declaration}, mend.If("!"+test, "return true"))
		}
		return "(err error) bool", append(body, "switch "+status+" {", "case "+strings.Join(names, ", ")+":", "\treturn true", "}", "return false")
	}
	return h
}

func fix(pass *check.Pass, use *event.Use, m mistake) *check.Fix {
	retry := use.Detail.(retries.Retry)
	call, ok := use.Node.(*ast.CallExpr)
	switch {
	case !ok || m == restarted || use.Helper.GetsError:
		return nil
	case m == hasty:
		return waitFix(pass, call, retry)
	}
	return stopFix(pass, call, retry, use.Origins)
}

// stopFix ends the attempts after a failure that will not pass.
//
//	if !isTransient(err) {
//		return "", err
//	}
func stopFix(pass *check.Pass, call *ast.CallExpr, retry retries.Retry, origins []*domain.Origin) *check.Fix {
	return mend.ForGenkit(pass, call, func(w *mend.Writer) *check.Fix {
		mended := retry.Mended & permanent & domain.AnyStatus
		helper := w.Call(transientHelper(mended))
		// If the function asks it already, asking again will not help.
		w.Require(!strings.Contains(w.Text(w.Function(call).Node()), helper+"(") && (mended == 0 || retry.Library == retries.Library{}))
		switch {
		case retry.Library.Path != "":
			stopLibrary(w, call, retry.Library, helper)
		case retry.Library != retries.Library{}:
			return nil
		case retry.Form == retries.Loop:
			stopLoop(w, call, helper, mended != 0)
		default:
			stopSecondCall(w, call, origins, helper)
		}
		return w.Fix("Try again only after a failure that may pass")
	})
}

// stopSecondCall puts a test above the second call or the recursion, which follows a failure with the origins.
func stopSecondCall(w *mend.Writer, second *ast.CallExpr, origins []*domain.Origin, helper string) {
	stmt := w.StmtOf(second)
	if !w.Require(stmt != nil) {
		return
	}
	err, ok := w.Holder(stmt, origins).(*ast.Ident)
	if !w.Require(ok) {
		return
	}
	test := helper + "(" + err.Name + ")"
	branch, ok := w.Parent(w.Parent(stmt)).(*ast.IfStmt)
	ok = ok && branch.Body == w.Parent(stmt) && slices.ContainsFunc(mend.Operands(branch.Cond, token.LAND), func(x ast.Expr) bool { return w.ComparesWithNil(x, err, token.NEQ) })
	// Below the branch the error is looked at again, or else it would pass for a success.
	if ok && branch.Else == nil && w.Next(branch) != nil && w.Reads(w.Next(branch), err) && (w.Fails(w.Next(branch)) || w.TestOf(w.Next(branch), err) == w.Next(branch)) {
		w.Insert(branch.Cond.End(), " && "+test)
		return
	}
	if test = "!" + test; ok {
		stmt = branch.Body.List[0]
	} else if !w.Proof.IsSetAt(err, second) {
		test = err.Name + " != nil && " + test
	}
	w.Before(stmt, mend.If(test, w.Return(stmt, err.Name))...)
}

// listFix takes an entry off the Statuses of middleware.Retry.
func listFix(pass *check.Pass, entry ast.Node) *check.Fix {
	w := mend.New(pass, entry)
	list, ok := w.Parent(entry).(*ast.CompositeLit)
	// An empty list stands for the usual statuses.
	if !ok || len(list.Elts) < 2 {
		return nil
	}
	if i := slices.Index(list.Elts, entry.(ast.Expr)); i+1 < len(list.Elts) {
		w.ReplaceRange(entry.Pos(), list.Elts[i+1].Pos(), "")
	} else {
		w.ReplaceRange(list.Elts[i-1].End(), entry.End(), "")
	}
	return w.Fix("Take the status off the list")
}
