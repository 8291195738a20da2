package deprecated

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/genkit"
)

// checkStackReads reports e.Details["stack"], which only core.NewError still fills.
func (c *checker) checkStackReads() {
	var reads []inspector.Cursor
	for _, field := range c.errorFields("Details") {
		entry := field.Parent()
		if field.ParentEdgeKind() != edge.IndexExpr_X {
			continue
		}
		key, _ := c.constantText(entry.Node().(*ast.IndexExpr).Index)
		switch {
		case key != models.StackKey:
		case gosyntax.IsWritten(entry):
			return // the package fills it itself
		case !c.isFromOldConstructor(field.Node().(*ast.SelectorExpr).X) && !c.callsStack(gosyntax.EnclosingFunc(entry)):
			reads = append(reads, entry)
		}
	}
	for _, entry := range reads {
		c.Report(check.Finding{Range: entry.Node(), Message: `Details["stack"] is missing from the errors that Genkit and status.Errorf make; call Stack()`})
	}
}

// isFromOldConstructor reports whether err is always fresh from core.NewError, whose own finding speaks of the stack.
func (c *checker) isFromOldConstructor(err ast.Expr) bool {
	values := c.Proof.Values(err)
	return len(values) > 0 && !slices.ContainsFunc(values, func(value ast.Expr) bool {
		call := c.constructorOf(value)
		return call == nil || genkit.Symbol(c.Proof.Object(call.Fun)) != "core.NewError"
	})
}

// callsStack reports whether a function also asks for the stack in the new way.
func (c *checker) callsStack(function inspector.Cursor) bool {
	for call := range function.Preorder((*ast.CallExpr)(nil)) {
		if genkit.Symbol(c.Proof.Object(call.Node().(*ast.CallExpr).Fun)) == "core/status.Error.Stack" {
			return true
		}
	}
	return false
}
