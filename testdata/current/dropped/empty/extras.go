package empty

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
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
	genkit.DefineFlow(s.g, "overwrites", s.overwrites)
	genkit.DefineFlow(s.g, "joins", s.joins)
	genkit.DefineFlow(s.g, "decodes", s.decodes)
	genkit.DefineFlow(s.g, "decodesOrQuotes", s.decodesOrQuotes)
	genkit.DefineFlow(s.g, "fillsField", s.fillsField)
	genkit.DefineFlow(s.g, "decodesOverDefault", s.decodesOverDefault)
	genkit.DefineTool(s.g, "page", "", page)
	genkit.DefineTool(s.g, "isUp", "", isUp)
}

func (s shop) overwrites(ctx context.Context, _ string) (card, error) {
	title, err := genkit.GenerateText(ctx, s.g) // want `is never read`
	body, err := genkit.GenerateText(ctx, s.g)
	return card{Title: title, Body: body}, err
}

func (s shop) joins(ctx context.Context, _ string) (card, error) {
	title, first := genkit.GenerateText(ctx, s.g)
	body, err := genkit.GenerateText(ctx, s.g)
	return card{Title: title, Body: body}, errors.Join(first, err)
}

func (s shop) decodes(ctx context.Context, _ string) (c card, err error) {
	resp, err := genkit.Generate(ctx, s.g)
	if err != nil {
		return c, err
	}
	if err := resp.Output(&c); err != nil { // want `^the error from resp.Output is only logged`
		report(err)
	}
	return c, nil
}

func (s shop) decodesOrQuotes(ctx context.Context, _ string) (c card, err error) {
	text, err := genkit.GenerateText(ctx, s.g)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal([]byte(text), &c); err != nil {
		report(err)
		return card{Body: text}, nil
	}
	return c, nil
}

func (s shop) decodesOverDefault(ctx context.Context, _ string) (card, error) {
	resp, err := genkit.Generate(ctx, s.g)
	if err != nil {
		return card{}, err
	}
	c := card{Body: "Best wishes"}
	if err := resp.Output(&c); err != nil {
		report(err)
	}
	return c, nil
}

type deck struct{ Bodies []string }

func (s shop) fillsField(ctx context.Context, topics []string) (*deck, error) {
	d := &deck{}
	for range topics {
		body, err := genkit.GenerateText(ctx, s.g) // want `if every pass of the loop fails`
		if err != nil {
			report(err)
			continue
		}
		d.Bodies = append(d.Bodies, body)
	}
	return d, nil
}

func (s shop) defineSaving(save func(context.Context, card) error) {
	genkit.DefineFlow(s.g, "saves", func(ctx context.Context, topic string) (card, error) {
		title, err := genkit.GenerateText(ctx, s.g)
		if err != nil {
			report(err)
		}
		c := card{Topic: topic, Title: title}
		return c, save(ctx, c)
	})
}
