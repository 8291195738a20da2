package mend

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/genkit"
)

// ForGenkit writes a fix that names Genkit's statuses. A package whose imports do not show
// which Genkit the program has gets a form for each, and the whole program picks one.
func ForGenkit(pass *check.Pass, at analysis.Range, write func(*Writer) *check.Fix) *check.Fix {
	if api := pass.Flow.Genkit; api.HasCodes {
		return write(New(pass, at))
	}
	var forms []*check.Fix
	for _, api := range genkit.Leanest() {
		w := New(pass, at)
		w.Genkit = api
		w.Need(onGenkit{api.Module, api.HasStatus})
		forms = append(forms, write(w))
	}
	return First(forms...)
}

// onGenkit needs the program to have a Genkit with statuses, of the new API or the old.
type onGenkit struct {
	Module    string
	HasStatus bool
}

func init() { codec.Register(onGenkit{}) }

func (g onGenkit) IsMet(c *check.Case) bool {
	return c.Genkit.HasCodes && g == onGenkit{c.Genkit.Module, c.Genkit.HasStatus}
}

// Status spells a member of package status, or of package core if there is none.
func (w *Writer) Status(member string) string {
	if w.Genkit.HasStatus {
		return w.Name(w.Genkit.StatusPath(), member)
	}
	return w.Name(w.Genkit.Module+"/"+genkit.CorePackage, member)
}

// StatusName spells the name of a status.
func (w *Writer) StatusName(s codes.Status) string {
	if w.Genkit.HasStatus {
		return w.Status(s.GoName())
	}
	return w.Status(s.String())
}

// FindStatus declares a variable for the old API's error, and returns the test that fills it from err.
func (w *Writer) FindStatus(variable, typeName string) (declaration, test string) {
	return fmt.Sprintf("var %s *%s", variable, w.Status(typeName)), fmt.Sprintf("%s(err, &%s)", w.Name("errors", "As"), variable)
}

// TestStatus spells a test that an error has a status, or that it has not.
func (w *Writer) TestStatus(err string, s codes.Status, has bool) string {
	if w.Genkit.HasStatus {
		return map[bool]string{false: "!"}[has] + w.Name("errors", "Is") + "(" + err + ", " + w.Status(s.SentinelName()) + ")"
	}
	return w.Call(statusHelper) + "(" + err + ") " + map[bool]string{true: "==", false: "!="}[has] + " " + w.StatusName(s)
}

var statusHelper = Helper{
	Names: []string{"statusOf", "genkitStatusOf"}, Doc: "returns the status of an error, or UNKNOWN if it has none.", Takes: "error", Gives: "StatusName",
	Write: func(w *Writer) (string, []string) {
		declaration, test := w.FindStatus("genkitErr", "GenkitError")
		return "(err error) " + w.Status("StatusName"),
			slices.Concat([]string{declaration}, If(test, "return genkitErr.Status"), []string{"return " + w.StatusName(codes.Unknown)})
	},
}
