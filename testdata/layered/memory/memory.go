// Package memory keeps books, with statuses, and members, with none.
package memory

import (
	"context"
	"errors"

	"example.com/library/port"
	"github.com/firebase/genkit/go/core/status"
)

type Books map[string]port.Book

func (b Books) Get(_ context.Context, id string) (port.Book, error) {
	book, ok := b[id]
	if !ok {
		return book, status.PublicErrorf(status.ErrNotFound, "no book %q", id)
	}
	return book, nil
}

func (b Books) Put(_ context.Context, id string, book port.Book) error {
	if _, ok := b[id]; ok {
		return status.Errorf(status.ErrAlreadyExists, "row %s exists", id)
	}
	b[id] = book
	return nil
}

type Members struct{ Offline *bool }

func (m Members) Get(context.Context, string) (port.Member, error) {
	if *m.Offline {
		return port.Member{}, errors.New("directory offline")
	}
	return port.Member{}, nil
}

func (Members) Put(context.Context, string, port.Member) error { return nil }
