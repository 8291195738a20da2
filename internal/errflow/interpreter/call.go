package interpreter

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/library"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// fitsRole reports whether the callee's declared role applies to anything at this call.
func fitsRole(c *event.Call) bool {
	fits := func(x source.Operand) bool { return c.Model.AppliesTo(x.Type) }
	return slices.ContainsFunc(c.RoleArguments(), fits) && (c.Model.Role != models.Wrap || c.ErrorIndex() >= 0)
}

// A callPlace says where a call stands.
type callPlace uint8

const (
	inExpression callPlace = iota // or after go
	asStatement
	inDefer
)

// call evaluates a call, conversion or builtin.
func (in *Interpreter) call(expr *ast.CallExpr, place callPlace) (results []*domain.Value, neverReturns bool) {
	if in.Info.Types[expr.Fun].IsType() && len(expr.Args) == 1 {
		return []*domain.Value{in.conversion(expr)}, false
	}
	if builtin, ok := typeutil.Callee(in.Info, expr).(*types.Builtin); ok {
		return []*domain.Value{in.builtin(expr, builtin.Name())}, false
	}
	c := in.resolve(expr)
	if c.At, c.IsDeferred, c.IsStatement = in.Point, place == inDefer, place == asStatement; c.Signature == nil {
		return nil, false // it did not type-check, as in a cgo file
	}
	in.convertArguments(c)
	if results = in.lib.Call(c); results != nil {
		if c.Model.Role == models.ContextError {
			results[0] = in.attempt(expr, 0, results[0])
		}
		return results, false
	}
	switch {
	case c.Model.Role == models.RunStep && len(c.Args) > 0:
		fn := c.Args[len(c.Args)-1]
		c.Results = []*domain.Value{in.resultOf(c.Node, fn), {Origins: fn.Origins, Nil: domain.MaybeNil, Inputs: domain.Outside}}
	case library.RunsAction(c):
		c.Results = in.lib.RunAction(c)
	case c.Summary != nil:
		c.Results, neverReturns = in.summarisedCall(c), c.Summary.NeverReturns
	case c.IsAbstract:
		c.Results = in.methodCall(c)
	case c.Func != nil:
		c.Results = in.lib.ForeignCall(c)
		if i := slices.IndexFunc(c.Args, func(x source.Operand) bool { return sharesResults(c.Signature, gotype.Signature(x.Type)) }); i >= 0 {
			c.Results[0] = in.resultOf(c.Node, c.Args[i])
		}
	default:
		c.Results = in.valueCall(c)
	}
	in.afterCall(c)
	return c.Results, neverReturns
}

func (in *Interpreter) resolve(expr *ast.CallExpr) *event.Call {
	c := &event.Call{Node: expr, Name: in.calleeName(expr.Fun), Signature: gotype.Signature(in.Info.TypeOf(expr.Fun)), Value: domain.Unfollowed}
	fun := ast.Unparen(expr.Fun)
	c.Func, _ = typeutil.Callee(in.Info, expr).(*types.Func)
	selector, _ := fun.(*ast.SelectorExpr)
	switch lit, isLiteral := in.Source(fun).(*ast.FuncLit); {
	case isLiteral:
		c.Value = in.literal(lit, &callback{})
	case c.Func == nil:
		c.Value = in.eval(fun)
		if target := c.Value.Callee; target != nil {
			c.Func, _ = target.Func.(*types.Func)
			if target.Receiver != nil {
				c.Receiver = &source.Operand{Value: target.Receiver, Type: target.Receiver.Concrete}
			}
		}
	case selector != nil && in.Info.Selections[selector] != nil && in.Info.Selections[selector].Kind() == types.MethodVal:
		in.resolveMethod(c, selector)
	}
	c.Args = in.arguments(c)
	if c.Func != nil && c.Func.Signature().Recv() != nil && c.Receiver == nil && len(c.Args) > 0 {
		c.Receiver, c.Args = &c.Args[0], c.Args[1:] // a method expression
		c.Receiver.Value = c.Receiver.With(func(v *domain.Value) { v.Concrete = c.Receiver.Type })
	}

	c.Model, c.Summary = in.Model(c.Func), in.summaryOf(c.Callee())
	if c.Model.Has(models.Declared) {
		if fitsRole(c) {
			c.Summary = nil
		} else {
			c.Model = models.Of(c.Func)
		}
	}
	if c.Summary != nil && c.Summary.Abstract {
		c.Summary, c.IsAbstract = nil, c.Receiver != nil
	}
	return c
}

