package providers

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"example.com/current/outcome/providers/client"
	"github.com/firebase/genkit/go/ai"
)

func answer(text string) *ai.ModelResponse {
	return &ai.ModelResponse{Message: ai.NewModelTextMessage(text)}
}

func plain(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	resp, err := http.Get("https://provider.test") // want `^the model uses the body of this response and never reads its HTTP code: a 429 or a 503 passes for an answer, or fails without its status; check StatusCode first$`
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	return answer(string(body)), err
}

func plainReadLate(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	resp, err := http.Get("https://provider.test")
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if resp.StatusCode >= 400 {
		return nil, errors.New(string(body))
	}
	return answer(string(body)), err
}

func notifies(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	resp, err := http.Get("https://meter.test")
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return answer("soup"), nil
}

func lines(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	resp, err := client.Send(ctx) // want `the model uses the body`
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	scanner := bufio.NewScanner(resp.Body)
	for scanner.Scan() {
		var line struct{ Text string }
		if err := json.Unmarshal(scanner.Bytes(), &line); err != nil {
			return nil, err
		}
		text.WriteString(line.Text)
	}
	return answer(text.String()), scanner.Err()
}

func decodedElsewhere(ctx context.Context, _ *ai.EmbedRequest) (*ai.EmbedResponse, error) {
	resp, err := client.Send(ctx) // want `^the embedder uses the body`
	if err != nil {
		return nil, err
	}
	var out ai.EmbedResponse
	err = client.Decode(resp, &out)
	return &out, err
}

func checkedElsewhere(ctx context.Context, _ *ai.EmbedRequest) (*ai.EmbedResponse, error) {
	resp, err := client.Send(ctx)
	if err != nil {
		return nil, err
	}
	var out ai.EmbedResponse
	err = client.DecodeSuccess(resp, &out)
	return &out, err
}

func allElsewhere(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	var reply struct{ Text string }
	if err := client.Blindly(ctx, &reply); err != nil { // want `the model uses the body`
		return nil, err
	}
	return answer(reply.Text), nil
}

func asksTheBody(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	var reply struct{ Text, Error string }
	if err := client.Blindly(ctx, &reply); err != nil {
		return nil, err
	}
	if reply.Error != "" {
		return nil, errors.New(reply.Error)
	}
	return answer(reply.Text), nil
}

func fetch(ctx context.Context) ([]byte, error) {
	resp, err := client.Send(ctx) // want `the model uses the body`
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}

func fetched(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	body, err := fetch(ctx)
	if err != nil {
		return nil, err
	}
	return answer(string(body)), nil
}

// No model calls it.
func fetchForOthers(ctx context.Context) ([]byte, error) {
	resp, err := client.Send(ctx)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}
