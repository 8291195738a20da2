// Package load runs analyzers over Go packages without compiling anything.
//
// One call of go list gives the import graph. Each package is then type-checked
// from source and analysed, or taken from the cache, on demand and on all
// cores. Syntax trees live only while their package is analysed: what remains
// is its types, its facts and the analyzers' results.
//
// Objects of other packages may come from the cache, which keeps no positions.
// An analyzer must therefore not use their Pos.
package load

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
)

// Config says what to analyse.
type Config struct {
	// Dir is where patterns are resolved; "" means the working directory.
	Dir string
	// Patterns name packages as for the go command; none means "./...".
	Patterns []string
	// Optional are those of the patterns that may match nothing.
	Optional []string
	// Tags is the value of the go command's -tags flag.
	Tags  string
	Tests bool
	// Analyzers run on the named packages. Each result is nil or a slice that
	// gob can encode. Diagnostics are dropped.
	Analyzers []*analysis.Analyzer
	// Overlay lies on top of the files on disk, and of any -overlay in GOFLAGS.
	Overlay Overlay
	// CacheDir is the cache's folder; "" means no cache.
	CacheDir string
	// Progress, if set, is called as packages are finished: never concurrently,
	// and never after Run has returned.
	Progress func(done, total int)
	// Inspect, if set, is the path of a file to give in [Result.Inspection]. It needs a Session.
	Inspect string
	// WithSources asks for [Result.Sources].
	WithSources bool
	// Session, if set, carries work over from one run to the next. It reads all generated functions, lest typing a call redo their package.
	Session *Session
}

// DefaultCacheDir returns $STATUSLINT_CACHE, or a folder in the user's cache
// folder, or "" if there is neither.
func DefaultCacheDir() string {
	if dir := os.Getenv("STATUSLINT_CACHE"); dir != "" {
		return dir
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "statuslint")
}

// Run analyses the packages that cfg names. It returns an error only if nothing
// could be analysed; the faults of single packages are in the result.
func Run(ctx context.Context, cfg Config) (*Result, error) {
	if err := analysis.Validate(cfg.Analyzers); err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(cfg.Dir)
	if err != nil {
		return nil, err
	}
	cfg.Dir = dir
	if len(cfg.Patterns) == 0 {
		cfg.Patterns = []string{"./..."}
	}
	cfg.Analyzers = slices.Clone(cfg.Analyzers)
	for i, a := range cfg.Analyzers {
		cfg.Analyzers[i] = check.ForWholeProgram(a)
	}
	if cfg.Session != nil {
		return cfg.Session.run(ctx, cfg)
	}

	listed, err := list(ctx, cfg)
	if err != nil {
		return nil, err
	}
	cfg.Overlay = stack(listed.replaced, cfg.Overlay)
	l := newLoader(ctx, cfg, listed)
	defer l.progress.stop()

	done := make(chan *Result, 1)
	go func() { done <- l.runOrRecall() }()
	select {
	case result := <-done:
		if ctx.Err() == nil {
			return result, nil
		}
	case <-ctx.Done():
	}
	return nil, ctx.Err()
}
