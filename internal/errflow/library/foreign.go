package library

import (
	"cmp"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// uncancellable marks a request that has no context.
var uncancellable = domain.MarkKind{Name: "uncancellable"}

// byRequest tags a cancellation that only the request in the tag's input can bring.
var byRequest = domain.TagKind{Name: "cancelled by its request"}

// IsRuledOut reports whether a callee's error is a cancellation that the argument in the place of a parameter cannot bring.
func IsRuledOut(o *domain.Origin, argument func(param int) source.Operand) bool {
	tag, ok := o.Tag(byRequest)
	return ok && argument(tag.Inputs.First()).HasMark(uncancellable)
}

// ForeignCall judges a function whose body is not read by its signature: it
// cannot make a status, only hand back one that it was given.
func (l *Library) ForeignCall(c *event.Call) (results []*domain.Value) {
	l.NoteTextUses(c)
	given := givenErrors(c)
	if c.Receiver != nil && len(given) > 0 && c.ErrorIndex() < 0 && !c.Logs() {
		l.Add(c.Receiver.Expr, &domain.Value{Origins: given}) // a group that returns the errors of its tasks later
	}
	for result := range c.Signature.Results().Variables() {
		t := result.Type()
		v := &domain.Value{Nil: domain.NilUnseen, Inputs: InputsOf(c), Marks: reflectedMarks(c)}
		switch {
		case gotype.IsError(t) || gotype.ProducesErrors(t):
			v = wiring.AsResult(t, v.WithOrigins(l.ForeignErrors(c)))
		case gotype.HoldsErrors(t):
			v.Origins = given
		case c.Model.Has(models.Uncancellable):
			v.Marks = []domain.Mark{{Kind: uncancellable}}
		case models.HasRole(t, models.Response):
			v = l.Wires.Response(c.Node, c.Name)
		case c.ErrorIndex() < 0 && takesContext(c) && l.SDKError(c.Func.Pkg()) != "":
			v.Origins = l.ForeignErrors(c) // a stream, which fails later
		}
		l.carryText(c, t, v)
		results = append(results, v)
	}
	return results
}

// givenErrors are the errors that the callee gets, or can get by calling what it gets.
func givenErrors(c *event.Call) (given []*domain.Origin) {
	if c.Model.Has(models.DropsCauses|models.Parses) || slices.Contains([]models.Role{models.Write, models.Respond, models.Render}, c.Model.Role) {
		return nil
	}
	for _, x := range c.Args {
		if len(x.Origins) > 0 && wiring.CarriesErrors(x.Type) && !wiring.HoldsFlows(x.Type) {
			given = domain.AllOrigins(given, x.Origins)
		}
	}
	return given
}

func takesContext(c *event.Call) bool {
	return !c.Model.Has(models.KeepsContext) && slices.ContainsFunc(c.Args, func(x source.Operand) bool {
		return x.Is(models.Context) || (x.Is(models.Request) && !c.Parses() && !x.HasMark(uncancellable))
	})
}

// ForeignErrors are the errors of a function whose body is not read.
func (l *Library) ForeignErrors(c *event.Call) []*domain.Origin {
	given := givenErrors(c)
	if c.Receiver != nil && !c.Receiver.Is(models.Response) && len(c.Receiver.Origins) > 0 && c.PlainName() != "Close" {
		return domain.AllOrigins(given, c.Receiver.Origins)
	}
	plain := domain.NewOrigin(domain.Plain, domain.PlainClass, c.Name, l.Step(c.Node, c.Name+" fails with an error that has no status"))
	if !takesContext(c) && (c.Func == nil || models.RESTError(c.Func) == "") {
		return domain.AllOrigins(given, []*domain.Origin{plain})
	}
	if provider := l.providerOf(c); provider != "" {
		plain.Provider, plain.Narrowing = provider, domain.Only(domain.PlainClass|domain.HTTPFailure)
		plain.Trail[0].Note = c.Name + " can fail with " + provider + ", which has an HTTP status"
	}
	cancelled := l.contextOrigin(c)
	cancelled.Incidental = true
	if len(c.Args) == 1 && c.Args[0].Is(models.Request) && c.Args[0].HasMark(domain.ParamMark) && c.Args[0].Inputs.AreAlone() {
		cancelled.AddTag(domain.Tag{Kind: byRequest, Inputs: c.Args[0].Inputs})
	}
	return domain.AllOrigins(given, []*domain.Origin{plain, cancelled})
}

// providerOf names the SDK's error that a call can fail with, or is "". A
// constructor takes a context for its credentials; it is the requests that fail so.
func (l *Library) providerOf(c *event.Call) string {
	if c.Func == nil || (c.Func.Signature().Recv() == nil && guess.IsSetup(c.PlainName())) {
		return ""
	}
	return cmp.Or(models.RESTError(c.Func), l.SDKError(c.Func.Pkg()))
}

func (l *Library) contextOrigin(c *event.Call) *domain.Origin {
	return domain.NewOrigin(domain.Context, domain.AnyContext, c.Name, l.Step(c.Node, c.Name+" can fail with a cancellation or a deadline"))
}

// InputsOf returns the parameters that the results of a foreign call depend on.
func InputsOf(c *event.Call) (inputs domain.Params) {
	isParser := c.IsOpaque() && guess.IsParser(c.PlainName()) && !guess.ReadsFile(c.PlainName())
	if !c.Model.IsPure() && !isParser {
		return domain.Outside
	}
	operands := c.Operands()
	if c.Model.Has(models.PureInArguments) {
		operands = c.Args
	}
	for _, x := range operands {
		if isTarget := source.Pointee(x.Expr) != nil && x.Inputs == domain.Outside; !isTarget {
			inputs |= x.Inputs
		}
	}
	return inputs
}
