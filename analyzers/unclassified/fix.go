package unclassified

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/responses"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rpc"
	"github.com/statuslint/statuslint/internal/mend"
)

// fix gives the error o, which is made at a node, the status that it lacks.
func fix(pass *check.Pass, at ast.Node, r rule, o *domain.Origin) *check.Fix {
	call, ok := at.(*ast.CallExpr)
	if !ok {
		return nil
	}
	return mend.ForGenkit(pass, call, func(w *mend.Writer) *check.Fix {
		w.Require(r.fix(&writer{w, call}, o))
		if w.Genkit.HasStatus {
			return w.Fix("Classify the error with status.Errorf")
		}
		return w.Fix("Classify the error with core.NewError")
	})
}

// giving is the fix that gives a constant status.
func giving(s codes.Status) func(*writer, *domain.Origin) bool {
	return func(w *writer, _ *domain.Origin) bool { return w.classify(w.constant(s)) }
}

// makeOrdinary turns a core.NewPublicError that has no details into a core.NewError.
func (w *writer) makeOrdinary(*domain.Origin) bool {
	call := w.call
	if models.RoleOf(typeutil.StaticCallee(w.TypesInfo, call)) != models.NewPublicError || len(call.Args) != 3 || !w.TypesInfo.Types[call.Args[2]].IsNil() {
		return false
	}
	w.ReplaceRange(call.Args[1].End(), call.Args[2].End(), "")
	return w.rebuild(w.Text(call.Args[0]), call.Args[1:], false)
}

// keepCode gives the status that has the name of an RPC error's code.
func (w *writer) keepCode(o *domain.Origin) bool {
	code, isConstant := rpc.CodeOf(o)
	return isConstant && w.classify(w.constant(code))
}

// followCode replaces a constant status with that of the response.
func (w *writer) followCode(o *domain.Origin) bool {
	contradiction, isKnown := responses.ContradictionOf(o)
	return isKnown && contradiction.Protocol == models.NoProtocol && w.classifyByCode(true)
}

func (w *writer) classifyResponse(o *domain.Origin) bool {
	if o.Provider != domain.HTTPResponse {
		return w.classifySDKError(o)
	}
	return w.classifyByCode(o.May&timeout != 0)
}

// classifyOverload gives a status to a 429 and a 503 alone, since any other code is not the fault of the flow's client.
//
//	statusName := status.Internal
//	switch resp.StatusCode {
//	case 429:
//		statusName = status.ResourceExhausted
//	…
func (w *writer) classifyOverload(o *domain.Origin) bool {
	if list := o.May.HTTPCodes(); len(list) == 1 {
		return w.classify(w.constant(codes.FromHTTPCode(list[0])))
	}
	stmt, code := w.StmtOf(w.call), codeAtHand(w.Pass, w.call)
	if stmt == nil || code == nil || !w.Sees(code, stmt.Pos()) {
		return false
	}
	variable := w.FreeName(stmt, "statusName")
	lines := []string{variable + " := " + w.StatusName(codes.Internal), "switch " + types.ExprString(code) + " {"}
	for _, n := range (o.May & overload).HTTPCodes() {
		lines = append(lines, fmt.Sprintf("case %d:", n), "\t"+variable+" = "+w.StatusName(codes.FromHTTPCode(n)))
	}
	w.Before(stmt, append(lines, "}")...)
	return w.classify(w.named(variable))
}

// classify rewrites the call to build an error with a status, which is spelt as the constructor takes it.
//
//	errors.New("no name")
//	status.Errorf(status.ErrInvalidArgument, "no name")
func (w *writer) classify(status string) bool {
	call, info := w.call, w.TypesInfo
	model := models.Of(typeutil.StaticCallee(info, call))
	if len(call.Args) == 0 || call.Ellipsis.IsValid() {
		return false
	}
	switch model.Role {
	case models.Errorf, models.PublicErrorf, models.NewError:
		if model.Role == models.NewError && w.Genkit.HasStatus {
			return false // deprecated has the finding that comes first
		}
		w.Replace(call.Args[0], status)
		return true
	case models.NewRPCError:
		return len(call.Args) >= 2 && w.rebuild(status, call.Args[1:], model.Has(models.TakesFormat))
	case models.NewText:
		return w.rebuild(status, call.Args, false)
	case models.FormatWrapping:
		return w.rebuild(status, call.Args, true)
	}
	return false
}

