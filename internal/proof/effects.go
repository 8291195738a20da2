package proof

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/genkit"
)

// maxSteps bounds the calls and statements that onlyReads looks at.
const maxSteps = 1000

// onlyReads reports whether the code from a test up to a position is sure to
// set nothing but new variables. The calls around use come too late to matter.
func (x *Index) onlyReads(test inspector.Cursor, until token.Pos, use inspector.Cursor) bool {
	steps := 0
	for at := test; at.Node() != nil && at.Node().Pos() < until; {
		next, ok := at.NextSibling()
		if !ok {
			at = at.Parent()
			continue
		}
		for inner := range next.Preorder() {
			if inner.Node().Pos() >= until {
				return true
			}
			steps++
			if steps > maxSteps || !inner.Contains(use) && x.mayWrite(inner.Node()) {
				return false
			}
		}
		at = next
	}
	return true
}

// mayWrite reports whether a node itself, apart from its children, may write to shared memory.
func (x *Index) mayWrite(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.AssignStmt:
		return node.Tok != token.DEFINE
	case *ast.CallExpr:
		return !x.IsHarmless(node)
	case *ast.SendStmt:
		return true
	case *ast.UnaryExpr:
		return node.Op == token.ARROW
	}
	return false
}

// IsHarmless reports whether a call only reads or prints its operands.
func (x *Index) IsHarmless(call *ast.CallExpr) bool {
	if fun := x.info.Types[call.Fun]; fun.IsType() || fun.IsBuiltin() {
		return fun.IsType() || slices.Contains([]string{"len", "cap", "min", "max", "print", "println", "panic"}, gosyntax.IdentOf(call.Fun).Name)
	}
	fn := x.callee(call)
	switch {
	case fn == nil:
		return false
	case fn.Pkg() == nil:
		return true // the Error method
	case fn.Pkg().Path() == "fmt":
		return !strings.Contains(strings.ToLower(fn.Name()), "scan")
	case fn.Pkg().Path() == "errors":
		return fn.Name() != "As"
	}
	return slices.Contains([]string{"log", "log/slog", "strconv", "strings", "context"}, fn.Pkg().Path()) ||
		strings.HasPrefix(genkit.Symbol(fn), genkit.StatusPackage+".")
}

// IsSteady reports whether an operand of a call, evaluated again after the
// call's other operands, gives the same value. It must make no calls of its own.
func (x *Index) IsSteady(operand ast.Expr, call *ast.CallExpr) bool {
	if path := x.pathOf(operand); x.IsFixed(operand) || len(path) == 1 && !x.historyOf(path[0]).isShared {
		return true
	}
	for _, arg := range call.Args {
		for node := range ast.Preorder(arg) {
			if x.mayWrite(node) {
				return false
			}
		}
	}
	return true
}
