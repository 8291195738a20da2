package unclassified

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

type order struct {
	Dish, Count string
	Sides       []string
	Spicy       bool
}

var errNoSide = errors.New("empty side")

func (o order) validate() error {
	var problems []error
	if len(o.Dish) > 100 {
		problems = append(problems, errors.New("100% too long")) // want `flow "order" rejects its input`
	}
	for _, side := range o.Sides {
		if strings.TrimSpace(side) == "" {
			return errNoSide // want `flow "order" rejects its input`
		}
	}
	return errors.Join(problems...)
}

func flows(g *genkit.Genkit, limit int, menu map[string]bool) {
	genkit.DefineFlow(g, "order", func(ctx context.Context, in order) (string, error) {
		if in.Dish == "" {
			return "", errors.New("dish is required") // want `^flow "order" rejects its input with no status: clients would get 500 "internal" instead of 400;`
		}
		count, err := strconv.Atoi(in.Count)
		if err != nil {
			return "", fmt.Errorf("count: %w", err) // want `rejects its input`
		}
		if count < 1 || count > 10 {
			return "", fmt.Errorf("%d is too many", count) // want `rejects its input`
		}
		if err := in.validate(); err != nil {
			return "", fmt.Errorf("invalid order: %w", err)
		}
		return in.Dish, nil
	})
	genkit.DefineStreamingFlow(g, "cook", cook)

	genkit.DefineFlow(g, "quiet", func(ctx context.Context, in order) (string, error) {
		if in.Dish == "" {
			return "", status.PublicErrorf(status.ErrInvalidArgument, "dish is required")
		}
		if err := checkCount(in.Count); err != nil {
			return "", status.PublicErrorf(status.ErrInvalidArgument, "count: %w", err)
		}
		if !menu[in.Dish] || len(in.Sides) > limit {
			return "", errors.New("not today")
		}
		if os.Getenv("KITCHEN") == "" {
			return "", errors.New("no kitchen")
		}
		if in.Spicy {
			return "", store.Open(in.Dish)
		}
		text, err := genkit.GenerateText(ctx, g, ai.WithPrompt(in.Dish))
		if err == nil && text == "" {
			return "", errors.New("no answer")
		}
		return text, errors.Join(err, save(ctx, in.Count))
	})
}

func cook(ctx context.Context, method string, _ core.StreamCallback[string]) (string, error) {
	switch method {
	case "boil", "fry":
		return method, nil
	default:
		return "", fmt.Errorf("unknown method %q", method) // want `flow "cook" rejects its input`
	}
}

func checkCount(count string) error {
	if count == "" {
		return errors.New("empty")
	}
	return nil
}

// save checks its key, and does more.
func save(ctx context.Context, key string) error {
	if key == "" {
		return errors.New("no key") // want `rejects its input`
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return nil
}

func turns(g *genkit.Genkit) {
	genkit.DefineFlow(g, "turns", func(ctx context.Context, limit int) (string, error) {
		for turn := 0; ; turn++ {
			if turn > limit {
				return "", errors.New("too many turns")
			}
			if text, err := genkit.GenerateText(ctx, g); err != nil || text != "" {
				return text, err
			}
		}
	})
}

func afterTheGoodCases(g *genkit.Genkit) {
	genkit.DefineFlow(g, "size", func(ctx context.Context, size string) (string, error) {
		for _, known := range []string{"small", "large"} {
			if size == known {
				return size, nil
			}
		}
		return "", fmt.Errorf("unknown size %q", size) // want `flow "size" rejects its input`
	})
	genkit.DefineFlow(g, "stub", func(ctx context.Context, size string) (string, error) {
		if size == "" {
			return "", nil
		}
		return "", errors.New("not written yet")
	})
}
