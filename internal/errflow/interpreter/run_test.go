package interpreter_test

import (
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/source/sourcetest"
)

type noImports struct{}

func (noImports) Summary(*types.Func) *domain.Summary { return nil }
func (noImports) Variable(*types.Var) *domain.Value   { return nil }

const prelude = `
var errA = errors.New("a")
var errB = errors.New("b")
func try() error
func either(n int) error { if n > 0 { return errA }; return errB }
`

func run(t *testing.T, declarations string, trackers ...interpreter.Track) *interpreter.Result {
	t.Helper()
	return interpreter.Run(sourcetest.Check(t, prelude+declarations), noImports{}, trackers)
}

// results spells the errors that the function f can return: by their variables, or else by their kinds.
func results(r *interpreter.Result) string {
	var names []string
	for fn, s := range r.Summaries {
		if fn.Name() != "f" {
			continue
		}
		for _, o := range s.Results[0].Origins {
			names = append(names, strings.TrimPrefix(o.ID(), "example.com/p."))
			if o.ID() == "" {
				names[len(names)-1] = [...]string{"plain", "unknown", "context", "classified"}[o.Kind()]
			}
		}
		if s.Results[0].Nil == domain.MaybeNil {
			names = append(names, "nil")
		}
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), " ")
}

// expect takes pairs of the body of f and what that can return.
func expect(t *testing.T, pairs ...string) {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := results(run(t, "func f(ctx context.Context, n int) (err error) { "+pair[0]+" }")); got != pair[1] {
			t.Errorf("%s returns %q, want %q", pair[0], got, pair[1])
		}
	}
}

// A spy keeps what a tracker is told of the function f.
type spy struct {
	event.Base
	calls []string
	ended *event.Function
}

func (s *spy) track(c event.Context) event.Tracker {
	if c.Declaration().Name != "f" {
		return event.Base{}
	}
	return s
}

func (s *spy) Called(c *event.Call) { s.calls = append(s.calls, c.Name) }

func (s *spy) Ended(f *event.Function) []domain.Mark {
	s.ended = f
	return nil
}
