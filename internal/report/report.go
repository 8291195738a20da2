// Package report writes findings for people and for programs.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/finding"
)

// A Report is the result of a run. Each format is a method.
type Report struct {
	// Dir is the absolute folder that paths are relative to.
	Dir      string
	Findings []finding.Finding
	// Overlay holds the content that was analysed, where it is not that on disk.
	Overlay map[string][]byte

	// The rest is for SARIF and the summary, which also describe the run.

	Version string
	Checks  []*analysis.Analyzer
	// Problems are what could not be analysed or written.
	Problems []Problem
	// Unsafe offers the unsafe fixes too.
	Unsafe bool
	// ImportPaths holds the import path of each package's folder. It names a
	// file wherever the checkout lies and the command runs.
	ImportPaths map[string]string
}

// A Problem is something that went wrong. File is absolute; the place may be missing.
type Problem struct {
	File         string
	Line, Column int
	Message      string
}

// Text gives the problem as the compiler would, with its path relative to dir.
func (p Problem) Text(dir string) string {
	// Further lines are indented, so that none can pass for a finding.
	lines := strings.Split(strings.TrimSpace(p.Message), "\n")
	for i, line := range lines {
		lines[i] = LineStart(strings.ReplaceAll(strings.TrimSpace(line), "\t", " "))
	}
	message := strings.Join(lines, "\n\t")
	if p.File == "" {
		return "statuslint: " + message
	}
	return Position(dir, p.File, p.Line, p.Column) + ": " + message
}

// Lines writes one line of file:line:col: message (check) for each finding.
func (r Report) Lines(w io.Writer) error {
	for _, f := range r.Findings {
		if _, err := fmt.Fprintln(w, r.line(f)); err != nil {
			return err
		}
	}
	return nil
}

func (r Report) line(f finding.Finding) string {
	at := Position(r.Dir, f.Span.File, f.Span.Line, f.Span.Column)
	return fmt.Sprintf("%s: %s%s (%s)", at, labels(f), Printable(f.Message), f.Check)
}

// level is how JSON, SARIF and GitHub all name a finding's level.
func level(f finding.Finding) string {
	if f.Warning {
		return "warning"
	}
	return "error"
}

// labels precede a message in text. As with a compiler, an error has none.
func labels(f finding.Finding) (label string) {
	if f.Warning {
		label = "warning: "
	}
	if f.Latent {
		label += "latent: "
	}
	return label
}

// CountWarnings counts the findings that do not fail the run.
func CountWarnings(findings []finding.Finding) (warnings int) {
	for _, f := range findings {
		if f.Warning {
			warnings++
		}
	}
	return warnings
}

// Path returns file relative to dir, with forward slashes. A file on another volume stays absolute.
func Path(dir, file string) string {
	if rel, err := filepath.Rel(dir, file); err == nil {
		file = rel
	}
	return filepath.ToSlash(file)
}

// Position is file:line:col for a terminal, without the parts that are 0.
func Position(dir, file string, line, column int) string {
	position := LineStart(Path(dir, file))
	if line > 0 {
		position += ":" + strconv.Itoa(line)
		if column > 0 {
			position += ":" + strconv.Itoa(column)
		}
	}
	return position
}

// Printable spells out whatever would act on a terminal or on GitHub Actions, or break a line.
func Printable(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if strconv.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	return commandInText.Replace(out.String())
}

// Count puts a number before a noun: "1 fix", "2 fixes".
func Count(n int, singular, plural string) string {
	if n == 1 {
		return "1 " + singular
	}
	return strconv.Itoa(n) + " " + plural
}

// CountFixes counts the findings that have a safe fix, and those with an unsafe one.
func CountFixes(findings []finding.Finding) (safe, unsafe int) {
	for _, f := range findings {
		switch {
		case f.Fix == nil:
		case f.Fix.Safe:
			safe++
		default:
			unsafe++
		}
	}
	return safe, unsafe
}

// WriteJSON writes a value as indented JSON, which holds no workflow command.
func WriteJSON(w io.Writer, value any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := commandInJSON.WriteString(w, text.String())
	return err
}
