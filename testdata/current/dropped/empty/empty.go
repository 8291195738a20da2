// Package empty goes on after a failure, with a result that is empty.
package empty

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"strings"
	"sync"

	"example.com/current/dropped/empty/notes"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

type card struct{ Topic, Title, Body, Problem string }

type writer interface {
	Title(context.Context) (string, error)
	Hint(context.Context) (string, error)
	Slogan(context.Context) (string, error)
}

type shop struct {
	g      *genkit.Genkit
	writer writer
}

func (s shop) goesOn(ctx context.Context, topic string) (card, error) {
	body, err := genkit.GenerateText(ctx, s.g) // want `is only logged: the flow's caller is told of a success`
	if err != nil {
		slog.Error("no body", "error", err)
	}
	return card{Topic: topic, Body: body}, nil
}

func (s shop) hasDefault(ctx context.Context, topic string) (card, error) {
	body, err := genkit.GenerateText(ctx, s.g)
	if err != nil {
		slog.Error("no body", "error", err)
		body = "Best wishes"
	}
	return card{Topic: topic, Body: body}, nil
}

func (s shop) startsEmpty(ctx context.Context, topic string) (card, error) {
	c := card{Topic: topic}
	if body, err := genkit.GenerateText(ctx, s.g); err == nil { // want `is ignored: the flow's caller`
		c.Body = body
	}
	return c, nil
}

func (s shop) startsWithDefault(ctx context.Context, topic string) (card, error) {
	c := card{Topic: topic, Body: "Best wishes"}
	if body, err := genkit.GenerateText(ctx, s.g); err == nil {
		c.Body = body
	}
	return c, nil
}

func (s shop) neverReads(ctx context.Context, _ string) (string, error) {
	body, _ := genkit.GenerateText(ctx, s.g) // want `is never read`
	return body, nil
}

func (s shop) asksIfEmpty(ctx context.Context, _ string) (string, error) {
	body, _ := genkit.GenerateText(ctx, s.g)
	if body == "" {
		return "Best wishes", nil
	}
	return body, nil
}

func (s shop) echoes(ctx context.Context, topic string) (card, error) {
	body, err := genkit.GenerateText(ctx, s.g) // want `is only logged`
	if err != nil {
		report(err)
		return card{Topic: topic}, nil
	}
	return card{Topic: topic, Body: body}, nil
}

func report(err error) { log.Printf("failed: %v", err) }

func (s shop) tells(ctx context.Context, topic string) (card, error) {
	body, err := genkit.GenerateText(ctx, s.g)
	if err != nil {
		report(err)
		return card{Topic: topic, Problem: "try again later"}, nil
	}
	return card{Topic: topic, Body: body}, nil
}

func (s shop) triesAnother(ctx context.Context, topic string) (card, error) {
	body, err := genkit.GenerateText(ctx, s.g)
	if err != nil {
		report(err)
		return s.tells(ctx, topic)
	}
	return card{Topic: topic, Body: body}, nil
}

func (s shop) picksOut(ctx context.Context, topic string) (card, error) {
	body, err := genkit.GenerateText(ctx, s.g)
	if errors.Is(err, status.ErrResourceExhausted) {
		report(err)
		return card{Topic: topic}, nil
	}
	return card{Topic: topic, Body: body}, err
}

func (s shop) sideJob(ctx context.Context, topic string) (card, error) {
	body, err := genkit.GenerateText(ctx, s.g)
	if err != nil {
		report(err)
	}
	log.Print(body)
	return card{Topic: topic}, nil
}

func (s shop) skips(ctx context.Context, topics []string) (bodies []string, err error) {
	for _, topic := range topics {
		body, err := genkit.GenerateText(ctx, s.g, ai.WithPrompt("%s", topic)) // want `is only logged: if every pass of the loop fails, the flow's caller is told of a success, with that result left empty; return the error, at least if none has succeeded$`
		if err != nil {
			report(err)
			continue
		}
		bodies = append(bodies, body)
	}
	return bodies, nil
}

func (s shop) needsOne(ctx context.Context, topics []string) (bodies []string, err error) {
	for _, topic := range topics {
		body, err := genkit.GenerateText(ctx, s.g, ai.WithPrompt("%s", topic))
		if err != nil {
			report(err)
			continue
		}
		bodies = append(bodies, body)
	}
	if len(bodies) == 0 {
		return nil, status.Errorf(status.ErrUnavailable, "no card")
	}
	return bodies, nil
}

func (s shop) counts(ctx context.Context, topics []string) (bodies []string, err error) {
	done := 0
	for _, topic := range topics {
		body, err := genkit.GenerateText(ctx, s.g, ai.WithPrompt("%s", topic))
		if err != nil {
			report(err)
			continue
		}
		done++
		bodies = append(bodies, body)
	}
	if done < 1 {
		return nil, status.Errorf(status.ErrUnavailable, "no card")
	}
	return bodies, nil
}

func (s shop) inParallel(ctx context.Context, topics []string) ([]string, error) {
	bodies := make([]string, len(topics))
	var all sync.WaitGroup
	for i := range topics {
		all.Go(func() {
			body, err := genkit.GenerateText(ctx, s.g) // want `is only logged`
			if err != nil {
				report(err)
				return
			}
			bodies[i] = body
		})
	}
	all.Wait()
	return bodies, nil
}

