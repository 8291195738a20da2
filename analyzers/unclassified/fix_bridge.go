package unclassified

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// bridge classifies the failure of an RPC by its code, before the return that passes it on.
// The guard leaves a bare cancellation and a plain error as they are.
//
//	if s, ok := grpcstatus.FromError(err); ok {
//		return nil, status.Errorf(status.Base(status.FromCode(int(s.Code()))), "%w", err)
//	}
func (w *writer) bridge(o *domain.Origin) bool {
	err, exit := w.exitOnFailure()
	if exit == nil {
		return false
	}
	message, ok := w.messageOf(exit.Results[len(exit.Results)-1], err)
	if !ok {
		return false
	}
	guard, code := w.guard(models.ProtocolOfFailure(o.Provider), exit, err.Name)
	returning := func(status string) string {
		var results []string
		for _, result := range exit.Results[:len(exit.Results)-1] {
			results = append(results, w.Text(result))
		}
		return "return " + strings.Join(append(results, fmt.Sprintf("%s(%s, %s)", w.constructor(), status, message)), ", ")
	}
	if w.Genkit.HasStatus {
		w.Before(exit, guard, "\t"+returning(w.named(fmt.Sprintf("%s(int(%s))", w.Status("FromCode"), code))), "}")
		return true
	}
	// The old API has a table from a status to its code, and none the other way.
	name, known, number := w.FreeName(exit, "statusName"), w.FreeName(exit, "known"), w.FreeName(exit, "number")
	w.Before(exit,
		guard,
		fmt.Sprintf("\t%s := %s(%s)", name, w.Status("StatusName"), w.Status("UNKNOWN")),
		fmt.Sprintf("\tfor %s, %s := range %s {", known, number, w.Status("StatusNameToCode")),
		fmt.Sprintf("\t\tif %s == int(%s) {", number, code),
		"\t\t\t"+name+" = "+known,
		"\t\t}",
		"\t}",
		"\t"+returning(name),
		"}",
	)
	return true
}

// guard returns the line that opens a block for an error with a code, and the expression that gives the code there.
func (w *writer) guard(p models.Protocol, exit ast.Stmt, err string) (line, code string) {
	qualify := w.At(exit).NameAs
	if p.Reads(models.GRPC) {
		s, ok := w.FreeName(exit, "s"), w.FreeName(exit, "ok")
		return fmt.Sprintf("if %s, %s := %s(%s); %[2]s {", s, ok, qualify(models.GRPCStatusPath, "grpcstatus", "FromError"), err), s + ".Code()"
	}
	path := models.ConnectPath
	if p == models.ConnectV2 {
		path = models.ConnectV2Path
	}
	code = w.FreeName(exit, "code")
	return fmt.Sprintf("if %s := %s(%s); %[1]s != %[4]s {", code, qualify(path, "connect", "CodeOf"), err, qualify(path, "connect", "CodeUnknown")), code
}

// exitOnFailure finds the variable and the return in
//
//	answer, err := call
//	if err != nil {
//		...
//		return nil, err
//	}
func (w *writer) exitOnFailure() (err *ast.Ident, exit *ast.ReturnStmt) {
	cursor := w.Cursor(w.call).Parent()
	assignment, ok := cursor.Node().(*ast.AssignStmt)
	if !ok || len(assignment.Rhs) != 1 {
		return nil, nil
	}
	err, _ = assignment.Lhs[len(assignment.Lhs)-1].(*ast.Ident)
	next, hasNext := cursor.Parent(), true
	if cursor.ParentEdgeKind() != edge.IfStmt_Init {
		next, hasNext = cursor.NextSibling()
	}
	// A stream's loop looks for io.EOF first.
	for ; err != nil && hasNext; next, hasNext = next.NextSibling() {
		branch, ok := next.Node().(*ast.IfStmt)
		if !ok || (branch.Init != nil && branch.Init != assignment) || len(branch.Body.List) == 0 {
			break
		}
		exit, ok = branch.Body.List[len(branch.Body.List)-1].(*ast.ReturnStmt)
		if ok && w.ComparesWithNil(branch.Cond, err, token.NEQ) && len(exit.Results) > 0 && w.BecomesError(exit.Results[len(exit.Results)-1]) {
			return err, exit
		}
	}
	return nil, nil
}

// messageOf spells the format and the operands that give the text of a result, which is err or fmt.Errorf of it.
func (w *writer) messageOf(result ast.Expr, err *ast.Ident) (message string, ok bool) {
	if w.IsSame(result, err) {
		return fmt.Sprintf("%q, %s", w.wrapVerb(), err.Name), true
	}
	call, ok := result.(*ast.CallExpr)
	if !ok || !w.IsCallOf(call, "fmt", "Errorf") || call.Ellipsis.IsValid() ||
		!slices.ContainsFunc(call.Args, func(x ast.Expr) bool { return w.IsSame(x, err) }) {
		return "", false
	}
	if format := w.TypesInfo.Types[call.Args[0]].Value; format == nil || format.Kind() != constant.String {
		return "", false
	}
	message = w.Text(call.Args[0])
	if !w.Genkit.HasStatus {
		message, ok = w.withoutWrapVerb(call.Args)
	}
	for _, operand := range call.Args[1:] {
		message += ", " + w.Text(operand)
	}
	return message, ok
}
