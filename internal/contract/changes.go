package contract

import (
	"fmt"
	"go/token"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/statuslint/statuslint/internal/endpoints"
	"github.com/statuslint/statuslint/internal/report"
)

// A Change is a reply that an endpoint has gained or lost.
type Change struct {
	Endpoint string
	// Answer has no places unless it has come.
	endpoints.Answer
	HasCome bool
}

// Changes compares the endpoints of today with the stored ones.
func Changes(stored Stored, all []endpoints.Endpoint) (changes []Change) {
	was, present, names := Stored{}, map[string][]endpoints.Answer{}, map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(stored)) {
		was[identity(name)], names[identity(name)] = append(was[identity(name)], stored[name]...), name
	}
	for _, e := range all {
		key := identity(e.Name())
		present[key], names[key] = append(present[key], e.Answers...), e.Name()
	}
	for _, key := range slices.Sorted(maps.Keys(names)) {
		name, before, after := names[key], map[endpoints.Reply]bool{}, map[endpoints.Reply]bool{}
		for _, r := range was[key] {
			before[asSeen(r)] = true
		}
		start := len(changes)
		for _, a := range present[key] {
			if seen := asSeen(a.Reply); !before[seen] && !after[seen] {
				changes = append(changes, Change{name, a, true})
			}
			after[asSeen(a.Reply)] = true
		}
		for r := range before {
			if !after[r] {
				changes = append(changes, Change{Endpoint: name, Answer: endpoints.Answer{Reply: r}})
			}
		}
		slices.SortFunc(changes[start:], func(a, b Change) int { return asSeen(a.Reply).Compare(asSeen(b.Reply)) })
	}
	return changes
}

var parameterName = regexp.MustCompile(`\{\w+`)

// identity leaves out of an endpoint's name what no client sees: the names of parameters, and that of the handler if some of the path is known.
func identity(name string) string {
	name = norm.NFC.String(name)
	route, _, _ := strings.Cut(name, " (")
	if _, path, _ := strings.Cut(route, " "); strings.Trim(path, "/"+endpoints.Hole) == "" {
		return name
	}
	return parameterName.ReplaceAllString(route, "{")
}

// asSeen leaves out the status of a response, of which a client sees only the code.
func asSeen(r endpoints.Reply) endpoints.Reply {
	if r.Message = norm.NFC.String(r.Message); r.IsEvent {
		r.Code = 0
	} else {
		r.Status = ""
	}
	return r
}

func (c Change) sign() string {
	if c.HasCome {
		return "+"
	}
	return "-"
}

// where says where a new reply arises, with paths that start at dir.
func (c Change) where(dir string) string {
	at := func(p token.Position) string { return report.Position(dir, p.Filename, p.Line, 0) }
	switch {
	case !c.Arises.IsValid():
		return ""
	case at(c.Arises) == at(c.Sent):
		return at(c.Arises)
	}
	return at(c.Arises) + ", answered at " + at(c.Sent)
}

// WriteChanges prints a line for each change.
func WriteChanges(w io.Writer, changes []Change, dir string) error {
	var text strings.Builder
	for _, c := range changes {
		fmt.Fprintf(&text, "%s %s  %s", c.sign(), report.Printable(c.Endpoint), report.Printable(Describe(c.Reply)))
		if where := c.where(dir); where != "" {
			text.WriteString("  (" + where + ")")
		}
		text.WriteString("\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// WriteSummary prints the changes for a job summary of GitHub Actions.
func WriteSummary(w io.Writer, changes []Change, dir string) error {
	head := "No answer has changed.\n"
	if len(changes) > 0 {
		head = report.Count(len(changes), "answer has", "answers have") + " changed.\n\n| | Endpoint | Answer | Arises at |\n|---|---|---|---|\n"
	}
	var rows []string
	for _, c := range changes {
		fate := "gone"
		if c.HasCome {
			fate = "new"
		}
		rows = append(rows, fmt.Sprintf("| %s | %s | %s | %s |", fate, cell(c.Endpoint), cell(Describe(c.Reply)), cell(c.where(dir))))
	}
	return report.WriteSummary(w, "\n### statuslint contract\n\n"+head, rows)
}
