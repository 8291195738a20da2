package gosyntax

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// Destination returns the type of the place that a value is assigned, returned, passed, sent or listed into,
// or nil if there is none. For a call with several results, result picks one.
func Destination(info *types.Info, at inspector.Cursor, result int) types.Type {
	at = OutsideParens(at)
	kind, i := at.ParentEdge()
	switch parent := at.Parent().Node(); kind {
	case edge.AssignStmt_Rhs, edge.ValueSpec_Values:
		if left, _ := Sides(parent); i+result < len(left) {
			return typeOfTarget(info, left[i+result], at, result)
		}
	case edge.ReturnStmt_Results:
		if results := EnclosingSignature(info, at).Results(); i+result < results.Len() {
			return results.At(i + result).Type()
		}
	case edge.CallExpr_Args:
		return typeOfParameter(info, parent.(*ast.CallExpr), i+result)
	case edge.SendStmt_Value:
		return gotype.Element(info.TypeOf(parent.(*ast.SendStmt).Chan))
	case edge.CompositeLit_Elts, edge.KeyValueExpr_Value:
		if field := FieldFor(info, at); field != nil {
			return field.Type()
		}
		return gotype.Element(typeOfLiteral(info, at))
	}
	return nil
}

// typeOfTarget gives the blank identifier the type of its value.
func typeOfTarget(info *types.Info, target ast.Expr, value inspector.Cursor, result int) types.Type {
	if t := info.TypeOf(target); t != nil {
		return t
	}
	t := info.TypeOf(value.Node().(ast.Expr))
	if tuple, ok := t.(*types.Tuple); ok {
		return tuple.At(result).Type()
	}
	return t
}

func typeOfParameter(info *types.Info, call *ast.CallExpr, index int) types.Type {
	if fun := info.Types[call.Fun]; fun.IsType() {
		return fun.Type
	}
	signature := gotype.Signature(info.TypeOf(call.Fun))
	if signature == nil || signature.Params().Len() == 0 {
		return nil
	}
	last := signature.Params().Len() - 1
	t := signature.Params().At(min(index, last)).Type()
	if signature.Variadic() && index >= last && !call.Ellipsis.IsValid() {
		return gotype.Element(t)
	}
	return t
}

// typeOfLiteral returns the type of the composite literal around a value. It sees through the pointer of one whose & is elided.
func typeOfLiteral(info *types.Info, value inspector.Cursor) types.Type {
	literal := value.Parent()
	if value.ParentEdgeKind() == edge.KeyValueExpr_Value {
		literal = literal.Parent()
	}
	switch t := types.Unalias(info.TypeOf(literal.Node().(ast.Expr))).(type) {
	case nil:
		return types.Typ[types.Invalid]
	case *types.Pointer:
		return t.Elem()
	default:
		return t
	}
}

// FieldFor returns the field that a value in a composite literal is for, or nil if the literal is no struct.
func FieldFor(info *types.Info, value inspector.Cursor) *types.Var {
	fields := gotype.Struct(typeOfLiteral(info, value))
	if pair, ok := value.Parent().Node().(*ast.KeyValueExpr); ok && fields != nil {
		field, _ := info.Uses[IdentOf(pair.Key)].(*types.Var)
		return field
	}
	if _, i := value.ParentEdge(); fields != nil && i < fields.NumFields() {
		return fields.Field(i)
	}
	return nil
}
