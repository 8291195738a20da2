package wrapverb

import (
	"go/ast"
	"go/constant"
	"go/version"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/mend"
)

// fix wraps the operand. isOnly says that it will be the call's only %w.
// It calls the fix safe if the text stays the same, and leaves the rest to [flattening.isHarmless].
func fix(pass *check.Pass, c *event.Construction, operand event.Part, isOnly bool) *check.Fix {
	wrapsSince := "go1.13"
	if !isOnly {
		wrapsSince = "go1.20"
	}
	goVersion := pass.TypesInfo.FileVersions[pass.File(c.Call)]
	switch {
	case goVersion != "" && version.Compare(goVersion, wrapsSince) < 0:
		return nil
	case !isOnly && wrapsOne(pass, c):
		return nil
	case pass.IsCallOf(c.Call, "errors", "New"):
		return concatenationFix(pass, c.Call)
	case c.Style != domain.FmtErrorf && c.Style != domain.StatusErrorf:
		return nil
	}
	if operand.Expr != nil && pass.TypesInfo.TypeOf(operand.Expr).String() == "[]error" {
		return joinFix(pass, c, operand)
	}
	// There are no edits for a format in a named constant. The text stays the same for an error that
	// is not nil under %v, and under %s or .Error() if no error that can get here has a Format method.
	edits, sameText := pass.Wrap(check.Operand{Call: c.Call, Format: c.Message.Expr, Parsed: c.Format, Expr: operand.Expr, Verbs: operand.Verbs})
	// Any %w counts, also one whose operand is no error: with two, errors.Unwrap gives nil.
	safe := sameText && isOnly && fmtverb.Wraps(c.Format.Text) == 0 && !c.SharesFormat
	return &check.Fix{Message: "Wrap the error with %w", Safe: safe, Edits: edits}
}

// joinFix rewrites
//
//	fmt.Errorf("all failed: %v", errs)
//	fmt.Errorf("all failed: %w", errors.Join(errs...))
func joinFix(pass *check.Pass, c *event.Construction, list event.Part) *check.Fix {
	if len(list.Verbs) != 1 || list.Verbs[0].Flags != "" || !c.Format.WellFormed {
		return nil
	}
	w := mend.New(pass, list.Expr)
	pos, end, isWritten := fmtverb.Locate(pass.Pass, c.Message.Expr, list.Verbs[0].End-1, list.Verbs[0].End)
	if w.Require(isWritten && w.HasGo("go1.20")) {
		w.ReplaceRange(pos, end, "w")
		w.Enclose(w.Name("errors", "Join")+"(", list.Expr, "...)")
	}
	return w.Fix("Join the errors and wrap them with %w")
}

// wrapsOne reports whether the constructor takes no second %w.
func wrapsOne(pass *check.Pass, c *event.Construction) bool {
	return models.Of(typeutil.StaticCallee(pass.TypesInfo, c.Call)).Has(models.WrapsOne)
}

// concatenationFix rewrites
//
//	errors.New("load " + name + ": " + err.Error())
//	fmt.Errorf("load %s: %w", name, err)
func concatenationFix(pass *check.Pass, call *ast.CallExpr) *check.Fix {
	if edit.HasComment(pass.File(call), call.Pos(), call.End()) {
		return nil
	}
	var format strings.Builder
	var operands []string
	wrapped, safe := 0, true
	for _, part := range fmtverb.Parts(call.Args[0]) {
		_, isLiteral := part.(*ast.BasicLit)
		switch err := pass.ErrorOfText(part); {
		case isLiteral:
			format.WriteString(strings.ReplaceAll(constant.StringVal(pass.TypesInfo.Types[part].Value), "%", "%%"))
		case err != nil:
			wrapped, safe = wrapped+1, safe && pass.CanDropErrorCall(part, call)
			format.WriteString("%w")
			operands = append(operands, edit.Text(pass.Pass, err))
		default:
			format.WriteString("%s")
			operands = append(operands, edit.Text(pass.Pass, part))
		}
	}
	if wrapped != 1 {
		return nil
	}
	prefix, edits := edit.Qualify(pass.Pass, call.Pos(), "fmt", "Errorf")
	text := prefix + "Errorf(" + strconv.Quote(format.String()) + ", " + strings.Join(operands, ", ") + ")"
	return &check.Fix{Message: "Wrap the error with fmt.Errorf and %w", Safe: safe, Edits: append(edits, edit.Replace(call, text))}
}
