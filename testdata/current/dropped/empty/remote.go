package empty

import (
	"context"
	"net"
	"net/smtp"
	"strconv"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func query(address string) (string, error) {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return "", err
	}
	return conn.RemoteAddr().String(), nil
}

func defineLookUps(g *genkit.Genkit, search func(context.Context, []float32) ([]string, error)) {
	genkit.DefineTool(g, "dials", "", func(_ *ai.ToolContext, address string) (string, error) {
		peer, err := query(address) // want `is only logged: the model is told of a success`
		if err != nil {
			report(err)
		}
		return peer, nil
	})
	genkit.DefineTool(g, "parses", "", func(_ *ai.ToolContext, quoted string) (string, error) {
		text, err := strconv.Unquote(quoted)
		if err != nil {
			report(err)
		}
		return text, nil
	})
	genkit.DefineTool(g, "searches", "", func(ctx *ai.ToolContext, questions []string) (all []string, err error) {
		for _, question := range questions {
			resp, err := genkit.Embed(ctx, g, ai.WithTextDocs(question)) // want `if every pass of the loop fails, the model is told of a success`
			if err != nil {
				report(err)
				continue
			}
			hits, err := search(ctx, resp.Embeddings[0].Embedding)
			if err != nil {
				return nil, err
			}
			all = append(all, hits...)
		}
		return all, nil
	})
}

// It sends nothing after a failure, which is no success.
func reacts(ctx context.Context, g *genkit.Genkit, to []string) {
	text, err := genkit.GenerateText(ctx, g)
	if err != nil {
		report(err)
		return
	}
	smtp.SendMail("localhost:25", nil, "shop", to, []byte(text))
}

func reactsAnyway(ctx context.Context, g *genkit.Genkit, to []string) {
	text, err := genkit.GenerateText(ctx, g) // want `is only logged: the client is told of a success`
	if err != nil {
		report(err)
	}
	smtp.SendMail("localhost:25", nil, "shop", to, []byte(text))
}
