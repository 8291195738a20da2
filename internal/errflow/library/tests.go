package library

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// mirrored gives the operator that means the same with its operands swapped.
var mirrored = map[token.Token]token.Token{
	token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ,
	token.EQL: token.EQL, token.NEQ: token.NEQ, token.QUO: token.QUO,
}

// Compare evaluates "x op y", for a comparison or a division.
func (l *Library) Compare(at ast.Expr, op token.Token, x, y source.Operand) *domain.Value {
	if x.IsNil() || y.Const == "" && !y.IsNil() && (x.Const != "" || x.IsError() && l.Term(x.Expr).Op == cond.Global) {
		if op == token.QUO {
			return &domain.Value{Inputs: y.Inputs, Probe: l.Examined(y)}
		}
		x, y, op = y, x, mirrored[op]
	}
	v := &domain.Value{Inputs: x.Inputs | y.Inputs, Probe: l.comparisonProbe(op, x, y)}
	switch {
	case y.IsNil():
		l.noteHarmless(x.Expr)
	case op == token.EQL || op == token.NEQ:
		l.Events.Tested(event.Test{Node: at, Form: event.Comparison, X: x, Target: y})
	case l.isLimit(x, y):
		v.Inputs = x.Inputs
	case l.isLimit(y, x):
		v.Inputs = y.Inputs
	}
	return v
}

// isLimit recognises the operands of len(text) > config.Max. A limit is a setting, wherever it is kept.
func (l *Library) isLimit(length, limit source.Operand) bool {
	return limit.Const == "" && l.Term(length.Expr).IsLength() && (l.Term(limit.Expr).Op == cond.Field || l.Term(limit.Expr).Op == cond.Global)
}

// comparisonProbe returns what "x op y" tells about x.
func (l *Library) comparisonProbe(op token.Token, x, y source.Operand) *domain.Probe {
	equality := func(equal, unequal domain.Narrowing) *domain.Probe {
		if op == token.NEQ {
			equal, unequal = unequal, equal
		}
		return domain.NewProbe(l.SubjectsOf(x), domain.Either(equal, unequal)...)
	}
	switch {
	case y.IsNil() && (x.IsError() || gotype.IsPointer(x.Type)):
		return equality(domain.Only(domain.NilClass), domain.Except(domain.NilClass))
	case y.IsNil():
		return domain.NewProbe(x.Probe.Subjects())
	case x.Const != "":
		return nil
	case y.Const != "" && y.Const != `""` && x.Probe != nil:
		return x.Probe.Compare(op, y.Const)
	}
	found, _, ok := isTest(y)
	if !ok || !x.IsError() {
		return l.Examined(x, y)
	}
	// Unlike errors.Is, a failed == rules nothing out. But a miss of a query is never wrapped.
	unequal := domain.Only(domain.AnyClass)
	if models.IsNoRows(found.Is[0]) {
		unequal.Sure &^= domain.PlainClass
	}
	return equality(found, unequal)
}

// isProbe is the result of errors.Is(x, target).
func (l *Library) isProbe(x, target source.Operand) *domain.Probe {
	if target.IsNil() {
		return l.comparisonProbe(token.EQL, x, target)
	}
	if loop := l.Block.Loop; loop != nil && l.Term(target.Expr).Op != cond.Global && !loop.Contains(l.Term(x.Expr).Block()) {
		if l.searched == nil {
			l.searched = map[*cond.Loop][]domain.Ref{}
		}
		l.searched[loop] = domain.Union(l.searched[loop], l.SubjectsOf(x), domain.MaxAliases)
	}
	found, missed, ok := isTest(target)
	if !ok {
		return l.Examined(x)
	}
	return domain.NewProbe(l.SubjectsOf(x), domain.Either(found, missed)...)
}

