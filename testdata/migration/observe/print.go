package observe

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/firebase/genkit/go/core/status"
)

// addresses change from build to build. fmt prints them for a bad verb.
var addresses = regexp.MustCompile(`0x[0-9a-f]+|\d{6,}`)

// Print writes one line. Only the old public error starts its text with its status.
func Print(id int, err error) {
	name := status.Of(err)
	message, public := status.PublicMessage(err)
	message = addresses.ReplaceAllString(message, "address")
	text, cause := addresses.ReplaceAllString(err.Error(), "address"), errors.Unwrap(err)
	if public {
		text, cause = strings.TrimPrefix(text, string(name)+": "), nil
	}

	targets := []error{io.EOF, io.ErrClosedPipe, io.ErrShortWrite, os.ErrNotExist, context.Canceled, Verbose{}, Classified, Public, status.ErrInvalidInput}
	for _, name := range status.Names() {
		targets = append(targets, status.Base(name))
	}
	var matches []int
	for i, target := range targets {
		if errors.Is(err, target) {
			matches = append(matches, i)
		}
	}

	var wire struct{ Details map[string]any }
	encoded, _ := json.Marshal(err)
	_ = json.Unmarshal(encoded, &wire)
	fmt.Printf("%d: text %q, status %s, message %q, public %t, is %v, cause %T %q, details %v\n",
		id, text, name, message, public, matches, cause, fmt.Sprint(cause), wire.Details)
}
