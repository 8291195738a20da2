package library

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

var definedActions = map[models.Role]domain.Action{
	models.DefineFlow: domain.Flow, models.DefineTool: domain.Tool, models.DefineContextProvider: domain.ContextProvider,
	models.DefineModel: domain.Model, models.DefineEmbedder: domain.Embedder, models.DefineRetriever: domain.Retriever,
	models.DefineEvaluator: domain.Evaluator, models.DefineResource: domain.Resource, models.DefineAgent: domain.Agent, models.DefineAction: domain.OtherAction,
}

// actionCall evaluates a function that defines, lists or serves actions. For any other it returns nil.
func (l *Library) actionCall(c *event.Call) []*domain.Value {
	action, defines := definedActions[c.Model.Role]
	if len(c.Args) == 0 {
		return nil
	}
	switch {
	case defines:
		return l.define(c, action)
	case c.Model.Role == models.ListFlows:
		return []*domain.Value{flowAt(domain.EveryFlow)}
	case c.Model.Role == models.ListAgents:
		return []*domain.Value{flowAt(domain.EveryAgent)}
	case c.Model.Role == models.ServeFlow || c.Model.Role == models.ServeAgents:
		l.emit(c.Node, domain.Serve{ReturnsErrors: gotype.ProducesErrors(c.Signature.Results().At(0).Type())}, served(c))
		c.Results = []*domain.Value{domain.Unfollowed}
		l.Events.Called(c)
		return c.Results
	}
	return nil
}

// served returns the actions that a call serves. One that cannot be traced may be any flow.
func served(c *event.Call) []*domain.Origin {
	switch x := c.Args[0]; {
	case c.Model.Role == models.ServeAgents:
		return flowAt(domain.EveryAgent).Origins
	case len(x.Origins) > 0 || models.IsAgent(x.Type):
		return x.Origins
	}
	return flowAt(domain.EveryFlow).Origins
}

// flowAt is the value of the flow, or of another action, that is defined at a place.
func flowAt(place domain.Place) *domain.Value {
	o := domain.NewOrigin(domain.Plain, domain.AnyError, "", domain.Step{Place: place})
	o.IsFlow = true
	return domain.Unfollowed.WithOrigins([]*domain.Origin{o})
}

func (l *Library) define(c *event.Call, action domain.Action) []*domain.Value {
	at := l.Step(c.Node, "").Place
	u := &event.Use{Node: c.Node, Use: domain.Use{Detail: domain.Define{Action: action, At: at}}}
	for _, x := range c.Args {
		if gotype.ProducesErrors(x.Type) {
			u.Origins = domain.AllOrigins(u.Origins, x.Origins)
			u.Marks = domain.Union(u.Marks, x.Spreading(domain.IntoDefinition), domain.MaxMarks)
			l.Wires.CalledFromOutside(x)
			l.PutCallee(at.Action, x)
			if action == domain.Flow {
				l.Wires.PutOutlet(c.Node, x, domain.FlowOutlet)
			}
		} else if gotype.IsText(x.Type) && action == domain.Flow {
			u.AddPhrases(x.Value)
		}
		// The options of a background action hold its other functions.
		for _, f := range x.Fields {
			u.Marks = domain.Union(u.Marks, f.Value.Spreading(domain.IntoDefinition), domain.MaxMarks)
		}
	}
	// A helper that defines flows for its callers adds these to theirs.
	u.Result = domain.Filter(u.Origins, func(o *domain.Origin) bool { return o.Param == 0 })
	l.Events.Emit(u)
	results := slices.Repeat([]*domain.Value{domain.Unfollowed}, c.Signature.Results().Len())
	if action.IsServable() && len(results) > 0 {
		results[0] = flowAt(at)
	}
	return results
}

// RunsAction reports whether a call runs an action, or is that of the next step in the middleware of a model or a generation.
func RunsAction(c *event.Call) bool {
	isNext := c.Func == nil && c.Value.HasMark(domain.ParamMark) && (models.IsModelFunction(c.Signature) || models.IsGenerateStep(c.Signature))
	return isNext || c.Model.Role == models.RunAction || c.Model.Role == models.RunTurns
}

// RunAction evaluates a call that runs a model, a flow or another action.
func (l *Library) RunAction(c *event.Call) (results []*domain.Value) {
	failure := []*domain.Origin{l.RunTimeFailure(c)}
	switch {
	case c.Model.Role == models.RunTurns && len(c.Args) > 0:
		failure = c.Args[len(c.Args)-1].Origins
	case c.Receiver != nil && c.Receiver.Is(models.Flow) && !models.IsAgent(c.Receiver.Type):
		if models.IsFlow(c.Receiver.Type) {
			failure[0].AddTag(domain.Tag{Kind: domain.OfFlow})
		}
		failure = domain.AllOrigins(failure, c.Receiver.Origins) // whoever gets this error receives the flow's
	}
	for result := range c.Signature.Results().Variables() {
		v := domain.Unfollowed
		if t := result.Type(); gotype.IsError(t) {
			v = v.WithOrigins(failure).WithNilness(domain.MaybeNil)
		} else if gotype.ProducesErrors(t) {
			v = v.WithOrigins(failure)
		}
		results = append(results, v)
	}
	return results
}

// RunTimeFailure is the error of a call that runs an action.
func (l *Library) RunTimeFailure(c *event.Call) *domain.Origin {
	o := domain.NewOrigin(domain.Classified, domain.AnyError, c.Name, l.Step(c.Node, c.Name+" fails with a status that is picked at run time"))
	o.AtRunTime = true
	return o
}
