// Package dropped has each mistake, followed by its quiet twins.
package dropped

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"os"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

type kitchen struct {
	g     *genkit.Genkit
	cache map[string]string
	last  error
}

var errNoAnswer = errors.New("no answer")

func (k *kitchen) ask(ctx context.Context) (string, error) { return genkit.GenerateText(ctx, k.g) }

func (k *kitchen) check(name string) error {
	if k.cache[name] == "" {
		return status.Errorf(status.ErrNotFound, "no dish")
	}
	return nil
}

func (k *kitchen) fresh(name string) error {
	if err := k.check(name); err != nil {
		return fmt.Errorf("cannot serve %s", name) // want `^an unrelated error takes the place of NOT_FOUND from k.check: clients would get 500 instead of 404; wrap err with`
	}
	return nil
}

func (k *kitchen) wrapped(name string) error {
	if err := k.check(name); err != nil {
		return fmt.Errorf("cannot serve %s: %w", name, err)
	}
	return nil
}

func (k *kitchen) flattened(name string) error {
	if err := k.check(name); err != nil {
		return fmt.Errorf("cannot serve %s: %v", name, err)
	}
	return nil
}

func (k *kitchen) relabelled(name string) error {
	if err := k.check(name); err != nil {
		return status.Errorf(status.ErrInternal, "cannot serve %s", name)
	}
	return nil
}

func (k *kitchen) hasNoStatus(name string) error {
	if _, err := os.Stat(name); err != nil {
		return fmt.Errorf("cannot serve %s", name)
	}
	return nil
}

func (k *kitchen) loggedFirst(name string) error {
	err := k.check(name)
	slog.Info("checked", "error", err)
	if err != nil {
		return fmt.Errorf("cannot serve %s", name) // want `^an unrelated error takes the place of NOT_FOUND from k.check`
	}
	return nil
}

func (k *kitchen) logsSomethingElse(name string) error {
	err := k.check(name)
	slog.Info("checked", "name", name)
	if err != nil {
		return errNoAnswer // want `an unrelated error`
	}
	return nil
}

func (k *kitchen) stored(name string) error {
	if err := k.check(name); err != nil {
		k.last = err
		return errNoAnswer
	}
	return nil
}

func (k *kitchen) loggedAtTheEnd(name string) error {
	var err error
	defer func() { log.Print(err) }()
	if err = k.check(name); err != nil {
		return errNoAnswer
	}
	return nil
}

func (k *kitchen) answersItself(w http.ResponseWriter, name string) error {
	if err := k.check(name); err != nil {
		return errNoAnswer
	}
	return nil
}

func (k *kitchen) inPlace(ctx context.Context) (string, error) {
	text, err := k.ask(ctx)
	if err != nil {
		err = errors.New("no answer") // want `an unrelated error`
	}
	return text, err
}

func (k *kitchen) wrappedInPlace(ctx context.Context) (string, error) {
	text, err := k.ask(ctx)
	if err != nil {
		err = fmt.Errorf("no answer: %v", err)
	}
	return text, err
}

func (k *kitchen) theRest(ctx context.Context) (string, error) {
	text, err := k.ask(ctx)
	switch {
	case err == nil:
		return text, nil
	case errors.Is(err, status.ErrNotFound):
		return "", nil
	case errors.Is(err, status.ErrAborted), errors.Is(err, status.ErrAlreadyExists):
		return "", errNoAnswer
	default:
		return "", errNoAnswer // want `an unrelated error`
	}
}

func isMissing(err error) bool { return errors.Is(err, status.ErrNotFound) }

func (k *kitchen) byPredicate(ctx context.Context) (string, error) {
	text, err := k.ask(ctx)
	if err != nil {
		if isMissing(err) {
			return "", nil
		}
		return "", nil // want `^nil is returned in place of the error from k.ask: the failure passes for a success; return err, or a default`
	}
	return text, nil
}

func (k *kitchen) whatTheCallLeft(ctx context.Context) (string, error) {
	text, err := k.ask(ctx)
	if err != nil {
		return text, nil // want `nil is returned`
	}
	return text + ".", nil
}

