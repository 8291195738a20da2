// Package helper does things to errors and does not reach Genkit, so it has no findings of its own.
package helper

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"strings"
	"time"
)

func Flatten(err error) error { return fmt.Errorf("helper: %v", err) }

func Wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("helper: %w", err)
}

func New(message string) error { return errors.New(message) }

func Errorf(format string, args ...any) error { return fmt.Errorf("helper: "+format, args...) }

func LogErrorf(format string, args ...any) error {
	log.Printf(format, args...)
	return fmt.Errorf(format, args...)
}

func Must(err error) {
	if err != nil {
		panic(fmt.Errorf("must: %v", err))
	}
}

func IsMissing(err error) bool { return strings.Contains(err.Error(), "not found") }

func HasAny(text string, phrases ...string) bool {
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			return true
		}
	}
	return false
}

func Fail(w http.ResponseWriter, err error) {
	http.Error(w, err.Error(), http.StatusInternalServerError)
}

func Event(w io.Writer, data string) { fmt.Fprintf(w, "data: %s\n\n", data) }

func Thrice(attempt func() error) (err error) {
	for range 3 {
		if err = attempt(); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

type Database interface {
	Exec(query string, args ...any) (sql.Result, error)
}

type Port interface{ Suggest(topic string) error }
