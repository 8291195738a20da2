package check

import (
	"fmt"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow"
)

// Carried says what an origin has to lose, and where from, as in "NOT_FOUND from store.Find".
func Carried(o *errflow.Origin) string {
	if s, ok := o.Status(); ok {
		return fmt.Sprintf("%s from %s", s, o.Source)
	}
	switch o.Kind() {
	case errflow.Classified:
		return "the status from " + o.Source
	case errflow.Context:
		return "a cancellation or deadline from " + o.Source
	case errflow.Unknown:
		return "any status from " + o.Source
	}
	return "the error from " + o.Source
}

// HTTPCode is what genkit.Handler answers for an origin with one status. Before
// core/status it knew nothing of core.UserFacingError.
func (p *Pass) HTTPCode(o *errflow.Origin) (code int, ok bool) {
	s, ok := o.Status()
	if o.UserFacing && !p.Flow.Genkit.HasStatus {
		return 500, true
	}
	return s.HTTPCode(), ok
}

// Blinded is the cost of one HTTP code in the place of a status that is picked at run time.
func (p *Pass) Blinded(code int) string {
	cost := fmt.Sprintf("clients get %d whatever went wrong", code)
	if p.Flow.Genkit.HasMiddleware {
		cost += ", and Retry and Fallback cannot tell"
	}
	return cost
}

// List joins words as in "a, b and c".
func List[T any](items []T, conjunction string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return strings.Join(words, "")
}

// Where returns the origins that keep accepts.
func Where(origins []*errflow.Origin, keep func(*errflow.Origin) bool) (kept []*errflow.Origin) {
	for _, o := range origins {
		if keep(o) {
			kept = append(kept, o)
		}
	}
	return kept
}
