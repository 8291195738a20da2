package msgmatch

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/current/support/helper"
	"example.com/current/support/store"
	"github.com/firebase/genkit/go/genkit"
)

func plain(path string) bool {
	err := store.Open(path)
	return strings.Contains(err.Error(), "not found") || helper.IsMissing(err)
}

func isForeign(err error) bool {
	return strings.Contains(err.Error(), "UNIQUE constraint failed") || strings.HasSuffix(err.Error(), "connection refused") || // want `^this decides by the text of the error from genkit.Generate`
		err.Error() == "EOF" || strings.Contains(err.Error(), "record not found") || strings.Contains(err.Error(), "failed to")
}

func noDecision(name string) (string, bool) {
	_, err := store.Find(name)
	if err.Error() == "" || len(err.Error()) > 100 {
		return "", false
	}
	return strings.TrimPrefix(err.Error(), "store: "), strings.Contains(name, "not found")
}

func reportedInTheHelper(ctx context.Context, g *genkit.Genkit) bool {
	_, err := genkit.Generate(ctx, g)
	return isRateLimit(err)
}

func fallback(err error) bool {
	return errors.Is(err, context.Canceled) || strings.Contains(err.Error(), "context canceled")
}

func tally(counts map[string]int) { counts[store.Reserve(0).Error()]++ }

func isAboutMoney(err error) bool {
	return helper.HasAny(err.Error(), "billing", "credit", "invoice", "subscription", "card declined", "quota")
}

func bullet(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !strings.HasPrefix(line, " - ") {
		fmt.Println(" -", line)
	}
}

func logged() { bullet("failed: %v", store.Reserve(0)) }
