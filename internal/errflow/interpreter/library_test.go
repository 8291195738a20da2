package interpreter_test

import (
	"slices"
	"testing"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// Packages library and wiring act during a run. The fixtures of the checks cover their rows for other modules.

func TestLibraryCalls(t *testing.T) {
	expect(t,
		`return fmt.Errorf("%w", errA)`, "errA",
		`return fmt.Errorf("%v", errA)`, "plain",
		`return fmt.Errorf("%v: %[1]T %w", errA, errB)`, "errB",
		`return errors.Join(errA, errB)`, "errA errB",
		`return errors.Join(errA, context.Canceled)`, "context.Canceled",
		`_, err = io.ReadAll(nil); return`, "nil plain",
	)
}

func TestAPredicateNarrowsAsItsBodyWould(t *testing.T) {
	const declarations = `type job struct{ err error }; func has(j *job, ok bool) bool { return ok && j.err != nil }
		func f(n int) error { j := &job{try()}; if has(j, n > 0) { return j.err }; return errA }`
	if got := results(run(t, declarations)); got != "errA plain" {
		t.Errorf("f returns %s", got)
	}
}

func TestBindings(t *testing.T) {
	bindings, _ := run(t, `
		type doer interface{ do() error }
		type one struct{ failure error }; func (one) do() error { return errA }
		type other struct{}; func (other) do() error { return errB }
		var _ = other{}
		func f() doer { return one{errB} }`).Bindings()
	for symbol, want := range map[domain.Symbol]string{"method example.com/p.doer.do": "example.com/p.errA", "field example.com/p.one.failure": "example.com/p.errB"} {
		i := slices.IndexFunc(bindings, func(b domain.Binding) bool { return b.Symbol == symbol })
		if i < 0 || len(bindings[i].Origins) != 1 || bindings[i].Origins[0].ID() != want {
			t.Errorf("%s is not bound to %s alone in %+v", symbol, want, bindings)
		}
	}
}
