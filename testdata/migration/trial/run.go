package trial

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"

	"github.com/firebase/genkit/go/core/status"
)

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
	for i := range inputCount {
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
	for i := range inputCount {
		if errors.Is(err, Input(i)) {
			o.Matches = append(o.Matches, i)
		}
	}
	var wire struct{ Details map[string]any }
	encoded, _ := json.Marshal(err)
	_ = json.Unmarshal(encoded, &wire)
	o.Details = wire.Details
	return o
}
