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

// subcommands holds all but lint, which has no name.
func subcommands() map[string]subcommand {
	return map[string]subcommand{
		"contract": showContract,
		"upgrade":  upgradeGenkit,
		"explain":  explain,
		"flows":    listFlows,
		"help":     help,
		"lsp":      serve,
		"schema":   schema,
		"version":  version,
	}
}

func subcommandNames() []string { return slices.Sorted(maps.Keys(subcommands())) }

// choose takes the subcommand out of args. Flags may come before it, as in go -C dir vet.
func choose(args []string) (subcommand, []string) {
	flags := new(lintFlags).flagSet()
	if flags.Parse(args) != nil || subcommands()[flags.Arg(0)] == nil {
		return lint, args
	}
	at := len(args) - flags.NArg()
	return subcommands()[args[at]], slices.Concat(args[:at], args[at+1:])
}

// Main runs the command with args, which exclude the program's name, and returns its exit code.
func Main(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	c := &console{stdout: stdout, stderr: stderr}
	run, args := choose(args)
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
