package interpreter

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

var definedActions = map[models.Role]domain.Action{
	models.DefineFlow: domain.Flow, models.DefineTool: domain.Tool, models.DefineContextProvider: domain.ContextProvider,
	models.DefineModel: domain.Model, models.DefineEmbedder: domain.Embedder, models.DefineRetriever: domain.Retriever,
}

// actionCall evaluates a function that defines, lists or serves actions, or that runs a step of one. For any other it returns nil.
func (in *Interpreter) actionCall(c *Call) []*domain.Value {
	action, defines := definedActions[c.Model.Role]
	if len(c.Args) == 0 {
		return nil
	}
	switch {
	case defines:
		return in.define(c, action)
	case c.Model.Role == models.ListFlows:
		return []*domain.Value{flowAt(domain.EveryFlow)}
	case c.Model.Role == models.ServeFlow:
		flows := c.Args[0].Origins
		if len(flows) == 0 {
			flows = flowAt(domain.EveryFlow).Origins
		}
		in.Emit(&Use{Node: c.Node, Use: domain.Use{Detail: domain.Serve{}, Origins: flows}}, 0)
		return []*domain.Value{domain.Unfollowed}
	case c.Model.Role == models.RunStep:
		return in.runStep(c, c.Args[len(c.Args)-1])
	}
	return nil
}

// flowAt is the value of the flow that is defined at a place.
func flowAt(place domain.Place) *domain.Value {
	o := domain.NewOrigin(domain.Plain, domain.AnyError, "", domain.Step{Place: place})
	o.IsFlow = true
	return domain.Unfollowed.WithOrigins([]*domain.Origin{o})
}

func (in *Interpreter) define(c *Call, action domain.Action) []*domain.Value {
	at := in.Step(c.Node, "").Place
	u := &Use{Node: c.Node, Use: domain.Use{Detail: domain.Define{Action: action, At: at}}}
	for _, x := range c.Args {
		if gotype.ProducesErrors(x.Type) {
			u.Origins = domain.AllOrigins(u.Origins, x.Origins)
			in.calledFromOutside(x)
			if action == domain.Flow {
				in.putOutlet(c.Node, x, domain.FlowOutlet)
			}
		} else if gotype.IsText(x.Type) && action == domain.Flow {
			u.AddPhrases(x.Value)
		}
	}
	// A helper that defines flows for its callers adds these to theirs.
	u.Result = domain.Filter(u.Origins, func(o *domain.Origin) bool { return o.Param == 0 })
	in.Emit(u, 0)
	if action == domain.Flow {
		return []*domain.Value{flowAt(at)}
	}
	return slices.Repeat([]*domain.Value{domain.Unfollowed}, c.Signature.Results().Len())
}

// runStep evaluates a call whose results are those of the function fn.
func (in *Interpreter) runStep(c *Call, fn Operand) []*domain.Value {
	results := []*domain.Value{domain.Unfollowed, {Origins: fn.Origins, Nil: domain.MaybeNil, Inputs: domain.Outside}}
	if s := in.summaryOfCallee(fn.Callee); s != nil && len(s.Results) == 2 {
		output := in.unknownInstance(s, c.Node, literalName, gotype.Signature(fn.Type), fn.Callee.Receiver).value(s.Results[0])
		results[0] = &domain.Value{Texts: output.Texts, Fields: output.Fields, Marks: output.Spreading(domain.UntilNilTest), Nil: domain.NilUnseen, Inputs: domain.Outside}
	}
	in.observers.Called(c, results)
	return results
}

// runsNextModel reports whether the call is that of the next step in a model's middleware.
func (c *Call) runsNextModel() bool {
	return c.Func == nil && c.Value.HasMark(domain.ParamMark) && models.IsModelFunction(c.Signature)
}

// runAction evaluates a call that runs a model, a flow or another action.
func (in *Interpreter) runAction(c *Call) (results []*domain.Value) {
	failure := []*domain.Origin{in.runTimeFailure(c)}
	if c.Receiver != nil && is(c.Receiver.Type, models.Flow) {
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

func (in *Interpreter) runTimeFailure(c *Call) *domain.Origin {
	o := domain.NewOrigin(domain.Classified, domain.AnyError, c.Name, in.Step(c.Node, c.Name+" fails with a status that is picked at run time"))
	o.AtRunTime = true
	return o
}