// isTest returns what an error is if errors.Is finds the target in it, and if it does not.
func isTest(target source.Operand) (found, missed domain.Narrowing, ok bool) {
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

// Assertion returns x as type t, by errors.As or a type assertion, and the value that tells if it is one.
func (l *Library) Assertion(at ast.Node, x source.Operand, t types.Type) (asserted, ok *domain.Value) {
	if !gotype.IsError(t) {
		return l.otherAssertion(at, x, t)
	}
	found, missed := typeTest(t)
	origins := domain.ChangeOrigins(domain.NarrowOrigins(x.Origins, found), func(o *domain.Origin) { o.MayBeNonError = false })
	if !x.IsError() && len(x.Origins) == 0 {
		origins = l.untypedErrors(at, x, t)
	}
	if types.IsInterface(t) || models.IsStandardType(t) { // the program panics with a type of its own on purpose
		origins = quoting(origins, domain.Filter(x.Texts, func(o *domain.Origin) bool { return o.Has(domain.Crash) }))
	}
	asserted = &domain.Value{Origins: origins, Nil: domain.NotNil, Inputs: x.Inputs, Aliases: l.ViewOf(x, domain.SameError)}
	asserted.Texts = l.Wires.SoughtTexts(at, x, t)
	return asserted, &domain.Value{Inputs: x.Inputs, Probe: domain.NewProbe(l.SubjectsOf(x), domain.Either(found, missed)...)}
}

// otherAssertion is an assertion to a type that is no error.
func (l *Library) otherAssertion(at ast.Node, x source.Operand, t types.Type) (asserted, ok *domain.Value) {
	switch {
	case wiring.CarriesErrors(t):
		asserted = l.Wires.UnknownValue(t, at, "a type assertion")
	case gotype.IsAny(x.Type) && gotype.IsAny(t):
		asserted = x.Detached()
	default:
		asserted = &domain.Value{Texts: x.Texts, Marks: x.Marks, Nil: domain.NilUnseen, Inputs: x.Inputs}
	}
	probe := l.Examined(x)
	return asserted.With(func(v *domain.Value) { v.Probe = probe }), &domain.Value{Inputs: x.Inputs, Probe: probe}
}

// typeTest returns what an error is if it has type t, and if it has not.
func typeTest(t types.Type) (found, missed domain.Narrowing) {
	anything := domain.Only(domain.AnyClass)
	switch classes := wiring.ClassesOfType(t); {
	case models.HasRole(t, models.RPCError):
		return domain.RPCErrorTest()
	case models.HasRole(t, models.PublicError):
		return publicStatus(), anything
	case classes == domain.AnyStatus || classes == domain.HTTPFailure:
		missed = domain.Except(classes)
		if name := models.SDKErrorName(t); name != "" {
			missed.Not = []string{domain.TypeID(name)}
		}
		found = domain.Only(classes).Recognised()
		if models.HasSentinels(t) {
			found.IfBare, missed.IfBare = classes, classes
		}
		return found, missed
	case models.HasRole(t, models.NetworkError):
		return domain.Only(domain.PlainClass | domain.AnyContext).Recognised(), anything
	case types.IsInterface(t):
		return domain.Narrowing{May: domain.AnyError, Matched: true}, domain.Narrowing{May: domain.AnyClass}
	case (gotype.HasMethod(t, "Unwrap") || gotype.HasMethod(t, "As")) && !models.IsStandardType(t):
		anything.Sure = domain.NilClass // it may be around an error of any class
	}
	return domain.Only(domain.PlainClass).Recognised(), anything
}

func publicStatus() domain.Narrowing {
	return domain.Narrowing{May: domain.AnyStatus, Sure: domain.AnyStatus, Matched: true, Public: true}
}

// Confirming makes ok, when true, also prove that the target is not nil.
func (l *Library) Confirming(ok *domain.Value, target ast.Expr) *domain.Value {
	ref, isVariable := l.RefTo(target)
	if !isVariable {
		return ok
	}
	found := domain.Test{Subjects: []domain.Ref{ref}, Cases: domain.Either(domain.Except(domain.NilClass), domain.Only(domain.AnyClass))}
	return ok.With(func(v *domain.Value) {
		v.Probe = &domain.Probe{Tests: append(slices.Clip(ok.Probe.AllTests()), found)}
	})
}
