// Package withheld has mistakes whose usual fix would do harm, each with a twin that has that fix.
package withheld

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/firebase/genkit/go/genkit"
)

var g *genkit.Genkit

func Endless(ctx context.Context) string {
	var text string
	for {
		var err error
		if text, err = genkit.GenerateText(ctx, g); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return text
}

func EndlessOrError(ctx context.Context) (string, error) {
	var text string
	for {
		var err error
		if text, err = genkit.GenerateText(ctx, g); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return text, nil
}

func NumberedKey(req *http.Request) {
	for i := range 3 {
		req.Header.Set("Idempotency-Key", fmt.Sprint(i, rand.Text()))
		if _, err := http.DefaultClient.Do(req); err == nil {
			return
		}
		time.Sleep(time.Second)
	}
}

func FreshKey(req *http.Request) {
	for range 3 {
		req.Header.Set("Idempotency-Key", fmt.Sprint(1, rand.Text()))
		if _, err := http.DefaultClient.Do(req); err == nil {
			return
		}
		time.Sleep(time.Second)
	}
}

type book struct{ Title string }

func Untitled(ctx context.Context) (string, error) {
	if b, _, err := genkit.GenerateData[book](ctx, g); err == nil {
		return b.Title, nil
	} else {
		return "Untitled", nil
	}
}

func Titled(ctx context.Context) (string, error) {
	if b, _, err := genkit.GenerateData[book](ctx, g); err == nil {
		return b.Title, nil
	} else {
		return "", err
	}
}

var errCompared, errUncompared = errors.New("no text"), errors.New("no text")

func IsCompared(err error) bool { return err == errCompared }

func compared(ctx context.Context, _ string) (string, error) {
	text, err := genkit.GenerateText(ctx, g)
	if err != nil {
		return "", errCompared
	}
	return text, nil
}

func uncompared(ctx context.Context, _ string) (string, error) {
	text, err := genkit.GenerateText(ctx, g)
	if err != nil {
		return "", errUncompared
	}
	return text, nil
}

func Serve() {
	http.Handle("/compared", genkit.Handler(genkit.DefineFlow(g, "compared", compared)))
	http.Handle("/uncompared", genkit.Handler(genkit.DefineFlow(g, "uncompared", uncompared)))
}
