// Package again repeats calls with no loop. Each mistake is followed by its twins.
package again

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"strings"
	"time"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

type cook struct {
	g       *genkit.Genkit
	model   string
	retries int
}

func spelledAgain(ctx context.Context, g *genkit.Genkit, dish string) (string, error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt(fmt.Sprintf("Cook %s", dish)), ai.WithConfig(&ai.GenerationCommonConfig{TopK: 1}))
	if err != nil {
		log.Printf("once more: %v", err)
		text, err = genkit.GenerateText(ctx, g, ai.WithPrompt(fmt.Sprintf("Cook %s", dish)), ai.WithConfig(&ai.GenerationCommonConfig{TopK: 1})) // want `^this second call tries genkit.GenerateText again after INVALID_ARGUMENT, NOT_FOUND, PERMISSION_DENIED or UNAUTHENTICATED:` `again at once after RESOURCE_EXHAUSTED or UNAVAILABLE`
	}
	return text, err
}

func otherConfig(ctx context.Context, g *genkit.Genkit, dish string) (string, error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt(dish), ai.WithConfig(&ai.GenerationCommonConfig{TopK: 1}))
	if err != nil {
		text, err = genkit.GenerateText(ctx, g, ai.WithPrompt(dish), ai.WithConfig(&ai.GenerationCommonConfig{TopK: 2}))
	}
	return text, err
}

func otherPrompt(ctx context.Context, g *genkit.Genkit, dish string) (string, error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt(dish))
	if err != nil {
		dish += " Be brief."
		text, err = genkit.GenerateText(ctx, g, ai.WithPrompt(dish))
	}
	return text, err
}

func builtFurther(ctx context.Context, g *genkit.Genkit, prompt *strings.Builder) (string, error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt(prompt.String()))
	if err != nil {
		prompt.WriteString(" Be brief.")
		text, err = genkit.GenerateText(ctx, g, ai.WithPrompt(prompt.String()))
	}
	return text, err
}

func sameOptions(ctx context.Context, g *genkit.Genkit, options []ai.GenerateOption) (*ai.ModelResponse, error) {
	resp, err := genkit.Generate(ctx, g, options...)
	if err == nil {
		return resp, nil
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(time.Second):
	}
	return genkit.Generate(ctx, g, options...) // want `this second call tries genkit.Generate again after INVALID_ARGUMENT`
}

func otherModel(ctx context.Context, g *genkit.Genkit, options []ai.GenerateOption) (*ai.ModelResponse, error) {
	resp, err := genkit.Generate(ctx, g, options...)
	if err == nil {
		return resp, nil
	}
	return genkit.Generate(ctx, g, append(options, ai.WithModelName("spare"))...)
}

func mayPass(err error) bool {
	return errors.Is(err, status.ErrUnavailable) || errors.Is(err, status.ErrResourceExhausted)
}

func (c *cook) ask(ctx context.Context, dish string) (string, error) {
	return genkit.GenerateText(ctx, c.g, ai.WithModelName(c.model), ai.WithPrompt(dish))
}

func (c *cook) hasty(ctx context.Context, dish string) (string, error) {
	text, err := c.ask(ctx, dish)
	if mayPass(err) {
		c.retries++
		return c.ask(ctx, dish) // want `this second call tries c.ask again at once`
	}
	return text, err
}

func (c *cook) patient(ctx context.Context, dish string) (string, error) {
	text, err := c.ask(ctx, dish)
	if mayPass(err) {
		time.Sleep(time.Second)
		return c.ask(ctx, dish)
	}
	return text, err
}

func (c *cook) switched(ctx context.Context, dish string) (string, error) {
	text, err := c.ask(ctx, dish)
	if mayPass(err) {
		c.model = "spare"
		return c.ask(ctx, dish)
	}
	return text, err
}

func (c *cook) useSpare() { c.model = "spare" }

func (c *cook) switchedByHelper(ctx context.Context, dish string) (string, error) {
	text, err := c.ask(ctx, dish)
	if mayPass(err) {
		c.useSpare()
		return c.ask(ctx, dish)
	}
	return text, err
}

