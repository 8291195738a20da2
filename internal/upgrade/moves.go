package upgrade

import (
	"cmp"
	"fmt"
	"go/scanner"
	"go/token"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/statuslint/statuslint/internal/fix"
)

// Unmoved is the move of code that has not been edited.
func Unmoved(at token.Position) int { return at.Line }

// Moves returns the line that each position has got to after the migration. It goes by tokens, since gofmt may have moved any line.
func Moves(edited []fix.Change) func(token.Position) int {
	lines := map[string]map[int]int{}
	for _, c := range edited {
		lines[c.Path] = map[int]int{}
		before, after := sectionsOf(c.Before), sectionsOf(c.After)
		for i := range min(len(before), len(after)) {
			before[i].match(after[i], lines[c.Path])
		}
	}
	return func(at token.Position) int { return cmp.Or(lines[at.Filename][at.Offset], at.Line) }
}

// A section is the tokens from one "func" or "return" to the next, which a migration neither adds nor removes. Its text has a line for each.
type section struct {
	text   []byte
	starts []int
	places []token.Position
}

func sectionsOf(source []byte) []*section {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	s.Init(file, source, nil, 0)
	sections := []*section{{}}
	for pos, kind, literal := s.Scan(); kind != token.EOF; pos, kind, literal = s.Scan() {
		if kind == token.FUNC || kind == token.RETURN {
			sections = append(sections, new(section))
		}
		if last := sections[len(sections)-1]; kind != token.SEMICOLON {
			last.starts, last.places = append(last.starts, len(last.text)), append(last.places, file.Position(pos))
			last.text = fmt.Appendf(last.text, "%s %q\n", kind, literal)
		}
	}
	return sections
}

// match records the line in the new section of each token, by its offset in the old file.
func (s *section) match(now *section, lines map[int]int) {
	edits, growth := udiff.Lines(string(s.text), string(now.text)), 0
	for i, start := range s.starts {
		for ; len(edits) > 0 && edits[0].End <= start; edits = edits[1:] {
			growth += len(edits[0].New) - (edits[0].End - edits[0].Start)
		}
		if len(edits) > 0 {
			start = min(start, edits[0].Start)
		}
		j, _ := slices.BinarySearch(now.starts, start+growth)
		lines[s.places[i].Offset] = now.places[min(j, len(now.places)-1)].Line
	}
}
