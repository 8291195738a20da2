package interpreter

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// branches are the value of a condition and the envs on either side of it.
type branches struct {
	*domain.Value
	onTrue, onFalse *domain.Env
}

// condition evaluates a boolean expression, each operand of && and || under what precedes it.
func (in *Interpreter) condition(expr ast.Expr) branches {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.UnaryExpr:
		if expr.Op == token.NOT {
			return in.condition(expr.X).negated(expr.Pos())
		}
	case *ast.BinaryExpr:
		if expr.Op != token.LAND && expr.Op != token.LOR {
			break
		}
		// a || b is !(!a && !b).
		normal := func(b branches) branches {
			if expr.Op == token.LOR {
				return b.negated(expr.OpPos)
			}
			return b
		}
		left := normal(in.condition(expr.X))
		in.env = left.onTrue
		right := normal(in.condition(expr.Y))
		both := &domain.Value{Inputs: left.Inputs | right.Inputs, Probe: domain.Conjunction(expr.OpPos, left.Probe, right.Probe)}
		return normal(branches{both, right.onTrue, domain.JoinEnvs(left.onFalse, right.onFalse)})
	}
	return in.split(in.eval(expr))
}

func (b branches) negated(at token.Pos) branches {
	return branches{&domain.Value{Inputs: b.Inputs, Probe: b.Probe.Negated(at)}, b.onFalse, b.onTrue}
}

func (in *Interpreter) split(v *domain.Value) branches {
	in.Frame.Tested |= v.Inputs
	in.Frame.Impure = in.Frame.Impure || v.Inputs&domain.Outside != 0
	before := in.env
	in.assume(v.Probe, domain.True)
	b := branches{Value: v, onTrue: in.env}
	in.env = before
	in.assume(v.Probe, domain.False)
	b.onFalse, in.env = in.env, before
	return b
}

// mirrored gives the operator that means the same with its operands swapped.
var mirrored = map[token.Token]token.Token{
	token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ,
	token.EQL: token.EQL, token.NEQ: token.NEQ, token.QUO: token.QUO,
}

// comparison evaluates "x op y".
func (in *Interpreter) comparison(at ast.Node, op token.Token, x, y Operand) *domain.Value {
	if x.IsNil() || (x.Constant != nil && y.Constant == nil) || (gotype.IsError(x.Type) && gotype.GlobalVariable(in.Info, x.Expr) != nil) {
		x, y, op = y, x, mirrored[op]
	}
	if y.IsNil() {
		in.noteHarmless(x.Expr)
	}
	probe := in.observers.Compared(at.End(), op, x, y)
	if probe == nil {
		probe = in.comparisonProbe(at, op, x, y)
	}
	if op == token.GTR && in.isLength(x) && in.isSetting(y) {
		return &domain.Value{Inputs: x.Inputs, Probe: probe} // a limit is a setting, wherever it is kept
	}
	return &domain.Value{Inputs: x.Inputs | y.Inputs, Probe: probe}
}

func (in *Interpreter) isLength(x Operand) bool {
	call, ok := ast.Unparen(x.Expr).(*ast.CallExpr)
	return ok && typeutil.Callee(in.Info, call) == types.Universe.Lookup("len")
}

// isSetting reports whether x is a field or a package-level variable.
func (in *Interpreter) isSetting(x Operand) bool {
	_, isField := x.Expr.(*ast.SelectorExpr)
	return isField || gotype.GlobalVariable(in.Info, x.Expr) != nil
}

// comparisonProbe returns what "x op y" tells about x.
func (in *Interpreter) comparisonProbe(at ast.Node, op token.Token, x, y Operand) *domain.Probe {
	equality := func(subjects []domain.Ref, equal, unequal domain.Narrowing) *domain.Probe {
		if op == token.NEQ {
			equal, unequal = unequal, equal
		}
		return domain.NewProbe(at.End(), subjects, domain.Either(equal, unequal)...)
	}
	switch {
	case y.IsNil() && (gotype.IsError(x.Type) || gotype.IsPointer(x.Type)):
		return equality(in.SubjectsOf(x), domain.Only(domain.NilClass), domain.Except(domain.NilClass))
	case y.IsNil():
		return domain.NewProbe(at.End(), x.Probe.Subjects())
	case isEmptyString(y.Constant):
		return in.examined(at.End(), x)
	case y.Constant != nil && x.Probe != nil:
		return x.Probe.Compare(at.End(), op, y.Constant)
	case gotype.IsError(x.Type) && gotype.IsError(y.Type):
		// Unlike errors.Is, a failed == rules nothing out.
		if found := in.isProbe(at, x, y).AllTests(); len(found) > 0 {
			return equality(found[0].Subjects, found[0].When(domain.True), domain.Only(domain.AnyClass))
		}
		return nil
	}
	return in.examined(at.End(), x, y)
}

// examined returns the probe of a value that depends on the operands in a way that is not followed.
func (in *Interpreter) examined(at token.Pos, operands ...Operand) *domain.Probe {
	var subjects []domain.Ref
	for _, x := range operands {
		subjects = domain.Union(subjects, x.Probe.Subjects(), domain.MaxAliases)
		if len(x.Origins) > 0 && (gotype.IsError(x.Type) || is(x.Type, models.Response)) {
			subjects = domain.Union(subjects, in.SubjectsOf(x), domain.MaxAliases)
		}
	}
	return domain.NewProbe(at, subjects)
}