func (in *Interpreter) resolveMethod(c *event.Call, selector *ast.SelectorExpr) {
	receiver := in.operandOf(selector.X)
	// A method with a pointer receiver may accept nil, as resp.Text() does. Its own body decides.
	if !gotype.IsPointer(c.Func.Signature().Recv().Type()) {
		in.follow(selector, receiver)
	}
	// Where the type inside an interface is known, so is the method.
	if receiver.Concrete != nil && types.IsInterface(receiver.Type) && !gotype.IsError(receiver.Type) {
		method, _, _ := types.LookupFieldOrMethod(receiver.Concrete, true, c.Func.Pkg(), c.Func.Name())
		if method, ok := method.(*types.Func); ok && !in.Model(c.Func).Has(models.Declared) && in.Summary(method) != nil && !in.Summary(method).Abstract {
			c.Func = method
		}
	}
	if s := in.Summary(c.Func); s != nil && s.Abstract {
		receiver.Value = in.receiverOf(in.Info.Selections[selector], receiver)
	}
	c.Receiver = &receiver
}

// arguments evaluates the arguments. A function literal among them is taken to run during the call.
func (in *Interpreter) arguments(c *event.Call) (args []source.Operand) {
	list := c.Syntax().Args
	in.calls = append(in.calls, c.Node)
	defer func() { in.calls = in.calls[:len(in.calls)-1] }()
	for _, arg := range list {
		lit, ok := in.Source(arg).(*ast.FuncLit)
		switch {
		case ok:
			cb := &callback{isArgument: true, of: in.Model(c.Func)}
			if c.Func == nil && gotype.IsIterator(c.Signature) {
				cb.iterator = source.Operand{Value: c.Value, Expr: c.Syntax().Fun, Type: c.Signature}
			}
			if c.IsStandard() && len(args) > 0 {
				cb.phrases = args[0].Phrases // slices.ContainsFunc(phrases, func(phrase string) bool {
			}
			args = append(args, source.Operand{Value: in.literal(lit, cb), Expr: arg, Type: in.Info.TypeOf(arg)})
		case len(list) == 1:
			return in.operands(list)
		default:
			args = append(args, in.operandOf(arg))
		}
	}
	return args
}

// calleeName spells a callee in at most two words.
func (in *Interpreter) calleeName(fun ast.Expr) string {
	switch fun := ast.Unparen(fun).(type) {
	case *ast.Ident:
		return fun.Name
	case *ast.IndexExpr:
		return in.calleeName(fun.X)
	case *ast.IndexListExpr:
		return in.calleeName(fun.X)
	case *ast.CallExpr:
		return in.calleeName(fun.Fun)
	case *ast.SelectorExpr:
		switch x := ast.Unparen(fun.X).(type) {
		case *ast.Ident:
			return x.Name + "." + fun.Sel.Name
		case *ast.SelectorExpr:
			return x.Sel.Name + "." + fun.Sel.Name
		case *ast.CallExpr:
			// In a chain such as Get(id).Context(ctx).Do(), the first call says what is asked.
			if name := fun.Sel.Name; name == "Do" || name == "Context" || strings.HasPrefix(name, "With") {
				return in.calleeName(x.Fun)
			}
		}
		return fun.Sel.Name
	}
	return literalName
}

func (in *Interpreter) instanceAt(c *event.Call) *instance {
	return &instance{Summary: c.Summary, in: in, node: c.Node, name: c.Name, args: c.Parameters()}
}

func (in *Interpreter) summarisedCall(c *event.Call) []*domain.Value {
	inst := in.instanceAt(c)
	in.Draft.Impure = in.Draft.Impure || inst.Impure && c.ErrorIndex() >= 0
	in.noteNilArguments(c, inst.args)
	in.putArguments(c, inst.args)
	in.applyEffects(c, inst)
	if c.Func == nil {
		in.applyWrites(in.closures[c.Value.Callee.Literal], inst)
	}
	if c.Summary.Formatter.Style != domain.NoStyle && c.ErrorIndex() >= 0 {
		return in.formatterCall(c, inst)
	}
	results := inst.results(c.ErrorIndex())
	if c.Func == nil && len(results) == 1 && results[0].Probe == nil {
		results[0].Probe = in.closures[c.Value.Callee.Literal].tests
	}
	return results
}

func (in *Interpreter) noteNilArguments(c *event.Call, args []source.Operand) {
	if c.Func == nil || c.Func.Pkg() != in.Types {
		return
	}
	for i, param := range gotype.Parameters(c.Func.Origin().Signature()) {
		if i < len(args) && args[i].Nil == domain.MaybeNil && gotype.IsError(param.Type()) && param.Kind() != types.RecvVar {
			in.nilArguments[param] = true
		}
	}
}

