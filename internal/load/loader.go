package load

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"sync"

	"github.com/statuslint/statuslint/internal/cache"
	"github.com/statuslint/statuslint/internal/driver"
)

// A loader is one run.
type loader struct {
	ctx    context.Context
	cfg    Config
	listed *listing
	graph  *graph
	plan   driver.Plan
	fset   *token.FileSet
	sizes  types.Sizes
	// byPackage finds the owner of an object's facts.
	byPackage map[*types.Package]*unit
	// outsideTests is graph.packagesSeenBy("").
	outsideTests map[string]*types.Package

	// cache is nil if there is none. salt is what all keys have in common.
	cache *cache.Cache
	salt  cache.Key

	// cores admits as many packages at once as there are cores, which also
	// bounds the syntax trees in memory and the open files.
	cores    chan struct{}
	progress progress
}

func newLoader(ctx context.Context, cfg Config, listed *listing) *loader {
	g := newGraph(listed)
	l := &loader{
		ctx:          ctx,
		cfg:          cfg,
		listed:       listed,
		graph:        g,
		plan:         driver.NewPlan(cfg.Analyzers),
		fset:         token.NewFileSet(),
		sizes:        types.SizesFor("gc", listed.env.GOARCH),
		byPackage:    make(map[*types.Package]*unit, len(g.units)),
		outsideTests: g.packagesSeenBy(""),
		cores:        make(chan struct{}, runtime.GOMAXPROCS(0)),
		progress:     progress{report: cfg.Progress, total: len(g.units)},
	}
	for _, u := range g.units {
		l.byPackage[u.pkg] = u
	}
	l.openCache()
	return l
}

func (l *loader) run() *Result {
	named := slices.DeleteFunc(slices.Clone(l.graph.units), func(u *unit) bool { return !u.named })
	forEach(named, func(u *unit) {
		if l.summarize(u); !u.summary.Checked && u.withoutTests != nil {
			// Tests that do not compile must not hide the findings of the other files.
			u.fallback = newUnit(u.withoutTests.node)
			u.fallback.named = true
			l.summarize(u.fallback)
		}
	})
	l.progress.advance(l.progress.total)
	if l.cache != nil {
		l.cache.Trim()
	}

	r := new(Result)
	for _, pattern := range l.listed.unmatched {
		r.Errors = append(r.Errors, Error{Message: fmt.Sprintf("pattern %s matches no packages", pattern)})
	}
	for _, u := range l.graph.units {
		r.Errors = append(r.Errors, u.errors...)
	}
	for _, u := range named {
		r.ReachesGenkit = r.ReachesGenkit || u.reachesGenkit
		if len(u.files()) > 0 {
			l.addPackage(r, u)
		}
	}
	slices.SortFunc(r.Packages, func(a, b *Package) int { return cmp.Compare(a.Path, b.Path) })
	slices.SortFunc(r.Errors, compareErrors)
	r.Errors = slices.Compact(r.Errors)
	return r
}

func (l *loader) addPackage(r *Result, u *unit) {
	p := &Package{Path: u.path, Dir: u.Dir, Files: u.summary.Files, Vendored: u.vendored(), Incomplete: !u.summary.Checked}
	if u.Module != nil {
		p.Module = &Module{Path: u.Module.Path, Dir: u.Module.Dir, Main: u.Module.Main}
	}
	encoded := u.summary.Results
	if u.fallback != nil {
		r.Errors = append(r.Errors, u.fallback.errors...)
		encoded = u.fallback.summary.Results
	}
	var err error
	if p.results, err = l.decodeResults(encoded); err != nil {
		p.Incomplete = true
		r.Errors = append(r.Errors, u.internalError("reading the results", err))
	}
	r.Packages = append(r.Packages, p)
}

// onCore runs work when a core is free. Work must not wait for another package.
func (l *loader) onCore(work func()) {
	l.cores <- struct{}{}
	defer func() { <-l.cores }()
	work()
}

// forEach calls do for all units at once.
func forEach(units []*unit, do func(*unit)) {
	var wg sync.WaitGroup
	for _, u := range units {
		wg.Go(func() { do(u) })
	}
	wg.Wait()
}

// progress counts finished packages.
type progress struct {
	mu          sync.Mutex
	report      func(done, total int)
	done, total int
}

func (p *progress) advance(packages int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.report != nil && p.done < p.total {
		p.done = min(p.done+packages, p.total)
		p.report(p.done, p.total)
	}
}

// stop ends the reports, which may outlast an interrupted Run.
func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.report = nil
}
