package upgrade

import (
	"go/token"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/finding"
)

// mayKeep reports whether a finding is of a call that may become public, and has a fix that can do so.
func (c Change) mayKeep(f finding.Finding) bool {
	return f.Fix != nil && slices.ContainsFunc(c.harmless, func(at token.Position) bool {
		return at.Filename == f.Span.File && at.Line == f.Span.EndLine && at.Column == f.Span.EndColumn
	}) && (f.Fix.Safe || len(f.Related) == 0)
}

// KeepPublic returns a function that changes the migration of each core.NewError whose message is harmless to status.PublicErrorf.
func KeepPublic(changes []Change) func(finding.Finding) finding.Finding {
	return func(f finding.Finding) finding.Finding {
		if !slices.ContainsFunc(changes, func(c Change) bool { return c.mayKeep(f) }) {
			return f
		}
		// Unless a receiver is named, all that is in doubt is whether the call is given an error or an odd status. It has been seen not to be.
		public := *f.Fix
		public.Safe = true
		public.Edits = slices.Clone(public.Edits)
		for i, e := range public.Edits {
			if qualifier, ok := strings.CutSuffix(e.NewText, "Errorf"); ok && e.Span == f.Span {
				public.Edits[i].NewText = qualifier + "PublicErrorf"
			}
		}
		f.Fix = &public
		return f
	}
}
