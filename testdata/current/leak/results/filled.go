package results

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

type Report struct {
	Title, Failure string
	Cause          string `json:"-"`
}

func (r *Report) Fail(err error)     { r.Failure = err.Error() }
func (r *Report) Record(err error)   { r.Cause = err.Error() }
func (r *Report) Tell(err error)     { r.Failure, _ = status.PublicMessage(err) }
func (r Report) FailACopy(err error) { r.Failure = err.Error() }

func set(r *Report, why string)     { r.Failure = why }
func forward(r *Report, why string) { set(r, why) }

func attempt(ctx context.Context, g *genkit.Genkit, r *Report) {
	if _, err := genkit.Generate(ctx, g); err != nil {
		r.Fail(err)
	}
}

func filled(ctx context.Context, w http.ResponseWriter, g *genkit.Genkit) {
	_, err := genkit.Generate(ctx, g)
	if err == nil {
		return
	}
	out := json.NewEncoder(w)
	var failed, recorded, told, copied, quoted, worded, tried, cleared Report

	failed.Fail(err)
	out.Encode(failed) // want `this sends`
	out.Encode(failed.Title)
	recorded.Record(err)
	out.Encode(recorded)
	told.Tell(err)
	out.Encode(told)
	copied.FailACopy(err)
	out.Encode(copied)
	cleared.Fail(err)
	cleared.Failure = "sorry"
	out.Encode(cleared)

	forward(&quoted, err.Error())
	out.Encode(quoted) // want `this sends`
	forward(&worded, "sorry")
	out.Encode(worded)

	attempt(ctx, g, &tried)
	out.Encode(tried) // want `this sends`
}

type Reporter interface {
	Tried(ctx context.Context) *Report
	Worded() *Report
}

type reporter struct{ g *genkit.Genkit }

func (r reporter) Tried(ctx context.Context) *Report {
	report := &Report{}
	attempt(ctx, r.g, report)
	return report
}

func (reporter) Worded() *Report {
	report := &Report{}
	set(report, "sorry")
	return report
}

func NewReporter(g *genkit.Genkit) Reporter { return reporter{g} }

func filledBehindAnInterface(ctx context.Context, w http.ResponseWriter, r Reporter) {
	json.NewEncoder(w).Encode(r.Tried(ctx)) // want `this sends`
	json.NewEncoder(w).Encode(r.Worded())
}

var debug bool

func (r *Report) FailInDebug(err error) {
	if debug {
		r.Failure = err.Error()
	}
}

func (r *Report) FailIfTitled(err error) {
	if r.Title != "" {
		r.Failure = err.Error()
	}
}

func (r *Report) FailAndHide(err error) {
	r.Failure = err.Error()
	r.Failure = "sorry"
}

func (r *Report) Hide() { r.Failure = "sorry" }

func withheld(ctx context.Context, w http.ResponseWriter, g *genkit.Genkit) {
	_, err := genkit.Generate(ctx, g)
	if err == nil {
		return
	}
	out := json.NewEncoder(w)
	var debugged, titled, hidden, hiddenLater Report
	debugged.FailInDebug(err)
	out.Encode(debugged)
	titled.FailIfTitled(err)
	out.Encode(titled) // want `this sends`
	hidden.FailAndHide(err)
	out.Encode(hidden)
	hiddenLater.Fail(err)
	hiddenLater.Hide()
	out.Encode(hiddenLater)
}
