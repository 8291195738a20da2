// Package kinds hands Genkit a function of each kind. All of them take the end of their context for a success.
package kinds

import (
	"context"

	"github.com/firebase/genkit/go/ai"
	aix "github.com/firebase/genkit/go/ai/exp"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/api"
	"github.com/firebase/genkit/go/genkit"
	genkitx "github.com/firebase/genkit/go/genkit/exp"
)

var work chan struct{}

func wait(ctx context.Context) error {
	select {
	case <-work:
		return nil
	case <-ctx.Done():
		return nil
	}
}

func one[In, Out any](ctx context.Context, _ In) (out Out, _ error) {
	return out, wait(ctx)
}

func two[In, Next, Out any](ctx context.Context, _ In, _ Next) (out Out, _ error) {
	return out, wait(ctx)
}

func start(context.Context, *ai.ModelRequest) (*ai.ModelOperation, error)   { return nil, nil }
func check(context.Context, *ai.ModelOperation) (*ai.ModelOperation, error) { return nil, nil }

func define(g *genkit.Genkit) {
	genkitx.DefineTool(g, "", "", one[string, string])                                                   // want `^tool$`
	genkit.DefineEmbedder(g, "", nil, one[*ai.EmbedRequest, *ai.EmbedResponse])                          // want `^embedder$`
	genkit.DefineRetriever(g, "", nil, one[*ai.RetrieverRequest, *ai.RetrieverResponse])                 // want `^retriever$`
	genkit.DefineEvaluator(g, "", nil, one[*ai.EvaluatorCallbackRequest, *ai.EvaluatorCallbackResponse]) // want `^evaluator$`
	genkit.DefineBatchEvaluator(g, "", nil, one[*ai.EvaluatorRequest, *ai.EvaluatorResponse])            // want `^evaluator$`
	genkit.DefineResource(g, "", nil, one[*ai.ResourceInput, *ai.ResourceOutput])                        // want `^resource$`
	genkitx.DefineCustomAgent(g, "", two[aix.Responder, *aix.SessionRunner[any], *aix.AgentResult])      // want `^agent$`
	core.NewActionOf(api.ActionTypeCustom, "", nil, one[string, string])                                 // want `^action$`
	genkit.WithContextProviders(one[core.RequestData, core.ActionContext])                               // want `^context provider$`
	genkit.DefineModel(g, "", nil, two[*ai.ModelRequest, ai.ModelStreamCallback, *ai.ModelResponse])     // want `^model$`
	genkit.DefineBackgroundModel(g, "", &ai.BackgroundModelOptions{Cancel: cancel}, start, check)        // want `^model$`
	genkit.DefineBackgroundModel(g, "", &ai.BackgroundModelOptions{Cancel: check}, start, check)
	defineAction(one[string, string])            // want `^action$`
	ai.WithUse(builder{})                        // want `^middleware$`
	ai.WithUse(ai.MiddlewareFunc(builder{}.New)) // want `^middleware$`
}

func cancel(ctx context.Context, op *ai.ModelOperation) (*ai.ModelOperation, error) {
	return op, wait(ctx)
}

func defineAction(fn core.Func[string, string]) { core.NewActionOf(api.ActionTypeCustom, "", nil, fn) }

type builder struct{}

func (builder) Name() string { return "builder" }

func (builder) New(ctx context.Context) (*ai.Hooks, error) {
	return &ai.Hooks{
		WrapGenerate: two[*ai.GenerateParams, ai.GenerateNext, *ai.ModelResponse], // want `^middleware$`
		WrapModel:    two[*ai.ModelParams, ai.ModelNext, *ai.ModelResponse],       // want `^model middleware$`
		WrapTool:     two[*ai.ToolParams, ai.ToolNext, *ai.MultipartToolResponse], // want `^tool middleware$`
	}, wait(ctx)
}

func around(ai.ModelFunc) ai.ModelFunc {
	return two[*ai.ModelRequest, ai.ModelStreamCallback, *ai.ModelResponse] // want `^model middleware$`
}
