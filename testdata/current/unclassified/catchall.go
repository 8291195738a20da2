package unclassified

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	"github.com/openai/openai-go"
)

func defineWith(g *genkit.Genkit, call func(context.Context) error) {
	genkit.DefineModel(g, "model", nil, func(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		return nil, call(ctx)
	})
}

func rateLimitOnly(code int) error {
	if code == http.StatusTooManyRequests {
		return status.Errorf(status.ErrResourceExhausted, "busy")
	}
	return status.Errorf(status.ErrInternal, "code %d", code) // want `INTERNAL even if the provider answers with a 400`
}

func afterBadRequests(code int) error { return status.Errorf(status.ErrInternal, "code %d", code) }

func tooLong(tokens int) error { return status.Errorf(status.ErrInvalidArgument, "%d tokens", tokens) }

func sdkRateLimitOnly(err error) error {
	var failure *openai.Error
	if !errors.As(err, &failure) {
		return err
	}
	switch failure.StatusCode {
	case http.StatusTooManyRequests:
		return status.Errorf(status.ErrResourceExhausted, "%w", err)
	default:
		return status.Errorf(status.ErrInvalidArgument, "%w", err) // want `INVALID_ARGUMENT even if the provider answers with a 503`
	}
}

func (p *plugin) catchAlls(g *genkit.Genkit, tokens int) {
	defineWith(g, func(ctx context.Context) error {
		resp, _ := p.http.Get("/chat")
		if resp.StatusCode != http.StatusOK {
			return rateLimitOnly(resp.StatusCode)
		}
		return tooLong(tokens)
	})
	defineWith(g, func(ctx context.Context) error {
		resp, _ := p.http.Get("/chat")
		if resp.StatusCode/100 == 4 {
			return status.Errorf(status.ErrInvalidArgument, "refused")
		}
		if resp.StatusCode != http.StatusOK {
			return afterBadRequests(resp.StatusCode)
		}
		return status.Errorf(status.ErrInternal, "an empty answer")
	})
	defineWith(g, func(ctx context.Context) error {
		resp, err := p.http.Get("/chat")
		if err != nil {
			return status.Errorf(status.ErrUnavailable, "send: %w", err)
		}
		if resp.StatusCode != http.StatusOK {
			if _, err := io.ReadAll(resp.Body); err != nil {
				return status.Errorf(status.ErrUnavailable, "read: %w", err)
			}
			return fmt.Errorf("%w: code %d", status.ErrUnavailable, resp.StatusCode) // want `UNAVAILABLE even if`
		}
		return nil
	})
	defineWith(g, func(ctx context.Context) error {
		_, err := p.client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{})
		return sdkRateLimitOnly(err)
	})
	defineWith(g, func(ctx context.Context) error {
		_, err := p.client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{})
		return status.Errorf(status.ErrUnavailable, "chat: %w", err) // want `UNAVAILABLE even if the provider answers with a 400`
	})
	defineWith(g, func(ctx context.Context) error {
		_, err := p.client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{})
		if failure, ok := errors.AsType[*openai.Error](err); ok {
			return status.Errorf(status.Base(status.FromHTTPCode(failure.StatusCode)), "chat: %w", err)
		}
		return status.Errorf(status.ErrUnavailable, "chat: %w", err)
	})
	// Retry is not for embedders, and a provider's failure may be answered with 500.
	genkit.DefineEmbedder(g, "embed", nil, func(ctx context.Context, _ *ai.EmbedRequest) (*ai.EmbedResponse, error) {
		_, err := p.client.Embeddings.New(ctx, openai.EmbeddingNewParams{})
		return nil, status.Errorf(status.ErrInternal, "embed: %w", err)
	})
}

// Genkit's own download fails with UNKNOWN, whatever the host of the media answers.
func downloadsMedia(g *genkit.Genkit, next ai.ModelFunc) {
	genkit.DefineModel(g, "media", nil, ai.DownloadRequestMedia(nil)(next))
}
