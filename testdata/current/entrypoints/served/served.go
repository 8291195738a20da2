// Package served has Genkit's handler serve actions that are no flows. Its test shows what their clients get.
package served

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/firebase/genkit/go/ai"
	aix "github.com/firebase/genkit/go/ai/exp"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/api"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	genkitx "github.com/firebase/genkit/go/genkit/exp"
)

var shelves = map[string]string{"atlas": "A3"}

func borrow(title string) error {
	if title == "atlas" {
		return status.PublicErrorf(status.ErrNotFound, "no %s", title)
	}
	return nil
}

func careless(ctx context.Context, _ aix.Responder, session *aix.SessionRunner[any]) (*aix.AgentResult, error) {
	err := session.Run(ctx, func(_ context.Context, turn *aix.AgentInput) (*aix.TurnResult, error) {
		if turn.Message == nil || len(turn.Message.Content) > 1 {
			return nil, errors.New("one question at a time") // want `^the agent rejects its input with no status: clients read INTERNAL in its output instead of INVALID_ARGUMENT; use status.Errorf`
		}
		return nil, nil
	})
	return session.Result(), err
}

func careful(ctx context.Context, _ aix.Responder, session *aix.SessionRunner[any]) (*aix.AgentResult, error) {
	err := session.Run(ctx, func(_ context.Context, turn *aix.AgentInput) (*aix.TurnResult, error) {
		if turn.Message == nil || len(turn.Message.Content) > 1 {
			return nil, status.Errorf(status.ErrInvalidArgument, "one question at a time")
		}
		return nil, nil
	})
	return session.Result(), err
}

// Only the program gives this one its input.
func unserved(ctx context.Context, _ aix.Responder, session *aix.SessionRunner[any]) (*aix.AgentResult, error) {
	err := session.Run(ctx, func(_ context.Context, turn *aix.AgentInput) (*aix.TurnResult, error) {
		if turn.Message == nil || len(turn.Message.Content) > 1 {
			return nil, errors.New("one question at a time")
		}
		return nil, nil
	})
	return session.Result(), err
}

func lending(ctx context.Context, _ aix.Responder, session *aix.SessionRunner[any]) (*aix.AgentResult, error) {
	if err := session.Run(ctx, func(context.Context, *aix.AgentInput) (*aix.TurnResult, error) { return nil, borrow("atlas") }); err != nil {
		return nil, fmt.Errorf("lend: %v", err) // want `^%v drops NOT_FOUND from borrow: the agent's output says INTERNAL whatever went wrong;`
	}
	return session.Result(), nil
}

func checkTurn(turn *aix.AgentInput) error {
	if turn.Message == nil || len(turn.Message.Content) > 1 {
		return errors.New("one question at a time") // want `^the agent rejects its input`
	}
	return nil
}

type librarian struct{ agent *aix.Agent[any] }

func (l *librarian) converse(ctx context.Context, _ aix.Responder, session *aix.SessionRunner[any]) (*aix.AgentResult, error) {
	if err := session.Run(ctx, l.turn); err != nil {
		return nil, fmt.Errorf("converse: %w", err)
	}
	return session.Result(), nil
}

func (*librarian) turn(_ context.Context, turn *aix.AgentInput) (*aix.TurnResult, error) {
	return nil, checkTurn(turn)
}

func (l *librarian) mount(mux *http.ServeMux) { mux.Handle("/inField", genkit.Handler(l.agent)) }

func serve(mux *http.ServeMux, action api.Action) {
	mux.Handle("/"+action.Name(), genkit.Handler(action))
}

func agents(g *genkit.Genkit, mux *http.ServeMux) {
	mux.Handle("/careless", genkit.Handler(genkitx.DefineCustomAgent(g, "careless", careless)))
	serve(mux, genkitx.DefineCustomAgent(g, "careful", careful))
	serve(mux, genkitx.DefineCustomAgent(g, "lending", lending))
	inner := genkitx.DefineCustomAgent(g, "unserved", unserved)
	serve(mux, genkit.DefineFlow(g, "outer", func(ctx context.Context, _ string) (string, error) {
		_, err := inner.RunText(ctx, "hello")
		return "", err
	}))
	l := new(librarian)
	l.agent = genkitx.DefineCustomAgent(g, "inField", l.converse)
	l.mount(mux)
}

func tools(g *genkit.Genkit, mux *http.ServeMux) {
	serve(mux, genkit.DefineTool(g, "tool", "", func(_ *ai.ToolContext, title string) (string, error) {
		if title == "" {
			return "", errors.New("no title") // want `^the tool rejects its input with no status: clients get 500 "internal" instead of 400;`
		}
		if err := borrow(title); err != nil {
			return "", fmt.Errorf("borrow: %v", err) // want `clients get 500 instead of 404`
		}
		return title, nil
	}))
	serve(mux, genkit.DefineTool(g, "carefulTool", "", func(_ *ai.ToolContext, title string) (string, error) {
		if title == "" {
			return "", status.Errorf(status.ErrInvalidArgument, "no title")
		}
		if err := borrow(title); err != nil {
			return "", fmt.Errorf("borrow: %w", err)
		}
		return title, nil
	}))
	// A model gives this one its input.
	genkit.DefineTool(g, "unservedTool", "", func(_ *ai.ToolContext, title string) (string, error) {
		if title == "" {
			return "", errors.New("no title")
		}
		return title, nil
	})
}

func actions(g *genkit.Genkit, mux *http.ServeMux) {
	serve(mux, core.NewActionOf(api.ActionTypeCustom, "action", nil, func(_ context.Context, title string) (string, error) {
		if title == "" {
			return "", errors.New("no title") // want `^the action rejects its input with no status: clients get 500 "internal" instead of 400;`
		}
		shelf, ok := shelves[title]
		if !ok {
			return "", errors.New("not on a shelf") // want `^the action fails with no status if a look-up of its input finds nothing: clients get 500 "internal" instead of 404;`
		}
		if err := borrow(title); err != nil {
			return "", fmt.Errorf("borrow: %v", err) // want `clients get 500 instead of 404`
		}
		return shelf, nil
	}))
	step := core.NewActionOf(api.ActionTypeCustom, "step", nil, func(_ context.Context, title string) (string, error) {
		if title == "" {
			return "", errors.New("no title")
		}
		return title, nil
	})
	serve(mux, genkit.DefineFlow(g, "steps", func(ctx context.Context, _ string) (string, error) { return step.Run(ctx, "atlas", nil) }))
}
