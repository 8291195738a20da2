package retries

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// This file tells the HTTP requests that change nothing from the rest.

var (
	// fetches marks a function that makes a request which changes nothing, and readOnly such a request.
	fetches, readOnly = domain.MarkKind{Name: "fetches"}, domain.MarkKind{Name: "read only"}
	// submits marks a function that makes any other request.
	submits = domain.MarkKind{Name: "submits"}
)

func isReadOnly(x source.Operand) bool { return x.HasMark(readOnly) }

func isReadMethod(x source.Operand) bool {
	return x.Const != "" && (slices.Contains(x.Phrases, "GET") || slices.Contains(x.Phrases, "HEAD"))
}

func sendsReadOnly(c *event.Call) bool {
	return c.Gives(models.Response) && slices.ContainsFunc(c.Args, isReadOnly)
}

// isFetch reports whether a call makes a request that changes nothing.
func isFetch(c *event.Call) bool {
	return sendsReadOnly(c) || c.Model.Has(models.Fetches) || (c.HasMark(fetches))
}

// isSubmission reports whether a call may make a request that changes something.
func isSubmission(c *event.Call) bool {
	if c.Summary != nil {
		return !sendsReadOnly(c) && c.HasMark(submits)
	}
	return c.Gives(models.Response) && !isFetch(c)
}

func (t *tracker) noteRequest(c *event.Call) {
	if c.Gives(models.Request) && (slices.ContainsFunc(c.Args, isReadMethod) || (c.Receiver != nil && isReadOnly(*c.Receiver))) {
		c.Results[0] = c.Results[0].Marked(domain.Mark{Kind: readOnly})
	}
	if c.Gives(models.Response) {
		t.here().response = c.Node
	}
	if isFetch(c) {
		t.mark(fetches)
	}
	if isSubmission(c) {
		t.mark(submits)
	}
}

func (t *tracker) Returning(_ ast.Node, x source.Operand) *domain.Value {
	return t.asAnswer(t.narrowedByResponse(x.Value))
}

// asAnswer takes a function that only fetches a yes or a no for a probe: it asks whether something is so yet.
// That is the err of "return false, err". Any other bool beside an error says whether to try again.
func (t *tracker) asAnswer(err *domain.Value) *domain.Value {
	here := t.Here()
	if !t.here().has(fetches) || t.here().has(submits) || here.Signature.Results().Len() != 2 || here.Returned(here.Block.Return(), 0).Plain().Value != domain.False {
		return err
	}
	return err.WithOrigins(domain.ChangeOrigins(err.Origins, func(o *domain.Origin) {
		if o.HasHTTPCode() && (o.Provider == "" || o.Provider == domain.HTTPResponse) {
			o.AddTag(domain.Tag{Kind: Probed})
		}
	}))
}

// narrowedByResponse applies the tests of a response to the error that was made of it before them, or by a helper:
//
//	err := describe(resp)
//	if resp.StatusCode < 500 {
//		return backoff.Permanent(err)
//	}
//	return err // is sure to be returned for 500 and above only
func (t *tracker) narrowedByResponse(err *domain.Value) *domain.Value {
	response := t.Here().Outcome(t.here().response, 0)
	if response.Classes()&domain.HTTPFailure == 0 {
		return err
	}
	return err.WithOrigins(domain.MapOrigins(err.Origins, func(o *domain.Origin) *domain.Origin {
		if o.Provider != domain.HTTPResponse {
			return o
		}
		return o.Narrow(domain.Narrowing{May: domain.AnyClass, Sure: response.Narrowing().Sure})
	}))
}
