package unclassified

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strconv"

	"github.com/firebase/genkit/go/genkit"
)

// Each pair differs in one thing, and only the first of it is reported.

var errRefused = errors.New("refused")

func rejectionTwins(g *genkit.Genkit, most int) {
	genkit.DefineFlow(g, "twins", func(ctx context.Context, in order) (string, error) {
		if len(in.Sides) > 3 {
			return "", errors.New("too many") // want `rejects its input`
		}
		if len(in.Sides) > most {
			return "", errors.New("too many")
		}

		if in.Dish == "" {
			return "", errRefused // want `rejects its input`
		}
		if os.Getenv("DISH") == "" {
			return "", errRefused
		}

		if _, err := strconv.Atoi(in.Count); err != nil {
			return "", err // want `rejects its input`
		}
		if _, err := strconv.Atoi(os.Getenv("COUNT")); err != nil {
			return "", err
		}
		return in.Dish, nil
	})
	genkit.DefineFlow(g, "quotes", func(ctx context.Context, size string) (string, error) {
		if size == "small" {
			return size, nil
		}
		return "", fmt.Errorf("no size %s", size) // want `rejects its input`
	})
	genkit.DefineFlow(g, "quotes nothing", func(ctx context.Context, size string) (string, error) {
		if size == "small" {
			return size, nil
		}
		return "", fmt.Errorf("no size %s", "yet") // want `rejects its input`
	})
	genkit.DefineFlow(g, "is not set up", func(ctx context.Context, size string) (string, error) {
		if os.Getenv("SIZE") == "small" {
			return size, nil
		}
		return "", fmt.Errorf("no size %s", "yet")
	})
}

func refusal(what string) error { return errors.New(what + " was refused") }

func refusalOf(err error) error { return fmt.Errorf("refused: %w", err) }

func (p *plugin) responseTwins(g *genkit.Genkit) {
	defineWith(g, func(context.Context) error {
		if resp, _ := p.http.Get("/"); resp.StatusCode != http.StatusOK {
			return errRefused // want `this HTTP failure`
		}
		return errRefused
	})
	defineWith(g, func(context.Context) error {
		if resp, _ := p.http.Get("/"); resp.StatusCode != http.StatusOK {
			return refusal("chat") // want `this HTTP failure`
		}
		if resp, err := p.http.Get("/"); resp.StatusCode != http.StatusOK {
			return refusalOf(err)
		}
		return nil
	})
	defineWith(g, func(context.Context) error {
		resp, _ := p.http.Get("/")
		if resp.StatusCode >= 400 {
			return fmt.Errorf("code %d", resp.StatusCode) // want `this HTTP failure`
		}
		return fmt.Errorf("code %d", resp.StatusCode)
	})
	defineWith(g, func(context.Context) error {
		if resp, _ := p.http.Get("/"); resp.StatusCode == http.StatusUnauthorized {
			return errors.New("refused") // want `Retry would repeat a 401`
		}
		if resp, _ := p.http.Get("/"); resp.StatusCode == http.StatusBadGateway {
			return errors.New("refused")
		}
		return nil
	})
	defineWith(g, func(context.Context) error {
		if resp, _ := p.http.Get("/"); resp.StatusCode != http.StatusOK {
			return fmt.Errorf("refused: %s", resp.Status) // want `this HTTP failure`
		}
		if resp, _ := p.http.Get("/"); resp.Header.Get("Etag") == "" {
			return fmt.Errorf("refused: %s", resp.Status)
		}
		return nil
	})
}
