package report

import (
	"fmt"
	"io"
	"strings"
)

// maxMarkdownBytes keeps a summary well within the 1 MiB that GitHub takes from a step.
const maxMarkdownBytes = 512 << 10

// Markdown writes a job summary for GitHub Actions: the count, the problems and the findings.
func (r Report) Markdown(w io.Writer) error {
	var out strings.Builder
	fmt.Fprintf(&out, "\n### statuslint\n\n%s\n\n", Summary(r.Findings))
	var items []string
	if len(r.Problems) > 0 {
		fmt.Fprintf(&out, "**%s: the result is incomplete.**\n\n", Count(len(r.Problems), "error", "errors"))
	}
	for _, p := range r.Problems {
		items = append(items, "- **error** "+CodeSpan(strings.ReplaceAll(p.Text(r.Dir), "\n\t", " ")))
	}
	for _, f := range r.Findings {
		at := Position(r.Dir, f.Span.File, f.Span.Line, f.Span.Column)
		items = append(items, fmt.Sprintf("- %s %s**%s**<br>%s", CodeSpan(at), labels(f), f.Check, CodeSpan(Printable(f.Message))))
	}
	return WriteSummary(w, out.String(), items)
}

// WriteSummary writes the head of a job summary, and as many of its lines as GitHub takes.
func WriteSummary(w io.Writer, head string, items []string) error {
	var out strings.Builder
	out.WriteString(head)
	for i, item := range items {
		if out.Len()+len(item) > maxMarkdownBytes {
			fmt.Fprintf(&out, "\n%d more would take this summary over %d KiB.\n", len(items)-i, maxMarkdownBytes>>10)
			break
		}
		out.WriteString(item + "\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// CodeSpan keeps one line of text from being read as Markdown, HTML, a link or a mention.
func CodeSpan(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + " " + text + " " + fence
}
