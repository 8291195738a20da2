package load

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/driver"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/wiring/escape"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/gocmd"
)

// The findings of a package depend on all packages of the main modules, whichever the patterns name.

// listRest adds to a listing the packages of the main modules that it lacks.
func (l *listing) listRest(ctx context.Context, cfg Config) error {
	namesOwn := slices.ContainsFunc(l.packages, func(p *listedPackage) bool { return !p.DepOnly && p.Module != nil && p.Module.Main })
	namesAll := !l.env.inWorkspace() && cfg.Dir == filepath.Dir(l.env.GOMOD) && slices.Contains(cfg.Patterns, "./...")
	if !namesOwn || namesAll {
		return nil
	}
	dirs := []string{filepath.Dir(l.env.GOMOD)}
	if l.env.inWorkspace() {
		var err error
		if dirs, err = gocmd.MainModules(ctx, cfg.Dir); err != nil {
			return err
		}
	}
	cfg.Tests, cfg.Patterns = false, nil
	for _, dir := range dirs {
		cfg.Patterns = append(cfg.Patterns, filepath.Join(dir, "..."))
	}
	rest, err := listPackages(ctx, cfg)
	if err != nil {
		return err
	}
	listed := map[string]bool{}
	for _, p := range l.packages {
		listed[p.ImportPath] = true
	}
	for _, p := range rest.packages {
		if !listed[p.ImportPath] {
			p.DepOnly, p.isAside = true, true
			l.packages = append(l.packages, p)
		}
	}
	return nil
}

// members returns the packages of the program, each once. A named package stands in it with
// its tests, which a fix must not break, and which add nothing else.
func (g *graph) members() (members []*unit) {
	withTests := map[*unit]bool{}
	for _, u := range g.units {
		withTests[u.withoutTests] = true
	}
	for _, u := range g.units {
		isVariant := u.ForTest != "" && u.withoutTests == nil
		if (!isVariant || u.isExternalTest()) && !withTests[u] && (u.own() || u.reachesGenkit) {
			members = append(members, u)
		}
	}
	return members
}

// encodePart returns the package's part in the program, or nil if it has none.
func (u *unit) encodePart(flow *errflow.Result) ([]byte, error) {
	switch {
	case flow == nil || !flow.IsRead:
		return nil, nil
	case u.named || u.own():
		return codec.Encode(flow.Unit())
	}
	return codec.Encode(flow.Unit().AsDependency())
}

// link joins the members into a program, and decides the findings that wait for it.
func (l *loader) link(r *Result, members []*unit) {
	var units []*link.Unit
	extent := link.Whole
	for _, u := range members {
		if u.own() && !u.isExternalTest() && len(cmp.Or(u.fallback, u).errors) > 0 {
			extent, r.LacksOthers = link.Damaged, r.LacksOthers || u.isAside
		}
		if u.unpacked.part != nil && u.unpacked.err == nil {
			units = append(units, u.unpacked.part)
		}
	}
	program, unread := link.New(units, extent), unreadFiles(members, l.cfg.Overlay)
	program.Unread = func() (files []sink.Unread) {
		for path, content := range unread {
			files = append(files, escape.Skim(path, content))
		}
		return files
	}
	r.Program, r.Genkit = func() *link.Program { return program }, program.Genkit
	r.decide(members)
	isNamed := map[string]bool{}
	for _, p := range r.Packages {
		isNamed[p.Path] = true
	}
	r.Limits = program.Limits(func(path string) bool { return isNamed[path] })
}

// decide judges the findings that wait for the whole program.
func (r *Result) decide(members []*unit) {
	d, at := check.NewDecider(r.Program()), ""
	defer func() {
		if cause := recover(); cause != nil {
			for _, p := range r.Packages {
				p.Findings, p.Incomplete = nil, true
			}
			r.Errors = append(r.Errors, Error{Package: at, Message: driver.InternalError(at, "the link step", cause).Error()})
		}
	}()
	add := func(path string, results map[string]any, report func(finding.Finding)) {
		at = path
		for _, name := range slices.Sorted(maps.Keys(results)) {
			findings, _ := results[name].([]finding.Finding)
			for _, f := range findings {
				d.Add(f, report)
			}
		}
	}
	for _, u := range members {
		if !u.named {
			add(u.path, u.unpacked.results, nil)
		}
	}
	for _, p := range r.Packages {
		add(p.Path, p.Results, func(f finding.Finding) { p.Findings = append(p.Findings, f) })
		maps.DeleteFunc(p.Results, func(_ string, result any) bool { _, isDecided := result.([]finding.Finding); return isDecided })
	}
	d.Finish()
}
