package interpreter

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// A Call is a call with its callee resolved and its arguments evaluated.
type Call struct {
	Node ast.Expr
	// Name is the callee as a message would spell it.
	Name string
	// Func is nil for a function value, which is then in Value.
	Func      *types.Func
	Value     *domain.Value
	Signature *types.Signature
	Receiver  *Operand
	Args      []Operand

	Model models.Function
	// Summary is nil if the body is not read, or if it is not known which body runs.
	Summary *domain.Summary
	// IsAbstract is whether Func is a method of an interface whose implementations are read.
	IsAbstract bool
}

// Syntax is the call expression.
func (c *Call) Syntax() *ast.CallExpr { return c.Node.(*ast.CallExpr) }

// PlainName is the callee's name with no package or receiver.
func (c *Call) PlainName() string {
	if c.Func != nil {
		return c.Func.Name()
	}
	return c.Name[strings.LastIndex(c.Name, ".")+1:]
}

// IsStandard reports whether the callee is in the standard library.
func (c *Call) IsStandard() bool { return c.Func != nil && models.IsStandard(c.Func.Pkg()) }

// IsOpaque reports whether the callee has neither a body to read nor a model, so that only its name can tell what it does.
func (c *Call) IsOpaque() bool {
	return c.Summary == nil && c.Model.Role == models.NoRole && !c.IsStandard()
}

// Operands returns the receiver, if any, and the arguments.
func (c *Call) Operands() []Operand {
	if c.Receiver == nil {
		return c.Args
	}
	return slices.Concat([]Operand{*c.Receiver}, c.Args)
}

// RoleArguments returns the arguments that the callee's role may apply to.
func (c *Call) RoleArguments() []Operand {
	n := c.Model.Argument
	switch {
	case n == 0:
		return c.Args
	case n > len(c.Args):
		return nil
	case c.Signature.Variadic() && n == c.Signature.Params().Len():
		return c.Args[n-1:]
	}
	return c.Args[n-1 : n]
}

// fitsRole reports whether the callee's declared role applies to anything at this call.
func (c *Call) fitsRole() bool {
	fits := func(x Operand) bool { return c.Model.AppliesTo(x.Type) }
	return slices.ContainsFunc(c.RoleArguments(), fits) && (c.Model.Role != models.Wrap || c.ErrorIndex() >= 0)
}

// ErrorIndex is the index of the last error among the results, or -1.
func (c *Call) ErrorIndex() int { return gotype.ErrorIndex(c.Signature.Results()) }

// call evaluates a call, conversion or builtin.
func (in *Interpreter) call(expr *ast.CallExpr) (results []*domain.Value, neverReturns bool) {
	if in.Info.Types[expr.Fun].IsType() && len(expr.Args) == 1 {
		return []*domain.Value{in.conversion(expr)}, false
	}
	if builtin, ok := typeutil.Callee(in.Info, expr).(*types.Builtin); ok {
		return []*domain.Value{in.builtin(expr, builtin.Name())}, builtin.Name() == "panic"
	}
	c := in.resolve(expr)
	if c.Signature == nil {
		return nil, false // it did not type-check, as in a cgo file
	}
	in.convertArguments(c)
	for _, evaluate := range []func(*Call) []*domain.Value{in.wrapCall, in.errorCall, in.statusCall, in.actionCall} {
		if results := evaluate(c); results != nil {
			return results, false
		}
	}
	switch {
	case c.Model.Role == models.RunAction || c.runsNextModel():
		results = in.runAction(c)
	case c.Summary != nil:
		results, neverReturns = in.summarisedCall(c), c.Summary.NeverReturns
	case c.IsAbstract:
		results, neverReturns = in.methodCall(c), c.exits()
	case c.Func != nil:
		results, neverReturns = in.foreignCall(c), c.exits()
	default:
		results = in.valueCall(c)
	}
	in.afterCall(c, results)
	in.applyFillings(c)
	return results, neverReturns
}

