package errflow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/genkit"
)

// A call is a call with its callee resolved and its arguments evaluated.
type call struct {
	node ast.Expr
	// name is the callee as a message would spell it.
	name string
	// fn is nil for a function value, which is then in value.
	fn        *types.Func
	value     *Value
	signature *types.Signature
	receiver  *operand
	args      []operand
}

func (c *call) syntax() *ast.CallExpr { return c.node.(*ast.CallExpr) }

func (c *call) packagePath() string {
	if c.fn == nil || c.fn.Pkg() == nil {
		return ""
	}
	return c.fn.Pkg().Path()
}

// plainName is the callee's name with no package or receiver.
func (c *call) plainName() string {
	if c.fn != nil {
		return c.fn.Name()
	}
	return c.name
}

// allOperands returns the receiver, if any, and the arguments.
func (c *call) allOperands() []operand {
	if c.receiver == nil {
		return c.args
	}
	return slices.Concat([]operand{*c.receiver}, c.args)
}

func (c *call) errorIndex() int { return errorIndex(c.signature.Results()) }

// call evaluates a call, conversion or builtin.
func (in *interpreter) call(expr *ast.CallExpr) (results []*Value, neverReturns bool) {
	if in.info.Types[expr.Fun].IsType() && len(expr.Args) == 1 {
		return []*Value{in.conversion(expr)}, false
	}
	if builtin, ok := typeutil.Callee(in.info, expr).(*types.Builtin); ok {
		return []*Value{in.builtin(expr, builtin.Name())}, builtin.Name() == "panic"
	}
	c := in.resolve(expr)
	if c.signature == nil {
		return nil, false // it did not type-check, as in a cgo file
	}
	results, ok := in.genkitCall(c)
	if !ok {
		results, ok = in.libraryCall(c)
	}
	if ok {
		return results, false
	}
	switch s := in.summaryOfCall(c); {
	case genkit.RoleOf(c.fn) == genkit.RunAction:
		results = in.runAction(c)
	case s != nil:
		results, neverReturns = in.summarisedCall(c, s), s.NeverReturns
	case c.fn != nil:
		results, neverReturns = in.foreignCall(c), isFatal(c)
	default:
		results = in.unknownCall(c)
	}
	in.afterCall(c, results)
	return results, neverReturns
}

func (in *interpreter) resolve(expr *ast.CallExpr) *call {
	c := &call{node: expr, name: in.calleeName(expr.Fun), signature: signatureOf(in.info.TypeOf(expr.Fun)), value: unfollowed}
	fun := ast.Unparen(expr.Fun)
	c.fn, _ = typeutil.Callee(in.info, expr).(*types.Func)
	selector, _ := fun.(*ast.SelectorExpr)
	switch lit, isLiteral := fun.(*ast.FuncLit); {
	case isLiteral:
		c.value = in.literal(lit, true)
	case c.fn == nil:
		c.value = in.eval(fun)
		if target := c.value.callee; target != nil {
			if c.fn = target.fn; target.receiver != nil {
				c.receiver = &operand{Value: target.receiver}
			}
		}
	case selector != nil && in.info.Selections[selector] != nil && in.info.Selections[selector].Kind() == types.MethodVal:
		receiver := in.operandOf(selector.X)
		c.receiver = &receiver
		if receiver.concrete != nil && types.IsInterface(receiver.typ) && !IsError(receiver.typ) {
			method, _, _ := types.LookupFieldOrMethod(receiver.concrete, true, c.fn.Pkg(), c.fn.Name())
			if method, ok := method.(*types.Func); ok && in.summaryOf(method) != nil {
				c.fn = method
			}
		}
		if !IsPointer(c.fn.Signature().Recv().Type()) {
			in.dereference(selector, receiver)
		}
	}
	if slices.ContainsFunc(expr.Args, isFuncLit) {
		for _, arg := range expr.Args {
			if lit, ok := ast.Unparen(arg).(*ast.FuncLit); ok {
				if isStandardPath(c.packagePath()) {
					in.foreignCallback, in.callbackPhrases = lit, nil
					if len(c.args) > 0 {
						in.callbackPhrases = c.args[0].Phrases
					}
				}
				c.args = append(c.args, operand{Value: in.literal(lit, true), expr: arg, typ: in.info.TypeOf(arg)})
			} else {
				c.args = append(c.args, in.operandOf(arg))
			}
		}
	} else {
		c.args = in.operands(expr.Args)
	}
	if c.fn != nil && c.fn.Signature().Recv() != nil && c.receiver == nil && len(c.args) > 0 {
		c.receiver, c.args = &c.args[0], c.args[1:] // a method expression
	}
	return c
}

