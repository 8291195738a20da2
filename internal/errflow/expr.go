package errflow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/genkit"
)

// An operand is an evaluated expression. One of several results of a call has no expr.
type operand struct {
	*Value
	expr     ast.Expr
	typ      types.Type
	constant constant.Value
}

func (x operand) isNil() bool { return x.Value == nilLiteral }

var nilLiteral = &Value{Nil: MaybeNil}

// maxPhraseBytes keeps prompts and queries out of values.
const maxPhraseBytes = 200

func (in *interpreter) operandOf(expr ast.Expr) operand {
	return operand{in.eval(expr), expr, in.info.TypeOf(expr), in.info.Types[expr].Value}
}

// operands evaluates a list of expressions, or one call with several results.
func (in *interpreter) operands(list []ast.Expr) (all []operand) {
	if len(list) == 1 {
		call, isCall := ast.Unparen(list[0]).(*ast.CallExpr)
		if tuple, ok := in.info.TypeOf(list[0]).(*types.Tuple); ok && isCall {
			results, _ := in.call(call)
			for i, v := range results[:min(len(results), tuple.Len())] {
				all = append(all, operand{Value: v, typ: tuple.At(i).Type()})
			}
			return all
		}
	}
	for _, expr := range list {
		x := in.operandOf(expr)
		x.typ = firstType(x.typ)
		all = append(all, x)
	}
	return all
}

// firstType undoes the tuple that the type checker records for a comma-ok expression.
func firstType(t types.Type) types.Type {
	if tuple, ok := t.(*types.Tuple); ok && tuple.Len() > 0 {
		return tuple.At(0).Type()
	}
	return t
}

// commaOK returns both values of an index, receive or type assertion.
func (in *interpreter) commaOK(x operand) []operand {
	ok := &Value{Inputs: x.Inputs, probe: x.probe}
	if assertion, isAssertion := ast.Unparen(x.expr).(*ast.TypeAssertExpr); isAssertion {
		x.Value, ok = in.assertion(assertion, in.operandOf(assertion.X), x.typ)
		x.Value = unconfirmed(x.Value)
	}
	x.expr = nil
	return []operand{x, {Value: ok}}
}

func (in *interpreter) eval(expr ast.Expr) *Value {
	expr = ast.Unparen(expr)
	typeAndValue := in.info.Types[expr]
	switch c := typeAndValue.Value; {
	case c != nil && c.Kind() == constant.String && len(constant.StringVal(c)) <= maxPhraseBytes:
		return &Value{Phrases: []string{constant.StringVal(c)}}
	case c != nil || typeAndValue.IsType():
		return nothing
	case typeAndValue.IsNil():
		return nilLiteral
	}
	t := firstType(in.info.TypeOf(expr))
	if t == nil {
		t = types.Typ[types.Invalid]
	}
	v := in.evalSyntax(expr, t)
	if (len(v.Origins) > 0 || v.Nil == MaybeNil) && IsError(t) {
		in.values[expr] = v
	}
	return v
}

func (in *interpreter) evalSyntax(expr ast.Expr, t types.Type) *Value {
	switch expr := expr.(type) {
	case *ast.Ident:
		return in.object(in.info.ObjectOf(expr), expr, t)
	case *ast.SelectorExpr:
		return in.selector(expr, t)
	case *ast.CallExpr:
		if results, _ := in.call(expr); len(results) > 0 {
			return results[0]
		}
	case *ast.FuncLit:
		return in.literal(expr, false)
	case *ast.CompositeLit:
		return in.composite(expr, t)
	case *ast.BinaryExpr:
		return in.binary(expr)
	case *ast.UnaryExpr:
		return in.unary(expr)
	case *ast.StarExpr:
		x := in.operandOf(expr.X)
		in.dereference(expr, x)
		if len(x.Origins) == 0 && carriesErrors(t) {
			return in.unknownValue(t, expr, types.ExprString(expr))
		}
		return x.with(func(v *Value) { v.Marks = x.marks(markSecret, markExecution) })
	case *ast.IndexExpr:
		return in.index(expr, t)
	case *ast.IndexListExpr:
		return in.eval(expr.X)
	case *ast.SliceExpr:
		x := in.operandOf(expr.X)
		for _, bound := range []ast.Expr{expr.Low, expr.High, expr.Max} {
			if bound != nil {
				in.eval(bound)
			}
		}
		// A few characters of a credential are how people name one safely.
		return x.with(func(v *Value) { v.Marks, v.alias = x.marks(markFresh), nil })
	case *ast.TypeAssertExpr:
		asserted, _ := in.assertion(expr, in.operandOf(expr.X), t)
		return asserted
	}
	return unfollowed
}

