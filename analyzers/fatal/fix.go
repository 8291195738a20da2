package fatal

import (
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/event"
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
	text, isText := "", false
	if len(args) > 0 {
		text, isText = fmtverb.Constant(w.TypesInfo, args[0])
	}
	format := fmtverb.Parse(strings.TrimRight(text, ": \n"), len(args)-1)
	if !isText || len(format.Verbs) == 0 || !format.WellFormed || call.Ellipsis.IsValid() {
		if err == nil {
			w.Require(format.Text != "" && len(args) == 1)
			return w.NewError(mend.Lowered(format.Text))
		}
		if format.Text == "" {
			format.Text = w.Doing(w.Source(err))
		}
		return w.Wrap(mend.Lowered(format.Text), w.Text(err))
	}
	var operands []string
	for _, x := range args[1:] {
		operands = append(operands, w.Text(x))
	}
	isError := func(v fmtverb.Verb) bool {
		return err != nil && v.Operand >= 0 && (w.IsSame(args[1+v.Operand], err) || w.IsSame(w.ErrorOfText(args[1+v.Operand]), err))
	}
	if i := slices.IndexFunc(format.Verbs, isError); i >= 0 {
		verb := format.Verbs[i]
		w.Require(!strings.Contains(format.Text, "%["))
		format.Text, operands[verb.Operand] = format.Text[:verb.Start]+"%w"+format.Text[verb.End:], w.Text(err)
	} else if err != nil {
		format.Text, operands = format.Text+": %w", append(operands, w.Text(err))
	}
	return w.Name("fmt", "Errorf") + "(" + strconv.Quote(mend.Lowered(format.Text)) + ", " + strings.Join(operands, ", ") + ")"
}
