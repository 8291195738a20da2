package cli

import (
	"context"
	"errors"
	"flag"
	"os"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/lsp"
	"github.com/statuslint/statuslint/internal/modules"
)

const lspUsage = `statuslint lsp is a language server, on standard input and output.

Usage: statuslint lsp [flags]   an editor starts it, beside gopls

  -baseline FILE    report only the findings that FILE does not hold
  -latent           also report what harms nobody in this program yet
  -<check>=false    switch a check off; -<check> runs only those named
  -<check>.<option> set an option; explain lists them
  -C DIR, -tags LIST, -test=false   as in the Go tools
  --stdio, --clientProcessId PID    accepted, for the editors that add them

Each open file is linted with the settings of its module.
Exit code: 0 the editor shut it down, 1 the editor left without that,
2 something went wrong.
`

// serve runs the language server. The protocol asks for exit code 1 unless the editor has shut it down.
func serve(ctx context.Context, c *console, args []string) (abandoned bool, err error) {
	var flags lintFlags
	set := flags.selectingFlags()
	// The protocol recommends these. There is no other channel, and the input ends with the editor.
	set.Bool("stdio", true, "")
	set.Int("clientProcessId", 0, "")
	words, err := parseFlags(set, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return false, c.printText(lspUsage)
	case err != nil:
		return false, err
	case len(words) > 0:
		return false, errors.New("lsp takes no packages; it lints the modules of the files that the editor opens")
	}
	if err := c.enter(flags.load.dir); err != nil {
		return false, err
	}
	flags.load.modules = true
	prepare := func(moduleDir string) (lsp.Command, error) { return commandFor(c, flags, moduleDir) }
	orderly, err := lsp.Serve(ctx, os.Stdin, c.stdout, lsp.Options{Version: moduleVersion(), Prepare: prepare})
	return !orderly, err
}

// commandFor prepares the linter as for ./... in a module's folder.
func commandFor(c *console, flags lintFlags, moduleDir string) (lsp.Command, error) {
	all := []string{"./..."}
	p := flags.load.newPart(modules.Target{Dir: moduleDir, Patterns: all, Optional: all})
	l := &linter{run: &run{console: c, parts: []*part{p}}, flags: flags}
	if err := l.configure(p); err != nil {
		return lsp.Command{}, err
	}
	wanted := func(findings []finding.Finding) []finding.Finding { return l.wanted(p, findings) }
	return lsp.Command{Load: p.config, Context: p.context, Wanted: wanted}, l.openBaseline(p.settings)
}
