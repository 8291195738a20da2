// Package later classifies or recognises an error after it has been made.
package later

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

var (
	errEmpty, errOther = errors.New("empty"), errors.New("other")

	table = map[error]*status.Sentinel{errEmpty: status.ErrInvalidArgument}
)

func byTable(err error) error {
	for target, sentinel := range table {
		if errors.Is(err, target) {
			return status.Errorf(sentinel, "%w", err)
		}
	}
	return err
}

func check(text string) error {
	if text == "" {
		return errEmpty
	}
	return nil
}

func checkToo(text string) error {
	if text == "" {
		return errEmpty // want `rejects its input`
	}
	return nil
}

func asItIs(err error) error { return err }

func classify(err *error) { *err = byTable(*err) }

type (
	posing   struct{}
	rejected struct{}
)

func (posing) Error() string   { return "empty" }
func (rejected) Error() string { return "empty" }

func (posing) As(target any) bool {
	return errors.As(status.Errorf(status.ErrInvalidArgument, "empty"), target)
}

func onTheWayOut(g *genkit.Genkit) {
	genkit.DefineFlow(g, "table", func(_ context.Context, text string) (string, error) {
		return text, byTable(check(text))
	})
	genkit.DefineFlow(g, "no table", func(_ context.Context, text string) (string, error) {
		return text, asItIs(checkToo(text))
	})
	genkit.DefineFlow(g, "deferred", func(_ context.Context, text string) (_ string, err error) {
		defer classify(&err)
		if text == "" {
			return "", errEmpty
		}
		return text, nil
	})
	genkit.DefineFlow(g, "deferred by value", func(_ context.Context, text string) (_ string, err error) {
		defer byTable(err)
		if text == "" {
			return "", errEmpty // want `rejects its input`
		}
		return text, nil
	})
	genkit.DefineFlow(g, "as", func(_ context.Context, text string) (string, error) {
		if text == "" {
			return "", posing{}
		}
		if text == " " {
			return "", rejected{} // want `rejects its input`
		}
		return text, nil
	})
}

type unheard struct{}

func (unheard) Error() string { return "blank" }

func inOwnHandler(g *genkit.Genkit) http.HandlerFunc {
	flow := genkit.DefineFlow(g, "own", func(_ context.Context, text string) (string, error) {
		switch text {
		case "":
			return "", errEmpty
		case " ":
			return "", errOther // want `cannot tell it`
		case "\t":
			return "", fmt.Errorf("tab: %w", rejected{})
		case "\n":
			return "", fmt.Errorf("line: %w", unheard{}) // want `cannot tell it`
		}
		return text, nil
	})
	return func(w http.ResponseWriter, r *http.Request) {
		if _, err := flow.Run(r.Context(), r.FormValue("text")); errors.Is(err, errEmpty) || errors.As(err, new(rejected)) {
			http.Error(w, "bad request", http.StatusBadRequest)
		} else if err != nil {
			http.Error(w, "sorry", http.StatusBadGateway)
		}
	}
}

func causeMadeFirst(g *genkit.Genkit, url string) {
	genkit.DefineModel(g, "own/model", nil, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		resp, err := http.Get(url)
		if err != nil {
			return nil, err
		}
		if resp.StatusCode == http.StatusOK {
			return &ai.ModelResponse{}, nil
		}
		cause := fmt.Errorf("HTTP %d", resp.StatusCode)
		if resp.StatusCode >= 429 {
			return nil, status.Errorf(status.ErrUnavailable, "%w", cause)
		}
		return nil, status.Errorf(status.ErrUnavailable, "%w", cause) // want `even if the provider answers with a 400`
	})
}

type limits struct{ longest int }

func (l *limits) left() int { return l.longest }

func (l *limits) define(g *genkit.Genkit) {
	genkit.DefineFlow(g, "limited", func(_ context.Context, text string) (string, error) {
		if len(text) > l.longest {
			return "", errors.New("too long") // want `rejects its input`
		}
		if len(text) > l.left() {
			return "", errors.New("no room")
		}
		return text, nil
	})
}
