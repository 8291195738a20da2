package unclassified

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	"github.com/firebase/genkit/go/plugins/compat_oai"
	"github.com/openai/openai-go"
)

func classify(err error) error {
	var apiErr *openai.Error
	if errors.As(err, &apiErr) {
		return status.Errorf(status.Base(status.FromHTTPCode(apiErr.StatusCode)), "provider: %w", err)
	}
	return err
}

func byCode(code int) error {
	switch code {
	case http.StatusBadRequest:
		return status.Errorf(status.ErrInvalidArgument, "refused")
	case http.StatusTooManyRequests:
		return status.Errorf(status.ErrResourceExhausted, "slow down")
	}
	return fmt.Errorf("status %d", code)
}

func (p *plugin) defineWell(g *genkit.Genkit) {
	model := func(call func(context.Context) error) ai.ModelFunc {
		return func(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
			return nil, call(ctx)
		}
	}
	genkit.DefineModel(g, "genkit's", nil, model(func(ctx context.Context) error {
		_, err := p.client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{})
		return compat_oai.WrapAPIError(err)
	}))
	genkit.DefineModel(g, "own", nil, model(func(ctx context.Context) error {
		_, err := p.client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{})
		return classify(fmt.Errorf("chat: %w", err))
	}))
	genkit.DefineModel(g, "deferred", nil, model(func(ctx context.Context) (err error) {
		defer func() { err = classify(err) }()
		_, err = p.client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{})
		return err
	}))
	genkit.DefineModel(g, "by code", nil, model(func(ctx context.Context) error {
		resp, err := p.http.Get("/chat")
		if err != nil {
			return err
		}
		if resp.StatusCode != http.StatusOK {
			return byCode(resp.StatusCode)
		}
		return nil
	}))
	genkit.DefineModel(g, "rare codes left", nil, model(func(ctx context.Context) error {
		resp, err := p.http.Get("/chat")
		switch {
		case err != nil:
			return err
		case resp.StatusCode >= 500:
			return fmt.Errorf("status %d", resp.StatusCode)
		case resp.StatusCode >= 400:
			return status.Errorf(status.Base(status.FromHTTPCode(resp.StatusCode)), "refused")
		}
		return nil
	}))
}

// No action returns this.
func (p *plugin) list(ctx context.Context) error {
	_, err := p.client.Models.List(ctx)
	return err
}
