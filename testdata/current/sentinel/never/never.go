// Package never has tests that cannot be true and causes that are nil, each with its quiet twins.
package never

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	pkgerrors "github.com/pkg/errors"
)

type asker interface {
	ask(context.Context) error
}

type plainAsker struct{ g *genkit.Genkit }

func Wire(ctx context.Context) bool { return blockedBehindInterface(ctx, plainAsker{}) }

func (a plainAsker) ask(ctx context.Context) error {
	if _, err := genkit.GenerateText(ctx, a.g); err != nil {
		return fmt.Errorf("ask: %w", err)
	}
	return nil
}

func blockedBehindInterface(ctx context.Context, a asker) bool {
	return errors.Is(a.ask(ctx), ai.ErrGenerationBlocked) // want `^a.ask returns a refusal as a response`
}

func blocked(ctx context.Context, g *genkit.Genkit, tool ai.Tool, typed bool) []bool {
	_, plain := genkit.Generate(ctx, g)
	_, _, data := genkit.GenerateData[int](ctx, g)
	_, withTools := genkit.Generate(ctx, g, ai.WithTools(tool))
	either := plain
	if typed {
		either = data
	}
	return []bool{
		errors.Is(plain, ai.ErrGenerationBlocked), // want `^genkit.Generate returns a refusal as a response, .*FinishReasonBlocked$`
		errors.Is(plain, ai.ErrModelNotFound),
		errors.Is(data, ai.ErrGenerationBlocked),
		errors.Is(withTools, ai.ErrGenerationBlocked),
		errors.Is(either, ai.ErrGenerationBlocked),
	}
}

func BlockedFromAnywhere(err error) bool { return errors.Is(err, ai.ErrGenerationBlocked) }

var ownStatus = status.Name("SOLD_OUT")

func names(e *status.Error, text string) []bool {
	switch e.Status {
	case "CANCELED": // want `^Genkit has no status "CANCELED": none of its errors is equal; use status.Cancelled$`
	case "CANCELLED", "":
	}
	return []bool{
		string(e.Status) == "not_found", // want `use status.NotFound$`
		string(e.Status) == "NOT_FOUND",
		text == "not_found",
		"RATE_LIMITED" != status.Of(e), // want `use one of the constants of package status$`
		"SOLD_OUT" != status.Of(e),
		e.Status == "INTERNAL_SERVER_ERROR", // want `use status.Internal$`
	}
}

func cancelled(ctx context.Context, g *genkit.Genkit, flow *core.Flow[int, int, struct{}]) []bool {
	_, err := genkit.Generate(ctx, g)
	_, flowErr := flow.Run(ctx, 1)
	switch err {
	case context.Canceled: // want `^switch compares with context.Canceled itself`
	case os.ErrClosed:
	}
	return []bool{
		err != context.DeadlineExceeded, // want `^!= compares with context.DeadlineExceeded itself: the error from genkit.Generate is not equal once`
		!errors.Is(err, context.DeadlineExceeded),
		ctx.Err() != context.DeadlineExceeded,
		flowErr != context.DeadlineExceeded,
	}
}

func nilCause(name string) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return fmt.Errorf("read: %w", err)
	}
	switch len(data) {
	case 0:
		return fmt.Errorf("empty: %w", err) // want `^err is nil here: the new error has no cause`
	case 1:
		return pkgerrors.Wrap(err, "short") // want `^err is nil here: pkgerrors.Wrap returns nil for it`
	}
	return nil
}

func mayBeNilCause(name string) error {
	data, err := os.ReadFile(name)
	if err != nil || len(data) == 0 {
		return fmt.Errorf("empty: %w", err)
	}
	return nil
}

func ignoringMissing(err error) error {
	if err == nil || os.IsNotExist(err) {
		return nil
	}
	return err
}

func filtered(name string) error {
	err := os.Remove(name)
	if other := ignoringMissing(err); other != nil {
		return other
	}
	return fmt.Errorf("no file: %w", err)
}

func setElsewhere(run func(func())) error {
	var err error
	run(func() { err = os.Remove("soup") })
	if err == nil {
		run(nil)
		return fmt.Errorf("late: %w", err)
	}
	return nil
}

func unchecked(name string) ([]byte, error) {
	data, err := os.ReadFile(name)
	return data, fmt.Errorf("read: %w", err) // want `^err is wrapped with no check for nil: fmt.Errorf makes an error even then`
}

func uncheckedAndPassedOn(name string) ([]byte, error) {
	data, err := os.ReadFile(name)
	return data, pkgerrors.Wrap(err, "read")
}

func uncheckedAlone(name string) error {
	err := os.Remove(name)
	return fmt.Errorf("remove: %w", err) // want `no check for nil`
}

func asksWhatWentWrong(name string, ok bool) error {
	if !ok {
		err := os.Remove(name)
		return fmt.Errorf("remove: %w", err)
	}
	return nil
}

func decoded(body []byte) error {
	e := &status.Error{}
	if err := json.Unmarshal(body, e); err != nil {
		return fmt.Errorf("decode: %w", err)
	}
	return e
}

func filledIn(body []byte) error {
	e := &status.Error{} // want `a status.Error literal has no sentinel`
	e.Message = string(body)
	return e
}
