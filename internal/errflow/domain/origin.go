package domain

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/codes"
)

// A Kind says what an origin can do for a status.
type Kind uint8

// The kinds, from the least to the most that can be lost.
const (
	Plain      Kind = iota // cannot carry a status
	Unknown                // not followed, or not yet
	Context                // can be a cancellation or a deadline
	Classified             // has a status, perhaps one picked at run time
)

// An Origin is one thing that an error can be, and where it came from.
type Origin struct {
	// Narrowing says which statuses it can have here.
	Narrowing
	Identity
	Provenance
	Placeholder
	Wording
	// Tags are what trackers have noted about it.
	Tags []Tag

	// Source names what the code at hand got the error from, such as "store.Find".
	Source string
	// Trail starts where the error was made.
	Trail []Step
}

// An Identity is what errors.Is finds in an error.
type Identity struct {
	// Matches holds the IDs of what it surely finds, nearest first, and MayMatch of what it may find.
	Matches, MayMatch []string
	MayMatchAny       bool
	// HasCause is whether it wraps another error, of which errors.As may find the type.
	HasCause bool
	// MayBeConverted is whether a status error may have been put around it that changes nothing else.
	MayBeConverted bool
	// IsWrapped is whether an error with no status is sure to have been put around it.
	IsWrapped bool
}

// A Provenance says how an error was made.
type Provenance struct {
	// Made is the kind before any narrowing.
	Made Kind
	// Sentinel is nil if there is none, or if it is picked at run time.
	Sentinel *Sentinel
	// Format is the format of the message, where it is known.
	Format string
	// Provider names an SDK's error type, or is [HTTPResponse], if the error
	// has an HTTP code that has not been turned into a status.
	Provider string

	// Bare marks a sentinel with no status error around it.
	Bare bool
	// ByUnwrap marks an error of the user's type that has its status from such a sentinel.
	ByUnwrap bool
	// IsVariable marks an error that is read straight from a package-level variable.
	IsVariable bool
	// UserFacing marks the old API's public error, which is a type of its own.
	UserFacing bool
	// AtRunTime marks the error of an action, whose status a plugin picks.
	AtRunTime bool
	// Incidental marks a cancellation that is just one of the ways in which a foreign call can fail.
	Incidental bool
	// Lossy marks a plain error that holds only the text of one that may have a status or an HTTP code.
	Lossy bool
	// External marks an unknown error that comes from outside the program.
	External bool
	// IsFlow marks what is no error itself, but the flow defined at the trail's start, or its result.
	IsFlow bool
	// Outlet is set for what is no error, but the mark of a function whose output goes to clients.
	Outlet Outlet
}

// HTTPResponse is the Provider of an error made from a response's status code.
const HTTPResponse = "an HTTP response"

// A Sentinel is a value that errors.Is tells statuses by. Where the API has
// none, base sentinels stand for the statuses.
type Sentinel struct {
	// PackagePath, PackageName and Name locate its variable. All are empty for
	// a base sentinel and for one that is in no package-level variable.
	PackagePath, PackageName, Name string

	Status codes.Status
	Label  string
	IsBase bool
}

func (s *Sentinel) String() string {
	switch {
	case s.IsBase:
		return "status." + s.Status.SentinelName()
	case s.Name == "":
		return "a subtype of status." + s.Status.SentinelName()
	}
	return s.PackageName + "." + s.Name
}

// BaseSentinel is the origin of the sentinel that stands for a whole status.
func BaseSentinel(s codes.Status) *Origin {
	if s == codes.OK {
		s = codes.Unknown
	}
	return &Origin{
		Narrowing: Only(StatusClasses(s)), Identity: Identity{Matches: []string{s.String()}},
		Provenance: Provenance{Made: Classified, Bare: true, Sentinel: &Sentinel{Status: s, Label: s.Label(), IsBase: true}},
	}
}

// NewOrigin makes an error of a kind, in which errors.Is may find anything.
func NewOrigin(made Kind, classes Classes, source string, trail ...Step) *Origin {
	return &Origin{Narrowing: Only(classes), Identity: Identity{MayMatchAny: true}, Provenance: Provenance{Made: made}, Source: source, Trail: trail}
}

// Kind is the origin's kind where it is used.
func (o *Origin) Kind() Kind {
	switch {
	case !o.IsError() || o.Keep != KeepAll || o.May&(AnyStatus|AnyContext) == 0:
		return Plain
	case o.May&AnyStatus == 0:
		return Context
	case o.May&^AnyStatus == 0:
		return Classified
	}
	return o.Made
}

// IsError is false for a flow, and for a parameter that is not known to hold an error.
func (o *Origin) IsError() bool {
	return !o.AsText && !o.MayBeNonError && !o.IsFlow && o.Keep != KeepFlows
}

// Status returns the origin's status if it can have but one.
func (o *Origin) Status() (codes.Status, bool) {
	if statuses := o.May.Statuses(); len(statuses) == 1 && o.May&^AnyStatus == 0 && o.IsError() {
		return statuses[0], true
	}
	return codes.Unknown, false
}

// HasOnlySentinel reports whether the error has a status, and errors.As finds no status error in it.
func (o *Origin) HasOnlySentinel() bool { return o.Bare || o.ByUnwrap }

// HasHTTPCode reports whether o is a response, or an error whose HTTP code the program can see.
func (o *Origin) HasHTTPCode() bool { return o.Provider != "" || o.May&^AnyHTTP == 0 }

// IsSubtypeOf reports whether errors.Is finds the sentinel parent wherever it finds the sentinel o.
func (o *Origin) IsSubtypeOf(parent *Origin) bool {
	return len(parent.Matches) > 0 && slices.Index(o.Matches, parent.Matches[0]) > 0
}

