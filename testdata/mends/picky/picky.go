// Package picky has a function with the name of a fix's helper, and another meaning.
package picky

import (
	"context"
	"time"
)

func isTransient(err error) bool { return err == context.DeadlineExceeded }

// Twice tries once more after a failure.
func Twice(try func() (string, error)) (text string, err error) {
	for range 2 {
		if text, err = try(); err == nil {
			break
		}
		time.Sleep(time.Millisecond)
	}
	return text, err
}
