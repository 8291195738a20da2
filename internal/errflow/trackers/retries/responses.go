package retries

import (
	"go/ast"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// noteResponse keeps the variable to which a function has last assigned a response.
func (t *tracker) noteResponse(target ast.Expr) {
	if models.TypeOf(t.in.Info.TypeOf(target)) == models.Response {
		t.responses[t.in.Frame] = target
	}
}

func (t *tracker) Returning(at ast.Node, x interpreter.Operand) *domain.Value {
	return t.asAnswer(at, t.narrowedByResponse(x))
}

// narrowedByResponse applies the tests of a response to the error that was made of it before them, or by a helper:
//
//	err := describe(resp)
//	if resp.StatusCode < 500 {
//		return backoff.Permanent(err)
//	}
//	return err // is sure to be returned for 500 and above only
func (t *tracker) narrowedByResponse(x interpreter.Operand) *domain.Value {
	ref, ok := t.in.RefTo(t.responses[t.in.Frame])
	if !ok {
		return x.Value
	}
	response := t.in.Read(ref)
	if classesOf(response)&domain.HTTPFailure == 0 {
		return x.Value
	}
	var sure domain.Classes
	for _, o := range response.Origins {
		sure |= o.Sure
	}
	return x.WithOrigins(domain.MapOrigins(x.Origins, func(o *domain.Origin) *domain.Origin {
		if o.Provider != domain.HTTPResponse {
			return o
		}
		return o.Narrow(domain.Narrowing{May: domain.AnyClass, Sure: sure})
	}))
}
