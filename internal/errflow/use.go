package errflow

import (
	"go/ast"
	"slices"
)

// A UseKind is something that code does with an error or a result.
type UseKind uint8

// The kinds of use. Each says what a use's Origins are.
const (
	// Flatten builds a new error from the text of Origins, and keeps no way back to them.
	Flatten UseKind = iota
	// Relabel gives Origins the status of Result, or returns Result in their place.
	Relabel
	// Publish puts the text of Origins into a public message.
	Publish
	// Match decides by the text of Origins, comparing it with Phrases.
	Match
	// Send writes the text of Origins to an HTTP response.
	Send
	// Retry repeats a call after it has failed with Origins.
	Retry
	// Flow defines a flow, named in Phrases, that can fail with Origins.
	Flow
	// Provide defines a model, embedder or retriever, as Phrases says, that can fail with Origins.
	Provide

	// The remaining kinds have Marks in place of Origins.

	// Expose puts a credential into an error.
	Expose
	// Dereference follows a pointer that a successful call can leave nil.
	Dereference
	// Rekey makes a new idempotency key for each attempt.
	Rekey
	// setKey uses a parameter as an idempotency key.
	setKey
)

// A Use is a place where code does something that a check may object to. Where
// a helper does it to an argument, the call of the helper is a use too.
type Use struct {
	Kind    UseKind
	Node    ast.Node
	Origins []*Origin
	Marks   []Mark
	// Construction is the call that builds the error, if it is at Node.
	Construction *Construction
	// Helper names the function that does it, and Step is where.
	Helper string
	Step   Step
	// Passed is whether the helper gets the error itself, and not its text.
	Passed bool
	Detail

	superseded bool
}

// Detail is the part of a use that passes from a helper to its callers.
type Detail struct {
	// Covered is whether a helper on the way knew it had an error and has Genkit
	// in reach, so that it has been judged there.
	Covered bool
	Phrases []string
	Result  []*Origin
	// Replaces is whether a Relabel drops the old error altogether.
	Replaces bool
	// Waited holds the failures after which a Retry waits.
	Waited Classes
	// Incidental is whether a Match is in a helper that takes any text, and has phrases of its own.
	Incidental bool
	// Named is whether a helper on the way has the name of a Flow.
	Named bool
	// Discerning is whether a helper on the way has ruled some statuses out.
	Discerning bool

	// PhraseParams hold further phrases. Writer, if set, must be a response for a Send to be one.
	PhraseParams Params
	Writer       int
}

// Path leads from an origin of the use to the place where the use happens.
func (u *Use) Path(o *Origin) []Step {
	if u.Helper == "" || u.Step.Place == (Place{}) {
		return o.Trail
	}
	return append(slices.Clip(o.Trail), u.Step)
}

// Source returns the mark that the use is about, if it is not merely a parameter's.
func (u *Use) Source() (Mark, bool) {
	if i := slices.IndexFunc(u.Marks, func(m Mark) bool { return m.Kind != markParam }); i >= 0 {
		return u.Marks[i], true
	}
	return Mark{}, false
}

// Displaced returns the classified errors that a [Relabel] takes a status or a
// public message from, leaving out those that the code has recognised first.
// It serves both the check that reports this and the one that must then be silent.
func (u *Use) Displaced() []*Origin {
	if u == nil || len(u.Result) != 1 {
		return nil
	}
	given := u.Result[0]
	status, ok := given.Status()
	if !ok || given.Sentinel == nil {
		return nil // it is picked at run time, usually from the old error
	}
	isSubtype := !given.Sentinel.IsBase
	return filter(u.Origins, func(old *Origin) bool {
		if old.Kind() != Classified || old.Matched {
			return false
		}
		if was, ok := old.Status(); !ok || was != status {
			return true
		}
		return !isSubtype && !given.Public && (old.Public || (given.Bare && !u.Replaces))
	})
}

// A useKey identifies a use across passes over a loop.
type useKey struct {
	node ast.Node
	kind UseKind
	// ordinal tells apart the effects of one call.
	ordinal int
}

// emit records a use in place of what an earlier pass saw there.
func (in *interpreter) emit(u *Use, ordinal int) {
	key := useKey{u.Node, u.Kind, ordinal}
	if old := in.latest[key]; old != nil {
		old.superseded = true
	}
	if len(u.Origins) > 0 || len(u.Marks) > 0 || u.Construction != nil || u.Kind == Flow {
		in.latest[key] = u
		in.uses = append(in.uses, u)
	}
}