func (s shop) inParallelWithErrors(ctx context.Context, topics []string) ([]string, error) {
	bodies, failures := make([]string, len(topics)), make([]error, len(topics))
	var all sync.WaitGroup
	for i := range topics {
		all.Go(func() {
			body, err := genkit.GenerateText(ctx, s.g)
			if err != nil {
				failures[i] = err
				return
			}
			bodies[i] = body
		})
	}
	all.Wait()
	return bodies, errors.Join(failures...)
}

func (s shop) addBody(ctx context.Context, c *card) {
	body, err := genkit.GenerateText(ctx, s.g) // want `is only logged`
	if err != nil {
		report(err)
		return
	}
	c.Body = body
}

func (s shop) polishTitle(ctx context.Context, c *card) {
	title, err := genkit.GenerateText(ctx, s.g, ai.WithPrompt("%s", c.Title))
	if err != nil {
		report(err)
		return
	}
	c.Title = title
}

func (s shop) inSteps(ctx context.Context, topic string) (*card, error) {
	c := &card{Title: topic}
	s.addBody(ctx, c)
	return c, nil
}

func (s shop) polishes(ctx context.Context, topic string) (*card, error) {
	c := &card{Title: topic}
	s.polishTitle(ctx, c)
	return c, nil
}

func (s shop) delegates(ctx context.Context, _ string) (card, error) {
	title, titleErr := s.writer.Title(ctx)
	hint, hintErr := s.writer.Hint(ctx)
	slogan, sloganErr := s.writer.Slogan(ctx)
	if slogan == "" {
		slogan = "Buy cards"
	}
	_, err := genkit.GenerateText(ctx, s.g, ai.WithPrompt("%s", hint))
	return card{Topic: slogan, Title: title}, errors.Join(titleErr, hintErr, sloganErr, err)
}

var stock = map[string]string{}

func find(topic string) (string, error) {
	if body, ok := stock[topic]; ok {
		return body, nil
	}
	return "", status.PublicErrorf(status.ErrNotFound, "no card")
}

func (s shop) replacesOwn(_ context.Context, topic string) (string, error) {
	body, err := find(topic)
	if err != nil {
		report(err)
		return "", errors.New("no luck") // want `^an unrelated error takes the place of NOT_FOUND from find: `
	}
	return body, nil
}

func (s shop) replacesProviders(ctx context.Context, _ string) (string, error) {
	body, err := genkit.GenerateText(ctx, s.g)
	if err != nil {
		report(err)
		return "", errors.New("no luck")
	}
	return body, nil
}

func defineTool[T any](g *genkit.Genkit, name string, list func(context.Context) (T, error)) {
	genkit.DefineTool(g, name, "", func(ctx *ai.ToolContext, _ string) (T, error) { return list(ctx) })
}

func define(g *genkit.Genkit) {
	s := shop{g, notes.Writer{G: g}}
	genkit.DefineFlow(g, "goesOn", s.goesOn)
	genkit.DefineFlow(g, "hasDefault", s.hasDefault)
	genkit.DefineFlow(g, "startsEmpty", s.startsEmpty)
	genkit.DefineFlow(g, "startsWithDefault", s.startsWithDefault)
	genkit.DefineFlow(g, "neverReads", s.neverReads)
	genkit.DefineFlow(g, "asksIfEmpty", s.asksIfEmpty)
	genkit.DefineFlow(g, "echoes", s.echoes)
	genkit.DefineFlow(g, "tells", s.tells)
	genkit.DefineFlow(g, "triesAnother", s.triesAnother)
	genkit.DefineFlow(g, "picksOut", s.picksOut)
	genkit.DefineFlow(g, "sideJob", s.sideJob)
	genkit.DefineFlow(g, "skips", s.skips)
	genkit.DefineFlow(g, "needsOne", s.needsOne)
	genkit.DefineFlow(g, "counts", s.counts)
	genkit.DefineFlow(g, "inParallel", s.inParallel)
	genkit.DefineFlow(g, "inParallelWithErrors", s.inParallelWithErrors)
	genkit.DefineFlow(g, "inSteps", s.inSteps)
	genkit.DefineFlow(g, "polishes", s.polishes)
	genkit.DefineFlow(g, "delegates", s.delegates)
	genkit.DefineFlow(g, "replacesOwn", s.replacesOwn)
	genkit.DefineFlow(g, "replacesProviders", s.replacesProviders)
	genkit.DefineFlow(g, "pulls", s.pulls)
	genkit.DefineFlow(g, "pullsToTheEnd", s.pullsToTheEnd)
	genkit.DefineFlow(g, "receives", s.receives)
	genkit.DefineFlow(g, "listens", s.listens)
	defineTool(g, "tables", notes.Writer{}.Tables)
	genkit.DefineTool(g, "guests", "", func(ctx *ai.ToolContext, _ string) (string, error) {
		names, err := notes.Writer{}.Names(ctx)
		if len(names) == 0 {
			return "nobody", err
		}
		return fmt.Sprint("guests: ", strings.Join(names, ", ")), err
	})
}

func sharesABranch(w http.ResponseWriter, r *http.Request, g *genkit.Genkit) {
	text, err := genkit.GenerateText(r.Context(), g)
	if err == nil && text == "" {
		err = http.ErrBodyNotAllowed
	}
	if err != nil {
		http.Error(w, "sorry", http.StatusBadGateway)
		return
	}
	w.Write([]byte(text))
}

func sharesALog(w http.ResponseWriter, r *http.Request, g *genkit.Genkit) {
	text, err := genkit.GenerateText(r.Context(), g) // want `told of a success`
	if err == nil && text == "" {
		err = http.ErrBodyNotAllowed
	}
	if err != nil {
		log.Print(err)
	}
	w.Write([]byte(text))
}
