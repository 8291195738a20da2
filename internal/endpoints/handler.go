package endpoints

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// This file models genkit.Handler, before package status and after it.

// An option of Genkit's handler has its context providers as a part.
type option struct{}

// A genkitHandler has its action and its context providers as parts. With returnsErrors it is that of genkit.HandlerFunc.
type genkitHandler struct{ returnsErrors bool }

func (c call) newHandler(actions value, returnsErrors bool) value {
	options, _ := c.Elements(c.Args[1])
	providers := machine.Union(options...).Map(func(a *atom) value {
		if _, ok := a.Object.(option); ok {
			return a.Parts[0]
		}
		return nil
	})
	return c.New(machine.Traits{Kind: machine.Object, Object: genkitHandler{returnsErrors}, At: c.At}, actions, providers)
}

// call serves a request.
func (h genkitHandler) call(c call, a *atom) (outcomes []outcome) {
	x, ok := c.exchange()
	if !ok {
		return nil
	}
	c.At = a.At
	// These come before a stream begins.
	early := c.genkitError(userFacing, codes.InvalidArgument, "a request that is not JSON")
	if len(a.Parts[1]) > 0 {
		c.Signature = providerSignature
		for _, o := range c.Run(c.Path, a.Parts[1], c.Unknown(machine.Elsewhere), c.Unknown(machine.Request)) {
			early = machine.Union(early, machine.Union(o.Results[min(1, len(o.Results)):]...).NotNil())
		}
	}
	late := machine.Union(
		c.genkitError(statusError, codes.InvalidArgument, "input that does not fit the flow's schema"),
		c.genkitError(statusError, codes.Internal, "output that does not fit the flow's schema"))
	streams := false
	for _, served := range a.Parts[0].NotNil() {
		input := c.Unknown(machine.Request)
		if d, _ := served.Object.(action); d.signature != nil && d.signature.Params().Len() > 1 {
			streams = streams || d.signature.Params().Len() > 2
			input = c.input(served, d.signature.Params().At(1).Type())
		}
		for _, o := range c.runAction(served, input) {
			if o.Panics() {
				outcomes = append(outcomes, o)
			} else {
				late = machine.Union(late, o.Results[1].NotNil())
			}
		}
	}
	for _, err := range machine.Union(early, late) {
		for _, answer := range c.genkitAnswers(err, false) {
			if !h.returnsErrors {
				x.visit.add(answer)
			}
		}
		for _, answer := range c.genkitAnswers(err, true) {
			if streams && slices.Contains(late, err) {
				x.visit.add(answer)
			}
		}
	}
	if h.returnsErrors {
		outcomes = append(outcomes, outcome{Path: c.Path, Results: []value{machine.Union(early, late)}})
	}
	for _, path := range c.respond(nil, c.Text("")) {
		outcomes = append(outcomes, outcome{Path: path, Results: []value{c.Nil()}})
	}
	return outcomes
}

// input returns what a request brings to an action, as a value of type t.
func (c call) input(served *atom, t types.Type) value {
	_, isBasic := t.Underlying().(*types.Basic)
	switch fields := gotype.Struct(t); {
	case gotype.IsPointer(t) && served != nil:
		return c.Variable(served, gotype.Pointee(t), c.input(nil, gotype.Pointee(t)))
	case isBasic || !c.WritesRequests:
		return c.Unknown(machine.Request)
	case fields != nil && !gotype.IsPointer(t):
		var parts []value
		for field := range fields.Fields() {
			parts = append(parts, c.input(nil, field.Type()))
		}
		return c.New(machine.Traits{Kind: machine.Struct}, parts...)
	}
	return c.Unknown(machine.Elsewhere)
}

var providerSignature = types.NewSignatureType(nil, nil, nil, nil,
	types.NewTuple(types.NewParam(token.NoPos, nil, "", types.NewInterfaceType(nil, nil)), types.NewParam(token.NoPos, nil, "", errorType)), false)

// genkitAnswers returns what Genkit's handler makes of an error.
func (c call) genkitAnswers(err *atom, isEvent bool) (answers []Answer) {
	add := func(decider *atom, names, messages value) {
		f, _ := failureOf(decider)
		for _, code := range c.l.httpCode(names) {
			for _, message := range messages {
				a := c.newAnswer(code, message.Text, decider)
				a.IsOld, a.Made = f.isOld && f.cause == "", c.l.position(f.made)
				a.IsHarmless = f.isHarmless && !c.l.wraps[f.made] && len(c.l.assigned(decider, "Message")) <= 1
				a.IsGenkits = a.Arises == a.Sent && f.cause != ""
				if a.IsEvent = isEvent; isEvent {
					a.Code = codes.OK.HTTPCode()
				}
				answers = append(answers, a)
			}
		}
	}
	// Code that is in the new API has no answer from before it.
	found, verdict := c.search(err, hasClass(statusError))
	isNew := func(a *atom) bool { f, _ := failureOf(a); return f.class == statusError && !f.isOld && f.id != "" }
	if sentinels, _ := c.search(err, hasClass(sentinel)); c.l.release().HasStatus || slices.ContainsFunc(found, isNew) || verdict == machine.No && len(sentinels) > 0 {
		for _, decider := range c.deciders(err) {
			message := c.publicMessage(err, decider)
			if isOpaque(decider) {
				message = c.Text("") // a label
			}
			add(decider, c.l.statusName(value{decider}), message)
		}
		return answers
	}
	// Before package status, the handler sent the text of every error, and knew only the status of a core.GenkitError.
	if public, isPublic := c.search(err, hasClass(userFacing)); isEvent && isPublic == machine.Yes {
		found, verdict = public, isPublic
	}
	for _, decider := range found {
		if isEvent {
			add(decider, c.l.statusName(value{decider}), c.errorText(value{err}))
		} else {
			add(decider, c.l.statusName(value{decider}), c.errorText(value{decider}))
		}
	}
	if verdict != machine.Yes && !slices.ContainsFunc(found, isOpaque) {
		add(err, c.Text(codes.Internal.String()), c.errorText(value{err}))
	}
	return answers
}
