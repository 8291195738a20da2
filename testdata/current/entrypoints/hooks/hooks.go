// Package hooks flattens errors in each hook of middleware. Its test shows where an interrupt is lost with that.
package hooks

import (
	"context"
	"fmt"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/ai/exp/tool"
)

func confirm(tc *ai.ToolContext, _ any) (string, error) { return "", tc.Interrupt(nil) }

var confirming = ai.NewTool("confirm", "", confirm)

func aroundTool() *ai.Hooks {
	return &ai.Hooks{WrapTool: func(ctx context.Context, p *ai.ToolParams, next ai.ToolNext) (*ai.MultipartToolResponse, error) {
		answer, err := next(ctx, p)
		if err != nil {
			return nil, fmt.Errorf("tool: %v", err) // want `^%v drops the interrupt from the parameter next: the generation fails instead of pausing;`
		}
		return answer, nil
	}}
}

// An interrupt has become a response by the time that it gets here.
func aroundGeneration() *ai.Hooks {
	return &ai.Hooks{WrapGenerate: func(ctx context.Context, p *ai.GenerateParams, next ai.GenerateNext) (*ai.ModelResponse, error) {
		answer, err := next(ctx, p)
		if err != nil {
			return nil, fmt.Errorf("generation: %v", err) // want `^%v drops the status from next:`
		}
		return answer, nil
	}}
}

func holdsTool() *ai.Hooks {
	hooks := new(ai.Hooks)
	hooks.WrapTool = func(context.Context, *ai.ToolParams, ai.ToolNext) (*ai.MultipartToolResponse, error) {
		return nil, fmt.Errorf("hold: %v", ai.NewToolInterruptError(nil)) // want `^%v drops the interrupt from ai.NewToolInterruptError`
	}
	return hooks
}

// These two fail whichever verb they use.
func holdsGeneration() *ai.Hooks {
	hooks := new(ai.Hooks)
	hooks.WrapGenerate = func(context.Context, *ai.GenerateParams, ai.GenerateNext) (*ai.ModelResponse, error) {
		return nil, fmt.Errorf("hold: %v", ai.NewToolInterruptError(nil))
	}
	return hooks
}

func holdsModel() *ai.Hooks {
	return &ai.Hooks{WrapModel: func(context.Context, *ai.ModelParams, ai.ModelNext) (*ai.ModelResponse, error) {
		return nil, fmt.Errorf("hold: %v", tool.Interrupt(nil))
	}}
}