func (k *kitchen) withDefault(ctx context.Context, text string) (string, error) {
	better, err := k.ask(ctx)
	if err != nil {
		return text, nil
	}
	return better, nil
}

func (k *kitchen) onlyAnError(name string) error {
	if err := k.check(name); err != nil {
		return nil // want `nil is returned in place of NOT_FOUND`
	}
	return os.Remove(name)
}

func (k *kitchen) doesSomethingAboutIt(name string) error {
	if err := k.check(name); err != nil {
		k.cache[name] = "soup"
		return nil
	}
	return os.Remove(name)
}

func (k *kitchen) goesOnAsAfterSuccess(ctx context.Context, name string) error {
	if text, err := k.ask(ctx); err == nil {
		k.cache[name] = text
	}
	if name == "" {
		return errNoAnswer
	}
	return nil
}

func (k *kitchen) anotherWay(ctx context.Context, name string) (string, error) {
	text, err := k.ask(ctx)
	if err == nil {
		return text, nil
	}
	if cached, ok := k.cache[name]; ok {
		return cached, nil
	}
	return "", errNoAnswer
}

func (k *kitchen) noOtherWay(ctx context.Context) (string, error) {
	text, err := k.ask(ctx)
	if err == nil {
		return text, nil
	}
	return "", errNoAnswer // want `an unrelated error`
}

func (k *kitchen) anotherCall(ctx context.Context, name string) (string, error) {
	text, err := k.ask(ctx)
	if err != nil {
		data, readErr := os.ReadFile(name)
		if readErr != nil {
			return "", errNoAnswer
		}
		text = string(data)
	}
	return text, nil
}

func (k *kitchen) causeOfItsOwn(ctx context.Context, name string) (string, error) {
	text, err := k.ask(ctx)
	if err == nil {
		return text, nil
	}
	if name == "" {
		return "", errNoAnswer
	}
	return "", err
}

func (k *kitchen) wrongVariable(ctx context.Context, name string) (string, error) {
	err := k.check(name)
	if err != nil {
		return "", err
	}
	text, askErr := k.ask(ctx)
	if askErr != nil {
		log.Print(askErr)
		return "", err // want `^err is nil here, and is returned in place of the error from k.ask: .*; return askErr$`
	}
	return text, nil
}

func (k *kitchen) shadowedInBranch(ctx context.Context, text string) (string, error) {
	var err error
	if text == "" {
		if answer, err := k.ask(ctx); err == nil {
			text = answer
		}
	}
	return text, err // want `^this err is never set, since an inner one shadows it`
}

func (k *kitchen) optionalInBranch(ctx context.Context, text string) (string, error) {
	err := os.Remove(text)
	if err != nil {
		return "", err
	}
	if answer, err := k.ask(ctx); err == nil {
		text = answer
	}
	return text, err
}

func (k *kitchen) earlierFailure(ctx context.Context, name string) (string, error) {
	err := k.check(name)
	text, askErr := k.ask(ctx)
	if askErr != nil {
		return "", err
	}
	return text, nil
}

func (k *kitchen) bareReturn(ctx context.Context) (text string, err error) {
	answer, askErr := k.ask(ctx)
	if askErr != nil {
		return // want `nil is returned`
	}
	return answer, nil
}

func (k *kitchen) bareReturnOfIt(ctx context.Context) (text string, err error) {
	answer, err := k.ask(ctx)
	if err != nil {
		return
	}
	return answer, nil
}

func (k *kitchen) rollsBack(tx *sql.Tx, name string) error {
	if err := k.check(name); err != nil {
		return tx.Rollback() // want `^the result of tx.Rollback\(\) is returned in place of NOT_FOUND`
	}
	return tx.Commit()
}

func (k *kitchen) fallsBack(tx *sql.Tx, name string) error {
	if err := k.check(name); err != nil {
		return k.check("soup")
	}
	return tx.Commit()
}
