package outcome

import (
	"context"
	"errors"
	"log"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/ai/exp"
	"github.com/firebase/genkit/go/genkit"
)

func afterFailure(ctx context.Context, g *genkit.Genkit) {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		log.Print(resp.FinishReason, resp.Usage) // want `^the response of genkit.Generate is nil if it fails before the model is called: this panics`
	}
}

func afterSuccess(ctx context.Context, g *genkit.Genkit) {
	resp, err := genkit.Generate(ctx, g)
	if err == nil {
		log.Print(resp.FinishReason)
	}
}

func afterFailureChecked(ctx context.Context, g *genkit.Genkit) {
	resp, err := genkit.Generate(ctx, g)
	if err != nil && resp != nil {
		log.Print(resp.FinishReason)
	}
}

func afterFailureByMethod(ctx context.Context, g *genkit.Genkit) {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		log.Print(resp.Text())
	}
}

func afterRecognisedFailure(ctx context.Context, g *genkit.Genkit) {
	resp, err := genkit.Generate(ctx, g)
	if errors.Is(err, ai.ErrMaxTurnsExceeded) {
		log.Print(resp.FinishReason)
	}
}

func afterAnotherFailure(ctx context.Context, g *genkit.Genkit) {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		return
	}
	if _, err = genkit.GenerateText(ctx, g); err != nil {
		log.Print(resp.FinishReason)
	}
}

func logUsage(resp *ai.ModelResponse) { log.Print(resp.Usage) }

func afterFailureInHelper(ctx context.Context, g *genkit.Genkit) {
	if _, resp, err := genkit.GenerateData[recipe](ctx, g); err != nil {
		logUsage(resp) // want `the response of genkit.GenerateData is nil`
	}
}

func respond(ctx context.Context, g *genkit.Genkit) (*ai.ModelResponse, error) {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		return nil, err
	}
	return resp, nil
}

func respondAlways(ctx context.Context, g *genkit.Genkit) (*ai.ModelResponse, error) {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		return &ai.ModelResponse{}, err
	}
	return resp, nil
}

func afterFailureOfHelper(ctx context.Context, g *genkit.Genkit) {
	if resp, err := respond(ctx, g); err != nil {
		log.Print(resp.Usage) // want `the response of respond is nil`
	}
	if resp, err := respondAlways(ctx, g); err != nil {
		log.Print(resp.Usage)
	}
}

func anyField(ctx context.Context, a *exp.Agent[recipe]) string {
	out, _ := a.RunText(ctx, "soup")
	return out.SessionID // want `^SessionID of a.RunText is used and its Error and FinishReason are never read`
}

func anyFieldJudged(ctx context.Context, a *exp.Agent[recipe]) (string, bool) {
	out, _ := a.RunText(ctx, "soup")
	return out.SessionID, out.Error == nil
}

func productComesFirst(ctx context.Context, a *exp.Agent[recipe]) string {
	out, _ := a.RunText(ctx, "soup")
	log.Print(out.SessionID)
	return out.Message.Text() // want `^Message of`
}

func task(ctx context.Context, t *exp.DetachedTask[recipe]) recipe {
	snapshot, _ := t.Wait(ctx)
	return snapshot.State.Custom // want `^State of t.Wait is used and its Error, Status and FinishReason are never read: a failed task`
}

func taskJudged(ctx context.Context, t *exp.DetachedTask[recipe]) (recipe, bool) {
	snapshot, _ := t.Wait(ctx)
	return snapshot.State.Custom, snapshot.Status == exp.SnapshotStatusCompleted
}

func history(ctx context.Context, a *exp.Agent[recipe]) recipe {
	snapshot, _ := a.GetLatestSnapshot(ctx, "session")
	return snapshot.State.Custom
}

func checkedByCount(ctx context.Context, g *genkit.Genkit, wanted int) []string {
	list, _, _ := genkit.GenerateData[[]string](ctx, g)
	count := 0
	if list != nil {
		count = len(*list)
	}
	if count != wanted {
		return nil
	}
	return *list
}

func countIsNotTested(ctx context.Context, g *genkit.Genkit, wanted int) []string {
	list, _, _ := genkit.GenerateData[[]string](ctx, g)
	count := 0
	if list != nil {
		count = len(*list)
	}
	if wanted == 0 {
		return make([]string, count)
	}
	return *list // want `GenerateData is nil`
}

func streamChecked(ctx context.Context, g *genkit.Genkit) string {
	for value := range genkit.GenerateDataStream[*recipe](ctx, g) {
		if value.Done && value.Output != nil {
			return value.Output.Title
		}
	}
	return ""
}

func streamOfValues(ctx context.Context, g *genkit.Genkit) string {
	for value := range genkit.GenerateDataStream[recipe](ctx, g) {
		if value.Done {
			return value.Output.Title
		}
	}
	return ""
}

func stepChecked(ctx context.Context, g *genkit.Genkit) string {
	r, _ := genkit.Run(ctx, "ask", func() (*recipe, error) {
		r, _, err := genkit.GenerateData[recipe](ctx, g)
		if r == nil {
			return &recipe{}, err
		}
		return r, err
	})
	return r.Title
}

func operationOnlyStarted(ctx context.Context, g *genkit.Genkit) string {
	op, _ := genkit.GenerateOperation(ctx, g)
	return op.ID
}
