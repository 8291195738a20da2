// This program serves all of its flows and agents through routes.
package main

import (
	"context"
	"errors"
	"net/http"

	aix "github.com/firebase/genkit/go/ai/exp"
	"github.com/firebase/genkit/go/genkit"
	genkitx "github.com/firebase/genkit/go/genkit/exp"
)

func agent(ctx context.Context, _ aix.Responder, session *aix.SessionRunner[any]) (*aix.AgentResult, error) {
	return nil, session.Run(ctx, func(_ context.Context, turn *aix.AgentInput) (*aix.TurnResult, error) {
		if len(turn.Message.Content) > 1 {
			return nil, errors.New("one question at a time") // want `^the agent rejects its input`
		}
		return nil, nil
	})
}

func flow(_ context.Context, title string) (string, error) {
	if title == "" {
		return "", errors.New("no title") // want `clients get 500`
	}
	return title, nil
}

func mount(g *genkit.Genkit) *http.ServeMux {
	genkitx.DefineCustomAgent(g, "agent", agent)
	genkit.DefineFlow(g, "flow", flow)
	mux := http.NewServeMux()
	for _, route := range append(genkitx.AllAgentRoutes(g), genkitx.AllFlowRoutes(g)...) {
		mux.Handle(route.Pattern(), route.Handler())
	}
	return mux
}

func main() { mount(genkit.Init(context.Background(), genkit.WithExperimental())) }
