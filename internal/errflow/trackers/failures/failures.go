// Package failures follows an error from the assignment that receives it to the
// returns of its function, and notes what is done about it on the way.
//
//	text, err := generate() // an attempt
//	if err != nil {         // it has failed
//		log.Print(err)      // it is logged
//		return "", nil      // an Exit
//	}
package failures

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
)

// An Attempt is an assignment that gives a local variable an error which may have a status.
type Attempt struct {
	Target   *ast.Ident
	Variable *types.Var
	// Stream is the loop whose iterator yields the error, or nil.
	Stream *ast.RangeStmt
	// Repeats is whether it is in a loop that comes round to it only after a failure.
	Repeats bool
	// HasAlternative is whether the function can still succeed once it has failed in any way.
	HasAlternative bool

	index int
	// neverSucceeds is whether the error is known to be there before any condition asks.
	neverSucceeds bool
}

// A History is what has become of an attempt on the paths to a point. Each flag holds on some path.
type History uint8

// The flags.
const (
	Failed       History = 1 << iota // a condition has shown the error, or has let a stream's error pass
	MaySucceed                       // no condition has
	Logged                           // the error has gone to a log
	Kept                             // it has gone anywhere else
	Reacted                          // after the failure, something was assigned or called that is no log
	TriedAnother                     // after the failure, another error was received
)

// Has reports whether any of the flags is set.
func (h History) Has(flags History) bool { return h&flags != 0 }

// An Exit is the use that returns from a function, or gives the error's variable a new
// error, after an attempt has failed. Its origins are the attempt's. It does not leave its package.
type Exit struct {
	*Attempt
	History History
	// Error is the error that takes the failure's place, and Others are the other results.
	Error  interpreter.Operand
	Others []interpreter.Operand
}

// An Overwrite is the use by which a function literal assigns to the error result of a
// function around it. Its origins are those that the result had.
type Overwrite struct{ Variable *types.Var }

// An Unread is the use that ranges over a stream and takes no variable for its errors.
type Unread struct{}

func (Exit) Note() string      { return "it is not passed on here" }
func (Overwrite) Note() string { return "it is overwritten here" }
func (Unread) Note() string    { return "it is not read here" }

// The state of a path is in hidden variables, as marks, which a join unites.
type (
	// historyOf holds the flags of an attempt.
	historyOf struct{ *Attempt }
	// attemptsIn holds the attempts whose error a variable may have.
	attemptsIn struct{ *types.Var }
	// failedIn holds the attempts of a function that have failed.
	failedIn struct{ function ast.Node }
)

var number = domain.MarkKind{Name: "number"}

func (t *tracker) load(key any) (numbers []int) {
	if v := t.in.Read(t.in.Hidden(key)); v != nil {
		for _, m := range v.Marks {
			numbers = append(numbers, m.Param)
		}
	}
	return numbers
}

func (t *tracker) store(key any, numbers ...int) {
	v := new(domain.Value)
	for _, n := range numbers {
		v.Marks = append(v.Marks, domain.Mark{Kind: number, Param: n})
	}
	t.in.Hide(key, v)
}

func (t *tracker) history(a *Attempt) (h History) {
	for _, flag := range t.load(historyOf{a}) {
		h |= History(flag)
	}
	return h
}

func (t *tracker) setHistory(a *Attempt, h History) {
	var flags []int
	for ; h != 0; h &= h - 1 {
		flags = append(flags, int(h&-h))
	}
	t.store(historyOf{a}, flags...)
}

func (t *tracker) add(a *Attempt, flags History) {
	if h := t.history(a); h|flags != h {
		t.setHistory(a, h|flags)
	}
}

func (t *tracker) attemptsAt(key any) (attempts []*Attempt) {
	if len(t.attempts) == 0 {
		return nil
	}
	for _, i := range t.load(key) {
		attempts = append(attempts, t.attempts[i])
	}
	return attempts
}