// rebuild replaces the call's callee, and any arguments before its message, with Genkit's constructor and a status.
func (w *writer) rebuild(status string, message []ast.Expr, isFormat bool) bool {
	text, format := w.TypesInfo.Types[message[0]].Value, ""
	switch {
	case !w.BecomesError(w.call) || (isFormat && text == nil):
		return false
	case isFormat && !w.Genkit.HasStatus && strings.Contains(constant.StringVal(text), "%w"):
		plain, ok := w.withoutWrapVerb(message)
		if !ok || !w.Genkit.KeepsCauses {
			return false
		}
		w.Replace(message[0], plain)
	case isFormat:
	case !types.Identical(types.Default(w.TypesInfo.TypeOf(message[0])), types.Typ[types.String]):
		format = fmt.Sprintf("%q, ", w.wrapVerb()) // Connect takes an error for the message
	case text == nil || strings.Contains(constant.StringVal(text), "%"):
		format = `"%s", `
	}
	w.Replace(w.call.Fun, w.constructor())
	w.ReplaceRange(w.call.Args[0].Pos(), message[0].Pos(), status+", "+format)
	return true
}

// classifyByCode classifies the error by the code of the response at hand. Genkit takes a 408 for
// UNKNOWN, which would end its retries, so that needs a statement:
//
//	statusName := status.FromHTTPCode(resp.StatusCode)
//	if resp.StatusCode == http.StatusRequestTimeout {
//		statusName = status.DeadlineExceeded
//	}
func (w *writer) classifyByCode(mayTimeOut bool) bool {
	code := codeAtHand(w.Pass, w.call)
	switch {
	case code == nil:
		return false
	case !w.Genkit.MapsHTTPCodes:
		return w.classify(w.Call(statusOfCode) + "(" + w.Text(code) + ")")
	case !mayTimeOut:
		return w.classify(w.named(w.fromHTTPCode(w.Text(code))))
	}
	stmt := w.StmtOf(w.call)
	if stmt == nil || !w.Sees(code, stmt.Pos()) {
		return false
	}
	name := w.FreeName(stmt, "statusName")
	w.Before(stmt, w.nameOfCode(name, w.Text(code))...)
	return w.classify(w.named(name))
}

func (w *writer) fromHTTPCode(code string) string {
	if w.Genkit.HasStatus {
		return w.Status("FromHTTPCode") + "(" + code + ")"
	}
	return w.Status("StatusFromHTTPCode") + "(" + code + ")"
}

// nameOfCode declares a variable with the status of an HTTP code.
func (w *writer) nameOfCode(name, code string) []string {
	if !w.Genkit.MapsHTTPCodes {
		return []string{name + " := " + w.Call(statusOfCode) + "(" + code + ")"}
	}
	return append([]string{name + " := " + w.fromHTTPCode(code)},
		mend.If(code+" == "+w.Name("net/http", "StatusRequestTimeout"), name+" = "+w.StatusName(codes.DeadlineExceeded)+" // a timeout is worth another attempt")...)
}

// statusOfCode is for a Genkit that has no such function.
var statusOfCode = mend.Helper{
	Names: []string{"statusOfHTTPCode"}, Doc: "returns the status that a provider's HTTP code stands for.", Takes: "int", Gives: "StatusName",
	Write: func(w *mend.Writer) (signature string, body []string) {
		body = []string{"switch code {"}
		for _, list := range [][]int{{400, 422}, {401}, {403}, {404}, {408, 504}, {409}, {429}, {503}} {
			var names []string
			for _, code := range list {
				names = append(names, w.Name("net/http", "Status"+strings.ReplaceAll(http.StatusText(code), " ", "")))
			}
			s := codes.FromHTTPCode(list[0])
			if s == codes.Unknown {
				s = codes.FromHTTPCode(list[1])
			}
			body = append(body, "case "+strings.Join(names, ", ")+":", "\treturn "+w.StatusName(s))
		}
		return "(code int) " + w.Status("StatusName"), slices.Concat(body, []string{"}"},
			mend.If("code >= "+w.Name("net/http", "StatusInternalServerError"), "return "+w.StatusName(codes.Internal)), []string{"return " + w.StatusName(codes.Unknown)})
	},
}

// codeAtHand finds resp.StatusCode among the operands, or in a condition around the call.
func codeAtHand(pass *check.Pass, call *ast.CallExpr) ast.Expr {
	places := []ast.Node{call}
	for cursor := range pass.Cursor(call).Enclosing((*ast.IfStmt)(nil), (*ast.SwitchStmt)(nil)) {
		switch stmt := cursor.Node().(type) {
		case *ast.IfStmt:
			places = append(places, stmt.Cond)
		case *ast.SwitchStmt:
			places = append(places, stmt.Tag)
		}
	}
	for _, place := range slices.DeleteFunc(places, func(n ast.Node) bool { return n == nil }) {
		for n := range ast.Preorder(place) {
			code, ok := n.(*ast.SelectorExpr)
			if !ok || code.Sel.Name != "StatusCode" || pass.TypesInfo.TypeOf(code) != types.Typ[types.Int] {
				continue
			}
			if id, ok := code.X.(*ast.Ident); ok && edit.Lookup(pass.Pass, call.Pos(), id.Name) == pass.TypesInfo.Uses[id] {
				return code
			}
		}
	}
	return nil
}
