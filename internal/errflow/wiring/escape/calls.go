package escape

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

// callee returns the function or method that a call names, or nil.
func (b *builder) callee(call *ast.CallExpr) *types.Func {
	fn, _ := typeutil.Callee(b.Info, call).(*types.Func)
	return fn
}

// builtin returns the name of the built-in function that is called, or "".
func (b *builder) builtin(call *ast.CallExpr) string {
	if builtin, ok := typeutil.Callee(b.Info, call).(*types.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

// literalCalled returns the function literal that a call is sure to run, or nil.
func (b *builder) literalCalled(call *ast.CallExpr) *ast.FuncLit {
	fun := ast.Unparen(call.Fun)
	if v := b.local(fun); v != nil && len(v.writes) == 1 && !v.isAddressed {
		fun = gosyntax.AssignedValue(v.writes[0])
	}
	lit, _ := fun.(*ast.FuncLit)
	return lit
}

// constructors holds the index of the message for each role that builds an error from one.
var constructors = map[models.Role]int{
	models.NewText: 0, models.FormatText: 0, models.FormatWrapping: 0,
	models.Errorf: 1, models.PublicErrorf: 1, models.NewError: 1, models.NewPublicError: 1, models.Annotate: 1,
}

func (b *builder) constructs(call *ast.CallExpr) bool {
	_, ok := constructors[b.Model(b.callee(call)).Role]
	return ok
}

// makes reports whether a call makes an error or a flow, or may be that of a helper like Errorf.
func (b *builder) makes(call *ast.CallExpr) bool {
	if !b.carries(b.Info.TypeOf(call)) {
		return false
	}
	fn, signature := b.callee(call), gotype.Signature(b.Info.TypeOf(call.Fun))
	isHelper := signature != nil && signature.Variadic() && gotype.IsAny(signature.Params().At(signature.Params().Len()-1).Type()) && (fn == nil || b.hasBody(fn))
	return b.constructs(call) || b.Model(fn).Role == models.DefineFlow || isHelper || b.Info.Types[call.Fun].IsType()
}

// argument follows a value into a call. The index is that of its parameter, or beyond the last if that is variadic.
func (b *builder) argument(from sink.Node, at inspector.Cursor, index int) {
	call := at.Node().(*ast.CallExpr)
	arg, fn := at.ChildAt(edge.CallExpr_Args, min(index, len(call.Args)-1)), b.callee(call)
	switch builtin := b.builtin(call); {
	case builtin == "append" || b.Info.Types[call.Fun].IsType() && b.carries(b.typeOf(at)):
		b.follow(from, at)
	case slices.Contains([]string{"len", "cap", "close", "delete", "clear"}, builtin):
	case builtin == "print" || builtin == "println" || builtin == "panic" && gosyntax.EndsProgram(b.Types, gosyntax.EnclosingFunc(at).Node()):
		b.sink(from, sink.Text, at)
	case fn == nil:
		b.parameterOfLiteral(from, b.literalCalled(call), index, arg)
	case b.applyRole(from, at, index):
	case b.hasBody(fn) && (!models.IsFramework(fn.Pkg()) || !models.IsLogger(fn)):
		if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && fn.Signature().Recv() != nil && !b.Info.Types[selector.X].IsType() {
			index++
		}
		b.parameter(from, fn, index, arg)
	case models.IsLogger(fn) && !b.carries(b.typeOf(at)):
		b.sink(from, sink.Text, at)
		if isAbstract(fn) {
			b.parameter(from, fn, index+1, arg)
		}
	default:
		b.lose(from, arg)
	}
}

func (b *builder) parameter(from sink.Node, fn *types.Func, index int, at inspector.Cursor) {
	params := gotype.Parameters(fn.Origin().Signature())
	if index = min(index, len(params)-1); index >= 0 && b.carries(params[index].Type()) {
		b.connect(from, b.node(parameterSlot(fn, index)), at)
	} else {
		b.lose(from, at)
	}
}

func (b *builder) parameterOfLiteral(from sink.Node, lit *ast.FuncLit, index int, at inspector.Cursor) {
	if lit != nil {
		params := gotype.Signature(b.Info.TypeOf(lit)).Params()
		if param := params.At(min(index, params.Len()-1)); b.carries(param.Type()) {
			if v := b.variables[param]; v != nil {
				b.connect(from, b.declared(v), at)
			}
			return
		}
	}
	b.lose(from, at)
}

// applyRole follows an argument by the model of the callee, and reports whether that says where it goes.
func (b *builder) applyRole(from sink.Node, at inspector.Cursor, index int) bool {
	call := at.Node().(*ast.CallExpr)
	model := b.Model(b.callee(call))
	if model.Argument != 0 && model.Argument != index+1 {
		return false
	}
	if message, constructs := constructors[model.Role]; constructs {
		b.sink(from, b.sinksOfOperand(call, message, index), at)
		b.connect(from, b.node(made(call.Pos())), at)
		return true
	}
	switch model.Role {
	case models.Join, models.Wrap:
		if len(call.Args) > 1 || call.Ellipsis.IsValid() {
			b.sink(from, sink.Join, at)
		}
		b.follow(from, at)
	case models.RunStep, models.Base, models.NewSentinel:
		b.follow(from, at)
	case models.WithCause:
		if at.ParentEdgeKind() == edge.ExprStmt_X {
			return false // it changes an error that others have too
		}
		b.follow(from, at)
	case models.Is:
		if index == 0 && len(call.Args) == 2 {
			b.edges = append(b.edges, arc{from: from, at: at.Node().Pos(), target: ast.Unparen(call.Args[1])})
		}
	case models.As:
		return index != 0 || b.searchInto(from, at)
	case models.AsType:
		b.sink(from, sinksOfSearch(gotype.First(b.typeOf(at))), at)
		b.follow(from, at)
	case models.Unwrap:
		b.sink(from, sink.Cause|sink.Type, at)
		b.follow(from, at)
	case models.Convert:
		if field, ok := at.Parent().Node().(*ast.SelectorExpr); ok && models.MemberOf(b.typeOf(at), field.Sel.Name) == models.StatusMember {
			b.sink(from, b.sinksOfStatus(at.Parent()), at)
			break
		}
		b.sink(from, sink.Status|sink.Cause|sink.Type, at)
		b.follow(from, at)
	case models.StatusOf, models.Classified:
		b.sink(from, b.sinksOfStatus(at), at)
	case models.PublicMessage:
		b.sink(from, b.sinksOfPublicMessage(at), at)
	case models.DefineFlow:
		b.connect(from, b.node(made(call.Pos())), at)
	case models.DefineModel, models.DefineTool, models.DefineEmbedder, models.DefineRetriever, models.DefineEvaluator, models.DefineResource:
		// Genkit words its own errors with the text.
		sinks := sink.Text
		if model.Role == models.DefineModel {
			sinks |= sink.Model
		}
		b.sink(from, sinks, at)
		b.connect(from, b.node(sink.EveryRun), at)
	case models.StartTask:
		if _, isMethodCall := call.Fun.(*ast.SelectorExpr); !isMethodCall {
			return false
		}
		b.putInto(from, at.ChildAt(edge.CallExpr_Fun, -1).ChildAt(edge.SelectorExpr_X, -1))
		b.connect(from, b.node(sink.EveryTask), at)
	case models.DefineContextProvider:
		b.sink(from, sink.Client, at)
	case models.DefineAgent, models.DefineAction, models.RunTurns:
		b.lose(from, at)
	case models.ServeFlow:
		b.sink(from, sink.Client, at)
		if b.carries(b.typeOf(at)) {
			b.follow(from, at) // a handler that returns the error
		}
	case models.Log, models.Exit, models.Print, models.Write, models.Marshal, models.Respond:
		if pkg := b.callee(call).Pkg(); pkg != nil && pkg.Path() == "testing" {
			break // only a test that has failed prints it
		}
		b.sink(from, sink.Text|b.sinksOfFormat(call), at)
		b.followText(from, at)
		if pkg := b.callee(call).Pkg(); pkg != nil && pkg.Path() == "log/slog" {
			b.connect(from, b.node(sink.EveryLog), at)
		}
	default:
		return model.Has(models.Parses | models.TestsNil)
	}
	return true
}

// sinksOfOperand says what a constructor does to an argument, besides passing it on.
func (b *builder) sinksOfOperand(call *ast.CallExpr, message, index int) (sinks sink.Set) {
	role := b.Model(b.callee(call)).Role
	switch {
	case len(call.Args) <= index:
		return sink.Unknown // one of several results of a call
	case index <= message:
		return 0
	}
	text, isExact := fmtverb.Evaluate(b.Info, call.Args[message])
	if !isExact || fmtverb.Wraps(text) > 1 {
		sinks |= sink.Join
	}
	isWrapped := slices.ContainsFunc(fmtverb.Parse(text, len(call.Args)-message-1).Verbs, func(v fmtverb.Verb) bool {
		return v.Operand == index-message-1 && v.Char == 'w'
	})
	if !isWrapped || role != models.FormatWrapping {
		sinks |= sink.Text
	}
	return sinks | b.sinksOfFormat(call)
}

// sinksOfFormat tells whether a call prints the types of its operands, as with %T and %#v.
func (b *builder) sinksOfFormat(call *ast.CallExpr) sink.Set {
	for _, arg := range call.Args {
		text, _ := fmtverb.Evaluate(b.Info, arg)
		if slices.ContainsFunc(fmtverb.Parse(text, 0).Verbs, func(v fmtverb.Verb) bool { return v.Char == 'T' || v.Flags == "#" && v.Char == 'v' }) {
			return sink.Cause | sink.Type
		}
	}
	return 0
}

// sinksOfIs says what errors.Is tells of an error by looking for a target, which may be nil.
func sinksOfIs(target *domain.Value) sink.Set {
	kind := domain.Unknown
	if target != nil && len(target.Origins) == 1 {
		kind = target.Origins[0].Kind()
	}
	switch kind {
	case domain.Plain:
		return sink.Cause
	case domain.Context:
		return sink.Cause | sink.Cancellation
	}
	return sink.Cause | sink.Status
}

// sinksOfStatus tells a status that is only passed on, as in status.Of(err).HTTPCode(), from one that may decide a branch.
func (b *builder) sinksOfStatus(name inspector.Cursor) sink.Set {
	at := gosyntax.OutsideParens(name)
	if at.ParentEdgeKind() == edge.SelectorExpr_X {
		at = gosyntax.OutsideParens(at.Parent().Parent())
	}
	if call, ok := at.Parent().Node().(*ast.CallExpr); ok {
		if b.Info.Types[call.Fun].IsType() {
			return b.sinksOfStatus(at.Parent())
		}
		model := b.Model(b.callee(call))
		if model.Has(models.TakesCode) || slices.Contains([]models.Role{models.Log, models.Exit, models.Write, models.Respond, models.NewRPCError}, model.Role) {
			return sink.Status
		}
	}
	if kind, i := at.ParentEdge(); kind == edge.AssignStmt_Rhs {
		return b.sinksOfStatusIn(at.Parent().ChildAt(edge.AssignStmt_Lhs, i))
	}
	return sink.Status | sink.Cause
}

// sinksOfStatusIn follows a status into the variable of code := status.Of(err).HTTPCode().
func (b *builder) sinksOfStatusIn(target inspector.Cursor) sink.Set {
	id, _ := target.Node().(*ast.Ident)
	sinks, variable := sink.Status, b.Info.Defs[id]
	if variable == nil {
		return sinks | sink.Cause
	}
	for use := range gosyntax.EnclosingFunc(target).Preorder((*ast.Ident)(nil)) {
		if b.Info.Uses[use.Node().(*ast.Ident)] == variable {
			sinks |= b.sinksOfStatus(use)
		}
	}
	return sinks
}

// sinksOfPublicMessage takes a handler that gets both results to use the second for picking its text.
func (b *builder) sinksOfPublicMessage(call inspector.Cursor) sink.Set {
	isBlank := func(target ast.Expr) bool { return types.ExprString(target) == "_" }
	if left, _ := gosyntax.Sides(call.Parent().Node()); len(left) == 2 && (isBlank(left[1]) || !isBlank(left[0]) && b.isInHandler(call)) {
		return sink.Status
	}
	return sink.Status | sink.Publicity
}

// searchInto follows errors.As(err, &target), and reports whether the target is a variable.
func (b *builder) searchInto(from sink.Node, at inspector.Cursor) bool {
	args := at.Node().(*ast.CallExpr).Args
	target := args[len(args)-1]
	pointer, ok := types.Unalias(b.Info.TypeOf(target)).(*types.Pointer)
	if !ok {
		return false
	}
	if !b.asserts(from, at, pointer.Elem()) {
		return true
	}
	switch target := ast.Unparen(target).(type) {
	case *ast.UnaryExpr:
		if v := b.local(target.X); v != nil {
			b.connect(from, v.whole, at)
			return true
		}
	case *ast.CallExpr:
		return b.builtin(target) == "new"
	}
	return false
}

// receiver follows the x of a method x.name, whether it is called or not.
func (b *builder) receiver(from sink.Node, at inspector.Cursor, method *types.Func) {
	signature := method.Signature()
	switch role := b.Model(method).Role; {
	case method.Name() == "Error" && signature.Params().Len() == 0:
		b.sink(from, sink.Text, at)
		b.followText(from, at.Parent())
	case role == models.WithCause:
		b.sink(from, sink.Join, at)
		b.follow(from, at)
	case models.TypeOf(signature.Recv().Type()) == models.TaskGroup:
		if b.carries(signature) {
			b.follow(from, at)
		}
	case role == models.WithDetails || role == models.RunAction || role == models.Subtype:
		b.follow(from, at)
	case method.Name() == "Unwrap" || role == models.SentinelOf:
		b.sink(from, sink.Cause|sink.Type, at)
		b.follow(from, at)
	case models.IsFramework(method.Pkg()) && signature.Params().Len() == 0 && !b.carries(signature), models.IsStandard(method.Pkg()) && !b.carries(signature):
		// It only describes the value, as Name and Timeout do.
	case b.hasBody(method):
		b.parameter(from, method, 0, at)
	default:
		b.lose(from, at.ChildAt(edge.SelectorExpr_X, -1))
	}
}

// followText follows a text into the new error that is made of it, as in errors.New("load: " + err.Error()).
func (b *builder) followText(from sink.Node, at inspector.Cursor) {
	switch parent := at.Parent().Node().(type) {
	case *ast.ParenExpr, *ast.BinaryExpr:
		b.followText(from, at.Parent())
	case *ast.CallExpr:
		if b.makes(parent) {
			b.connect(from, b.node(made(parent.Pos())), at)
		} else if role := b.Model(b.callee(parent)).Role; role == models.Print || role == models.Transform {
			b.followText(from, at.Parent())
		}
	}
}
