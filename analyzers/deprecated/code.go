package deprecated

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/edge"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// codeConstant migrates core.CodeNotFound, an untyped constant, to
// status.NotFound.Code(), an int that is known only at run time.
func (u *use) codeConstant() remedy {
	if u.mustBeConstant() {
		value := u.Proof.Object(u.name).(*types.Const).Val()
		return remedy{manual, fmt.Sprintf("status.%s.Code() is not a constant, so write %s here or use a variable", u.old.Successor, value)}
	}
	conversion, ok := u.conversionFromInt()
	if !ok {
		return remedy{manual, u.old.Advice + ", and convert that int to the type needed here"}
	}
	code := u.status(u.old.Successor) + ".Code()"
	if conversion != "" {
		code = conversion + "(" + code + ")"
	}
	u.replace(u.name, code)
	return remedy{safe, u.old.Advice}
}

// mustBeConstant reports whether the use is part of a constant declaration, an
// array's length or an index in an array or slice literal.
func (u *use) mustBeConstant() bool {
	for at := range u.at.Enclosing() {
		switch at.ParentEdgeKind() {
		case edge.ArrayType_Len:
			return true
		case edge.GenDecl_Specs:
			return at.Parent().Node().(*ast.GenDecl).Tok == token.CONST
		case edge.KeyValueExpr_Key:
			literal := at.Parent().Parent().Node().(*ast.CompositeLit)
			if !gotype.IsMap(u.typeOf(literal)) {
				return true
			}
		}
	}
	return false
}

// conversionFromInt names the type that the context gave the constant, or ""
// if an int will do. It reports false if the type cannot be named, or if the
// constant is part of arithmetic that an int would change.
func (u *use) conversionFromInt() (typeName string, ok bool) {
	whole := gosyntax.OutsideParens(u.at)
	for {
		parent, isExpr := whole.Parent().Node().(ast.Expr)
		if !isExpr || u.TypesInfo.Types[parent].Value == nil || u.converted(parent) != nil {
			break
		}
		whole = whole.Parent()
	}
	// A constant stays untyped where cgo hides the type that is wanted.
	if basic, ok := u.typeOf(whole.Node().(ast.Expr)).(*types.Basic); ok && basic.Info()&types.IsUntyped != 0 && basic.Kind() != types.UntypedBool {
		return "", false
	}
	// In float64(code) / 3, the arithmetic is exact only while it is constant.
	if conversion := whole.Parent(); u.converted(conversion.Node()) != nil {
		if outer, ok := gosyntax.OutsideParens(conversion).Parent().Node().(ast.Expr); ok && u.TypesInfo.Types[outer].Value != nil {
			return "", false
		}
	}
	if whole != gosyntax.OutsideParens(u.at) {
		return "", u.isIntArithmetic(whole.Node())
	}

	t := u.typeOf(u.name)
	switch {
	case !gotype.IsBasic(t, types.IsInteger|types.IsFloat):
		return "", false
	case isInt(t) || u.converted(whole.Parent().Node()) != nil:
		return "", true
	}
	return edit.TypeName(u.Pass.Pass, u.name.Pos(), t)
}

// isIntArithmetic reports whether a constant expression means the same on ints.
func (c *checker) isIntArithmetic(expr ast.Node) bool {
	for node := range ast.Preorder(expr) {
		if sum, ok := node.(*ast.BinaryExpr); ok && (sum.Op == token.SHL || sum.Op == token.MUL) {
			return false // an int could overflow
		}
		if e, ok := node.(ast.Expr); ok && c.TypesInfo.Types[e].Value != nil {
			if t := types.Default(c.typeOf(e)); !isInt(t) && !types.Identical(t, types.Typ[types.Bool]) {
				return false
			}
		}
	}
	return true
}

func isInt(t types.Type) bool { return types.Identical(types.Default(t), types.Typ[types.Int]) }
