package interpreter

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/library"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// afterCall does what is common to all calls that may do anything.
func (in *Interpreter) afterCall(c *event.Call) {
	operands, count := c.Operands(), c.Signature.Results().Len()
	examined, given := in.Examined(operands...), slices.IndexFunc(operands, source.Operand.IsError)
	c.Results = append(c.Results, slices.Repeat([]*domain.Value{domain.Unfollowed}, max(0, count-len(c.Results)))...)[:count]
	for i, v := range c.Results {
		switch t := c.Signature.Results().At(i).Type(); {
		case gotype.IsError(t) && given >= 0 && len(v.Aliases) == 0:
			relation := domain.Filtered
			if c.Summary != nil && c.Summary.Results[i].Nil == domain.NotNil {
				relation = domain.Derived
			}
			c.Results[i] = v.With(func(v *domain.Value) { v.Aliases = in.ViewOf(operands[given], relation) })
		case !gotype.IsError(t) && !models.HasRole(t, models.Response) && v.Probe == nil && examined != nil:
			c.Results[i] = v.With(func(v *domain.Value) { v.Probe = examined })
		}
	}
	in.noteContents(c)
	probe, isFollowed := in.lib.Predicate(c)
	if isFollowed {
		c.Results[0] = c.Results[0].With(func(v *domain.Value) { v.Probe = probe })
	}
	for i, x := range operands {
		if c.LogsOperand(i) {
			in.lib.Discard(x)
		} else if !isFollowed {
			in.handOver(c, i, x)
		}
	}
	in.lib.NoteDatabase(c)
	in.events.Called(c)
	in.applyFillings(c)
	if i := c.ErrorIndex(); i >= 0 && len(c.Results[i].Aliases) == 0 {
		c.Results[i] = in.attempt(c.Node, i, c.Results[i])
		if c.Gives(models.Response) {
			c.Results[0] = in.Track(c.Node, 0, c.Results[0])
			c.Results[i].Aliases = append(c.Results[i].Aliases, domain.Hidden(c.Results[0].Aliases[0].Cell, domain.OfTransport))
		}
	}
}

// attempt returns an error result that has an outcome.
func (in *Interpreter) attempt(at ast.Node, index int, err *domain.Value) *domain.Value {
	in.events.Attempts = append(in.events.Attempts, &event.Attempt{At: in.Point, Node: at, Index: index, Origins: err.Origins})
	return in.Track(at, index, err)
}

// handOver accounts for what a callee may do with an operand.
func (in *Interpreter) handOver(c *event.Call, index int, x source.Operand) {
	if address := in.Source(x.Expr); source.Pointee(address) != nil {
		x.Expr = address
	}
	ref, ok := in.RefTo(x.Expr)
	if !ok {
		return
	}
	isReceiver := c.Receiver != nil && x.Expr == c.Receiver.Expr
	switch pointee := source.Pointee(x.Expr); {
	case pointee != nil:
		in.Update(ref, func(v *domain.Value) *domain.Value {
			filled := &domain.Value{Origins: v.Origins, Texts: v.Texts, Marks: v.Marks, Nil: domain.NilUnseen, Inputs: v.Inputs | library.InputsOf(c), Stamp: v.Stamp}
			if len(v.Origins) == 0 || !c.IsStandard() && !c.IsDeferred {
				filled.Origins = domain.AllOrigins(v.Origins, in.Wires.UnknownValue(in.Info.TypeOf(pointee), c.Node, c.Name).Origins)
			}
			if gotype.IsError(in.Info.TypeOf(pointee)) && !c.IsStandard() {
				filled.Origins = perhapsClassified(filled.Origins)
			}
			return filled
		})
	case len(x.Fields) > 0 && (isReceiver || gotype.IsPointer(x.Type)):
		in.Update(ref, func(v *domain.Value) *domain.Value { return in.withFieldsChanged(v, x.Type) })
	case gotype.IsChannel(x.Type) && gotype.HoldsErrors(x.Type):
		in.Add(x.Expr, in.sentByCallee(c, index, x))
	case gotype.IsChannel(x.Type) && wiring.IsProse(x.Type) && c.Summary != nil:
		in.Add(x.Expr, wiring.WithStoredText(domain.Nothing, x.Type, wiring.TextSymbol(in.Wires.ParamSymbol(c.Callee(), index))))
	case len(x.Spreading(domain.UntilNilTest)) > 0 && !c.IsStandard():
		// A helper that does not follow the pointer blindly may be the test.
		in.Update(ref, func(v *domain.Value) *domain.Value { return v.Narrow(domain.Except(domain.NilClass)) })
	}
}

// perhapsClassified returns the errors in a variable after a helper has had its address.
func perhapsClassified(origins []*domain.Origin) []*domain.Origin {
	return domain.NarrowOrigins(origins, domain.Narrowing{May: domain.AnyClass, Sure: domain.AnyStatus | domain.AnyContext})
}

// sentByCallee is what a callee may send on the channel x.
func (in *Interpreter) sentByCallee(c *event.Call, index int, x source.Operand) *domain.Value {
	if c.Summary == nil {
		return in.Wires.UnknownValue(x.Type, c.Node, c.Name)
	}
	return in.Wires.SymbolicValue(x.Type, wiring.SentSymbol(in.Wires.ParamSymbol(c.Callee(), index)), c.Node, c.Name, c.Name+" sends it")
}

// withFieldsChanged is a value of type t after a call that may have set its fields.
func (in *Interpreter) withFieldsChanged(v *domain.Value, t types.Type) *domain.Value {
	return v.With(func(changed *domain.Value) {
		changed.Fields = slices.Clone(v.Fields)
		for i, f := range v.Fields {
			other := &domain.Value{Origins: f.Unset.Origins, Nil: domain.NilUnseen}
			if field, _, _ := types.LookupFieldOrMethod(t, true, in.Types, f.Name); field != nil && types.IsInterface(field.Type()) {
				other.Nil = domain.MaybeNil // enough doubt to withhold a fix; for a pointer it would be a finding
			}
			changed.Fields[i].Value = domain.Join(f.Value, other)
		}
	})
}
