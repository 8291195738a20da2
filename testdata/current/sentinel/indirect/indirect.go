// Package indirect wraps an error after a branch.
package indirect

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

var g *genkit.Genkit

func afterALog(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if text == "" {
		log.Print("no answer")
	}
	return text, fmt.Errorf("generate: %w", err) // want `wrapped with no check for nil`
}

func afterAReturn(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if text != "" {
		return text, nil
	}
	return text, fmt.Errorf("generate: %w", err)
}

func ownSubtype(name string) bool {
	missing := status.ErrNotFound.Subtype("missing")
	err := fmt.Errorf("find: %w", status.Errorf(missing, "no %s", name))
	return errors.Is(err, missing)
}

func anotherSubtype(name string) bool {
	missing := status.ErrNotFound.Subtype("missing") // want `a value that is made right here`
	err := fmt.Errorf("find: %w", status.Errorf(status.ErrNotFound, "no %s", name))
	return errors.Is(err, missing)
}

func isUnservable(err error) bool {
	return errors.Is(err, status.ErrUnavailable) || errors.Is(err, ai.ErrModelNotFound)
}

func lacksModel(err error) bool { return errors.Is(err, ai.ErrModelNotFound) }

func codeOf(err error) int {
	if errors.Is(err, status.ErrNotFound) {
		return 404
	}
	if isUnservable(err) {
		return 503
	}
	if lacksModel(err) { // want `this case is never reached`
		return 502
	}
	return 500
}

type job struct{ err error }

func (j *job) run() { j.err = status.Errorf(status.ErrAborted, "again") }

func ranAgain(j *job) int {
	if errors.Is(j.err, status.ErrNotFound) {
		return 404
	}
	j.run()
	if errors.Is(j.err, ai.ErrModelNotFound) {
		return 502
	}
	return 500
}

func ranOnce(j *job) int {
	j.run()
	if errors.Is(j.err, status.ErrNotFound) {
		return 404
	}
	if errors.Is(j.err, ai.ErrModelNotFound) { // want `this case is never reached`
		return 502
	}
	return 500
}
