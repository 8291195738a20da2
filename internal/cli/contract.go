package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/statuslint/statuslint/internal/contract"
	"github.com/statuslint/statuslint/internal/endpoints"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/report"
)

const contractUsage = `statuslint contract shows what each HTTP endpoint can answer.

Usage: statuslint contract [flags] [packages]   the default is ./...

  -format FORMAT  markdown, or openapi for a file to commit
  -against FILE   print only how the answers differ from those in FILE
  -summary FILE   with -against, also append the changes to FILE, as Markdown
  -modules        enter the nested modules that require Genkit
  -C DIR          run in DIR
  -tags LIST      build tags, as in the Go tools

Exit code: 0 no change, 1 the answers have changed, 2 something went wrong.
`

var contractFormats = map[string]func(io.Writer, []endpoints.Endpoint) error{
	"markdown": contract.WriteMarkdown,
	"openapi":  contract.WriteOpenAPI,
}

// showContract prints the endpoints' answers, or how they have changed.
func showContract(ctx context.Context, c *console, args []string) (hasChanged bool, err error) {
	var given lintFlags
	flags := newFlagSet()
	given.load.register(flags)
	flags.StringVar(&given.format, "format", "markdown", "")
	flags.StringVar(&given.summary, "summary", "", "")
	var against *string
	flags.Func("against", "", func(name string) error { against = &name; return nil })
	patterns, err := parseFlags(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return false, c.printText(contractUsage)
	case err != nil:
		return false, err
	case contractFormats[given.format] == nil:
		return false, fmt.Errorf("statuslint contract has no format %q; use markdown or openapi", given.format)
	case against != nil && *against == "":
		return false, errors.New("-against needs the name of a file")
	case against != nil && given.format != "markdown":
		return false, errors.New("-against prints the changes, so it cannot go with -format=openapi")
	case against == nil && given.summary != "":
		return false, errors.New("-summary lists changes, so it needs -against")
	}
	l, err := newSurvey(c, given, patterns)
	if err != nil {
		return false, err
	}
	if err := checkFileName("-summary", "summary.md", given.summary); err != nil {
		return false, err
	}
	var stored contract.Stored
	if against != nil {
		if stored, err = contract.Read(c.absolute(*against)); err != nil {
			return false, err
		}
	}
	if err := l.loadProgram(ctx); err != nil {
		return false, err
	}
	if l.reportGaps(); len(c.problems) > 0 && (against != nil || given.format == "openapi") {
		return false, nil // what is missing would pass for a change
	}
	found, err := l.endpointsOf(ctx, "contract", func(api genkit.API) genkit.API { return api })
	if err != nil {
		return false, err
	}
	all := found[0]
	if len(all) == 0 && len(c.problems) == 0 {
		c.notef("these packages set up no route of net/http, chi, gin, echo or fiber")
	}
	if against == nil {
		return false, c.print(func(w io.Writer) error { return contractFormats[given.format](w, all) })
	}
	return l.reportChanges(contract.Changes(stored, all), *against)
}

func (l *linter) reportChanges(changes []contract.Change, file string) (hasChanged bool, err error) {
	if err := l.print(func(w io.Writer) error { return contract.WriteChanges(w, changes, l.dir) }); err != nil {
		return false, err
	}
	if len(changes) > 0 {
		l.notef("%s changed; if that is meant, run statuslint contract -format=openapi > %s", report.Count(len(changes), "answer has", "answers have"), file)
	}
	return len(changes) > 0, l.appendSummary(func(w io.Writer) error {
		return contract.WriteSummary(w, changes, fromRepository(report.Report{Dir: l.dir}).Dir)
	})
}
