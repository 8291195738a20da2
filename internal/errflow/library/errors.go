package library

import (
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// errorCall evaluates a function that makes or examines an error with no regard to its status, or returns nil.
func (l *Library) errorCall(c *event.Call) []*domain.Value {
	operands := c.Operands()
	if c.Func == nil || len(operands) == 0 {
		return nil
	}
	var v *domain.Value
	switch first := operands[0]; c.Model.Role {
	case models.NewText:
		v = l.construct(c, domain.TextError, 0, nil)
	case models.FormatText:
		v = l.construct(c, domain.TextErrorf, 0, nil)
	case models.FormatWrapping:
		v = l.construct(c, domain.FmtErrorf, 0, nil)
	case models.Join:
		v = l.joined(c)
	case models.Annotate:
		l.noteAnnotation(c)
		v = l.sameError(first)
		v.Origins = Chain(operands[:1])
	case models.Unwrap:
		v = l.unwrapped(first)
	case models.ContextError:
		v = l.contextError(c, first)
	case models.Is:
		v = l.isCall(c)
	case models.As:
		v = l.asCall(c)
	case models.AsType:
		asserted, ok := l.errorsAs(c, c.Signature.Results().At(0).Type())
		return []*domain.Value{asserted, ok}
	case models.NoRole:
		v = l.errorMethod(c)
	}
	if v == nil {
		return nil
	}
	return []*domain.Value{v}
}

// errorMethod evaluates a method of an error that only tells about it, or returns nil.
func (l *Library) errorMethod(c *event.Call) *domain.Value {
	if c.Receiver == nil || len(c.Args) > 0 || !c.Receiver.IsError() {
		return nil
	}
	switch x, name := *c.Receiver, c.Func.Name(); {
	case name == "Error":
		l.Discard(x)
		text := l.Events.Printed(x, &domain.Value{Texts: x.Origins, Marks: x.Spreading(domain.IntoText)})
		return &domain.Value{Texts: text.Texts, Marks: text.Marks, Inputs: x.Inputs, Probe: l.Examined(x)}
	case name == "Unwrap" && c.Summary == nil:
		return l.unwrapped(x)
	default:
		return l.MemberOfError(x, name)
	}
}

func (l *Library) contextError(c *event.Call, context source.Operand) *domain.Value {
	v := &domain.Value{Origins: []*domain.Origin{l.contextOrigin(c)}, Nil: domain.MaybeNil, Inputs: domain.Outside}
	if ended := l.Block.EndedContext(); ended != nil && ended.Is(l.Term(context.Expr)) {
		v.Nil = domain.NotNil
	} else if ended != nil {
		v.Nil = domain.NilUnseen
	}
	return v
}

// sameError is a value that has the status and the text of x, and is nil if x is.
func (l *Library) sameError(x source.Operand) *domain.Value {
	return &domain.Value{Origins: x.Origins, Nil: x.Nil, Inputs: x.Inputs, Aliases: l.ViewOf(x, domain.SameError)}
}

func (l *Library) unwrapped(x source.Operand) *domain.Value {
	return &domain.Value{Origins: x.Origins, Nil: domain.MaybeNil, Inputs: x.Inputs, Aliases: l.ViewOf(x, domain.Derived)}
}

func (l *Library) isCall(c *event.Call) *domain.Value {
	if len(c.Args) != 2 {
		return nil
	}
	x, target := c.Args[0], c.Args[1]
	if found, _, ok := isTest(target); ok {
		l.noteExamination(c, x, found)
	}
	l.Events.Tested(event.Test{Node: c.Node, Form: event.Is, X: x, Target: target})
	return &domain.Value{Inputs: x.Inputs, Probe: l.isProbe(x, target)}
}

func (l *Library) asCall(c *event.Call) *domain.Value {
	if len(c.Args) != 2 {
		return nil
	}
	x, target := c.Args[0], c.Args[1]
	pointer, ok := types.Unalias(target.Type).(*types.Pointer)
	if !ok {
		return &domain.Value{Inputs: x.Inputs, Probe: l.Examined(x)}
	}
	asserted, found := l.errorsAs(c, pointer.Elem())
	if variable := source.Pointee(l.Source(target.Expr)); variable != nil {
		l.Assign(variable, source.Operand{Value: asserted})
		found = l.Confirming(found, variable)
	}
	return found
}

// errorsAs looks for an error of type t in the call's first argument.
func (l *Library) errorsAs(c *event.Call, t types.Type) (asserted, ok *domain.Value) {
	if models.IsStatusError(t) {
		found, _ := typeTest(t)
		l.noteExamination(c, c.Args[0], found)
	} else if !types.IsInterface(t) && wiring.ClassesOfType(t) != domain.HTTPFailure && !models.IsStandardType(t) {
		l.noteExamination(c, c.Args[0], domain.Narrowing{May: domain.PlainClass, Is: []string{wiring.TypeID(t)}})
	}
	l.Events.Tested(event.Test{Node: c.Node, Form: event.As, X: c.Args[0], Target: source.Operand{Value: domain.Nothing, Type: t}})
	asserted, ok = l.Assertion(c.Node, c.Args[0], t)
	return asserted.WithNilness(domain.MaybeNil), ok // until ok is tested
}

// noteExamination records a call that looks for a status or a sentinel in x.
func (l *Library) noteExamination(c *event.Call, x source.Operand, found domain.Narrowing) {
	code := c.Name
	if c.Model.Role == models.Is && c.Args[1].Expr != nil {
		code += " with " + types.ExprString(c.Args[1].Expr)
	}
	detail := domain.Examine{Code: code, Function: gosyntax.NameOf(l.Declaration).Name, Found: found}
	l.emit(c.Node, detail, x.Origins)
}

// noteAnnotation records the errors whose text is put in front of the one that is wrapped.
func (l *Library) noteAnnotation(c *event.Call) {
	if len(c.Args) < 2 {
		return
	}
	cause, style := c.Args[0], domain.TextError
	if c.Signature.Variadic() {
		style = domain.TextErrorf
	}
	built, _ := l.Decode(c, style, 1)
	keepCause(built, cause)
	built.Result, built.Operands = cause.Origins, append(built.Operands, event.Part{Expr: cause.Expr, Type: cause.Type, Value: cause.Value, Wrapped: true})
	l.emitFlatten(built)
}

// joined evaluates a call that joins errors.
func (l *Library) joined(c *event.Call) *domain.Value {
	v := &domain.Value{Origins: Chain(c.Args), Nil: domain.MaybeNil, Inputs: source.InputsOf(c.Args)}
	for _, x := range c.Args {
		if !c.Syntax().Ellipsis.IsValid() { // a slice may be empty
			v.Nil = min(v.Nil, x.Nil)
		} else if l.Block.IsNonZero(l.Term(x.Expr)) {
			v.Nil = max(domain.NilUnseen, x.Nil)
		}
		for _, other := range c.Args {
			l.keep(x.Value, other)
		}
	}
	return v
}

// Chain returns the origins of an error that wraps all the operands.
func Chain(wrapped []source.Operand) []*domain.Origin {
	causes := make([]domain.Cause, len(wrapped))
	for i, x := range wrapped {
		causes[i] = domain.Cause{Origins: domain.MapOrigins(x.Origins, (*domain.Origin).Wrapped), Certain: x.Nil == domain.NotNil && x.IsError()}
	}
	return domain.Chain(causes)
}

// wrapCall evaluates a function whose error wraps its arguments, or returns nil.
func (l *Library) wrapCall(c *event.Call) (results []*domain.Value) {
	if c.Model.Role != models.Wrap || c.ErrorIndex() < 0 {
		return nil
	}
	causes := domain.Filter(c.RoleArguments(), func(x source.Operand) bool { return gotype.HoldsErrors(x.Type) })
	if len(causes) == 0 {
		return nil
	}
	for range c.Signature.Results().Len() {
		results = append(results, domain.Unfollowed)
	}
	if len(causes) == 1 && gotype.IsError(causes[0].Type) {
		results[c.ErrorIndex()] = l.sameError(causes[0])
	} else {
		joining := *c
		joining.Args = causes
		results[c.ErrorIndex()] = l.joined(&joining)
	}
	c.Results = results
	l.Events.Called(c)
	return results
}
