package errortype

import (
	"context"
	"errors"
	"fmt"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
)

type sealed struct {
	course string
	cause  error
}

func (s *sealed) Error() string { return s.course + ": " + s.cause.Error() } // the course comes first

type open struct{ cause error }

func (o open) Error() string { return o.cause.Error() }
func (o open) Unwrap() error { return o.cause }

type textual struct{ message string }

func (t textual) Error() string { return t.message }

type both struct {
	message string
	cause   error
}

func (b both) Error() string { return b.message }
func (b both) Unwrap() error { return b.cause }

type embedding struct{ error }

type several struct{ causes []error }

func (several) Error() string { return "several" }

type apiError struct {
	StatusCode int
	Message    string
}

func (e apiError) Error() string { return e.Message }

func literals(ctx context.Context, name string) []error {
	_, err := store.Find(name)
	if errors.Is(err, store.ErrSoldOut) {
		return []error{&sealed{"recognised", err}}
	}
	return []error{
		&sealed{"soup", err}, // want `^errortype.sealed, which has no Unwrap method, drops NOT_FOUND from store.Find: clients would get 500 instead of 404; add one that returns cause$`
		&sealed{"soup", store.Open(name)},
		&sealed{"soup", ctx.Err()},
		open{err},
		textual{err.Error()}, // want `^errortype.textual, which keeps only text, drops NOT_FOUND .*; keep the error in a field`
		textual{"no " + name},
		both{message: err.Error()}, // want `which keeps only text`
		both{err.Error(), err},
		embedding{err},        // want `has no Unwrap method`
		several{[]error{err}}, // want `has no Unwrap method`
		apiError{404, err.Error()},
	}
}

func asData() map[string]any { return map[string]any{"output": textual{store.Reserve(0).Error()}} }

type built struct{ cause error }

func (b built) Error() string { return "built" }

func build(cause error) error { return built{cause} } // want `built, which has no Unwrap method, drops INVALID_ARGUMENT`

func describe(message string) error { return textual{message} }

func constructors() []error {
	return []error{
		build(store.Reserve(0)),
		describe(store.Reserve(0).Error()), // want `textual, which keeps only text, drops INVALID_ARGUMENT`
	}
}

func pause(tc *ai.ToolContext) error { return ai.InterruptWith(tc, struct{}{}) }

func interrupts(tc *ai.ToolContext) []error {
	return []error{
		fmt.Errorf("confirm: %v", tc.Interrupt(nil)), // want `^%v drops the interrupt from tc.Interrupt: the generation fails instead of pausing; use %w`
		fmt.Errorf("confirm: %w", tc.Interrupt(nil)),
		status.Errorf(status.ErrAborted, "confirm: %v", pause(tc)), // want `the interrupt from pause`
		status.Errorf(status.ErrAborted, "confirm: %w", pause(tc)),
	}
}
