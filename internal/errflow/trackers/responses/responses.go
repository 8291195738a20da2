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

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Track returns the tracker's observer.
func Track(in *interpreter.Interpreter) interpreter.Observer { return tracker{in: in} }

type tracker struct {
	interpreter.Bystander
	in *interpreter.Interpreter
}

func (t tracker) Built(e interpreter.NewError) *domain.Value {
	return t.noteCatchAll(e, t.fromResponse(e.At, e.Value, e.Operands))
}

func (t tracker) Returning(at ast.Node, x interpreter.Operand) *domain.Value {
	if gotype.GlobalVariable(t.in.Info, x.Expr) == nil {
		return x.Value
	}
	return t.fromResponse(at, x.Value, nil)
}

// Called covers a helper that makes the error.
func (t tracker) Called(c *interpreter.Call, results []*domain.Value) {
	i := c.ErrorIndex()
	if c.Summary == nil || i < 0 || i >= len(results) {
		return
	}
	results[i] = t.settleCatchAll(c, results[i])
	if results[i].Nil != domain.NotNil {
		return
	}
	getsError := slices.ContainsFunc(c.Args, func(x interpreter.Operand) bool { return gotype.IsError(x.Type) })
	// A helper that classifies some responses has chosen to leave the rest.
	classifies := slices.ContainsFunc(results[i].Origins, func(o *domain.Origin) bool { return o.Made != domain.Plain || len(o.Wrappers()) > 0 })
	if !getsError && !classifies {
		results[i] = t.fromResponse(c.Node, results[i], c.Args)
	}
}

func (t tracker) fromResponse(at ast.Node, v *domain.Value, operands []interpreter.Operand) *domain.Value {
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
			o.Provider, o.Tags = domain.HTTPResponse, o.Wrappers()
			o.Trail = []domain.Step{t.in.Step(at, "an HTTP failure becomes an error with no status")}
		})
	})))
}

// failedResponse finds the response that an error with these operands is about:
// one whose code is an operand, or else one that a guard has found to have failed.
func (t tracker) failedResponse(operands []interpreter.Operand) *domain.Origin {
	hasOtherCause := false
	for _, x := range operands {
		for _, test := range x.Probe.AllTests() {
			if o := t.responseIn(test.Subjects, len(test.Cases) == 0); o != nil {
				return o
			}
		}
		if models.TypeOf(x.Type) == models.Response {
			if o := t.responseIn(t.in.SubjectsOf(x), true); o != nil {
				return o
			}
		}
		hasOtherCause = hasOtherCause || (gotype.IsError(x.Type) && gotype.GlobalVariable(t.in.Info, x.Expr) == nil)
	}
	if hasOtherCause {
		return nil
	}
	return t.responseIn(t.in.Guard.Subjects, true)
}

func (t tracker) responseIn(subjects []domain.Ref, mustHaveFailed bool) *domain.Origin {
	for _, ref := range subjects {
		v := t.in.Read(ref)
		if v == nil || ref.Relation == domain.OfTransport {
			continue
		}
		for _, o := range v.Origins {
			maySucceed := o.May&domain.HTTPSuccess == domain.HTTPSuccess
			if o.Made == domain.Plain && !o.IsFlow && o.May&domain.HTTPFailure != 0 && (!mustHaveFailed || !maySucceed) {
				return o
			}
		}
	}
	return nil
}
