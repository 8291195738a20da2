package cond_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/source/sourcetest"
)

// at builds the graph of a body, and returns the block that calls here, with the argument.
func at(t *testing.T, body string) (*cond.Block, *cond.Term) {
	t.Helper()
	pkg := sourcetest.Check(t, `
		func here(any) {}
		func try() error
		func isFailure(err error) bool { if err == nil { return false }; return true }
		func f(ctx context.Context, name string, n int, strict bool) error { err := try(); _ = err; `+body+"\nreturn nil }")
	decls := pkg.Files[0].Decls
	predicate := &domain.Summary{Formula: cond.New(pkg, decls[len(decls)-2]).Formula()}
	pkg.Summary = func(fn *types.Func) *domain.Summary {
		return map[string]*domain.Summary{"isFailure": predicate}[fn.Name()]
	}
	f := cond.New(pkg, decls[len(decls)-1])
	for node := range ast.Preorder(f.Syntax) {
		if call, ok := node.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "here" {
			return f.BlockAt(call.Pos()), f.Term(call.Args[0])
		}
	}
	return f.Blocks[0], nil
}

// expect requires an answer to be true for the bodies that start with "+", and false for those that start with "-".
func expect(t *testing.T, answer func(*cond.Block, *cond.Term) bool, bodies ...string) {
	t.Helper()
	for _, body := range bodies {
		if got := answer(at(t, body[1:])); got != (body[0] == '+') {
			t.Errorf("%t for %s", got, body[1:])
		}
	}
}

func TestSpellingsOfAFailure(t *testing.T) {
	expect(t, (*cond.Block).IsNonZero,
		`+ if err != nil { here(err) }`,
		`- if err == nil { here(err) }`,
		`+ if nil == err { return nil }; here(err)`,
		`- if nil == err { print() }; here(err)`,
		`+ if err == nil { panic("no failure") }; here(err)`,
		`+ switch err { case nil: default: here(err) }`,
		`- switch err { case nil: fallthrough; default: here(err) }`,
		`+ if !(err == nil || strict) { here(err) }`,
		`- if !(err == nil && strict) { here(err) }`,
		`+ if failed := err != nil; failed == true { here(err) }`,
		`+ failed := false; if err != nil { failed = true }; if failed { here(err) }`,
		`- failed := strict; if err != nil { failed = true }; if failed { here(err) }`,
		`- never := false; if strict { never = false }; if never { here(err) }`,
		`+ if isFailure(err) { here(err) }`,
		`- if !isFailure(err) { here(err) }`,
		`+ if errors.Is(err, io.EOF) { here(err) }`,
		`+ if err == nil { goto done }; here(err); done:`,
		`- if err == nil { goto done }; done: here(err)`,
		`+ for err == nil { err = try() }; here(err)`,
		`+ other := err; if other != nil { here(err) }`,
		`- if err != nil { err = try(); here(err) }`,
		`+ if err == nil { err = errors.New("none") }; here(err)`,
	)
}

func TestSpellingsOfAnEmptyText(t *testing.T) {
	expect(t, (*cond.Block).IsZero,
		`+ if "" == name { here(name) }`,
		`+ if len(name) == 0 { here(name) }`,
		`+ if len(name) < 1 { here(name) }`,
		`- if len(name) < 2 { here(name) }`,
		`+ if len(name) > 0 { return nil }; here(name)`,
		`+ var none string; here(none)`,
		`- var some string; for range n { some += name }; here(some)`,
	)
}

func TestSpellingsOfAnEndedContext(t *testing.T) {
	expect(t, func(b *cond.Block, ctx *cond.Term) bool { return b.EndedContext() == ctx },
		`+ if nil != ctx.Err() { here(ctx) }`,
		`- if nil == ctx.Err() { here(ctx) }`,
		`+ if cause := ctx.Err(); errors.Is(cause, context.Canceled) { here(ctx) }`,
		`+ <-ctx.Done(); here(ctx)`,
		`+ done := ctx.Done(); select { case <-done: here(ctx); default: }`,
		`- select { case <-ctx.Done(): default: here(ctx) }`,
		`- never := false; if strict { never = false }; if never { here(ctx) }`,
	)
}

func TestSpellingsOfACounter(t *testing.T) {
	expect(t, func(b *cond.Block, i *cond.Term) bool { return b.Loop != nil && b.Loop.Counts(i) },
		`+ for i := 0; i < 3; i++ { here(i) }`,
		`+ for i := range 3 { here(i) }`,
		`- for _, i := range []int{1, 2} { here(i) }`,
		`+ again: here(n); if n = n - 1; n > 0 { goto again }`,
		`- again: here(n); if try() != nil { goto again }`,
		`- for i := range 3 { here(i); break }`,
	)
}

func TestCausesLeaveOutTheChecksThatWerePassed(t *testing.T) {
	expect(t, func(b *cond.Block, name *cond.Term) bool {
		return slices.ContainsFunc(b.Causes(), func(e *cond.Edge) bool { return e.Condition().DependsOn(name) })
	},
		`+ if name == "" { here(name); return io.EOF }`,
		`+ if name != "" { return nil }; here(name); return io.EOF`,
		`+ if name == "" { if strict { here(name); return io.EOF } }`,
		`- if name == "" { return io.EOF }; if strict { here(name); return io.EOF }`,
	)
}

func TestAFailureIsAReasonForSkippingNestedTests(t *testing.T) {
	expect(t, func(b *cond.Block, err *cond.Term) bool {
		for e := range b.Reasons() {
			if admitted := e.Fact().Admits(); admitted != nil && admitted.Is(err) {
				return true
			}
		}
		return false
	},
		`+ if err == nil && strict { return nil }; here(err)`,
		`+ if err == nil { if strict { return nil } }; here(err)`,
		`+ if strict { if err == nil { return nil } }; here(err)`,
		`- if err != nil { if strict { return nil } }; here(err)`,
		`- if err == nil { print(); if strict { return nil } }; here(err)`,
		`- if err == nil { if strict {} }; here(err)`,
	)
}

func TestWhatOtherCodeCanChangeIsShared(t *testing.T) {
	expect(t, func(_ *cond.Block, err *cond.Term) bool { return err.Op == cond.Shared },
		`+ reset := func() { err = nil }; reset(); here(err)`,
		`- show := func() { print(err) }; show(); here(err)`,
		`+ p := &err; *p = nil; here(err)`,
		`- defer func() { err = nil }(); here(err)`,
	)
}

// One block dominates another if that cannot be reached without it.
func TestDominatorsOfRandomJumps(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		var body strings.Builder
		for i := range 8 {
			fmt.Fprintf(&body, "l%d: if strict { goto l%d }; if n == 0 { goto l%d }\n", i, random.IntN(8), (i+1)%8)
		}
		entry, _ := at(t, body.String())
		for _, a := range entry.Func.Blocks[1:] {
			without := entry.Reachable(func(e *cond.Edge) bool { return e.To != a })
			for _, b := range entry.Func.Blocks {
				if a.Dominates(b) == without[b] {
					t.Fatalf("seed %d: block %d dominates block %d: %t", seed, a.Index, b.Index, a.Dominates(b))
				}
			}
		}
	}
}
