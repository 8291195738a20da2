package cli

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/gocmd"
	"github.com/statuslint/statuslint/internal/load"
	"github.com/statuslint/statuslint/internal/modules"
	"github.com/statuslint/statuslint/internal/report"
)

// A run reads the packages of the patterns. It has one part, or with -modules one for each module.
type run struct {
	*console
	parts []*part
	// passedOver holds the modules that the patterns may not enter without -modules.
	passedOver []string
	// lostModules counts the parts that were dropped, since they could not be loaded.
	lostModules int
}

// A part is what one call of the loader covers.
type part struct {
	config   load.Config
	settings settings
	// outsideWorkspace is whether the module lies below a go.work that does not use it.
	outsideWorkspace bool
	// result is nil until the part is loaded, and if that fails.
	result *load.Result
}

// newRun divides the patterns. The parts lack only analyzers and settings.
// Nested modules for which skip holds are neither linted nor named.
func (f *loadFlags) newRun(c *console, patterns []string, skip func(moduleDir string) bool) *run {
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	r := &run{console: c}
	targets := []modules.Target{{Dir: c.dir, Patterns: patterns}}
	if f.modules {
		targets = modules.Split(c.dir, patterns, skip)
	} else {
		r.passedOver = slices.DeleteFunc(modules.RequiringGenkit(c.dir, patterns), skip)
	}
	for _, target := range targets {
		r.parts = append(r.parts, f.newPart(target))
	}
	return r
}

func (f *loadFlags) newPart(target modules.Target) *part {
	root := modules.Root(target.Dir)
	return &part{
		config: load.Config{
			Dir: target.Dir, Patterns: target.Patterns, Optional: target.Optional,
			Tags: f.tags, Tests: f.tests, CacheDir: load.DefaultCacheDir(),
		},
		outsideWorkspace: f.modules && root != "" && !modules.Includes(modules.Main(root), root),
	}
}

// context returns the context for the go commands of this part.
func (p *part) context(ctx context.Context) context.Context {
	if p.outsideWorkspace {
		return gocmd.WithoutWorkspace(ctx)
	}
	return ctx
}

// load sets the result of every part, with progress on a terminal.
func (r *run) load(ctx context.Context) error {
	for _, p := range slices.Clone(r.parts) {
		config := p.config
		stop := r.showProgress(&config)
		result, err := load.Run(p.context(ctx), config)
		stop()
		p.result = result
		if err == nil {
			continue
		}
		if err := r.giveUp(ctx, p, err); err != nil {
			return err
		}
	}
	return nil
}

// giveUp reports a part that cannot be loaded and drops it. It returns the error if that ends the run.
func (r *run) giveUp(ctx context.Context, p *part, err error) error {
	if ctx.Err() != nil {
		return err
	}
	if len(r.parts) == 1 && len(r.problems) == 0 && p.config.Dir == r.dir {
		r.suggestModules()
		return err
	}
	r.problem(report.Problem{File: filepath.Join(modules.Root(p.config.Dir), "go.mod"), Message: "the module was not analysed: " + r.shortenPaths(err.Error())})
	r.parts = slices.DeleteFunc(r.parts, func(other *part) bool { return other == p })
	r.lostModules++
	return nil
}

// result joins the results of the parts.
func (r *run) result() *load.Result {
	var results []*load.Result
	for _, p := range r.parts {
		results = append(results, p.result)
	}
	return load.Join(results)
}

// reportGaps says what was not analysed.
func (r *run) reportGaps() {
	result := r.result()
	r.reportLoad(result)
	r.notePassedOver(result)
	if result.LacksOthers {
		r.notef("other packages of the module do not load, so findings that depend on them may be missing; lint ./... to see why")
	}
	for _, p := range r.parts {
		for _, limit := range p.result.Limits {
			r.note(report.Problem{File: limit.Place.File, Line: limit.Place.Line, Column: limit.Place.Column, Message: limit.Message})
		}
	}
	if len(result.Packages) == 0 && len(r.problems) == 0 && len(r.parts[0].config.Optional) > 0 {
		r.fail(errors.New("the patterns match no packages in any module"))
	}
}

// suggestModules goes with an error that ends the run, if that may be for want of -modules.
func (r *run) suggestModules() {
	if len(modules.Main(r.dir)) == 0 {
		r.notePassedOver(new(load.Result))
	}
}

// notePassedOver names the nested modules of which result has no package.
func (r *run) notePassedOver(result *load.Result) {
	var names []string
	for _, dir := range r.passedOver {
		if !modules.Includes(result.ModuleDirs(), dir) {
			names = append(names, report.Path(r.dir, dir))
		}
	}
	if len(names) > 0 {
		r.notef("passed over %s Genkit: %s; add -modules",
			report.Count(len(names), "nested module that requires", "nested modules that require"), strings.Join(names, ", "))
	}
}
