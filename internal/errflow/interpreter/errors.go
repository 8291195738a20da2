package interpreter

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// errorCall evaluates a function that makes or examines an error with no regard to its status, or returns nil.
func (in *Interpreter) errorCall(c *Call) []*domain.Value {
	operands := c.Operands()
	if c.Func == nil || len(operands) == 0 {
		return nil
	}
	var v *domain.Value
	switch first := operands[0]; c.Model.Role {
	case models.NewText:
		v = in.construct(c, domain.TextError, 0, nil)
	case models.FormatText:
		v = in.construct(c, domain.TextErrorf, 0, nil)
	case models.FormatWrapping:
		v = in.construct(c, domain.FmtErrorf, 0, nil)
	case models.Join:
		v = in.joined(c)
	case models.Annotate:
		in.noteAnnotation(c)
		v = in.sameError(first)
	case models.Unwrap:
		v = in.unwrapped(first)
	case models.ContextError:
		v = in.contextError(c, first)
	case models.Is:
		v = in.isCall(c)
	case models.As:
		v = in.asCall(c)
	case models.AsType:
		asserted, ok := in.errorsAs(c, c.Signature.Results().At(0).Type())
		return []*domain.Value{asserted, ok}
	case models.NoRole:
		v = in.errorMethod(c)
	}
	if v == nil {
		return nil
	}
	return []*domain.Value{v}
}

// errorMethod evaluates a method of an error that only tells about it, or returns nil.
func (in *Interpreter) errorMethod(c *Call) *domain.Value {
	if c.Receiver == nil || len(c.Args) > 0 || !gotype.IsError(c.Receiver.Type) {
		return nil
	}
	switch x, name := *c.Receiver, c.Func.Name(); {
	case name == "Error":
		in.discard(x)
		text := in.observers.Printed(x, &domain.Value{Texts: x.Origins, Marks: x.Spreading(domain.IntoText)})
		return &domain.Value{Texts: text.Texts, Marks: text.Marks, Inputs: x.Inputs, Probe: in.examined(c.Node.End(), x)}
	case name == "Unwrap" && c.Summary == nil:
		return in.unwrapped(x)
	default:
		return in.memberOfError(c.Node, x, name)
	}
}

func (in *Interpreter) contextError(c *Call, context Operand) *domain.Value {
	in.Frame.Mark(domain.Mark{Kind: asksContext})
	v := &domain.Value{Origins: []*domain.Origin{in.contextOrigin(c)}, Nil: domain.MaybeNil, Inputs: domain.Outside}
	if ref, ok := in.RefTo(context.Expr); ok && in.Guard.done != nil && ref == *in.Guard.done {
		v.Nil = domain.NotNil
	} else if in.Guard.ContextEnded {
		v.Nil = domain.NilUnseen
	}
	return v
}

// sameError is a value that has the status and the text of x, and is nil if x is.
func (in *Interpreter) sameError(x Operand) *domain.Value {
	return &domain.Value{Origins: x.Origins, Nil: x.Nil, Inputs: x.Inputs, Alias: in.viewOf(x, domain.SameError)}
}

func (in *Interpreter) unwrapped(x Operand) *domain.Value {
	return &domain.Value{Origins: x.Origins, Nil: domain.MaybeNil, Inputs: x.Inputs, Alias: in.viewOf(x, domain.Derived)}
}

func (in *Interpreter) isCall(c *Call) *domain.Value {
	if len(c.Args) != 2 {
		return nil
	}
	x, target := c.Args[0], c.Args[1]
	if found, _, ok := isTest(target); ok {
		in.noteExamination(c, x, found)
	}
	if l := in.Frame.Loop; l != nil && gotype.GlobalVariable(in.Info, target.Expr) == nil {
		earlier := domain.Filter(in.SubjectsOf(x), func(ref domain.Ref) bool { return !Within(ref.Stamp, l.Syntax) })
		l.searched = domain.Union(l.searched, earlier, domain.MaxAliases)
	}
	return &domain.Value{Inputs: x.Inputs, Probe: in.isProbe(c.Node, x, target)}
}

func (in *Interpreter) asCall(c *Call) *domain.Value {
	if len(c.Args) != 2 {
		return nil
	}
	x, target := c.Args[0], c.Args[1]
	pointer, ok := types.Unalias(target.Type).(*types.Pointer)
	if !ok {
		return &domain.Value{Inputs: x.Inputs, Probe: in.examined(c.Node.End(), x)}
	}
	asserted, found := in.errorsAs(c, pointer.Elem())
	if variable := addressOperand(target.Expr); variable != nil {
		in.assign(variable, Operand{Value: asserted})
		found = in.confirming(found, variable)
	}
	return found
}

