// Package again imports nothing of Genkit.
package again

import (
	"fmt"
	"time"
)

// Thrice runs a step until it succeeds.
func Thrice[T any](try func() (T, error)) (result T, err error) {
	for range 3 {
		if result, err = try(); err == nil {
			return result, nil
		}
		time.Sleep(time.Millisecond)
	}
	return result, fmt.Errorf("gave up: %v", err)
}
