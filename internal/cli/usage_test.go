package cli_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/config"
)

func TestHelpFitsAScreen(t *testing.T) {
	for _, args := range []string{"-h", "--help", "help", "help explain", "explain -h", "./... -h"} {
		o := run(t, strings.Fields(args)...).exits(0).says().prints(
			"explain [check]", "contract|flows", "upgrade", "version", "-fix", "-diff", "-unsafe", "-format", "-baseline", "-write-baseline", "-C", "-tags", "-test", "-modules", "-summary", "schema", "lsp")
		o.check(strings.Count(o.stdout, "\n") < 24, "fewer than 24 lines")
		for line := range strings.Lines(o.stdout) {
			o.check(len(line) <= 80, "a line shorter than %q", line)
		}
	}
}

func TestFlowsHasItsOwnHelp(t *testing.T) {
	for _, args := range []string{"flows -h", "flows ./... --help", "help flows"} {
		o := run(t, strings.Fields(args)...).exits(0).says().prints("Usage: statuslint flows", "-format", "-modules", "-tags")
		o.check(!strings.Contains(o.stdout, "-fix") && !strings.Contains(o.stdout, "baseline"), "no flags of the linter")
	}
}

func TestLSPHasItsOwnHelp(t *testing.T) {
	for _, args := range []string{"lsp -h", "help lsp"} {
		run(t, strings.Fields(args)...).exits(0).says().prints("Usage: statuslint lsp", "-baseline", "-tags")
	}
	run(t, "lsp", "./...").exits(2).says("lsp takes no packages")
	run(t, "lsp", "-fix").exits(2).says("unknown flag -fix")
}

func TestExplain(t *testing.T) {
	run(t, "explain").exits(0).says().prints(config.CheckNames(analyzers.All())...)
	for _, a := range analyzers.All() {
		o := run(t, "explain", a.Name).exits(0).says().prints(a.Name+" ", "# Why it matters", "# Example", "# Instead")
		for _, option := range config.OptionNames(a) {
			o.prints("-" + a.Name + "." + option)
		}
	}
	run(t, "-C", ".", "explain", "ignore").exits(0).prints("ignore reports")
	run(t, "help", "deprecated.aliases").exits(0).prints("-deprecated.aliases (default true)")
}

func TestVersion(t *testing.T) {
	for _, arg := range []string{"version", "--version"} {
		run(t, arg).exits(0).says().prints("statuslint ", runtime.Version())
	}
}

func TestWrongCalls(t *testing.T) {
	t.Chdir(t.TempDir())
	for args, want := range map[string]string{
		"-fixx":                         `^statuslint: unknown flag -fixx; did you mean -fix\?$`,
		"./... --nonsense":              "unknown flag -nonsense; see statuslint -h",
		"-json":                         "did you mean -format=json",
		"-deprecated.alias":             "did you mean -deprecated.aliases",
		"-deprecated=maybe":             `"maybe" for -deprecated.*true or false`,
		"-deprecated false":             "join a value to its flag",
		"-format":                       "needs an argument: -format",
		"-format=xml":                   `unknown format "xml"; use one of full, github, json, sarif, text`,
		"-diff -format=json":            "cannot go with -format=json",
		"-diff -format=full":            "cannot go with -format=full",
		"-diff -write-baseline b":       "cannot go with -write-baseline",
		"-baseline a -write-baseline b": "cannot go with -write-baseline",
		"-write-baseline ./...":         "takes the name of a file",
		"-write-baseline main.go":       "takes the name of a file",
		"-summary ./...":                "takes the name of a file",
		"schema now":                    "takes no arguments",
		"-baseline -fix":                "takes the name of a file",
		"-write-baseline .":             "not a regular file",
		"-write-baseline none/b.json":   "^none/b.json: cannot be written",
		"-baseline none.json":           "^none.json: no such file; make the baseline with -write-baseline",
		"-baseline .":                   "cannot be read",
		"-C none":                       "^statuslint: -C none: ",
		"-- -fix":                       `"-fix" is not a package pattern`,
		"./... explain":                 "the subcommand goes first",
		"explain depreciated":           `unknown check "depreciated"; did you mean "deprecated"`,
		"explain ignore deprecated":     "takes one check",
		"explain -fix":                  "unknown flag -fix",
		"version now":                   "takes no arguments",
	} {
		run(t, strings.Fields(args)...).exits(2).finds().says(want)
	}
}
