// Receivers loses a status on the way to each kind of receiver, and prints what that receiver gets.
// It uses only what every tested Genkit has. A comment "mend:" gives the line as the finding advises.
package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/genkit"
)

// observations holds those of the files that need a newer Genkit.
var observations []func(*genkit.Genkit)

var errNoShelf = core.NewError(core.NOT_FOUND, "no shelf")

func find() error { return errNoShelf }

func observe(name string, got any) { fmt.Printf("observed %s: %v\n", name, got) }

func main() {
	g := genkit.Init(context.Background())
	defineProvider(g, "refusing", http.StatusBadRequest)
	defineProvider(g, "busy", http.StatusTooManyRequests)
	for _, run := range append(observations, toClient, relabelledToClient, unknownToClient, rejectedToClient, providerToClient, toTest, rejectedToTest, rejectedToHandler, toTool, toLog) {
		run(g)
	}
}

func serve(handler http.Handler) string {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest("POST", "/", strings.NewReader(`{"data": ""}`)))
	return fmt.Sprint(response.Code, " ", strings.TrimSpace(response.Body.String()))
}

func toClient(g *genkit.Genkit) {
	flow := genkit.DefineFlow(g, "toClient", func(context.Context, string) (string, error) {
		return "", fmt.Errorf("find: %v", find()) // mend: return "", fmt.Errorf("find: %w", find())
	})
	observe("toClient", serve(genkit.Handler(flow)))
}

func relabelledToClient(g *genkit.Genkit) {
	flow := genkit.DefineFlow(g, "relabelledToClient", func(context.Context, string) (string, error) {
		return "", core.NewError(core.UNAVAILABLE, "find: %v", find()) // mend: return "", fmt.Errorf("find: %w", find())
	})
	observe("relabelledToClient", serve(genkit.Handler(flow)))
}

func unknownToClient(g *genkit.Genkit) {
	flow := genkit.DefineFlow(g, "unknownToClient", func(ctx context.Context, _ string) (string, error) {
		_, err := genkit.Generate(ctx, g, ai.WithModelName("test/absent"), ai.WithPrompt("hello"))
		if err == nil {
			return "", nil
		}
		return "", fmt.Errorf("ask: %v", err) // mend: return "", fmt.Errorf("ask: %w", err)
	})
	observe("unknownToClient", serve(genkit.Handler(flow)))
}

func rejectedToClient(g *genkit.Genkit) {
	flow := genkit.DefineFlow(g, "rejectedToClient", func(_ context.Context, name string) (string, error) {
		if name == "" {
			return "", errors.New("no name") // mend: return "", core.NewError(core.INVALID_ARGUMENT, "no name")
		}
		return name, nil
	})
	observe("rejectedToClient", serve(genkit.Handler(flow)))
}

// calls counts the requests that reach a provider.
var calls int

var statusOfCode = map[int]core.StatusName{400: core.INVALID_ARGUMENT, 429: core.RESOURCE_EXHAUSTED}

func defineProvider(g *genkit.Genkit, name string, code int) {
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { calls++; w.WriteHeader(code) }))
	genkit.DefineModel(g, "test/"+name, nil, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		resp, err := http.Post(service.URL, "text/plain", nil)
		if err != nil {
			return nil, err
		}
		defer resp.Body.Close()
		if resp.StatusCode != http.StatusOK {
			return nil, fmt.Errorf("answered %d", resp.StatusCode) // mend: return nil, core.NewError(statusOfCode[resp.StatusCode], "answered %d", resp.StatusCode)
		}
		return &ai.ModelResponse{}, nil
	})
}

func providerToClient(g *genkit.Genkit) {
	flow := genkit.DefineFlow(g, "providerToClient", func(ctx context.Context, _ string) (string, error) {
		return genkit.GenerateText(ctx, g, ai.WithModelName("test/busy"), ai.WithPrompt("hello"))
	})
	observe("providerToClient", serve(genkit.Handler(flow)))
}

func hasStatus(err error) bool {
	var classified *core.GenkitError
	return errors.As(err, &classified)
}

func toTest(*genkit.Genkit) {
	err := fmt.Errorf("find: %v", find()) // mend: err := fmt.Errorf("find: %w", find())
	observe("toTest", hasStatus(err))
}

func rejectedToTest(g *genkit.Genkit) {
	flow := genkit.DefineFlow(g, "rejectedToTest", func(_ context.Context, name string) (string, error) {
		if name == "" {
			return "", errors.New("no name") // mend: return "", core.NewError(core.INVALID_ARGUMENT, "no name")
		}
		return name, nil
	})
	_, err := flow.Run(context.Background(), "")
	observe("rejectedToTest", hasStatus(err))
}

func rejectedToHandler(g *genkit.Genkit) {
	flow := genkit.DefineFlow(g, "rejectedToHandler", func(_ context.Context, name string) (string, error) {
		if name == "" {
			return "", errors.New("no name") // mend: return "", core.NewError(core.INVALID_ARGUMENT, "no name")
		}
		return name, nil
	})
	observe("rejectedToHandler", serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := flow.Run(r.Context(), ""); err != nil {
			fmt.Fprintf(w, "%T", err)
		}
	})))
}

func toTool(g *genkit.Genkit) {
	tool := genkit.DefineTool(g, "shelf", "Finds a shelf", func(*ai.ToolContext, string) (string, error) {
		return "", fmt.Errorf("find: %v", find()) // mend: return "", fmt.Errorf("find: %w", find())
	})
	options := &ai.ModelOptions{Supports: &ai.ModelSupports{Tools: true, Multiturn: true}}
	genkit.DefineModel(g, "test/asking", options, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		request := ai.NewToolRequestPart(&ai.ToolRequest{Name: "shelf", Input: "top"})
		return &ai.ModelResponse{Message: ai.NewModelMessage(request), FinishReason: ai.FinishReasonStop}, nil
	})
	ask := func(ctx context.Context, _ string) (string, error) {
		return genkit.GenerateText(ctx, g, ai.WithModelName("test/asking"), ai.WithTools(tool), ai.WithPrompt("hello"))
	}
	_, err := ask(context.Background(), "")
	observe("toTool", errors.Is(err, errNoShelf))
	observe("toToolsClient", serve(genkit.Handler(genkit.DefineFlow(g, "toTool", ask))))
}

func toLog(*genkit.Genkit) {
	flatten := func() error {
		return fmt.Errorf("find: %v", find()) // mend: return fmt.Errorf("find: %w", find())
	}
	observe("toLog", errors.Unwrap(flatten()) != nil)
}
