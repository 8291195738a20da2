// Package costs has failures that pass for successes, end the server or reach a client. Its test shows each cost.
package costs

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"strings"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

type app struct {
	g  *genkit.Genkit
	db *sql.DB
}

func (a app) routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("/logs", genkit.Handler(genkit.DefineFlow(a.g, "logs", a.logs)))
	mux.Handle("/skips", genkit.Handler(genkit.DefineFlow(a.g, "skips", a.skips)))
	mux.Handle("/forgets", genkit.Handler(genkit.DefineFlow(a.g, "forgets", a.forgets)))
	mux.Handle("/replaces", genkit.Handler(genkit.DefineFlow(a.g, "replaces", a.replaces)))
	mux.Handle("/exits", genkit.Handler(genkit.DefineFlow(a.g, "exits", a.exits)))
	mux.Handle("/panics", genkit.Handler(genkit.DefineFlow(a.g, "panics", a.panics)))
	mux.Handle("/streams", genkit.Handler(genkit.DefineStreamingFlow(a.g, "streams", a.streams)))
	mux.HandleFunc("/early", a.early)
	mux.HandleFunc("/encodes", a.encodes)
	mux.HandleFunc("/explains", a.explains)
	mux.HandleFunc("/usesTool", a.usesTool)
	genkit.DefineTool(a.g, "fragile", "", a.fragile)
	genkit.DefineTool(a.g, "guests", "", a.guests)
	return mux
}

func (a app) logs(ctx context.Context, _ string) (string, error) {
	text, err := genkit.GenerateText(ctx, a.g, ai.WithPrompt("soup")) // want `is only logged: the flow's caller is told of a success, with that result left empty`
	if err != nil {
		log.Print(err)
	}
	return text, nil
}

func (a app) skips(ctx context.Context, topics string) ([]string, error) {
	texts := []string{}
	for topic := range strings.FieldsSeq(topics) {
		text, err := genkit.GenerateText(ctx, a.g, ai.WithPrompt("%s", topic)) // want `if every pass of the loop fails, the flow's caller is told of a success`
		if err != nil {
			log.Print(err)
			continue
		}
		texts = append(texts, text)
	}
	return texts, nil
}

func (a app) cook(ctx context.Context, dish string) error {
	_, err := genkit.Generate(ctx, a.g, ai.WithPrompt("%s", dish))
	return err
}

func (a app) forgets(ctx context.Context, dish string) (string, error) {
	a.cook(ctx, dish) // want `told of a success, although the work is not done`
	return "done", nil
}

func find(dish string) error {
	if dish != "tart" {
		return status.Errorf(status.ErrNotFound, "no such dish")
	}
	return nil
}

func (a app) replaces(_ context.Context, dish string) (string, error) {
	if err := find(dish); err != nil {
		log.Print(err)
		return "", errors.New("no luck") // want `clients get 500 instead of 404`
	}
	return dish, nil
}

func (a app) guests(ctx *ai.ToolContext, _ string) ([]string, error) {
	rows, err := a.db.QueryContext(ctx, "SELECT name FROM guests")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var names []string
	for rows.Next() { // want `if the query breaks off, the model is given the rows so far as all`
		var name string
		if err := rows.Scan(&name); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, nil
}

func (a app) early(w http.ResponseWriter, r *http.Request) {
	w.WriteHeader(http.StatusOK)
	if _, err := genkit.Generate(r.Context(), a.g, ai.WithPrompt("soup")); err != nil {
		http.Error(w, "sorry", http.StatusBadGateway) // want `the failure passes for a success`
	}
}

func (a app) streams(ctx context.Context, _ string, send func(context.Context, string) error) (string, error) {
	if err := send(ctx, "half"); err != nil {
		return "", err
	}
	return genkit.GenerateText(ctx, a.g, ai.WithPrompt("soup"))
}

func readEvents(body io.Reader) (text string, err error) {
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		var event struct{ Message, Result string }
		if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
			if err := json.Unmarshal([]byte(data), &event); err != nil { // want `an answer that breaks off passes for a whole one`
				return "", err
			}
			text += event.Message
		}
	}
	return text, lines.Err()
}

func (a app) encodes(w http.ResponseWriter, r *http.Request) {
	if _, err := genkit.Generate(r.Context(), a.g, ai.WithPrompt("soup")); err != nil {
		json.NewEncoder(w).Encode(err) // want `clients read internal details`
	}
}

func (a app) explains(w http.ResponseWriter, r *http.Request) {
	if resp, err := genkit.Generate(r.Context(), a.g, ai.WithPrompt("soup")); err != nil && resp != nil {
		fmt.Fprint(w, resp.FinishMessage) // want `clients read internal details`
	}
}

func (a app) exits(ctx context.Context, _ string) (string, error) {
	text, err := genkit.GenerateText(ctx, a.g, ai.WithPrompt("soup"))
	if err != nil {
		log.Fatal(err) // want `one request can end the server for every client`
	}
	return text, nil
}

func (a app) panics(ctx context.Context, _ string) (string, error) {
	text, err := genkit.GenerateText(ctx, a.g, ai.WithPrompt("soup"))
	if err != nil {
		panic(err) // want `one request can cut its client's connection`
	}
	return text, nil
}

func (a app) fragile(_ *ai.ToolContext, dish string) (string, error) {
	if err := find(dish); err != nil {
		panic(err) // want `in the tool: one request can end the server for every client`
	}
	return dish, nil
}

func (a app) usesTool(w http.ResponseWriter, r *http.Request) {
	if _, err := genkit.Generate(r.Context(), a.g, ai.WithModelName("caller"), ai.WithPrompt("soup"), ai.WithTools(ai.ToolName("fragile"))); err != nil {
		http.Error(w, "sorry", http.StatusBadGateway)
	}
}
