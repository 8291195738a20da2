package formats

import (
	"fmt"
	"io"

	"github.com/firebase/genkit/go/core/status"
)

const shared = "shared: %v"

type failure = error

func spellings(prefix string, err failure) error {
	if err == nil {
		return nil
	}
	errorf := fmt.Errorf
	var last error
	last = fmt.Errorf("load:\n\t%v", err)           // want `%v drops`
	last = fmt.Errorf("\u00e9 é %v", err)           // want `%v drops`
	last = fmt.Errorf("\x25v", err)                 // want `%v drops`
	last = fmt.Errorf("%\x76", err)                 // want `%v drops`
	last = fmt.Errorf("%[2]v %[1]s", "a", err)      // want `%\[2\]v drops`
	last = fmt.Errorf("%*d %v", 3, 4, err)          // want `%v drops`
	last = fmt.Errorf("%+[1]v", err)                // want `%\+\[1\]v drops`
	last = fmt.Errorf("%.20s", err)                 // want `%.20s drops`
	last = fmt.Errorf("100%% %v", err)              // want `%v drops`
	last = fmt.Errorf("a: "+"%v", err)              // want `%v drops`
	last = fmt.Errorf(shared, err)                  // want `%v drops`
	last = fmt.Errorf(prefix+": %v", err)           // want `%v drops`
	last = (fmt.Errorf)(("a: %v"), (err))           // want `%v drops`
	last = errorf("a: %v", err)                     // want `%v drops`
	last = fmt.Errorf("%v", (err).Error())          // want `%v drops`
	last = fmt.Errorf("%v", err. /* why */ Error()) // want `%v drops`
	last = fmt.Errorf(`first
second \n %v`, err) // want `%v drops`
	return last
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

func find() error { return status.Errorf(status.ErrNotFound, "no dish") }
