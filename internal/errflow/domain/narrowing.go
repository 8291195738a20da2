package domain

import "slices"

// A Narrowing is what the conditions on a path have established about an error.
type Narrowing struct {
	// May holds the classes that can get here. Sure leaves out those that
	// would have to pass a test that could not be followed.
	May, Sure Classes
	// IfBare holds the classes for which the opposite is true of an error that has a sentinel and no status error around it.
	IfBare Classes
	// Matched is whether the code has recognised the error, so that what it does here is meant for it.
	Matched bool
	// Tested is whether any test on the way may have told it from other errors, whichever branch it took.
	Tested bool
	// Public is whether the message is one that a client may read.
	Public bool
	// Is and Not hold the IDs of errors that errors.Is has found, and has ruled out.
	Is, Not []string
}

// TypeID stands among the IDs of errors for a type that errors.As looks for.
func TypeID(name string) string { return "type " + name }

// PublicID stands among them for any error whose message a client may read.
const PublicID = "public message"

// ContextAlive tags an error after which the code has found that its context has not ended.
var ContextAlive = TagKind{Name: "context alive"}

// MaxIdentities bounds the lists of error IDs.
const MaxIdentities = 16

// Only lets the given classes through.
func Only(classes Classes) Narrowing { return Narrowing{May: classes, Sure: classes} }

// Except lets all but the given classes through.
func Except(classes Classes) Narrowing { return Only(AnyClass &^ classes) }

// Recognised returns n with Matched set.
func (n Narrowing) Recognised() Narrowing {
	n.Matched = true
	return n
}

// And returns what holds after both n and m.
func (n Narrowing) And(m Narrowing) Narrowing {
	return Narrowing{
		May: n.May & m.May, Sure: n.Sure & m.Sure, IfBare: n.May&m.May ^ n.bare()&m.bare(),
		Matched: n.Matched || m.Matched, Tested: n.Tested || m.Tested, Public: n.Public || m.Public,
		Is: Union(n.Is, m.Is, MaxIdentities), Not: Union(n.Not, m.Not, MaxIdentities),
	}
}

// Or returns what holds after either n or m.
func (n Narrowing) Or(m Narrowing) Narrowing {
	either := Narrowing{
		Matched: n.Matched && m.Matched, Tested: n.Tested || m.Tested, Public: n.Public && m.Public,
		Is: intersection(n.Is, m.Is), Not: intersection(n.Not, m.Not),
	}
	// A path that no error takes says nothing about errors.
	switch isEmpty := func(n Narrowing) bool { return (n.May|n.IfBare)&^NilClass == 0 }; {
	case isEmpty(n) && isEmpty(m):
		either = Narrowing{}
	case isEmpty(n):
		either = m
	case isEmpty(m):
		either = n
	}
	either.May, either.Sure, either.IfBare = n.May|m.May, n.Sure|m.Sure, (n.May|m.May)^(n.bare()|m.bare())
	return either
}

// bare returns the classes that can get here as a sentinel with no status error.
func (n Narrowing) bare() Classes { return n.May ^ n.IfBare }

func (n Narrowing) equal(m Narrowing) bool {
	return n.May == m.May && n.IfBare == m.IfBare && n.Sure == m.Sure && n.Matched == m.Matched && n.Tested == m.Tested && n.Public == m.Public &&
		slices.Equal(n.Is, m.Is) && slices.Equal(n.Not, m.Not)
}

// RPCErrorTest returns what an error is if it holds an RPC library's error, and if it does not.
// The classes do not tell such errors from other plain ones, and what the code
// goes on to read from one is not followed, so only what is sure changes.
func RPCErrorTest() (found, missed Narrowing) {
	missed = Narrowing{May: AnyClass, Sure: AnyClass &^ (PlainClass | HTTPFailure)}
	return Narrowing{May: AnyClass, Matched: true}, missed
}

// TellsApart reports whether a narrowing says more of an error than whether it is nil.
func (n Narrowing) TellsApart() bool {
	return n.May != NilClass && (n.Sure&AnyError != AnyError || n.Matched || len(n.Is)+len(n.Not) > 0)
}
