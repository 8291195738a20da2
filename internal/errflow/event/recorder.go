package event

import (
	"go/ast"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// A Recorder takes the events of one declaration, and shows them to its trackers.
type Recorder struct {
	// Events are those of the code at hand.
	*Events
	Trackers []Tracker
	state    *state.State
	// flattens holds the latest use that builds an error at each node.
	flattens map[ast.Node]*Use
}

// NewRecorder returns a recorder that has no trackers yet.
func NewRecorder(s *state.State) *Recorder {
	return &Recorder{Events: new(Events), state: s, flattens: map[ast.Node]*Use{}}
}

// Emit records a use, unless it is about nothing.
func (r *Recorder) Emit(u *Use) {
	switch u.Detail.(type) {
	case domain.Flatten, domain.Match, domain.Relabel:
		u.Origins = domain.Filter(u.Origins, func(o *domain.Origin) bool { return !o.IsData() })
	case domain.Send, domain.Publish:
		u.Origins = withQuotedParameters(u.Origins)
	}
	if _, flattens := u.Detail.(domain.Flatten); flattens && u.Helper.Name == "" {
		r.flattens[u.Node] = u
	}
	_, defines := u.Detail.(domain.Define)
	if _, isLocal := u.Detail.(Local); len(u.Origins) > 0 || len(u.Marks) > 0 || u.Construction != nil || defines || isLocal {
		u.Function = r.state.Syntax
		r.Uses = append(r.Uses, u)
	}
}

// withQuotedParameters adds to texts the parameters that they quote, so that callers inherit the use.
func withQuotedParameters(texts []*domain.Origin) []*domain.Origin {
	all := texts
	for _, o := range texts {
		all = domain.AllOrigins(all, domain.Filter(o.PrivateQuotes(), func(quote *domain.Origin) bool { return quote.Param != 0 }))
	}
	return all
}

// Flatten returns the use that builds an error at a node, or nil.
func (r *Recorder) Flatten(node ast.Node) *Use { return r.flattens[node] }

// Called records a call. The rest tell each tracker in turn, and hand on what it returns.
func (r *Recorder) Called(c *Call) {
	r.Calls = append(r.Calls, c)
	for _, t := range r.Trackers {
		t.Called(c)
	}
}

// Built is [Tracker.Built].
func (r *Recorder) Built(e NewError) *domain.Value {
	for _, t := range r.Trackers {
		e.Value = t.Built(e)
	}
	return e.Value
}

// Returning is [Tracker.Returning].
func (r *Recorder) Returning(at ast.Node, x source.Operand) *domain.Value {
	for _, t := range r.Trackers {
		x.Value = t.Returning(at, x)
	}
	return x.Value
}

// Read is [Tracker.Read].
func (r *Recorder) Read(at ast.Expr, x, key source.Operand, v *domain.Value) *domain.Value {
	for _, t := range r.Trackers {
		v = t.Read(at, x, key, v)
	}
	return v
}

// Printed is [Tracker.Printed].
func (r *Recorder) Printed(x source.Operand, text *domain.Value) *domain.Value {
	for _, t := range r.Trackers {
		text = t.Printed(x, text)
	}
	return text
}

// Tested is [Tracker.Tested].
func (r *Recorder) Tested(test Test) {
	for _, t := range r.Trackers {
		t.Tested(test)
	}
}

// Stored records a store.
func (r *Recorder) Stored(s Store) {
	s.At = r.state.Point
	r.Stores = append(r.Stores, &s)
}
