package escape

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// follow adds the way that the errors of a node take from the expression that holds them.
func (b *builder) follow(from sink.Node, at inspector.Cursor) {
	t := b.typeOf(at)
	if tuple, ok := t.(*types.Tuple); ok {
		if i := b.followedResult(tuple); i >= 0 {
			b.pass(from, at, i)
		}
		return
	}
	if isDetailsMap(t) && b.followDetails(from, at) {
		return
	}
	parent := at.Parent()
	switch at.ParentEdgeKind() {
	case edge.ParenExpr_X, edge.UnaryExpr_X, edge.SliceExpr_X, edge.IndexListExpr_X, edge.IndexExpr_X, edge.StarExpr_X, edge.CallExpr_Fun:
		if signature := gotype.Signature(t); at.ParentEdgeKind() == edge.CallExpr_Fun && signature != nil && gotype.YieldsErrors(signature) {
			// An iterator that is called hands its errors to the argument.
			body, _ := ast.Unparen(parent.Node().(*ast.CallExpr).Args[0]).(*ast.FuncLit)
			b.parameterOfLiteral(from, body, gotype.ErrorIndex(gotype.Signature(signature.Params().At(0).Type()).Params()), at)
		} else if !gosyntax.IsAssigned(parent) {
			b.follow(from, parent)
		}
	case edge.SendStmt_Chan, edge.SwitchStmt_Tag, edge.CaseClause_List:
	case edge.BinaryExpr_X, edge.BinaryExpr_Y:
		if b.isInHandler(at) {
			b.sink(from, sink.Handler, at)
		}
	case edge.SelectorExpr_X:
		b.selection(from, parent)
	case edge.TypeAssertExpr_X:
		b.assertion(from, parent)
	case edge.RangeStmt_X:
		for _, target := range []edge.Kind{edge.RangeStmt_Key, edge.RangeStmt_Value} {
			if loop := parent.Node().(*ast.RangeStmt); loop.Value != nil || loop.Key != nil && target == edge.RangeStmt_Key {
				if variable := parent.ChildAt(target, -1); b.carries(b.typeOf(variable)) {
					b.assign(from, variable)
				}
			}
		}
	default:
		b.pass(from, at, 0)
	}
}

// pass follows a value, or one of a call's results, to where it is assigned, returned, sent or handed over.
func (b *builder) pass(from sink.Node, at inspector.Cursor, result int) {
	at = gosyntax.OutsideParens(at)
	parent, target := at.Parent(), gosyntax.Destination(b.Info, at, result)
	kind, i := at.ParentEdge()
	switch {
	case kind == edge.ExprStmt_X || kind == edge.GoStmt_Call || kind == edge.DeferStmt_Call:
	case b.entersMethods(from, at, target):
	case kind == edge.CallExpr_Args:
		b.argument(from, parent, i+result)
	case !b.carries(target):
		b.lose(from, at)
	case kind == edge.AssignStmt_Rhs:
		b.assign(from, parent.ChildAt(edge.AssignStmt_Lhs, i+result))
	case kind == edge.ValueSpec_Values:
		b.assign(from, parent.ChildAt(edge.ValueSpec_Names, i+result))
	case kind == edge.ReturnStmt_Results:
		returned := gosyntax.EnclosingSignature(b.Info, at).Results().At(i + result)
		if named := b.variables[returned]; named != nil {
			b.connect(from, named.whole, at) // a deferred call may read it
		} else {
			b.leave(from, returned, at)
		}
	case kind == edge.SendStmt_Value:
		b.putInto(from, parent.ChildAt(edge.SendStmt_Chan, -1))
	case kind == edge.CompositeLit_Elts:
		b.element(from, parent, at)
	case kind == edge.KeyValueExpr_Value:
		b.element(from, parent.Parent(), at)
	default:
		b.lose(from, at)
	}
}

// followedResult returns the index of the last result that can hold errors, or -1. A function
// stands for that one alone, so that in (any, error) the error does not pass for the value.
func (b *builder) followedResult(results *types.Tuple) int {
	i := results.Len() - 1
	for i >= 0 && !b.carries(results.At(i).Type()) {
		i--
	}
	return i
}

// leave follows errors into a result of the function around at.
func (b *builder) leave(from sink.Node, result *types.Var, at inspector.Cursor) {
	function, results := gosyntax.EnclosingFunc(at), gosyntax.EnclosingSignature(b.Info, at).Results()
	index := slices.Index(slices.Collect(results.Variables()), result)
	switch decl, isDeclared := function.Node().(*ast.FuncDecl); {
	case !b.carries(result.Type()):
	case index == b.followedResult(results):
		b.connect(from, b.resultOf(function), at)
	case isDeclared && decl.Recv == nil:
		b.connect(from, b.node(otherResultSlot(b.Info.Defs[decl.Name].(*types.Func), index)), at)
	default:
		b.sink(from, sinksOfLoss(result.Type()), at)
	}
}

// resultOf returns the node that a function declaration or literal stands for.
func (b *builder) resultOf(function inspector.Cursor) sink.Node {
	if decl, isDeclared := function.Node().(*ast.FuncDecl); isDeclared {
		if fn, ok := b.Info.Defs[decl.Name].(*types.Func); ok {
			return b.node(resultSlot(fn))
		}
	}
	return b.node(function.Node())
}

// lose ends a way that cannot be followed.
func (b *builder) lose(from sink.Node, at inspector.Cursor) {
	b.sink(from, sinksOfLoss(b.typeOf(at))&^sink.ReadsStack, at)
}

