// Package llm writes with a model that has a tool and middleware.
package llm

import (
	"context"
	"fmt"

	"example.com/library/port"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
	"github.com/firebase/genkit/go/plugins/middleware"
)

type Writer struct {
	g    *genkit.Genkit
	tool ai.Tool
}

func New(g *genkit.Genkit, books port.Getter[port.Book]) *Writer {
	return &Writer{g, genkit.DefineTool(g, "title", "Gives a book's title", func(ctx *ai.ToolContext, id string) (string, error) {
		book, err := books.Get(ctx, id)
		if err != nil {
			return "", fmt.Errorf("title: %v", err) // want `^%v drops NOT_FOUND from books.Get: errors.Is no longer finds it in the error of the generate call`
		}
		return book.Title, nil
	})}
}

func (w *Writer) Blurb(ctx context.Context, title string) (string, error) {
	use := ai.WithUse(&middleware.Retry{InitialDelayMs: 1}, ai.MiddlewareFunc(traced))
	return genkit.GenerateText(ctx, w.g, ai.WithPrompt("Praise %s", title), ai.WithTools(w.tool), use)
}

func traced(context.Context) (*ai.Hooks, error) {
	return &ai.Hooks{WrapModel: func(ctx context.Context, params *ai.ModelParams, next ai.ModelNext) (*ai.ModelResponse, error) {
		resp, err := next(ctx, params)
		if err != nil {
			return nil, fmt.Errorf("model: %v", err) // want `^%v drops the status from next: Retry and Fallback misjudge it`
		}
		return resp, nil
	}}, nil
}
