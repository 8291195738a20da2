package dropped

// The other returns of a function can show that an exit is meant.

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func (k *kitchen) findOrOutage(name string) error {
	if k.cache == nil {
		return status.Errorf(status.ErrUnavailable, "no menu")
	}
	return k.check(name)
}

func (k *kitchen) exists(name string) (bool, error) {
	if err := k.check(name); err != nil {
		return false, nil
	}
	return true, nil
}

func (k *kitchen) existsDespiteOutage(name string) (bool, error) {
	if err := k.findOrOutage(name); err != nil {
		return false, nil // want `nil is returned in place of`
	}
	return true, nil
}

func (k *kitchen) isFree(name string) error {
	if err := k.check(name); err != nil {
		return nil
	}
	return status.Errorf(status.ErrAlreadyExists, "taken")
}

func (k *kitchen) isFreeEitherWay(name string) error {
	if err := k.check(name); err != nil {
		return nil // want `nil is returned in place of`
	}
	return nil
}

var errBadLogin = errors.New("wrong name or password")

func (k *kitchen) login(name, word string) error {
	if err := k.check(name); err != nil {
		return errBadLogin
	}
	if k.cache[name] != word {
		return errBadLogin
	}
	return nil
}

func (k *kitchen) loginThatTellsApart(name, word string) error {
	if err := k.check(name); err != nil {
		return errNoAnswer // want `an unrelated error`
	}
	if k.cache[name] != word {
		return errBadLogin
	}
	return nil
}

func (k *kitchen) returnsTheLast(ctx context.Context) (string, error) {
	for i := 1; i <= 3; i++ {
		text, err := k.ask(ctx)
		if err == nil {
			return text, nil
		}
		if !errors.Is(err, status.ErrUnavailable) || i == 3 {
			return "", err
		}
	}
	return "", errors.New("unreachable")
}

func (k *kitchen) losesTheLast(ctx context.Context) (string, error) {
	for i := 1; i <= 3; i++ {
		text, err := k.ask(ctx)
		if err == nil {
			return text, nil
		}
		if !errors.Is(err, status.ErrUnavailable) {
			return "", err
		}
	}
	return "", errors.New("unreachable") // want `the loop gives up`
}

func (k *kitchen) flaggedAsCut(ctx context.Context) (text string, isWhole bool, err error) {
	var all strings.Builder
	for v, err := range genkit.GenerateStream(ctx, k.g) {
		if err != nil {
			return all.String(), false, nil
		}
		all.WriteString(v.Chunk.Text())
	}
	return all.String(), true, nil
}

func (k *kitchen) flaggedAlike(ctx context.Context) (text string, isCached bool, err error) {
	var all strings.Builder
	for v, err := range genkit.GenerateStream(ctx, k.g) { // want `has ended the stream`
		if err != nil {
			return all.String(), false, nil
		}
		all.WriteString(v.Chunk.Text())
	}
	return all.String(), false, nil
}

func (k *kitchen) rolledBack(ctx context.Context, tx *sql.Tx) (err error) {
	defer func() {
		if err != nil {
			err = tx.Rollback() // want `this deferred assignment overwrites`
		}
	}()
	_, err = k.ask(ctx)
	return err
}

func (k *kitchen) committed(ctx context.Context, tx *sql.Tx) (err error) {
	defer func() {
		if err == nil {
			err = tx.Commit()
		}
	}()
	_, err = k.ask(ctx)
	return err
}
