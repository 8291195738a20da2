package load

import (
	"go/types"
	"slices"
	"sync"

	"github.com/statuslint/statuslint/internal/cache"
	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/driver"
	"github.com/statuslint/statuslint/internal/errflow/link"
)

// A unit is the work on one node. Each stage is done at most once, and only when
// asked for: describe, identify, summarize, digest and complete.
type unit struct {
	node
	// pkg exists from the start, so that every package has one identity whether
	// it is filled from source or from the cache.
	pkg *types.Package

	described sync.Once
	content   cache.Key
	// sources holds the files that content describes. Only the user's packages keep them.
	sources []source
	// unused holds the bodies of the generated functions that nothing can call.
	unused []span

	identified sync.Once
	key        cache.Key

	summarized sync.Once
	summary    summary
	fromSource bool
	errors     []Error
	// tainted is whether this package or one below it has errors. Nothing
	// tainted is cached, so a hit vouches for all dependencies.
	tainted bool
	// unsound is whether declarations here or below have errors, so that the
	// errors of an importer may be mere consequences.
	unsound bool
	// fallback is the package without its tests, if it failed with them.
	fallback *unit
	unpacked unpacked
	// isLast marks a named command that nothing imports. The link step waits for it, so that gets its part as it is, while it is being stored.
	isLast bool
	part   *link.Unit

	digested sync.Once
	digest   cache.Key

	completed sync.Once
	facts     *driver.Facts
}

func newUnit(n node) *unit {
	if n.path == "unsafe" {
		return &unit{node: n, pkg: types.Unsafe}
	}
	return &unit{node: n, pkg: types.NewPackage(n.path, n.Name)}
}

// summarize sets u.summary, from the cache if it can. A hit needs neither the
// types of u nor those of its imports.
func (l *loader) summarize(u *unit) {
	u.summarized.Do(func() {
		defer l.progress.advance(1)
		if u.pkg == types.Unsafe {
			u.summary.Checked, u.fromSource = true, true
			return
		}
		if !u.own() {
			defer func() { u.sources = nil }()
		}
		if l.cache != nil {
			l.identify(u)
			var hit bool
			if l.onCore(func() { hit = l.restore(u) }); hit {
				return
			}
		}
		u.fromSource = true
		l.completeImports(u)
		l.onCore(func() { l.build(u) })
	})
}

// complete fills u.pkg and all packages below it. From then on nothing changes
// them, so any number of importers can read them at once.
func (l *loader) complete(u *unit) {
	u.completed.Do(func() {
		l.summarize(u)
		u.facts = driver.NewFacts(u.pkg, u.summary.Facts)
		if u.fromSource {
			return
		}
		defer func() { u.summary.Types, u.summary.Facts = nil, nil }()
		l.completeImports(u)
		l.onCore(func() {
			if u.own() {
				l.declare(u)
			} else if err := l.decodeTypes(u); err != nil {
				u.fail(u.internalError("reading the cached types", err))
			}
		})
	})
}

func (l *loader) completeImports(u *unit) {
	forEach(u.imports, l.complete)
	u.tainted = slices.ContainsFunc(u.imports, func(u *unit) bool { return u.tainted })
	u.unsound = slices.ContainsFunc(u.imports, func(u *unit) bool { return u.unsound })
}

// build type-checks and analyses u, and stores the outcome if it is sound.
func (l *loader) build(u *unit) {
	defer func() {
		if cause := recover(); cause != nil {
			u.fail(u.internalError("type checking", cause))
		}
	}()
	if l.ctx.Err() != nil {
		u.fail()
		return
	}
	checked := l.typeCheck(u)
	if checked == nil {
		return
	}
	l.analyze(u, checked)
	switch part := u.part; {
	case part != nil:
		l.stores.Go(func() {
			if u.summary.Part = codec.Pack(*part); l.cache != nil && !u.tainted {
				l.store(u)
			}
		})
	case l.cache == nil || u.tainted:
	case u.stable && !u.named: // the keys of its importers do not depend on what is stored
		l.aside(func() { l.store(u) })
	default:
		l.store(u)
	}
}

// report records an error that leaves the declarations of u intact.
func (u *unit) report(err Error) {
	u.errors, u.tainted = append(u.errors, err), true
}

// fail records that the declarations of u cannot be trusted.
func (u *unit) fail(errors ...Error) {
	u.errors = append(u.errors, errors...)
	u.tainted, u.unsound = true, true
}

func (u *unit) internalError(during string, cause any) Error {
	return Error{Package: u.path, Message: driver.InternalError(u.path, during, cause).Error()}
}
