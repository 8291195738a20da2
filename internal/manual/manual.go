// Package manual lays out a check's documentation. The text of `statuslint
// explain`, the pages under docs/checks and SARIF's rule help all come from the
// check's doc.go and flags. Unlike other doc comments, a doc.go marks `inline code`.
package manual

import (
	_ "embed"
	"flag"
	"fmt"
	"go/doc"
	"go/doc/comment"
	"regexp"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// textWidth keeps the text within a classic terminal.
const textWidth = 78

// common is what the pages leave to the index, in the syntax of a doc comment.
//
//go:embed common.txt
var common string

// Summary is one sentence on what a check reports.
func Summary(a *analysis.Analyzer) string {
	return new(doc.Package).Synopsis(sentence(a.Doc))
}

// Description is the text above a check's first heading, on one line.
func Description(a *analysis.Analyzer) string {
	intro, _, _ := strings.Cut(a.Doc, "\n# ")
	return sentence(strings.Join(strings.Fields(intro), " "))
}

// sentence completes a package comment that has lost its opening "Package name".
func sentence(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// Text is a check's page for a terminal.
func Text(a *analysis.Analyzer) string {
	return text(a.Name + " " + a.Doc + optionsSection(a))
}

func text(page string) string {
	printer := comment.Printer{TextWidth: textWidth, TextCodePrefix: "\t"}
	return strings.ReplaceAll(string(printer.Text(new(comment.Parser).Parse(page))), "\t", "    ")
}

func optionsSection(a *analysis.Analyzer) string {
	var list strings.Builder
	a.Flags.VisitAll(func(f *flag.Flag) {
		fmt.Fprintf(&list, "  - -%s.%s (default %s): %s\n", a.Name, f.Name, f.DefValue, f.Usage)
	})
	if list.Len() == 0 {
		return ""
	}
	return "\n\n# Options\n\n" + list.String()
}

// Markdown is a check's page for the web.
func Markdown(a *analysis.Analyzer) string {
	parts := []string{"# " + a.Name + "\n"}
	for _, block := range new(comment.Parser).Parse(sentence(a.Doc)).Content {
		if code, ok := block.(*comment.Code); ok {
			parts = append(parts, "```go\n"+code.Text+"```\n")
		} else {
			parts = append(parts, markdown(block))
		}
	}
	var rows strings.Builder
	a.Flags.VisitAll(func(f *flag.Flag) {
		fmt.Fprintf(&rows, "| `-%[1]s.%[2]s=%[3]t` | `options: {%[1]s: {%[2]s: %[3]t}}` | %[4]s | %[5]s |\n",
			a.Name, f.Name, f.DefValue != "true", f.DefValue, cell(sentence(f.Usage)))
	})
	if rows.Len() > 0 {
		parts = append(parts, "## Options\n", "| Flag | Setting | Default | Meaning |\n|---|---|---|---|\n"+rows.String())
	}
	return strings.Join(parts, "\n")
}

// codeSpan matches `inline code` as the printer has escaped it, and escape one character in it.
var codeSpan, escape = regexp.MustCompile("\\\\`.+?`"), regexp.MustCompile(`\\(.)`)

func markdown(blocks ...comment.Block) string {
	printer := comment.Printer{
		HeadingLevel:   2,
		HeadingID:      func(*comment.Heading) string { return "" },
		DocLinkBaseURL: "https://pkg.go.dev",
	}
	escaped := string(printer.Markdown(&comment.Doc{Content: blocks}))
	return codeSpan.ReplaceAllStringFunc(escaped, func(code string) string { return escape.ReplaceAllString(code, "$1") })
}

// cell writes text so that a Markdown table shows it as it is.
func cell(text string) string {
	escaped := markdown(&comment.Paragraph{Text: []comment.Text{comment.Plain(text)}})
	return strings.ReplaceAll(strings.TrimSpace(escaped), "|", `\|`)
}

// TextIndex lists checks for a terminal, and then what they have in common.
func TextIndex(checks []*analysis.Analyzer) string {
	width := 0
	for _, a := range checks {
		width = max(width, len(a.Name)+2)
	}
	indent := strings.Repeat(" ", width)
	printer := comment.Printer{TextWidth: textWidth - width, TextPrefix: indent}
	var index strings.Builder
	for _, a := range checks {
		summary := printer.Text(new(comment.Parser).Parse(Summary(a)))
		index.WriteString(a.Name + string(summary[len(a.Name):]))
	}
	return index.String() + "\n" + text(common)
}

// MarkdownIndex lists checks, with links to their pages in the same folder, and then what they have in common.
func MarkdownIndex(checks []*analysis.Analyzer) string {
	var index strings.Builder
	index.WriteString("# Checks\n\nAll are on by default. `statuslint explain <check>` prints the same pages.\n\n| Check | What it does |\n|---|---|\n")
	for _, a := range checks {
		fmt.Fprintf(&index, "| [%[1]s](%[1]s.md) | %s |\n", a.Name, cell(Summary(a)))
	}
	return index.String() + "\n" + markdown(new(comment.Parser).Parse(common).Content...)
}
