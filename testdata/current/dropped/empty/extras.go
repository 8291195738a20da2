package empty

import (
	"cmp"
	"context"
	"io"
	"net/http"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func (s shop) titleBesideBody(ctx context.Context, _ string) (card, error) {
	body, err := genkit.GenerateText(ctx, s.g)
	if err != nil {
		return card{}, err
	}
	title, err := genkit.GenerateText(ctx, s.g, ai.WithPrompt("A title for %s", body))
	if err != nil {
		report(err)
	}
	return card{Title: title, Body: body}, nil
}

func (s shop) titleAlone(ctx context.Context, _ string) (card, error) {
	body, err := genkit.GenerateText(ctx, s.g)
	if err != nil {
		return card{}, err
	}
	title, err := genkit.GenerateText(ctx, s.g, ai.WithPrompt("A title for %s", body)) // want `is only logged`
	if err != nil {
		report(err)
	}
	return card{Title: title}, nil
}

func (s shop) addsToFirst(ctx context.Context, topics []string) ([]string, error) {
	bodies := []string{"Best wishes"}
	for _, topic := range topics {
		body, err := genkit.GenerateText(ctx, s.g, ai.WithPrompt("%s", topic))
		if err != nil {
			report(err)
			continue
		}
		bodies = append(bodies, body)
	}
	return bodies, nil
}

func orWishes(text string) string {
	if text == "" {
		return "Best wishes"
	}
	return text
}

func asItIs(text string) string { return text }

func (s shop) defaultsInHelper(ctx context.Context, _ string) (card, error) {
	title, _ := genkit.GenerateText(ctx, s.g)
	body, _ := genkit.GenerateText(ctx, s.g)
	return card{Title: cmp.Or(title, "A card"), Body: orWishes(body)}, nil
}

func (s shop) passesToHelper(ctx context.Context, _ string) (card, error) {
	body, _ := genkit.GenerateText(ctx, s.g) // want `is never read`
	return card{Body: asItIs(body)}, nil
}

func page(_ *ai.ToolContext, url string) (string, error) {
	resp, err := http.Get(url) // want `is only logged: the model is told of a success`
	if err != nil {
		report(err)
		return "", nil
	}
	defer resp.Body.Close()
	content, err := io.ReadAll(resp.Body)
	return string(content), err
}

func isUp(_ *ai.ToolContext, url string) (bool, error) {
	resp, err := http.Get(url)
	if err != nil {
		report(err)
		return false, nil
	}
	defer resp.Body.Close()
	return resp.StatusCode == http.StatusOK, nil
}

func (s shop) defineExtras() {
	genkit.DefineFlow(s.g, "titleBesideBody", s.titleBesideBody)
	genkit.DefineFlow(s.g, "titleAlone", s.titleAlone)
	genkit.DefineFlow(s.g, "addsToFirst", s.addsToFirst)
	genkit.DefineFlow(s.g, "defaultsInHelper", s.defaultsInHelper)
	genkit.DefineFlow(s.g, "passesToHelper", s.passesToHelper)
	genkit.DefineTool(s.g, "page", "", page)
	genkit.DefineTool(s.g, "isUp", "", isUp)
}
