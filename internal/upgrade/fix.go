package upgrade

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/fix"
)

// KeepPublic returns a function that changes the migration of each core.NewError whose message is harmless to status.PublicErrorf.
func KeepPublic(changes []Change) func(finding.Finding) finding.Finding {
	return func(f finding.Finding) finding.Finding {
		isHarmless := func(c Change) bool {
			return c.Message == Harmless && c.at.Filename == f.Span.File && c.at.Line == f.Span.EndLine && c.at.Column == f.Span.EndColumn
		}
		if f.Fix == nil || !slices.ContainsFunc(changes, isHarmless) {
			return f
		}
		public := *f.Fix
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

// Moves returns the line that each has become after some edits.
func Moves(edited []fix.Change) func(file string, line int) int {
	lines := map[string][]int{}
	for _, c := range edited {
		before := string(c.Before)
		moved := make([]int, strings.Count(before, "\n")+2)
		for _, e := range udiff.Lines(before, string(c.After)) {
			next := 1 + strings.Count(before[:e.End], "\n")
			moved[min(next, len(moved)-1)] += strings.Count(e.New, "\n") - strings.Count(before[e.Start:e.End], "\n")
		}
		for i := 1; i < len(moved); i++ {
			moved[i] += moved[i-1] + 1
		}
		lines[c.Path] = moved
	}
	return func(file string, line int) int {
		if line < len(lines[file]) {
			return lines[file][line]
		}
		return line
	}
}
