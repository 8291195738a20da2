package deprecated

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/proof"
)

var errorInterface = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

// acceptsNewType judges the code around an expression whose type changes from
// *core.UserFacingError to *status.Error. It is manual if that may not compile.
func (c *checker) acceptsNewType(at inspector.Cursor) safety {
	at = proof.OutsideParens(at)
	kind, i := at.ParentEdge()
	switch parent := at.Parent().Node().(type) {
	case *ast.ExprStmt:
		return safe

	case *ast.SelectorExpr:
		switch parent.Sel.Name {
		case "Message", "Details":
			return safe
		case "Error": // the text loses its prefix
			return unsafe
		case "Status": // the new error's sentinel would not follow a change
			if !proof.IsWritten(at.Parent()) {
				return safe
			}
		}

	case *ast.BinaryExpr:
		other := parent.X
		if kind == edge.BinaryExpr_X {
			other = parent.Y
		}
		if c.TypesInfo.Types[other].IsNil() {
			return safe
		}
		return holdsNewType(c.typeOf(other))

	case *ast.AssignStmt, *ast.ValueSpec:
		if kind == edge.AssignStmt_Rhs || kind == edge.ValueSpec_Values {
			left, _ := proof.Sides(parent)
			return c.variableAcceptsNewType(left[i], parent)
		}

	case *ast.CallExpr:
		return c.parameterAcceptsNewType(parent, i)
	}
	return holdsNewType(c.destination(at))
}

// variableAcceptsNewType judges an assignment to target. A variable that takes
// its type from the value is judged by its uses.
func (c *checker) variableAcceptsNewType(target ast.Expr, assignment ast.Node) safety {
	if isBlank(target) {
		if spec, ok := assignment.(*ast.ValueSpec); ok && spec.Type != nil {
			return holdsNewType(c.typeOf(spec.Type))
		}
		return safe
	}
	id, _ := target.(*ast.Ident)
	v, declared := c.TypesInfo.Defs[id].(*types.Var)
	if spec, ok := assignment.(*ast.ValueSpec); !declared || (ok && spec.Type != nil) {
		return holdsNewType(c.typeOf(target))
	}
	if v.Exported() && gotype.IsGlobal(v) && c.Pkg.Name() != "main" {
		return manual // an importer may need its type
	}
	verdict := safe
	for _, at := range c.Proof.Mentions()[v] {
		if at.Node() != id {
			verdict = min(verdict, c.acceptsNewType(at))
		}
	}
	return verdict
}

func (c *checker) parameterAcceptsNewType(call *ast.CallExpr, i int) safety {
	if c.converted(call) != nil {
		return holdsNewType(c.typeOf(call))
	}
	signature, ok := c.typeOf(call.Fun).Underlying().(*types.Signature)
	if !ok {
		return manual
	}
	last := signature.Params().Len() - 1
	param := signature.Params().At(min(i, last)).Type()
	if slice, ok := param.(*types.Slice); ok && signature.Variadic() && i >= last {
		param = slice.Elem()
	}
	if c.Proof.Calls(call, "fmt.Errorf") {
		return safe
	}
	return holdsNewType(param)
}

// destination returns the type that a returned, sent, compared or listed value must have, or nil.
func (c *checker) destination(at inspector.Cursor) types.Type {
	kind, i := at.ParentEdge()
	switch kind {
	case edge.ReturnStmt_Results:
		var signature types.Type
		switch fn := proof.EnclosingFunc(at).Node().(type) {
		case *ast.FuncDecl:
			signature = c.typeOf(fn.Name)
		case *ast.FuncLit:
			signature = c.typeOf(fn)
		}
		if signature, ok := signature.(*types.Signature); ok {
			return signature.Results().At(i).Type()
		}
	case edge.SendStmt_Value:
		return elementType(c.typeOf(at.Parent().Node().(*ast.SendStmt).Chan), 0)
	case edge.CaseClause_List:
		if choice, ok := at.Parent().Parent().Parent().Node().(*ast.SwitchStmt); ok && choice.Tag != nil {
			return c.typeOf(choice.Tag)
		}
	case edge.CompositeLit_Elts:
		return elementType(c.typeOf(at.Parent().Node().(ast.Expr)), i)
	case edge.KeyValueExpr_Value:
		literal := c.typeOf(at.Parent().Parent().Node().(ast.Expr))
		if _, isStruct := pointee(literal).Underlying().(*types.Struct); isStruct {
			return c.typeOf(at.Parent().Node().(*ast.KeyValueExpr).Key)
		}
		return elementType(literal, 0)
	}
	return nil
}

// elementType returns the type of a container's elements, or of a struct's field i.
func elementType(t types.Type, i int) types.Type {
	switch t := pointee(t).Underlying().(type) {
	case *types.Struct:
		return t.Field(i).Type()
	case interface{ Elem() types.Type }:
		return t.Elem()
	}
	return nil
}

// pointee sees through the pointer type of a literal whose & is elided.
func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// holdsNewType judges a place of type t. One of type any compiles, but the value
// may be on its way to an encoder.
func holdsNewType(t types.Type) safety {
	switch {
	case t == nil || !proof.IsInterface(t):
		return manual
	case types.Identical(t.Underlying(), errorInterface):
		return safe
	case t.Underlying().(*types.Interface).Empty():
		return unsafe
	default:
		return manual
	}
}
