// Package guarded decorates any store. It imports nothing of Genkit.
package guarded

import (
	"context"
	"fmt"

	"example.com/library/port"
)

type logged[T any] struct{ port.Store[T] }

func Logged[T any](inner port.Store[T]) port.Store[T] { return logged[T]{inner} }

func (l logged[T]) Get(ctx context.Context, id string) (T, error) {
	value, err := l.Store.Get(ctx, id)
	if err != nil {
		return value, fmt.Errorf("get %s: %w", id, err)
	}
	return value, nil
}
