package unclassified

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
	"github.com/openai/openai-go"
)

type plugin struct {
	client openai.Client
	http   *http.Client
}

func (p *plugin) define(g *genkit.Genkit) {
	genkit.DefineModel(g, "sdk", nil, p.viaSDK)
	genkit.DefineModel(g, "again", nil, p.viaSDK)
	genkit.DefineModel(g, "stream", nil, p.viaStream)
	genkit.DefineModel(g, "http", nil, p.viaHTTP())
	genkit.DefineEmbedder(g, "embed", nil, func(ctx context.Context, _ *ai.EmbedRequest) (*ai.EmbedResponse, error) {
		_, err := p.client.Embeddings.New(ctx, openai.EmbeddingNewParams{}) // want `openai.Error leaves the embedder with no status: clients would get 500`
		if err != nil {
			return nil, fmt.Errorf("embed: %v", err)
		}
		return nil, nil
	})
	ai.NewRetriever("search", nil, func(ctx context.Context, _ *ai.RetrieverRequest) (*ai.RetrieverResponse, error) {
		resp, err := p.http.Get("/search")
		if err != nil {
			return nil, err
		}
		if resp.StatusCode == http.StatusTooManyRequests {
			return nil, errors.New("slow down") // want `this HTTP failure leaves the retriever`
		}
		return nil, check(resp)
	})
}

func (p *plugin) viaSDK(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	if err := p.complete(ctx); err != nil {
		return nil, fmt.Errorf("chat: %w", err)
	}
	return &ai.ModelResponse{}, nil
}

func (p *plugin) complete(ctx context.Context) error {
	_, err := p.client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{}) // want `^this call's openai.Error leaves the model with no status: Retry would repeat a 400 and Fallback would ignore a 429;`
	return err
}

func (p *plugin) viaStream(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	stream := p.client.Chat.Completions.NewStreaming(ctx, openai.ChatCompletionNewParams{}) // want `openai.Error leaves the model`
	for stream.Next() {
	}
	return nil, stream.Err()
}

func (p *plugin) viaHTTP() ai.ModelFunc {
	return func(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		resp, err := p.http.Get("/chat")
		if err != nil {
			return nil, fmt.Errorf("send: %w", err)
		}
		if resp.StatusCode != http.StatusOK {
			body, err := io.ReadAll(resp.Body)
			if err != nil {
				return nil, fmt.Errorf("read: %w", err)
			}
			return nil, fmt.Errorf("status %d: %s", resp.StatusCode, body) // want `this HTTP failure leaves the model`
		}
		return nil, errors.New("empty answer")
	}
}

type apiError struct{ StatusCode int }

func (e *apiError) Error() string { return http.StatusText(e.StatusCode) }

func check(resp *http.Response) error {
	if resp.StatusCode/100 == 2 {
		return nil
	}
	if resp.StatusCode >= 400 {
		return &apiError{StatusCode: resp.StatusCode} // want `this HTTP failure leaves the retriever`
	}
	return nil
}
