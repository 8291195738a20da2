package check

import (
	"fmt"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// Describe says what an origin has to lose, and where from, as in "NOT_FOUND from store.Find".
func Describe(o *domain.Origin) string {
	if s, ok := o.Status(); ok {
		return fmt.Sprintf("%s from %s", s, o.Source)
	}
	switch o.Kind() {
	case domain.Classified:
		return "the status from " + o.Source
	case domain.Context:
		return "a cancellation or deadline from " + o.Source
	case domain.Unknown:
		return "any status from " + o.Source
	}
	return "the error from " + o.Source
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
