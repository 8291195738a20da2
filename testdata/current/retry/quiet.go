package retry

import (
	"context"
	"errors"
	"net/http"
	"time"

	"example.com/current/support/helper"
	"example.com/current/support/store"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	"github.com/firebase/genkit/go/plugins/middleware"
	"github.com/google/uuid"
)

func isTransient(err error) bool {
	switch status.Of(err) {
	case status.ResourceExhausted, status.Unavailable, status.DeadlineExceeded:
		return true
	}
	return false
}

func backOff(ctx context.Context, attempt int) {
	timer := time.NewTimer(time.Second << attempt)
	select {
	case <-timer.C:
	case <-ctx.Done():
	}
}

func allowList(ctx context.Context, g *genkit.Genkit) (err error) {
	for attempt := 0; attempt < 3 && (attempt == 0 || isTransient(err)); attempt++ {
		if attempt > 0 {
			backOff(ctx, attempt)
		}
		if _, err = genkit.Generate(ctx, g); err == nil {
			return nil
		}
		err = helper.Wrap(err)
	}
	return err
}

func denyList(ctx context.Context, g *genkit.Genkit) error {
	for {
		_, err := genkit.Generate(ctx, g)
		if code := status.Of(err).HTTPCode(); code < 500 && code != 429 {
			return err
		}
		time.Sleep(time.Second)
	}
}

var retryable = map[status.Name]bool{status.Unavailable: true}

func untraced(ctx context.Context, g *genkit.Genkit, again func(error) bool) {
	for {
		if _, err := genkit.Generate(ctx, g); err == nil || !again(err) {
			break
		}
	}
	for {
		if _, err := genkit.Generate(ctx, g); err == nil || !retryable[status.Of(err)] {
			break
		}
	}
}

func different(ctx context.Context, g *genkit.Genkit, models []string, jobs chan string, prompt string) {
	for _, model := range models {
		if _, err := genkit.Generate(ctx, g, ai.WithModelName(model)); err == nil {
			break
		}
	}
	for attempt := range len(models) {
		model := models[attempt]
		if _, err := genkit.Generate(ctx, g, ai.WithModelName(model)); err == nil {
			break
		}
	}
	for {
		job := <-jobs
		if _, err := genkit.Generate(ctx, g, ai.WithPrompt(job)); err == nil {
			break
		}
	}
	for {
		if _, err := genkit.Generate(ctx, g, ai.WithPrompt(prompt)); err == nil {
			break
		}
		prompt = prompt[:len(prompt)/2]
	}
	for range 10 {
		if _, err := genkit.Generate(ctx, g); err != nil {
			continue
		}
	}
}

func invalidOutput(ctx context.Context, g *genkit.Genkit) error {
	for {
		if _, err := genkit.Generate(ctx, g); !errors.Is(err, status.ErrInvalidOutput) {
			return err
		}
	}
}

func asking(ctx context.Context, g *genkit.Genkit, op *ai.ModelOperation) {
	for {
		latest, err := genkit.CheckModelOperation(ctx, g, op)
		if err == nil && latest.Done {
			break
		}
	}
	for {
		if _, err := store.Find("soup"); !errors.Is(err, status.ErrNotFound) {
			break
		}
		time.Sleep(time.Second)
	}
}

func waitUntilUp(url string) {
	for {
		if resp, err := http.Get(url); err == nil && resp.StatusCode == http.StatusOK {
			return
		}
	}
}

func shouldRetry(resp *http.Response, err error) bool {
	if err != nil {
		return true
	}
	return resp.StatusCode == 429 || resp.StatusCode >= 500
}

func renewToken() {}

func wellDone(client *http.Client, req *http.Request) {
	req.Header.Set("Idempotency-Key", uuid.NewString())
	for {
		req.Header.Set("X-Request-Id", uuid.NewString())
		resp, err := client.Do(req)
		if err == nil && resp.StatusCode == http.StatusUnauthorized {
			renewToken()
			continue
		}
		if !shouldRetry(resp, err) {
			return
		}
		time.Sleep(time.Second)
	}
}

func keyPerItem(client *http.Client, items []string) {
	for range items {
		key := uuid.NewString()
		for send(client, key) != nil {
			time.Sleep(time.Second)
		}
		helper.Thrice(func() error { return send(client, key) })
	}
}

var _ = middleware.Fallback{Statuses: []status.Name{status.NotFound}}

func eventLoop(ctx context.Context, g *genkit.Genkit, events chan int) string {
	for range events {
		verdict, err := genkit.GenerateText(ctx, g)
		if err == nil && verdict == "stop" {
			return verdict
		}
	}
	return ""
}

func lastAttemptIsNotJudged(ctx context.Context, g *genkit.Genkit, attempts int) (err error) {
	for i := range attempts {
		if _, err = genkit.Generate(ctx, g); err == nil {
			return nil
		}
		if i < attempts-1 {
			if !isTransient(err) {
				return err
			}
			time.Sleep(time.Second)
		}
	}
	return err
}

func startUp(url string) {
	for range 30 {
		if resp, err := http.Get(url + "/healthz"); err == nil && resp.StatusCode == http.StatusOK {
			return
		}
	}
}
