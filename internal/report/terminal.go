package report

import (
	"fmt"
	"go/parser"
	"go/token"
	"io"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"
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

// fixedLines gives the lines below the imports that the fix adds or changes, with what is new marked.
func (c *card) fixedLines() (lines []excerptLine) {
	old := c.files.text(c.Span.File)
	var edits []udiff.Edit
	for _, e := range c.Fix.Edits {
		edits = append(edits, udiff.Edit{Start: e.Start, End: e.End, New: c.files.newText(e)})
	}
	fixed, err := udiff.Apply(old, edits)
	if err != nil { // the file is gone, or has changed
		return nil
	}
	old = belowImports(old)
	for _, hunk := range udiff.Lines(old, belowImports(fixed)) {
		replaced := old[hunk.Start:hunk.End]
		for line := range strings.Lines(hunk.New) {
			var was string
			was, replaced, _ = strings.Cut(replaced, "\n")
			lines = append(lines, markChange(strings.TrimRight(was, "\r"), strings.TrimRight(line, "\r\n")))
		}
	}
	return lines
}

func belowImports(source string) string {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly)
	if err != nil {
		return source
	}
	return source[file.End()-file.FileStart:]
}

// markChange marks line from its first difference to was, to the last.
func markChange(was, line string) excerptLine {
	before, after := []rune(was), []rune(line)
	start, end := 0, 0
	for start < min(len(before), len(after)) && before[start] == after[start] {
		start++
	}
	for start+end < min(len(before), len(after)) && before[len(before)-1-end] == after[len(after)-1-end] {
		end++
	}
	return excerptLine{string(after[:start]), string(after[start : len(after)-end]), string(after[len(after)-end:])}
}
