package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/gocmd"
	"github.com/statuslint/statuslint/internal/userfile"
)

// A listing is what the go command says of the patterns.
type listing struct {
	env      goEnv
	packages []*listedPackage
	// unmatched are the patterns that name no package.
	unmatched []string
	// replaced is the overlay of GOFLAGS.
	replaced Overlay
}

// goEnv holds the settings of the go command that go list does not print.
type goEnv struct {
	GOARCH, GOOS, GOVERSION, GOEXPERIMENT string
	GOMOD, GOWORK, GOMODCACHE, GOFLAGS    string
}

func (e goEnv) inWorkspace() bool { return e.GOWORK != "" && e.GOWORK != "off" }
func (e goEnv) inModule() bool    { return e.GOMOD != "" && e.GOMOD != os.DevNull }

// listedFields are those of listedPackage. Asking for no more saves go list work.
const listedFields = "ImportPath,Name,Dir,ForTest,Standard,DepOnly,GoFiles,CgoFiles,TestGoFiles,IgnoredGoFiles,Imports,ImportMap,Module,Error"

type listedPackage struct {
	// ImportPath ends in " [p.test]" for a package as it is built for p's tests.
	ImportPath                  string
	Name, Dir, ForTest          string
	Standard, DepOnly           bool
	GoFiles, CgoFiles           []string
	TestGoFiles, IgnoredGoFiles []string
	Imports                     []string
	ImportMap                   map[string]string
	Module                      *analysis.Module
	Error                       *listError

	// isAside marks a package that is neither named nor imported by one that is.
	isAside bool
}

func (p *listedPackage) fileCount() int { return len(p.GoFiles) + len(p.CgoFiles) }

type listError struct {
	ImportStack []string
	Pos, Err    string
}

// list asks the go command for the named packages and all that they import.
func list(ctx context.Context, cfg Config) (*listing, error) {
	if info, err := os.Stat(cfg.Dir); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", cfg.Dir)
	}
	var (
		env      goEnv
		replaced Overlay
	)
	readEnv := sync.OnceValue(func() error {
		stdout, _, err := gocmd.Run(ctx, cfg.Dir, "env", "-json", "GOARCH", "GOOS", "GOVERSION", "GOEXPERIMENT", "GOMOD", "GOWORK", "GOMODCACHE", "GOFLAGS")
		if err := cmp.Or(err, json.Unmarshal(stdout, &env)); err != nil {
			return err
		}
		replaced, err = readOverlay(cfg.Dir, env.GOFLAGS)
		return err
	})
	if len(cfg.Overlay) == 0 {
		go readEnv() //nolint:errcheck // the call below waits for the error
	} else if readEnv() == nil {
		// Our -overlay flag will take the place of that in GOFLAGS.
		cfg.Overlay = stack(replaced, cfg.Overlay)
	}
	l, err := listPackages(ctx, cfg)
	if err := readEnv(); err != nil {
		return nil, err
	}
	if !env.inModule() && !env.inWorkspace() && (err != nil || !l.hasFiles()) {
		return nil, fmt.Errorf("no go.mod in %s or any folder above it; run statuslint inside a Go module", cfg.Dir)
	}
	if err == nil && env.inWorkspace() && slices.ContainsFunc(cfg.Patterns, l.refused) {
		l, err = listWorkspace(ctx, cfg, l)
	}
	if err != nil {
		return nil, err
	}
	l.env, l.replaced = env, replaced
	return l, l.listRest(ctx, cfg)
}

func (l *listing) hasFiles() bool {
	return slices.ContainsFunc(l.packages, func(p *listedPackage) bool { return p.fileCount() > 0 })
}

var unmatchedWarning = regexp.MustCompile(`(?m)^go: warning: (".*") matched no packages\r?$`)

func listPackages(ctx context.Context, cfg Config) (*listing, error) {
	// Profile-guided builds would list a copy of every package for each command.
	args := []string{"list", "-e", "-deps", "-json=" + listedFields, "-pgo=off", "-buildvcs=false"}
	if cfg.Tests {
		args = append(args, "-test")
	}
	if cfg.Tags != "" {
		args = append(args, "-tags="+cfg.Tags)
	}
	if len(cfg.Overlay) > 0 {
		dir, err := os.MkdirTemp("", "statuslint-overlay-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir) //nolint:errcheck // a leftover temporary folder harms nothing
		index, err := writeOverlay(dir, cfg.Overlay)
		if err != nil {
			return nil, err
		}
		args = append(args, "-overlay="+index)
	}
	stdout, stderr, err := gocmd.Run(ctx, cfg.Dir, append(append(args, "--"), cfg.Patterns...)...)
	if err != nil {
		return nil, err
	}

	l := new(listing)
	for decoder := json.NewDecoder(bytes.NewReader(stdout)); decoder.More(); {
		p := new(listedPackage)
		if err := decoder.Decode(p); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		l.packages = append(l.packages, p)
	}
	for _, match := range unmatchedWarning.FindAllSubmatch(stderr, -1) {
		if pattern, err := strconv.Unquote(string(match[1])); err == nil {
			l.unmatched = append(l.unmatched, pattern)
		}
	}
	return l, nil
}

// listWorkspace serves a pattern such as ./... in a workspace's folder that is
// not itself in a module. The go command refuses it; here it stands for the
// workspace's modules below that folder.
func listWorkspace(ctx context.Context, cfg Config, first *listing) (*listing, error) {
	modules, err := gocmd.MainModules(ctx, cfg.Dir)
	if err != nil {
		return nil, err
	}
	var patterns []string
	expanded := false
	for _, pattern := range cfg.Patterns {
		before := len(patterns)
		if root, ok := strings.CutSuffix(filepath.ToSlash(pattern), "/..."); ok && first.refused(pattern) {
			for _, dir := range modules {
				if within(userfile.Absolute(cfg.Dir, root), dir) {
					patterns = append(patterns, filepath.Join(dir, "..."))
				}
			}
		}
		if len(patterns) > before {
			expanded = true
		} else {
			patterns = append(patterns, pattern)
		}
	}
	if !expanded {
		return first, nil
	}
	asked := cfg.Patterns
	cfg.Patterns = patterns
	l, err := listPackages(ctx, cfg)
	if err == nil && l.hasFiles() {
		// A module of the workspace may well have no packages, only tools.
		l.unmatched = slices.DeleteFunc(l.unmatched, func(pattern string) bool { return !slices.Contains(asked, pattern) })
	}
	return l, err
}

// refused reports whether go list answered a pattern with an error in place of packages.
func (l *listing) refused(pattern string) bool {
	return slices.ContainsFunc(l.packages, func(p *listedPackage) bool {
		return p.Error != nil && filepath.Clean(p.ImportPath) == filepath.Clean(pattern)
	})
}

// within reports whether path is dir or lies below it.
func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
