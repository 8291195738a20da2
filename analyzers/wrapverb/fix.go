package wrapverb

import (
	"go/ast"
	"go/constant"
	"go/types"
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
		return concatenationFix(pass, c.Call)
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
	return &check.Fix{Message: "Wrap the error with %w", Safe: sameText && isOnly && !isJoined(pass, c.Call), Edits: edits}
}

// isJoined reports whether call is one of several errors in errors.Join, where
// its restored status would come before that of the next.
func isJoined(pass *check.Pass, call *ast.CallExpr) bool {
	join, ok := pass.Cursor(call).Parent().Node().(*ast.CallExpr)
	return ok && pass.IsCallOf(join, "errors", "Join") && join.Args[len(join.Args)-1] != call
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
			ownFormat, _, _ := types.LookupFieldOrMethod(pass.TypesInfo.TypeOf(err), true, nil, "Format")
			wrapped, safe = wrapped+1, safe && ownFormat == nil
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
	return &check.Fix{Message: "Wrap the error with fmt.Errorf and %w", Safe: safe && !isJoined(pass, call), Edits: append(edits, edit.Replace(call, text))}
}
