package errflow

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/statuslint/statuslint/internal/genkit"
)

// A Kind says what an origin can do for a status.
type Kind uint8

// The kinds, from the least to the most that can be lost.
const (
	Plain      Kind = iota // cannot carry a status
	Unknown                // could not be followed
	Context                // can be a cancellation or a deadline
	Classified             // has a status, perhaps one picked at run time
)

// A Place is a position that means the same in every process.
type Place struct {
	File         string
	Line, Column int
}

// A Step is a place that an error passed.
type Step struct {
	Place Place
	Note  string
	node  ast.Node
}

// NewStep makes a step in the package at hand.
func NewStep(fset *token.FileSet, node ast.Node, note string) Step {
	at := fset.Position(node.Pos())
	return Step{Place: Place{at.Filename, at.Line, at.Column}, Note: note, node: node}
}

// Node is the step's syntax, or nil if it lies in another package.
func (s Step) Node() ast.Node { return s.node }

// A Sentinel is a *status.Sentinel. Before Genkit had them, base sentinels
// stand for the statuses.
type Sentinel struct {
	// PackagePath, PackageName and Name locate its variable. All are empty for
	// a base sentinel and for one that is in no package-level variable.
	PackagePath, PackageName, Name string

	Status genkit.Status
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

// An Origin is one thing that an error can be, and where it came from. Origins
// are shared and never change.
type Origin struct {
	// Narrowing.May is the view of status.Of.
	Narrowing
	// Matches and Reaches are the view of errors.Is: the IDs of what it surely
	// finds, nearest first, and of what it may find. Open means it may find anything.
	Matches, Reaches []string
	Open             bool

	// Made is the kind before any narrowing.
	Made Kind
	// Sentinel is nil if there is none, or if it is picked at run time.
	Sentinel *Sentinel
	// Bare marks a sentinel with no *status.Error around it.
	Bare bool
	// IsVariable marks an error that is read straight from a package-level variable.
	IsVariable bool
	// UserFacing marks a core.UserFacingError.
	UserFacing bool
	// Unlikely marks an unknown error that has given no sign of a status, such as
	// that of an interface whose implementations are known. It also marks a
	// cancellation that is just one of the ways in which a foreign call can fail.
	Unlikely bool
	// AtRunTime marks the error of an action, whose status a plugin picks.
	AtRunTime bool
	// Format is the format of the message, where it is known.
	Format string

	// Provider names the SDK's error type, or is [HTTPResponse], if an HTTP
	// status is at hand but not classified.
	Provider string
	// Parsing marks an error that comes from parsing or validating something.
	Parsing bool
	// Rejects holds the parameters that alone decide whether this plain error is returned.
	Rejects Params

	// Source names what the code at hand got the error from, such as "store.Find".
	Source string
	// Trail starts where the error was made.
	Trail []Step

	// Param, counted from 1, makes the origin stand for whatever a caller
	// passes: its errors or, with AsText, the errors whose text it holds.
	Param  int
	AsText bool
	// Loose marks a parameter that need not be an error at all.
	Loose bool
	// StatusParam, counted from 1, is the parameter that holds the sentinel or status name.
	StatusParam int
}

// HTTPResponse is the Provider of an error made from a response's status code.
const HTTPResponse = "an HTTP response"

// Kind is the origin's kind where it is used.
func (o *Origin) Kind() Kind {
	switch {
	case o.AsText || o.Loose || o.May&(AnyStatus|anyContext) == 0:
		return Plain
	case o.May&AnyStatus == 0:
		return Context
	case o.May&^AnyStatus == 0:
		return Classified
	}
	return o.Made
}

// Status returns the origin's status if it can have but one.
func (o *Origin) Status() (genkit.Status, bool) {
	if statuses := o.May.Statuses(); len(statuses) == 1 && o.May&^AnyStatus == 0 {
		return statuses[0], true
	}
	return genkit.Unknown, false
}

// HasHTTPStatus reports whether o is a response, or an error whose HTTP status the code can see.
func (o *Origin) HasHTTPStatus() bool { return o.Provider != "" || o.May&^anyHTTP == 0 }

// IsSubtypeOf reports whether errors.Is finds the sentinel parent wherever it finds the sentinel o.
func (o *Origin) IsSubtypeOf(parent *Origin) bool {
	return len(parent.Matches) > 0 && slices.Index(o.Matches, parent.Matches[0]) > 0
}

// LocalNode is the first step of the trail that lies in the package at hand.
func (o *Origin) LocalNode() ast.Node {
	for _, step := range o.Trail {
		if step.node != nil {
			return step.node
		}
	}
	return nil
}

// Strongest returns the first origin of the highest kind, preferring one whose
// status is known. It returns nil if there is none.
func Strongest(origins []*Origin) (best *Origin) {
	rank := func(o *Origin) int {
		if s, ok := o.Status(); ok && s.HTTPCode() != 500 {
			return int(Classified) + 1
		}
		return int(o.Kind())
	}
	for _, o := range origins {
		if best == nil || rank(o) > rank(best) {
			best = o
		}
	}
	return best
}

func (o *Origin) with(change func(*Origin)) *Origin {
	changed := *o
	change(&changed)
	return &changed
}

func (o *Origin) samePlace(p *Origin) bool {
	if len(o.Trail) == 0 || len(p.Trail) == 0 {
		return len(o.Trail) == len(p.Trail)
	}
	a, b := &o.Trail[0].Place, &p.Trail[0].Place
	return a.Line == b.Line && a.Column == b.Column && a.File == b.File // the cheap ones first: this is the hottest comparison
}

// same reports whether both describe one error, however they were narrowed.
func (o *Origin) same(p *Origin) bool {
	return o == p || o.samePlace(p) && o.Made == p.Made && o.Param == p.Param && o.AsText == p.AsText &&
		o.Unlikely == p.Unlikely && o.Provider == p.Provider && o.identity() == p.identity()
}

func (o *Origin) identity() string {
	if len(o.Matches) == 0 {
		return ""
	}
	return o.Matches[0]
}

// maxTrail bounds a trail. Beyond it the last step is replaced.
const maxTrail = 6

func (o *Origin) through(step Step, source string) *Origin {
	return o.with(func(o *Origin) {
		o.Trail = append(slices.Clip(o.Trail[:min(len(o.Trail), maxTrail-1)]), step)
		o.Source, o.IsVariable = source, len(o.Trail) == 1 && len(o.Matches) > 0
	})
}

// narrow returns what is left of o under n, or nil.
func (o *Origin) narrow(n Narrowing) *Origin {
	if o.AsText {
		return o
	}
	for _, id := range n.Is {
		if slices.Contains(o.Not, id) {
			return nil
		}
		if slices.Contains(o.Matches, id) || slices.Contains(o.Reaches, id) {
			// It may be found in a cause, whose status is not the error's.
			n.May, n.Sure = n.May|o.May, n.Sure|o.May
		} else if !o.Open {
			return nil
		}
	}
	for _, id := range n.Not {
		if slices.Contains(o.Matches, id) || slices.Contains(o.Is, id) {
			return nil
		}
	}
	narrowed := o.and(n)
	if narrowed.May == 0 {
		return nil
	}
	if narrowed.equal(o.Narrowing) {
		return o
	}
	return o.with(func(o *Origin) { o.Narrowing = narrowed })
}

// mapOrigins applies change to each origin, and drops those that become nil.
func mapOrigins(origins []*Origin, change func(*Origin) *Origin) []*Origin {
	var changed []*Origin
	for _, o := range origins {
		if o = change(o); o != nil {
			changed = append(changed, o)
		}
	}
	return changed
}

func narrowOrigins(origins []*Origin, n Narrowing) []*Origin {
	return mapOrigins(origins, func(o *Origin) *Origin { return o.narrow(n) })
}

// The bounds of a set of origins. Further plain origins are left out, and any
// others become the one origin tooMany.
const (
	maxPlainOrigins = 16
	maxOrigins      = 64
)

var tooMany = &Origin{Narrowing: only(anyError), Made: Unknown, Open: true, Source: "more sources than can be followed"}

// joinOrigins returns the union, and whether it differs from a.
func joinOrigins(a, b []*Origin) ([]*Origin, bool) {
	joined, changed := a, false
	own := func() {
		if !changed {
			joined, changed = slices.Clone(a), true
		}
	}
	for j, o := range b {
		if j < len(joined) && joined[j] == o {
			continue // the usual case, when both come from one variable
		}
		i := slices.IndexFunc(joined, o.same)
		if i < 0 && o.isRoutine() && countRoutine(joined) >= maxPlainOrigins {
			continue
		}
		if i < 0 && len(joined) >= maxOrigins {
			o = tooMany
			i = slices.IndexFunc(joined, o.same)
		}
		if i < 0 {
			own()
			joined = append(joined, o)
		} else if either := joined[i].orOrigin(o); either != joined[i] {
			own()
			joined[i] = either
		}
	}
	return joined, changed
}

// orOrigin joins two views of the same error, and returns o itself if it covers p.
func (o *Origin) orOrigin(p *Origin) *Origin {
	narrowing, rejects := o.or(p.Narrowing), o.Rejects|p.Rejects
	if o.Rejects == 0 || p.Rejects == 0 {
		rejects = 0
	}
	if narrowing.equal(o.Narrowing) && rejects == o.Rejects {
		return o
	}
	return o.with(func(o *Origin) { o.Narrowing, o.Rejects = narrowing, rejects })
}

func allOrigins(lists ...[]*Origin) (all []*Origin) {
	for _, list := range lists {
		all, _ = joinOrigins(all, list)
	}
	return all
}

// isRoutine reports whether o is a plain error that no check looks for.
func (o *Origin) isRoutine() bool {
	return o.Made == Plain && o.Param == 0 && o.Provider == "" && o.Rejects == 0
}

func countRoutine(origins []*Origin) (count int) {
	for _, o := range origins {
		if o.isRoutine() {
			count++
		}
	}
	return count
}
