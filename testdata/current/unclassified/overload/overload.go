// Package overload has flows that call a provider over HTTP themselves.
package overload

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func anyFailure(context.Context, string) (string, error) {
	resp, err := http.Get("https://provider.test")
	if err != nil {
		return "", err
	}
	if resp.StatusCode != http.StatusOK {
		return "", fmt.Errorf("provider: %s", resp.Status) // want `^a provider's 429 or 503 leaves flow "any" with no status: clients get 500 "internal" instead of 429; classify a 429 with status.ErrResourceExhausted and a 503 with status.ErrUnavailable, but do not pass on a code such as 401 or 404, which is not the client's fault$`
	}
	return "done", nil
}

func otherFailures(context.Context, string) (string, error) {
	resp, err := http.Get("https://provider.test")
	if err != nil {
		return "", err
	}
	if resp.StatusCode == http.StatusTooManyRequests || resp.StatusCode == http.StatusServiceUnavailable {
		return "", status.Errorf(status.ErrUnavailable, "provider: %s", resp.Status)
	}
	if resp.StatusCode != http.StatusOK {
		return "", fmt.Errorf("provider: %s", resp.Status)
	}
	return "done", nil
}

func outage(resp *http.Response) error {
	if resp.StatusCode == http.StatusServiceUnavailable {
		return errors.New("the provider is down") // want `^a provider's 503 leaves flow "helper" with no status: clients get 500 "internal" instead of 503; classify a 503 with status.ErrUnavailable$`
	}
	if resp.StatusCode == http.StatusUnauthorized {
		return errors.New("our key is refused")
	}
	return nil
}

func viaHelper(context.Context, string) (string, error) {
	resp, err := http.Get("https://provider.test")
	if err != nil {
		return "", err
	}
	if err := outage(resp); err != nil {
		return "", fmt.Errorf("ask: %w", err)
	}
	return "done", nil
}

func unserved(context.Context, string) (string, error) {
	resp, err := http.Get("https://provider.test")
	if err != nil {
		return "", err
	}
	if resp.StatusCode == http.StatusTooManyRequests {
		return "", errors.New("busy") // want `latent: .* flow "unserved" with no status: clients would get 500 instead of 429`
	}
	return "done", nil
}

func serve(g *genkit.Genkit) {
	http.Handle("/any", genkit.Handler(genkit.DefineFlow(g, "any", anyFailure)))
	http.Handle("/other", genkit.Handler(genkit.DefineFlow(g, "other", otherFailures)))
	http.Handle("/helper", genkit.Handler(genkit.DefineFlow(g, "helper", viaHelper)))
	genkit.DefineFlow(g, "unserved", unserved)
}
