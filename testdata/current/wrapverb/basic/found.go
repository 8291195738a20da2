package basic

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"example.com/current/support/helper"
	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	pkgerrors "github.com/pkg/errors"
)

func verbs(name string) error {
	_, err := store.Find(name)
	if err == nil {
		return nil
	}
	switch name {
	case "v":
		return fmt.Errorf("menu: %v", err) // want `^%v drops NOT_FOUND from store.Find: clients would get 500 instead of 404; use %w$`
	case "s":
		return fmt.Errorf("menu %s: %s", name, err) // want `%s drops NOT_FOUND`
	case "q":
		return fmt.Errorf("menu: %q", err) // want `%q drops NOT_FOUND`
	case "+v":
		return fmt.Errorf("menu: %+v", err) // want `%\+v drops NOT_FOUND`
	case "Error":
		return fmt.Errorf("menu: %s", err.Error()) // want `%s drops NOT_FOUND`
	case "New":
		return errors.New(err.Error()) // want `errors.New drops NOT_FOUND.*use fmt.Errorf with %w`
	case "concatenation":
		return errors.New("100% of " + name + ": " + err.Error()) // want `errors.New drops NOT_FOUND`
	case "format":
		return fmt.Errorf("menu: " + err.Error()) // want `fmt.Errorf drops NOT_FOUND`
	case "Sprintf":
		message := fmt.Sprintf("menu: %v", err)
		return errors.New(strings.ToLower(message)) // want `errors.New drops NOT_FOUND`
	case "builder":
		var b strings.Builder
		b.WriteString(err.Error())
		return errors.New(b.String()) // want `errors.New drops NOT_FOUND`
	case "pkg/errors":
		return pkgerrors.Errorf("menu: %v", err) // want `%v drops NOT_FOUND.*use fmt.Errorf with %w`
	case "plain in front":
		return fmt.Errorf("%w: %v", io.EOF, err) // want `%v drops NOT_FOUND.*use %w for it too`
	}
	return fmt.Errorf("menu: %v", []error{err}) // want `%v drops NOT_FOUND.*errors.Join`
}

func kinds(ctx context.Context, g *genkit.Genkit, req *http.Request, visit func() error) error {
	if _, err := genkit.Generate(ctx, g); err != nil {
		return fmt.Errorf("ask: %v", err) // want `drops the status from genkit.Generate: clients would get 500 whatever`
	}
	if _, err := http.DefaultClient.Do(req); err != nil {
		return fmt.Errorf("fetch: %v", err) // want `drops a cancellation or deadline .* 499 or 504`
	}
	if err := visit(); err != nil {
		return fmt.Errorf("visit: %v", err) // want `drops any status from the parameter visit`
	}
	<-ctx.Done()
	return fmt.Errorf("stopped: %v", ctx.Err()) // want `drops a cancellation or deadline from ctx.Err`
}

func inStatusErrorf(text string) error {
	if _, err := strconv.Atoi(text); err != nil {
		return status.Errorf(status.ErrInvalidArgument, "count: %v", err) // want `%v drops the cause from strconv.Atoi: errors.Is`
	}
	return nil
}

func possiblyNil(name string) error {
	_, err := store.Find(name)
	return fmt.Errorf("menu: %v", err) // want `drops NOT_FOUND`
}

func parameter(err error) error {
	return fmt.Errorf("menu: %v", err) // want `drops NOT_FOUND from the parameter err`
}

func parameterGivenNil(err error) error {
	return fmt.Errorf("menu: %v", err) // want `drops any status from the parameter err`
}

var _ = parameterGivenNil(nil)

func two(name string) error {
	first, second := store.Open(name), store.Reserve(1)
	if _, third := store.Find(name); third != nil && second != nil {
		return fmt.Errorf("%v, %v, %v", first, second, third) // want `drops INVALID_ARGUMENT` `drops NOT_FOUND`
	}
	return nil
}

func helpers(name string) error {
	_, err := store.Find(name)
	switch {
	case err == nil:
		return nil
	case name == "flatten":
		return helper.Flatten(err) // want `call: helper.Flatten drops NOT_FOUND from store.Find.*make it wrap`
	case name == "text":
		return helper.New(err.Error()) // want `helper.New drops NOT_FOUND`
	case name == "logged too":
		return helper.LogErrorf("menu: %v", err) // want `%v drops NOT_FOUND`
	case name == "wrapped first":
		return fmt.Errorf("menu: %v", helper.Errorf("find: %w", err)) // want `%v drops NOT_FOUND`
	}
	return helper.Errorf("menu: %v", err) // want `%v drops NOT_FOUND`
}

func ownConstructor(path string) error {
	if err := store.Open(path); err != nil {
		return store.Missingf("open: %v", err) // want `%v drops the cause from store.Open`
	}
	return fmt.Errorf("%v", store.Missingf("no %s", path)) // want `drops NOT_FOUND from store.Missingf`
}

func beforeAnother(ctx context.Context, name string) error {
	if _, err := store.Find(name); err != nil {
		return errors.Join(fmt.Errorf("menu: %v", err), store.Reserve(0)) // want `drops NOT_FOUND`
	}
	return fmt.Errorf("perhaps not stopped: %v", ctx.Err()) // want `drops a cancellation`
}

// None of these has a safe fix.
func wouldChangeMore(results chan error) []error {
	later := fmt.Errorf("a: %v", status.ErrNotFound) // want `drops NOT_FOUND`
	slots := make([]error, 2)
	slots[0] = status.ErrNotFound
	close(results)
	return []error{
		fmt.Errorf("%w: %w", status.ErrUnavailable, later),
		status.Errorf(status.ErrInternal, "%v", io.EOF).WithCause(io.ErrClosedPipe), // want `drops the cause`
		fmt.Errorf("%v", slots[1]),                                                  // want `drops NOT_FOUND`
		fmt.Errorf("%v", <-results),                                                 // want `drops any status`
		fmt.Errorf("%s %v", status.ErrNotFound.Error(), store.Open("")),             // want `drops NOT_FOUND`
		pkgerrors.Wrap(io.EOF, status.ErrNotFound.Error()),                          // want `drops NOT_FOUND`
	}
}

func withCausef(cause error, format string, args ...any) error {
	return status.Errorf(status.ErrInternal, format, args...).WithCause(cause)
}

// Nor has any of these.
func mayBeNilOrDisplace(problems []error, set bool) []error {
	var box struct{ err error }
	if set {
		box.err = status.ErrNotFound
	}
	return []error{
		fmt.Errorf("%v", errors.Join(problems...)),   // want `drops any status`
		fmt.Errorf("%v", box.err),                    // want `drops NOT_FOUND`
		withCausef(io.ErrClosedPipe, "%v", io.EOF),   // want `drops the cause`
	}
}

func throughAPort(port helper.Port) error {
	if err := port.Suggest("soup"); err != nil {
		return fmt.Errorf("suggest: %v", err) // want `drops any status from port.Suggest`
	}
	return nil
}