func (c *cook) orEmpty(ctx context.Context, dish string) (string, error) {
	text, err := c.ask(ctx, dish)
	if err != nil || text == "" {
		time.Sleep(time.Second)
		text, err = c.ask(ctx, dish) // want `again after INVALID_ARGUMENT`
	}
	return text, err
}

func (c *cook) onlyEmpty(ctx context.Context, dish string) (string, error) {
	text, err := c.ask(ctx, dish)
	if err == nil && text == "" {
		text, err = c.ask(ctx, dish)
	}
	return text, err
}

func (c *cook) twoOpinions(ctx context.Context, dish string) (string, error) {
	one, err := c.ask(ctx, dish)
	other, otherErr := c.ask(ctx, dish)
	return one + other, errors.Join(err, otherErr)
}

func (c *cook) thrice(ctx context.Context, dish string) (string, error) {
	text, err := c.ask(ctx, dish)
	if err != nil {
		time.Sleep(time.Second)
		text, err = c.ask(ctx, dish) // want `again after INVALID_ARGUMENT`
	}
	if err != nil {
		time.Sleep(time.Second)
		text, err = c.ask(ctx, dish)
	}
	return text, err
}

func (c *cook) eachTwice(ctx context.Context, dishes []string) {
	for _, dish := range dishes {
		if _, err := c.ask(ctx, dish); err != nil {
			time.Sleep(time.Second)
			if _, err = c.ask(ctx, dish); err != nil { // want `again after INVALID_ARGUMENT`
				log.Print(err)
			}
		}
	}
}

func closure(ctx context.Context, g *genkit.Genkit, model string) (string, error) {
	try := func() (string, error) { return genkit.GenerateText(ctx, g, ai.WithModelName(model)) }
	text, err := try()
	if err != nil {
		return try() // want `again after INVALID_ARGUMENT` `again at once`
	}
	return text, nil
}

func closureSwitched(ctx context.Context, g *genkit.Genkit, model string) (string, error) {
	try := func() (string, error) { return genkit.GenerateText(ctx, g, ai.WithModelName(model)) }
	text, err := try()
	if err != nil {
		model = "spare"
		return try()
	}
	return text, nil
}

func twice(try func() error) error {
	if err := try(); err == nil {
		return nil
	}
	time.Sleep(time.Second)
	return try() // want `^this second call tries c\.ask again`
}

func (c *cook) byHelper(ctx context.Context) error {
	return twice(func() error { // want `call: ^twice tries c.ask again after INVALID_ARGUMENT`
		_, err := c.ask(ctx, "soup")
		return err
	})
}

func post(url, body string) (*http.Response, error) {
	resp, err := http.Post(url, "text/plain", strings.NewReader(body))
	if err != nil || resp.StatusCode != http.StatusOK {
		time.Sleep(time.Second)
		resp, err = http.Post(url, "text/plain", strings.NewReader(body)) // want `again after HTTP 400`
	}
	return resp, err
}

func postAfterOutage(url, body string) (*http.Response, error) {
	resp, err := http.Post(url, "text/plain", strings.NewReader(body))
	if err != nil || resp.StatusCode >= 500 {
		time.Sleep(time.Second)
		resp, err = http.Post(url, "text/plain", strings.NewReader(body))
	}
	return resp, err
}

func postAfterTransport(url, body string) (*http.Response, error) {
	resp, err := http.Post(url, "text/plain", strings.NewReader(body))
	if err != nil {
		resp, err = http.Post(url, "text/plain", strings.NewReader(body))
	}
	return resp, err
}

func withToken(client *http.Client, req *http.Request, token string) (*http.Response, error) {
	resp, err := client.Do(req)
	if err == nil && resp.StatusCode == http.StatusUnauthorized {
		req.Header.Set("Authorization", token)
		resp, err = client.Do(req)
	}
	return resp, err
}

func withoutToken(client *http.Client, req *http.Request) (*http.Response, error) {
	resp, err := client.Do(req)
	if err == nil && resp.StatusCode == http.StatusUnauthorized {
		resp.Body.Close()
		resp, err = client.Do(req) // want `again after HTTP 401`
	}
	return resp, err
}
