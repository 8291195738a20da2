package interpreter

import (
	"go/ast"
	"reflect"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A Use is a use at a place in the package.
type Use struct {
	domain.Use
	Node ast.Node
	// Construction is the call that builds the error, if it is at Node.
	Construction *Construction

	superseded bool
	// call is that of the helper, while the use is being inherited from it.
	call *instance
}

// Arguments returns what the call from which a use is being inherited passes for some of the helper's parameters.
func (u *Use) Arguments(params domain.Params) (args []Operand) {
	for param := 1; param <= domain.MaxParams; param++ {
		if params.Has(param) {
			args = append(args, u.call.arg(param))
		}
	}
	return args
}

// A useKey identifies a use across passes over a loop.
type useKey struct {
	node ast.Node
	kind reflect.Type
	// ordinal tells apart the uses of one kind at one node.
	ordinal int
}

// Emit records a use in place of what an earlier pass saw there. One that is about nothing only withdraws that.
func (in *Interpreter) Emit(u *Use, ordinal int) {
	key := useKey{u.Node, reflect.TypeOf(u.Detail), ordinal}
	if old := in.latest[key]; old != nil {
		old.superseded = true
	}
	switch u.Detail.(type) {
	case domain.Flatten, domain.Match, domain.Relabel:
		u.Origins = domain.Filter(u.Origins, isNoData)
	case domain.Send, domain.Publish:
		u.Origins = withQuotedParameters(u.Origins)
	}
	_, defines := u.Detail.(domain.Define)
	if len(u.Origins) > 0 || len(u.Marks) > 0 || u.Construction != nil || defines {
		in.latest[key] = u
		in.uses = append(in.uses, u)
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

// latestUse returns the use with a detail of type D at node, or nil.
func latestUse[D domain.Detail](in *Interpreter, node ast.Node) *Use {
	return in.latest[useKey{node, reflect.TypeFor[D](), 0}]
}

func (in *Interpreter) liveUses(from int) []*Use {
	return domain.Filter(in.uses[from:], func(u *Use) bool { return !u.superseded })
}

// addEffects gives a summary the uses of its parameters.
func (in *Interpreter) addEffects(s *domain.Summary, uses []*Use) {
	for _, u := range uses {
		if _, ok := u.Detail.(domain.Inherited); !ok {
			continue
		}
		for _, o := range u.Origins {
			// A parameter known to be classified is judged here, whoever calls.
			if s.Owns(o.Param) && o.Kind() != domain.Classified && !isTranslation(u, o, uses) {
				s.AddEffect(in.effectOf(u, o))
			}
		}
		for _, m := range u.Marks {
			if m.Kind == domain.ParamMark && s.Owns(m.Param) {
				s.AddEffect(in.effectOf(u, &domain.Origin{Placeholder: domain.Placeholder{Param: m.Param}}))
			}
		}
	}
	for _, e := range in.carries {
		if s.Owns(e.Subject.Param) {
			s.AddEffect(e)
		}
	}
	in.carries = slices.DeleteFunc(in.carries, func(e domain.Effect) bool { return s.Owns(e.Subject.Param) })
}

func (in *Interpreter) effectOf(u *Use, subject *domain.Origin) domain.Effect {
	e := domain.Effect{Subject: subject, Use: u.Use}
	e.Use.Origins, e.Use.Marks = nil, nil
	if _, flattens := u.Detail.(domain.Flatten); flattens {
		e.Use.Result = nil // the helper's step tells where it is made
	}
	helper := &e.Use.Helper
	if helper.Name == "" {
		helper.Step = in.Step(u.Node, u.Detail.Note())
	}
	if !helper.GetsError && subject.Kind() == domain.Unknown {
		helper.KnownErrorIn = max(helper.KnownErrorIn, in.Closeness)
	}
	helper.FiltersStatuses = helper.FiltersStatuses || subject.May&domain.AnyStatus != domain.AnyStatus
	helper.HasPhrases = len(u.Phrases) > 0
	return e
}

// isTranslation reports whether u is one of several uses that give a parameter
// different statuses. A helper that picks among them means what it does.
func isTranslation(u *Use, param *domain.Origin, uses []*Use) bool {
	relabels := func(u *Use) bool { _, ok := u.Detail.(domain.Relabel); return ok }
	return relabels(u) && slices.ContainsFunc(uses, func(other *Use) bool {
		return relabels(other) && other.Result[0].May != u.Result[0].May &&
			slices.ContainsFunc(other.Origins, func(o *domain.Origin) bool { return o.Param == param.Param })
	})
}

// applyEffects turns the callee's effects into uses at the call.
func (in *Interpreter) applyEffects(inst *instance) {
	for i, e := range inst.Effects {
		arg := inst.arg(e.Subject.Param)
		u := &Use{Use: e.Use, Node: inst.node, call: inst}
		u.Helper.Name, u.Helper.GetsError = inst.name, e.Subject.IsError()
		u.Origins, u.Result, u.PhraseParams = inst.origins([]*domain.Origin{e.Subject}), inst.origins(e.Use.Result), 0
		for param := inst.Base + 1; inst.Owns(param); param++ {
			if e.Use.PhraseParams.Has(param) {
				u.AddPhrases(inst.arg(param).Contents())
			}
		}
		if in.inherit(u, e, inst) && in.observers.Inherited(u, arg) {
			in.Emit(u, i+1)
		}
	}
}

// inherit completes the use that an effect gives at a call, and reports whether it is one.
func (in *Interpreter) inherit(u *Use, e domain.Effect, inst *instance) bool {
	switch detail := u.Detail.(type) {
	case domain.Flatten:
		if mayHaveStatus(u.Origins) {
			inst.lossy = append(inst.lossy, u.Helper.Step.Place)
		}
	case domain.Match:
		u.Detail = domain.Match{Incidental: detail.Incidental || (!u.Helper.GetsError && e.Use.PhraseParams == 0)}
	case domain.Define:
		u.Origins = domain.AllOrigins(u.Origins, u.Result)
	case domain.Relabel:
		// A helper that relabels the failures of a function that it runs has the finding itself.
		return !gotype.ProducesErrors(inst.arg(e.Subject.Param).Type) && len(u.Result) > 0
	case domain.Send:
		return in.inheritSend(u, detail, inst)
	case carry:
		in.carry(inst.node, detail.Symbol, u.Origins)
		return false
	}
	return true
}

// mayHaveStatus reports whether any of the origins is more than a plain error.
func mayHaveStatus(origins []*domain.Origin) bool {
	return slices.ContainsFunc(origins, func(o *domain.Origin) bool { return o.Kind() != domain.Plain })
}
