package proof

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/genkit"
)

// onlyReadsSince reports whether the code from a test up to a use in a block is sure to set nothing but new variables.
func (x *Index) onlyReadsSince(test *cond.Edge, b *cond.Block, use inspector.Cursor) bool {
	nodes := []ast.Node{test.Node()}
	for between := range b.Since(test.To) {
		nodes = append(append(nodes, between.Nodes...), between.Test)
	}
	// In a loop that the test is no part of, what follows the use also comes before it.
	repeats := b.Loop != nil && !b.Loop.Contains(test.From)
	for i := 0; repeats && i < len(b.Loop.Blocks); i++ {
		nodes = append(append(nodes, b.Loop.Blocks[i].Nodes...), b.Loop.Blocks[i].Test)
	}
	return !slices.ContainsFunc(nodes, func(node ast.Node) bool {
		return node != nil && (repeats || node.Pos() <= use.Node().Pos() || b.Func.BlockAt(node.Pos()) != b) && !x.onlyReads(node, use)
	})
}

// onlyReads reports whether some code is sure to set nothing but new variables. The calls around use come too late to matter.
func (x *Index) onlyReads(code ast.Node, use inspector.Cursor) (reads bool) {
	reads = true
	ast.Inspect(code, func(node ast.Node) bool {
		_, isBody := node.(*ast.BlockStmt)
		reads = reads && (node == nil || source.Within(use.Node().Pos(), node) || !x.mayWrite(node))
		return reads && !isBody
	})
	return reads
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
	if f := x.graphAt(operand); x.IsFixed(operand) || f != nil && x.isLocalValue(f, operand) {
		return true
	}
	return !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return !x.onlyReads(arg, x.cursor(call)) })
}
