package cycles

import (
	"bufio"
	"context"
	"fmt"
	"time"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func converses(ctx context.Context, g *genkit.Genkit, history []*ai.Message) {
	for range 8 {
		resp, err := genkit.Generate(ctx, g, ai.WithMessages(history...)) // want `again after NOT_FOUND`
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		if history = append(history, resp.Message); len(resp.ToolRequests()) == 0 {
			return
		}
	}
}

func conversesAndShortens(ctx context.Context, g *genkit.Genkit, history []*ai.Message) {
	for range 8 {
		resp, err := genkit.Generate(ctx, g, ai.WithMessages(history...))
		if err != nil {
			time.Sleep(time.Second)
			history = history[1:]
			continue
		}
		if history = append(history, resp.Message); len(resp.ToolRequests()) == 0 {
			return
		}
	}
}

func conversesForEver(ctx context.Context, g *genkit.Genkit, history []*ai.Message) {
	for {
		resp, err := genkit.Generate(ctx, g, ai.WithMessages(history...)) // want `again after NOT_FOUND`
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		if history = resp.History(); len(resp.ToolRequests()) == 0 {
			return
		}
	}
}

func asksPerson(ctx context.Context, g *genkit.Genkit) {
	for {
		if _, err := genkit.Generate(ctx, g); err == nil {
			return
		}
		var reply string
		if fmt.Scanln(&reply); reply != "again" {
			return
		}
	}
}

func confirms(in *bufio.Scanner) bool { return in.Scan() && in.Text() == "yes" }

func asksPersonInHelper(ctx context.Context, g *genkit.Genkit, in *bufio.Scanner) {
	for {
		if _, err := genkit.Generate(ctx, g); err == nil || !confirms(in) {
			return
		}
	}
}
