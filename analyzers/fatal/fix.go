package fatal

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/mend"
)

// fix rewrites
//
//	log.Fatalf("no zone %q: %v", zone, err)
//	return "", fmt.Errorf("no zone %q: %w", zone, err)
func fix(pass *check.Pass, use *event.Use) *check.Fix {
	w := mend.New(pass, use.Node)
	stmt, ok := w.StmtOf(use.Node).(*ast.ExprStmt)
	if !ok {
		return nil
	}
	call, ok := stmt.X.(*ast.CallExpr)
	if !ok {
		return nil
	}
	// must(err), or must(save())
	if use.Helper.Name != "" && len(call.Args) == 1 && mend.EndsInError(w.TypesInfo.TypeOf(call.Args[0])) {
		condition, name := w.Text(call.Args[0])+" != nil", w.Text(call.Args[0])
		source, isCall := call.Args[0].(*ast.CallExpr)
		if isCall {
			condition, name = "err := "+w.Text(source)+"; err != nil", "err"
			w.Require(w.TypesInfo.TypeOf(source).String() == "error")
		} else {
			source = w.Source(call.Args[0])
		}
		w.Replace(stmt, strings.Join(mend.If(condition, w.Return(stmt, w.Wrap(w.Doing(source), name))), "\n"+w.Indent(stmt)))
		return w.Fix("Return the error")
	}
	w.Require(use.Helper.Name == "")
	err := w.Holder(stmt, use.Origins)
	if err != nil && !w.Proof.IsSetAt(err, call) {
		err = nil
	}
	w.Replace(stmt, w.Return(stmt, errorFor(w, call, err)))
	if next := w.Next(stmt); next != nil {
		_, isReturn := next.(*ast.ReturnStmt)
		w.Require(isReturn)
		w.Remove(next)
	}
	return w.Fix("Return the error")
}

// errorFor spells an error that says what a call does, and wraps err, which may be nil.
func errorFor(w *mend.Writer, call *ast.CallExpr, err ast.Expr) string {
	args := call.Args
	if len(args) == 1 {
		if inner, ok := args[0].(*ast.CallExpr); ok && w.IsCallOf(inner, "fmt", "Sprintf", "Errorf") {
			args = inner.Args
		}
	}
	w.Require(!call.Ellipsis.IsValid())
	text, args := formatOf(w, args, strings.HasSuffix(w.Text(call.Fun), "ln"))
	format := fmtverb.Parse(mend.Lowered(strings.TrimRight(text, ": \n")), len(args))
	w.Require(format.WellFormed && !strings.Contains(text, "%["))
	var operands []string
	for _, x := range args {
		operands = append(operands, w.Text(x))
	}
	i := slices.IndexFunc(format.Verbs, func(v fmtverb.Verb) bool {
		return err != nil && v.Operand >= 0 && (w.IsSame(args[v.Operand], err) || w.IsSame(w.ErrorOfText(args[v.Operand]), err))
	})
	switch {
	case err != nil && (format.Text == "" || i >= 0 && format.Text == "%v"):
		return w.Wrap(w.Doing(w.Source(err)), w.Text(err))
	case i >= 0:
		verb := format.Verbs[i]
		before := format.Text[:verb.Start]
		if verb.End == len(format.Text) && strings.HasSuffix(before, " ") {
			before = strings.TrimRight(before, ": ") + ": "
		}
		format.Text, operands[verb.Operand] = before+"%w"+format.Text[verb.End:], w.Text(err)
	case err != nil:
		format.Text, operands = format.Text+": %w", append(operands, w.Text(err))
	case len(args) == 0:
		w.Require(format.Text != "")
		return w.NewError(strings.ReplaceAll(format.Text, "%%", "%"))
	}
	return w.Name("fmt", "Errorf") + "(" + strconv.Quote(format.Text) + ", " + strings.Join(operands, ", ") + ")"
}

// formatOf returns the format and the operands that print what some arguments do. isSpaced is whether they are those of a Println.
func formatOf(w *mend.Writer, args []ast.Expr, isSpaced bool) (format string, operands []ast.Expr) {
	for i, arg := range args {
		if text, ok := fmtverb.Constant(w.TypesInfo, arg); ok && i == 0 && len(args) > 1 && len(fmtverb.Parse(text, 0).Verbs) > 0 {
			return text, args[1:]
		}
		if gotype.IsBasic(w.TypesInfo.TypeOf(arg), types.IsNumeric) && len(args) == 1 {
			break // the code of os.Exit
		}
		if isSpaced && i > 0 {
			format += " "
		}
		parts := []ast.Expr{arg}
		if gotype.IsBasic(w.TypesInfo.TypeOf(arg), types.IsString) {
			parts = fmtverb.Parts(arg)
		}
		for _, part := range parts {
			if text, ok := fmtverb.Constant(w.TypesInfo, part); ok {
				format += strings.ReplaceAll(text, "%", "%%")
			} else {
				format, operands = format+"%v", append(operands, part)
			}
		}
	}
	return format, operands
}
