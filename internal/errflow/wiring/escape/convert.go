package escape

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// This file follows the errors that a value has in its fields and methods, once it hides behind an interface.

// convert notes the values of an expression that become interfaces.
func (b *builder) convert(at inspector.Cursor, expr ast.Expr) {
	results := []types.Type{b.typeOf(at)}
	if tuple, ok := results[0].(*types.Tuple); ok {
		results = nil
		for v := range tuple.Variables() {
			results = append(results, v.Type())
		}
	}
	if _, isParenthesised := expr.(*ast.ParenExpr); isParenthesised {
		return
	}
	for i, t := range results {
		if _, isBasic := t.(*types.Basic); isBasic {
			continue
		}
		target := gosyntax.Destination(b.Info, at, i)
		if target == nil {
			continue
		}
		iface, isInterface := target.Underlying().(*types.Interface)
		if !isInterface {
			b.shareFields(gotype.Struct(t), gotype.Struct(target), at)
		}
		if !isInterface || types.Identical(t, target) {
			continue
		}
		switch held := b.contentOf(content{t, iface.Empty()}, at); {
		case held == 0:
		case iface.Empty():
			b.pass(held, at, i)
		default:
			b.sink(held, sink.Text, at) // it may be encoded later
		}
		if gotype.IsError(target) {
			b.becomesError(t, at, i)
		}
		b.implements(t, iface, at)
	}
}

// shareFields joins the fields of two struct types that are converted, and so may be the same memory.
func (b *builder) shareFields(from, to *types.Struct, at inspector.Cursor) {
	for i := 0; from != to && from != nil && to != nil && i < min(from.NumFields(), to.NumFields()); i++ {
		x, y := from.Field(i), to.Field(i)
		if b.carries(x.Type()) && variableSlot(x) != variableSlot(y) {
			b.enter(variableSlot(x), b.node(variableSlot(y)), at)
			b.enter(variableSlot(y), b.node(variableSlot(x)), at)
		}
		if _, isAnonymous := types.Unalias(x.Type()).(*types.Struct); isAnonymous {
			b.shareFields(gotype.Struct(x.Type()), gotype.Struct(y.Type()), at)
		}
	}
}

// entersMethods hands a list or a function that becomes an interface to its own methods. It reports whether nothing else can get at its errors.
func (b *builder) entersMethods(from sink.Node, at inspector.Cursor, target types.Type) bool {
	t := b.typeOf(at)
	named := gotype.Named(t)
	if named == nil || !isUsers(named) || types.IsInterface(t) || gotype.Struct(t) != nil || target == nil || !types.IsInterface(target) {
		return false
	}
	for method := range named.Methods() {
		b.parameter(from, method, 0, at)
	}
	return !b.carries(target)
}

// implements connects the methods of a type with an interface, where the code of one of the two is not followed.
func (b *builder) implements(t types.Type, iface *types.Interface, at inspector.Cursor) {
	named := gotype.Named(t)
	isFollowed := named != nil && named.NumMethods() > 0 && b.isUsersMethod(named.Method(0)) && !embeds(t)
	for abstract := range iface.Methods() {
		if !b.carries(abstract.Type()) || isFollowed && b.isUsersMethod(abstract) {
			continue
		}
		obj, _, _ := types.LookupFieldOrMethod(t, true, abstract.Pkg(), abstract.Name())
		switch method, ok := obj.(*types.Func); {
		case !ok:
		case !b.isUsersMethod(method):
			b.enter(sink.EveryLoss, b.node(dispatchSlot(abstract)), at)
		case !b.isUsersMethod(abstract):
			b.connect(b.node(resultSlot(method)), b.node(sink.Slot{Package: abstract.Pkg().Path(), Part: "interfaces"}), at)
		}
	}
}

// isUsersMethod reports whether a method is declared in a package that has a graph.
func (b *builder) isUsersMethod(method *types.Func) bool {
	return method.Pkg() == b.Types || b.isRead(method) && !models.IsFramework(method.Pkg())
}

func embeds(t types.Type) bool {
	fields := gotype.Struct(t)
	return fields != nil && slices.ContainsFunc(slices.Collect(fields.Fields()), (*types.Var).Embedded)
}

// becomesError lets a value of type t hold what its Unwrap method returns.
func (b *builder) becomesError(t types.Type, at inspector.Cursor, result int) {
	unwrap := gotype.Method(t, "Unwrap")
	if unwrap == nil || !b.hasBody(unwrap) || models.IsModelled(unwrap.Pkg()) {
		return
	}
	causes := b.node(resultSlot(unwrap))
	if !gotype.IsError(gotype.First(unwrap.Signature().Results())) {
		b.sink(causes, sink.Join, at)
	}
	b.pass(causes, at, result)
}

// instantiate treats the type arguments of a generic function as converted to their constraints.
func (b *builder) instantiate(at inspector.Cursor, fn *types.Func) {
	args, params := b.Info.Instances[gosyntax.IdentOf(at.Node().(ast.Expr))].TypeArgs, fn.Origin().Signature().TypeParams()
	for i := range min(args.Len(), params.Len()) {
		if iface, ok := params.At(i).Underlying().(*types.Interface); ok {
			b.implements(args.At(i), iface, at)
		}
		// Generic code may encode such a value, as Genkit does the result of a flow.
		if held := b.contentOf(content{args.At(i), false}, at); held != 0 && !models.IsStandard(fn.Pkg()) {
			b.sink(held, sink.Text, at)
		}
	}
}

// content is the key of the node for all that reflection finds in a value of a type.
type content struct {
	t           types.Type
	withMethods bool
}

// contentOf returns the node for the exported fields and methods of a type, or 0 if it has none that matter.
func (b *builder) contentOf(c content, at inspector.Cursor) sink.Node {
	if n, known := b.nodes[c]; known {
		return n
	}
	b.nodes[c] = 0
	var held []sink.Node
	b.gatherFields(c.t, map[types.Type]bool{}, &held)
	if named := gotype.Named(c.t); c.withMethods && named != nil && isUsers(named) && !gotype.IsError(c.t) {
		for selection := range types.NewMethodSet(c.t).Methods() {
			if method := selection.Obj().(*types.Func); method.Exported() && b.carries(method.Type()) && b.isRead(method) {
				held = append(held, b.node(resultSlot(method)))
			}
		}
	}
	if len(held) > 0 {
		delete(b.nodes, c)
	}
	for _, n := range held {
		b.connect(n, b.node(c), at)
	}
	return b.nodes[c]
}

func (b *builder) gatherFields(t types.Type, seen map[types.Type]bool, held *[]sink.Node) {
	if named, ok := types.Unalias(t).(*types.Named); seen[t] || ok && !isUsers(named) {
		return
	}
	seen[t] = true
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for field := range u.Fields() {
			if !field.Exported() && !field.Embedded() {
				continue
			}
			if b.carries(field.Type()) {
				*held = append(*held, b.node(variableSlot(field)))
			}
			b.gatherFields(field.Type(), seen, held)
		}
	case interface{ Elem() types.Type }:
		b.gatherFields(u.Elem(), seen, held)
	}
}

// isUsers reports whether a type may be the user's. What goes into the fields of others is unknown already.
func isUsers(t *types.Named) bool {
	return !models.IsStandard(t.Obj().Pkg()) && !models.IsModelled(t.Obj().Pkg())
}
