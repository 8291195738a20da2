package interpreter

import (
	"cmp"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// addEffects gives a summary the uses of its parameters.
func (in *Interpreter) addEffects(uses []*event.Use) {
	s := in.Draft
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
	in.Wires.AddEffects(s)
}

// isOnlyAnEffect reports whether a use is about nothing but what callers pass, so that only the calls are judged.
func isOnlyAnEffect(u *event.Use) bool {
	_, isInherited := u.Detail.(domain.Inherited)
	return isInherited && len(u.Origins) == 0 && u.Construction == nil && len(u.Marks) > 0 &&
		!slices.ContainsFunc(u.Marks, func(m domain.Mark) bool { return m.Kind != domain.ParamMark })
}

func (in *Interpreter) effectOf(u *event.Use, subject *domain.Origin) domain.Effect {
	e := domain.Effect{Subject: subject, Use: u.Use}
	e.Use.Origins, e.Use.Marks = nil, nil
	if _, flattens := u.Detail.(domain.Flatten); flattens {
		e.Use.Result = nil // the helper's step tells where it is made
	}
	helper := &e.Use.Helper
	if helper.Name == "" {
		helper.Step = in.Step(u.Node, u.Detail.Note())
	}
	if !helper.GetsError {
		helper.Param = subject.Symbol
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
func isTranslation(u *event.Use, param *domain.Origin, uses []*event.Use) bool {
	relabels := func(u *event.Use) bool { _, ok := u.Detail.(domain.Relabel); return ok }
	return relabels(u) && slices.ContainsFunc(uses, func(other *event.Use) bool {
		return relabels(other) && other.Result[0].May != u.Result[0].May &&
			slices.ContainsFunc(other.Origins, func(o *domain.Origin) bool { return o.Param == param.Param })
	})
}

// applyEffects turns the callee's effects into uses at the call.
func (in *Interpreter) applyEffects(c *event.Call, inst *instance) {
	for _, e := range inst.Effects {
		arg := inst.arg(e.Subject.Param)
		u := &event.Use{Use: e.Use, Node: inst.node, Condition: cmp.Or(in.lib.Condition, inst.node)}
		u.Helper.Name, u.Helper.GetsError = inst.name, e.Subject.IsError()
		u.Origins, u.Result, u.PhraseParams = inst.origins([]*domain.Origin{e.Subject}), inst.origins(e.Use.Result), 0
		for param := inst.Base + 1; inst.Owns(param); param++ {
			if e.Use.PhraseParams.Has(param) {
				u.AddPhrases(inst.arg(param).Contents())
			}
		}
		if in.inherit(u, e, c, inst) && !slices.ContainsFunc(in.events.Trackers, func(t event.Tracker) bool { return !t.Inherited(u, arg, c) }) {
			in.events.Emit(u)
		}
	}
}

// inherit completes the use that an effect gives at a call, and reports whether it is one.
func (in *Interpreter) inherit(u *event.Use, e domain.Effect, c *event.Call, inst *instance) bool {
	switch detail := u.Detail.(type) {
	case domain.Flatten:
		if domain.MayHaveStatus(u.Origins) {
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
		return in.lib.InheritSend(u, detail, c, e.Subject)
	case wiring.Carried:
		in.Wires.Carry(inst.node, detail.Symbol, u.Origins)
		return false
	}
	return true
}
