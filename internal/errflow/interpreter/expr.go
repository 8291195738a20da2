package interpreter

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

func (in *Interpreter) operandOf(expr ast.Expr) source.Operand {
	return source.Operand{Value: in.eval(expr), Expr: expr, Type: in.Info.TypeOf(expr)}
}

// operands evaluates a list of expressions, or one call with several results.
func (in *Interpreter) operands(list []ast.Expr) (all []source.Operand) {
	if len(list) == 1 {
		call, isCall := ast.Unparen(list[0]).(*ast.CallExpr)
		if tuple, ok := in.Info.TypeOf(list[0]).(*types.Tuple); ok && isCall {
			results, _ := in.call(call, inExpression)
			for i, v := range results[:min(len(results), tuple.Len())] {
				all = append(all, source.Operand{Value: v, Type: tuple.At(i).Type()})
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

// commaOK evaluates both values of an index, a receive or a type assertion.
func (in *Interpreter) commaOK(expr ast.Expr) []source.Operand {
	t := gotype.First(in.Info.TypeOf(expr))
	if assertion, ok := expr.(*ast.TypeAssertExpr); ok {
		v, ok := in.assertion(assertion, in.operandOf(assertion.X), assertion.Type)
		return []source.Operand{{Value: v.WithNilness(domain.MaybeNil), Type: t}, {Value: ok}}
	}
	v := in.eval(expr)
	return []source.Operand{{Value: v, Type: t}, {Value: &domain.Value{Inputs: v.Inputs, Probe: v.Probe}}}
}

// assertion evaluates x.(target), and the value that tells if it holds.
func (in *Interpreter) assertion(at ast.Expr, x source.Operand, target ast.Expr) (asserted, ok *domain.Value) {
	t := in.Info.TypeOf(target)
	in.events.Tested(event.Test{Node: at, Form: event.Assertion, X: x, Target: source.Operand{Value: domain.Nothing, Expr: target, Type: t}})
	return in.lib.Assertion(at, x, t)
}

// dereference evaluates a pointer that is followed at a node.
func (in *Interpreter) dereference(at ast.Node, pointer ast.Expr) source.Operand {
	x := in.operandOf(pointer)
	in.follow(at, x)
	return x
}

// follow notes that x is followed, if it is a pointer. From there on it is not nil.
func (in *Interpreter) follow(at ast.Node, x source.Operand) {
	if x.Nil == domain.NotNil || !gotype.IsPointer(x.Type) {
		return
	}
	for _, t := range in.events.Trackers {
		t.Dereferenced(at, x)
	}
	if len(x.Spreading(domain.UntilNilTest)) > 0 || x.HasMark(domain.ParamMark) {
		in.Narrow(in.SubjectsOf(x), domain.Except(domain.NilClass))
	}
}

func (in *Interpreter) eval(expr ast.Expr) *domain.Value {
	expr = ast.Unparen(expr)
	typeAndValue := in.Info.Types[expr]
	switch c := typeAndValue.Value; {
	case c != nil && c.Kind() != constant.String:
		return &domain.Value{Const: c.ExactString()}
	case c != nil && len(constant.StringVal(c)) <= domain.MaxPhraseBytes:
		return &domain.Value{Const: c.ExactString(), Phrases: []string{constant.StringVal(c)}}
	case c != nil || typeAndValue.IsType():
		return domain.Nothing
	case typeAndValue.IsNil():
		return domain.NilLiteral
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
		if results, _ := in.call(expr, inExpression); len(results) > 0 {
			return results[0]
		}
	case *ast.FuncLit:
		return in.literal(expr, nil)
	case *ast.CompositeLit:
		return in.composite(expr, t)
	case *ast.BinaryExpr:
		return in.binary(expr)
	case *ast.UnaryExpr:
		return in.unary(expr)
	case *ast.StarExpr:
		x := in.dereference(expr, expr.X)
		if len(x.Pointees) == 1 && in.Read(x.Pointees[0]) != nil {
			return in.Read(x.Pointees[0])
		}
		if len(x.Origins) == 0 && wiring.CarriesErrors(t) {
			return in.Wires.UnknownValue(t, expr, types.ExprString(expr))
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
		return x.With(func(v *domain.Value) { v.Marks, v.Aliases, v.Const = x.Spreading(domain.IntoDerived), nil, "" })
	case *ast.TypeAssertExpr:
		asserted, _ := in.assertion(expr, in.operandOf(expr.X), expr.Type)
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
		if v := in.Get(obj); v != nil && (v.Nil == domain.NotNil || v.Const != "") && in.IsPointedTo(obj) {
			return v.PerhapsNil().With(func(v *domain.Value) { v.Const = "" })
		} else if v != nil {
			return v
		}
	case *types.Func:
		return in.functionValue(at, in.Qualified(obj), t, &domain.Callee{Func: obj})
	}
	return in.Wires.UnknownValue(t, at, types.ExprString(at))
}

func (in *Interpreter) unary(expr *ast.UnaryExpr) *domain.Value {
	switch expr.Op {
	case token.ARROW:
		return in.receive(expr)
	case token.NOT:
		return in.logical(expr)
	case token.AND:
		return in.eval(expr.X).With(func(v *domain.Value) {
			v.Nil, v.Const, v.Pointees = domain.NotNil, "", nil
			if ref, ok := in.RefTo(expr.X); ok {
				v.Pointees = []domain.Ref{domain.Hidden(ref.Cell, domain.SameError)}
				v.Pointees[0].Fields = ref.Fields
			}
			if v.Inputs == 0 && len(v.Origins) == 0 {
				v.Inputs = domain.Outside // state that calls can change
			}
		})
	}
	return &domain.Value{Inputs: in.eval(expr.X).Inputs}
}

func (in *Interpreter) binary(expr *ast.BinaryExpr) *domain.Value {
	if expr.Op == token.LAND || expr.Op == token.LOR {
		return in.logical(expr)
	}
	x, y := in.operandOf(expr.X), in.operandOf(expr.Y)
	switch expr.Op {
	case token.EQL, token.NEQ:
		if gotype.IsText(x.Type) && x.Const != `""` && y.Const != `""` {
			in.lib.NoteMatch(expr, x, y)
		}
		return in.lib.Compare(expr, expr.Op, x, y)
	case token.LSS, token.LEQ, token.GTR, token.GEQ, token.QUO:
		return in.lib.Compare(expr, expr.Op, x, y)
	}
	return in.lib.Concatenation(x, y)
}

// logical evaluates !, && or || as a value.
func (in *Interpreter) logical(expr ast.Expr) *domain.Value {
	before := in.Env
	split := in.condition(expr)
	in.Env = domain.JoinEnvs(split.onTrue, split.onFalse)
	in.RestoreCertainty(split.Probe, before)
	return split.Value
}

// receive evaluates <-ch.
func (in *Interpreter) receive(expr *ast.UnaryExpr) *domain.Value {
	x := in.operandOf(expr.X)
	in.events.Receives = append(in.events.Receives, &event.Receive{At: in.Point, Node: expr, From: x})
	v := in.element(expr.X, x, gotype.Element(x.Type)).With(func(v *domain.Value) { v.Inputs |= domain.Outside })
	if gotype.IsError(gotype.Element(x.Type)) {
		return in.attempt(expr, 0, v)
	}
	return in.received(expr, gotype.Element(x.Type), v)
}
