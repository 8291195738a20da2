package domain

// A Binding says that the program can put errors behind a symbol.
type Binding struct {
	Symbol Symbol
	// Origins is empty for a function that never fails.
	Origins  []*Origin
	Evidence Evidence
	// Assumed marks weak evidence that counts as long as the packages above the
	// symbol's own are not known, because nothing in that package is any better.
	Assumed bool
}

// Evidence says how a binding is known. Of a symbol's bindings, only those with the best count.
type Evidence uint8

// The kinds of evidence, the best first.
const (
	Wired    Evidence = iota // the code converts, stores or passes it
	Fitting                  // a type has the methods of the interface
	Unused                   // nothing can put anything there yet, so it is judged as if anything could
	Exported                 // code outside the program can put something there
)
