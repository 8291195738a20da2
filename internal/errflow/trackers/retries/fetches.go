package retries

import (
	"go/ast"
	"go/constant"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// This file tells the HTTP requests that change nothing from the rest.

var (
	// fetches marks a function that makes a request which changes nothing, and readOnly such a request.
	fetches, readOnly = domain.MarkKind{Name: "fetches"}, domain.MarkKind{Name: "read only"}
	// submits marks a function that makes any other request.
	submits = domain.MarkKind{Name: "submits"}
)

func isReadOnly(x interpreter.Operand) bool { return x.HasMark(readOnly) }

func isReadMethod(x interpreter.Operand) bool {
	return x.Constant != nil && (slices.Contains(x.Phrases, "GET") || slices.Contains(x.Phrases, "HEAD"))
}

func sendsReadOnly(c *interpreter.Call) bool {
	return gives(c) == models.Response && slices.ContainsFunc(c.Args, isReadOnly)
}

// isFetch reports whether a call makes a request that changes nothing.
func isFetch(c *interpreter.Call) bool {
	return sendsReadOnly(c) || c.Model.Has(models.Fetches) || (c.Summary != nil && domain.HasMark(c.Summary.Marks, fetches))
}

// isSubmission reports whether a call may make a request that changes something.
func isSubmission(c *interpreter.Call) bool {
	if c.Summary != nil {
		return !sendsReadOnly(c) && domain.HasMark(c.Summary.Marks, submits)
	}
	return gives(c) == models.Response && !isFetch(c)
}

func (t *tracker) noteRequest(c *interpreter.Call, results []*domain.Value) {
	if gives(c) == models.Request && (slices.ContainsFunc(c.Args, isReadMethod) || (c.Receiver != nil && isReadOnly(*c.Receiver))) {
		results[0] = results[0].Marked(domain.Mark{Kind: readOnly})
	}
	if isFetch(c) {
		t.in.Frame.Mark(domain.Mark{Kind: fetches})
	}
	if isSubmission(c) {
		t.in.Frame.Mark(domain.Mark{Kind: submits})
	}
}

// asAnswer takes a function that only fetches a yes or a no for a probe: it asks whether something is so yet.
func (t *tracker) asAnswer(at ast.Node, x *domain.Value) *domain.Value {
	marks := t.in.Frame.Marks
	if !domain.HasMark(marks, fetches) || domain.HasMark(marks, submits) || !t.answersNo(at) {
		return x
	}
	return x.WithOrigins(domain.ChangeOrigins(x.Origins, func(o *domain.Origin) {
		if o.HasHTTPCode() && (o.Provider == "" || o.Provider == domain.HTTPResponse) {
			o.AddTag(domain.Tag{Kind: Probed})
		}
	}))
}

// answersNo reports whether failure is the err of "return false, err". Any other bool beside an error says whether to try again.
func (t *tracker) answersNo(failure ast.Node) bool {
	stmt, ok := t.statement.(*ast.ReturnStmt)
	if !ok || len(stmt.Results) != 2 || stmt.Results[1] != failure {
		return false
	}
	answer := t.in.Info.Types[stmt.Results[0]].Value
	return answer != nil && answer.Kind() == constant.Bool && !constant.BoolVal(answer)
}
