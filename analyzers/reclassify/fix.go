package reclassify

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/mend"
)

// codeFix rewrites
//
//	http.Error(w, "sorry", 500)
//	http.Error(w, "sorry", status.Of(err).HTTPCode())
func codeFix(pass *check.Pass, uses []*event.Use) *check.Fix {
	call, ok := uses[0].Node.(*ast.CallExpr)
	if !ok {
		return nil
	}
	isCode := func(arg ast.Expr) bool {
		t := pass.TypesInfo.Types[arg]
		return t.Value != nil && t.Value.String() == "500" && types.Identical(t.Type, types.Typ[types.Int])
	}
	code, err := slices.IndexFunc(call.Args, isCode), mend.New(pass, call).Holder(call, uses[0].Origins)
	if code < 0 || err == nil {
		return nil
	}
	return mend.ForGenkit(pass, call, func(w *mend.Writer) *check.Fix {
		if w.Genkit.HasStatus {
			w.Replace(call.Args[code], w.Status("Of")+"("+w.Text(err)+").HTTPCode()")
		} else {
			w.Replace(call.Args[code], w.Call(httpCodeHelper)+"("+w.Text(err)+")")
		}
		return w.Fix("Answer with the HTTP code of the error's status")
	})
}

var httpCodeHelper = mend.Helper{
	Names: []string{"httpCodeOf", "httpCodeOfError"}, Doc: "returns the HTTP code of an error's status.", Takes: "error", Gives: "int",
	Write: func(w *mend.Writer) (_ string, body []string) {
		for _, kind := range [][2]string{{"genkitErr", "GenkitError"}, {"publicErr", "UserFacingError"}} {
			declaration, test := w.FindStatus(kind[0], kind[1])
			body = slices.Concat(body, []string{declaration}, mend.If(test, "return "+w.Status("HTTPStatusCode")+"("+kind[0]+".Status)"))
		}
		return "(err error) int", append(body, "return "+w.Name("net/http", "StatusInternalServerError"))
	},
}

// fix rewrites
//
//	status.Errorf(status.ErrInternal, "load: %v", err)
//	fmt.Errorf("load: %w", err)
func fix(pass *check.Pass, c *event.Construction) *check.Fix {
	if c == nil || !slices.Contains([]models.Role{models.Errorf, models.PublicErrorf, models.NewError}, models.RoleOf(c.Func)) ||
		c.Message.Expr == nil || !pass.BecomesError(c.Call) || edit.HasComment(pass.File(c.Call), c.Call.Pos(), c.Message.Expr.Pos()) {
		return nil
	}
	i := slices.IndexFunc(c.Operands, func(o event.Part) bool {
		return slices.ContainsFunc(slices.Concat(o.Value.Origins, o.Dropped), func(o *domain.Origin) bool { return o.Kind() >= domain.Context || o.Symbol != "" && o.IsError() })
	})
	if i < 0 {
		return nil
	}
	prefix, edits := edit.Qualify(pass.Pass, c.Call.Pos(), "fmt", "Errorf")
	edits = append(edits, edit.Replace(c.Call.Fun, prefix+"Errorf"), edit.Delete(c.Call.Args[0].Pos(), c.Message.Expr.Pos()))
	if operand := c.Operands[i]; len(operand.Verbs) != 1 || operand.Verbs[0].Char != 'w' {
		wrap, _ := pass.Wrap(check.Operand{Call: c.Call, Format: c.Message.Expr, Parsed: c.Format, Expr: operand.Expr, Verbs: operand.Verbs})
		if wrap == nil {
			return nil
		}
		edits = append(edits, wrap...)
	}
	return &check.Fix{Message: "Keep the status, with fmt.Errorf and %w", Edits: edits}
}
