package fatal

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/trackers/exits"
)

//go:embed doc.go
var doc string

// Analyzer reports failures that end the program below an action.
var Analyzer = check.New(check.Check{Name: "fatal", DocFile: doc, Subjects: []check.Subject{ending{}}, Rules: []check.Rule{check.On(exit)}})

// exit looks at if err != nil { log.Fatal(err) }.
func exit(pass *check.Pass, use *event.Use, _ exits.Exit) {
	pass.Defer(use.Node, ending{use.Portable()}, func() *check.Fix { return fix(pass, use) })
}

// An ending is a call that does not return after a failure.
type ending struct{ Use *domain.Use }

func (ending) IsSettled() bool { return false }

func (e ending) Judge(c *check.Case) *check.Verdict {
	exit := e.Use.Detail.(exits.Exit)
	entry, isBelow := c.EntryAbove(exit.In, exit.IsPanic)
	if !isBelow {
		return nil
	}
	// A helper's parameter is judged at each call.
	failures := slices.DeleteFunc(c.Resolve(e.Use.Origins), func(o *domain.Origin) bool { return o.Param != 0 || o.Has(exits.Impossible) })
	if len(failures) == 0 {
		return nil
	}
	failure, hasClients := domain.Strongest(failures), c.HasClients(entry.Package)
	does, harm := "ends the program", "end the server for every client"
	if exit.IsPanic {
		does = "panics"
	}
	if exit.IsPanic && entry.Action != domain.Tool {
		harm = "cut its client's connection"
	}
	modal := "would"
	if hasClients {
		modal = "can"
	}
	return &check.Verdict{
		Message: fmt.Sprintf("%s %s if %s fails in the %s: one request %s %s; return the error",
			cmp.Or(e.Use.Helper.Name, exit.Name, "this"), does, failure.Source, entry.Action, modal, harm),
		Path: e.Use.Path(failure), Onward: []domain.Step{entry.Step}, Latent: !hasClients && c.KnowsReceivers(entry.Package),
	}
}