func isFuncLit(expr ast.Expr) bool {
	_, ok := ast.Unparen(expr).(*ast.FuncLit)
	return ok
}

// calleeName spells a callee in at most two words.
func (in *interpreter) calleeName(fun ast.Expr) string {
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

func (in *interpreter) summaryOfCall(c *call) *summary {
	if c.fn != nil {
		return in.summaryOf(c.fn)
	}
	return in.summaryOfCallee(c.value.callee)
}

func (in *interpreter) summarisedCall(c *call, s *summary) []*Value {
	inst := &instance{summary: s, in: in, node: c.node, name: c.name, args: c.parameters()}
	in.noteNilArguments(c, inst.args)
	in.applyEffects(inst)
	if c.fn == nil {
		in.applyWrites(in.closures[c.value.callee.literal], inst)
	}
	if s.Waits {
		in.noteWait()
	}
	if s.FreshKey.Place != (Place{}) {
		in.noteFreshKeyInCall(c, s.FreshKey)
	}
	var results []*Value
	if s.Formatter.Style != noStyle && c.errorIndex() >= 0 {
		results = in.formatterCall(c, inst)
	} else {
		results = inst.results(c.errorIndex())
	}
	for i, v := range results[:min(len(results), c.signature.Results().Len())] {
		switch t := c.signature.Results().At(i).Type(); {
		case IsError(t):
			results[i] = in.returnedByHelper(c, v)
		case producesErrors(t) && len(v.Origins) == 0:
			results[i] = in.unknownValue(t, c.node, c.name)
		}
	}
	return results
}

// parameters lines the operands up with the callee's parameters.
func (c *call) parameters() []operand {
	args := c.allOperands()
	last := c.signature.Params().Len() - 1 + len(args) - len(c.args)
	if c.fn != nil {
		last = paramCount(c.fn.Signature()) - 1
	}
	if !c.signature.Variadic() || c.syntax().Ellipsis.IsValid() || last > len(args) {
		return args
	}
	return append(slices.Clip(args[:last]), collection(args[last:]))
}

// collection is a slice of the operands.
func collection(elements []operand) operand {
	var values []*Value
	for _, x := range elements {
		v := x.contents()
		if v.Nil = x.Nil; !carriesErrors(x.typ) && !isAny(x.typ) {
			v.Origins = nil
		}
		values = append(values, v)
	}
	return operand{Value: joinAll(values), typ: types.NewSlice(types.NewInterfaceType(nil, nil))}
}

func (in *interpreter) noteNilArguments(c *call, args []operand) {
	if c.fn == nil || c.fn.Pkg() != in.pass.Pkg {
		return
	}
	params := c.fn.Origin().Signature().Params()
	args = args[len(c.allOperands())-len(c.args):]
	for i := range min(params.Len(), len(args)) {
		if args[i].Nil == MaybeNil && IsError(params.At(i).Type()) {
			in.nilArguments[params.At(i)] = true
		}
	}
}

// returnedByHelper adds what only the call shows about a helper's error.
func (in *interpreter) returnedByHelper(c *call, v *Value) *Value {
	hasErrorArgument := slices.ContainsFunc(c.args, func(x operand) bool { return IsError(x.typ) })
	// A helper that classifies some responses has chosen to leave the rest.
	if v.Nil == NotNil && !hasErrorArgument && !slices.ContainsFunc(v.Origins, func(o *Origin) bool { return o.Made != Plain }) {
		v = in.fromResponse(c.node, v, c.args)
	}
	if isParser(c) {
		v = v.with(func(v *Value) {
			v.Origins = mapOrigins(v.Origins, func(o *Origin) *Origin { return o.with(func(o *Origin) { o.Parsing = o.Made == Plain }) })
		})
	}
	return v
}

func (in *interpreter) unknownCall(c *call) (results []*Value) {
	in.noteYield(c)
	if isWait(c) {
		in.noteWait()
	}
	for result := range c.signature.Results().Variables() {
		v := in.unknownResult(result.Type(), c.node, c.name)
		if IsError(result.Type()) && len(c.value.Origins) > 0 {
			v = v.with(func(v *Value) {
				v.Origins = mapOrigins(c.value.Origins, func(o *Origin) *Origin { return o.with(func(o *Origin) { o.Rejects &^= FlowInput }) })
			})
		}
		results = append(results, v)
	}
	return results
}

// noteYield records the errors that an iterator hands to the function that it was given.
func (in *interpreter) noteYield(c *call) {
	f := in.frame
	isOwnParam := slices.ContainsFunc(c.value.marks(markParam), func(m Mark) bool { return f.owns(m.Param) })
	if isOwnParam && yieldsErrors(f.signature) {
		if i := errorIndex(c.signature.Params()); i >= 0 && i < len(c.args) {
			f.Yields = allOrigins(f.Yields, c.args[i].Origins)
		}
	}
}

// afterCall does what is common to all calls that may do anything.
func (in *interpreter) afterCall(c *call, results []*Value) {
	operands := c.allOperands()
	examined := in.examined(c.node.End(), operands...)
	for i, v := range results[:min(len(results), c.signature.Results().Len())] {
		t := c.signature.Results().At(i).Type()
		if report := genkit.ReportOf(t); report != nil && genkit.RoleOf(c.fn) == genkit.RunAction {
			results[i] = in.execution(c, report, v)
		} else if !IsError(t) && !isResponse(t) && v.probe == nil && examined != nil {
			results[i] = v.with(func(v *Value) { v.probe = examined })
		} else if j := slices.IndexFunc(operands, func(x operand) bool { return IsError(x.typ) }); j >= 0 && IsError(t) && v.alias == nil {
			results[i] = v.with(func(v *Value) { v.alias = in.viewOf(operands[j], derived) })
		}
	}
	isLog := isLogging(c)
	for _, x := range operands {
		if isLog {
			in.discard(x)
			continue
		}
		in.handOver(c, x)
	}
	in.noteAttempt(c, results)
}

// handOver accounts for what a callee may do with an operand.
func (in *interpreter) handOver(c *call, x operand) {
	if !genkit.IsPackage(c.packagePath()) {
		in.escape(x.Value)
	}
	l, ok := in.linkTo(x.expr)
	if !ok {
		return
	}
	address, _ := ast.Unparen(x.expr).(*ast.UnaryExpr)
	_, isChannel := x.typ.Underlying().(*types.Chan)
	switch {
	case address != nil && address.Op == token.AND:
		in.update(l, func(v *Value) *Value {
			filled := &Value{Origins: v.Origins, Texts: v.Texts, Marks: v.Marks, Nil: NilUnseen, Inputs: v.Inputs | c.inputs(), stamp: v.stamp}
			if len(v.Origins) == 0 {
				filled.Origins = in.unknownValue(in.info.TypeOf(address.X), c.node, c.name).Origins
			}
			return filled
		})
	case c.receiver != nil && x.expr == c.receiver.expr && len(x.Fields) > 0, IsPointer(x.typ) && len(x.Fields) > 0:
		in.update(l, func(v *Value) *Value { return v.withFieldsChanged(x.typ, in.pass.Pkg) })
	case isChannel && holdsErrors(x.typ):
		in.store(x.expr, in.unknownValue(x.typ, c.node, c.name))
	case len(x.marks(markUnchecked)) > 0 && !isStandardPath(c.packagePath()):
		// A helper that does not follow the pointer blindly may be the check.
		in.update(l, func(v *Value) *Value { return v.narrow(except(classNil)) })
	}
}

func (in *interpreter) conversion(expr *ast.CallExpr) *Value {
	x := in.operandOf(expr.Args[0])
	if t := in.info.TypeOf(expr); IsError(t) && !types.IsInterface(t) && len(x.Origins) == 0 && !x.isNil() {
		return in.errorLiteral(expr, t, x.Value, nil)
	}
	if x.isNil() {
		return nilValue
	}
	return in.stored(x)
}

func (in *interpreter) builtin(expr *ast.CallExpr, name string) *Value {
	args := in.operands(expr.Args)
	var inputs Params
	for _, x := range args {
		inputs |= x.Inputs
	}
	switch name {
	case "append":
		var values []*Value
		for _, x := range args {
			in.escape(x.Value)
			values = append(values, x.with(func(v *Value) { v.callee, v.concrete = nil, nil }))
		}
		return joinAll(values)
	case "panic", "print", "println":
		for _, x := range args {
			in.discard(x)
		}
	case "recover":
		in.recovers = true
		return unfollowed
	case "close":
		in.store(args[0].expr, nilValue)
	case "make":
		t := in.info.TypeOf(expr)
		if _, isSlice := t.Underlying().(*types.Slice); isSlice && IsErrorList(t) && len(args) > 1 && (args[1].constant == nil || constant.Sign(args[1].constant) != 0) {
			return &Value{Nil: MaybeNil, Inputs: outside} // its elements are
		}
		return &Value{Inputs: outside}
	case "new":
		if len(args) == 1 && !in.info.Types[expr.Args[0]].IsType() {
			return args[0].detached().with(func(v *Value) { v.Nil = NotNil })
		}
		if t := in.info.TypeOf(expr); IsError(t) {
			return in.errorLiteral(expr, t, nothing, nil)
		}
		return &Value{Inputs: outside}
	}
	return &Value{Inputs: inputs}
}
