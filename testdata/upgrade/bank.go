package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/genkit"
)

type payment struct {
	Account string `json:"account"`
	Cents   int    `json:"cents"`
}

type bank struct {
	g        *genkit.Genkit
	balances map[string]int
	// last is the account of an earlier request.
	last string
}

func newBank(g *genkit.Genkit) *bank {
	genkit.DefineModel(g, "test/adviser", nil, func(_ context.Context, r *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		if r.Messages[0].Text() == "busy" {
			return nil, core.NewError(core.RESOURCE_EXHAUSTED, "the secret quota is used up")
		}
		return &ai.ModelResponse{Message: ai.NewModelTextMessage("save")}, nil
	})
	return &bank{g: g, balances: map[string]int{"ann": 1234}}
}

func (b *bank) advise(ctx context.Context, p payment) (string, error) {
	if p.Account == "shared" {
		return "", denied(b.last)
	}
	return genkit.GenerateText(ctx, b.g, ai.WithModelName("test/adviser"), ai.WithPrompt("%s", p.Account))
}

func (b *bank) pay(_ context.Context, p payment) (string, error) {
	if err := p.check(); err != nil {
		return "", fmt.Errorf("check: %w", err)
	}
	switch p.Account {
	case "frozen":
		return "", core.NewPublicError(core.PERMISSION_DENIED, "the account is frozen", nil)
	case "closed":
		return "", core.NewError(core.INTERNAL, "the secret vault is stuck")
	case "broken":
		return "", errors.New("the secret disk is full")
	case "late":
		return "", fmt.Errorf("pay: %w", context.Canceled)
	case "ledger":
		if _, err := os.Open("secret/ledger"); err != nil {
			return "", core.NewError(core.NOT_FOUND, "no ledger: %v", err)
		}
	case "retired":
		return "", errRetired
	case "amended":
		err := core.NewError(core.NOT_FOUND, "no such account")
		err.Message += ", says the secret register"
		return "", err
	case "literal":
		return "", &core.GenkitError{Status: core.NOT_FOUND, Message: "the secret literal"}
	case "shared":
		return "", denied(p.Account)
	case "counted":
		count := 0
		for range os.Environ() {
			count++
		}
		return "", core.NewError(core.OUT_OF_RANGE, "the secret count is %d", min(count, 0))
	case "again":
		return "", core.NewError(core.ABORTED, "the secret last payer was %s", b.last)
	}
	balance, ok := b.balances[p.Account]
	if !ok {
		return "", core.NewError(core.NOT_FOUND, "no account %q", strings.ToLower(p.Account))
	}
	if balance < p.Cents {
		return "", core.NewError(core.FAILED_PRECONDITION, "the secret balance is %d", balance)
	}
	b.balances[p.Account], b.last = balance-p.Cents, p.Account
	return "paid", nil
}

func (p payment) check() error {
	if p.Cents <= 0 {
		return core.NewError(core.INVALID_ARGUMENT, "cents must be positive")
	}
	if len(p.Account) < 2 {
		return invalid("the name %s is too short", p.Account)
	}
	return nil
}

var errRetired = core.NewError(core.FAILED_PRECONDITION, "the account is retired")

func invalid(format string, args ...any) error {
	return core.NewError(core.INVALID_ARGUMENT, format, args...)
}

// denied gets the request's account from one flow, and a stored one from the other.
func denied(account string) error { return core.NewError(core.PERMISSION_DENIED, "the secret account %s is barred", account) }
