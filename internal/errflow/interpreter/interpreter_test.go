package interpreter_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

func TestStatements(t *testing.T) {
	expect(t,
		`err = errA; err = errB; return`, "errB",
		`if n > 0 { err = errA }; return`, "errA nil",
		`switch n { case 0: err = errA; fallthrough; case 1: err = errB; default: panic(n) }; return`, "errB",
		`if err = either(n); errors.Is(err, errA) { return nil }; return`, "errB nil",
		`switch err = either(n); err { case errA: return err }; return errA`, "errA",
		`goto end; err = errA; end: return`, "nil",
		`select { case <-ctx.Done(): return ctx.Err() }`, "context",
		`defer func() { if err == nil { err = errB } }(); if n > 0 { return errA }; return nil`, "errA errB",
		`if n > 0 { defer func() { err = errB }() }; return errA`, "errA errB",
	)
}

func TestExpressions(t *testing.T) {
	expect(t,
		`box := struct{ a, b error }{errA, errB}; return box.b`, "errB",
		`list := append([]error{errA}, errB); return list[n]`, "errA errB",
		`c := make(chan error, 1); c <- errA; return <-c`, "errA",
		`err = errA; p := &err; *p = errB; return err`, "errA errB",
		`return *new(errA)`, "errA",
		`var v any = errA; return v.(error)`, "errA",
		`if err = either(n); n > 0 && !errors.Is(err, errB) { return }; return errA`, "errA",
	)
}

func TestCalls(t *testing.T) {
	expect(t,
		`return try()`, "nil plain",
		`same := func(e error) error { return e }; same(errA); return same(errB)`, "errB",
		`get := either; return get(n)`, "errA errB",
		`err = errA; func() { err = errB }(); return`, "errA errB",
		`isB := func(e error) bool { return errors.Is(e, errB) }; if err = either(n); isB(err) { return }; return errB`, "errB",
		`var other interface{ do() error }; return other.do()`, "nil unknown",
	)
}

func TestLoopsReachTheirFixedPoint(t *testing.T) {
	expect(t,
		`var first, second error = errA, errB; for range n { err, first = first, second }; return`, "errA errB nil",
		`err = errA; again: if n--; n > 0 { err = errB; goto again }; return`, "errA errB",
		`for { if err = either(n); errors.Is(err, errA) { return } }`, "errA",
	)
}

func TestCyclesOfCallsInAnyOrder(t *testing.T) {
	declarations := []string{
		"func f(n int) error { if n == 0 { return errA }; return g(n) }",
		"func g(n int) error { if n == 1 { return nil }; return h(n) }",
		"func h(n int) error { if n == 2 { return errB }; return f(n) }",
	}
	for first := range declarations {
		if got := results(run(t, strings.Join(slices.Concat(declarations[first:], declarations[:first]), "\n"))); got != "errA errB nil" {
			t.Errorf("from declaration %d on, f returns %s", first, got)
		}
	}
}

func TestACycleThatDoesNotSettleIsUnknown(t *testing.T) {
	// Each pass takes the error one call further against the order of the passes.
	cycle := "func f(n int) error { return g0(n) }\nfunc g20(n int) error { return g19(n) }\nfunc g0(n int) error { if n > 0 { return errA }; return g1(n) }\n"
	for i := 1; i < 20; i++ {
		cycle += fmt.Sprintf("func g%d(n int) error { if n > 0 { return g%d(n) }; return g%d(n) }\n", i, i-1, i+1)
	}
	if r := run(t, cycle); results(r) != "errA nil unknown" || len(r.GivenUp) != 1 {
		t.Errorf("f returns %s, and %v is given up", results(r), r.GivenUp)
	}
}

func TestEachExpressionIsEvaluatedOnce(t *testing.T) {
	s := new(spy)
	run(t, `func table() map[error]any; func f() { v, _ := table()[try()].(error); _, _ = table()[v] }`, s.track)
	if got := strings.Join(s.calls, " "); got != "table try table" {
		t.Errorf("the calls are %s", got)
	}
}

func TestOnlyTheLastPassOfALoopCounts(t *testing.T) {
	s := new(spy)
	run(t, `func f(n int) (err error) { for range n { if err = try(); err == nil { return } }; return errA }`, s.track)
	if len(s.calls) < 2 || len(s.ended.Calls) != 1 || len(s.ended.Returns) != 2 {
		t.Fatalf("%d passes have left %d calls and %d returns", len(s.calls), len(s.ended.Calls), len(s.ended.Returns))
	}
	if a := s.ended.Attempts[0]; !a.OutcomeAt(a.At).HasFailed() {
		t.Errorf("the call comes round again after %+v", a.OutcomeAt(a.At))
	}
}

func TestAUseOfAParameterIsOneAtEachCall(t *testing.T) {
	r := run(t, `func flatten(err error) error { return fmt.Errorf("%v", err) }; func f(ctx context.Context) error { return flatten(ctx.Err()) }`)
	last := r.Uses[len(r.Uses)-1]
	if _, flattens := last.Detail.(domain.Flatten); !flattens || last.Helper.Name != "flatten" || !domain.HasKind(last.Origins, domain.Context) {
		t.Errorf("the last use is %+v", last.Use)
	}
}