// errorsAs looks for an error of type t in the call's first argument.
func (in *Interpreter) errorsAs(c *Call, t types.Type) (asserted, ok *domain.Value) {
	if isStatusError(t) {
		found, _ := typeTest(t)
		in.noteExamination(c, c.Args[0], found)
	} else if !types.IsInterface(t) && classesOfType(t) != domain.HTTPFailure && !models.IsStandardType(t) {
		in.noteExamination(c, c.Args[0], domain.Narrowing{May: domain.PlainClass, Is: []string{typeID(t)}})
	}
	asserted, ok = in.assertion(c.Node, c.Args[0], t)
	return unconfirmed(asserted), ok
}

// typeID stands for an error type among what errors.Is and errors.As may find.
func typeID(t types.Type) string {
	return domain.TypeID(strings.TrimPrefix(types.TypeString(types.Unalias(t), nil), "*"))
}

// noteExamination records a call that looks for a status or a sentinel in x.
func (in *Interpreter) noteExamination(c *Call, x Operand, found domain.Narrowing) {
	code := c.Name
	if c.Model.Role == models.Is && c.Args[1].Expr != nil {
		code += " with " + types.ExprString(c.Args[1].Expr)
	}
	detail := domain.Examine{Code: code, Function: nameOf(in.root).Name, Found: found}
	in.Emit(&Use{Node: c.Node, Use: domain.Use{Detail: detail, Origins: x.Origins}}, 0)
}

// noteAnnotation records the errors whose text is put in front of the one that is wrapped.
func (in *Interpreter) noteAnnotation(c *Call) {
	if len(c.Args) < 2 {
		return
	}
	cause, style := c.Args[0], domain.TextError
	if c.Signature.Variadic() {
		style = domain.TextErrorf
	}
	built, _ := in.decode(c, style, 1)
	built.keep(cause)
	built.Result, built.Operands = cause.Origins, append(built.Operands, Part{Expr: cause.Expr, Type: cause.Type, Value: cause.Value, Wrapped: true})
	in.emitFlatten(built)
}

// joined evaluates a call that joins errors.
func (in *Interpreter) joined(c *Call) *domain.Value {
	v := &domain.Value{Origins: chain(c.Args), Nil: domain.MaybeNil, Inputs: inputsOf(c.Args)}
	for _, x := range c.Args {
		if !c.Syntax().Ellipsis.IsValid() { // a slice may be empty
			v.Nil = min(v.Nil, x.Nil)
		} else if ref, ok := in.RefTo(x.Expr); ok && slices.ContainsFunc(in.measured, ref.SameVariable) {
			v.Nil = max(domain.NilUnseen, x.Nil)
		}
		for _, other := range c.Args {
			in.keep(x.Value, other)
		}
	}
	return v
}

// chain returns the origins of an error that wraps all the operands.
func chain(wrapped []Operand) []*domain.Origin {
	causes := make([]domain.Cause, len(wrapped))
	for i, x := range wrapped {
		causes[i] = domain.Cause{Origins: x.Origins, Certain: x.Nil == domain.NotNil && gotype.IsError(x.Type)}
	}
	return domain.Chain(causes)
}

// noteReplacement records a fresh status error that is returned in place of the error that failed.
func (in *Interpreter) noteReplacement(x Operand) {
	failed := in.Failed()
	if failed == nil && in.Guard.done != nil {
		in.noteReplacedDone(x)
	}
	if failed == nil || x.Nil != domain.NotNil || len(x.Origins) == 0 {
		return
	}
	f, made := in.Guard.Failing, LocalNode(x.Origins[0])
	if made == nil || made.Pos() < f.Tested.End() {
		return
	}
	for _, o := range x.Origins {
		if o.Made != domain.Classified || o.AtRunTime || LocalNode(o) != made {
			return
		}
	}
	// An error that is built from another has a use of its own.
	if f.variable != nil && (in.refersTo(made, f.variable.Cell) || (x.Expr != nil && in.refersTo(x.Expr, f.variable.Cell))) {
		return
	}
	in.Emit(&Use{Node: made, Use: domain.Use{Detail: domain.Relabel{Replaces: true}, Origins: failed.Origins, Result: x.Origins}}, -1)
}

// noteReplacedDone records a status error that is built from no other, and is returned because a context is done.
func (in *Interpreter) noteReplacedDone(x Operand) {
	made, ok := ast.Unparen(x.Expr).(*ast.CallExpr)
	if !ok {
		return
	}
	if u := latestUse[domain.Relabel](in, made); u != nil && len(u.Origins) == 0 {
		u.Origins = []*domain.Origin{in.contextOrigin(&Call{Node: made, Name: "the context"})}
	}
}

// refersTo reports whether root mentions the variable, other than by being it.
func (in *Interpreter) refersTo(root ast.Node, variable domain.Cell) bool {
	for n := range ast.Preorder(root) {
		if id, ok := n.(*ast.Ident); ok && n != root && in.LocalVariable(id) != nil && in.cellOf(in.LocalVariable(id)) == variable {
			return true
		}
	}
	return false
}
