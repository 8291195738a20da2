package flows

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/report"
)

// A Listing is the flows as they are printed: in a stable order, and with no
// path that differs between machines.
type Listing struct {
	Version int         `json:"version"`
	Flows   []flowEntry `json:"flows"`
}

type flowEntry struct {
	Name    string `json:"name"`
	Package string `json:"package"`
	location
	Errors []errorEntry `json:"errors"`
}

type errorEntry struct {
	Kind     Kind     `json:"kind"`
	Status   string   `json:"status,omitempty"`
	HTTPCode int      `json:"http_code,omitempty"`
	Sentinel string   `json:"sentinel,omitempty"`
	Public   *bool    `json:"public,omitempty"`
	Message  string   `json:"message,omitempty"`
	Handled  []string `json:"handled,omitempty"`
	Source   string   `json:"source"`
	location
}

type location struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (l location) compare(m location) int {
	return cmp.Or(cmp.Compare(l.File, m.File), cmp.Compare(l.Line, m.Line))
}

func (l location) String() string { return report.Printable(l.File) + ":" + strconv.Itoa(l.Line) }

// NewListing orders the flows. Paths are made relative to dir, and an error
// from outside the modules in roots is placed where it enters them.
func NewListing(flows []Flow, dir string, roots []string) Listing {
	isOwn := func(p domain.Place) bool {
		return slices.ContainsFunc(roots, func(root string) bool {
			within, err := filepath.Rel(root, p.File)
			return err == nil && filepath.IsLocal(within) && !strings.HasPrefix(within, "vendor"+string(filepath.Separator))
		})
	}
	locate := func(p domain.Place) location { return location{report.Path(dir, p.File), p.Line} }

	listing := Listing{Version: 1, Flows: []flowEntry{}}
	for _, flow := range flows {
		entry := flowEntry{Name: flow.Name, Package: flow.Package, location: locate(flow.Place), Errors: []errorEntry{}}
		for _, f := range flow.Failures {
			e := errorEntry{
				Kind: f.Kind, Status: f.Status, HTTPCode: f.HTTPCode, Sentinel: f.Sentinel, Message: f.Format,
				Handled: f.Handled, Source: f.Source, location: entry.location,
			}
			if i := slices.IndexFunc(f.Trail, isOwn); i >= 0 {
				e.location = locate(f.Trail[i])
			}
			if f.Status != "" {
				e.Public = &f.Public
			}
			entry.Errors = append(entry.Errors, e)
		}
		slices.SortStableFunc(entry.Errors, compareErrors)
		entry.Errors = slices.CompactFunc(entry.Errors, func(a, b errorEntry) bool { return reflect.DeepEqual(a, b) })
		listing.Flows = append(listing.Flows, entry)
	}
	slices.SortStableFunc(listing.Flows, func(a, b flowEntry) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.compare(b.location)) })
	return listing
}

func compareErrors(a, b errorEntry) int {
	return cmp.Or(
		cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind)), cmp.Compare(a.HTTPCode, b.HTTPCode),
		cmp.Compare(a.Status, b.Status), cmp.Compare(a.Sentinel, b.Sentinel), a.compare(b.location), cmp.Compare(a.Source, b.Source),
		cmp.Compare(a.Message, b.Message), slices.Compare(a.cells(), b.cells()),
	)
}

// WriteJSON prints the listing for programs and for review.
func (c Listing) WriteJSON(w io.Writer) error { return report.WriteJSON(w, c) }

// WriteTable prints the listing for people.
func (c Listing) WriteTable(w io.Writer) error {
	var text strings.Builder
	for i, flow := range c.Flows {
		if i > 0 {
			text.WriteString("\n")
		}
		fmt.Fprintf(&text, "%s  (%s)\n", report.LineStart(cmp.Or(flow.Name, "a flow named at run time")), flow.location)
		text.WriteString(cmp.Or(flow.table(), "  returns no error\n"))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// Table lists the failures of any code as those of a flow at that place are. It is "" if there are none.
func Table(at domain.Place, failures []Failure, dir string, roots []string) string {
	return NewListing([]Flow{{Place: at, Failures: failures}}, dir, roots).Flows[0].table()
}

func (f flowEntry) table() string {
	if len(f.Errors) == 0 {
		return ""
	}
	rows := []string{"  HTTP\tSTATUS\tSENTINEL\tMESSAGE\tRAISED AT\n"}
	for _, e := range f.Errors {
		// Errors may differ only in their message, which the table does not show.
		if row := "  " + strings.Join(e.cells(), "\t") + "\n"; !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	var aligned strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	_, _ = io.WriteString(table, strings.Join(rows, "")) // a builder never fails
	_ = table.Flush()
	return aligned.String()
}

func (e errorEntry) cells() []string {
	at := e.String() + " via " + report.Printable(e.Source)
	if len(e.Handled) > 0 {
		at += ", but never " + strings.Join(e.Handled, ", ")
	}
	switch e.Kind {
	case RunTime:
		return []string{"any", "picked at run time", "-", "-", at}
	case Unknown:
		return []string{"?", "could not be followed", "-", "-", at}
	}
	status, visibility := e.Status, "hidden"
	if e.Kind == Unclassified {
		status += " (unclassified)"
	}
	if *e.Public {
		visibility = "public"
	}
	return []string{strconv.Itoa(e.HTTPCode), status, report.Printable(cmp.Or(e.Sentinel, "-")), visibility, at}
}
