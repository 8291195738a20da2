// Package indirect notes what is wrong in a variable, and rejects the input later.
package indirect

import (
	"context"
	"errors"
	"net/http"
	"os"
	"strings"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

var g *genkit.Genkit

func flagged(ctx context.Context, in string) (out string, fail error) {
	ok := true
	if in == "" {
		ok = false
	}
	if !ok {
		return "", errors.New("no name") // want `rejects its input`
	}
	return genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
}

func flaggedByTheServer(ctx context.Context, in string) (out string, fail error) {
	ok := true
	if os.Getenv("KEY") == "" {
		ok = false
	}
	if !ok {
		return "", errors.New("no key")
	}
	return genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
}

func listed(ctx context.Context, in string) (out string, fail error) {
	var problems []string
	if in == "" {
		problems = append(problems, "no name")
	}
	if len(in) > 80 {
		problems = append(problems, "too long")
	}
	if len(problems) > 0 {
		return "", errors.New(strings.Join(problems, ", ")) // want `rejects its input`
	}
	return genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
}

func listedWithTheServers(ctx context.Context, in string) (out string, fail error) {
	var problems []string
	if in == "" {
		problems = append(problems, "no name")
	}
	if os.Getenv("KEY") == "" {
		problems = append(problems, "no key")
	}
	if len(problems) > 0 {
		return "", errors.New(strings.Join(problems, ", "))
	}
	return genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
}

func Serve(mux *http.ServeMux) {
	mux.Handle("/flagged", genkit.Handler(genkit.DefineFlow(g, "flagged", flagged)))
	mux.Handle("/flaggedByTheServer", genkit.Handler(genkit.DefineFlow(g, "flaggedByTheServer", flaggedByTheServer)))
	mux.Handle("/listed", genkit.Handler(genkit.DefineFlow(g, "listed", listed)))
	mux.Handle("/listedWithTheServers", genkit.Handler(genkit.DefineFlow(g, "listedWithTheServers", listedWithTheServers)))
}