// isProbe is the result of errors.Is(x, target).
func (in *Interpreter) isProbe(at ast.Node, x, target Operand) *domain.Probe {
	found, missed, ok := isTest(target)
	if !ok {
		return in.examined(at.End(), x)
	}
	return domain.NewProbe(at.End(), in.SubjectsOf(x), domain.Either(found, missed)...)
}

// isTest returns what an error is if errors.Is finds the target in it, and if it does not.
func isTest(target Operand) (found, missed domain.Narrowing, ok bool) {
	if len(target.Origins) != 1 || len(target.Origins[0].Matches) == 0 || target.Origins[0].IsPlaceholder() {
		return found, missed, false
	}
	t := target.Origins[0]
	found, missed = domain.Only(t.May).Recognised(), domain.Only(domain.AnyClass)
	if t.Made == domain.Context || (t.Bare && t.Sentinel != nil && t.Sentinel.IsBase) {
		missed = domain.Except(t.May)
	}
	found.Is, missed.Not = t.Matches[:1], t.Matches[:1]
	return found, missed, true
}

// assertion returns x as type t, by errors.As or a type assertion, and the value that tells if it is one.
func (in *Interpreter) assertion(at ast.Node, x Operand, t types.Type) (asserted, ok *domain.Value) {
	if !gotype.IsError(t) {
		return in.otherAssertion(at, x, t)
	}
	found, missed := typeTest(t)
	origins := domain.ChangeOrigins(domain.NarrowOrigins(x.Origins, found), func(o *domain.Origin) { o.MayBeNonError = false })
	if !gotype.IsError(x.Type) && len(x.Origins) == 0 {
		origins = in.unknownValue(t, at, "a type assertion").Origins
	}
	if types.IsInterface(t) || models.IsStandardType(t) { // the program panics with a type of its own on purpose
		origins = quoting(origins, domain.Filter(x.Texts, func(o *domain.Origin) bool { return o.Has(domain.Crash) }))
	}
	asserted = &domain.Value{Origins: origins, Nil: domain.NotNil, Inputs: x.Inputs, Alias: in.viewOf(x, domain.SameError)}
	asserted.Texts = in.soughtTexts(at, x, t)
	return asserted, &domain.Value{Inputs: x.Inputs, Probe: domain.NewProbe(at.End(), in.SubjectsOf(x), domain.Either(found, missed)...)}
}

// otherAssertion is an assertion to a type that is no error.
func (in *Interpreter) otherAssertion(at ast.Node, x Operand, t types.Type) (asserted, ok *domain.Value) {
	switch {
	case carriesErrors(t):
		asserted = in.unknownValue(t, at, "a type assertion")
	case gotype.IsAny(x.Type) && gotype.IsAny(t):
		asserted = x.Detached()
	default:
		asserted = &domain.Value{Texts: x.Texts, Marks: x.Marks, Nil: domain.NilUnseen, Inputs: x.Inputs}
	}
	probe := in.examined(at.End(), x)
	return asserted.With(func(v *domain.Value) { v.Probe = probe }), &domain.Value{Inputs: x.Inputs, Probe: probe}
}

// confirming makes ok, when true, also prove that the target is not nil.
func (in *Interpreter) confirming(ok *domain.Value, target ast.Expr) *domain.Value {
	ref, isVariable := in.RefTo(target)
	if !isVariable {
		return ok
	}
	found := domain.Test{Subjects: []domain.Ref{ref}, Cases: domain.Either(domain.Except(domain.NilClass), domain.Only(domain.AnyClass))}
	return ok.With(func(v *domain.Value) {
		v.Probe = &domain.Probe{At: target.Pos(), Tests: append(slices.Clip(ok.Probe.AllTests()), found)}
	})
}

// unconfirmed is the target of an assertion whose success has not been tested.
func unconfirmed(asserted *domain.Value) *domain.Value { return asserted.WithNilness(domain.MaybeNil) }

// typeTest returns what an error is if it has type t, and if it has not.
func typeTest(t types.Type) (found, missed domain.Narrowing) {
	anything := domain.Only(domain.AnyClass)
	switch classes := classesOfType(t); {
	case is(t, models.RPCError):
		return RPCErrorTest()
	case is(t, models.PublicError):
		return publicStatus(), anything
	case classes == domain.AnyStatus || classes == domain.HTTPFailure:
		missed = domain.Except(classes)
		if name := models.SDKErrorName(t); name != "" {
			missed.Not = []string{domain.TypeID(name)}
		}
		return domain.Only(classes).Recognised(), missed
	case is(t, models.NetworkError):
		return domain.Only(domain.PlainClass | domain.AnyContext).Recognised(), anything
	case types.IsInterface(t):
		return domain.Narrowing{May: domain.AnyError, Matched: true}, domain.Narrowing{May: domain.AnyClass}
	case gotype.HasMethod(t, "Unwrap") && !models.IsStandardType(t):
		anything.Sure = domain.NilClass // it may be around an error of any class
	}
	return domain.Only(domain.PlainClass).Recognised(), anything
}

func publicStatus() domain.Narrowing {
	return domain.Narrowing{May: domain.AnyStatus, Sure: domain.AnyStatus, Matched: true, Public: true}
}
