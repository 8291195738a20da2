package formats

import (
	"fmt"
	"io"

	"github.com/firebase/genkit/go/core/status"
)

const shared = "shared: %v"

type failure = error

func spellings(prefix string, err failure) []error {
	errorf := fmt.Errorf
	return []error{
		fmt.Errorf("load:\n\t%v", err),           // want `%v drops`
		fmt.Errorf("\u00e9 é %v", err),           // want `%v drops`
		fmt.Errorf("\x25v", err),                 // want `%v drops`
		fmt.Errorf("%\x76", err),                 // want `%v drops`
		fmt.Errorf("%[2]v %[1]s", "a", err),      // want `%\[2\]v drops`
		fmt.Errorf("%*d %v", 3, 4, err),          // want `%v drops`
		fmt.Errorf("%+[1]v", err),                // want `%\+\[1\]v drops`
		fmt.Errorf("%.20s", err),                 // want `%.20s drops`
		fmt.Errorf("100%% %v", err),              // want `%v drops`
		fmt.Errorf("a: "+"%v", err),              // want `%v drops`
		fmt.Errorf(shared, err),                  // want `%v drops`
		fmt.Errorf(prefix+": %v", err),           // want `%v drops`
		(fmt.Errorf)(("a: %v"), (err)),           // want `%v drops`
		errorf("a: %v", err),                     // want `%v drops`
		fmt.Errorf("%v", (err).Error()),          // want `%v drops`
		fmt.Errorf("%v", err. /* why */ Error()), // want `%v drops`
		fmt.Errorf(`first
second \n %v`, err), // want `%v drops`
	}
}

func pair() (string, error) { return "%v", io.EOF }

func malformed(format string, err error, args []any) []error {
	return []error{
		fmt.Errorf("%[1", err),
		fmt.Errorf("%s %v", err),       // want `%s drops`
		fmt.Errorf("%v", err, "extra"), // want `%v drops`
		fmt.Errorf(pair()),
		fmt.Errorf("%v", args...),
		fmt.Errorf(format, err),
	}
}

var _ = status.ErrNotFound
