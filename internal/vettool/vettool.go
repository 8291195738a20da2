// Package vettool serves go vet -vettool and go fix -fixtool.
//
// The go command starts the tool once for every package, dependencies first.
// For go vet we analyse the package ourselves, with the compiler's types and no
// more source than the command reads. Applying fixes is left to unitchecker.
// The two never read each other's files of facts, since the go command keeps
// runs with different flags apart.
package vettool

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"
)

// Called reports whether the arguments, without the program's name, are those of the go command.
func Called(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	if len(args) == 1 && (last == "-V=full" || last == "-flags") {
		return true
	}
	// The command's own flags may take a file of any name too.
	if !strings.HasSuffix(last, ".cfg") {
		return false
	}
	u, err := readUnit(last)
	return err == nil && u.ImportPath != ""
}

// Main answers the go command, and exits.
func Main(checks []*analysis.Analyzer) {
	if err := serve(checks, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve(checks []*analysis.Analyzer, args []string) error {
	switch args[0] {
	case "-V=full":
		return printVersion(os.Stdout)
	case "-flags":
		unitchecker.Main(checks...)
	}
	configFile := args[len(args)-1]
	u, err := readUnit(configFile)
	if err != nil {
		return err
	}
	opts, err := parseFlags(checks, args)
	if err != nil {
		return err
	}
	if opts.json && !opts.fix {
		return u.vet(opts.checks)
	}

	// VetxOnly stays as it is: fixes must stay within the named packages.
	u.Module = u.module()
	data, err := json.Marshal(u.Config)
	if err != nil {
		return err
	}
	if err := os.WriteFile(configFile, data, 0o666); err != nil {
		return err
	}
	unitchecker.Main(checks...)
	return nil
}

// options are the flags that the go command passes on.
type options struct {
	checks    []*analysis.Analyzer
	json, fix bool
}

// parseFlags takes the flags that unitchecker announces, with the same meaning.
func parseFlags(checks []*analysis.Analyzer, args []string) (options, error) {
	var opts options
	flags := flag.NewFlagSet("statuslint", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&opts.json, "json", false, "")
	flags.BoolVar(&opts.fix, "fix", false, "")
	for _, unused := range []string{"all", "diff", "source", "v"} {
		flags.Bool(unused, false, "")
	}
	for _, unused := range []string{"c", "tags"} {
		flags.String(unused, "", "")
	}
	switched := map[*analysis.Analyzer]bool{}
	for _, a := range checks {
		flags.BoolFunc(a.Name, "", func(value string) (err error) {
			switched[a], err = strconv.ParseBool(value)
			return err
		})
		a.Flags.VisitAll(func(f *flag.Flag) { flags.Var(f.Value, a.Name+"."+f.Name, f.Usage) })
	}
	if err := flags.Parse(args); err != nil {
		return opts, err
	}

	// Switching any check on switches the unmentioned ones off.
	onlyNamed := slices.ContainsFunc(checks, func(a *analysis.Analyzer) bool { return switched[a] })
	for _, a := range checks {
		if on, mentioned := switched[a]; on || (!mentioned && !onlyNamed) {
			opts.checks = append(opts.checks, a)
		}
	}
	return opts, nil
}
