// Package rejections finds the errors that are about a function's input.
//
//	if name == "" {
//		return errors.New("no name") // rejects the parameter name
//	}
package rejections

import (
	"go/ast"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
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

// Track returns the tracker's observer.
func Track(in *interpreter.Interpreter) interpreter.Observer { return &tracker{in: in} }

type tracker struct {
	interpreter.Bystander
	in *interpreter.Interpreter
	lookUps
	// isAskedFor is whether the last condition singles out a value.
	isAskedFor bool
}

func (t *tracker) Assumed(cond ast.Expr, holds bool) {
	t.isAskedFor = interpreter.Implies(cond, holds, t.picksValue)
	t.noteMiss(cond, holds)
}

func (t *tracker) Called(c *interpreter.Call, results []*domain.Value) {
	if i := c.ErrorIndex(); i >= 0 && i < len(results) && c.Summary == nil && c.Parses() {
		results[i] = changeMadeAt(c.Node, results[i], tagAboutInput)
	}
	t.noteQuery(c, results)
	if i := c.ErrorIndex(); i >= 0 && i < len(results) && !c.Logs() && results[i].Nil != domain.NotNil {
		t.latest = 0 // the code tries another way
	}
}

func (t *tracker) Built(e interpreter.NewError) *domain.Value {
	v := e.Value
	if isAboutInput(e) {
		v = changeMadeAt(e.At, v, tagAboutInput)
	}
	if inputs := t.decidingInputs(e.At, v); inputs.AreAlone() {
		v = changeMadeAt(e.At, v, func(o *domain.Origin) { t.reject(o, e.At, inputs) })
	}
	if key := t.missAtHand(e.Dropped); key.AreAlone() {
		v = changeMadeAt(e.At, v, func(o *domain.Origin) { t.miss(o, e.At, key) })
	}
	return t.blameServer(e, v)
}

// Returning finds the rejections that are made elsewhere, such as a package's sentinel.
func (t *tracker) Returning(at ast.Node, x interpreter.Operand) *domain.Value {
	inputs, key := t.decidingInputs(at, x.Value), t.missAtHand(nil)
	if x.Inputs&domain.Outside != 0 || (!inputs.AreAlone() && !key.AreAlone()) {
		return x.Value
	}
	return x.WithOrigins(domain.AllOrigins(domain.MapOrigins(x.Origins, func(o *domain.Origin) *domain.Origin {
		if !o.IsRoutine() {
			return o
		}
		return o.With(func(o *domain.Origin) {
			if inputs.AreAlone() {
				t.reject(o, at, inputs)
			}
			if key.AreAlone() {
				t.miss(o, at, key)
			}
		})
	})))
}

func isAboutInput(e interpreter.NewError) bool {
	if named := gotype.Named(e.Type); named != nil {
		return guess.IsInputError(named.Obj().Name())
	}
	about := domain.Filter(e.Dropped, func(o *domain.Origin) bool { return o.Has(AboutInput) })
	return len(about) > 0 && len(about) == len(e.Dropped)
}

// decidingInputs returns what it depends on that the code gets to the error v.
func (t *tracker) decidingInputs(at ast.Node, v *domain.Value) domain.Params {
	if !t.in.Guard.Nested && t.in.Frame.Succeeds && v.Inputs.AreAlone() {
		return t.in.Frame.Tested // every good case has returned, and the error quotes the input
	}
	if request := t.refusedRequest(at); request != 0 {
		return request
	}
	return t.in.Guard.Inputs
}

func (t *tracker) reject(o *domain.Origin, at ast.Node, inputs domain.Params) {
	o.AddTag(domain.Tag{Kind: Rejects, Inputs: inputs})
	tagAboutInput(o)
	o.Trail = []domain.Step{t.in.Step(at, "the input is rejected with an error that has no status")}
}

func tagAboutInput(o *domain.Origin) { o.AddTag(domain.Tag{Kind: AboutInput}) }

// changeMadeAt changes the ordinary errors in v that are made at a node.
func changeMadeAt(at ast.Node, v *domain.Value, change func(*domain.Origin)) *domain.Value {
	return v.WithOrigins(domain.MapOrigins(v.Origins, func(o *domain.Origin) *domain.Origin {
		if !o.IsOrdinary() || len(o.Trail) == 0 || interpreter.NodeOf(o.Trail[0]) != at {
			return o
		}
		return o.With(change)
	}))
}
