package wrapverb

import (
	"go/ast"
	"go/constant"
	"go/version"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

// fix wraps the operand. isOnly says that it will be the call's only %w.
func fix(pass *check.Pass, c *errflow.Construction, operand errflow.Operand, isOnly bool) *check.Fix {
	if c.Style == errflow.TextError && pass.IsCallOf(c.Call, "errors", "New") {
		return concatenationFix(pass, c.Call, !c.HasRival)
	}
	wrapsSince := "go1.13"
	if !isOnly {
		wrapsSince = "go1.20"
	}
	goVersion := pass.TypesInfo.FileVersions[pass.File(c.Call)]
	if (c.Style != errflow.FmtErrorf && c.Style != errflow.StatusErrorf) || (goVersion != "" && version.Compare(goVersion, wrapsSince) < 0) {
		return nil
	}
	edits, sameText := pass.WrapOperand(c, operand)
	return &check.Fix{Message: "Wrap the error with %w", Safe: sameText && isOnly && !c.HasRival, Edits: edits}
}

// concatenationFix rewrites
//
//	errors.New("load " + name + ": " + err.Error())
//	fmt.Errorf("load %s: %w", name, err)
func concatenationFix(pass *check.Pass, call *ast.CallExpr, safe bool) *check.Fix {
	if edit.HasComment(pass.File(call), call.Pos(), call.End()) {
		return nil
	}
	var format strings.Builder
	var operands []string
	wrapped := 0
	for _, part := range fmtverb.Parts(call.Args[0]) {
		_, isLiteral := part.(*ast.BasicLit)
		switch err := pass.ErrorOfText(part); {
		case isLiteral:
			format.WriteString(strings.ReplaceAll(constant.StringVal(pass.TypesInfo.Types[part].Value), "%", "%%"))
		case err != nil:
			wrapped, safe = wrapped+1, safe && pass.PrintsItsText(err) && !pass.CallsAfter(part, call)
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
