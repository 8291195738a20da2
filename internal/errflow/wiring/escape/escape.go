// Package escape builds the [sink.Graph] of a package.
//
// Each expression that may hold an error is followed outwards, to the variable, slot or sink that takes
// it. [builder.follow] is the one place that decides this, and what it has no case for is [sink.Unknown].
package escape

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// A Package is a type-checked package.
type Package struct {
	Fset  *token.FileSet
	Types *types.Package
	Info  *types.Info
	Files []*ast.File
	Model func(*types.Func) models.Function
	// Imported returns nil for a function of another package whose body is not read.
	Imported func(*types.Func) *domain.Summary
}

type builder struct {
	*Package
	// bodies holds the package's functions that have one.
	bodies map[*types.Func]bool
	graphs *cond.Strict
	// nodes holds a node for each [sink.Slot], [made], [content], variable and assigned identifier, and keys is its inverse.
	nodes map[any]sink.Node
	keys  []any
	edges []arc
	// variables holds the local ones of the declaration at hand that can hold errors or a function.
	variables map[*types.Var]*variable
	carriers  map[types.Type]bool
	entered   map[[2]sink.Node]bool
}

// An arc is a [sink.Edge] under construction.
type arc struct {
	from, to sink.Node
	sinks    sink.Set
	at       token.Pos
	// target is what errors.Is looks for here, which decides the sinks.
	target ast.Expr
}

// made is the key of a [sink.Source].
type made token.Pos

// Follow finds the ways of errors through the package, and can do so while that is being interpreted.
// The function that it returns makes the graph, given the values of the expressions that are errors.
func (pkg *Package) Follow() func(map[ast.Expr]*domain.Value) *sink.Graph {
	b := &builder{
		Package: pkg, bodies: map[*types.Func]bool{}, nodes: map[any]sink.Node{}, keys: []any{nil},
		carriers: map[types.Type]bool{}, entered: map[[2]sink.Node]bool{},
	}
	for _, file := range pkg.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
				fn, _ := pkg.Info.Defs[decl.Name].(*types.Func)
				b.bodies[fn] = true
			}
		}
	}
	// Tests go last, since the edges of a node that both need belong to the file that needs it first.
	for _, inTest := range []bool{false, true} {
		for _, file := range pkg.Files {
			if strings.HasSuffix(pkg.Fset.File(file.Pos()).Name(), "_test.go") == inTest {
				for _, decl := range file.Decls {
					b.add(&ast.File{Package: decl.Pos(), Name: file.Name, Decls: []ast.Decl{decl}})
				}
			}
		}
	}
	return b.finish
}

// add takes a file of one declaration, since the cursors and graphs of a whole package are larger than its syntax.
func (b *builder) add(file *ast.File) {
	b.graphs, b.variables = cond.NewStrict(b.Types, b.Info), map[*types.Var]*variable{}
	root := inspector.New([]*ast.File{file}).Root()
	b.survey(root)
	for at := range root.Preorder() {
		b.visit(at)
	}
}

// visit follows all that a node of the syntax is a source of.
func (b *builder) visit(at inspector.Cursor) {
	switch node := at.Node().(type) {
	case *ast.FuncDecl:
		b.declare(at, node)
	case *ast.Ident:
		b.mention(at, node)
	case *ast.SelectorExpr:
		b.noteResponseCode(at, node)
	case *ast.FuncLit:
		if b.carries(b.Info.TypeOf(node)) {
			b.follow(b.node(node), at)
		}
	case *ast.CompositeLit:
		if t := b.Info.TypeOf(node); gotype.IsError(t) || t != nil && gotype.IsError(types.NewPointer(t)) {
			b.follow(b.node(made(node.Pos())), at)
		}
	case *ast.CallExpr:
		if b.makes(node) {
			b.follow(b.node(made(node.Pos())), at)
		}
		if b.picksStatus(node) {
			b.follow(b.node(sink.EveryRelay), at)
		}
		if b.builtin(node) == "recover" {
			b.follow(b.node(sink.EveryPanic), at)
			b.follow(b.node(sink.EveryLoss), at)
		}
		if b.Model(b.callee(node)).Role == models.DefineFlow {
			b.connect(b.node(made(node.Pos())), b.node(sink.EveryFlow), at)
		}
	}
	if expr, ok := at.Node().(ast.Expr); ok && b.Info.Types[expr].IsValue() {
		b.convert(at, expr)
	}
}

