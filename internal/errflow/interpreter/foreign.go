package interpreter

import (
	"cmp"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// uncancellable marks a request that has no context.
var uncancellable = domain.MarkKind{Name: "uncancellable"}

// foreignCall judges a function whose body is not read by its signature: it
// cannot make a status, only hand back one that it was given.
func (in *Interpreter) foreignCall(c *Call) (results []*domain.Value) {
	in.noteTextUses(c)
	given := c.givenErrors()
	if c.Receiver != nil && len(given) > 0 && c.ErrorIndex() < 0 && !c.Logs() {
		in.store(c.Receiver.Expr, &domain.Value{Origins: given}) // a group that returns the errors of its tasks later
	}
	for result := range c.Signature.Results().Variables() {
		t := result.Type()
		v := &domain.Value{Nil: domain.NilUnseen, Inputs: c.inputs()}
		switch {
		case gotype.IsError(t) || gotype.ProducesErrors(t):
			v = asResult(t, v.WithOrigins(in.foreignErrors(c)))
		case gotype.HoldsErrors(t):
			v.Origins = given
		case c.Model.Has(models.Uncancellable):
			v.Marks = []domain.Mark{{Kind: uncancellable}}
		case is(t, models.Response):
			v = in.response(c.Node, c.Name)
		case c.ErrorIndex() < 0 && c.takesContext() && in.Imports.SDKError(c.Func.Pkg()) != "":
			v.Origins = in.foreignErrors(c) // a stream, which fails later
		}
		in.carryText(c, t, v)
		results = append(results, v)
	}
	return results
}

// givenErrors are the errors that the callee gets, or can get by calling what it gets.
func (c *Call) givenErrors() (given []*domain.Origin) {
	if c.Model.Has(models.DropsCauses|models.Parses) || slices.Contains([]models.Role{models.Write, models.Respond, models.Render}, c.Model.Role) {
		return nil
	}
	for _, x := range c.Args {
		if len(x.Origins) > 0 && carriesErrors(x.Type) && !holdsFlows(x.Type) {
			given = domain.AllOrigins(given, x.Origins)
		}
	}
	return given
}

func (c *Call) takesContext() bool {
	return !c.Model.Has(models.KeepsContext) && slices.ContainsFunc(c.Args, func(x Operand) bool {
		return is(x.Type, models.Context) || (is(x.Type, models.Request) && !c.Parses() && !x.HasMark(uncancellable))
	})
}

func (in *Interpreter) foreignErrors(c *Call) []*domain.Origin {
	given := c.givenErrors()
	if c.Receiver != nil && !is(c.Receiver.Type, models.Response) && len(c.Receiver.Origins) > 0 && c.PlainName() != "Close" {
		return domain.AllOrigins(given, c.Receiver.Origins)
	}
	plain := domain.NewOrigin(domain.Plain, domain.PlainClass, c.Name, in.Step(c.Node, c.Name+" fails with an error that has no status"))
	if !c.takesContext() && (c.Func == nil || models.RESTError(c.Func) == "") {
		return domain.AllOrigins(given, []*domain.Origin{plain})
	}
	if provider := in.providerOf(c); provider != "" {
		plain.Provider, plain.Narrowing = provider, domain.Only(domain.PlainClass|domain.HTTPFailure)
		plain.Trail[0].Note = c.Name + " can fail with " + provider + ", which has an HTTP status"
	}
	cancelled := in.contextOrigin(c)
	cancelled.Incidental = true
	return domain.AllOrigins(given, []*domain.Origin{plain, cancelled})
}

// providerOf names the SDK's error that a call can fail with, or is "". A
// constructor takes a context for its credentials; it is the requests that fail so.
func (in *Interpreter) providerOf(c *Call) string {
	if c.Func == nil || (c.Func.Signature().Recv() == nil && guess.IsSetup(c.PlainName())) {
		return ""
	}
	return cmp.Or(models.RESTError(c.Func), in.Imports.SDKError(c.Func.Pkg()))
}

func (in *Interpreter) contextOrigin(c *Call) *domain.Origin {
	return domain.NewOrigin(domain.Context, domain.AnyContext, c.Name, in.Step(c.Node, c.Name+" can fail with a cancellation or a deadline"))
}

// Parses reports whether the callee's errors are about the data that it is given, going by its model or its name.
func (c *Call) Parses() bool {
	return c.Model.Has(models.Parses) || (c.IsOpaque() && guess.IsParser(c.PlainName()))
}

// inputs returns the parameters that the results of a foreign call depend on.
func (c *Call) inputs() (inputs domain.Params) {
	isParser := c.IsOpaque() && guess.IsParser(c.PlainName()) && !guess.ReadsFile(c.PlainName())
	if !c.Model.IsPure() && !isParser {
		return domain.Outside
	}
	operands := c.Operands()
	if c.Model.Has(models.PureInArguments) {
		operands = c.Args
	}
	for _, x := range operands {
		if isTarget := addressOperand(x.Expr) != nil && x.Inputs == domain.Outside; !isTarget {
			inputs |= x.Inputs
		}
	}
	return inputs
}