// IsOrdinary reports whether o is a plain error that is made somewhere, and has no HTTP code.
func (o *Origin) IsOrdinary() bool {
	return o.Made == Plain && !o.IsPlaceholder() && !o.IsFlow && o.Provider == ""
}

// IsRoutine reports whether o is a plain error that no check looks for.
func (o *Origin) IsRoutine() bool {
	return o.IsOrdinary() && !o.Lossy && !slices.ContainsFunc(o.Tags, func(t Tag) bool { return t.Kind.Notable })
}

// Start is where the error was made, or the zero Place.
func (o *Origin) Start() Place {
	if len(o.Trail) == 0 {
		return Place{}
	}
	return o.Trail[0].Place
}

// With returns a changed copy.
func (o *Origin) With(change func(*Origin)) *Origin {
	changed := *o
	change(&changed)
	return &changed
}

// Through returns the error after one more step, at which it has a new source.
func (o *Origin) Through(step Step, source string) *Origin {
	return o.With(func(o *Origin) {
		o.Trail = extended(o.Trail, step)
		o.Source, o.IsVariable = source, len(o.Trail) == 1 && len(o.Matches) > 0
	})
}

// Same reports whether both describe one error, however they were narrowed.
func (o *Origin) Same(p *Origin) bool {
	return o == p || o.samePlace(p) && o.Made == p.Made && o.Param == p.Param && o.AsText == p.AsText && o.Keep == p.Keep &&
		o.Incidental == p.Incidental && o.IsFlow == p.IsFlow && o.Provider == p.Provider && o.Symbol == p.Symbol && o.ID() == p.ID() && o.sameWrappers(p) &&
		o.Field == p.Field && o.Encoded == p.Encoded && o.Search == p.Search
}

func (o *Origin) samePlace(p *Origin) bool {
	if len(o.Trail) == 0 || len(p.Trail) == 0 {
		return len(o.Trail) == len(p.Trail)
	}
	a, b := &o.Trail[0].Place, &p.Trail[0].Place
	return a.Line == b.Line && a.Column == b.Column && a.File == b.File // the cheap ones first: this is the hottest comparison
}

// ID is the nearest thing that errors.Is surely finds, or "".
func (o *Origin) ID() string {
	if len(o.Matches) == 0 {
		return ""
	}
	return o.Matches[0]
}

// Narrow returns what is left of o under n, or nil.
func (o *Origin) Narrow(n Narrowing) *Origin {
	if o.AsText {
		return o
	}
	if o.MayBeConverted && n.IfBare != 0 {
		n.May |= o.May
	} else if o.HasOnlySentinel() {
		n.May, n.Sure = n.bare(), (n.Sure|n.IfBare)&n.bare()
	}
	if o.Made == Unknown && !o.IsPlaceholder() {
		n.May, n.Sure = n.May|n.IfBare, n.Sure&^n.IfBare
	}
	if !o.IsPlaceholder() {
		n.IfBare = 0
	}
	for _, id := range n.Is {
		if slices.Contains(o.Not, id) {
			return nil
		}
		if slices.Contains(o.Matches, id) || slices.Contains(o.MayMatch, id) {
			// It may be found in a cause, whose status is not the error's.
			n.May, n.Sure = n.May|o.May, n.Sure|o.May
		} else if !o.MayMatchAny {
			return nil
		} else if o.HasCause {
			n.May |= o.May
		}
	}
	for _, id := range n.Not {
		if slices.Contains(o.Matches, id) || slices.Contains(o.Is, id) || id == PublicID && o.Public {
			return nil
		}
	}
	narrowed := o.And(n)
	if narrowed.May|narrowed.IfBare == 0 {
		return nil
	}
	if narrowed.equal(o.Narrowing) {
		return o
	}
	return o.With(func(o *Origin) { o.Narrowing = narrowed })
}

// Wrapped returns the error inside one that has no status.
func (o *Origin) Wrapped() *Origin {
	if o.IsWrapped || o.Kind() == Plain {
		return o
	}
	return o.With(func(o *Origin) { o.IsWrapped = true })
}

// WrappedIn returns the error inside others, in which errors.Is or errors.As may find more.
func (o *Origin) WrappedIn(ids ...string) *Origin {
	all := Union(o.MayMatch, ids, MaxIdentities)
	if len(all) == len(o.MayMatch) {
		return o
	}
	return o.With(func(o *Origin) { o.MayMatch = all })
}

// TakeStatus classifies an origin under construction with a sentinel.
func (o *Origin) TakeStatus(sentinel *Origin) {
	o.May, o.Sure, o.MayMatchAny = sentinel.May, sentinel.May, sentinel.MayMatchAny
	o.Sentinel, o.Matches, o.StatusParam = sentinel.Sentinel, sentinel.Matches, sentinel.StatusParam
	if s, ok := o.Status(); ok && len(o.Trail) > 0 {
		o.Trail = slices.Clone(o.Trail)
		o.Trail[0].Note = s.String() + " is made here"
	}
}

// AddCauses lets errors.Is find the causes in an origin under construction.
func (o *Origin) AddCauses(causes []*Origin) {
	for _, cause := range causes {
		o.HasCause = o.HasCause || cause.May != 0
		o.MayMatch = Union(o.MayMatch, slices.Concat(cause.Matches, cause.MayMatch), MaxIdentities)
		o.MayMatchAny = o.MayMatchAny || (cause.MayMatchAny && cause.May&(AnyStatus|AnyContext) != 0)
	}
}
