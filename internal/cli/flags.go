package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/config"
)

func newFlagSet() *flag.FlagSet {
	flags := flag.NewFlagSet("statuslint", flag.ContinueOnError)
	flags.SetOutput(io.Discard) // errors and usage are ours to print
	return flags
}

// parseFlags returns the arguments that are not flags. Flags may follow them.
func parseFlags(flags *flag.FlagSet, args []string) (rest []string, err error) {
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, flagError(flags, err)
		}
		parsed := args[:len(args)-flags.NArg()]
		if args = flags.Args(); len(args) == 0 || len(parsed) > 0 && parsed[len(parsed)-1] == "--" {
			return append(rest, args...), nil
		}
		rest, args = append(rest, args[0]), args[1:]
	}
	return rest, nil
}

func flagError(flags *flag.FlagSet, err error) error {
	if errors.Is(err, flag.ErrHelp) {
		return err
	}
	name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	if !unknown {
		return fmt.Errorf("%w; see statuslint -h", err)
	}
	var known []string
	flags.VisitAll(func(f *flag.Flag) { known = append(known, f.Name) })
	advice := "see statuslint -h"
	if _, isFormat := formats[name]; isFormat && slices.Contains(known, "format") {
		advice = "did you mean -format=" + name + "?"
	} else if nearest := config.Nearest(name, known); nearest != "" {
		advice = "did you mean -" + nearest + "?"
	}
	return fmt.Errorf("unknown flag -%s; %s", name, advice)
}

// loadFlags are the flags of every subcommand that reads packages.
type loadFlags struct {
	dir, tags      string
	tests, modules bool
}

func (f *loadFlags) register(flags *flag.FlagSet) {
	flags.StringVar(&f.dir, "C", "", "")
	flags.StringVar(&f.tags, "tags", "", "")
	flags.BoolVar(&f.tests, "test", true, "")
	flags.BoolVar(&f.modules, "modules", false, "")
}

// checkPattern catches words that were not meant as packages, for which the go
// command would only say that they are not in the standard library.
func checkPattern(pattern string) error {
	switch {
	case pattern == "" || strings.HasPrefix(pattern, "-"):
		return fmt.Errorf("%q is not a package pattern", pattern)
	case pattern == "true" || pattern == "false":
		return fmt.Errorf("%q is not a package pattern; join a value to its flag, as in -test=%[1]s", pattern)
	case subcommands()[pattern] != nil:
		return fmt.Errorf("the subcommand goes first, as in statuslint %s; for a folder, write ./%[1]s", pattern)
	}
	return nil
}
