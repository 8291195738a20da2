package dropped

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/firebase/genkit/go/core/status"
)

func (k *kitchen) givesUp(ctx context.Context) (string, error) {
	for range 3 {
		text, err := k.ask(ctx)
		if !errors.Is(err, status.ErrResourceExhausted) {
			return text, err
		}
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(time.Second):
		}
	}
	return "", errors.New("too many attempts") // want `^the loop gives up with an error of its own, and drops RESOURCE_EXHAUSTED from k.ask: clients would get 500 instead of 429`
}

func (k *kitchen) waitsForIt(ctx context.Context) (string, error) {
	for range 3 {
		text, err := k.ask(ctx)
		if !errors.Is(err, status.ErrNotFound) {
			return text, err
		}
	}
	return "", errors.New("too many attempts")
}

func (k *kitchen) keepsTheLast(ctx context.Context) (string, error) {
	var last error
	for range 3 {
		text, err := k.ask(ctx)
		if err == nil {
			return text, nil
		}
		last = err
	}
	return "", fmt.Errorf("too many attempts: %w", last)
}

func (k *kitchen) logsEach(ctx context.Context) (string, error) {
	for range 3 {
		text, err := k.ask(ctx)
		if err == nil {
			return text, nil
		}
		log.Print(err)
	}
	return "", errors.New("too many attempts")
}

func (k *kitchen) countsInside(ctx context.Context, limit int) (string, error) {
	for attempt := 0; ; attempt++ {
		if limit > 9 {
			return "", errors.New("too patient")
		}
		text, err := k.ask(ctx)
		if err == nil {
			return text, nil
		}
		if attempt == limit {
			return "", errors.New("too many attempts") // want `the loop gives up`
		}
	}
}

func (k *kitchen) givesUpAsInternal(ctx context.Context) (string, error) {
	for range 3 {
		if text, err := k.ask(ctx); err == nil {
			return text, nil
		}
	}
	return "", status.Errorf(status.ErrInternal, "too many attempts") // want `the loop gives up`
}

func (k *kitchen) givesUpAsUnavailable(ctx context.Context) (string, error) {
	for range 3 {
		if text, err := k.ask(ctx); err == nil {
			return text, nil
		}
	}
	return "", status.Errorf(status.ErrUnavailable, "too many attempts")
}

func (k *kitchen) givesUpWithNil(name string) error {
	for range 3 {
		if err := k.check(name); err == nil {
			return nil
		}
	}
	return nil // want `nil is returned in place of NOT_FOUND`
}

func (k *kitchen) skipsItems(names []string) error {
	for _, name := range names {
		if err := k.check(name); err != nil {
			continue
		}
		delete(k.cache, name)
	}
	return nil
}

func (k *kitchen) shadowed(ctx context.Context, names []string) (answer string, err error) {
	for range 3 {
		text, err := k.ask(ctx)
		if err == nil {
			answer = text
			break
		}
		log.Print(err)
	}
	return // want `^this err is nil, since the one in the loop shadows it and takes the error from k.ask: .*; assign to it there with =$`
}

func (k *kitchen) notShadowed(ctx context.Context) (answer string, err error) {
	for range 3 {
		answer, err = k.ask(ctx)
		if err == nil {
			break
		}
		log.Print(err)
	}
	return
}

func (k *kitchen) retriesEachItem(names []string) error {
items:
	for _, name := range names {
		for range 3 {
			if err := k.check(name); err == nil {
				continue items
			}
		}
		return errors.New("too many attempts") // want `the loop gives up`
	}
	return nil
}
