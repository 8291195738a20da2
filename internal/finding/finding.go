// Package finding holds a check's result in a form that needs no syntax tree,
// so that it can be cached, compared, printed and applied.
package finding

import (
	"cmp"
	"path/filepath"
	"slices"
)

// A Finding is one mistake at one place.
type Finding struct {
	Check   string
	Span    Span
	Message string
	// Warning is whether the settings keep it from failing the run.
	Warning bool
	// Latent is whether the program is shown to have nobody whom the mistake harms yet.
	Latent bool
	// Related is the path from the status's origin, past the finding, to whoever receives the error.
	Related []Related
	Fix     *Fix

	// Scope names the enclosing declaration and Code holds the tokens of the
	// offending code. They identify a finding after lines move or its message
	// is reworded.
	Scope string
	Code  string

	// Calls holds the findings at the calls of a helper that this one, in the helper, stands for.
	// IsOnlyOfCalls is whether it would not stand without them.
	Calls         []Finding
	IsOnlyOfCalls bool

	// Question is set while the finding waits for the whole program to decide it. It has no message yet.
	Question any
}

// A Span is a range of source. File is absolute. Lines and columns start at 1,
// columns count bytes, and the end is exclusive.
type Span struct {
	File               string
	Line, Column       int
	EndLine, EndColumn int
}

// Related is one step on the way to a finding.
type Related struct {
	Span    Span
	Message string
}

// A Fix is a set of edits to the finding's file, applied together or not at all.
type Fix struct {
	Message string
	Safe    bool
	Edits   []Edit
	// Declares names the functions that it adds to the package. Another file must not get them too.
	Declares []string

	// The rest is nil once the finding is decided.

	// Precaution holds further edits, for the whole program to ask for.
	Precaution []Edit
	// Needs are what the whole program must be like for the fix to be right. If it is not, Else is tried.
	Needs []any
	Else  *Fix
}

// Declarations holds the file that gets each function which fixes add, by folder and name.
type Declarations map[[2]string]string

// Admit reports whether the fix of a finding adds no function that an admitted one adds to another file of its package.
func (d Declarations) Admit(f Finding) bool {
	dir := filepath.Dir(f.Span.File)
	if slices.ContainsFunc(f.Fix.Declares, func(name string) bool { return cmp.Or(d[[2]string{dir, name}], f.Span.File) != f.Span.File }) {
		return false
	}
	for _, name := range f.Fix.Declares {
		d[[2]string{dir, name}] = f.Span.File
	}
	return true
}

// An Edit replaces the bytes [Start, End) of Span.File, as they are on disk.
// NewText ends its lines with LF, whatever the file uses.
type Edit struct {
	Span       Span
	Start, End int
	NewText    string
}

// Compare orders findings by position, then by check and message.
func Compare(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(a.Span.File, b.Span.File),
		cmp.Compare(a.Span.Line, b.Span.Line),
		cmp.Compare(a.Span.Column, b.Span.Column),
		cmp.Compare(a.Check, b.Check),
		cmp.Compare(a.Message, b.Message),
	)
}

// Unique sorts findings in place, and returns them without duplicates.
func Unique(findings []Finding) []Finding {
	slices.SortStableFunc(findings, Compare)
	return slices.CompactFunc(findings, func(a, b Finding) bool { return Compare(a, b) == 0 })
}
