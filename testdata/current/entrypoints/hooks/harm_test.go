package hooks

import (
	"context"
	"testing"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func TestInterrupts(t *testing.T) {
	g := genkit.Init(t.Context())
	model := genkit.DefineModel(g, "test/asks", &ai.ModelOptions{Supports: &ai.ModelSupports{Tools: true}},
		func(_ context.Context, req *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
			return &ai.ModelResponse{Request: req, Message: ai.NewModelMessage(ai.NewToolRequestPart(&ai.ToolRequest{Name: "confirm"}))}, nil
		})
	pause := ai.NewToolInterruptError(nil)
	for name, c := range map[string]struct {
		hooks  *ai.Hooks
		pauses bool
	}{
		"around a tool":       {aroundTool(), false},
		"around a generation": {aroundGeneration(), true},
		"in place of a tool":  {holdsTool(), false},
		"whole, in place of a tool": {&ai.Hooks{WrapTool: func(context.Context, *ai.ToolParams, ai.ToolNext) (*ai.MultipartToolResponse, error) {
			return nil, pause
		}}, true},
		"whole, in place of a generation": {&ai.Hooks{WrapGenerate: func(context.Context, *ai.GenerateParams, ai.GenerateNext) (*ai.ModelResponse, error) {
			return nil, pause
		}}, false},
		"whole, in place of a model": {&ai.Hooks{WrapModel: func(context.Context, *ai.ModelParams, ai.ModelNext) (*ai.ModelResponse, error) {
			return nil, pause
		}}, false},
	} {
		use := ai.MiddlewareFunc(func(context.Context) (*ai.Hooks, error) { return c.hooks, nil })
		answer, err := genkit.Generate(t.Context(), g, ai.WithModel(model), ai.WithPrompt("go"), ai.WithTools(confirming), ai.WithUse(use))
		if pauses := err == nil && len(answer.Interrupts()) == 1; pauses != c.pauses {
			t.Errorf("%s: pauses is %t, with the error %v", name, pauses, err)
		}
	}
}
