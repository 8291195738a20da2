// Package kitchen is what each of the servers serves. The name of a dish picks a failure.
package kitchen

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

var (
	ErrNoDish = errors.New("no such dish")
	ErrLocked = errors.New("the dish is locked")
	errSold   = status.ErrAborted.Subtype("sold out")
)

// Address is where a server listens.
func Address() string { return os.Getenv("ADDRESS") }

// A Problem says how it is to be answered.
type Problem struct {
	Code   int    `json:"-"`
	Detail string `json:"detail"`
	Err    error  `json:"-"`
}

func (p *Problem) Error() string   { return p.Detail }
func (p *Problem) Unwrap() error   { return p.Err }
func (p *Problem) StatusCode() int { return p.Code }

func problem(code int, format string, args ...any) error {
	return newProblem(fmt.Sprintf(format, args...)).with(code)
}

func newProblem(detail string) *Problem { return &Problem{Code: http.StatusTeapot, Detail: detail} }

func (p *Problem) with(code int) *Problem {
	p.Code = code
	return p
}

// A Store has dishes.
type Store interface {
	Find(dish string) error
	Remove(dish string) error
	Price(dish string) error
}

type memory struct{}

func (memory) Find(dish string) error {
	if dish == "missing" {
		return ErrNoDish
	}
	return nil
}

func (m memory) Remove(dish string) error {
	switch dish {
	case "locked":
		return fmt.Errorf("remove: %w", ErrLocked)
	case "broken":
		return errors.New("the disk is full")
	}
	return m.Find(dish)
}

func (memory) Price(dish string) error {
	switch dish {
	case "missing":
		return problem(http.StatusGone, "%q is off the menu", dish)
	case "locked":
		return fmt.Errorf("price: %w", problem(http.StatusPaymentRequired, "pay first"))
	case "broken":
		return errors.New("no price")
	}
	return nil
}

// A Kitchen has a store and some flows.
type Kitchen struct {
	Store
	G        *genkit.Genkit
	Order    *core.Flow[string, string, struct{}]
	Describe *core.Flow[string, string, struct{}]
	Cook     *core.Flow[string, string, string]
}

// New returns the kitchen.
func New() *Kitchen {
	k := &Kitchen{Store: memory{}, G: genkit.Init(context.Background())}
	model := genkit.DefineModel(k.G, "test/chef", nil, func(_ context.Context, r *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		if r.Messages[0].Text() == "busy" {
			return nil, status.Errorf(status.ErrResourceExhausted, "the provider is busy")
		}
		return &ai.ModelResponse{Message: ai.NewModelTextMessage("tasty")}, nil
	})
	k.Order = genkit.DefineFlow(k.G, "order", func(_ context.Context, dish string) (string, error) {
		switch dish {
		case "missing":
			return "", status.PublicErrorf(status.ErrNotFound, "we do not serve %q", dish)
		case "locked":
			return "", fmt.Errorf("order: %w", status.Errorf(errSold, "the secret is out"))
		case "broken":
			return "", errors.New("the secret oven is cold")
		}
		return dish, nil
	})
	k.Describe = genkit.DefineFlow(k.G, "describe", func(ctx context.Context, dish string) (string, error) {
		return genkit.GenerateText(ctx, k.G, ai.WithModel(model), ai.WithPrompt("%s", dish))
	})
	k.Cook = genkit.DefineStreamingFlow(k.G, "cook", func(ctx context.Context, dish string, send core.StreamCallback[string]) (string, error) {
		if dish == "missing" {
			return "", status.PublicErrorf(status.ErrNotFound, "nothing to cook")
		}
		if send != nil {
			_ = send(ctx, "chopping")
		}
		if dish == "busy" {
			return "", status.Errorf(status.ErrUnavailable, "the secret stove is taken")
		}
		return dish, nil
	})
	return k
}

// Answer maps the errors of the store.
func Answer(err error) (code int, message string) {
	code, message = http.StatusInternalServerError, "sorry"
	var p *Problem
	switch {
	case errors.Is(err, ErrNoDish):
		code, message = http.StatusNotFound, "not on the menu"
	case errors.Is(err, ErrLocked):
		code, message = http.StatusConflict, "try later"
	case errors.As(err, &p):
		code, message = p.Code, p.Detail
	}
	return code, message
}
