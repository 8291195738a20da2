// Package responses finds the plain errors that are made because of the code of an
// HTTP response, and narrows them to the codes that lead there.
//
//	if resp.StatusCode != http.StatusOK {
//		return errors.New("refused") // has the HTTP code of resp
//	}
package responses

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// Track makes the tracker.
func Track(c event.Context) event.Tracker { return tracker{Context: c} }

type tracker struct {
	event.Base
	event.Context
}

func (t tracker) Built(e event.NewError) *domain.Value {
	return t.noteCatchAll(e, t.fromResponse(e.At, e.Value, e.Operands))
}

func (t tracker) Returning(at ast.Node, x source.Operand) *domain.Value {
	if t.Here().Term(x.Expr).Op != cond.Global {
		return x.Value
	}
	return t.fromResponse(at, x.Value, nil)
}

// Called covers a helper that makes the error.
func (t tracker) Called(c *event.Call) {
	i := c.ErrorIndex()
	if c.Summary == nil || i < 0 {
		return
	}
	c.Results[i] = t.settleCatchAll(c, c.Results[i])
	if c.Results[i].Nil != domain.NotNil {
		return
	}
	getsError := slices.ContainsFunc(c.Args, func(x source.Operand) bool { return x.IsError() })
	// A helper that classifies some responses has chosen to leave the rest.
	classifies := slices.ContainsFunc(c.Results[i].Origins, func(o *domain.Origin) bool { return o.Made != domain.Plain || len(o.Wrappers()) > 0 })
	if !getsError && !classifies {
		c.Results[i] = t.fromResponse(c.Node, c.Results[i], c.Args)
	}
}

func (t tracker) fromResponse(at ast.Node, v *domain.Value, operands []source.Operand) *domain.Value {
	if !slices.ContainsFunc(v.Origins, (*domain.Origin).IsOrdinary) {
		return v
	}
	response := t.failedResponse(operands)
	if response == nil {
		return v
	}
	return v.WithOrigins(domain.AllOrigins(domain.MapOrigins(v.Origins, func(o *domain.Origin) *domain.Origin {
		if !o.IsOrdinary() {
			return o
		}
		return o.With(func(o *domain.Origin) {
			o.Narrowing = domain.Narrowing{May: response.May & domain.HTTPFailure, Sure: response.Sure & domain.HTTPFailure, Matched: response.Matched}
			o.Provider = domain.HTTPResponse
			o.Tags = slices.Concat(o.Wrappers(), domain.Filter(response.Tags, func(t domain.Tag) bool { return !t.Kind.Wraps }))
			o.Trail = []domain.Step{t.Step(at, "an HTTP failure becomes an error with no status")}
		})
	})))
}

// failedResponse finds the response that an error with these operands is about:
// one whose code is an operand, or else one that a guard has found to have failed.
func (t tracker) failedResponse(operands []source.Operand) *domain.Origin {
	here, hasOtherCause := t.Here(), false
	for _, x := range operands {
		if o := responseIn(here.ValuesOf(x.Probe), x.Probe.CasesFor(x.Probe.Subjects()) == nil); o != nil {
			return o
		}
		if x.Is(models.Response) {
			if o := responseIn([]*domain.Value{x.Value}, true); o != nil {
				return o
			}
		}
		hasOtherCause = hasOtherCause || (x.IsError() && here.Term(x.Expr).Op != cond.Global)
	}
	if hasOtherCause {
		return nil
	}
	return responseIn(here.Tested(), true)
}

func responseIn(values []*domain.Value, mustHaveFailed bool) *domain.Origin {
	for _, v := range values {
		for _, o := range v.Origins {
			maySucceed := o.May&domain.HTTPSuccess == domain.HTTPSuccess
			if o.Made == domain.Plain && !o.IsFlow && o.May&domain.HTTPFailure != 0 && (!mustHaveFailed || !maySucceed) {
				return o
			}
		}
	}
	return nil
}
