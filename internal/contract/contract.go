// Package contract prints what endpoints can answer, stores that as OpenAPI, and tells how it has changed.
package contract

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/endpoints"
	"github.com/statuslint/statuslint/internal/report"
)

// WriteMarkdown prints a table with a row for each reply.
func WriteMarkdown(w io.Writer, all []endpoints.Endpoint) error {
	var table strings.Builder
	table.WriteString("| Endpoint | Code | Status | Public message |\n|---|---|---|---|\n")
	for _, e := range all {
		for _, r := range e.Replies() {
			fmt.Fprintf(&table, "| %s | %s | %s | %s |\n", cell(e.Name()), codeOf(r), cmp.Or(r.Status, string(r.Default)), cell(r.Message))
		}
	}
	_, err := io.WriteString(w, table.String())
	return err
}

// cell keeps the user's text from being read as Markdown, or as the end of a cell.
func cell(text string) string {
	switch text = strings.ReplaceAll(report.Printable(text), "|", `\|`); {
	case text == "":
		return ""
	case strings.Contains(text, "`"):
		return report.CodeSpan(text)
	}
	return "`" + text + "`"
}

const defaultKey = "default"

func codeOf(r endpoints.Reply) string {
	switch {
	case r.IsEvent:
		return "event"
	case r.Code == 0:
		return defaultKey
	}
	return strconv.Itoa(r.Code)
}

// Describe spells a reply for a line of text.
func Describe(r endpoints.Reply) string {
	text := codeOf(r)
	if r.Default != "" {
		text += " (" + string(r.Default) + ")"
	} else if r.IsEvent && r.Status != "" {
		text += " " + r.Status
	}
	if r.Message == "" {
		return text
	}
	return text + ": " + r.Message
}
