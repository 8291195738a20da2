// Package failed has mistakes whose harm its test shows on the real Genkit.
package failed

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/ai/exp"
	"github.com/firebase/genkit/go/core/api"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	pkgerrors "github.com/pkg/errors"
)

type app struct {
	g    *genkit.Genkit
	file io.ReadCloser
}

func (a app) ask(ctx context.Context, model string) (string, error) {
	return genkit.GenerateText(ctx, a.g, ai.WithModelName(model), ai.WithPrompt("soup"))
}

func (a app) replaced(ctx context.Context, model string) (string, error) {
	text, err := a.ask(ctx, model)
	if err != nil {
		return "", errors.New("no answer") // want `get 500 whatever went wrong`
	}
	return text, nil
}

func (a app) madeNil(ctx context.Context, model string) (string, error) {
	text, err := a.ask(ctx, model)
	if err != nil {
		return "", nil // want `the failure passes for a success`
	}
	return text, nil
}

func (a app) overwritten(ctx context.Context, model string) (_ string, err error) {
	defer func() { err = a.file.Close() }() // want `the failure passes for a success`
	return a.ask(ctx, model)
}

func (a app) shadowed(ctx context.Context, model string) (text string, err error) {
	for range 2 {
		text, err := a.ask(ctx, model)
		if err == nil {
			return text, nil
		}
	}
	return text, err // want `the failure passes for a success`
}

func (a app) givesUp(ctx context.Context, model string) (string, error) {
	for range 2 {
		if text, err := a.ask(ctx, model); err == nil {
			return text, nil
		}
	}
	return "", errors.New("no answer") // want `get 500 whatever went wrong`
}

func (a app) streamed(ctx context.Context, model string) (text string, _ error) {
	for v, err := range genkit.GenerateStream(ctx, a.g, ai.WithModelName(model), ai.WithPrompt("soup")) { // want `passes for a whole one`
		if err != nil {
			log.Print(err)
			break
		}
		text += v.Chunk.Text()
	}
	return text, nil
}

func (a app) unread(ctx context.Context, model string) (text string, _ error) {
	for v := range genkit.GenerateStream(ctx, a.g, ai.WithModelName(model), ai.WithPrompt("soup")) { // want `passes for a whole one`
		if v != nil {
			text += v.Chunk.Text()
		}
	}
	return text, nil
}

func (a app) scans(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	lines, text := bufio.NewScanner(a.file), ""
	for lines.Scan() { // want `passes for a whole one`
		text += lines.Text()
	}
	return &ai.ModelResponse{Message: ai.NewModelTextMessage(text), FinishReason: ai.FinishReasonStop}, nil
}

func (a app) waiting(dishes chan string) (plain, success, right api.Action) {
	plain = genkit.DefineFlow(a.g, "plain", func(ctx context.Context, _ string) (string, error) {
		select {
		case dish := <-dishes:
			return dish, nil
		case <-ctx.Done():
			return "", errors.New("too late") // want `get 500 instead of 499 or 504`
		}
	})
	success = genkit.DefineFlow(a.g, "success", func(ctx context.Context, _ string) (string, error) {
		select {
		case dish := <-dishes:
			return dish, nil
		case <-ctx.Done():
			return "", nil // want `passes for a success`
		}
	})
	right = genkit.DefineFlow(a.g, "right", func(ctx context.Context, _ string) (string, error) {
		return "", ctx.Err()
	})
	return plain, success, right
}

func discarding(flow api.Action) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_ = genkit.HandlerFunc(flow)(w, r) // want `an empty 200`
	}
}

func (a app) reason(ctx context.Context, model string) ai.FinishReason {
	resp, err := genkit.Generate(ctx, a.g, ai.WithModelName(model), ai.WithPrompt("soup"))
	if err != nil {
		return resp.FinishReason // want `nil if it fails before the model is called: this panics`
	}
	return ""
}

func session(ctx context.Context, agent *exp.Agent[int]) (string, error) {
	out, err := agent.RunText(ctx, "soup")
	if err != nil {
		return "", err
	}
	return out.SessionID, nil // want `a failed agent run comes with a nil error`
}

func finished(ctx context.Context, task *exp.DetachedTask[int]) (string, error) {
	snapshot, err := task.Wait(ctx)
	if err != nil {
		return "", err
	}
	return snapshot.SnapshotID, nil // want `a failed task comes with a nil error`
}

func (a app) isBlocked(ctx context.Context, model string) bool {
	_, err := a.ask(ctx, model)
	return errors.Is(err, ai.ErrGenerationBlocked) // want `this test misses it`
}

func (a app) isCancelled(ctx context.Context, model string) bool {
	_, err := a.ask(ctx, model)
	return err == context.Canceled // want `not equal once a plugin has wrapped it`
}

func isMissing(err error) bool { return status.Of(err) == "NOTFOUND" } // want `none of its errors is equal`

func (a app) nilCause(ctx context.Context, model string) (wrapped, annotated error) {
	if _, err := a.ask(ctx, model); err == nil {
		wrapped = fmt.Errorf("empty: %w", err)   // want `its text shows <nil>`
		annotated = pkgerrors.Wrap(err, "empty") // want `returns nil for it`
	}
	return wrapped, annotated
}

func (a app) unchecked(ctx context.Context, model string) (string, error) {
	text, err := a.ask(ctx, model)
	return text, fmt.Errorf("ask: %w", err) // want `a success becomes a failure`
}

func stack(e *status.Error) any { return e.Details["stack"] } // want `is missing`