// declare connects the body of a function with its slots.
func (b *builder) declare(at inspector.Cursor, decl *ast.FuncDecl) {
	fn, ok := b.Info.Defs[decl.Name].(*types.Func)
	if !ok {
		return
	}
	for i, param := range gotype.Parameters(fn.Signature()) {
		switch {
		case !b.carries(param.Type()):
		case decl.Body == nil:
			b.sink(b.node(parameterSlot(fn, i)), sink.Unknown, at)
		case b.variables[param] != nil:
			b.connect(b.node(parameterSlot(fn, i)), b.declared(b.variables[param]), at)
			if decl.Recv != nil && i > 0 && !b.carries(fn.Type()) { // it may be a logger's
				b.connect(b.node(inputSlot(dispatchSlot(fn), i)), b.node(parameterSlot(fn, i)), at)
			}
		}
	}
	if decl.Recv != nil && b.carries(fn.Type()) {
		b.connect(b.node(resultSlot(fn)), b.node(dispatchSlot(fn)), at)
		if models.IsEncoding(fn.Name()) {
			b.sink(b.node(resultSlot(fn)), sink.Unknown, at)
		}
	}
}

// mention follows the variable, field or function that an identifier names.
func (b *builder) mention(at inspector.Cursor, id *ast.Ident) {
	if at.ParentEdgeKind() == edge.SelectorExpr_Sel {
		at = at.Parent()
	}
	switch obj := b.Info.Uses[id].(type) {
	case *types.Func:
		b.mentionFunction(at, obj)
	case *types.Var:
		switch {
		case !b.carries(b.Info.TypeOf(at.Node().(ast.Expr))) || gosyntax.IsAssigned(at) || obj.IsField() && at.Node() == id:
		case b.variables[obj] != nil:
			b.read(b.reaching(obj, at), at, b.variables[obj].isAddressed)
		case b.isDetails(at.Node()):
			b.mentionDetails(at, at.Node().(*ast.SelectorExpr))
		case !models.IsStandard(obj.Pkg()):
			b.read(b.node(variableSlot(obj)), at, b.isPointedTo(at))
		}
	}
}

func (b *builder) mentionFunction(at inspector.Cursor, fn *types.Func) {
	model := b.Model(fn)
	if model.Has(models.ExposesFlows) {
		b.sink(b.node(sink.EveryFlow), sink.Unknown|sink.Client, at)
	}
	if model.Has(models.ExposesRuns) {
		b.sink(b.node(sink.EveryRun), sink.Unknown, at)
	}
	b.instantiate(at, fn)
	_, isConstructor := constructors[model.Role]
	switch receiver := fn.Signature().Recv(); {
	case !b.carries(b.Info.TypeOf(at.Node().(ast.Expr))):
	case model.Role == models.ListFlows:
		b.follow(b.node(sink.EveryFlow), at)
	case model.Has(models.ReadsCause):
		b.follow(b.node(sink.EveryTask), at)
		b.follow(b.node(sink.EveryLoss), at)
	case model.Has(models.ReadsLog):
		b.follow(b.node(sink.EveryLog), at)
	case model.Role == models.RunAction:
		// The errors of a flow come with the flow.
		if receiver == nil || isAbstract(fn) || !models.IsFlow(receiver.Type()) {
			b.follow(b.node(sink.EveryRun), at)
		}
	case b.hasBody(fn):
		b.follow(b.node(resultSlot(fn)), at)
		b.followOtherResults(at, fn)
	case isAbstract(fn) && model.Role != models.ContextError:
		if !b.isUsersMethod(fn) {
			b.enter(sink.EveryLoss, b.node(resultSlot(fn)), at)
		}
		b.follow(b.node(resultSlot(fn)), at)
	case !isConstructor && !slices.Contains([]models.Role{models.Join, models.Wrap, models.ContextError}, model.Role):
		b.follow(b.node(sink.EveryLoss), at)
	}
}

