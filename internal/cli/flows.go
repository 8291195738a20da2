package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"

	"github.com/statuslint/statuslint/internal/flows"
)

const flowsUsage = `statuslint flows shows the statuses that each flow can answer.

Usage: statuslint flows [flags] [packages]   the default is ./...

  -format FORMAT  text or json
  -modules        enter the nested modules that require Genkit
  -C DIR          run in DIR
  -tags LIST      build tags, as in the Go tools

Exit code: 0 the flows were listed, 2 something went wrong.
`

var flowsFormats = map[string]func(flows.Listing, io.Writer) error{
	textFormat: flows.Listing.WriteTable,
	"json":     flows.Listing.WriteJSON,
}

// listFlows prints how each flow can fail. That is no finding, so it exits 0.
func listFlows(ctx context.Context, c *console, args []string) (findings bool, err error) {
	var loading loadFlags
	flags := newFlagSet()
	loading.register(flags)
	format := flags.String("format", textFormat, "")
	patterns, err := parseFlags(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		return false, c.printText(flowsUsage)
	}
	if err != nil {
		return false, err
	}
	write := flowsFormats[*format]
	if write == nil {
		return false, fmt.Errorf("statuslint flows has no format %q; use text or json", *format)
	}
	r, err := newSurvey(c, lintFlags{load: loading}, patterns)
	if err != nil {
		return false, err
	}
	if err := r.loadProgram(ctx); err != nil {
		return false, err
	}
	r.reportGaps()

	result := r.result()
	parts, err := survey(ctx, r, "flows", flowsOf)
	if err != nil {
		return false, err
	}
	listing := flows.NewListing(slices.Concat(parts...), c.dir, result.ModuleDirs())
	if len(listing.Flows) == 0 && result.ReachesGenkit && len(c.problems) == 0 {
		c.notef("these packages define no flow")
	}
	return false, c.print(func(w io.Writer) error { return write(listing, w) })
}

// flowsOf leaves out the failures that a run of each flow shows not to occur.
func flowsOf(p *part) (all []flows.Flow) {
	for _, pkg := range p.result.Packages {
		all = append(all, flows.Of(p.result.Program(), pkg.Path)...)
	}
	if !slices.ContainsFunc(all, flows.Flow.HasConstantStatus) {
		return all
	}
	answers := p.code().FlowAnswers(p.result.Genkit)
	for i, flow := range all {
		if ran, ok := answers[flow.Name]; ok {
			all[i] = flow.Feasible(ran)
		}
	}
	return all
}
