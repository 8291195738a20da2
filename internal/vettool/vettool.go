// Package vettool serves go vet -vettool and go fix -fixtool.
//
// The go command starts the tool once for every package, dependencies first.
// x/tools' unitchecker does the work. This package adjusts what it is asked to
// do, and how the checks behave under it.
package vettool

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/statuslint/statuslint/internal/driver"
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

// Main answers the go command, and exits. It changes the checks.
func Main(checks []*analysis.Analyzer) {
	flag.Bool("unsafe", false, "with -fix or -diff, include the unsafe fixes")
	args := os.Args[1:]
	switch args[0] {
	case "-V=full":
		exitOn(checkToolchain())
		exitOn(printVersion(os.Stdout))
		os.Exit(0)
	case "-flags":
	default:
		exitOn(prepare(checks, args))
	}
	unitchecker.Main(checks...)
}

// exitOn ends the process if there is an error. The go command caches nothing of such a run.
func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "statuslint:", err)
		os.Exit(1)
	}
}

// toolchain returns the version of the go command, which passes it to its tools.
func toolchain() string { return os.Getenv("GOVERSION") }

// checkToolchain refuses a newer Go once, at the start. unitchecker would fail
// on every package, since it reads all of the standard library from source.
func checkToolchain() error {
	if driver.IsNewer(toolchain()) {
		return errors.New("cannot read a newer standard library as a vettool; " + driver.Reinstall(toolchain()))
	}
	return nil
}

// prepare rewrites the description of the package, and fits the checks to it.
func prepare(checks []*analysis.Analyzer, args []string) error {
	configFile := args[len(args)-1]
	u, err := readUnit(configFile)
	if err != nil {
		return err
	}
	role := named
	switch {
	case !u.VetxOnly:
	case !slices.Contains(args, "-fix") && cacheConfusesRoles() && u.mayBeNamedLater():
		role = mayBeNamed // never with -fix, which must stay within the named packages
	default:
		role = imported
	}
	adapt(checks, role)
	if switches := switchesOf(args); switches["unsafe"] {
		includeUnsafeFixes(enabled(checks, switches))
	}

	u.Module, u.VetxOnly = u.module(), role == imported
	data, err := json.Marshal(u.Config)
	if err != nil {
		return err
	}
	return os.WriteFile(configFile, data, 0o666)
}
