package checks

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/genkit"
	"github.com/openai/openai-go"
)

func find(name string) error {
	if name == "" {
		return core.NewError(core.NOT_FOUND, "no dish called %q", name)
	}
	return nil
}

func mistakes(ctx context.Context, g *genkit.Genkit, w http.ResponseWriter, name string) error {
	err := find(name)
	switch {
	case err == nil:
		return nil
	case name == "flattened":
		return fmt.Errorf("menu: %v", err) // want `%v drops NOT_FOUND from find: clients would get 500 instead of 404; use %w`
	case name == "cancelled":
		return fmt.Errorf("menu: %v", ctx.Err()) // want `a cancellation or deadline from ctx.Err: errors.Is and errors.As cannot reach it`
	case name == "relabelled":
		return core.NewError(core.INTERNAL, "menu: %v", err) // want `core.NewError replaces NOT_FOUND from find with INTERNAL: clients would get 500 instead of 404; .* errors.As recognises`
	case name == "last error":
		return core.NewError(core.CANCELLED, "menu: %v", ctx.Err())
	case name == "nothing to lose":
		req, _ := http.NewRequestWithContext(ctx, "GET", "/", nil)
		_, err := http.DefaultClient.Do(req)
		return fmt.Errorf("get: %v", err)
	case name == "sent":
		http.Error(w, err.Error(), http.StatusNotFound) // want `log it and send a fixed message`
	case name == "asserted":
		return err.(*core.GenkitError) // want `a type assertion to \*core.GenkitError`
	case strings.Contains(err.Error(), "no dish"): // want `with \*core.GenkitError and compare its Status with core.NOT_FOUND`
	}
	for {
		_, err := genkit.Generate(ctx, g) // want `again at once after UNAVAILABLE`
		var e *core.GenkitError
		if !errors.As(err, &e) || e.Status != core.UNAVAILABLE {
			return err
		}
	}
}

func define(g *genkit.Genkit, client openai.Client) {
	genkit.DefineFlow(g, "count", func(ctx context.Context, text string) (int, error) {
		if text == "" {
			return 0, errors.New("no text") // want `use core.NewError with core.INVALID_ARGUMENT`
		}
		n, _, err := genkit.GenerateData[int](ctx, g)
		return *n, err // want `GenerateData is nil`
	})
	genkit.DefineModel(g, "chat", nil, func(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		_, err := client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{}) // want `classify it with core.NewError`
		return nil, err
	})
}
