// Package port declares what the service needs and offers. It imports nothing of Genkit.
package port

import "context"

type Book struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

type Member struct{ Name string }

type Getter[T any] interface {
	Get(ctx context.Context, id string) (T, error)
}

type Store[T any] interface {
	Getter[T]
	Put(ctx context.Context, id string, value T) error
}

type Writer interface {
	Blurb(ctx context.Context, title string) (string, error)
}

type Library interface {
	Describe(ctx context.Context, id string) (string, error)
	Add(ctx context.Context, book Book) (string, error)
	Lend(ctx context.Context, id string) (string, error)
}
