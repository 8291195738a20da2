package newerror

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"

	"github.com/firebase/genkit/go/core"
)

const (
	missing      = core.NOT_FOUND // want `core.NOT_FOUND is deprecated; use status.NotFound$`
	sharedFormat = "shared: %v"
)

func statuses(name core.StatusName, resp *http.Response) []error { // want `core.StatusName is deprecated`
	return []error{
		core.NewError(core.NOT_FOUND, "no dish"),                      // want `^core.NewError is deprecated; use status.Errorf with status.ErrNotFound$`
		core.NewError((core.ABORTED), "%d tries", 3),                  // want `status.ErrAborted`
		core.NewError("DATA_LOSS", "gone"),                            // want `status.ErrDataLoss`
		core.NewError(core.StatusName("UNAVAILABLE"), "down"),         // want `status.ErrUnavailable`
		core.NewError(missing, "own constant"),                        // want `status.Base\(missing\)`
		core.NewError(name, "at run time"),                            // want `status.Base\(name\)`
		core.NewError(core.StatusFromHTTPCode(resp.StatusCode), "up"), // want `status.Base` `use status.FromHTTPCode`
		core.NewError(core.OK, "fine"),                                // want `"OK" has no sentinel`
		core.NewError("TEAPOT", "short and stout"),                    // want `"TEAPOT" has no sentinel`
		(core.NewError)(core.INTERNAL, ""),                            // want `status.ErrInternal`
	}
}

func checked(path string) []error {
	_, err := os.Stat(path)
	if err == nil {
		return nil
	}
	return []error{
		core.NewError(core.NOT_FOUND, "x: %v", err),                 // want `and %w to keep err as the cause`
		core.NewError(core.NOT_FOUND, "%s in %s", err, path),        // want `WithCause\(err\)`
		core.NewError(core.NOT_FOUND, "load:\n\t\u00e9 \x25v", err), // want `%w`
		core.NewError(core.NOT_FOUND, "100%% %*d %v", 3, 4, err),    // want `%w`
		core.NewError(core.NOT_FOUND, "%[2]v %[1]s", path, err),     // want `%w`
		core.NewError(core.NOT_FOUND, "%[1]T %[1]v", err),           // want `%w`
		core.NewError(core.NOT_FOUND, "a: "+("%"+"v"), err),         // want `%w`
		core.NewError(core.NOT_FOUND, "%v", any(err)),               // want `%w`
		core.NewError(core.NOT_FOUND, "%v, then %v", io.EOF, err),   // want `%w to keep err`
		core.NewError(core.NOT_FOUND, "%v, then %v", err, nil),      // want `%w to keep err`
		core.NewError(core.NOT_FOUND, "%w", err),                    // want `ErrNotFound$`
		core.NewError(core.NOT_FOUND, "%w: %v", err, io.EOF),        // want `ErrNotFound$`
		core.NewError(core.NOT_FOUND, "%v", err.Error()),            // want `ErrNotFound$`
		core.NewError(core.NOT_FOUND, "%q", err),                    // want `WithCause\(err\)`
		core.NewError(core.NOT_FOUND, "%+v", err),                   // want `WithCause\(err\)`
		core.NewError(core.NOT_FOUND, "%T", err),                    // want `WithCause\(err\)`
		core.NewError(core.NOT_FOUND, sharedFormat, err),            // want `WithCause\(err\)`
		core.NewError(core.NOT_FOUND, path+": %v", err),             // want `WithCause\(err\)`
		core.NewError(core.NOT_FOUND, "%[1", err),                   // want `WithCause\(err\)`
		core.NewError(core.NOT_FOUND, "%v %v", err),                 // want `WithCause\(err\)`
		core.NewError(core.NOT_FOUND, "%q", err).WithCause(io.EOF),  // want `WithCause\(err\)`
		core.NewError( // want `%w`
			core.INTERNAL, // ours
			`two
lines: %v`, // raw
			err, /* last */
		),
	}
}

type verbose struct{ error }

func (verbose) Format(f fmt.State, verb rune) { fmt.Fprintf(f, "as %c", verb) }

func mayBeNil(ctx context.Context, first, second error, all []error, path *os.PathError, closer io.Closer) []error {
	return []error{
		core.NewError(core.INTERNAL, "%v", first),                                    // want `WithCause\(first\)`
		core.NewError(core.INTERNAL, "%v %v", first, second),                         // want `WithCause\(second\).WithCause\(first\)`
		core.NewError(core.INTERNAL, "%w %v", first, second),                         // want `and WithCause\(second\) to`
		core.NewError(core.INTERNAL, "%w %w", first, second),                         // want `ErrInternal$`
		core.NewError(core.INTERNAL, "%v", all[len(all)-1]),                          // want `WithCause`
		core.NewError(core.INTERNAL, "%v", all),                                      // want `ErrInternal$`
		core.NewError(core.CANCELLED, "%v", ctx.Err()),                               // want `put that in a variable`
		core.NewError(core.INTERNAL, "%v", path),                                     // want `%w`
		core.NewError(core.INTERNAL, "%s", verbose{first}),                           // want `put that in a variable`
		core.NewError(core.INTERNAL, "%v", errors.New("made")),                       // want `%w`
		core.NewError(core.INTERNAL, "%v", closer.Close()),                           // want `put that in a variable.*or use %w if it is never nil`
		core.NewError(core.INTERNAL, "%q", closer.Close()),                           // want `put that in a variable and pass it to WithCause too$`
		core.NewError(core.INTERNAL, "%v", core.NewError(core.ABORTED, "%v", first)), // want `%w` `WithCause\(first\)`
	}
}

func dynamic[T any](value any, item T, name fmt.Stringer, format string, args ...any) []error {
	var count any = 3
	return []error{
		core.NewError(core.INTERNAL, "%v", value),            // want `only the old call wraps value if that holds an error`
		core.NewError(core.INTERNAL, "%v", item),             // want `wraps item if`
		core.NewError(core.INTERNAL, "%v", name),             // want `wraps name if`
		core.NewError(core.INTERNAL, "%v %v", value, io.EOF), // want `%w`
		core.NewError(core.INTERNAL, "%v", count),            // want `ErrInternal$`
		core.NewError(core.INTERNAL, format, args...),        // want `the last error in args`
	}
}

func two() (core.StatusName, string) { return "", "" } // want `core.StatusName`

var (
	spread = core.NewError(two()) // want `use status.Errorf with a sentinel`
	value  = core.NewError        // want `use status.Errorf with a sentinel`
)

func ignored() error {
	//statuslint:ignore deprecated clients read the stack
	return core.NewError(core.INTERNAL, "kept")
}
