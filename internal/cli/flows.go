package cli

import (
	"context"
	"fmt"
	"io"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/flows"
	"github.com/statuslint/statuslint/internal/load"
)

var contractFormats = map[string]func(flows.Contract, io.Writer) error{
	textFormat: flows.Contract.WriteTable,
	"json":     flows.Contract.WriteJSON,
}

// listFlows prints each flow's error contract. A contract is no finding, so it exits 0.
func listFlows(ctx context.Context, c *console, args []string) (findings bool, err error) {
	var loading loadFlags
	flags := newFlagSet()
	loading.register(flags)
	format := flags.String("format", textFormat, "")
	patterns, err := parseFlags(flags, args)
	if err != nil {
		return false, err
	}
	write := contractFormats[*format]
	if write == nil {
		return false, fmt.Errorf("statuslint flows has no format %q; use text or json", *format)
	}
	config, err := loading.config(c, patterns)
	if err != nil {
		return false, err
	}
	config.Analyzers, config.Tests = []*analysis.Analyzer{flows.Analyzer}, false
	result, err := c.load(ctx, config)
	if err != nil {
		return false, err
	}
	c.reportLoad(result)

	var roots []string
	for _, pkg := range result.Packages {
		if pkg.Module != nil {
			roots = append(roots, pkg.Module.Dir)
		}
	}
	slices.Sort(roots)
	contract := flows.NewContract(load.Results[flows.Flow](result, flows.Analyzer), c.dir, slices.Compact(roots))
	if len(contract.Flows) == 0 && result.ReachesGenkit {
		c.notef("these packages define no flow")
	}
	return false, c.print(func(w io.Writer) error { return write(contract, w) })
}
