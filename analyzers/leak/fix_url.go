package leak

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/credentials"
	"github.com/statuslint/statuslint/internal/mend"
)

// urlFix takes the URL out of the error that is passed on at a node.
//
//	var urlErr *url.Error
//	if errors.As(err, &urlErr) {
//		err = urlErr.Err
//	}
func urlFix(pass *check.Pass, node ast.Node) *check.Fix {
	w := mend.New(pass, node)
	var errs []*ast.Ident
	for n := range ast.Preorder(node) {
		if id, ok := n.(*ast.Ident); ok && mend.EndsInError(w.TypesInfo.TypeOf(id)) && models.Of(w.Callee(w.Source(id))).Has(models.PrintsURL) {
			errs = append(errs, id)
		}
	}
	stmt := w.StmtOf(node)
	showsURL := func(use *event.Use) bool { _, ok := use.Source(); return ok && use.Node == node }
	if len(errs) != 1 || slices.ContainsFunc(errflow.Uses[credentials.Expose](pass.Flow), showsURL) || stmt == nil || !w.Sees(errs[0], stmt.Pos()) {
		return nil
	}
	// A log before it would hold the credential too.
	if first := w.FirstUnder(stmt, errs[0]); w.Logs(first) && w.Next(first) == stmt {
		stmt = first
	}
	err, name, pkg := errs[0].Name, w.FreeName(stmt, "urlErr"), "url"
	if w.Lookup(pkg) != nil {
		pkg = "neturl"
	}
	w.Before(stmt, slices.Concat(
		[]string{"var " + name + " *" + w.NameAs("net/url", pkg, "Error")},
		mend.If(fmt.Sprintf("%s(%s, &%s)", w.Name("errors", "As"), err, name), fmt.Sprintf("%s = %s.Err // the URL holds a credential", err, name)),
	)...)
	return w.Fix("Keep the URL out of the error")
}
