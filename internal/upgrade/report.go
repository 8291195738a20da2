package upgrade

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/contract"
	"github.com/statuslint/statuslint/internal/endpoints"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/report"
)

// A Report is the changes and the steps as they are printed.
type Report struct {
	Version int           `json:"version"`
	Changes []changeEntry `json:"changes"`
	// Steps are in the order in which to take them.
	Steps []step `json:"steps"`
}

type location struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (l location) String() string { return fmt.Sprintf("%s:%d", report.LineStart(l.File), l.Line) }

type changeEntry struct {
	location
	Cause     string   `json:"cause,omitempty"`
	Endpoints []string `json:"endpoints"`
	Before    []answer `json:"before"`
	After     []answer `json:"after"`
	// IsKept is whether -fix keeps the message public.
	IsKept bool `json:"kept_by_fix,omitempty"`
}

type answer struct {
	Code    int               `json:"code,omitempty"`
	Default endpoints.Default `json:"default,omitempty"`
	Status  string            `json:"status,omitempty"`
	Message string            `json:"message"`
	IsEvent bool              `json:"event,omitempty"`
}

type step struct {
	Action string `json:"action"`
	Places []task `json:"places"`
}

type task struct {
	location
	Detail string `json:"detail"`
}

// A State is how far a program has got.
type State struct {
	Genkit  genkit.API
	Changes []Change
	// Findings are those of the check deprecated.
	Findings []finding.Finding
	// IsFixed is whether -fix has just run.
	IsFixed bool
}

// NewReport words a state. Paths are made relative to dir.
func NewReport(s State, dir string) Report {
	r := Report{Version: 1, Changes: []changeEntry{}, Steps: []step{}}
	var removed, fixable, readers, others, hidden, recoded, unfollowed []task
	keepPublic := KeepPublic(s.Changes)
	for _, f := range s.Findings {
		t := task{location{report.Path(dir, f.Span.File), f.Span.Line}, f.Message}
		switch {
		case !s.Genkit.HasStatus:
			removed = append(removed, t)
		case f.Fix != nil && keepPublic(f).Fix.Safe && !s.IsFixed:
			fixable = append(fixable, t)
		case strings.HasPrefix(f.Message, "core.UserFacingError "): // it holds up the fixes of the errors that get there
			readers = append(readers, t)
		default:
			others = append(others, t)
		}
	}
	for _, c := range s.Changes {
		at := location{report.Path(dir, c.File), c.Line}
		if c.IsUnfollowed {
			unfollowed = append(unfollowed, task{at, strings.Join(c.Endpoints, ", ")})
			continue
		}
		if len(c.Before)+len(c.After) == 0 {
			recoded = append(recoded, task{at, "a provider's failure may get another code at " + strings.Join(c.Endpoints, ", ") + ", since its status is read and more plugins now give one"})
			continue
		}
		isKept := c.Message == Harmless && !s.IsFixed && (!s.Genkit.HasStatus || slices.ContainsFunc(s.Findings, c.mayKeep))
		e := changeEntry{at, c.Cause, c.Endpoints, answersOf(c.Before), answersOf(c.After), isKept}
		r.Changes = append(r.Changes, e)
		if c.Message != "" && !e.IsKept {
			hidden = append(hidden, task{at, describe(c.Before) + map[Message]string{Harmless: " (it is harmless)"}[c.Message]})
		}
		if was, is := codesOf(c.Before), codesOf(c.After); was != is {
			recoded = append(recoded, task{at, fmt.Sprintf("%s becomes %s%s", was, is, causeOf(c.Cause))})
		} else if len(c.After) > 0 && c.After[0].Default == endpoints.AtRunTime && c.Cause != "" {
			recoded = append(recoded, task{at, "500 becomes 499 or 504 if the context ends, and the provider's code, such as 429, if its plugin gave none before" + causeOf(c.Cause)})
		}
	}
	add := func(isDue bool, action string, places []task) {
		if isDue || len(places) > 0 {
			r.Steps = append(r.Steps, step{action, append([]task{}, slices.Compact(places)...)})
		}
	}
	add(false, "Replace the names that the new Genkit removes.", removed)
	isOld := s.Genkit.Reached() && !s.Genkit.HasStatus
	add(isOld, "Run "+RaiseCommand(s.Genkit), nil)
	add(isOld || len(fixable) > 0, "Run statuslint upgrade -fix. It migrates the names, and keeps the harmless 4xx messages public.", nil)
	add(false, "Read public errors with status.PublicMessage, and run statuslint upgrade -fix again.", readers)
	add(false, "Migrate these by hand, or check them and add -unsafe.", others)
	add(false, "Clients no longer read these reasons. Where they need one, write it with status.PublicErrorf, without stored data or another error's text.", hidden)
	if s.Genkit.Reached() {
		add(false, "Check these endpoints by hand. Code that could not be followed answers there, and may send Genkit's errors.", unfollowed)
	}
	add(false, "Tell the clients that act on these codes.", recoded)
	add(len(r.Changes) > 0, "Tell the clients that read the text of other failures: they get a label, also for input that does not fit a schema. If you stream, an error there has its real status and no details.", nil)
	return r
}

// RaiseCommand returns the command line that raises the version.
func RaiseCommand(api genkit.API) string { return "go get " + api.Module + "@v1.13.1 && go mod tidy" }

func answersOf(replies []endpoints.Reply) []answer {
	answers := []answer{}
	for _, r := range replies {
		answers = append(answers, answer(r))
	}
	return answers
}

func describe(replies []endpoints.Reply) string {
	var texts []string
	for _, r := range replies {
		texts = append(texts, contract.Describe(r))
	}
	return strings.Join(texts, "; ")
}

func codesOf(replies []endpoints.Reply) string {
	bare := slices.Clone(replies)
	for i, r := range bare {
		bare[i] = endpoints.Reply{Code: r.Code, Default: r.Default, IsEvent: r.IsEvent}
	}
	return cmp.Or(describe(slices.Compact(bare)), "nothing")
}

func causeOf(cause string) string {
	switch {
	case cause == "":
		return ""
	case strings.Contains(cause, " "):
		return ", for " + cause
	}
	return ", for the error of " + cause
}

// WriteJSON prints the report for programs.
func (r Report) WriteJSON(w io.Writer) error { return report.WriteJSON(w, r) }

// WriteText prints it for people.
func (r Report) WriteText(w io.Writer) error {
	var text strings.Builder
	if len(r.Changes) == 0 {
		text.WriteString("No endpoint is known to gain or lose an answer.\n")
	}
	for _, c := range r.Changes {
		fmt.Fprintf(&text, "%s: %s\n", c.location, report.Printable(strings.Join(c.Endpoints, ", ")+causeOf(c.Cause)))
		for i, answers := range [][]answer{c.Before, c.After} {
			for _, a := range answers {
				reply := endpoints.Reply(a)
				if i > 0 && a.Default != "" && a.Message == "" {
					reply.Message = "the label of its status, such as \"unavailable\""
				}
				fmt.Fprintf(&text, "  %-6s  %s\n", []string{"before", "after"}[i], report.Printable(contract.Describe(reply)))
			}
		}
		if c.IsKept {
			text.WriteString("  -fix keeps this message public\n")
		}
	}
	if len(r.Steps) > 0 {
		text.WriteString("\nTo do, in this order:\n")
	}
	for i, s := range r.Steps {
		fmt.Fprintf(&text, "%d. %s\n", i+1, s.Action)
		for _, t := range s.Places {
			fmt.Fprintf(&text, "   %s: %s\n", t.location, report.Printable(t.Detail))
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}
