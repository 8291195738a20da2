package empty

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func (s shop) pulls(ctx context.Context, _ string) (string, error) {
	next, stop := iter.Pull2(genkit.GenerateStream(ctx, s.g))
	defer stop()
	text := ""
	for {
		value, err, ok := next() // want `is only logged: the flow's caller is told of a success`
		if !ok {
			break
		}
		if err != nil {
			report(err)
			break
		}
		text += value.Chunk.Text()
	}
	return text, nil
}

func (s shop) pullsToTheEnd(ctx context.Context, _ string) (string, error) {
	next, stop := iter.Pull2(genkit.GenerateStream(ctx, s.g))
	defer stop()
	text := ""
	for {
		value, err, ok := next()
		if !ok {
			break
		}
		if err != nil {
			return "", err
		}
		text += value.Chunk.Text()
	}
	return text, nil
}

type piece struct {
	Text string
	Err  error
}

func (s shop) pieces(ctx context.Context) <-chan piece {
	out := make(chan piece, 1)
	text, err := genkit.GenerateText(ctx, s.g)
	out <- piece{text, err}
	close(out)
	return out
}

func (s shop) receives(ctx context.Context, _ string) (string, error) {
	var text strings.Builder
	for p := range s.pieces(ctx) { // want `is only logged`
		if p.Err != nil {
			report(p.Err)
			break
		}
		text.WriteString(p.Text)
	}
	return text.String(), nil
}

func (s shop) listens(ctx context.Context, _ string) (string, error) {
	var text strings.Builder
	_, err := genkit.Generate(ctx, s.g, ai.WithStreaming(func(_ context.Context, chunk *ai.ModelResponseChunk) error { // want `is only logged`
		text.WriteString(chunk.Text())
		return nil
	}))
	if err != nil {
		report(err)
	}
	return text.String(), nil
}

func readEvents(body io.Reader) (text string, err error) {
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		var event struct{ Message, Result string }
		if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
			json.Unmarshal([]byte(data), &event) // want `^a streaming genkit.Handler tells of a failure in an event with the key "error", which this does not decode: an answer that breaks off passes for a whole one`
			text += event.Message
		}
	}
	return text, lines.Err()
}

func readEventsAndFailure(body io.Reader) (text string, err error) {
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		var event struct {
			Message, Result string
			Error           *struct{ Message string }
		}
		if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
			json.Unmarshal([]byte(data), &event)
			if text += event.Message; event.Error != nil {
				return "", errors.New(event.Error.Message)
			}
		}
	}
	return text, lines.Err()
}