func (in *interpreter) object(obj types.Object, at ast.Expr, t types.Type) *Value {
	switch obj := obj.(type) {
	case *types.Var:
		if isGlobal(obj) {
			return in.global(obj, at)
		}
		if v := in.env.get(in.cellOf(obj)); v != nil && in.addressed[obj] {
			return v.perhapsNil()
		} else if v != nil {
			return v
		}
	case *types.Func:
		return in.functionValue(at, in.qualified(obj), t, &callee{fn: obj})
	}
	return in.unknownValue(t, at, types.ExprString(at))
}

func (in *interpreter) selector(expr *ast.SelectorExpr, t types.Type) *Value {
	selection := in.info.Selections[expr]
	if selection == nil || selection.Kind() == types.MethodExpr {
		return in.object(in.info.Uses[expr.Sel], expr, t)
	}
	x := in.operandOf(expr.X)
	field, ok := selection.Obj().(*types.Var)
	if !ok {
		return in.functionValue(expr, in.calleeName(expr), t, &callee{fn: selection.Obj().(*types.Func), receiver: x.detached()})
	}
	in.dereference(expr, x)
	in.noteRead(expr, x)
	if v := in.memberOfError(expr, x, field.Name()); v != nil {
		return v
	}
	v := in.fieldOf(x.Value, field)
	if IsError(t) && IsError(x.typ) && isStandard(namedOf(x.typ)) && x.field(field.Name()) == nil {
		return &Value{Origins: x.Origins, Nil: NilUnseen, Inputs: x.Inputs} // the cause in an os.PathError or the like
	}
	if writer, isSet := in.setVia[field]; isSet {
		if l, ok := in.linkTo(expr); !ok || l.cell != writer {
			v = v.perhapsNil()
		}
	}
	if x.field(field.Name()) == nil && len(v.Origins) > 0 {
		// The same origin, but located at this read.
		v = v.with(func(v *Value) {
			read := v.Origins[0].through(in.step(expr, "it is read from this field"), types.ExprString(expr))
			v.Origins = allOrigins(in.functionFields[field], []*Origin{read})
		})
	}
	if IsError(x.typ) && !IsError(t) && v.probe == nil {
		v = v.with(func(v *Value) { v.probe = in.examined(expr.End(), x) })
	}
	return v
}

// fieldOf returns a field of v, which is unknown unless this function has set or tested it.
func (in *interpreter) fieldOf(v *Value, field *types.Var) *Value {
	if known := v.field(field.Name()); known != nil {
		return known.Value
	}
	result := &Value{Nil: NilUnseen, Inputs: v.Inputs}
	switch t := field.Type(); {
	case isResponse(t):
		result.Origins = []*Origin{{Narrowing: only(anyHTTP), Source: field.Name()}}
	case carriesErrors(t):
		result.Origins = []*Origin{{Narrowing: only(classesOfType(t)), Made: Unknown, Open: true, Source: field.Name()}}
		if types.IsInterface(t) {
			result.Nil = max(result.Nil, v.Nil)
		}
		if genkit.IsError(t) && field.Name() == "Error" && field.Pkg() != nil && genkit.IsPackage(field.Pkg().Path()) {
			result.Nil = MaybeNil // it is set only on failure
		}
	}
	return result
}

// memberOfError evaluates a field or method that tells an error's or a response's status or text.
func (in *interpreter) memberOfError(at ast.Expr, x operand, name string) *Value {
	v := &Value{Inputs: x.Inputs}
	isGenkit := genkit.IsError(x.typ) || genkit.IsUserFacingError(x.typ)
	switch {
	case isGenkit && name == "Status":
		v.probe = newProbe(at.End(), in.subjectsOf(x), statusCases(anyError)...)
	case isGenkit && name == "HTTPCode":
		v.probe = httpCodeProbe(at, newProbe(at.End(), in.subjectsOf(x), statusCases(anyError)...))
	case isGenkit && name == "Message":
		v.Texts, v.probe = x.Origins, in.examined(at.End(), x)
	case isGenkit && name == "Public":
		v.probe = in.publicProbe(at, x)
	case isResponse(x.typ) && name == "StatusCode", IsError(x.typ) && name == httpStatusMember(x.typ):
		v.probe = newProbe(at.End(), in.subjectsOf(x), httpCases()...)
	case isResponse(x.typ) && (name == "Status" || name == "Header"):
		v.probe = in.examined(at.End(), x)
	default:
		return nil
	}
	return v
}

func (in *interpreter) unary(expr *ast.UnaryExpr) *Value {
	switch expr.Op {
	case token.ARROW:
		return in.receive(expr)
	case token.NOT:
		x := in.eval(expr.X)
		return &Value{Inputs: x.Inputs, probe: x.probe.negated(expr.Pos())}
	case token.AND:
		return in.eval(expr.X).with(func(v *Value) {
			if v.Nil = NotNil; v.Inputs == 0 && len(v.Origins) == 0 {
				v.Inputs = outside // state that calls can change
			}
		})
	}
	return &Value{Inputs: in.eval(expr.X).Inputs}
}

