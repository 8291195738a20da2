// Package gocmd runs the go command.
package gocmd

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

type withoutWorkspace struct{}

// WithoutWorkspace returns a context whose go commands ignore any go.work.
func WithoutWorkspace(ctx context.Context) context.Context {
	return context.WithValue(ctx, withoutWorkspace{}, true)
}

// Run runs the go command in dir. If it fails, the error quotes what it printed.
func Run(ctx context.Context, dir string, args ...string) (stdout, stderr []byte, err error) {
	var out, diagnostics bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &diagnostics
	// go list is most of a run in which nothing changed, and a sixth of it is garbage collection. The user's setting comes later, and wins.
	cmd.Env = append([]string{"GOGC=400"}, cmd.Environ()...)
	if ctx.Value(withoutWorkspace{}) != nil {
		cmd.Env = append(cmd.Env, "GOWORK=off")
	}
	// A download that go started may hold the pipes open after an interrupt.
	cmd.WaitDelay = time.Second
	switch err := cmd.Run(); {
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, nil, errors.New("the go command is not on the PATH; statuslint needs it to find packages")
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return nil, nil, fmt.Errorf("go %s failed: %s", args[0], cmp.Or(strings.TrimSpace(diagnostics.String()), err.Error()))
	}
	return out.Bytes(), diagnostics.Bytes(), nil
}

// MainModules returns the folder of the module around dir, or those of its workspace.
func MainModules(ctx context.Context, dir string) ([]string, error) {
	listing, _, err := Run(ctx, dir, "list", "-m", "-f={{.Dir}}")
	return strings.FieldsFunc(string(listing), func(r rune) bool { return r == '\r' || r == '\n' }), err
}
