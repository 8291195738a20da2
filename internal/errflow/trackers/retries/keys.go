package retries

import (
	"cmp"
	"go/ast"
	"maps"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Rekey is the use that gives each attempt a new idempotency key, whose source is in its marks.
type Rekey struct{}

func (Rekey) Note() string { return "the key is sent here" }

// setsKey is the use of a parameter as an idempotency key.
type setsKey struct{}

func (setsKey) Note() string               { return "it becomes the key here" }
func (setsKey) IsAlike(domain.Detail) bool { return true }

var (
	// fresh marks a value that differs each time its source is evaluated.
	fresh = domain.MarkKind{Name: "fresh", Spread: domain.IntoText | domain.IntoDerived | domain.PlacedAtCall}
	// makesKey marks a function that makes a new idempotency key on each call.
	makesKey = domain.MarkKind{Name: "makes a key"}
)

// A keyUse is a fresh value that is used as an idempotency key.
type keyUse struct {
	at     ast.Node
	source domain.Mark
	// inCall is whether the key is made and used inside the call at.
	inCall bool
}

// freshened marks a value that differs each time, unless it is only made while there is none yet.
func (t *tracker) freshened(v *domain.Value, at ast.Node, name string) *domain.Value {
	if t.in.Guard.Unset != nil {
		return v
	}
	return v.Marked(domain.Mark{Kind: fresh, Name: name, Step: t.in.Step(at, "the key comes from "+name)})
}

func (t *tracker) noteKeys(c *interpreter.Call, results []*domain.Value) {
	if c.Model.Role == models.GenerateValue && len(results) > 0 {
		results[0] = t.freshened(results[0], c.Node, c.Name)
	}
	if c.Summary == nil {
		// Header.Set("Idempotency-Key", key), WithIdempotencyKey(key)
		names := []string{c.PlainName()}
		for _, x := range c.Args {
			if slices.ContainsFunc(names, guess.IsIdempotencyKey) {
				t.noteKey(c.Node, x.Value)
				t.noteKeyArgument(c, x, results)
			}
			names = x.Phrases
		}
		return
	}
	for _, m := range domain.MarksOf(c.Summary.Marks, makesKey) {
		t.addKey(keyUse{at: c.Node, inCall: true, source: domain.Mark{Kind: makesKey, Name: c.Name, Step: m.Step}})
	}
	for i := 0; t.in.Guard.Unset != nil && i < len(results); i++ {
		results[i] = results[i].Unmarked(domain.PlacedAtCall)
	}
}

// noteKeyArgument follows a key into a request's headers, or into the option that the call returns.
func (t *tracker) noteKeyArgument(c *interpreter.Call, key interpreter.Operand, results []*domain.Value) {
	switch {
	case key.Expr == nil:
	case c.Receiver != nil && models.TypeOf(c.Receiver.Type) == models.Header:
		t.noteHeader(c.Node, c.Receiver.Expr, key.Expr)
	case len(results) == 1 && c.ErrorIndex() < 0:
		results[0] = results[0].Marked(domain.Mark{Kind: keyOption, Step: t.in.Step(key.Expr, "")})
	}
}

func (t *tracker) Stored(at ast.Node, names []string, v *domain.Value) {
	if !slices.ContainsFunc(names, guess.IsIdempotencyKey) {
		return
	}
	t.noteKey(at, v)
	if entry, ok := at.(*ast.IndexExpr); ok {
		t.noteHeader(at, entry.X, t.assigned)
	}
}

// noteKey notes the use of v as an idempotency key.
func (t *tracker) noteKey(at ast.Node, v *domain.Value) {
	t.in.Frame.Mark(domain.Mark{Kind: keyed})
	t.in.Emit(&interpreter.Use{Node: at, Use: domain.Use{Detail: setsKey{}, Marks: v.MarksOf(domain.ParamMark)}}, 0)
	for _, source := range v.MarksOf(fresh) {
		if interpreter.NodeOf(source.Step) != nil {
			t.addKey(keyUse{at: at, source: source})
		}
	}
}

func (t *tracker) addKey(key keyUse) {
	made := key.at
	if !key.inCall {
		made = interpreter.NodeOf(key.source.Step)
	}
	if f := t.in.Frame; f.Syntax != nil && interpreter.Within(made.Pos(), f.Syntax) {
		f.Mark(domain.Mark{Kind: makesKey, Step: key.source.Step})
	}
	for l := t.in.Frame.Loop; l != nil; l = l.Outer {
		if interpreter.Within(made.Pos(), l.Syntax) {
			t.loops[l].keys[key] = true
		}
	}
}

// emitKeys records the keys that are made anew in a loop that retries some calls.
func (t *tracker) emitKeys(l *loop, retried []ast.Node) {
	inOrder := func(a, b keyUse) int {
		return cmp.Or(cmp.Compare(a.at.Pos(), b.at.Pos()), cmp.Compare(b.source.Name, a.source.Name))
	}
	for _, key := range slices.SortedFunc(maps.Keys(l.keys), inOrder) {
		if len(retried) > 0 && (!key.inCall || slices.Contains(retried, key.at)) {
			t.emitRekey(key.at, []domain.Mark{key.source})
		}
	}
}

func (t *tracker) emitRekey(at ast.Node, sources []domain.Mark) {
	if len(sources) > 0 {
		t.in.Emit(&interpreter.Use{Node: at, Use: domain.Use{Detail: Rekey{}, Marks: sources}}, 0)
	}
}
