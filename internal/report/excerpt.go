package report

import (
	"math"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

const (
	ellipsis = "..."
	tab      = "    "
	// minRoom is the least width of code worth showing, however narrow the screen.
	minRoom = 30
)

// An excerptLine is a line of code, cut around the part that matters.
type excerptLine struct{ before, marked, after string }

// fit makes lines printable, removes the indentation that they share, and cuts
// each to room columns around its marked part.
func fit(lines []excerptLine, room int) []excerptLine {
	fitted := make([]excerptLine, len(lines))
	shared := math.MaxInt
	for i, line := range lines {
		fitted[i] = excerptLine{printableCode(line.before), printableCode(line.marked), printableCode(line.after)}
		if text := fitted[i].before + fitted[i].marked + fitted[i].after; strings.TrimSpace(text) != "" {
			shared = min(shared, len(text)-len(strings.TrimLeft(text, " ")))
		}
	}
	for i, line := range fitted {
		fitted[i] = line.dedent(shared).crop(max(room, minRoom))
	}
	return fitted
}

func printableCode(code string) string {
	return Printable(strings.ReplaceAll(code, "\t", tab))
}

func (l excerptLine) dedent(spaces int) excerptLine {
	for _, part := range []*string{&l.before, &l.marked, &l.after} {
		n := min(spaces, len(*part))
		*part, spaces = (*part)[n:], spaces-n
	}
	return l
}

// crop gives the marked part what it needs of the room, up to most of it, and
// shares the rest between its two sides.
func (l excerptLine) crop(room int) excerptLine {
	const leastSide = 8
	l.marked = keepStart(l.marked, room-min(width(l.before), leastSide)-min(width(l.after), leastSide))
	room -= width(l.marked)
	l.before = keepEnd(l.before, room-min(width(l.after), room/2))
	l.after = keepStart(l.after, room-width(l.before))
	return l
}

func keepStart(text string, room int) string {
	if width(text) <= room {
		return text
	}
	return strings.Join(take(graphemes(text), room-len(ellipsis)), "") + ellipsis
}

func keepEnd(text string, room int) string {
	if width(text) <= room {
		return text
	}
	clusters := graphemes(text)
	slices.Reverse(clusters)
	clusters = take(clusters, room-len(ellipsis))
	slices.Reverse(clusters)
	return ellipsis + strings.Join(clusters, "")
}

// take returns as many of the first clusters as fit in room columns.
func take(clusters []string, room int) []string {
	for i, cluster := range clusters {
		if room -= width(cluster); room < 0 {
			return clusters[:i]
		}
	}
	return clusters
}

func graphemes(text string) []string {
	var clusters []string
	for g := uniseg.NewGraphemes(text); g.Next(); {
		clusters = append(clusters, g.Str())
	}
	return clusters
}

// width is the number of columns that text takes on a terminal.
func width(text string) int { return uniseg.StringWidth(text) }
