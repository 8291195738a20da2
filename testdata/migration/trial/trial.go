// Package trial runs the functions of the differential test on a range of errors.
package trial

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"

	"github.com/firebase/genkit/go/core/status"
)

var (
	ErrGone         = status.ErrNotFound.Subtype("gone")
	ErrClosed error = status.Errorf(status.ErrNotFound, "closed")
	ErrAlias  error = alias{}
)

// An alias claims to be status.ErrNotFound.
type alias struct{}

func (alias) Error() string        { return "alias" }
func (alias) Is(target error) bool { return target == status.ErrNotFound }

var inputs = []error{
	nil, io.EOF, context.Canceled, status.ErrNotFound, status.ErrAborted, ErrGone, ErrClosed, ErrAlias,
	status.Errorf(ErrGone, "long gone"),
	status.PublicErrorf(status.ErrAborted, "busy: %w", ErrClosed),
	fmt.Errorf("wrapped: %w", status.ErrNotFound),
}

// Input returns one of the errors.
func Input(i int) error { return inputs[i%len(inputs)] }

var trace []string

// Step shows how often and in which order it is evaluated.
func Step(name string) int {
	trace = append(trace, name)
	return len(trace)
}

// An outcome is all that a caller or a client can tell of one call.
type outcome struct {
	Function, Text, Status, Message, Panic string
	Input, Branch                          int
	Classified, Public                     bool
	Matches                                []int
	Trace                                  []string
	Details                                map[string]any
}

// Only the old public error starts its text with its status.
var statusPrefix = regexp.MustCompile(`[A-Z_]{4,}: `)

// Run prints the outcome of a function for each input.
func Run(name string, function func(int) (int, error)) {
	for i := range inputs {
		_ = json.NewEncoder(os.Stdout).Encode(call(name, function, i))
	}
}

func call(name string, function func(int) (int, error), input int) (o outcome) {
	o, trace = outcome{Function: name, Input: input}, nil
	defer func() {
		if p := recover(); p != nil {
			o.Panic = fmt.Sprint(p)
		}
	}()
	branch, err := function(input)
	o.Branch, o.Trace = branch, trace
	if err == nil {
		return o
	}
	s, classified := status.Classified(err)
	o.Text, o.Status, o.Classified = statusPrefix.ReplaceAllString(err.Error(), ""), string(s), classified
	o.Message, o.Public = status.PublicMessage(err)
	for i, target := range inputs {
		if errors.Is(err, target) {
			o.Matches = append(o.Matches, i)
		}
	}
	var wire struct{ Details map[string]any }
	encoded, _ := json.Marshal(err)
	_ = json.Unmarshal(encoded, &wire)
	o.Details = wire.Details
	return o
}
