package domain

import (
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
)

// A Use is something that code does with an error or a marked value. Where a
// helper does it to an argument, the call of the helper is a use too.
type Use struct {
	// Detail says by its type what is done.
	Detail  Detail
	Origins []*Origin
	Marks   []Mark
	// Result is the error that the use makes.
	Result []*Origin
	// Phrases are the constant strings that take part. PhraseParams may hold more.
	Phrases      []string
	PhraseParams Params
	Helper       Helper
}

// A Detail is what one kind of use knows. It holds no origin, and gob must know its type.
type Detail interface {
	// Note describes the use as a step of a path.
	Note() string
}

// An Inherited detail is that of a use which, if made of a parameter, is a use at each call too.
type Inherited interface {
	Detail
	// IsAlike reports whether callers need not tell this use from another of the same type.
	IsAlike(other Detail) bool
}

// A Helper is the function that makes a use for its caller. The zero value means that there is none.
type Helper struct {
	Name string
	// Step is where it does so.
	Step Step
	// GetsError is whether it is handed the error itself, and not its text.
	GetsError bool
	// Param is the last parameter on the way that holds the error itself. Its function has the line to edit.
	Param Symbol
	// KnownErrorIn is the closest to Genkit of the helpers on the way that knew that they had an error.
	KnownErrorIn Closeness
	// FiltersStatuses is whether a helper on the way has ruled some statuses out.
	FiltersStatuses bool
	// HasPhrases is whether a helper on the way has added phrases of its own.
	HasPhrases bool
}

// Closeness says how close a package is to Genkit.
type Closeness uint8

// The degrees of closeness.
const (
	NoGenkit Closeness = iota
	ReachesGenkit
	ImportsGenkit
)

// Path leads from an origin of the use to the place where the use happens.
func (u *Use) Path(o *Origin) []Step {
	if u.Helper.Name == "" || u.Helper.Step.Place == (Place{}) {
		return o.Trail
	}
	return append(slices.Clip(o.Trail), u.Helper.Step)
}

// Source returns the mark that the use is about, if it is not merely a parameter's.
func (u *Use) Source() (Mark, bool) {
	if i := slices.IndexFunc(u.Marks, func(m Mark) bool { return m.Kind != ParamMark }); i >= 0 {
		return u.Marks[i], true
	}
	return Mark{}, false
}

// AddPhrases takes the constant strings of v, and notes the parameters that may hold more.
func (u *Use) AddPhrases(v *Value) {
	u.Phrases = Union(u.Phrases, v.Phrases, MaxPhrases)
	for _, o := range v.Texts {
		if o.AsText && !o.IsData() {
			u.PhraseParams |= ParamSet(o.Param)
		}
	}
}

// The details of the uses that the interpreter records. Trackers declare their own.
type (
	// Flatten builds Result from the text of Origins, and keeps no way back to them.
	Flatten struct {
		// Type is set if the new error is a literal of the user's type. Field is
		// where it keeps the error itself, for want of an Unwrap method.
		Type, Field string
		// HasHTTPCode is whether that type says how it is to be answered.
		HasHTTPCode bool
		// IsPanic is whether the new error is panicked with.
		IsPanic bool
	}
	// Relabel gives Origins the status of Result.
	Relabel struct {
		// Replaces is whether the old error is dropped altogether.
		Replaces bool
	}
	// Publish puts the text of Origins into the public message of Result.
	Publish struct{}
	// Match decides by the text of Origins, comparing it with Phrases.
	Match struct {
		// Incidental is whether it is in a helper that takes any text, and has phrases of its own.
		Incidental bool
	}
	// Define defines an action that can fail with Origins. Phrases holds the name of a flow.
	Define struct {
		Action Action
		// At is the call that hands it to Genkit, in a helper or not.
		At Place
	}
	// Serve hands the flows in Origins to the handler that answers clients.
	Serve struct {
		// ReturnsErrors is whether it leaves the answer to a failure to its caller.
		ReturnsErrors bool
	}
	// Answer is a branch of the program's own handler for the failures in Origins.
	Answer struct{ Function string }
	// Examine looks for a status or a sentinel in Origins.
	Examine struct {
		// Code is the test as written, and Function the one that it stands in.
		Code, Function string
		// Found is what an error is that passes the test.
		Found Narrowing
	}
)

// An Action is a kind of function that Genkit runs.
type Action string

// The actions.
const (
	Flow       Action = "flow"
	Tool       Action = "tool"
	Model      Action = "model"
	Middleware Action = "model middleware"
	Embedder   Action = "embedder"
	Retriever  Action = "retriever"
	// ContextProvider runs before a flow that Genkit's handler serves.
	ContextProvider Action = "context provider"
	Evaluator       Action = "evaluator"
	Resource        Action = "resource"
	Agent           Action = "agent"
	// OtherAction is one that is made with package core.
	OtherAction Action = "action"
	// ToolMiddleware wraps the calls of tools. GenerateMiddleware wraps a whole generation, or makes the hooks for one.
	ToolMiddleware     Action = "tool middleware"
	GenerateMiddleware Action = "middleware"
)

// EveryAgent is the place of a value that can be any agent of the program.
var EveryAgent = Place{File: "every agent"}

// IsServable reports whether Genkit's handler can take the action's input from a client.
func (a Action) IsServable() bool { return a == Flow || a == Tool || a == Agent || a == OtherAction }

// IsProvider reports whether the action's failures are those of a provider.
func (a Action) IsProvider() bool { return a == Model || a == Embedder || a == Retriever }

func (Flatten) Note() string  { return "it is turned into text here" }
func (Relabel) Note() string  { return "it gets another status here" }
func (Publish) Note() string  { return "it is made public here" }
func (Match) Note() string    { return "its text is matched here" }
func (Send) Note() string     { return "its text is sent here" }
func (d Define) Note() string { return "it leaves the " + string(d.Action) + " defined here" }
func (Serve) Note() string    { return "clients are answered here" }
func (Answer) Note() string   { return "this handler answers it" }
func (Examine) Note() string  { return "it is tested here" }

func (f Flatten) IsAlike(other Detail) bool { return other == Detail(f) }
func (Relabel) IsAlike(Detail) bool         { return false }
func (Publish) IsAlike(Detail) bool         { return false }
func (Match) IsAlike(Detail) bool           { return true }
func (s Send) IsAlike(other Detail) bool    { return other == Detail(s) }
func (Define) IsAlike(Detail) bool          { return false }

func init() {
	for _, detail := range []Detail{Flatten{}, Relabel{}, Publish{}, Match{}, Send{}, Define{}, Serve{}, Answer{}, Examine{}} {
		codec.Register(detail)
	}
}
