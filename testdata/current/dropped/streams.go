package dropped

import (
	"bufio"
	"context"
	"errors"
	"io"
	"log"
	"strings"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
	"github.com/openai/openai-go"
)

type answer struct {
	Text    string
	Partial bool
}

func (k *kitchen) logsAndStops(ctx context.Context) (string, error) {
	var text strings.Builder
	for v, err := range genkit.GenerateStream(ctx, k.g) { // want `^the function succeeds after the error from genkit.GenerateStream has ended the stream: an answer that breaks off passes for a whole one`
		if err != nil {
			log.Print(err)
			break
		}
		text.WriteString(v.Chunk.Text())
	}
	return text.String(), nil
}

func (k *kitchen) returnsIt(ctx context.Context) (text string, _ error) {
	for v, err := range genkit.GenerateStream(ctx, k.g) {
		if len(text) > 99 {
			break
		}
		if err != nil {
			return "", err
		}
		text += v.Chunk.Text()
	}
	return text, nil
}

func (k *kitchen) returnsWhatItHas(ctx context.Context) (a answer, _ error) {
	for v, err := range genkit.GenerateStream(ctx, k.g) { // want `the function succeeds`
		if err != nil {
			return answer{Text: a.Text}, nil
		}
		a.Text += v.Chunk.Text()
	}
	return a, nil
}

func (k *kitchen) labelsIt(ctx context.Context) (a answer, _ error) {
	for v, err := range genkit.GenerateStream(ctx, k.g) {
		if err != nil {
			return answer{Text: a.Text, Partial: true}, nil
		}
		a.Text += v.Chunk.Text()
	}
	return a, nil
}

func (k *kitchen) flagsIt(ctx context.Context) (a answer, _ error) {
	for v, err := range genkit.GenerateStream(ctx, k.g) {
		if err != nil {
			a.Partial = true
			break
		}
		a.Text += v.Chunk.Text()
	}
	return a, nil
}

func (k *kitchen) tellsTheClient(ctx context.Context, send func(string, error)) error {
	for v, err := range genkit.GenerateStream(ctx, k.g) {
		if err != nil {
			send("", err)
			break
		}
		send(v.Chunk.Text(), nil)
	}
	return nil
}

func (k *kitchen) recognisesIt(ctx context.Context) (text string, _ error) {
	for v, err := range genkit.GenerateStream(ctx, k.g) {
		if errors.Is(err, ai.ErrMaxTurnsExceeded) {
			break
		} else if err != nil {
			return "", err
		}
		text += v.Chunk.Text()
	}
	return text, nil
}

func (k *kitchen) checksAfterwards(ctx context.Context) (string, error) {
	var final *ai.ModelResponse
	for v, err := range genkit.GenerateStream(ctx, k.g) {
		if err != nil {
			log.Print(err)
			break
		}
		final = v.Response
	}
	if final == nil {
		return "", errNoAnswer
	}
	return final.Text(), nil
}

func (k *kitchen) takesNoError(ctx context.Context) (text string, _ error) {
	for v := range genkit.GenerateStream(ctx, k.g) { // want `^this loop never reads the error from genkit.GenerateStream`
		text += v.Chunk.Text()
	}
	return text, nil
}

func (k *kitchen) returnsNoError(ctx context.Context) (text string) {
	for v := range genkit.GenerateStream(ctx, k.g) {
		text += v.Chunk.Text()
	}
	return text
}

type provider struct {
	client openai.Client
	body   io.Reader
}

func respond(text string) *ai.ModelResponse {
	return &ai.ModelResponse{Message: ai.NewModelTextMessage(text)}
}

func (p provider) sdk(ctx context.Context, _ *ai.ModelRequest) (*ai.ModelResponse, error) {
	stream, text := p.client.Chat.Completions.NewStreaming(ctx, openai.ChatCompletionNewParams{}), ""
	defer stream.Close()
	for stream.Next() { // want `^the model never returns stream.Err\(\): an answer that breaks off passes for a whole one`
		text += stream.Current().ID
	}
	if err := stream.Err(); err != nil {
		log.Print(err)
	}
	return respond(text), nil
}

func (p provider) sdkChecked(ctx context.Context, _ *ai.ModelRequest) (*ai.ModelResponse, error) {
	stream, text := p.client.Chat.Completions.NewStreaming(ctx, openai.ChatCompletionNewParams{}), ""
	defer stream.Close()
	for stream.Next() {
		text += stream.Current().ID
	}
	if err := stream.Err(); err != nil {
		return nil, err
	}
	return respond(text), nil
}

func (p provider) throughHelpers(context.Context, *ai.ModelRequest) (*ai.ModelResponse, error) {
	return respond(linesInMemory(lines(p.body))), nil
}

func lines(body io.Reader) (text string) {
	scanner := bufio.NewScanner(body)
	for scanner.Scan() { // want `the model never returns scanner.Err`
		text += scanner.Text()
	}
	return text
}

func linesInMemory(body string) (text string) {
	scanner := bufio.NewScanner(strings.NewReader(body))
	for scanner.Scan() {
		text += scanner.Text()
	}
	return text
}

func linesOfNoModel(body io.Reader) (text string) {
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		text += scanner.Text()
	}
	return text
}

func (p provider) breaksOut(context.Context, *ai.ModelRequest) (*ai.ModelResponse, error) {
	scanner, text := bufio.NewScanner(p.body), ""
	for {
		if !scanner.Scan() { // want `the model never returns scanner.Err`
			break
		}
		text += scanner.Text()
	}
	return respond(text), nil
}

func (p provider) needsTheLastLine(context.Context, *ai.ModelRequest) (*ai.ModelResponse, error) {
	scanner, text := bufio.NewScanner(p.body), ""
	for scanner.Scan() {
		if scanner.Text() == "[DONE]" {
			return respond(text), nil
		}
		text += scanner.Text()
	}
	return nil, io.ErrUnexpectedEOF
}
