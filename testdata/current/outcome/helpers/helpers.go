// Package helpers gets its results by way of other functions. Each quiet use stands beside a reported twin.
package helpers

import (
	"context"
	"errors"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/ai/exp"
	"github.com/firebase/genkit/go/genkit"
)

func run(ctx context.Context, a *exp.Agent[int]) (*exp.AgentOutput[int], error) {
	return a.RunText(ctx, "soup")
}

func runAndCheck(ctx context.Context, a *exp.Agent[int]) (*exp.AgentOutput[int], error) {
	out, err := a.RunText(ctx, "soup")
	if err == nil && out.Error != nil {
		return nil, out.Error
	}
	return out, err
}

func hasSession(out *exp.AgentOutput[int]) bool { return out.SessionID != "" }
func hasFailed(out *exp.AgentOutput[int]) bool  { return out.Error != nil }

func messages(ctx context.Context, a *exp.Agent[int]) (all []*ai.Message) {
	if out, err := run(ctx, a); err == nil {
		all = append(all, out.Message) // want `^Message of run is used`
	}
	if out, err := runAndCheck(ctx, a); err == nil {
		all = append(all, out.Message)
	}
	if out, err := run(ctx, a); err == nil && hasSession(out) {
		all = append(all, out.Message) // want `^Message of run is used`
	}
	if out, err := run(ctx, a); err == nil && !hasFailed(out) {
		all = append(all, out.Message)
	}
	return all
}

// The count stands for a test of the list, although another variable decides the branch.
func counted(ctx context.Context, g *genkit.Genkit, wanted int) ([]string, error) {
	list, _, err := genkit.GenerateData[[]string](ctx, g)
	count := 0
	if list != nil {
		count = len(*list)
	}
	if err == nil && count != wanted {
		err = errors.New("too few")
	}
	if err != nil {
		return nil, err
	}
	return *list, nil
}

func uncounted(ctx context.Context, g *genkit.Genkit, wanted int) ([]string, error) {
	list, _, err := genkit.GenerateData[[]string](ctx, g)
	if err == nil && wanted == 0 {
		err = errors.New("too few")
	}
	if err != nil {
		return nil, err
	}
	return *list, nil // want `GenerateData is nil`
}

func madeAFailure(ctx context.Context, g *genkit.Genkit) ([]string, error) {
	list, _, err := genkit.GenerateData[[]string](ctx, g)
	if err == nil && list == nil {
		err = errors.New("none")
	}
	if err != nil {
		return nil, err
	}
	return *list, nil
}
