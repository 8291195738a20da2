// Package results has methods that return one type, of which only some put an error's text in it.
package results

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/firebase/genkit/go/genkit"
)

type Notice struct{ Remark string }

type Answer struct {
	Notice
	Text, Failure string
	Steps         []Step
}

type Step struct{ Name, Failure string }

type Assistant interface {
	Ask(ctx context.Context) *Answer
	Greet(ctx context.Context) *Answer
	Last() *Answer
	Blank() *Answer
}

type assistant struct {
	g    *genkit.Genkit
	last *Answer
}

func (a *assistant) Ask(ctx context.Context) *Answer {
	text, err := genkit.GenerateText(ctx, a.g)
	if err != nil {
		a.last = &Answer{Failure: err.Error()}
		return &Answer{Notice: Notice{err.Error()}, Failure: err.Error(), Steps: []Step{{"ask", err.Error()}}}
	}
	return &Answer{Text: text}
}

func (a *assistant) Greet(ctx context.Context) *Answer {
	text, err := genkit.GenerateText(ctx, a.g)
	if err != nil {
		return &Answer{Notice: Notice{"sorry"}, Failure: "sorry", Steps: []Step{{"greet", "sorry"}}}
	}
	return &Answer{Text: text}
}

func (a *assistant) Last() *Answer  { return a.last }
func (a *assistant) Blank() *Answer { return &Answer{} }

func NewAssistant(g *genkit.Genkit) Assistant { return &assistant{g: g} }

func byMethod(ctx context.Context, w http.ResponseWriter, a Assistant) {
	out := json.NewEncoder(w)
	out.Encode(a.Ask(ctx)) // want `this sends`
	out.Encode(a.Greet(ctx))
	out.Encode(a.Ask(ctx).Failure) // want `this sends`
	out.Encode(a.Greet(ctx).Failure)
	out.Encode(a.Ask(ctx).Text)
	out.Encode(a.Ask(ctx).Remark) // want `this sends`
	out.Encode(a.Greet(ctx).Remark)
	out.Encode(a.Ask(ctx).Steps) // want `this sends`
	out.Encode(a.Greet(ctx).Steps)
	out.Encode(a.Ask(ctx).Steps[0].Failure) // want `this sends`
	out.Encode(a.Ask(ctx).Steps[0].Name)
	out.Encode(a.Last().Failure) // want `this sends`
	out.Encode(a.Blank().Failure)
}

func writeFailure(w http.ResponseWriter, answer *Answer) { fmt.Fprint(w, answer.Failure) }

func throughAHelper(ctx context.Context, w http.ResponseWriter, a Assistant) {
	writeFailure(w, a.Ask(ctx)) // want `writeFailure sends`
	writeFailure(w, a.Greet(ctx))
}

type Desk interface {
	Ask(ctx context.Context) *Answer
	Greet(ctx context.Context) *Answer
}

// promoting gets its methods from the interface that it embeds.
type promoting struct{ Assistant }

func NewDesk(a Assistant) Desk { return promoting{a} }

func promoted(ctx context.Context, w http.ResponseWriter, d Desk) {
	fmt.Fprint(w, d.Ask(ctx).Failure) // want `this sends`
	fmt.Fprint(w, d.Greet(ctx).Failure)
}

type View struct{ Problem string }

type Viewer interface {
	Asked(ctx context.Context) View
	Greeted(ctx context.Context) View
}

type viewer struct{ Assistant }

func (v viewer) Asked(ctx context.Context) View   { return View{v.Ask(ctx).Failure} }
func (v viewer) Greeted(ctx context.Context) View { return View{v.Greet(ctx).Failure} }

func NewViewer(a Assistant) Viewer { return viewer{a} }

func copied(ctx context.Context, w http.ResponseWriter, v Viewer) {
	fmt.Fprint(w, v.Asked(ctx)) // want `this sends`
	fmt.Fprint(w, v.Greeted(ctx))
}

type Job struct{ State, Failure string }

type Jobs interface {
	Put(id string, job *Job)
	Kept(id string) *Job
	Loaded(id string) *Job
	Saved(job *Job) *Job
}

type jobs struct {
	kept map[string]*Job
	db   *sql.DB
}

func (j *jobs) Put(id string, job *Job) { j.kept[id] = job }
func (j *jobs) Kept(id string) *Job     { return j.kept[id] }
func (j *jobs) Saved(job *Job) *Job     { return job }

func (j *jobs) Loaded(id string) *Job {
	var job Job
	j.db.QueryRow("SELECT state FROM jobs WHERE id = ?", id).Scan(&job.State)
	return &job
}

func NewJobs() Jobs { return &jobs{} }

type Store[T any] interface {
	Put(id string, item T)
	Kept(id string) T
}

type table[T any] struct{ items map[string]T }

func (t *table[T]) Put(id string, item T) { t.items[id] = item }
func (t *table[T]) Kept(id string) T      { return t.items[id] }

type JobTable interface{ Kept(id string) *Job }

func NewStore() Store[*Job] { return &table[*Job]{} }
func NewJobTable() JobTable { return &table[*Job]{} }

func work(ctx context.Context, w http.ResponseWriter, g *genkit.Genkit, j Jobs) {
	if _, err := genkit.Generate(ctx, g); err != nil {
		j.Put("a", &Job{State: "failed", Failure: err.Error()})
		fmt.Fprint(w, j.Saved(&Job{Failure: err.Error()})) // want `this sends`
		fmt.Fprint(w, j.Saved(&Job{Failure: err.Error()}).State)
	}
}

func stored(w http.ResponseWriter, j Jobs, s Store[*Job], t JobTable) {
	fmt.Fprint(w, j.Kept("a").Failure) // want `this sends`
	fmt.Fprint(w, j.Loaded("a").Failure)
	fmt.Fprint(w, s.Kept("a").Failure) // want `this sends`
	fmt.Fprint(w, s.Kept("a").State)
	fmt.Fprint(w, t.Kept("a").Failure) // want `this sends`
	fmt.Fprint(w, t.Kept("a").State)
}
