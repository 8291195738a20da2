package msgmatch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"example.com/current/support/helper"
	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func searches(name string) bool {
	_, err := store.Find(name)
	if strings.Contains(err.Error(), "no dish called") { // want `^this decides by the text of NOT_FOUND from store.Find: .*; use errors.Is with store.ErrNoDish$`
		return true
	}
	if err.Error() != `no dish called "soup" on the menu` { // want `errors.Is with store.ErrNoDish$`
		return true
	}
	if bytes.HasPrefix([]byte(fmt.Sprint(err)), []byte("anything")) { // want `errors.Is with a sentinel, or status.Of`
		return true
	}
	var e *status.Error
	return errors.As(err, &e) && strings.HasSuffix(e.Message, "on the menu") // want `store.ErrNoDish`
}

var (
	busy      = regexp.MustCompile(`(?i)429|rate limit`)
	transient = []string{"unavailable", "connection reset"}
	codeOf    = map[string]int{"permission denied": 403}
)

func indirect(ctx context.Context, g *genkit.Genkit) int {
	_, err := genkit.Generate(ctx, g)
	text := strings.ToLower(err.Error())
	if busy.MatchString(text) { // want `status.ErrResourceExhausted$`
		return 1
	}
	for _, phrase := range transient {
		if strings.Contains(text, phrase) { // want `status.ErrUnavailable; keep the texts`
			return 2
		}
	}
	if strings.Contains(text, "503") || strings.Contains(text, "quota") { // want `status.ErrUnavailable or status.ErrResourceExhausted$`
		return 3
	}
	if strings.Contains(strings.ToLower(err.Error()), "exceeded maximum tool call iterations") { // want `ai.ErrMaxTurnsExceeded$`
		return 4
	}
	switch text { // want `status.ErrNotFound`
	case "not found":
		return 5
	}
	if helper.HasAny(text, "INVALID_ARGUMENT") { // want `helper.HasAny decides .* status.ErrInvalidArgument$`
		return 6
	}
	if helper.IsMissing(err) { // want `call: helper.IsMissing decides`
		return 7
	}
	if isForeign(err) { // want `call: isForeign decides`
		return 8
	}
	return codeOf[text] // want `status.ErrPermissionDenied$`
}

func isRateLimit(err error) bool {
	return strings.Contains(err.Error(), "Too Many Requests") // want `status.ErrResourceExhausted$`
}

func isSoldOut(err error) bool {
	return err.Error() == store.ErrSoldOut.Error() // want `store.ErrSoldOut$`
}

func timedOut(req *http.Request) bool {
	_, err := http.DefaultClient.Do(req)
	return strings.Contains(err.Error(), "context deadline exceeded") // want `context.DeadlineExceeded$`
}

func searchesATable(err error) bool {
	return slices.ContainsFunc(transient, func(phrase string) bool {
		return strings.Contains(err.Error(), phrase) // want `status.ErrUnavailable; keep the texts`
	})
}

func expired(ctx context.Context) bool {
	return strings.Contains(ctx.Err().Error(), "deadline exceeded") // want `errors.Is with context.DeadlineExceeded$`
}

func saysDown(text string) bool { return strings.Contains(text, "is down") }

func throughText() bool {
	return saysDown(store.Reserve(1).Error()) // want `saysDown decides .* status.ErrUnavailable$`
}
