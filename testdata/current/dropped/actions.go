package dropped

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"time"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/api"
	"github.com/firebase/genkit/go/genkit"
)

type oven chan string

func (o oven) define(g *genkit.Genkit) {
	genkit.DefineFlow(g, "plain", func(ctx context.Context, _ string) (string, error) { return o.plain(ctx) })
	genkit.DefineFlow(g, "wrapped", o.wrapped)
	genkit.DefineFlow(g, "succeeds", o.succeeds)
	genkit.DefineFlow(g, "ownTimeout", o.ownTimeout)
	genkit.DefineFlow(g, "labelled", o.labelled)
	genkit.DefineFlow(g, "breaks", func(ctx context.Context, text string) (string, error) {
	gather:
		for range 3 {
			select {
			case <-ctx.Done():
				break gather // want `^the flow succeeds although ctx has ended`
			case more := <-o:
				text += more
			}
		}
		return text, nil
	})
}

func (o oven) plain(ctx context.Context) (string, error) {
	select {
	case dish := <-o:
		return dish, nil
	case <-ctx.Done():
		return "", errors.New("too late") // want `^a plain error takes the place of a cancellation or deadline from ctx: clients get 500 instead of 499 or 504; wrap ctx.Err\(\)`
	}
}

func (o oven) plainInNoFlow(ctx context.Context) (string, error) {
	select {
	case dish := <-o:
		return dish, nil
	case <-ctx.Done():
		return "", errors.New("too late")
	}
}

func (o oven) wrapped(ctx context.Context, _ string) (string, error) {
	select {
	case dish := <-o:
		return dish, nil
	case <-ctx.Done():
		return "", fmt.Errorf("too late: %w", ctx.Err())
	}
}

func (o oven) succeeds(ctx context.Context, text string) (string, error) {
	for {
		select {
		case more := <-o:
			text += more
		case <-ctx.Done():
			return text, nil // want `^the flow succeeds although ctx has ended: work that was cut short passes for a success; return ctx.Err\(\)$`
		}
	}
}

func (o oven) worker(ctx context.Context, text string) (string, error) {
	for {
		select {
		case more := <-o:
			text += more
		case <-ctx.Done():
			return text, nil
		}
	}
}

func (o oven) ownTimeout(ctx context.Context, text string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	for {
		select {
		case more := <-o:
			text += more
		case <-ctx.Done():
			return text, nil
		}
	}
}

func (o oven) labelled(ctx context.Context, text string) (answer, error) {
	if ctx.Err() != nil {
		return answer{Text: text, Partial: true}, nil
	}
	return answer{Text: <-o}, nil
}

func (o oven) model(ctx context.Context, _ *ai.ModelRequest) (*ai.ModelResponse, error) {
	if err := ctx.Err(); err != nil {
		return &ai.ModelResponse{FinishReason: ai.FinishReasonStop}, nil // want `the model succeeds although`
	}
	return respond(<-o), nil
}

func (o oven) modelTells(ctx context.Context, _ *ai.ModelRequest) (*ai.ModelResponse, error) {
	if err := ctx.Err(); err != nil {
		return &ai.ModelResponse{FinishReason: ai.FinishReasonOther}, nil
	}
	return respond(<-o), nil
}

func handlers(flow api.Action) []http.HandlerFunc {
	serve := genkit.HandlerFunc(flow)
	return []http.HandlerFunc{
		func(w http.ResponseWriter, r *http.Request) {
			serve(w, r) // want `^the error of genkit.HandlerFunc is not sent: a failure is answered with an empty 200`
		},
		func(w http.ResponseWriter, r *http.Request) {
			genkit.Handler(flow)(w, r)
		},
		func(w http.ResponseWriter, r *http.Request) {
			if err := serve(w, r); err != nil { // want `is not sent`
				log.Print(err)
			}
		},
		func(w http.ResponseWriter, r *http.Request) {
			if err := serve(w, r); err != nil {
				log.Print(err)
				w.WriteHeader(http.StatusBadGateway)
			}
		},
	}
}
