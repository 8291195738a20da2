package deprecated

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/statuslint/statuslint/internal/fmtverb"
)

// typeOf is never nil, though a package that uses cgo may lack some types.
func (c *checker) typeOf(expr ast.Expr) types.Type {
	if t := c.TypesInfo.TypeOf(expr); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

// converted returns x if expr is the conversion T(x), and otherwise nil.
func (c *checker) converted(expr ast.Node) ast.Expr {
	if call, ok := expr.(*ast.CallExpr); ok && c.TypesInfo.Types[call.Fun].IsType() {
		return call.Args[0]
	}
	return nil
}

func (c *checker) constantText(expr ast.Expr) (string, bool) {
	return fmtverb.Constant(c.TypesInfo, expr)
}

// repeatable reports whether evaluating expr a second time is harmless, and a
// copy of it holds no deprecated name.
func (c *checker) repeatable(expr ast.Expr) bool {
	if _, deprecated := c.Flow.Genkit.Deprecation(c.Proof.Object(expr)); deprecated {
		return false
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident, *ast.BasicLit:
		return true
	case *ast.SelectorExpr:
		return c.repeatable(expr.X)
	case *ast.StarExpr:
		return c.repeatable(expr.X)
	case *ast.IndexExpr:
		return c.repeatable(expr.X) && c.repeatable(expr.Index)
	case *ast.BinaryExpr:
		return c.repeatable(expr.X) && c.repeatable(expr.Y)
	case *ast.CallExpr:
		// A context keeps its error once it has one.
		pure := c.converted(expr) != nil || c.Proof.Object(expr.Fun) == types.Universe.Lookup("len") ||
			c.Proof.Calls(expr, "(context.Context).Err", "context.Cause") && c.Proof.NonNil(expr)
		return pure && c.repeatable(expr.Fun) && (len(expr.Args) == 0 || c.repeatable(expr.Args[0]))
	}
	return false
}

func (c *checker) line(pos token.Pos) int { return c.Fset.PositionFor(pos, false).Line }
