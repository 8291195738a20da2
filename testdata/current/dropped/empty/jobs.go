package empty

import (
	"context"
	"database/sql"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func (s shop) index(ctx context.Context, text string) error {
	_, err := genkit.Embed(ctx, s.g, ai.WithTextDocs(text))
	return err
}

func (s shop) defineJobs(db *sql.DB) {
	genkit.DefineFlow(s.g, "logsJob", func(ctx context.Context, text string) (string, error) {
		if err := s.index(ctx, text); err != nil { // want `^the error from s.index is only logged: the flow's caller is told of a success, although the work is not done; return the error$`
			report(err)
		}
		return "indexed", nil
	})
	genkit.DefineFlow(s.g, "forgetsJob", func(ctx context.Context, text string) (string, error) {
		s.index(ctx, text) // want `is never read: the flow's caller is told of a success, although`
		return "indexed", nil
	})
	genkit.DefineFlow(s.g, "discardsJob", func(ctx context.Context, text string) (string, error) {
		_ = s.index(ctx, text)
		return "indexed", nil
	})
	genkit.DefineTool(s.g, "logsWrite", "", func(ctx *ai.ToolContext, text string) (string, error) {
		if _, err := db.ExecContext(ctx, "INSERT INTO notes (body) VALUES (?)", text); err != nil { // want `the model is told of a success, although`
			report(err)
		}
		return "saved", nil
	})
	genkit.DefineTool(s.g, "auditsSum", "", func(ctx *ai.ToolContext, n int) (int, error) {
		if _, err := db.ExecContext(ctx, "INSERT INTO audit (n) VALUES (?)", n); err != nil {
			report(err)
		}
		return n + n, nil
	})
	genkit.DefineTool(s.g, "auditsLookUp", "", func(ctx *ai.ToolContext, topic string) (string, error) {
		if _, err := db.ExecContext(ctx, "INSERT INTO audit (topic) VALUES (?)", topic); err != nil {
			report(err)
		}
		return stock[topic], nil
	})
	genkit.DefineFlow(s.g, "savesToo", func(ctx context.Context, text string) (string, error) {
		if _, err := db.ExecContext(ctx, "INSERT INTO notes (body) VALUES (?)", text); err != nil {
			return "", err
		}
		if err := s.index(ctx, text); err != nil {
			report(err)
		}
		return "saved", nil
	})
	genkit.DefineFlow(s.g, "answersToo", func(ctx context.Context, _ string) (string, error) {
		text, err := genkit.GenerateText(ctx, s.g)
		if err != nil {
			return "", err
		}
		if err := s.index(ctx, text); err != nil {
			report(err)
		}
		return text, nil
	})
}
