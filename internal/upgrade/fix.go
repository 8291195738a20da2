package upgrade

import (
	"bytes"
	"go/token"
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

// Moves returns the line that each position has got to after some edits.
func Moves(edited []fix.Change) func(token.Position) int {
	files, hunks := map[string]fix.Change{}, map[string][]udiff.Edit{}
	for _, c := range edited {
		files[c.Path], hunks[c.Path] = c, udiff.Lines(string(c.Before), string(c.After))
	}
	return func(at token.Position) int {
		file, isEdited := files[at.Filename]
		if !isEdited {
			return at.Line
		}
		// Within changed lines it goes by characters, since gofmt may have broken them.
		offset := shift(hunks[at.Filename], at.Offset, func(hunk udiff.Edit, within int) int {
			return shift(udiff.Strings(string(file.Before[hunk.Start:hunk.End]), hunk.New), within, func(udiff.Edit, int) int { return 0 })
		})
		return 1 + bytes.Count(file.After[:min(offset, len(file.After))], []byte("\n"))
	}
}

// shift returns an offset after some edits. inside places one that lies within an edit.
func shift(edits []udiff.Edit, offset int, inside func(udiff.Edit, int) int) int {
	growth := 0
	for _, e := range edits {
		if e.End <= offset {
			growth += len(e.New) - (e.End - e.Start)
		} else if e.Start <= offset {
			return e.Start + growth + inside(e, offset-e.Start)
		}
	}
	return offset + growth
}
