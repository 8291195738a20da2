package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/config"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/gocmd"
	"github.com/statuslint/statuslint/internal/manual"
	"github.com/statuslint/statuslint/internal/report"
)

// usage fits a screen of 80 by 24, with the prompt below it.
const usage = `statuslint finds the mistakes that Go code makes with Genkit's errors.

Usage: statuslint [flags] [packages]   lint; the default is ./...
       statuslint explain [check]      list the checks, or explain one
       statuslint contract|flows       show what each endpoint or flow answers
       statuslint upgrade              move to core/status; see what changes
       statuslint lsp|schema|version   language server; JSON Schema; version

  -fix                  apply the safe fixes, then print what remains
  -diff, -unsafe        print the fixes as a patch; include the unsafe ones
  -latent               also report what harms nobody in this program yet
  -format FORMAT        text, full (with source lines), json, sarif or github
  -summary FILE         also append the findings to FILE, as Markdown
  -baseline FILE        report only the findings that FILE does not hold
  -write-baseline FILE  record the present findings in FILE
  -<check>=false        switch a check off; -<check> runs only those named
  -<check>.<option>     set an option; explain lists them
  -modules              enter the nested modules that require Genkit
  -C DIR, -tags LIST, -test=false   as in the Go tools
Settings are read from .statuslint.yaml, in the module's folder or above.
To silence a finding: //statuslint:ignore <check> <reason>
Exit code: 0 clean, 1 findings (0 with -exit-zero), 2 something went wrong.
`

var usages = map[string]string{"contract": contractUsage, "flows": flowsUsage, "lsp": lspUsage, "upgrade": upgradeUsage}

func help(ctx context.Context, c *console, args []string) (bool, error) {
	switch words, _, _ := parseWords(args); {
	case len(words) == 0:
	case usages[words[0]] != "":
		return false, c.printText(usages[words[0]])
	case subcommands()[words[0]] == nil:
		return explain(ctx, c, args)
	}
	return false, c.printText(usage)
}

// parseWords reads the arguments of a subcommand that reads no packages. It
// accepts -C, which a wrapper script may pass to every call.
func parseWords(args []string) (words []string, dir string, err error) {
	flags := newFlagSet()
	flags.StringVar(&dir, "C", "", "")
	words, err = parseFlags(flags, args)
	return words, dir, err
}

func explain(ctx context.Context, c *console, args []string) (bool, error) {
	names, dir, err := parseWords(args)
	checks := analyzers.All()
	switch {
	case err != nil:
		return false, err
	case len(names) == 0:
		return false, c.printText(manual.TextIndex(checks) + "\nFor examples and options: statuslint explain <check>\n")
	case len(names) > 1:
		return false, errors.New("explain takes one check; without one, it lists them")
	}
	known := config.CheckNames(checks)
	name, _, _ := strings.Cut(names[0], ".") // an option is explained with its check
	i := slices.Index(known, name)
	if i < 0 {
		return false, fmt.Errorf("unknown check %q; %s", names[0], config.Advice(name, known))
	}
	version, source := installedGenkit(ctx, dir)
	if source == "" {
		return false, c.printText(manual.Text(checks[i]))
	}
	installed, err := genkit.ReadInstalled(source)
	if err != nil {
		return false, err
	}
	return false, c.printText(manual.Text(manual.For(checks[i], installed)) + "\nThis page is for your Genkit, " + report.Printable(version) + ".\n")
}

// installedGenkit returns the version and the folder of the Genkit that the module in dir uses, or "" if there is no module or it has none.
func installedGenkit(ctx context.Context, dir string) (version, source string) {
	listed, _, _ := gocmd.Run(ctx, dir, append([]string{"list", "-m", "-e", "-f", "{{if .Dir}}{{.Version}} {{.Dir}}{{end}}"}, genkit.ModulePaths()...)...)
	first, _, _ := strings.Cut(strings.TrimLeft(string(listed), "\n"), "\n")
	version, source, _ = strings.Cut(first, " ")
	return cmp.Or(version, "as it is in the workspace"), source
}

func expectNoWords(subcommand string, args []string) error {
	words, _, err := parseWords(args)
	if err == nil && len(words) > 0 {
		return errors.New(subcommand + " takes no arguments")
	}
	return err
}

// schema prints the JSON Schema of the settings.
func schema(_ context.Context, c *console, args []string) (bool, error) {
	if err := expectNoWords("schema", args); err != nil {
		return false, err
	}
	text, err := config.Schema(analyzers.All())
	if err != nil {
		return false, err
	}
	return false, c.printText(string(text))
}

func version(_ context.Context, c *console, args []string) (bool, error) {
	if err := expectNoWords("version", args); err != nil {
		return false, err
	}
	return false, c.printText(fmt.Sprintf("statuslint %s %s %s/%s\n", moduleVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH))
}

// moduleVersion is the version that the go command stamped on the binary.
func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
