package retries

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// To ask again until something is so is polling, and no retry.

var (
	// probes marks a function that asks whether a service is up, or how some work is doing.
	probes = domain.MarkKind{Name: "probes"}
	// checksOperation marks a function that asks whether a model's work has ended.
	checksOperation = domain.MarkKind{Name: "checks an operation"}
)

// Probed tags the error of a probe. It says that a service is not up yet, and not that a request was refused.
var Probed = domain.TagKind{Name: "from a probe"}

// pollingMarks returns what a call makes of the function that it is in.
func pollingMarks(c *event.Call) []domain.Mark {
	switch {
	case c.Model.Has(models.Polls) && c.Model.Role == models.RunAction:
		return []domain.Mark{{Kind: checksOperation}}
	case isProbe(c) && c.Summary != nil:
		return append(c.Marks(checksOperation), domain.Mark{Kind: probes})
	case isProbe(c):
		return []domain.Mark{{Kind: probes}}
	case c.Summary != nil:
		return c.Marks(probes, checksOperation)
	}
	return nil
}

// isProbe reports whether a call is a probe itself, and does not merely make one among other requests.
func isProbe(c *event.Call) bool {
	switch {
	case c.Model.Has(models.Polls), c.IsOpaque() && c.ErrorIndex() >= 0 && guess.Polls(c.PlainName()):
		return true
	case c.Summary == nil:
		return false
	}
	// It tells only whether a request was answered, and no body shows why that is asked.
	isNamedSo := c.Signature.Results().Len() == 1 && c.ErrorIndex() == 0 && guess.Probes(c.PlainName())
	return isNamedSo || c.HasMark(healthPath)
}

func (t *tracker) notePolling(c *event.Call) {
	for _, m := range pollingMarks(c) {
		t.here().add(m)
	}
	if i := c.ErrorIndex(); i >= 0 && isProbe(c) {
		c.Results[i] = c.Results[i].WithOrigins(domain.ChangeOrigins(c.Results[i].Origins, func(o *domain.Origin) {
			if o.HasHTTPCode() {
				o.AddTag(domain.Tag{Kind: Probed})
			}
		}))
	}
	for _, x := range c.Args {
		t.noteHealthPath(x)
	}
}

func (t *tracker) Printed(x source.Operand, text *domain.Value) *domain.Value {
	t.noteHealthPath(x)
	return text
}

// healthPath marks a function that spells the path of a health check.
var healthPath = domain.MarkKind{Name: "health path"}

func (t *tracker) noteHealthPath(x source.Operand) {
	if x.Const != "" && slices.ContainsFunc(x.Phrases, guess.IsHealthPath) {
		t.mark(healthPath)
		t.mark(probes)
	}
}

// isPoll judges a call by its marks and its errors. To run a model is no way to see whether a service is up.
func isPoll(marks []domain.Mark, failures []*domain.Origin) bool {
	return (domain.HasMark(marks, checksOperation) && !startsWork(failures)) || (domain.HasMark(marks, probes) && !runsModel(failures))
}

func (l *loop) polls(a attempt) bool {
	asksForHealth := l.f.has(healthPath) && !runsModel(a.repeated.Origins)
	// To fetch a page for its code alone, however many attempts that takes, is to wait for it.
	waitsForPage := a.isResponse() && isFetch(a.Call) && !l.isCounted && !l.f.readsResponse(a.Call)
	return asksForHealth || waitsForPage || isPoll(pollingMarks(a.Call), a.repeated.Origins)
}

// readsResponse reports whether the function does more with the response of a call than look at its code and close it.
func (f *function) readsResponse(c *event.Call) bool {
	response := f.Result(c.Node, 0)
	isContent := func(t *cond.Term) bool {
		return t.Op != cond.Field || t.Args[0].Role != models.Response || t.Name == "Body"
	}
	for s := range f.Sinks() {
		if s.Call != nil && s.Call.HasFormula() {
			s.Term = f.Term(s.Call.Node).Plain()
		}
		for part := range s.Term.Parts(isContent) {
			if part == response && (s.Call == nil || s.Call.PlainName() != "Close") {
				return true
			}
		}
	}
	return false
}