// sinksOfLoss says what unknown code may do with a value. Whoever gets a flow may serve it.
func sinksOfLoss(t types.Type) sink.Set {
	switch {
	case models.TypeOf(t) == models.Flow || models.TypeOf(gotype.Element(t)) == models.Flow:
		return sink.Unknown | sink.Client
	case isDetailsMap(t):
		return sink.Unknown | sink.ReadsStack
	}
	return sink.Unknown
}

func (b *builder) assign(from sink.Node, target inspector.Cursor) {
	switch expr := ast.Unparen(target.Node().(ast.Expr)).(type) {
	case *ast.Ident:
		if v, ok := b.Info.ObjectOf(expr).(*types.Var); ok && gotype.IsGlobal(v) {
			b.store(from, v, target)
		} else {
			b.connect(from, b.node(expr), target)
		}
	case *ast.SelectorExpr:
		v, _ := b.Info.Uses[expr.Sel].(*types.Var)
		b.store(from, v, target)
	case *ast.IndexExpr:
		collection, _ := target.FindNode(expr.X)
		b.putInto(from, collection)
	default:
		b.lose(from, target)
	}
}

// store puts errors in a field or a package-level variable.
func (b *builder) store(from sink.Node, v *types.Var, at inspector.Cursor) {
	if v == nil || v.Embedded() || models.IsStandard(v.Pkg()) {
		b.lose(from, at)
	} else {
		b.connect(from, b.node(variableSlot(v)), at)
	}
}

// putInto puts errors in a slice, a map or a channel, where all who share it find them.
func (b *builder) putInto(from sink.Node, collection inspector.Cursor) {
	if v := b.local(collection.Node().(ast.Expr)); v != nil && b.isFresh(v) && !isDetailsMap(b.typeOf(collection)) {
		b.connect(from, v.whole, collection)
	} else {
		b.lose(from, collection)
	}
}

// element follows a value into a composite literal.
func (b *builder) element(from sink.Node, literal, value inspector.Cursor) {
	switch t := b.typeOf(literal); {
	case gotype.Struct(t) != nil:
		b.store(from, gosyntax.FieldFor(b.Info, value), value)
	case isDetailsMap(t):
		b.lose(from, value)
	default:
		b.follow(from, literal)
	}
}

// selection follows the x of x.name.
func (b *builder) selection(from sink.Node, at inspector.Cursor) {
	selector := at.Node().(*ast.SelectorExpr)
	owner := b.Info.TypeOf(selector.X)
	method, isMethod := b.Info.Uses[selector.Sel].(*types.Func)
	switch member := models.MemberOf(owner, selector.Sel.Name); {
	case isMethod:
		b.receiver(from, at, method)
	case b.isDetails(selector):
		b.connect(from, b.node(made(selector.Sel.Pos())), at)
	case member == models.MessageMember && models.TypeOf(owner) == models.StatusError:
		b.sink(from, sink.Text, at)
	case member == models.StatusMember || member == models.AnsweredMember || member == models.PublicMember:
		b.sink(from, sink.Status, at)
		if gosyntax.IsWritten(at) {
			b.enter(sink.EveryRelay, from, at)
		}
	case gotype.HoldsErrors(b.typeOf(at)) && !gosyntax.IsAssigned(at):
		b.follow(from, at) // the cause in another package's wrapper
	}
}

// assertion follows the x of x.(T), or of a type switch.
func (b *builder) assertion(from sink.Node, at inspector.Cursor) {
	if asserted := at.Node().(*ast.TypeAssertExpr).Type; asserted != nil {
		if b.asserts(from, at, b.Info.TypeOf(asserted)) {
			b.follow(from, at)
		}
		return
	}
	for stmt := range at.Enclosing((*ast.TypeSwitchStmt)(nil)) {
		for _, clause := range stmt.Node().(*ast.TypeSwitchStmt).Body.List {
			options := clause.(*ast.CaseClause).List
			holds := len(options) != 1
			for _, option := range options {
				holds = !b.Info.Types[option].IsNil() && b.asserts(from, at, b.Info.TypeOf(option)) || holds
			}
			if v, ok := b.Info.Implicits[clause].(*types.Var); ok && holds && b.variables[v] != nil {
				b.connect(from, b.variables[v].whole, at)
			}
		}
		break
	}
}

// asserts notes a test for the type t, and reports whether a value of that type may still hold the errors.
func (b *builder) asserts(from sink.Node, at inspector.Cursor, t types.Type) bool {
	switch {
	case t == nil || types.IsInterface(t) && !b.carries(t):
		b.sink(from, sink.Unknown|sink.Client, at)
	case types.Identical(t, types.Universe.Lookup("error").Type()):
	default:
		b.sink(from, sinksOfSearch(t), at)
	}
	return b.carries(t) && !isDetailsMap(t)
}

// sinksOfSearch says what code tells of an error by looking for the type t in it.
func sinksOfSearch(t types.Type) sink.Set {
	switch role := models.TypeOf(t); {
	case role == models.NetworkError:
		return sink.Cause | sink.Cancellation // a deadline is one
	case role == models.StatusError || role == models.PublicError || role == models.Sentinel || types.IsInterface(t):
		return sink.Status | sink.Cause | sink.Type
	}
	return sink.Cause
}

// isInHandler reports whether a function around a node has the means to answer a client.
func (b *builder) isInHandler(at inspector.Cursor) bool {
	for function := range at.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		params := gotype.Parameters(gosyntax.EnclosingSignature(b.Info, function))
		if slices.ContainsFunc(params, func(param *types.Var) bool { return models.AnswersClients(param.Type()) }) {
			return true
		}
	}
	return false
}

// typeOf is never nil, though code with errors may lack some types.
func (b *builder) typeOf(at inspector.Cursor) types.Type {
	if t := b.Info.TypeOf(at.Node().(ast.Expr)); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}
