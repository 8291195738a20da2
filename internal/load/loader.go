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
	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/driver"
	"github.com/statuslint/statuslint/internal/errflow/link"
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
	cache entryStore
	salt  cache.Key

	// cores admits as many packages at once as there are cores, which also
	// bounds the syntax trees in memory and the open files.
	cores chan struct{}
	// chores is the work that no package waits for. choreQueue admits a few at a time to the queue for a core.
	chores     sync.WaitGroup
	choreQueue chan struct{}
	// stores is the work that not even the link step waits for.
	stores   sync.WaitGroup
	progress progress
}

func newLoader(ctx context.Context, cfg Config, listed *listing) *loader {
	g := newGraph(listed)
	if cfg.Session != nil {
		cfg.Session.adopt(g)
	}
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
		choreQueue:   make(chan struct{}, runtime.GOMAXPROCS(0)),
		progress:     progress{report: cfg.Progress, total: len(g.units)},
	}
	for _, u := range g.units {
		l.byPackage[u.pkg], u.isLast = u, u.named && u.Name == "main"
	}
	for _, u := range g.units {
		for _, imported := range u.imports {
			imported.isLast = false
		}
	}
	l.registerTypes()
	l.openCache()
	return l
}

func (l *loader) run() *Result {
	named := slices.DeleteFunc(slices.Clone(l.graph.units), func(u *unit) bool { return !u.named })
	members := l.graph.members()
	forEach(slices.Concat(named, slices.DeleteFunc(slices.Clone(members), func(u *unit) bool { return u.named })), func(u *unit) {
		if l.summarize(u); !u.summary.Checked && u.withoutTests != nil {
			// Tests that do not compile must not hide the findings of the other files.
			u.fallback = newUnit(u.withoutTests.node)
			u.fallback.named, u.fallback.isChecked = true, true
			l.summarize(u.fallback)
		}
		l.aside(func() {
			if u.unpacked = cmp.Or(u.fallback, u).unpack(); !u.fromSource && l.cfg.Session == nil {
				u.summary.Part = nil
			}
		})
	})
	l.chores.Wait()
	l.progress.advance(l.progress.total)
	if l.cache != nil {
		l.cache.Trim()
	}

	r := l.newResult()
	for _, pattern := range l.listed.unmatched {
		if !slices.Contains(l.cfg.Optional, pattern) {
			r.Errors = append(r.Errors, Error{Message: fmt.Sprintf("pattern %s matches no packages", pattern)})
		}
	}
	for _, u := range l.graph.units {
		if !u.isAside {
			r.Errors = append(r.Errors, u.errors...)
		}
		if u.unpacked.err != nil {
			r.Errors = append(r.Errors, u.internalError("reading its findings and its part in the program", u.unpacked.err))
		}
	}
	for _, u := range named {
		if u.fileCount() > 0 {
			l.addPackage(r, u)
		} else if u.missing() {
			r.refused++
		}
	}
	l.link(r, members)
	l.stores.Wait()
	l.inspect(r, named)
	if l.cfg.WithSources {
		r.Sources = func() *Sources { return l.sources(named) }
	}
	l.chores.Wait() // inspecting can build more packages
	l.stores.Wait()
	r.sort()
	for _, u := range l.graph.units {
		u.unpacked, u.part = unpacked{}, nil // a session keeps the units
	}
	return r
}

// newResult holds what the listing tells.
func (l *loader) newResult() *Result {
	reachesGenkit := slices.ContainsFunc(l.graph.units, func(u *unit) bool { return u.reachesGenkit })
	return &Result{Toolchain: l.listed.env.GOVERSION, Replaced: l.listed.replaced, ReachesGenkit: reachesGenkit}
}

// unpacked is what one run takes from a summary. It is decoded while other packages are still being analysed.
type unpacked struct {
	results map[string]any
	part    *link.Unit
	err     error
}

func (u *unit) unpack() (got unpacked) {
	s := &u.summary
	if len(s.Results) > 0 {
		got.err = codec.Decode(s.Results, &got.results)
	}
	if got.part = u.part; got.part == nil && got.err == nil && len(s.Part) > 0 {
		got.err = codec.Decode(s.Part, &got.part)
	}
	return got
}

func (l *loader) addPackage(r *Result, u *unit) {
	p := &Package{Path: u.path, Dir: u.Dir, Files: u.summary.Files, Vendored: u.vendored(), Incomplete: !u.summary.Checked}
	if u.Module != nil {
		p.Module = &Module{Path: u.Module.Path, Dir: u.Module.Dir, Main: u.Module.Main}
	}
	if u.fallback != nil {
		r.Errors = append(r.Errors, u.fallback.errors...)
		p.AnalysedWithoutTests = u.fallback.summary.Checked
	}
	if p.Results = u.unpacked.results; u.unpacked.err != nil {
		p.Incomplete = true
	}
	r.Packages = append(r.Packages, p)
}

// onCore runs work when a core is free. Work must not wait for another package.
func (l *loader) onCore(work func()) {
	l.cores <- struct{}{}
	defer func() { <-l.cores }()
	work()
}

// aside starts a chore.
func (l *loader) aside(work func()) {
	l.chores.Go(func() {
		l.choreQueue <- struct{}{}
		defer func() { <-l.choreQueue }()
		l.onCore(work)
	})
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