func (in *Interpreter) resolve(expr *ast.CallExpr) *Call {
	c := &Call{Node: expr, Name: in.calleeName(expr.Fun), Signature: gotype.Signature(in.Info.TypeOf(expr.Fun)), Value: domain.Unfollowed}
	fun := ast.Unparen(expr.Fun)
	c.Func, _ = typeutil.Callee(in.Info, expr).(*types.Func)
	selector, _ := fun.(*ast.SelectorExpr)
	switch lit, isLiteral := fun.(*ast.FuncLit); {
	case isLiteral:
		c.Value = in.literal(lit, true)
	case c.Func == nil:
		c.Value = in.eval(fun)
		if target := c.Value.Callee; target != nil {
			c.Func, _ = target.Func.(*types.Func)
			if target.Receiver != nil {
				c.Receiver = &Operand{Value: target.Receiver}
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

	c.Model, c.Summary = in.Model(c.Func), in.summaryOfCallee(c.callee())
	if c.Model.Has(models.Declared) {
		if c.fitsRole() {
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

// callee returns nil if it is not known which function is called.
func (c *Call) callee() *domain.Callee {
	if c.Func != nil {
		return &domain.Callee{Func: c.Func}
	}
	return c.Value.Callee
}

func (in *Interpreter) resolveMethod(c *Call, selector *ast.SelectorExpr) {
	receiver := in.operandOf(selector.X)
	if !gotype.IsPointer(c.Func.Signature().Recv().Type()) {
		in.observers.Dereferenced(selector, receiver)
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
func (in *Interpreter) arguments(c *Call) (args []Operand) {
	list := c.Syntax().Args
	if !slices.ContainsFunc(list, isFuncLit) {
		return in.operands(list)
	}
	for _, arg := range list {
		lit, ok := ast.Unparen(arg).(*ast.FuncLit)
		if !ok {
			args = append(args, in.operandOf(arg))
			continue
		}
		if c.IsStandard() && len(args) > 0 {
			in.tableSearch, in.tablePhrases = lit, args[0].Phrases // slices.ContainsFunc(phrases, func(phrase string) bool {
		}
		in.callback, in.callbackOf = lit, in.Model(c.Func)
		args = append(args, Operand{Value: in.literal(lit, true), Expr: arg, Type: in.Info.TypeOf(arg)})
	}
	return args
}

func isFuncLit(expr ast.Expr) bool {
	_, ok := ast.Unparen(expr).(*ast.FuncLit)
	return ok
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

// parameters lines the operands up with the callee's parameters.
func (c *Call) parameters() []Operand {
	args := c.Operands()
	last := c.Signature.Params().Len() - 1 + len(args) - len(c.Args)
	if c.Func != nil {
		last = len(gotype.Parameters(c.Func.Signature())) - 1
	}
	if !c.Signature.Variadic() || c.Syntax().Ellipsis.IsValid() || last > len(args) {
		return args
	}
	return append(slices.Clip(args[:last]), collection(args[last:]))
}

var anySlice = types.NewSlice(types.NewInterfaceType(nil, nil))

// collection is a slice of the operands.
func collection(elements []Operand) Operand {
	var values []*domain.Value
	for _, x := range elements {
		v := x.Contents()
		v.Nil = x.Nil
		if !carriesErrors(x.Type) && !gotype.IsAny(x.Type) {
			v.Origins = nil
		}
		values = append(values, v)
	}
	return Operand{Value: domain.JoinAll(values), Type: anySlice}
}

func (in *Interpreter) instanceAt(c *Call) *instance {
	return &instance{Summary: c.Summary, in: in, node: c.Node, name: c.Name, args: c.parameters()}
}

func (in *Interpreter) summarisedCall(c *Call) []*domain.Value {
	inst := in.instanceAt(c)
	in.noteNilArguments(c, inst.args)
	in.putArguments(c, inst.args)
	in.applyEffects(inst)
	if c.Func == nil {
		in.applyWrites(in.closures[c.Value.Callee.Literal], inst)
	}
	if c.Summary.Formatter.Style != domain.NoStyle && c.ErrorIndex() >= 0 {
		return in.formatterCall(c, inst)
	}
	return inst.results(c.ErrorIndex())
}

func (in *Interpreter) noteNilArguments(c *Call, args []Operand) {
	if c.Func == nil || c.Func.Pkg() != in.Types {
		return
	}
	for i, param := range gotype.Parameters(c.Func.Origin().Signature()) {
		if i < len(args) && args[i].Nil == domain.MaybeNil && gotype.IsError(param.Type()) && param.Kind() != types.RecvVar {
			in.nilArguments[param] = true
		}
	}
}
