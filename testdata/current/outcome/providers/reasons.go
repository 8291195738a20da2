// Package providers has models that overlook how a request ended. Each is followed by its twins.
package providers

import (
	"context"
	"errors"

	"example.com/current/outcome/providers/client"
	"github.com/firebase/genkit/go/ai"
	"github.com/openai/openai-go"
)

func literal(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	var reply client.Reply
	if err := client.Carefully(ctx, &reply); err != nil {
		return nil, err
	}
	return &ai.ModelResponse{
		Message:      ai.NewModelTextMessage(reply.Choices[0].Text),
		FinishReason: ai.FinishReasonStop, // want `^the model always reports FinishReasonStop and never reads Choice.StopReason: a truncated or blocked answer passes for a whole one; translate the provider's reason$`
	}, nil
}

func literalWithNoReason(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	var reply struct{ Text string }
	if err := client.Carefully(ctx, &reply); err != nil {
		return nil, err
	}
	return &ai.ModelResponse{Message: ai.NewModelTextMessage(reply.Text), FinishReason: ai.FinishReasonStop}, nil
}

type tagged struct {
	Text string
	Why  string `json:"done_reason,omitempty"`
}

func byTag(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	var reply tagged
	if err := client.Carefully(ctx, &reply); err != nil {
		return nil, err
	}
	return &ai.ModelResponse{Message: ai.NewModelTextMessage(reply.Text), FinishReason: ai.FinishReasonStop}, nil // want `never reads tagged.Why`
}

func byTagRead(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	var reply tagged
	if err := client.Carefully(ctx, &reply); err != nil || reply.Why != "stop" {
		return nil, errors.Join(err, errors.New("no whole answer"))
	}
	return &ai.ModelResponse{Message: ai.NewModelTextMessage(reply.Text), FinishReason: ai.FinishReasonStop}, nil
}

func isWhole(c client.Choice) bool { return c.StopReason == "end" }

func literalIfWhole(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	var reply client.Reply
	if err := client.Carefully(ctx, &reply); err != nil {
		return nil, err
	}
	if !isWhole(reply.Choices[0]) {
		return &ai.ModelResponse{FinishReason: ai.FinishReasonLength}, nil
	}
	return &ai.ModelResponse{Message: ai.NewModelTextMessage(reply.Choices[0].Text), FinishReason: ai.FinishReasonStop}, nil
}

func translate(c client.Choice) *ai.ModelResponse {
	out := &ai.ModelResponse{}
	out.FinishReason = "stop" // want `never reads Choice.StopReason`
	out.Message = ai.NewModelTextMessage(c.Text)
	return out
}

func translated(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	var choice client.Choice
	if err := client.Carefully(ctx, &choice); err != nil {
		return nil, err
	}
	return translate(choice), nil
}

func draft(c client.Choice) *ai.ModelResponse {
	return &ai.ModelResponse{Message: ai.NewModelTextMessage(c.Text), FinishReason: ai.FinishReasonStop}
}

func corrected(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	var choice client.Choice
	if err := client.Carefully(ctx, &choice); err != nil {
		return nil, err
	}
	out := draft(choice)
	if choice.StopReason == "limit" {
		out.FinishReason = ai.FinishReasonLength
	}
	return out, nil
}

type sdk struct{ client openai.Client }

// Only its streaming half is wrong.
func (s sdk) generate(ctx context.Context, _ *ai.ModelRequest, send ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	if send != nil {
		return s.stream(ctx)
	}
	return s.complete(ctx)
}

func (s sdk) stream(ctx context.Context) (*ai.ModelResponse, error) {
	stream, text := s.client.Chat.Completions.NewStreaming(ctx, openai.ChatCompletionNewParams{}), ""
	for stream.Next() {
		text += stream.Current().Choices[0].Delta.Content
	}
	if err := stream.Err(); err != nil {
		return nil, err
	}
	return &ai.ModelResponse{Message: ai.NewModelTextMessage(text), FinishReason: ai.FinishReasonStop}, nil // want `never reads ChatCompletionChunkChoice.FinishReason`
}

func (s sdk) complete(ctx context.Context) (*ai.ModelResponse, error) {
	reply, err := s.client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{})
	if err != nil {
		return nil, err
	}
	return &ai.ModelResponse{Message: ai.NewModelTextMessage(reply.Choices[0].Message.Content), FinishReason: ai.FinishReason(reply.Choices[0].FinishReason)}, nil
}
