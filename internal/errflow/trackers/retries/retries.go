// Package retries finds the calls that a loop, a second call or a library repeats after they have failed,
// works out which failures get there and what happens in between, and follows idempotency keys.
package retries

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// Retry is the use that repeats a call after it has failed with the use's origins.
type Retry struct {
	// Waited holds the failures after which it waits first.
	Waited domain.Classes
	// OnlyOfModels is set for a loop that goes on until a deadline, or also when it does not like
	// an answer. That is a retry if the call runs a model, and otherwise a way to wait.
	OnlyOfModels bool
	// Awaits is set if nothing but the time ends the attempts, as when waiting for something to appear.
	Awaits bool
	// Consulted holds the failures after which it first looks up how things stand, or need not.
	Consulted domain.Classes
	// Mended holds the permanent failures that it does something about before the next attempt.
	Mended domain.Classes
	// IsTuned is set at the call of a helper that has been judged, but for the wait that its caller's options set.
	IsTuned bool
	// Library is zero for a loop.
	Library Library
	Form    Form
}

// A Form is how the program's own code repeats a call.
type Form uint8

// The forms.
const (
	Loop Form = iota
	SecondCall
	Recursion
)

func (Retry) Note() string               { return "it is tried again here" }
func (Retry) IsAlike(domain.Detail) bool { return false }

func init() {
	codec.Register(Retry{})
	codec.Register(Rekey{})
	codec.Register(Resend{})
}

// Track makes the tracker.
func Track(c event.Context) event.Tracker {
	return &tracker{Context: c, functions: map[*state.Frame]*function{}, spellings: map[*cond.Term]string{}, literals: map[ast.Node]string{}}
}

type tracker struct {
	event.Base
	event.Context
	functions map[*state.Frame]*function
	// varying holds the calls in function literals that differ from one run of the literal to the next.
	varying []ast.Node
	// spellings holds those of the terms that have been compared, and literals those of the function literals that forward.
	spellings map[*cond.Term]string
	literals  map[ast.Node]string
}

// A function is what has been seen in one.
type function struct {
	// Function is set at its end.
	*event.Function
	*tracker
	marks []domain.Mark
	// lookups holds the first look-up in each loop, and under nil that of the function.
	lookups map[*cond.Loop]ast.Node
	// turns are the calls that change their receiver and do no more.
	turns []*event.Call
	// response is the latest call that gives one.
	response ast.Node
	// encoded holds what each encoder has been given, by the call that has made it.
	encoded map[ast.Node][]domain.Mark
}

// here returns the function at hand.
func (t *tracker) here() *function {
	frame := t.Here().Frame
	if t.functions[frame] == nil {
		t.functions[frame] = &function{tracker: t}
	}
	return t.functions[frame]
}

// mark notes something about each call of the function at hand.
func (t *tracker) mark(kind domain.MarkKind) { t.here().add(domain.Mark{Kind: kind}) }

func (f *function) add(m domain.Mark) {
	if !slices.ContainsFunc(f.marks, func(old domain.Mark) bool { return old.Kind == m.Kind && old.Param == m.Param }) {
		f.marks = append(f.marks, m)
	}
}

func (f *function) has(kind domain.MarkKind) bool { return domain.HasMark(f.marks, kind) }

func (t *tracker) Called(c *event.Call) {
	t.noteFresh(c)
	t.noteBodies(c)
	t.noteRequest(c)
	t.notePolling(c)
	t.noteLibrary(c)
	t.noteLookup(c)
	t.noteTimeouts(c)
}

func (t *tracker) Inherited(u *event.Use, arg source.Operand, c *event.Call) bool {
	retry, ok := u.Detail.(Retry)
	if !ok {
		return true
	}
	// The helper has the operation, and takes only the options.
	if len(u.Result) > 0 {
		u.Origins, u.Result, retry.IsTuned = u.Result, nil, !retry.IsOpen()
		t.inheritOptions(u, &retry, c)
		u.Detail = retry
		return true
	}
	t.inheritOptions(u, &retry, c)
	return t.repeatsFunction(u, retry, arg)
}

func (t *tracker) Ended(ended *event.Function) []domain.Mark {
	f := t.here()
	defer delete(t.functions, ended.Frame)
	f.Function = ended
	f.noteChanges()
	f.noteRemedies()
	f.noteReturnedBodies()
	f.noteStatusLists()
	keys, waiting := f.keyUses(), f.waitingPoints()
	if len(waiting) > 0 {
		f.add(domain.Mark{Kind: waits})
	}
	for _, b := range f.Blocks {
		if b.IsLoopHead() {
			f.noteLoop(b.Loop, keys, waiting)
		}
	}
	f.noteAdaptation()
	f.noteRepetitions(waiting)
	f.noteForwarding()
	return f.marks
}

func runsModel(origins []*domain.Origin) bool {
	return slices.ContainsFunc(origins, func(o *domain.Origin) bool { return o.AtRunTime })
}
