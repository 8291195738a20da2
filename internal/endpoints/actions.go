package endpoints

import (
	"go/types"
	"strings"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/genkit"
)

// An action is one that Genkit can serve. Its parts are its name and its function.
type action struct {
	// signature is that of the function, or nil if that is not followed.
	signature *types.Signature
}

// A sink is a function that takes anything and does not fail.
type sink struct{}

func (sink) call(c call, _ *atom) []outcome {
	return []outcome{c.results(c.Path, c.Unknown(machine.Elsewhere), c.Nil())}
}

// actionErrors is the variable with the errors of the program's tools and models, which come back from any run.
func (l *library) actionErrors() value { return l.Variable(action{}, errorType, nil) }

// actionCall evaluates the functions that define, list and serve actions. For any other it returns nil.
func (c call) actionCall() []outcome {
	switch role := c.model.Role; {
	case role == models.RunStep:
		return c.Run(c.Path, c.Args[len(c.Args)-1], c.Unknown(machine.Elsewhere))
	case role == models.ListFlows:
		return c.Return(c.List(c.l.listFlows()...))
	case role == models.DefineContextProvider:
		providers, _ := c.Elements(c.Args[0])
		return c.Return(c.Object(option{}, machine.Union(providers...)))
	case role == models.ServeFlow && strings.HasPrefix(c.name(), "Handler"):
		return c.Return(c.newHandler(c.Args[0], c.name() == "HandlerFunc"))
	case role == models.ServeFlow:
		return c.Return(c.routes())
	case c.Func != nil && genkit.Symbol(c.Func) == "genkit/exp.Route.Pattern":
		return c.Return(c.Args[0].Map(func(a *atom) value { return c.Concat(c.part(a, 0), c.Text(" "), c.part(a, 1)) }))
	case c.Func != nil && genkit.Symbol(c.Func) == "genkit/exp.Route.Handler":
		return c.Return(c.newHandler(c.Args[0].Map(func(a *atom) value { return c.part(a, 2) }), false))
	case models.DefineFlow <= role && role <= models.DefineAction:
		return c.define()
	}
	return nil
}

func (c call) part(a *atom, i int) value {
	if a.Kind == machine.Struct && i < len(a.Parts) {
		return a.Parts[i]
	}
	return c.Unknown(machine.Elsewhere)
}

func (c call) define() []outcome {
	name, fn, defined := value(nil), c.Nil(), action{}
	for _, x := range c.operands() {
		switch signature := gotype.Signature(x.typ); {
		case isString(x.typ) && name == nil:
			name = x.value
		case signature != nil && gotype.ErrorIndex(signature.Results()) >= 0:
			if c.model.Role != models.DefineFlow {
				_, _, errs := c.runCallback([]machine.Path{c.Path}, x.value, signature, machine.Elsewhere)
				c.Store(c.l.actionErrors(), errs)
			}
			if c.model.Role == models.DefineFlow || c.model.Role == models.DefineAction {
				fn, defined.signature = x.value, signature
			}
		}
	}
	if name == nil {
		name = c.Unknown(machine.Elsewhere)
	}
	v := c.New(machine.Traits{Kind: machine.Object, Object: defined, At: c.At}, name, fn)
	if c.model.Role == models.DefineFlow {
		c.l.flows = append(c.l.flows, v)
	}
	return []outcome{c.results(c.Path, v, c.Nil())}
}

func (l *library) listFlows() (all []value) {
	for _, flow := range machine.Union(l.flows...) {
		all = append(all, value{flow})
	}
	return all
}

// routes evaluates the functions of genkit/exp that lay out routes.
func (c call) routes() value {
	actions, base := []value{c.Args[0]}, "/flows/"
	if c.name() == "AllFlowRoutes" {
		actions = c.l.listFlows()
	} else if c.name() == "AgentRoutes" {
		base = "/agents/"
	}
	var routes []value
	for _, a := range actions {
		routes = append(routes, c.New(machine.Traits{Kind: machine.Struct}, c.Text("POST"), c.Concat(c.Text(base), c.nameOf(a)), a))
	}
	return c.List(routes...)
}

