// Package service sees only the ports, and imports nothing of Genkit.
package service

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/library/port"
)

type Service struct {
	Books   port.Store[port.Book]
	Members port.Store[port.Member]
	Writer  port.Writer
	// Admit is asked before a loan.
	Admit func(id string) error

	rules map[string]func(port.Book) error
}

func (s *Service) AddRule(name string, rule func(port.Book) error) {
	if s.rules == nil {
		s.rules = map[string]func(port.Book) error{}
	}
	s.rules[name] = rule
}

func (s *Service) Describe(ctx context.Context, id string) (string, error) {
	book, err := s.Books.Get(ctx, id)
	if err != nil {
		return "", fmt.Errorf("describe: %w", err)
	}
	var blurb string
	for range 2 {
		if blurb, err = s.Writer.Blurb(ctx, book.Title); err == nil { // want `tries Writer.Blurb again after INVALID_ARGUMENT` `again at once`
			break
		}
	}
	return blurb, err
}

func (s *Service) Add(ctx context.Context, book port.Book) (string, error) {
	if book.ID == "" {
		return "", errors.New("a book needs an ID") // want `^flow "add" rejects its input with no status: clients get 500`
	}
	for _, rule := range s.rules {
		if err := rule(book); err != nil {
			return "", err
		}
	}
	return book.ID, s.Books.Put(ctx, book.ID, book)
}

func (s *Service) Lend(ctx context.Context, id string) (string, error) {
	if err := s.Admit(id); err != nil {
		return "", err
	}
	if _, err := s.Members.Get(ctx, "guest"); err != nil {
		return "", fmt.Errorf("member: %v", err) // the same interface, but these errors have no status
	}
	if _, err := s.Books.Get(ctx, id); err != nil {
		return "", fmt.Errorf("lend: %v", err) // want `^%v drops NOT_FOUND from Books.Get: clients get 500 instead of 404`
	}
	return id, nil
}

func (s *Service) Has(ctx context.Context, id string) bool {
	_, err := s.Books.Get(ctx, id)
	return err == nil || !strings.Contains(err.Error(), "no book") // want `use errors.Is with status.ErrNotFound$`
}

func (s *Service) Title(ctx context.Context, id string) (string, error) {
	book, err := s.Books.Get(ctx, id)
	if err != nil {
		return "", fmt.Errorf("title: %v", err) // want `: errors.Is with status.ErrNotFound in ServeHTTP no longer recognises it`
	}
	return book.Title, nil
}
