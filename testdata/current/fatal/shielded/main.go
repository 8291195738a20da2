// The server recovers from a panic in the goroutine of a request.
package main

import (
	"context"
	"net/http"
	"os"
	"strconv"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func shield(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			if recover() != nil {
				w.WriteHeader(http.StatusInternalServerError)
			}
		}()
		next.ServeHTTP(w, r)
	}
}

func inFlow(_ context.Context, text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(err)
	}
	if _, err := os.Stat(text); err != nil {
		os.Exit(1) // want `^os.Exit ends the program`
	}
	return n, nil
}

func inTool(_ *ai.ToolContext, text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(err) // want `in the tool: one request can end the server`
	}
	return n, nil
}

func main() {
	g := genkit.Init(context.Background())
	genkit.DefineTool(g, "inTool", "", inTool)
	http.Handle("/", shield(genkit.Handler(genkit.DefineFlow(g, "inFlow", inFlow))))
}
