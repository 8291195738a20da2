package retry

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"example.com/current/support/helper"
	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	"github.com/firebase/genkit/go/plugins/middleware"
	"github.com/google/uuid"
	"github.com/openai/openai-go"
)

func everything(ctx context.Context, g *genkit.Genkit) (err error) {
	for range 3 {
		if _, err = genkit.Generate(ctx, g); err == nil { // want `^this loop tries genkit.Generate again after INVALID_ARGUMENT, NOT_FOUND, PERMISSION_DENIED or UNAUTHENTICATED:` `again at once after RESOURCE_EXHAUSTED or UNAVAILABLE`
			break
		}
	}
	return err
}

type category int

const (
	fatal category = iota
	upstream
)

func byCode(code int) category {
	switch code {
	case 401, 403, 404:
		return fatal
	}
	return upstream
}

func categorise(err error) category {
	var e *status.Error
	if errors.As(err, &e) {
		return byCode(e.Status.HTTPCode())
	}
	return upstream
}

func isRetryable(err error) bool { return categorise(err) == upstream }

func behindPredicates(ctx context.Context, g *genkit.Genkit) error {
	var last error
	for attempt := 0; attempt < 3; attempt++ {
		_, err := genkit.Generate(ctx, g) // want `again after INVALID_ARGUMENT:`
		if err == nil || !isRetryable(err) {
			return err
		}
		last = err
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
		}
	}
	return last
}

func behindAHelper(table int) error {
	return helper.Thrice(func() error { return store.Reserve(table) }) // want `call: ^helper.Thrice tries store.Reserve again after INVALID_ARGUMENT:`
}

func oneBranchDoesNotWait(ctx context.Context, g *genkit.Genkit) error {
	for {
		_, err := genkit.Generate(ctx, g) // want `again at once after RESOURCE_EXHAUSTED:`
		switch status.Of(err) {
		case status.ResourceExhausted:
			continue
		case status.Unavailable:
			time.Sleep(time.Second)
		default:
			return err
		}
	}
}

func untilItWillDo(ctx context.Context, g *genkit.Genkit) string {
	for range 3 {
		time.Sleep(time.Second)
		text, err := genkit.GenerateText(ctx, g) // want `again after INVALID_ARGUMENT`
		if err != nil {
			continue
		}
		if json.Valid([]byte(text)) {
			return text
		}
	}
	return ""
}

func responses(client *http.Client, url string) *http.Response {
	for i := 0; i < 3; i++ {
		req, _ := http.NewRequest("POST", url, nil)
		resp, err := client.Do(req) // want `client.Do again after HTTP 400, 403, 404, 410 or 422:`
		if err == nil && (resp.StatusCode == http.StatusOK || resp.StatusCode == http.StatusUnauthorized) {
			return resp
		}
		time.Sleep(time.Second)
	}
	return nil
}

func sdk(ctx context.Context, client openai.Client) error {
	for {
		_, err := client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{}) // want `again at once after HTTP 429`
		var apiErr *openai.Error
		if !errors.As(err, &apiErr) || apiErr.StatusCode != 429 {
			return err
		}
	}
}

func newKey(client *http.Client, req *http.Request) {
	for {
		req.Header.Set("Idempotency-Key", uuid.New().String()) // want `^each attempt gets a new idempotency key`
		if resp, err := client.Do(req); err == nil && resp.StatusCode < 500 {
			return
		}
		time.Sleep(time.Second)
	}
}

func submit(client *http.Client) error {
	req, _ := http.NewRequest("POST", "/jobs", nil)
	req.Header.Set("Idempotency-Key", fmt.Sprint(time.Now().UnixNano()))
	_, err := client.Do(req)
	return err
}

func send(client *http.Client, key string) error {
	_, err := client.Do(&http.Request{Header: http.Header{"Idempotency-Key": {key}}})
	return err
}

func newKeyInHelpers(client *http.Client, job string) {
	for submit(client) != nil { // want `new idempotency key`
		time.Sleep(time.Second)
	}
	for attempt := range 3 {
		if send(client, fmt.Sprintf("%s-%d", job, attempt)) == nil { // want `new idempotency key`
			break
		}
	}
	helper.Thrice(func() error { return send(client, uuid.NewString()) }) // want `new idempotency key`
}

var _ = middleware.Retry{Statuses: []status.Name{
	status.Unavailable,
	status.InvalidArgument, // want `^Retry is told to repeat INVALID_ARGUMENT`
}}

func firstAttemptOutside() error {
	err := store.Reserve(0)
	for i := 0; err != nil && i < 3; i++ {
		time.Sleep(time.Second)
		err = store.Reserve(0) // want `again after INVALID_ARGUMENT`
	}
	return err
}

func refuse() error { return status.Errorf(status.ErrPermissionDenied, "never") }

func alwaysFails() {
	for refuse() != nil { // want `again after PERMISSION_DENIED`
		time.Sleep(time.Second)
	}
}

var tooMany = []status.Name{status.Unavailable, status.NotFound}

var _ = &middleware.Retry{Statuses: tooMany} // want `Retry is told to repeat NOT_FOUND:`
