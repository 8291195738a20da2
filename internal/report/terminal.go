package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/statuslint/statuslint/internal/finding"
)

// A Screen is what the terminal can show.
type Screen struct {
	// Width is in columns; 0 means unknown.
	Width  int
	Colour bool
}

const (
	defaultWidth = 120
	// maxExcerptLines bounds the lines shown of a finding, and of its fix.
	maxExcerptLines = 4
)

// Terminal writes each finding for a person: the line that [Report.Lines]
// gives, the code, the path from the status's origin, and the fix.
func (r Report) Terminal(w io.Writer, screen Screen) error {
	if screen.Width <= 0 {
		screen.Width = defaultWidth
	}
	files := r.sources()
	for _, f := range r.Findings {
		c := card{Finding: f, screen: screen, dir: r.Dir, files: files}
		c.gutter = max(4, len(strconv.Itoa(f.Span.Line+maxExcerptLines))+1)
		c.heading()
		c.code()
		c.path()
		c.fix()
		if _, err := fmt.Fprintln(w, c.out.String()); err != nil {
			return err
		}
	}
	return nil
}

// Summary is the closing count of a report for a person.
func Summary(findings []finding.Finding) string {
	if len(findings) == 0 {
		return "No findings."
	}
	safe, unsafe := CountFixes(findings)
	fixes := []string{Count(safe, "safe fix", "safe fixes"), Count(unsafe, "unsafe fix", "unsafe fixes")}
	if safe > 0 {
		fixes[0] += " (-fix)"
	}
	if unsafe > 0 {
		fixes[1] += " (-fix -unsafe)"
	}
	count := Count(len(findings), "finding", "findings")
	if warnings := CountWarnings(findings); warnings > 0 {
		count += " (" + Count(warnings, "warning", "warnings") + ")"
	}
	return fmt.Sprintf("%s: %s.", count, strings.Join(fixes, ", "))
}

// A card is the text of one finding.
type card struct {
	finding.Finding
	screen Screen
	dir    string
	files  sources
	// gutter is the width of the line numbers.
	gutter int
	out    strings.Builder
}

func (c *card) paint(text string, attributes ...color.Attribute) string {
	if !c.screen.Colour || text == "" {
		return text
	}
	style := color.New(attributes...)
	style.EnableColor()
	return style.Sprint(text)
}

// row writes a line that starts with a line number or nothing, and a sign.
func (c *card) row(number, sign, text string) {
	margin := c.paint(fmt.Sprintf("%*s %s", c.gutter, number, sign), color.FgBlue)
	text = commandInText.Replace(text) // the parts of an excerpt can join to one
	c.out.WriteString(strings.TrimRight(margin+" "+text, " ") + "\n")
}

func (c *card) heading() {
	at := Position(c.dir, c.Span.File, c.Span.Line, c.Span.Column)
	fmt.Fprintf(&c.out, "%s: %s%s %s\n", c.paint(at, color.Bold), c.paint(labels(c.Finding), color.FgYellow), Printable(c.Message), c.paint("("+c.Check+")", color.FgMagenta))
}

func (c *card) code() {
	s := c.Span
	// Without a column, a //line directive has put the finding in another text.
	if s.Column == 0 || c.files.rawLine(s.File, s.Line) == "" {
		return
	}
	var lines []excerptLine
	for number := s.Line; number <= max(s.Line, s.EndLine) && len(lines) <= maxExcerptLines; number++ {
		_, text := c.files.split(s.File, number, 1)
		from, to := len(text)-len(strings.TrimLeft(text, " \t")), len(text)
		if number == s.Line {
			before, _ := c.files.split(s.File, number, s.Column)
			from = len(before)
		}
		if number == s.EndLine {
			before, _ := c.files.split(s.File, number, s.EndColumn)
			to = max(from, len(before))
		}
		lines = append(lines, excerptLine{text[:from], text[from:to], text[to:]})
	}
	c.excerpt(lines, func(i int, line excerptLine) {
		c.row(strconv.Itoa(s.Line+i), "|", line.before+c.paint(line.marked, color.FgRed)+line.after)
		if line.marked != "" || i == 0 {
			c.row("", "|", strings.Repeat(" ", width(line.before))+c.paint(strings.Repeat("^", max(1, width(line.marked))), color.FgRed, color.Bold))
		}
	})
}

// excerpt fits lines of code to the screen, and has show write each.
func (c *card) excerpt(lines []excerptLine, show func(int, excerptLine)) {
	for i, line := range fit(lines[:min(len(lines), maxExcerptLines)], c.screen.Width-c.gutter-len(" | ")) {
		show(i, line)
	}
	if len(lines) > maxExcerptLines {
		c.row("", "|", ellipsis)
	}
}

func (c *card) path() {
	for _, step := range c.Related {
		at := Position(c.dir, step.Span.File, step.Span.Line, step.Span.Column)
		// The way from here to the module cache says less than the cache's own path.
		if absolute := Position("", step.Span.File, step.Span.Line, step.Span.Column); len(absolute) < len(at) {
			at = absolute
		}
		c.row("", "=", c.paint(at, color.FgCyan)+": "+Printable(step.Message))
	}
}

func (c *card) fix() {
	if c.Fix == nil {
		return
	}
	label, hue := "safe fix:", color.FgGreen
	if !c.Fix.Safe {
		label, hue = "unsafe fix:", color.FgYellow
	}
	c.row("", "=", c.paint(label, hue, color.Bold)+" "+Printable(c.Fix.Message))
	c.excerpt(c.fixedLines(), func(_ int, line excerptLine) {
		c.row("", "+", line.before+c.paint(line.marked, hue)+line.after)
	})
}

// fixedLines gives the finding's lines as its fix leaves them, marked from the
// first edit to the last. Edits above them, such as imports, are left out.
func (c *card) fixedLines() []excerptLine {
	edits := slices.DeleteFunc(inSourceOrder(c.Fix.Edits), func(e finding.Edit) bool {
		addsLines := e.Span.EndLine == c.Span.Line && e.Span.EndColumn == 1 && strings.HasSuffix(e.NewText, "\n")
		return e.Span.EndLine < c.Span.Line || addsLines
	})
	if len(edits) == 0 || c.files.rawLine(c.Span.File, c.Span.Line) == "" {
		return nil
	}
	var changed strings.Builder
	for i, edit := range edits {
		if i > 0 {
			changed.WriteString(c.between(edits[i-1].Span, edit.Span))
		}
		changed.WriteString(edit.NewText)
	}
	var lines []excerptLine
	for text := range strings.SplitSeq(changed.String(), "\n") {
		lines = append(lines, excerptLine{marked: text})
	}
	first, last := edits[0].Span, edits[len(edits)-1].Span
	lines[0].before, _ = c.files.split(first.File, first.Line, first.Column)
	_, lines[len(lines)-1].after = c.files.split(last.File, last.EndLine, last.EndColumn)
	return lines
}

// between returns the code from the end of a to the start of b.
func (c *card) between(a, b finding.Span) string {
	skipped, _ := c.files.split(a.File, a.EndLine, a.EndColumn)
	var code strings.Builder
	for number := a.EndLine; number < b.Line; number++ {
		_, text := c.files.split(a.File, number, 1)
		code.WriteString(text + "\n")
	}
	tail, _ := c.files.split(b.File, b.Line, b.Column)
	return strings.TrimPrefix(code.String()+tail, skipped)
}
