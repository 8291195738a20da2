// Package cli is the statuslint command: its subcommands, flags and exit codes.
package cli

import (
	"context"
	"errors"
	"flag"
	"io"
	"maps"
	"slices"
)

// The exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitTrouble  = 2
)

// A subcommand reports whether it had findings. It returns an error that stops
// it, and tells the console of those that it can work past.
type subcommand func(ctx context.Context, c *console, args []string) (findings bool, err error)

// subcommands are chosen by the first argument. Without one, statuslint lints.
func subcommands() map[string]subcommand {
	return map[string]subcommand{
		"explain": explain,
		"help":    help,
		"version": version,
	}
}

func subcommandNames() []string { return slices.Sorted(maps.Keys(subcommands())) }

// Main runs the command with args, which exclude the program's name, and returns its exit code.
func Main(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	c := newConsole(stdout, stderr)
	run := lint
	if len(args) > 0 && subcommands()[args[0]] != nil {
		run, args = subcommands()[args[0]], args[1:]
	}
	findings, err := run(ctx, c, args)
	if errors.Is(err, flag.ErrHelp) {
		findings, err = help(ctx, c, nil)
	}
	if err != nil {
		c.fail(err)
	}
	switch {
	case len(c.problems) > 0:
		return exitTrouble
	case findings:
		return exitFindings
	}
	return exitClean
}
