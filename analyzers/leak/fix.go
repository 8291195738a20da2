package leak

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/mend"
)

// fix puts a message in each place where the text that the uses send is taken from an error, and logs the error.
//
//	http.Error(w, "no dish: "+err.Error(), 500)
//
//	log.Printf("generate text failed: %v", err)
//	message, _ := status.PublicMessage(err)
//	http.Error(w, "no dish: "+message, 500)
func fix(pass *check.Pass, uses []*event.Use) *check.Fix {
	node := uses[0].Node
	prints, need := findPrints(mend.New(pass, node), uses)
	if len(prints) == 0 {
		return nil
	}
	code := codeOf(pass, node)
	need.IsRejection = code/100 == 4
	write := func(w *mend.Writer, message func(*mend.Writer, print) (expr string, lines []string)) {
		w.KeepUses() // the error is logged
		w.Need(need)
		for _, p := range prints {
			w := w.At(p.expr)
			if first := w.FirstUnder(p.stmt, p.err); !p.isLogged {
				w.Before(first, w.At(first).Log(p.failure(w), w.Text(p.err)))
			}
			expr, lines := message(w, p)
			w.Before(p.stmt, lines...)
			p.replace(w, expr)
		}
	}

	fixed := mend.New(pass, node)
	text := "internal error"
	if code >= 400 && code != http.StatusInternalServerError {
		text = strings.ToLower(http.StatusText(code))
	}
	write(fixed, func(*mend.Writer, print) (string, []string) { return strconv.Quote(text), nil })
	if _, isPublished := uses[0].Detail.(domain.Publish); isPublished || slices.ContainsFunc(prints, print.isPanic) {
		return fixed.Fix("Log the error and send a fixed message")
	}
	fixed.Need(noPublicMessage{need.Replaced})
	return mend.First(fixed.Fix("Log the error and send a fixed message"), mend.ForGenkit(pass, node, func(w *mend.Writer) *check.Fix {
		write(w, publicMessage)
		return w.Fix("Log the error and send its public message")
	}))
}

// codeOf returns the constant HTTP code among the arguments of a call, or 0.
func codeOf(pass *check.Pass, node ast.Node) int {
	if call, ok := node.(*ast.CallExpr); ok {
		for _, arg := range call.Args {
			if value := pass.TypesInfo.Types[arg].Value; value != nil && value.Kind() == constant.Int {
				if code, _ := constant.Int64Val(value); http.StatusText(int(code)) != "" {
					return int(code)
				}
			}
		}
	}
	return 0
}

func publicMessage(w *mend.Writer, p print) (expr string, lines []string) {
	if !w.Genkit.HasStatus {
		return w.Call(publicMessageHelper) + "(" + w.Text(p.err) + ")", nil
	}
	name := w.FreeName(p.stmt, "message")
	if p.isFirst {
		lines = []string{fmt.Sprintf("%s, _ := %s(%s)", name, w.Status("PublicMessage"), w.Text(p.err))}
	}
	return name, lines
}

var publicMessageHelper = mend.Helper{
	Names: []string{"publicMessage", "publicErrorMessage"}, Doc: "returns what a client may read of an error.", Takes: "error", Gives: "string",
	Write: func(w *mend.Writer) (string, []string) {
		declaration, test := w.FindStatus("public", "UserFacingError")
		return "(err error) string", slices.Concat([]string{declaration}, mend.If(test, "return public.Message"), []string{`return "internal error"`})
	},
}

func (p print) failure(w *mend.Writer) string {
	if p.isPanic() {
		return "recovered from a panic"
	}
	return w.Doing(w.Source(p.err)) + " failed"
}

// replace puts a message in the place of the print. A constant one joins the literal before it.
func (p print) replace(w *mend.Writer, message string) {
	text, err := strconv.Unquote(message)
	isConstant := err == nil
	switch parent := w.Parent(p.expr).(type) {
	case *ast.BinaryExpr:
		parts := fmtverb.Parts(parent.X)
		if literal, ok := parts[len(parts)-1].(*ast.BasicLit); ok && isConstant && parent.Y == p.expr {
			w.ReplaceRange(literal.End()-1, p.expr.End(), text+literal.Value[:1])
			return
		}
	case *ast.CallExpr:
		if format, verb, ok := verbOf(w, parent, p.expr); ok {
			p.replaceOperand(w, parent, format, verb, message)
			return
		}
	}
	if gotype.IsError(gosyntax.Destination(w.TypesInfo, w.Cursor(p.expr), 0)) {
		message = w.Name("errors", "New") + "(" + message + ")"
	}
	w.Replace(p.expr, message)
}

// verbOf finds the format of a call, and the one verb that prints an argument.
func verbOf(w *mend.Writer, call *ast.CallExpr, arg ast.Expr) (format ast.Expr, verb fmtverb.Verb, ok bool) {
	signature := gotype.Signature(w.TypesInfo.TypeOf(call.Fun))
	if signature == nil || !signature.Variadic() || signature.Params().Len() < 2 {
		return nil, verb, false
	}
	first := signature.Params().Len() - 1
	text, _ := fmtverb.Constant(w.TypesInfo, call.Args[first-1])
	parsed := fmtverb.Parse(text, len(call.Args)-first)
	verbs := domain.Filter(parsed.Verbs, func(v fmtverb.Verb) bool { return v.Operand >= 0 && call.Args[first+v.Operand] == arg })
	if len(verbs) != 1 || !parsed.WellFormed {
		return nil, verb, false
	}
	return call.Args[first-1], verbs[0], true
}

func (p print) replaceOperand(w *mend.Writer, call *ast.CallExpr, format ast.Expr, verb fmtverb.Verb, message string) {
	text, err := strconv.Unquote(message)
	whole, _ := fmtverb.Constant(w.TypesInfo, format)
	pos, end, isWritten := fmtverb.Locate(w.Pass.Pass, format, verb.Start, verb.End)
	last := len(call.Args) - 1
	if err != nil || !isWritten || call.Args[last] != p.expr || !strings.ContainsRune("vsw", verb.Char) || strings.Contains(whole, "%[") {
		if verb.Char == 'w' && w.Require(isWritten) {
			w.ReplaceRange(end-1, end, "s")
		}
		w.Replace(p.expr, message)
		return
	}
	// What is left of Sprintf may be its format alone.
	var built ast.Expr = call
	role := models.RoleOf(w.Callee(call))
	if method, ok := w.Parent(call).(*ast.SelectorExpr); ok && role == models.FormatWrapping && method.Sel.Name == "Error" {
		built, role = w.Parent(method).(ast.Expr), models.Print
	}
	if role == models.Print && last == 1 && strings.Count(whole, "%") == 1 && gotype.IsBasic(w.TypesInfo.TypeOf(built), types.IsString) {
		source := w.Text(format)
		w.Replace(built, source[:pos-format.Pos()]+text+source[end-format.Pos():])
		return
	}
	if fn := w.Callee(call); w.IsCallOf(call, "fmt", "Fprintf") && last == 2 && strings.Count(whole, "%") == 1 {
		w.Replace(gosyntax.IdentOf(call.Fun), strings.TrimSuffix(fn.Name(), "f"))
	}
	w.ReplaceRange(pos, end, text)
	w.ReplaceRange(call.Args[last-1].End(), p.expr.End(), "")
	if role == models.PublicErrorf && verb.Char == 'w' {
		w.Insert(call.End(), ".WithCause("+w.Text(p.err)+")")
	}
}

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
	if len(errs) != 1 || stmt == nil || !w.Sees(errs[0], stmt.Pos()) {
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
