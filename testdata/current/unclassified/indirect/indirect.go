// Package indirect notes what is wrong in a variable, and rejects the input later.
package indirect

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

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

func parsesItsOwn(_ context.Context, in string) (time.Duration, error) {
	limit := "1s"
	if in == "long" {
		limit = "1m"
	}
	d, err := time.ParseDuration(limit)
	if err != nil {
		return 0, fmt.Errorf("limit: %w", err)
	}
	return d, nil
}

func parsesTheInput(_ context.Context, in string) (time.Duration, error) {
	limit := "1s"
	if in != "" {
		limit = in
	}
	d, err := time.ParseDuration(limit)
	if err != nil {
		return 0, fmt.Errorf("limit: %w", err) // want `rejects its input`
	}
	return d, nil
}

func outOfAttempts(ctx context.Context, attempts int) (string, error) {
	for i := range attempts {
		if text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("A poem")); err != nil || text != "" {
			return text, err
		}
		if i == attempts-1 {
			return "", errors.New("only empty answers")
		}
	}
	return "", nil
}

func Serve(mux *http.ServeMux) {
	mux.Handle("/outOfAttempts", genkit.Handler(genkit.DefineFlow(g, "outOfAttempts", outOfAttempts)))
	mux.Handle("/parsesItsOwn", genkit.Handler(genkit.DefineFlow(g, "parsesItsOwn", parsesItsOwn)))
	mux.Handle("/parsesTheInput", genkit.Handler(genkit.DefineFlow(g, "parsesTheInput", parsesTheInput)))
	mux.Handle("/flagged", genkit.Handler(genkit.DefineFlow(g, "flagged", flagged)))
	mux.Handle("/flaggedByTheServer", genkit.Handler(genkit.DefineFlow(g, "flaggedByTheServer", flaggedByTheServer)))
	mux.Handle("/listed", genkit.Handler(genkit.DefineFlow(g, "listed", listed)))
	mux.Handle("/listedWithTheServers", genkit.Handler(genkit.DefineFlow(g, "listedWithTheServers", listedWithTheServers)))
}
