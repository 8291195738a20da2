// Package rejections finds the errors that are about a function's input.
//
//	if name == "" {
//		return errors.New("no name") // rejects the parameter name
//	}
package rejections

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

var (
	// Rejects tags an error that is returned under conditions on the tag's inputs alone.
	Rejects = domain.TagKind{Name: "rejects", Notable: true}
	// AboutInput tags an error that comes from parsing or checking data, whoever sent it.
	AboutInput = domain.TagKind{Name: "about input"}
)

// RejectsFlowInput reports whether a flow returns o because of its input, and of nothing else.
func RejectsFlowInput(o *domain.Origin) bool {
	tag, ok := o.Tag(Rejects)
	return ok && tag.Inputs == domain.FlowInput
}

// Track makes the tracker.
func Track(c event.Context) event.Tracker { return &tracker{Context: c} }

type tracker struct {
	event.Base
	event.Context
	// keys holds what the key of each index of a map, and of each query, is computed from.
	keys map[ast.Node]domain.Params
	// tries holds the calls that can fail and that do more than parse or log.
	tries []ast.Node
}

func (t *tracker) Called(c *event.Call) {
	if c.Summary == nil && c.Parses() {
		c.ChangeError(func(v *domain.Value) *domain.Value { return changeMadeAt(c.Node, v, tagAboutInput) })
	}
	t.noteQuery(c)
	if i := c.ErrorIndex(); i >= 0 && !c.Logs() && c.Results[i].Nil != domain.NotNil && c.Results[i].Inputs&domain.Outside != 0 {
		t.tries = append(t.tries, c.Node)
	}
}

func (t *tracker) Built(e event.NewError) *domain.Value {
	v := e.Value
	if isAboutInput(e) {
		v = changeMadeAt(e.At, v, tagAboutInput)
	}
	// The text of an error with a status says what has gone wrong, and some words say that it is the server.
	isCandidate := func(o *domain.Origin) bool { return source.MadeAt(o) == e.At && !guess.BlamesProgram(o.Format) }
	if !slices.ContainsFunc(v.Origins, isCandidate) || domain.HasKind(e.Dropped, domain.Classified) {
		return v
	}
	c := t.cause()
	if c.key == 0 && len(e.Dropped) == 1 {
		c.key = missInputs(e.Dropped[0])
	}
	return c.blameServer(e.At, changeMadeAt(e.At, v, func(o *domain.Origin) { t.tag(o, e.At, c) }))
}

// Returning finds the rejections that are made elsewhere, such as a package's sentinel.
func (t *tracker) Returning(at ast.Node, x source.Operand) *domain.Value {
	if x.Inputs&domain.Outside != 0 || !slices.ContainsFunc(x.Origins, (*domain.Origin).IsRoutine) {
		return x.Value
	}
	c := t.cause()
	return x.WithOrigins(domain.AllOrigins(domain.MapOrigins(x.Origins, func(o *domain.Origin) *domain.Origin {
		if !o.IsRoutine() || guess.BlamesProgram(o.Format) {
			return o
		}
		return o.With(func(o *domain.Origin) { t.tag(o, at, c) })
	})))
}

func isAboutInput(e event.NewError) bool {
	if named := gotype.Named(e.Type); named != nil {
		return guess.IsInputError(named.Obj().Name())
	}
	about := domain.Filter(e.Dropped, func(o *domain.Origin) bool { return o.Has(AboutInput) })
	return len(about) > 0 && len(about) == len(e.Dropped)
}

// tag notes in an error under construction, which is made or returned at a node, what its cause shows.
func (t *tracker) tag(o *domain.Origin, at ast.Node, c cause) {
	if c.inputs.AreAlone() {
		o.AddTag(domain.Tag{Kind: Rejects, Inputs: c.inputs})
		tagAboutInput(o)
		o.Trail = []domain.Step{t.Step(at, "the input is rejected with an error that has no status")}
	}
	if c.key.AreAlone() {
		o.AddTag(domain.Tag{Kind: Misses, Inputs: c.key})
		o.Trail = []domain.Step{t.Step(at, "a look-up misses, and the error has no status")}
	}
}

// blameServer tags a new INTERNAL error as a plain one would be, unless the input asks for it.
func (c cause) blameServer(at ast.Node, v *domain.Value) *domain.Value {
	if s, ok := v.Origins[0].Status(); len(v.Origins) != 1 || !ok || s != codes.Internal || source.MadeAt(v.Origins[0]) != at {
		return v
	}
	return v.WithOrigins(domain.ChangeOrigins(v.Origins, func(o *domain.Origin) {
		if c.inputs.AreAlone() && !c.isAskedFor {
			o.AddTag(domain.Tag{Kind: Rejects, Inputs: c.inputs})
		}
		if c.key.AreAlone() {
			o.AddTag(domain.Tag{Kind: Misses, Inputs: c.key})
		}
	}))
}

func tagAboutInput(o *domain.Origin) { o.AddTag(domain.Tag{Kind: AboutInput}) }

// changeMadeAt changes the ordinary errors in v that are made at a node.
func changeMadeAt(at ast.Node, v *domain.Value, change func(*domain.Origin)) *domain.Value {
	return v.WithOrigins(domain.MapOrigins(v.Origins, func(o *domain.Origin) *domain.Origin {
		if !o.IsOrdinary() || source.MadeAt(o) != at {
			return o
		}
		return o.With(change)
	}))
}
