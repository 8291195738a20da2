package errflow

import (
	"go/ast"
	"go/types"
	"slices"
)

const pkgErrors = "github.com/pkg/errors"

// libraryCall evaluates the functions that make, examine and print errors.
func (in *interpreter) libraryCall(c *call) (results []*Value, ok bool) {
	if c.fn == nil {
		return nil, false
	}
	var v *Value
	if c.receiver != nil {
		v = in.errorMethod(c)
	} else if len(c.args) > 0 {
		v, results = in.errorFunction(c)
	}
	if v != nil {
		results = []*Value{v}
	}
	return results, results != nil
}

func (in *interpreter) errorMethod(c *call) *Value {
	x := *c.receiver
	switch name := c.fn.Name(); {
	case isContext(x.typ) && name == "Err":
		return in.contextError(c)
	case !IsError(x.typ) || len(c.args) > 0:
		return nil
	case name == "Error":
		in.discard(x)
		if in.guard.debugging {
			x.Value = x.narrow(Narrowing{May: anyClass, Sure: anyClass, Public: true}) // shown on purpose
		}
		return &Value{Texts: x.Origins, Inputs: x.Inputs, probe: in.examined(c.node.End(), x)}
	case name == "Unwrap" && in.summaryOf(c.fn) == nil:
		return in.unwrapped(c, x)
	default:
		return in.memberOfError(c.node, x, name)
	}
}

func (in *interpreter) contextError(c *call) *Value {
	v := &Value{Origins: []*Origin{in.contextOrigin(c)}, Nil: MaybeNil, Inputs: outside}
	if l, ok := in.linkTo(c.allOperands()[0].expr); ok && in.guard.done != nil && l == *in.guard.done {
		v.Nil = NotNil
	} else if in.guard.contextEnded {
		v.Nil = NilUnseen
	}
	return v
}

func (in *interpreter) unwrapped(c *call, x operand) *Value {
	return &Value{Origins: x.Origins, Nil: MaybeNil, Inputs: x.Inputs, alias: in.viewOf(x, derived)}
}

func (in *interpreter) errorFunction(c *call) (*Value, []*Value) {
	first := c.args[0]
	name := c.packagePath() + "." + c.fn.Name()
	switch name {
	case "fmt.Errorf":
		return in.construct(c, FmtErrorf, 0, nil), nil
	case pkgErrors + ".Errorf":
		return in.construct(c, TextErrorf, 0, nil), nil
	case "errors.New", pkgErrors + ".New":
		return in.construct(c, TextError, 0, nil), nil
	case "errors.Join":
		return in.joined(c), nil
	case pkgErrors + ".Wrap", pkgErrors + ".Wrapf", pkgErrors + ".WithMessage", pkgErrors + ".WithMessagef", pkgErrors + ".WithStack":
		in.noteAnnotation(c)
		return &Value{Origins: first.Origins, Nil: first.Nil, Inputs: first.Inputs, alias: in.viewOf(first, sameError)}, nil
	case "errors.Unwrap", pkgErrors + ".Unwrap", pkgErrors + ".Cause":
		return in.unwrapped(c, first), nil
	case "context.Cause":
		return in.contextError(c), nil
	case "errors.AsType":
		asserted, ok := in.assertion(c.node, first, c.signature.Results().At(0).Type())
		return nil, []*Value{unconfirmed(asserted), ok}
	}
	if len(c.args) != 2 {
		return nil, nil
	}
	switch second := c.args[1]; name {
	case "errors.Is", pkgErrors + ".Is":
		return &Value{Inputs: first.Inputs, probe: in.isProbe(c.node, first, second)}, nil
	case "errors.As", pkgErrors + ".As":
		pointer, ok := types.Unalias(second.typ).(*types.Pointer)
		if !ok {
			return &Value{Inputs: first.Inputs, probe: in.examined(c.node.End(), first)}, nil
		}
		asserted, found := in.assertion(c.node, first, pointer.Elem())
		if address, ok := ast.Unparen(second.expr).(*ast.UnaryExpr); ok {
			in.assign(address.X, operand{Value: unconfirmed(asserted)})
			found = in.confirming(found, address.X)
		}
		return found, nil
	}
	return nil, nil
}

// noteAnnotation records the errors whose text pkg/errors puts in front of the one that it wraps.
func (in *interpreter) noteAnnotation(c *call) {
	if len(c.args) < 2 {
		return
	}
	cause, style := c.args[0], TextError
	if c.signature.Variadic() {
		style = TextErrorf
	}
	built, _ := in.decode(c, style, 1)
	built.keep(cause)
	built.Result, built.Operands = cause.Origins, append(built.Operands, Operand{Expr: cause.expr, Type: cause.typ, Value: cause.Value, Wrapped: true})
	in.emit(&Use{Kind: Flatten, Node: c.node, Origins: built.flattened(), Construction: built}, 0)
}

// joined evaluates errors.Join.
func (in *interpreter) joined(c *call) *Value {
	in.noteRivals(c.args)
	v := &Value{Origins: chain(c.args), Nil: MaybeNil}
	for _, x := range c.args {
		v.Inputs |= x.Inputs
		if !c.syntax().Ellipsis.IsValid() { // a slice may be empty
			v.Nil = min(v.Nil, x.Nil)
		}
		for _, other := range c.args {
			in.keep(x.Value, other)
		}
	}
	return v
}

// chain returns the origins of an error that wraps all the operands. status.Of
// answers with the first *status.Error, then a bare sentinel, then a context
// error; errors.Is sees them all.
func chain(wrapped []operand) (origins []*Origin) {
	if len(wrapped) == 1 {
		return wrapped[0].Origins
	}
	rank := func(o *Origin) int {
		switch {
		case o.Param != 0 || o.May&AnyStatus != 0 && !o.Bare:
			return 3
		case o.Bare:
			return 2
		}
		return min(int(o.Kind()), 1)
	}
	// floor is the rank that some operand is certain to reach.
	floor, first := 0, -1
	var reaches []string
	open := false
	for i, x := range wrapped {
		least := 3
		for _, o := range x.Origins {
			reaches, open = union(reaches, slices.Concat(o.Matches, o.Reaches), maxIdentities), open || o.Open
			if least = min(least, rank(o)); o.May&^(AnyStatus|anyContext) != 0 {
				least = 0
			}
		}
		if x.Nil == NotNil && IsError(x.typ) && len(x.Origins) > 0 && least > floor {
			floor, first = least, i
		}
	}
	for i, x := range wrapped {
		origins = allOrigins(origins, mapOrigins(x.Origins, func(o *Origin) *Origin {
			if rank(o) < floor || (rank(o) == floor && first >= 0 && i > first) {
				return nil
			}
			return o.with(func(o *Origin) { o.Reaches, o.Open = reaches, open })
		}))
	}
	return origins
}
