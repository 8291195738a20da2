package main

import (
	"context"
	"errors"
	"iter"
	"net/http"

	"example.com/current/dropped/port"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

type menu struct{}

func (menu) Find(string) (string, error) { return "", status.Errorf(status.ErrNotFound, "no dish") }

func (menu) Dishes() iter.Seq2[string, error] {
	return func(yield func(string, error) bool) { yield("", status.Errorf(status.ErrUnavailable, "closed")) }
}

type disk struct{}

func (disk) Find(string) (string, error) { return "", errors.New("no file") }

func main() {
	g := genkit.Init(context.Background())
	http.Handle("/", genkit.Handler(genkit.DefineFlow(g, "describe", func(context.Context, string) (string, error) {
		return port.Describe(menu{})
	})))
	port.Load(disk{})
	genkit.DefineFlow(g, "unserved", func(ctx context.Context, _ string) (string, error) {
		if ctx.Err() != nil {
			return "", errors.New("too late") // want `latent: a plain error takes the place`
		}
		return "", nil
	})
}
