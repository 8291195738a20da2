package interpreter

import (
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/library"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// methodCall evaluates a call through an interface. Its errors are a symbol's, and those that it is given.
func (in *Interpreter) methodCall(c *event.Call) (results []*domain.Value) {
	in.lib.NoteTextUses(c)
	in.putIndirectArguments(in.Wires.MethodSymbol(c.Receiver.Concrete, c.Func, domain.SomeInstance), c)
	c.Symbol = in.Wires.CalledSymbol(c.Receiver.Concrete, c.Func)
	in.lib.NoteIndirectSend(c, c.Symbol)
	for result := range c.Signature.Results().Variables() {
		t := result.Type()
		v := in.Wires.UnknownResult(t, c.Node, c.Name)
		if !gotype.IsError(t) {
			v = in.Wires.FromMethod(v, c.Receiver.Concrete, c.Func, len(results))
		}
		if wiring.CarriesErrors(t) {
			v = v.WithOrigins(domain.AllOrigins([]*domain.Origin{in.methodOrigin(c, t)}, handedBack(c, t)))
		}
		results = append(results, v)
	}
	return results
}

// methodOrigin stands for the errors in a result, of type t, of an interface's method.
func (in *Interpreter) methodOrigin(c *event.Call, t types.Type) *domain.Origin {
	symbol := in.Wires.MethodSymbol(c.Receiver.Concrete, c.Func, domain.SomeInstance)
	o := wiring.UnknownOrigin(t, symbol, c.Name, in.Step(c.Node, "it comes back from "+c.Name))
	for _, x := range c.Operands() {
		o.Arguments = append(o.Arguments, x.Inputs)
	}
	return o
}

// handedBack returns the errors that a callee, which is not known yet, may return in a
// result of type t because it was given them. It may as well translate those that are not functions.
func handedBack(c *event.Call, t types.Type) (origins []*domain.Origin) {
	for _, x := range c.Args {
		switch {
		case wiring.HoldsFlows(t):
		case gotype.ProducesErrors(x.Type):
			origins = domain.AllOrigins(origins, domain.ChangeOrigins(x.Origins, notOfTheFlow))
		case gotype.HoldsErrors(x.Type):
			origins = domain.AllOrigins(origins, domain.ChangeOrigins(x.Origins, func(o *domain.Origin) { o.Sure = 0 }))
		}
	}
	return origins
}

// notOfTheFlow withdraws the assumption that a function value's second argument is a flow's input.
func notOfTheFlow(o *domain.Origin) {
	withdraw := func(inputs domain.Params) domain.Params { return inputs &^ domain.FlowInput }
	o.Tags, o.Arguments = domain.MapTagInputs(o.Tags, withdraw), slices.Clone(o.Arguments)
	for i, inputs := range o.Arguments {
		o.Arguments[i] = withdraw(inputs)
	}
	if o.Symbol != "" && o.Arguments == nil {
		o.Arguments = []domain.Params{domain.Outside} // so that the link step withdraws it too
	}
}

// valueCall evaluates a call of a function value that is not known to be one function.
func (in *Interpreter) valueCall(c *event.Call) (results []*domain.Value) {
	in.noteYield(c)
	in.lib.NoteValueSend(c)
	in.putIndirectArguments(in.Wires.SignatureSymbol(c.Signature), c)
	c.Symbol = in.lib.CalleeSymbol(source.Operand{Value: c.Value, Expr: c.Syntax().Fun})
	in.lib.NoteIndirectSend(c, c.Symbol)
	for result := range c.Signature.Results().Variables() {
		v := in.Wires.UnknownResult(result.Type(), c.Node, c.Name)
		if (gotype.IsError(result.Type()) || gotype.IsFactory(c.Signature)) && len(c.Value.Origins) > 0 {
			v = v.WithOrigins(domain.AllOrigins(domain.ChangeOrigins(c.Value.Origins, notOfTheFlow), handedBack(c, result.Type())))
		} else if params := c.Value.MarksOf(domain.ParamMark); len(results) == 0 && len(params) > 0 && in.Draft.Owns(params[0].Param) {
			v = v.Marked(domain.Mark{Kind: domain.ResultMark, Param: params[0].Param})
		} else if len(results) == 0 && c.Symbol != "" && c.ErrorIndex() > 0 {
			v = wiring.WithTexts(v, domain.TextOf(domain.Returned(c.Symbol)))
		}
		results = append(results, v)
	}
	return results
}

// noteYield records the errors that an iterator hands to the function that it was given.
func (in *Interpreter) noteYield(c *event.Call) {
	f := in.Draft
	isOwnParam := slices.ContainsFunc(c.Value.MarksOf(domain.ParamMark), func(m domain.Mark) bool { return f.Owns(m.Param) })
	if isOwnParam && gotype.YieldsErrors(in.Signature) {
		if i := gotype.ErrorIndex(c.Signature.Params()); i >= 0 && i < len(c.Args) {
			f.Yields = domain.AllOrigins(f.Yields, c.Args[i].Origins)
		}
	}
	if isOwnParam && gotype.IsIterator(in.Signature) {
		f.YieldedTexts = domain.AllOrigins(f.YieldedTexts, library.Encoded(domain.Filter(c.Args, func(x source.Operand) bool { return !x.IsError() })).Texts)
	}
}
