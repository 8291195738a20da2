// Package records saves structs with an ORM, or keeps them in memory, and serves some of their fields.
package records

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/firebase/genkit/go/genkit"
	"gorm.io/gorm"
)

type run struct{ ID, Output, Problem, Internal string }

type audit struct{ ID, Problem string }

type app struct {
	g  *genkit.Genkit
	db *gorm.DB

	states, traces  sync.Map
	last, lastTrace atomic.Pointer[string]
}

func (a *app) save(r *run) error { return a.db.Save(r).Error }

func (a *app) work(ctx context.Context, id string) {
	text, err := genkit.GenerateText(ctx, a.g)
	if err != nil {
		a.db.Create(&run{ID: id, Problem: err.Error()}) // want `^db.Create saves the non-public text`
		a.db.Create(&run{ID: id, Internal: err.Error()})
		a.db.Create(&audit{ID: id, Problem: err.Error()})
		a.save(&run{ID: id, Problem: err.Error()}) // want `^a.save saves`
		a.save(&run{ID: id, Internal: err.Error()})
		a.db.Model(&run{ID: id}).Update("problem", err.Error()) // want `^Update saves`
		a.db.Model(&run{ID: id}).Update("internal", err.Error())
		a.db.Model(&run{ID: id}).Updates(map[string]any{"output": "", "problem": err.Error()}) // want `^Updates saves`
		a.db.Model(&run{ID: id}).Updates(map[string]any{"output": "", "internal": err.Error()})
		return
	}
	a.db.Create(&run{ID: id, Output: text})
}

func (a *app) serveRuns(w http.ResponseWriter, _ *http.Request) {
	var runs []run
	a.db.Find(&runs)
	for _, r := range runs {
		fmt.Fprintln(w, r.Output, r.Problem)
	}
}

type state struct{ Phase, Problem string }

func (a *app) remember(ctx context.Context, id string) {
	if _, err := genkit.Generate(ctx, a.g); err != nil {
		text := err.Error()
		a.states.Store(id, state{Problem: text})
		a.last.Store(&text)
	}
}

func (a *app) serveState(w http.ResponseWriter, r *http.Request) {
	found, _ := a.states.Load(r.FormValue("id"))
	json.NewEncoder(w).Encode(found) // want `sends the non-public text`
	other, _ := a.traces.Load(r.FormValue("id"))
	json.NewEncoder(w).Encode(other)
	fmt.Fprintln(w, found.(state).Phase)
	fmt.Fprintln(w, *a.last.Load()) // want `sends the non-public text`
	fmt.Fprintln(w, *a.lastTrace.Load())
}