func (in *interpreter) binary(expr *ast.BinaryExpr) *Value {
	if expr.Op == token.LAND || expr.Op == token.LOR {
		before := in.env
		split := in.condition(expr)
		in.env = joinEnvs(split.onTrue, split.onFalse)
		in.restoreCertainty(split.probe.subjects(), before)
		return split.Value
	}
	x, y := in.operandOf(expr.X), in.operandOf(expr.Y)
	switch expr.Op {
	case token.EQL, token.NEQ:
		if isText(x.typ) && !isEmptyString(x.constant) && !isEmptyString(y.constant) {
			in.noteMatch(expr, x, y)
		}
		return in.comparison(expr, expr.Op, x, y)
	case token.LSS, token.LEQ, token.GTR, token.GEQ, token.QUO:
		return in.comparison(expr, expr.Op, x, y)
	}
	return in.concatenation(x, y)
}

// concatenation is a value that contains the text of its parts.
func (in *interpreter) concatenation(parts ...operand) *Value {
	v := &Value{probe: in.examined(token.NoPos, parts...)}
	for _, part := range parts {
		v.Texts = allOrigins(v.Texts, rendered(part))
		v.Marks = union(v.Marks, slices.Concat(in.secretsOf(part), part.contents().marks(markFresh)), maxMarks)
		v.Inputs |= part.Inputs
	}
	return v
}

// rendered returns the errors whose text appears when x is printed.
func rendered(x operand) []*Origin {
	texts := x.contents().Texts
	if holdsErrors(x.typ) || isAny(x.typ) {
		return allOrigins(x.Origins, texts)
	}
	return texts
}

func (in *interpreter) index(expr *ast.IndexExpr, t types.Type) *Value {
	if signatureOf(in.info.TypeOf(expr.X)) != nil {
		return in.eval(expr.X) // an instance of a generic function
	}
	x, key := in.operandOf(expr.X), in.operandOf(expr.Index)
	// A map with no known keys counts or remembers texts, and gives them no meaning.
	if isText(key.typ) && len(x.Phrases) > 0 {
		in.noteMatch(expr, key, x)
	}
	return in.element(expr.X, x, t).with(func(v *Value) {
		if _, isMap := x.typ.Underlying().(*types.Map); isMap {
			v.Inputs, v.Nil = v.Inputs|key.Inputs, max(v.Nil, zeroValue(t).Nil)
		} else if x.Inputs == 0 {
			v.Inputs = key.Inputs
		}
		v.probe = in.examined(expr.End(), x, key)
		v.Marks = union(v.Marks, in.headerSecret(expr, x, key), maxMarks)
	})
}

// element returns a key or element, of type t, of the collection x.
func (in *interpreter) element(at ast.Expr, x operand, t types.Type) *Value {
	if carriesErrors(t) && len(x.Origins) == 0 {
		return in.unknownValue(t, at, types.ExprString(at)).with(func(v *Value) { v.Nil = max(v.Nil, x.Nil) })
	}
	v := &Value{Fields: x.Fields, Marks: x.marks(markSecret, markExecution), Nil: max(x.Nil, NilUnseen), Inputs: x.Inputs}
	if carriesErrors(t) || isAny(t) {
		v.Origins = x.Origins
	}
	if isText(t) || isAny(t) {
		v.Texts, v.Phrases = x.Texts, x.Phrases
	}
	return v
}

func (in *interpreter) composite(lit *ast.CompositeLit, t types.Type) *Value {
	fields := structOf(t)
	v := nothing
	var inputs Params
	var causes []operand
	for i, element := range lit.Elts {
		var names []string
		var key ast.Expr
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if element = pair.Value; fields != nil {
				key, names = pair.Key, []string{types.ExprString(pair.Key)}
			} else {
				key := in.eval(pair.Key)
				names, v = key.Phrases, join(v, &Value{Phrases: key.Phrases})
			}
		} else if fields != nil && i < fields.NumFields() {
			names = []string{fields.Field(i).Name()}
		}
		x := in.operandOf(element)
		inputs |= x.Inputs
		if genkit.IsStatusName(x.typ) || genkit.IsStatusName(elementType(x.typ)) {
			in.values[ast.Unparen(element)] = x.Value
		}
		in.escape(x.Value)
		in.noteKeyedValue(element, names, x.Value)
		in.noteFunctionField(key, x.Value)
		if IsError(x.typ) {
			causes = append(causes, x)
		}
		switch {
		case fields == nil:
			v = join(v, x.detached().with(func(v *Value) { v.callee = nil }))
		case x.isNotable() && len(names) == 1:
			v = v.withField(Field{Name: names[0], Value: in.stored(x).detached(), Unset: zeroValue(x.typ)})
		}
	}
	v = v.with(func(v *Value) { v.Inputs = inputs })
	if _, isMap := t.Underlying().(*types.Map); isMap && len(lit.Elts) == 0 {
		v.Inputs = outside
	}
	if fields != nil && (IsError(t) || IsError(types.NewPointer(t))) {
		return in.errorLiteral(lit, t, v, causes)
	}
	return v
}