// followOtherResults follows the results of a function that it does not stand for, such as the flow in (*Flow, error).
func (b *builder) followOtherResults(at inspector.Cursor, fn *types.Func) {
	results := fn.Origin().Signature().Results()
	for i := range b.followedResult(results) {
		switch {
		case !b.carries(results.At(i).Type()):
		case at.ParentEdgeKind() == edge.CallExpr_Fun:
			b.pass(b.node(otherResultSlot(fn, i)), at.Parent(), i)
		default:
			b.sink(b.node(otherResultSlot(fn, i)), sinksOfLoss(results.At(i).Type()), at)
		}
	}
}

// isRead reports whether a function has a body that is read, or is a method of an interface in such code.
func (b *builder) isRead(fn *types.Func) bool {
	if fn.Pkg() == b.Types {
		return b.bodies[fn.Origin()] || isAbstract(fn)
	}
	return fn.Pkg() != nil && b.Imported(fn.Origin()) != nil
}

func (b *builder) hasBody(fn *types.Func) bool { return !isAbstract(fn) && b.isRead(fn) }

func (b *builder) node(key any) sink.Node {
	n, ok := b.nodes[key]
	if !ok {
		n = sink.Node(len(b.keys))
		b.nodes[key], b.keys = n, append(b.keys, key)
	}
	return n
}

func (b *builder) connect(from, to sink.Node, at inspector.Cursor) {
	b.edges = append(b.edges, arc{from: from, to: to, at: at.Node().Pos()})
}

func (b *builder) sink(from sink.Node, sinks sink.Set, at inspector.Cursor) {
	b.edges = append(b.edges, arc{from: from, sinks: sinks, at: at.Node().Pos()})
}

// finish numbers the nodes that a slot or a source leads to, and leaves the others out.
func (b *builder) finish(values map[ast.Expr]*domain.Value) *sink.Graph {
	g := &sink.Graph{Package: b.Types.Name()}
	for _, imported := range b.Types.Imports() {
		if !models.IsStandard(imported) {
			g.Imports = append(g.Imports, imported.Path())
		}
	}
	files := map[string]int32{}
	position := func(pos token.Pos) sink.Position {
		at := b.Fset.Position(pos)
		if _, known := files[at.Filename]; !known {
			files[at.Filename], g.Files = int32(len(g.Files)), append(g.Files, at.Filename)
		}
		return sink.Position{File: files[at.Filename], Line: int32(at.Line), Column: int32(at.Column)}
	}
	for _, file := range b.Files {
		first := position(file.Pos())
		g.Dir = filepath.Dir(g.Files[first.File])
	}

	var queue []sink.Node
	numbers := make([]sink.Node, len(b.keys))
	number := func(n sink.Node) sink.Node {
		if n != 0 && numbers[n] == 0 {
			g.Nodes++
			numbers[n], queue = g.Nodes, append(queue, n)
		}
		return numbers[n]
	}
	for n, key := range b.keys {
		switch key := key.(type) {
		case sink.Slot:
			g.Shared = append(g.Shared, sink.Shared{Node: number(sink.Node(n)), Slot: key})
		case made:
			g.Sources = append(g.Sources, sink.Source{Node: number(sink.Node(n)), At: position(token.Pos(key))})
		}
	}
	byFrom := func(a arc, from sink.Node) int { return int(a.from - from) }
	slices.SortStableFunc(b.edges, func(x, y arc) int { return byFrom(x, y.from) })
	for ; len(queue) > 0; queue = queue[1:] {
		i, _ := slices.BinarySearchFunc(b.edges, queue[0], byFrom)
		for ; i < len(b.edges) && b.edges[i].from == queue[0]; i++ {
			a := b.edges[i]
			if a.target != nil {
				a.sinks = sinksOfIs(values[a.target])
			}
			g.Edges = append(g.Edges, sink.Edge{From: number(a.from), To: number(a.to), Sinks: a.sinks, At: position(a.at)})
		}
	}
	return g
}
