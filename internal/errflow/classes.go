package errflow

import (
	"math/bits"
	"slices"

	"github.com/statuslint/statuslint/internal/genkit"
)

// Classes is a set of the ways in which a call can end. They are few enough to
// fit a word, so what a condition or a predicate lets through is computed
// exactly. The low bits are Genkit's statuses.
type Classes uint64

const (
	classNil    Classes = 1 << genkit.OK
	AnyStatus   Classes = (1<<genkit.StatusCount - 1) &^ classNil // every status but OK
	classPlain  Classes = 1 << genkit.StatusCount
	classCancel         = classPlain << 1
	classExpiry         = classPlain << 2
	anyContext          = classCancel | classExpiry

	firstHTTPBit         = int(genkit.StatusCount) + 3
	anyHTTP      Classes = (1<<len(httpCodes) - 1) << firstHTTPBit
	httpSuccess  Classes = (1<<4 - 1) << firstHTTPBit
	httpFailure          = anyHTTP &^ httpSuccess

	anyError = AnyStatus | classPlain | anyContext | httpFailure
	anyClass = anyError | classNil | httpSuccess
)

// httpCodes have a class each: a response with that code, or an unclassified
// error made from one. 304, 418 and 507 stand for the rest of their hundreds.
var httpCodes = [...]int{200, 201, 202, 204, 304, 400, 401, 403, 404, 408, 409, 410, 418, 422, 429, 500, 502, 503, 504, 507}

// StatusClasses returns the set of the given statuses.
func StatusClasses(statuses ...genkit.Status) (set Classes) {
	for _, s := range statuses {
		set |= 1 << s
	}
	return set
}

// HTTPClasses returns the set of the given HTTP codes.
func HTTPClasses(codes ...int) (set Classes) {
	for _, code := range codes {
		i := slices.Index(httpCodes[:], code)
		if i < 0 {
			i = slices.Index(httpCodes[:], [...]int{200, 200, 200, 304, 418, 507}[min(max(code/100, 0), 5)])
		}
		set |= 1 << (firstHTTPBit + i)
	}
	return set
}

// Statuses lists the statuses in the set.
func (c Classes) Statuses() (statuses []genkit.Status) {
	for rest := c & AnyStatus; rest != 0; rest &= rest - 1 {
		statuses = append(statuses, genkit.Status(bits.TrailingZeros64(uint64(rest))))
	}
	return statuses
}

// HTTPCodes lists the HTTP codes in the set.
func (c Classes) HTTPCodes() (codes []int) {
	for i, code := range httpCodes {
		if c&(1<<(firstHTTPBit+i)) != 0 {
			codes = append(codes, code)
		}
	}
	return codes
}

// Answered returns the statuses that status.Of gives for the errors in the set.
func (c Classes) Answered() Classes {
	answered := c & AnyStatus
	if c&classCancel != 0 {
		answered |= StatusClasses(genkit.Cancelled)
	}
	if c&classExpiry != 0 {
		answered |= StatusClasses(genkit.DeadlineExceeded)
	}
	if c&(classPlain|httpFailure) != 0 {
		answered |= StatusClasses(genkit.Internal)
	}
	return answered
}

// A Narrowing is what the conditions on a path have established about an error.
type Narrowing struct {
	// May holds the classes that can get here. Sure leaves out those that
	// would have to pass a test that could not be followed.
	May, Sure Classes
	// Matched is whether the code has recognised the error, so that what it does here is meant for it.
	Matched bool
	// Public is whether the message is one that a client may read.
	Public bool
	// Is and Not hold the IDs of errors that errors.Is has found, and has ruled out.
	Is, Not []string
}

func only(classes Classes) Narrowing { return Narrowing{May: classes, Sure: classes} }

func except(classes Classes) Narrowing { return only(anyClass &^ classes) }

func (n Narrowing) matched() Narrowing {
	n.Matched = true
	return n
}

// maxIdentities bounds the lists of error IDs.
const maxIdentities = 16

// and returns what holds after both n and m.
func (n Narrowing) and(m Narrowing) Narrowing {
	return Narrowing{
		May: n.May & m.May, Sure: n.Sure & m.Sure,
		Matched: n.Matched || m.Matched, Public: n.Public || m.Public,
		Is: union(n.Is, m.Is, maxIdentities), Not: union(n.Not, m.Not, maxIdentities),
	}
}

// or returns what holds after either n or m.
func (n Narrowing) or(m Narrowing) Narrowing {
	// A path that no error takes says nothing about errors.
	if n.May&^classNil == 0 {
		n, m = m, n
	}
	if m.May&^classNil == 0 {
		n.May, n.Sure = n.May|m.May, n.Sure|m.Sure
		return n
	}
	return Narrowing{
		May: n.May | m.May, Sure: n.Sure | m.Sure,
		Matched: n.Matched && m.Matched, Public: n.Public && m.Public,
		Is: intersection(n.Is, m.Is), Not: intersection(n.Not, m.Not),
	}
}

func (n Narrowing) equal(m Narrowing) bool {
	return n.May == m.May && n.Sure == m.Sure && n.Matched == m.Matched && n.Public == m.Public &&
		slices.Equal(n.Is, m.Is) && slices.Equal(n.Not, m.Not)
}

// union appends to a copy of a what it lacks of b, up to limit. It returns a
// itself if that is nothing.
func union[T comparable](a, b []T, limit int) []T {
	a = slices.Clip(a)
	for _, element := range b {
		if len(a) < limit && !slices.Contains(a, element) {
			a = append(a, element)
		}
	}
	return a
}

func intersection(a, b []string) []string {
	return filter(a, func(id string) bool { return slices.Contains(b, id) })
}

// filter returns the elements that keep accepts, and list itself if that is all.
func filter[T any](list []T, keep func(T) bool) []T {
	drop := func(element T) bool { return !keep(element) }
	if !slices.ContainsFunc(list, drop) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), drop)
}
