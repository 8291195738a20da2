// Command mends makes each mistake that has a fix, in code that compiles on every Genkit from v1.0.
// It prints what comes of each when the model answers, and when it fails in each way.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"example.com/mends/chef"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

var (
	g      *genkit.Genkit
	logged strings.Builder
)

func ask(ctx context.Context, mood string) (string, error) {
	return genkit.GenerateText(ctx, g, ai.WithModelName("local/chef"), ai.WithPrompt(mood))
}

// show prints one line for each mood of the model.
func show(name string, handler http.Handler) {
	for _, mood := range []string{"fine", "empty", "down", "refusing", "busy"} {
		chef.Calls, chef.Keys = 0, map[string]bool{}
		logged.Reset()
		answer := httptest.NewRecorder()
		request := httptest.NewRequest("POST", "/?mood="+mood, strings.NewReader(`{"data":"`+mood+`"}`))
		request.Header.Set("Content-Type", "application/json")
		// In the server that main starts, a panic would only end the connection.
		func() {
			defer func() { answer.Code = map[bool]int{true: answer.Code}[recover() == nil] }()
			handler.ServeHTTP(answer, request)
		}()
		fmt.Printf("%s %s: code=%d calls=%d keys=%d logs=%d %q\n",
			name, mood, answer.Code, chef.Calls, len(chef.Keys), strings.Count(logged.String(), chef.Secret), answer.Body)
	}
}

func main() {
	g = genkit.Init(context.Background())
	log.SetOutput(&logged)
	chef.Define(g)
	showHandlers()
	showDecisions()
	showRetries()
	showResults()
	showExits()
	show("ends", genkit.Handler(genkit.DefineFlow(g, "ends", ends)))
}

func ends(ctx context.Context, mood string) (string, error) {
	dish, err := ask(ctx, mood)
	if err != nil {
		log.Fatalf("No dish for %q: %v", mood, err)
	}
	return dish, nil
}
