package again

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

type pool struct {
	g      *genkit.Genkit
	models []string
	calls  int
}

func (p *pool) counted(ctx context.Context) (string, error) {
	p.calls++
	return genkit.GenerateText(ctx, p.g, ai.WithModelName(p.models[0]))
}

func (p *pool) countedTwice(ctx context.Context) (string, error) {
	if text, err := p.counted(ctx); err == nil {
		return text, nil
	}
	return p.counted(ctx) // want `again after INVALID_ARGUMENT` `again at once`
}

func (p *pool) inTurn(ctx context.Context) (string, error) {
	p.calls++
	return genkit.GenerateText(ctx, p.g, ai.WithModelName(p.models[p.calls%2]))
}

func (p *pool) inTurnTwice(ctx context.Context) (string, error) {
	if text, err := p.inTurn(ctx); err == nil {
		return text, nil
	}
	return p.inTurn(ctx)
}

func steps(ctx context.Context, g *genkit.Genkit, dish string) (string, error) {
	text, err := genkit.Run(ctx, "first", func() (string, error) { return genkit.GenerateText(ctx, g, ai.WithPrompt(dish)) })
	if err != nil {
		return genkit.Run(ctx, "second", func() (string, error) { return genkit.GenerateText(ctx, g, ai.WithPrompt(dish)) }) // want `again after INVALID_ARGUMENT` `again at once`
	}
	return text, nil
}

func otherSteps(ctx context.Context, g *genkit.Genkit, dish string) (string, error) {
	text, err := genkit.Run(ctx, "first", func() (string, error) { return genkit.GenerateText(ctx, g, ai.WithPrompt(dish)) })
	if err != nil {
		return genkit.Run(ctx, "second", func() (string, error) { return genkit.GenerateText(ctx, g, ai.WithPrompt("bread")) })
	}
	return text, nil
}

func sameKeys(ctx context.Context, g *genkit.Genkit) (string, error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithConfig(map[string]any{"max_tokens": 9}))
	if err != nil {
		return genkit.GenerateText(ctx, g, ai.WithConfig(map[string]any{"max_tokens": 9})) // want `again after INVALID_ARGUMENT` `again at once`
	}
	return text, nil
}

func otherKeys(ctx context.Context, g *genkit.Genkit) (string, error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithConfig(map[string]any{"max_tokens": 9}))
	if err != nil {
		return genkit.GenerateText(ctx, g, ai.WithConfig(map[string]any{"max_completion_tokens": 9}))
	}
	return text, nil
}

func fewerKeys(ctx context.Context, g *genkit.Genkit, config map[string]any) (string, error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithConfig(config))
	if err != nil {
		delete(config, "max_tokens")
		return genkit.GenerateText(ctx, g, ai.WithConfig(config))
	}
	return text, nil
}

func load(url string, into any) error {
	resp, err := http.Post(url, "text/plain", nil)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("load: %s", resp.Status)
	}
	return json.NewDecoder(resp.Body).Decode(into)
}

func intoVariable(url string) (dishes []string, err error) {
	if err = load(url, &dishes); err != nil {
		time.Sleep(time.Second)
		err = load(url, &dishes) // want `again after HTTP 400`
	}
	return dishes, err
}