// sharesResults reports whether a function returns a value and an error of the same types as fn, which may be nil.
func sharesResults(signature, fn *types.Signature) bool {
	return fn != nil && fn.Results().Len() == 2 && types.Identical(signature.Results(), fn.Results()) && !wiring.CarriesErrors(fn.Results().At(0).Type())
}

// resultOf is the first result of the function fn, which a call at a node runs.
func (in *Interpreter) resultOf(at ast.Node, fn source.Operand) *domain.Value {
	s := in.summaryOf(fn.Callee)
	if s == nil || len(s.Results) == 0 {
		v := domain.Unfollowed
		for _, m := range fn.MarksOf(domain.ParamMark) {
			v = v.Marked(domain.Mark{Kind: domain.ResultMark, Param: m.Param})
		}
		return v
	}
	output := in.unknownInstance(s, at, literalName, gotype.Signature(fn.Type), fn.Callee.Receiver).value(s.Results[0])
	return &domain.Value{Texts: output.Texts, Fields: output.Fields, Marks: output.Spreading(domain.UntilNilTest), Nil: domain.NilUnseen, Inputs: domain.Outside}
}

// formatterCall evaluates a call of an Errorf-like helper as a construction.
func (in *Interpreter) formatterCall(c *event.Call, inst *instance) []*domain.Value {
	formatIndex := inst.Formatter.Format - inst.Base - 1 - (len(c.Operands()) - len(c.Args))
	if formatIndex < 0 || formatIndex >= len(c.Args) || len(inst.args) != inst.Count {
		return inst.results(c.ErrorIndex())
	}
	built, wrapped := in.lib.Decode(c, inst.Formatter.Style, formatIndex)
	built.SharesFormat = inst.Formatter.Shared
	causes, last := library.Chain(wrapped), inst.Count-1
	inst.args = append(slices.Clip(inst.args[:last]), source.Operand{Value: &domain.Value{Origins: causes, Inputs: inst.args[last].Inputs}})
	results := inst.results(c.ErrorIndex())
	result := results[c.ErrorIndex()]
	result.Origins = domain.MapOrigins(result.Origins, func(o *domain.Origin) *domain.Origin {
		switch {
		case len(o.Trail) == 0 || source.NodeOf(o.Trail[len(o.Trail)-1]) != c.Node:
			return o // an operand's
		case o.Made == domain.Plain && !built.Style.GivesStatus() && len(causes) > 0 && !c.Syntax().Ellipsis.IsValid():
			return nil // it wraps after all
		}
		// The helper is a constructor, so the error is made here.
		return o.With(func(o *domain.Origin) {
			o.Format, o.Trail = built.Format.Text, []domain.Step{in.Step(c.Node, o.Trail[0].Note)}
			o.AddCauses(causes)
		})
	})
	results[c.ErrorIndex()] = in.lib.Finish(c, built, result, wrapped, formatIndex)
	return results
}

// putArguments puts the operands of a direct call behind the callee's parameters.
func (in *Interpreter) putArguments(c *event.Call, args []source.Operand) {
	signature := c.Signature
	if c.Func != nil {
		signature = c.Func.Signature()
	}
	for i, param := range gotype.Parameters(signature) {
		if i >= len(args) {
			break
		}
		in.Wires.HandOn(args[i])
		symbol := func() domain.Symbol { return in.Wires.ParamSymbol(c.Callee(), i) }
		in.lib.PutWriter(symbol, param.Type(), args[i])
		if c.Func == nil || c.Func.Pkg() == in.Types || !models.IsFramework(c.Func.Pkg()) {
			in.Wires.PutValue(symbol, param.Type(), args[i].Value)
			in.lib.PutCallee(symbol, args[i])
		}
	}
}

// putIndirectArguments puts the arguments of a call of a method or a function value behind their symbols.
func (in *Interpreter) putIndirectArguments(callee domain.Symbol, c *event.Call) {
	for i, x := range c.Args[:min(len(c.Args), c.Signature.Params().Len())] {
		in.Wires.HandOn(x)
		in.Wires.CarryOff(c.Node, x.Type, x.Value)
		symbol := func() domain.Symbol { return wiring.ArgumentSymbol(callee, i) }
		in.Wires.PutValue(symbol, x.Type, x.Value)
		in.lib.PutCallee(symbol, x)
	}
}

func (in *Interpreter) convertArguments(c *event.Call) {
	params := c.Signature.Params()
	for i, x := range c.Args {
		switch last := params.Len() - 1; {
		case i < last || (i == last && !c.Signature.Variadic()):
			in.convert(x, params.At(i).Type())
		case c.Signature.Variadic() && !c.Syntax().Ellipsis.IsValid():
			in.convert(x, gotype.Element(params.At(last).Type()))
		}
	}
}