func (c call) nameOf(actions value) value {
	return actions.Map(func(a *atom) value {
		if _, ok := a.Object.(action); ok {
			return a.Parts[0]
		}
		return c.Unknown(machine.Elsewhere)
	})
}

// call evaluates the methods of an action.
func (d action) call(c call, a *atom) (outcomes []outcome) {
	switch {
	case c.name() == "Name":
		return c.Return(a.Parts[0])
	case c.model.Role != models.RunAction || d.signature == nil:
		return nil
	}
	// Genkit checks the input and the output against their schemas.
	input, own := c.Unknown(machine.Elsewhere), value(nil)
	if c.name() == "Run" || c.name() == "Stream" {
		input = c.Args[2]
	}
	if !input.Has(machine.Text) && mayBreakSchema(d.signature.Params().At(1).Type(), 0) || strings.Contains(c.name(), "JSON") {
		own = c.genkitError(statusError, codes.InvalidArgument, "input that does not fit the flow's schema")
	}
	if mayBreakSchema(d.signature.Results().At(0).Type(), 0) {
		own = machine.Union(own, c.genkitError(statusError, codes.Internal, "output that does not fit the flow's schema"))
	}
	ran := c.runAction(a, input)
	if own != nil {
		ran = append(ran, outcome{Path: c.Path, Results: []value{c.Unknown(machine.Elsewhere), own}})
	}
	if c.name() == "Run" {
		return ran
	}
	var errs value
	for _, o := range ran {
		if o.Panics() {
			outcomes = append(outcomes, o)
		} else {
			errs = machine.Union(errs, o.Results[1])
		}
	}
	if c.name() == "Stream" {
		return append(outcomes, c.Return(c.Object(iterator{}, errs.NotNil(), nil))...)
	}
	paths := []machine.Path{c.Path}
	if last := c.operands()[len(c.Args)-1]; gotype.Signature(last.typ) != nil {
		paths, _, _ = c.runCallback(paths, last.value, gotype.Signature(last.typ), machine.Elsewhere)
	}
	for _, path := range paths {
		outcomes = append(outcomes, c.results(path, c.Unknown(machine.Elsewhere), errs))
	}
	return outcomes
}

// mayBreakSchema reports whether a value of a type can fail the schema that Genkit infers for it, as a nil slice does.
func mayBreakSchema(t types.Type, depth int) bool {
	fields, isStruct := t.Underlying().(*types.Struct)
	if _, isBasic := t.Underlying().(*types.Basic); !isStruct || depth > maxBodyDepth {
		return !isBasic
	}
	for i := range fields.NumFields() {
		if fields.Field(i).Exported() && (strings.Contains(fields.Tag(i), "jsonschema:") || mayBreakSchema(fields.Field(i).Type(), depth+1)) {
			return true
		}
	}
	return false
}

// runAction calls the function of an action.
func (c call) runAction(a *atom, input value) []outcome {
	d, ok := a.Object.(action)
	if !ok || d.signature == nil {
		failed := c.New(machine.Traits{From: machine.Elsewhere, Int: 1, At: c.At})
		if ok {
			failed = c.fail(failure{class: atRunTime, cause: "the action"}, c.Text(Hole))
		}
		return c.Return(c.Unknown(machine.Elsewhere), machine.Union(c.Nil(), failed))
	}
	c.Signature, c.At = d.signature, a.At
	return c.Run(c.Path, a.Parts[1], []value{c.Unknown(machine.Elsewhere), input, c.Object(sink{})}[:min(3, d.signature.Params().Len())]...)
}

// genkitError returns one of Genkit's own errors, which is in the API of its release.
func (c call) genkitError(class class, s codes.Status, cause string) value {
	f := failure{class: class, id: s.String(), status: s, cause: cause, isPublic: class == userFacing, isOld: class == statusError}
	if c.l.release().HasStatus {
		f.class = statusError
	}
	return c.fail(f, c.Unknown(machine.Elsewhere))
}
