package load

import (
	"context"
	"maps"
	"math"
	"reflect"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/statuslint/statuslint/internal/cache"
	"github.com/statuslint/statuslint/internal/driver"
)

// retryInterval is how long a listing with missing packages is trusted. A
// download can bring them without a change to any of the user's files.
const retryInterval = 5 * time.Second

// A Session makes repeated runs over changing code fast. It keeps the listing
// and the finished packages, and looks at the files before each run to see what
// still holds. Its runs give what they would give without it, and take turns.
type Session struct {
	// turn is held while a run has the session.
	turn *semaphore.Weighted

	files tree
	// listed is nil if the go command must be asked again.
	listed   *listing
	listedAt time.Time
	// request and analysis spell out what listed and units were made for.
	request, analysis cache.Key
	// units holds the packages that need no work again, by their listed import path.
	units   map[string]*unit
	entries *sessionStore
	// base lies past the positions of all objects in units. Each run has a file
	// set of its own, which starts there, since a file set only grows.
	base int
}

// NewSession returns a session that knows nothing yet.
func NewSession() *Session {
	return &Session{turn: semaphore.NewWeighted(1), entries: &sessionStore{memory: map[cache.Key][]byte{}}, base: 1}
}

func (s *Session) run(ctx context.Context, cfg Config) (*Result, error) {
	if err := s.turn.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.turn.Release(1)
	if err := s.refresh(ctx, cfg); err != nil {
		return nil, err
	}
	cfg.Overlay = stack(s.listed.replaced, cfg.Overlay)
	l := newLoader(ctx, cfg, s.listed)
	defer l.progress.stop()
	s.entries.disk, l.cache = l.cache, s.entries
	l.fset.AddFile("", s.base, 0)

	// An interrupted run ends soon, and what it has finished is worth keeping.
	result := l.run()
	s.keep(l)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	s.entries.finishRun(l.graph.units)
	return result, nil
}

// refresh forgets what no longer holds, and lists the packages if it must.
func (s *Session) refresh(ctx context.Context, cfg Config) error {
	files := scanTree(cfg, s.listed, s.files)
	changedDirs, sameOutline := files.compare(s.files)
	s.files = files
	maps.DeleteFunc(s.units, func(_ string, u *unit) bool { return changedDirs[u.Dir] })

	var request keyText
	request.add("%q %q %q %t", cfg.Dir, cfg.Patterns, cfg.Tags, cfg.Tests)
	if s.listed == nil || !sameOutline || request.sum() != s.request || s.mayFindMore() {
		listed, err := list(ctx, cfg)
		if err != nil {
			s.listed = nil
			return err
		}
		s.listed, s.request, s.listedAt, s.entries.writesToDisk = listed, request.sum(), time.Now(), true
	}

	var analysis keyText
	analysis.add("%q", s.listed.env)
	analysis.addAnalyzers(driver.NewPlan(cfg.Analyzers).All)
	if analysis.sum() != s.analysis || s.base > math.MaxInt/2 {
		s.analysis, s.units, s.base, s.entries.writesToDisk = analysis.sum(), nil, 1, true
	}
	return nil
}

// mayFindMore reports whether it is time to look for missing packages again.
func (s *Session) mayFindMore() bool {
	isMissing := func(p *listedPackage) bool { return p.Error != nil && p.Dir == "" }
	return time.Since(s.listedAt) > retryInterval && slices.ContainsFunc(s.listed.packages, isMissing)
}

// adopt puts finished units in the place of new ones, where neither the package nor any below it has changed.
func (s *Session) adopt(g *graph) {
	chosen := make(map[*unit]*unit, len(g.units))
	var choose func(u *unit) *unit
	choose = func(u *unit) *unit {
		if chosen[u] != nil {
			return chosen[u]
		}
		for i, imported := range u.imports {
			u.imports[i] = choose(imported)
		}
		if u.withoutTests != nil {
			u.withoutTests = choose(u.withoutTests)
		}
		chosen[u] = u
		if old := s.units[u.ImportPath]; old != nil && old.isLike(&u.node) {
			old.node, chosen[u] = u.node, old
		}
		return chosen[u]
	}
	for i, u := range g.units {
		g.units[i] = choose(u)
		g.byID[u.ImportPath] = g.units[i]
	}
}

// isLike reports whether the work on n would serve for other, if their files have the same content.
func (n *node) isLike(other *node) bool {
	return n.named == other.named && slices.Equal(n.imports, other.imports) && reflect.DeepEqual(n.listedPackage, other.listedPackage)
}

// keep remembers the units of a run. Those with errors may only have been interrupted.
func (s *Session) keep(l *loader) {
	s.units, s.base = make(map[string]*unit, len(l.graph.units)), l.fset.Base()
	for _, u := range l.graph.units {
		if !u.tainted {
			s.units[u.ImportPath] = u
		}
	}
}
