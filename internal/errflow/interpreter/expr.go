package interpreter

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// An Operand is an evaluated expression. One of several results of a call has no Expr.
type Operand struct {
	*domain.Value
	Expr     ast.Expr
	Type     types.Type
	Constant constant.Value
}

// IsNil reports whether the operand is the word nil.
func (x Operand) IsNil() bool { return x.Value == nilLiteral }

var nilLiteral = &domain.Value{Nil: domain.MaybeNil}

// maxPhraseBytes keeps prompts and queries out of values.
const maxPhraseBytes = 200

func (in *Interpreter) operandOf(expr ast.Expr) Operand {
	return Operand{in.eval(expr), expr, in.Info.TypeOf(expr), in.Info.Types[expr].Value}
}

// operands evaluates a list of expressions, or one call with several results.
func (in *Interpreter) operands(list []ast.Expr) (all []Operand) {
	if len(list) == 1 {
		call, isCall := ast.Unparen(list[0]).(*ast.CallExpr)
		if tuple, ok := in.Info.TypeOf(list[0]).(*types.Tuple); ok && isCall {
			results, _ := in.call(call)
			for i, v := range results[:min(len(results), tuple.Len())] {
				all = append(all, Operand{Value: v, Type: tuple.At(i).Type()})
				if gotype.IsError(all[i].Type) {
					in.values[call] = v
				}
			}
			return all
		}
	}
	for _, expr := range list {
		x := in.operandOf(expr)
		x.Type = gotype.First(x.Type)
		all = append(all, x)
	}
	return all
}

// commaOK returns both values of an index, receive or type assertion.
func (in *Interpreter) commaOK(x Operand) []Operand {
	ok := &domain.Value{Inputs: x.Inputs, Probe: x.Probe}
	if assertion, isAssertion := ast.Unparen(x.Expr).(*ast.TypeAssertExpr); isAssertion {
		x.Value, ok = in.assertion(assertion, in.operandOf(assertion.X), x.Type)
		x.Value = unconfirmed(x.Value)
	}
	x.Expr = nil
	return []Operand{x, {Value: ok}}
}

func (in *Interpreter) eval(expr ast.Expr) *domain.Value {
	expr = ast.Unparen(expr)
	typeAndValue := in.Info.Types[expr]
	switch c := typeAndValue.Value; {
	case c != nil && c.Kind() == constant.String && len(constant.StringVal(c)) <= maxPhraseBytes:
		return &domain.Value{Phrases: []string{constant.StringVal(c)}}
	case c != nil || typeAndValue.IsType():
		return domain.Nothing
	case typeAndValue.IsNil():
		return nilLiteral
	}
	t := gotype.First(in.Info.TypeOf(expr))
	if t == nil {
		t = types.Typ[types.Invalid]
	}
	v := in.evalSyntax(expr, t)
	if (len(v.Origins) > 0 || v.Nil == domain.MaybeNil) && gotype.IsError(t) {
		in.values[expr] = v
	}
	return v
}

func (in *Interpreter) evalSyntax(expr ast.Expr, t types.Type) *domain.Value {
	switch expr := expr.(type) {
	case *ast.Ident:
		return in.object(in.Info.ObjectOf(expr), expr, t)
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
		in.observers.Dereferenced(expr, x)
		if len(x.Origins) == 0 && carriesErrors(t) {
			return in.unknownValue(t, expr, types.ExprString(expr))
		}
		return x.With(func(v *domain.Value) { v.Marks = x.Spreading(domain.IntoElements) })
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
		return x.With(func(v *domain.Value) { v.Marks, v.Alias = x.Spreading(domain.IntoDerived), nil })
	case *ast.TypeAssertExpr:
		asserted, _ := in.assertion(expr, in.operandOf(expr.X), t)
		return asserted
	}
	return domain.Unfollowed
}

func (in *Interpreter) object(obj types.Object, at ast.Expr, t types.Type) *domain.Value {
	switch obj := obj.(type) {
	case *types.Var:
		if gotype.IsGlobal(obj) {
			return in.global(obj, at)
		}
		if v := in.env.Get(in.cellOf(obj)); v != nil && in.addressed[obj] {
			return v.PerhapsNil()
		} else if v != nil {
			return v
		}
	case *types.Func:
		return in.functionValue(at, in.qualified(obj), t, &domain.Callee{Func: obj})
	}
	return in.unknownValue(t, at, types.ExprString(at))
}

func (in *Interpreter) unary(expr *ast.UnaryExpr) *domain.Value {
	switch expr.Op {
	case token.ARROW:
		return in.receive(expr)
	case token.NOT:
		x := in.eval(expr.X)
		return &domain.Value{Inputs: x.Inputs, Probe: x.Probe.Negated(expr.Pos())}
	case token.AND:
		return in.eval(expr.X).With(func(v *domain.Value) {
			v.Nil = domain.NotNil
			if v.Inputs == 0 && len(v.Origins) == 0 {
				v.Inputs = domain.Outside // state that calls can change
			}
		})
	}
	return &domain.Value{Inputs: in.eval(expr.X).Inputs}
}

func (in *Interpreter) binary(expr *ast.BinaryExpr) *domain.Value {
	if expr.Op == token.LAND || expr.Op == token.LOR {
		before := in.env
		split := in.condition(expr)
		in.env = domain.JoinEnvs(split.onTrue, split.onFalse)
		in.restoreCertainty(split.Probe.Subjects(), before)
		return split.Value
	}
	x, y := in.operandOf(expr.X), in.operandOf(expr.Y)
	switch expr.Op {
	case token.EQL, token.NEQ:
		if gotype.IsText(x.Type) && !isEmptyString(x.Constant) && !isEmptyString(y.Constant) {
			in.noteMatch(expr, x, y)
		}
		return in.comparison(expr, expr.Op, x, y)
	case token.LSS, token.LEQ, token.GTR, token.GEQ, token.QUO:
		return in.comparison(expr, expr.Op, x, y)
	}
	return in.concatenation(x, y)
}

// inputsOf returns what any of the operands was computed from.
func inputsOf(operands []Operand) (inputs domain.Params) {
	for _, x := range operands {
		inputs |= x.Inputs
	}
	return inputs
}