func (in *interpreter) liveUses(from int) []*Use {
	return filter(in.uses[from:], func(u *Use) bool { return !u.superseded })
}

var useNotes = map[UseKind]string{
	Flatten: "it is turned into text here", Relabel: "it gets another status here", Publish: "it is made public here",
	Match: "its text is matched here", Send: "its text is sent here", Retry: "it is tried again here",
	Expose: "it goes into an error here",
}

// addEffects gives a summary the uses of its parameters.
func (in *interpreter) addEffects(s *summary, uses []*Use) {
	for _, u := range uses {
		add := func(subject *Origin) {
			e := effect{Kind: u.Kind, Subject: subject, Step: u.Step, Detail: u.Detail}
			if note := useNotes[u.Kind]; note != "" && u.Helper == "" {
				e.Step = in.step(u.Node, note)
			}
			isJudged := in.imported.Genkit.Reached() && (u.Kind != Match || in.importsGenkit)
			e.Detail.Covered = u.Covered || (isJudged && !u.Passed && subject.Kind() == Unknown && !subject.Unlikely)
			e.Detail.Discerning = u.Discerning || subject.May&AnyStatus != AnyStatus
			e.Detail.Named = len(u.Phrases) > 0
			s.addEffect(e)
		}
		for _, o := range u.Origins {
			// A parameter known to be classified is judged here, whoever calls.
			if s.owns(o.Param) && o.Kind() != Classified {
				add(o)
			}
		}
		for _, m := range u.Marks {
			if m.Kind == markParam && s.owns(m.Param) {
				add(&Origin{Param: m.Param})
			}
		}
	}
	// A helper that picks among statuses is a translator, and means it.
	s.Effects = filter(s.Effects, func(e effect) bool {
		return e.Kind != Relabel || !slices.ContainsFunc(uses, func(other *Use) bool {
			return other.Kind == Relabel && other.Result[0].May != e.Detail.Result[0].May &&
				slices.ContainsFunc(other.Origins, func(o *Origin) bool { return o.Param == e.Subject.Param })
		})
	})
}

// applyEffects turns the callee's effects into uses at the call.
func (in *interpreter) applyEffects(inst *instance) {
	for i, e := range inst.Effects {
		arg := inst.arg(e.Subject.Param)
		u := &Use{Kind: e.Kind, Node: inst.node, Helper: inst.name, Step: e.Step, Detail: e.Detail}
		u.Passed = !e.Subject.AsText && !e.Subject.Loose
		u.Origins, u.Result = inst.origins([]*Origin{e.Subject}), inst.origins(e.Detail.Result)
		u.PhraseParams = 0
		for param := inst.Base + 1; inst.owns(param); param++ {
			if e.Detail.PhraseParams.has(param) {
				u.addPhrases(inst.arg(param).contents())
			}
		}
		switch e.Kind {
		case Expose:
			u.Origins, u.Marks = nil, in.secretsOf(arg)
		case Dereference:
			in.dereference(inst.node, arg)
			continue
		case setKey:
			in.noteKey(inst.node, arg.Value)
			continue
		case Match:
			u.Incidental = u.Incidental || (!u.Passed && e.Detail.PhraseParams == 0)
		case Flow:
			u.Origins = allOrigins(u.Origins, u.Result)
		case Relabel:
			// What a helper makes of the failures of a function that it runs is its own business.
			if producesErrors(arg.typ) || len(u.Result) == 0 {
				continue
			}
		case Send:
			if inst.owns(e.Detail.Writer) {
				var isResponse bool
				if u.Writer, isResponse = in.writerOf(inst.arg(e.Detail.Writer)); !isResponse {
					continue
				}
			}
		case Retry:
			if in.waitsInside(arg) {
				u.Waited = anyClass
			}
			in.emit(&Use{Kind: Rekey, Node: inst.node, Helper: inst.name, Marks: arg.marks(markFreshKey)}, i+1)
		}
		in.emit(u, i+1)
	}
}

// addPhrases takes the constant strings of v, and notes the parameters that may hold more.
func (d *Detail) addPhrases(v *Value) {
	d.Phrases = union(d.Phrases, v.Phrases, maxPhrases)
	for _, o := range v.Texts {
		if o.AsText {
			d.PhraseParams |= paramSet(o.Param)
		}
	}
}
