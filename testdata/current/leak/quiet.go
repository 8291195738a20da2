package leak

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"strconv"

	"example.com/current/support/helper"
	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func safeResponses(g *genkit.Genkit, w http.ResponseWriter, r *http.Request, debug bool) {
	var name string
	if err := json.NewDecoder(r.Body).Decode(&name); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		helper.Fail(w, err)
	}
	if _, err := store.Find(name); err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
	}
	_, err := genkit.Generate(r.Context(), g)
	if err == nil {
		return
	}
	log.Printf("generate: %v", err)
	fmt.Fprintf(os.Stderr, "generate: %v", err)
	helper.Event(os.Stderr, err.Error())
	fmt.Fprintf(w, "a %T", err)
	message, public := status.PublicMessage(err)
	http.Error(w, message, status.Of(err).HTTPCode())
	if public {
		fmt.Fprint(w, err)
	}
	var e *status.Error
	if errors.As(err, &e) && e.Public {
		fmt.Fprint(w, e.Message)
	}
	if debug {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

func validate(name string) error {
	if name == "" {
		return errors.New("name is required")
	}
	return nil
}

func safelyPublished(ctx context.Context, text string) error {
	if _, err := strconv.Atoi(text); err != nil {
		return status.PublicErrorf(status.ErrInvalidArgument, "count: %w", err)
	}
	if err := json.Unmarshal([]byte(text), new(int)); err != nil {
		return badRequest(err)
	}
	if err := validate(text); err != nil {
		return status.PublicErrorf(status.ErrInvalidArgument, "%w", err)
	}
	if _, err := store.Find(text); err != nil {
		return status.PublicErrorf(status.ErrNotFound, "menu: %w", err)
	}
	if err := store.Open(text); err != nil {
		return status.PublicErrorf(status.ErrUnavailable, "try later").WithCause(err)
	}
	return status.PublicErrorf(status.ErrCancelled, "stopped: %w", ctx.Err())
}

type secret string

func (secret) String() string { return "***" }

func mask(key string) string { return key[:4] + "..." }

func noCredentials(r *http.Request, cfg config, password secret, cacheKey string, maxTokens int) []error {
	const apiKey = "PROVIDER_API_KEY"
	key := os.Getenv(apiKey)
	if key == "" {
		return []error{fmt.Errorf("%s is %q", apiKey, key)}
	}
	return []error{
		fmt.Errorf("a key of %d bytes, %s..., %s", len(key), key[:4], mask(key)),
		fmt.Errorf("%s %s %d %s", cfg.Host, cacheKey, maxTokens, password),
		fmt.Errorf("%s %s %T", os.Getenv("PROVIDER_REGION"), r.Header.Get("Content-Type"), cfg),
	}
}
