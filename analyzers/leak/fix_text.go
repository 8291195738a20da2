package leak

import (
	"cmp"
	"go/ast"
	"go/types"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/mend"
)

// This file edits one print.

// log logs the error, unless that is done already.
func (p print) log(w *mend.Writer) {
	if p.isLogged || !p.isFirst {
		return
	}
	first, call := w.FirstUnder(p.stmt, p.err), w.Source(p.err)
	w = w.At(first)
	message := w.Doing(call) + " failed"
	if function, ok := w.Function(first).Node().(*ast.FuncDecl); ok && call == nil && !guess.IsAboutFailure(function.Name.Name) {
		message = function.Name.Name + " failed"
	}
	if p.isPanic() {
		message = "recovered from a panic"
	}
	w.Before(first, w.Log(mend.Entry{Message: message, Err: w.Text(p.err), ID: w.IDAt(call, p.stmt)}))
}

// edit changes the print, or a copy of it where its variable is sent.
func (p print) edit(w *mend.Writer, change func(*mend.Writer)) {
	if p.sent == nil {
		change(w)
	} else {
		w.Replace(p.sent, w.Rewritten(p.value, change))
	}
}

// replace puts a message in the place of the print. A constant one joins the literal before it.
func (p print) replace(w *mend.Writer, message string) {
	if text, err := strconv.Unquote(message); err == nil && p.join(w, func(before, after string) string { return before + text + after }) {
		return
	}
	if call, ok := w.Parent(p.expr).(*ast.CallExpr); ok {
		if format, verb := verbOf(w, call, p.expr); verb.Char == 'w' {
			_, end, isWritten := fmtverb.Locate(w.Pass.Pass, format, verb.Start, verb.End)
			if w.Require(isWritten) {
				w.ReplaceRange(end-1, end, "s")
			}
		}
	}
	if gotype.IsError(gosyntax.Destination(w.TypesInfo, w.Cursor(p.expr), 0)) {
		message = w.Name("errors", "New") + "(" + message + ")"
	}
	w.Replace(p.expr, message)
}

// remove takes the print out of its text, with the colon before it.
func (p print) remove(w *mend.Writer) {
	const rest = "request failed"
	if !p.join(w, func(before, after string) string { return cmp.Or(strings.TrimRight(before, ":- "), rest) + after }) {
		p.replace(w, strconv.Quote(rest))
	}
}

// join drops the print, and rewrites the literal that it follows or is the last operand of. It reports whether there is one.
func (p print) join(w *mend.Writer, text func(before, after string) string) bool {
	switch parent := w.Parent(p.expr).(type) {
	case *ast.BinaryExpr:
		parts := fmtverb.Parts(parent.X)
		literal, ok := parts[len(parts)-1].(*ast.BasicLit)
		if ok = ok && parent.Y == p.expr; ok {
			quote := literal.Value[:1]
			w.ReplaceRange(literal.Pos(), p.expr.End(), quote+text(literal.Value[1:len(literal.Value)-1], "")+quote)
		}
		return ok
	case *ast.CallExpr:
		format, verb := verbOf(w, parent, p.expr)
		literal, ok := format.(*ast.BasicLit)
		last := len(parent.Args) - 1
		if !ok || parent.Args[last] != p.expr || !strings.ContainsRune("vsw", verb.Char) || strings.Contains(literal.Value, "%[") {
			return false
		}
		pos, end, isWritten := fmtverb.Locate(w.Pass.Pass, literal, verb.Start, verb.End)
		if !isWritten {
			return false
		}
		source, quote := w.Text(literal), literal.Value[:1]
		joined := quote + text(source[1:pos-literal.Pos()], source[end-literal.Pos():len(source)-1]) + quote
		if whole := textOf(w, parent); whole != nil && !strings.Contains(joined, "%") {
			w.Replace(whole, joined)
			return true
		}
		if w.IsCallOf(parent, "fmt", "Fprintf") && !strings.Contains(joined, "%") {
			w.Replace(gosyntax.IdentOf(parent.Fun), "Fprint")
		}
		w.Replace(literal, joined)
		w.ReplaceRange(parent.Args[last-1].End(), p.expr.End(), "")
		return true
	}
	return false
}

// textOf returns the string that a call of Sprintf is, or that Error takes from a call of Errorf, or else nil.
func textOf(w *mend.Writer, call *ast.CallExpr) ast.Expr {
	role := models.RoleOf(w.Callee(call))
	if method, ok := w.Parent(call).(*ast.SelectorExpr); ok && role == models.FormatWrapping && method.Sel.Name == "Error" {
		return w.Parent(method).(ast.Expr)
	}
	if role == models.Print && gotype.IsBasic(w.TypesInfo.TypeOf(call), types.IsString) {
		return call
	}
	return nil
}

// verbOf finds the format of a call, and the one verb that prints an argument. Both are zero if there is none.
func verbOf(w *mend.Writer, call *ast.CallExpr, arg ast.Expr) (ast.Expr, fmtverb.Verb) {
	signature := gotype.Signature(w.TypesInfo.TypeOf(call.Fun))
	if signature == nil || !signature.Variadic() || signature.Params().Len() < 2 || len(call.Args) < signature.Params().Len() {
		return nil, fmtverb.Verb{}
	}
	first := signature.Params().Len() - 1
	text, _ := fmtverb.Constant(w.TypesInfo, call.Args[first-1])
	parsed := fmtverb.Parse(text, len(call.Args)-first)
	verbs := domain.Filter(parsed.Verbs, func(v fmtverb.Verb) bool { return v.Operand >= 0 && call.Args[first+v.Operand] == arg })
	if len(verbs) != 1 || !parsed.WellFormed {
		return nil, fmtverb.Verb{}
	}
	return call.Args[first-1], verbs[0]
}
