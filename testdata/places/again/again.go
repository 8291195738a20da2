// Package again imports nothing of Genkit.
package again

import (
	"fmt"
	"time"
)

// Once runs a step.
func Once(try func() error) error {
	if err := try(); err != nil {
		return fmt.Errorf("gave up: %v", err) // want `^%v drops NOT_FOUND from find`
	}
	return nil
}

// Thrice runs a step until it succeeds.
func Thrice(try func() error) (err error) {
	for range 3 {
		if err = try(); err == nil { // want `^this loop tries genkit.Generate again after INVALID_ARGUMENT`
			break
		}
		time.Sleep(time.Second)
	}
	return err
}
