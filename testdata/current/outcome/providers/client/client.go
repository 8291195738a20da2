// Package client talks to a provider, and knows nothing of Genkit.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
)

type Choice struct{ Text, StopReason string }

type Reply struct{ Choices []Choice }

func Send(ctx context.Context) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, "POST", "https://provider.test", nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req)
}

func Decode(resp *http.Response, into any) error {
	defer resp.Body.Close()
	return json.NewDecoder(resp.Body).Decode(into)
}

func DecodeSuccess(resp *http.Response, into any) error {
	if resp.StatusCode != http.StatusOK {
		return errors.New(resp.Status)
	}
	return Decode(resp, into)
}

func Blindly(ctx context.Context, into any) error {
	resp, err := Send(ctx)
	if err != nil {
		return err
	}
	return Decode(resp, into)
}

func Carefully(ctx context.Context, into any) error {
	resp, err := Send(ctx)
	if err != nil {
		return err
	}
	return DecodeSuccess(resp, into)
}
