package fmtverb

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/edit"
)

// Evaluate gives the text of a format expression: a constant, or a
// concatenation in which each part that is not constant stands as empty text.
// In that case exact is false.
func Evaluate(info *types.Info, expr ast.Expr) (text string, exact bool) {
	if text, ok := Constant(info, expr); ok {
		return text, true
	}
	var all strings.Builder
	for _, part := range Parts(expr) {
		text, _ := Constant(info, part)
		all.WriteString(text)
	}
	return all.String(), false
}

// Parts lists the terms of a concatenation in order, without parentheses.
// Any other expression is its own only part.
func Parts(expr ast.Expr) []ast.Expr { return appendParts(nil, expr) }

func appendParts(parts []ast.Expr, expr ast.Expr) []ast.Expr {
	expr = ast.Unparen(expr)
	if sum, ok := expr.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		return appendParts(appendParts(parts, sum.X), sum.Y)
	}
	return append(parts, expr)
}

// Constant returns the value of a constant string.
func Constant(info *types.Info, expr ast.Expr) (string, bool) {
	value := info.Types[expr].Value
	if value == nil || value.Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(value), true
}

// Locate maps the bytes [start, end) of the text that [Evaluate] gives to the
// source. It reports false unless they lie in one string literal written in
// expr itself: a named constant is shared, so it is never edited.
func Locate(pass *analysis.Pass, expr ast.Expr, start, end int) (pos, endPos token.Pos, ok bool) {
	if start < 0 || end < start {
		return token.NoPos, token.NoPos, false
	}
	for _, part := range Parts(expr) {
		text, _ := Constant(pass.TypesInfo, part)
		if literal, isLiteral := part.(*ast.BasicLit); isLiteral && start >= 0 && end <= len(text) {
			return locateInLiteral(pass, literal, start, end)
		}
		start, end = start-len(text), end-len(text)
	}
	return token.NoPos, token.NoPos, false
}

func locateInLiteral(pass *analysis.Pass, literal *ast.BasicLit, start, end int) (pos, endPos token.Pos, ok bool) {
	source := literal.Value
	raw := source[0] == '`'
	if raw {
		// The scanner drops carriage returns from the value of a raw string.
		source = edit.Text(pass, literal)
	}
	for at, offset := 1, 0; at < len(source) && offset <= end; {
		if offset == end && pos.IsValid() {
			return pos, literal.Pos() + token.Pos(at), true
		}
		if raw && source[at] == '\r' {
			at++
			continue
		}
		if offset == start {
			if pos = literal.Pos() + token.Pos(at); start == end {
				return pos, pos, true
			}
		}
		written, meant := 1, 1
		if !raw && source[at] == '\\' {
			written, meant = escapeSizes(source[at:])
		}
		at, offset = at+written, offset+meant
	}
	return token.NoPos, token.NoPos, false // a bound lies inside an escape
}

// escapeSizes returns how many bytes the escape that starts source takes, and
// how many it stands for.
func escapeSizes(source string) (written, meant int) {
	char, multibyte, rest, _ := strconv.UnquoteChar(source, '"')
	if multibyte {
		return len(source) - len(rest), utf8.RuneLen(char)
	}
	return len(source) - len(rest), 1
}
