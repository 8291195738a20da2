// Package cycles has retries that are no plain for loop. Each quiet one stands beside a reported twin.
package cycles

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

func byGoto(ctx context.Context, g *genkit.Genkit) error {
	n := 0
again:
	_, err := genkit.Generate(ctx, g) // want `again after INVALID_ARGUMENT`
	if n++; err != nil && n < 3 {
		time.Sleep(time.Second)
		goto again
	}
	return err
}

func byGotoAfterAnOutage(ctx context.Context, g *genkit.Genkit) error {
	n := 0
again:
	_, err := genkit.Generate(ctx, g)
	if n++; errors.Is(err, status.ErrUnavailable) && n < 3 {
		time.Sleep(time.Second)
		goto again
	}
	return err
}

func byFlag(ctx context.Context, g *genkit.Genkit) {
	for again := true; again; {
		_, err := genkit.Generate(ctx, g) // want `again at once after UNAVAILABLE`
		again = false
		if errors.Is(err, status.ErrUnavailable) {
			again = true
		}
	}
	for again := true; again; {
		_, err := genkit.Generate(ctx, g)
		again = false
		if errors.Is(err, status.ErrUnavailable) {
			again = true
			time.Sleep(time.Second)
		}
	}
}

func byComputedFlag(ctx context.Context, g *genkit.Genkit) {
	for done := false; !done; time.Sleep(time.Second) {
		_, err := genkit.Generate(ctx, g) // want `again after INVALID_ARGUMENT`
		done = err == nil
	}
	for done := false; !done; time.Sleep(time.Second) {
		_, err := genkit.Generate(ctx, g)
		done = !errors.Is(err, status.ErrUnavailable)
	}
}

func logsItsNumber(ctx context.Context, g *genkit.Genkit, n int) error {
	log.Print("attempt ", n)
	_, err := genkit.Generate(ctx, g)
	return err
}

func asksForItsNumber(ctx context.Context, g *genkit.Genkit, n int) error {
	log.Print("attempt ", n)
	_, err := genkit.Generate(ctx, g, ai.WithPrompt("page %d", n))
	return err
}

func counters(ctx context.Context, g *genkit.Genkit) {
	for i := range 3 {
		if logsItsNumber(ctx, g, i) == nil { // want `again after INVALID_ARGUMENT`
			break
		}
		time.Sleep(time.Second)
	}
	for i := range 3 {
		if asksForItsNumber(ctx, g, i) == nil {
			break
		}
		time.Sleep(time.Second)
	}
}

// A request that is told what was wrong with it may succeed.
func feedback(ctx context.Context, g *genkit.Genkit, prompt string) {
	for range 3 {
		_, err := genkit.Generate(ctx, g, ai.WithPrompt(prompt)) // want `again after NOT_FOUND, PERMISSION_DENIED or UNAUTHENTICATED:` `again at once`
		if err == nil {
			break
		}
		prompt += fmt.Sprint("That failed: ", err)
	}
	for range 3 {
		_, err := genkit.Generate(ctx, g, ai.WithPrompt(prompt))
		if !errors.Is(err, status.ErrInvalidArgument) {
			break
		}
		prompt += fmt.Sprint("That failed: ", err)
	}
	for range 3 {
		_, err := genkit.Generate(ctx, g, ai.WithPrompt(prompt)) // want `again after INVALID_ARGUMENT:`
		if !errors.Is(err, status.ErrInvalidArgument) {
			break
		}
		log.Print("That failed: ", err)
	}
}

func streamed(ctx context.Context, g *genkit.Genkit, models []string) {
	text := ""
	gather := func(_ context.Context, chunk *ai.ModelResponseChunk) error { text += chunk.Text(); return nil }
	for range 3 {
		if _, err := genkit.Generate(ctx, g, ai.WithStreaming(gather)); err == nil { // want `again after INVALID_ARGUMENT`
			break
		}
		time.Sleep(time.Second)
	}
	for _, model := range models {
		if _, err := genkit.Generate(ctx, g, ai.WithStreaming(gather), ai.WithModelName(model)); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
}

func post(url string) error {
	resp, err := http.Post(url, "", strings.NewReader("soup"))
	if err == nil && resp.StatusCode != http.StatusOK {
		return fmt.Errorf("code %d", resp.StatusCode)
	}
	return err
}

func checkHealth(url string) error {
	resp, err := http.Get(url + "/healthz")
	if err == nil && resp.StatusCode != http.StatusOK {
		return fmt.Errorf("code %d", resp.StatusCode)
	}
	return err
}

func awaitStart(url string) error {
	for range 30 {
		if checkHealth(url) == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return errors.New("not up")
}

func restarts(url string) {
	for range 3 {
		if awaitStart(url) == nil {
			break
		}
		time.Sleep(time.Second)
	}
	for range 3 {
		if post(url) == nil { // want `again after HTTP 400`
			break
		}
		time.Sleep(time.Second)
	}
}

// What a failed attempt has left makes the next one another request.
func resumed(ctx context.Context, g *genkit.Genkit, prompt string) {
	hint := ""
	for range 3 {
		text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s %s", prompt, hint))
		if err == nil {
			break
		}
		prompt, hint = prompt+text, err.Error()
		time.Sleep(time.Second)
	}
	for range 3 {
		_, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s %s", prompt, hint)) // want `again after NOT_FOUND`
		if err == nil {
			break
		}
		hint = err.Error()
		time.Sleep(time.Second)
	}
}

// Nothing is known of the errors of a function that an importer passes.
func FeedbackForAnything(run func(hint string) error) {
	hint := ""
	for range 3 {
		err := run(hint)
		if err == nil {
			break
		}
		hint = err.Error()
	}
}

func failedOver(ctx context.Context, g *genkit.Genkit, model string, next func(error) string) {
	for range 3 {
		_, err := genkit.GenerateText(ctx, g, ai.WithModelName(model))
		if err == nil {
			break
		}
		model = next(err)
	}
}
