package leak

import (
	"fmt"
	"go/ast"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

// fix rewrites
//
//	http.Error(w, err.Error(), 500)
//
//	message, _ := status.PublicMessage(err)
//	http.Error(w, message, status.Of(err).HTTPCode())
//
// Once the response has begun, the code stays.
func fix(pass *check.Pass, use *event.Use) *check.Fix {
	call, ok := use.Node.(*ast.CallExpr)
	if !ok || !pass.Flow.Genkit.HasStatus || !pass.IsCallOf(call, "net/http", "Error") || len(call.Args) != 3 {
		return nil
	}
	stmt := pass.Cursor(call).Parent()
	_, isStatement := stmt.Node().(*ast.ExprStmt)
	_, position := stmt.ParentEdge()
	parts := fmtverb.Parts(call.Args[1])
	text := parts[len(parts)-1]
	err, isVariable := pass.ErrorOfText(text).(*ast.Ident)
	// A code in a variable is somebody's decision, and might be left unused.
	if !isStatement || position < 0 || !isVariable || pass.TypesInfo.Types[call.Args[2]].Value == nil ||
		edit.HasComment(pass.File(call), call.Args[1].Pos(), call.Args[2].End()) {
		return nil
	}
	if pass.Proof.HasGoto(call) {
		return nil // it may not jump over a declaration
	}
	name := pass.FreeName(stmt.Node(), "message")
	prefix, edits := edit.Qualify(pass.Pass, call.Pos(), pass.Flow.Genkit.StatusPath(), "PublicMessage")
	indent := strings.Repeat("\t", pass.Fset.Position(call.Pos()).Column-1)
	edits = append(edits,
		edit.Replace(call.Fun, fmt.Sprintf("%s, _ := %sPublicMessage(%s)\n%s%s", name, prefix, err.Name, indent, edit.Text(pass.Pass, call.Fun))),
		edit.Replace(text, name),
	)
	if send, _ := use.Detail.(domain.Send); !send.SetsCode {
		return &check.Fix{Message: "Send the public message", Edits: edits}
	}
	code := edit.Replace(call.Args[2], fmt.Sprintf("%sOf(%s).HTTPCode()", prefix, err.Name))
	return &check.Fix{Message: "Send the public message and the error's HTTP code", Edits: append(edits, code)}
}
