package leak

import (
	"fmt"
	"go/ast"
	"go/constant"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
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
	if _, isPublished := uses[0].Detail.(domain.Publish); isPublished {
		return publishedFix(pass, node, prints, need)
	}
	code := codeOf(pass, node)
	need.IsRejection = code/100 == 4
	write := func(w *mend.Writer, message func(*mend.Writer, print) (expr string, lines []string)) {
		w.KeepUses() // the error is logged
		w.Need(need)
		for _, p := range prints {
			w := w.At(p.stmt)
			p.log(w)
			expr, lines := message(w, p)
			w.Before(p.stmt, lines...)
			p.edit(w, func(w *mend.Writer) { p.replace(w, expr) })
		}
	}

	fixed := mend.New(pass, node)
	text := "internal error"
	if code >= 400 && code != http.StatusInternalServerError {
		text = strings.ToLower(http.StatusText(code))
	}
	write(fixed, func(*mend.Writer, print) (string, []string) { return strconv.Quote(text), nil })
	if slices.ContainsFunc(prints, print.isPanic) {
		return fixed.Fix("Log the error and send a fixed message")
	}
	fixed.Need(noPublicMessage{need.Replaced})
	return mend.First(fixed.Fix("Log the error and send a fixed message"), mend.ForGenkit(pass, node, func(w *mend.Writer) *check.Fix {
		write(w, publicMessage)
		return w.Fix("Log the error and send its public message")
	}))
}

// publishedFix takes the text of errors out of a public message.
//
//	status.PublicErrorf(status.ErrInternal, "no dish: %v", err)
//	status.PublicErrorf(status.ErrInternal, "no dish").WithCause(err)
func publishedFix(pass *check.Pass, node ast.Node, prints []print, need wholeText) *check.Fix {
	w := mend.New(pass, node)
	w.KeepUses()
	w.Need(need)
	call, _ := node.(*ast.CallExpr)
	for i, p := range prints {
		p.edit(w, p.remove)
		if i == 0 && models.RoleOf(w.Callee(call)) == models.PublicErrorf && !p.isPanic() && w.Sees(p.err, call.End()) {
			w.Insert(call.End(), ".WithCause("+w.Text(p.err)+")")
		} else {
			p.log(w)
		}
	}
	return w.Fix("Keep the error's text out of the public message")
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
