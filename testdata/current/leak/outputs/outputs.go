package outputs

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"runtime"
	"runtime/debug"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

type answer struct{ Text, Failure string }

type chef struct{ g *genkit.Genkit }

func (c chef) cook(ctx context.Context, dish string) (answer, error) {
	_, err := genkit.Generate(ctx, c.g)
	if dish == "" {
		return answer{Failure: err.Error()}, err // the result of a failed flow is not sent
	}
	return answer{Failure: err.Error()}, nil // want `^this puts the non-public text of the error from genkit.Generate into the result: clients read internal details; send status.PublicMessage\(err\)$`
}

// taste has the shape of a flow, and is none.
func (c chef) taste(ctx context.Context, _ string) (answer, error) {
	_, err := genkit.Generate(ctx, c.g)
	return answer{Failure: err.Error()}, nil
}

func results(g *genkit.Genkit) http.Handler {
	genkit.DefineFlow(g, "unserved", func(ctx context.Context, _ string) (string, error) {
		_, err := genkit.Generate(ctx, g)
		return fmt.Sprint("sorry: ", err), nil // want `into the result: clients would read`
	})
	genkit.DefineFlow(g, "picked", func(ctx context.Context, dish string) (string, error) {
		a, err := chef{g}.taste(ctx, dish)
		return a.Text, err
	})
	genkit.DefineTool(g, "tool", "", func(ctx *ai.ToolContext, _ string) (string, error) {
		_, err := genkit.Generate(ctx, g)
		return fmt.Sprint("sorry: ", err), nil // only the model reads it
	})
	return genkit.Handler(genkit.DefineFlow(g, "cook", chef{g}.cook))
}

func say(ctx context.Context, send core.StreamCallback[string], text string) { send(ctx, text) }

func (c chef) narrate(ctx context.Context, send func(context.Context, string) error) {
	_, err := genkit.Generate(ctx, c.g)
	send(ctx, err.Error()) // want `into the flow's stream`
}

func (c chef) record(ctx context.Context, send func(context.Context, string) error) {
	_, err := genkit.Generate(ctx, c.g)
	send(ctx, err.Error())
}

func chunks(g *genkit.Genkit) {
	genkit.DefineStreamingFlow(g, "stream", func(ctx context.Context, _ string, send core.StreamCallback[string]) (string, error) {
		_, err := genkit.Generate(ctx, g)
		send(ctx, err.Error())      // want `^this puts the non-public text of the error from genkit.Generate into the flow's stream`
		say(ctx, send, err.Error()) // want `^say puts`
		send(ctx, "sorry")
		chef{g}.narrate(ctx, send)
		chef{g}.record(ctx, func(_ context.Context, text string) error { return log.Output(1, text) })
		return "", nil
	})
}

func crashes(w http.ResponseWriter) (err error) {
	defer func() {
		p := recover()
		err = status.PublicErrorf(status.ErrInternal, "crashed: %v", p)       // want `^status.PublicErrorf makes a panic's value public: .*; write a message for the client and log the rest`
		err = status.PublicErrorf(status.ErrInternal, "at %s", debug.Stack()) // want `makes a stack trace public`
		http.Error(w, fmt.Errorf("crashed: %v", p).Error(), 500)              // want `^this sends a panic's value: .*; log it and send a fixed message`
		err = status.PublicErrorf(status.ErrInternal, "crashed with a %T", p)
		err = status.Errorf(status.ErrInternal, "crashed: %v\n%s", p, debug.Stack())
		trace := make([]byte, 1024)
		n := runtime.Stack(trace, false)
		w.Write(trace[:n]) // want `sends a stack trace`
		fmt.Fprint(w, n)
	}()
	return nil
}

func begun(g *genkit.Genkit, w http.ResponseWriter, r *http.Request) {
	_, err := genkit.Generate(r.Context(), g)
	if err != nil {
		http.Error(w, err.Error(), 500) // want `send status.PublicMessage\(err\) with status.Of\(err\).HTTPCode\(\)$`
		return
	}
	_, err = genkit.Generate(r.Context(), g, ai.WithStreaming(func(_ context.Context, chunk *ai.ModelResponseChunk) error {
		_, err := fmt.Fprint(w, chunk.Text())
		return err
	}))
	if err != nil {
		http.Error(w, err.Error(), 500) // want `send status.PublicMessage\(err\)$`
	}
}

func hands(w http.ResponseWriter, orders chan<- string) {
	defer func() { http.Error(w, fmt.Sprint(recover()), 500) }()
	orders <- "soup"
}

func cooksAndHands(w http.ResponseWriter, orders chan<- string, cook func() string) {
	defer func() { http.Error(w, fmt.Sprint(recover()), 500) }() // want `sends a panic's value`
	orders <- cook()
}
