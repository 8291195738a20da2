package public

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"github.com/firebase/genkit/go/core"
)

const (
	plain   = "no dish"
	percent = "100% gone"
)

func messages(dish, format string, err error, args []any) []error {
	return []error{
		core.NewPublicError(core.NOT_FOUND, "no dish", nil),                              // want `^core.NewPublicError is deprecated; use status.PublicErrorf with status.ErrNotFound`
		core.NewPublicError(core.NOT_FOUND, "100% gone, \x25 too", nil),                  // want `ErrNotFound`
		core.NewPublicError(core.NOT_FOUND, plain, nil),                                  // want `ErrNotFound`
		core.NewPublicError(core.NOT_FOUND, percent, nil),                                // want `the format "%s"`
		core.NewPublicError(core.NOT_FOUND, dish, nil),                                   // want `the format "%s"`
		core.NewPublicError(core.NOT_FOUND, err.Error(), nil),                            // want `the format "%s"`
		core.NewPublicError(core.NOT_FOUND, "5% of "+dish+(percent+"\n"), nil),           // want `ErrNotFound`
		core.NewPublicError(core.NOT_FOUND, dish+format, nil),                            // want `the format "%s"`
		core.NewPublicError(core.NOT_FOUND, fmt.Sprintf("no %q in %d", dish, 3), nil),    // want `ErrNotFound`
		core.NewPublicError(core.NOT_FOUND, fmt.Sprintf("no %v", args...), nil),          // want `ErrNotFound`
		core.NewPublicError(core.NOT_FOUND, fmt.Sprintf(format, dish), nil),              // want `if the message is never empty`
		core.NewPublicError(core.NOT_FOUND, fmt.Sprintf(format, args...), nil),           // want `the format "%s"`
		core.NewPublicError(core.NOT_FOUND, fmt.Sprintf("%w", err), nil),                 // want `the format "%s"`
		core.NewPublicError(core.NOT_FOUND, fmt.Sprintf("%s", dish /* why */), nil),      // want `the format "%s"`
		core.NewPublicError(core.NOT_FOUND, "", nil),                                     // want `an empty one becomes the sentinel's label`
		core.NewPublicError(core.OK, "fine", nil),                                        // want `"OK" has no sentinel`
		core.NewPublicError(core.StatusName(dish), fmt.Sprintf("%s", core.ABORTED), nil), // want `status.Base` `core.StatusName` `core.ABORTED`
	}
}

func details(known map[string]any) []error {
	return []error{
		core.NewPublicError(core.ABORTED, "busy", known),            // want `ErrAborted`
		core.NewPublicError(core.ABORTED, "busy" /* a, b */, known), // want `ErrAborted`
		core.NewPublicError(core.ABORTED, "busy" /* none */, nil),   // want `ErrAborted`
		core.NewPublicError(core.ABORTED, "busy", map[string]any{ // want `ErrAborted`
			"status": core.ABORTED, // want `core.ABORTED`
		}),
		core.NewPublicError(core.ABORTED, "busy", // want `ErrAborted`
			known),
		core.NewPublicError( // want `ErrAborted`
			core.ABORTED,
			"busy", // for people
			known,  // for programs
		),
		core.NewPublicError( // want `ErrAborted`
			core.ABORTED,
			fmt.Sprintf("busy for %d", 3),
			nil,
		),
		core.NewPublicError( // want `ErrAborted`
			core.ABORTED,
			"busy", // for people
			nil,    // nothing for programs
		),
	}
}

var errClosed = core.NewPublicError(core.UNAVAILABLE, "closed", nil) // want `status.ErrUnavailable$`

type outcome struct{ err error }

func results(err error, failures chan error, encoder *json.Encoder) (any, error) {
	if errors.Is(err, errClosed) || err == errClosed {
		return nil, fmt.Errorf("again: %w", errClosed)
	}
	err = core.NewPublicError(core.ABORTED, "a", nil)               // want `status.ErrAborted$`
	failures <- core.NewPublicError(core.ABORTED, "b", nil)         // want `first check who gets it from public.go:76$`
	_ = []*outcome{{core.NewPublicError(core.ABORTED, "c", nil)}}   // want `status.ErrAborted$`
	_ = outcome{err: core.NewPublicError(core.ABORTED, "d", nil)}   // want `status.ErrAborted$`
	_ = encoder.Encode(core.NewPublicError(core.ABORTED, "e", nil)) // want `its JSON changes, so first check public.go:79,`

	read := core.NewPublicError(core.ABORTED, "f", nil) // want `status.ErrAborted$`
	log.Print(read.Status, read.Message, read.Details)

	relabelled := core.NewPublicError(core.ABORTED, "g", nil) // want `first change the code`
	relabelled.Status = "INTERNAL"

	twice := core.NewPublicError(core.ABORTED, "h", nil) // want `first change the code`
	twice = core.NewPublicError(core.ABORTED, "i", nil)  // want `first change the code`

	_, _ = core.NewPublicError(core.ABORTED, "j", nil).PublicMessage() // want `first change the code`
	_ = core.NewPublicError                                            // want `use status.PublicErrorf\(status.Base`
	return core.NewPublicError(core.ABORTED, "k", nil), twice          // want `use status.PublicErrorf with status.ErrAborted$`
}

var _ = messages("soup", "no %s", nil, nil)

var ErrExported = core.NewPublicError(core.UNAVAILABLE, "importers may need its type", nil) // want `first change the code`

func mayBeEmpty(prefix, message string, name core.StatusName) []error { // want `core.StatusName`
	return []error{
		core.NewPublicError(core.ABORTED, message, nil),        // want `if the message is never empty`
		core.NewPublicError(core.ABORTED, prefix+message, nil), // want `if the message is never empty`
		core.NewPublicError(name, "busy", nil),                 // want `if that is never OK or a made-up name`
	}
}
