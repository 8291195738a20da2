// Package flows makes the mistakes whose cost shows at Genkit's own handler. Its test shows each cost.
package flows

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"runtime/debug"

	"example.com/web/kitchen"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

type stepError struct{ cause error }

func (e stepError) Error() string { return "step: " + e.cause.Error() }

func guarded(work func() error) error {
	if err := work(); err != nil {
		return status.Errorf(status.ErrInternal, "guarded: %w", err) // want `replaces NOT_FOUND .* clients get 500 instead of 404`
	}
	return nil
}

func serve(g *genkit.Genkit) http.Handler {
	genkit.DefineFlow(g, "result", func(context.Context, string) (string, error) {
		return kitchen.Cook().Error(), nil // want `into the result: clients read internal details`
	})
	genkit.DefineStreamingFlow(g, "chunk", func(ctx context.Context, _ string, send core.StreamCallback[string]) (string, error) {
		return "", send(ctx, kitchen.Cook().Error()) // want `into the flow's stream: clients read internal details`
	})
	genkit.DefineFlow(g, "stack", func(context.Context, string) (string, error) {
		return "", status.PublicErrorf(status.ErrInternal, "%s", debug.Stack()) // want `makes a stack trace public: clients read internal details`
	})
	genkit.DefineFlow(g, "sealed", func(context.Context, string) (string, error) {
		return "", stepError{kitchen.Find()} // want `no Unwrap method, drops NOT_FOUND from kitchen.Find: clients get 500 instead of 404`
	})
	genkit.DefineFlow(g, "guarded", func(context.Context, string) (string, error) { return "", guarded(kitchen.Find) })
	genkit.DefineFlow(g, "ended", func(ctx context.Context, _ string) (string, error) {
		ctx, cancel := context.WithCancel(ctx)
		cancel()
		return "", status.Errorf(status.ErrInternal, "ended: %w", ctx.Err()) // want `with INTERNAL: clients get 500 instead of 499 or 504`
	})
	server := http.NewServeMux()
	for _, flow := range genkit.ListFlows(g) {
		server.Handle("/"+flow.Name(), genkit.Handler(flow))
	}
	server.HandleFunc("/template", func(w http.ResponseWriter, _ *http.Request) {
		kitchen.Page.Execute(w, kitchen.Cook()) // want `to a template: clients read internal details`
	})
	return server
}

func confirm(tc *ai.ToolContext, _ string) (string, error) {
	return "", fmt.Errorf("confirm: %v", tc.Interrupt(nil)) // want `the generation fails instead of pausing`
}

func ask(address string) error {
	_, err := http.Get(address + "?key=" + os.Getenv("KITCHEN_API_KEY"))
	return fmt.Errorf("ask: %w", err) // want `prints its URL and with it a credential`
}
