package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A listing is what the go command says of the patterns.
type listing struct {
	env      goEnv
	packages []*listedPackage
	// unmatched are the patterns that name no package.
	unmatched []string
}

// goEnv holds the settings of the go command that go list does not print.
type goEnv struct {
	GOARCH, GOOS, GOVERSION, GOEXPERIMENT string
	GOMOD, GOWORK, GOMODCACHE             string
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
	Module                      *listedModule
	Error                       *listError
}

type listedModule struct {
	Path, Version, Dir, GoVersion string
	Main                          bool
	Replace                       *listedModule
}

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
		env    goEnv
		envErr error
		wg     sync.WaitGroup
	)
	wg.Go(func() {
		envErr = goJSON(ctx, cfg.Dir, &env, "env", "-json", "GOARCH", "GOOS", "GOVERSION", "GOEXPERIMENT", "GOMOD", "GOWORK", "GOMODCACHE")
	})
	l, err := listPackages(ctx, cfg)
	wg.Wait()
	if envErr != nil {
		return nil, envErr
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
	l.env = env
	return l, nil
}

func (l *listing) hasFiles() bool {
	for _, p := range l.packages {
		if len(p.GoFiles)+len(p.CgoFiles) > 0 {
			return true
		}
	}
	return false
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
	stdout, stderr, err := goCommand(ctx, cfg.Dir, append(append(args, "--"), cfg.Patterns...)...)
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
	stdout, _, err := goCommand(ctx, cfg.Dir, "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return nil, err
	}
	var patterns []string
	expanded := false
	for _, pattern := range cfg.Patterns {
		before := len(patterns)
		if root, ok := strings.CutSuffix(filepath.ToSlash(pattern), "/..."); ok && first.refused(pattern) {
			if !filepath.IsAbs(root) {
				root = filepath.Join(cfg.Dir, root)
			}
			for line := range strings.Lines(string(stdout)) {
				if dir := strings.TrimRight(line, "\r\n"); within(root, dir) {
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

// writeOverlay stores an overlay in dir, as the go command's -overlay flag takes it.
func writeOverlay(dir string, overlay map[string][]byte) (index string, err error) {
	replace := make(map[string]string, len(overlay))
	for path, content := range overlay {
		replace[path] = filepath.Join(dir, strconv.Itoa(len(replace))+".go")
		if err := os.WriteFile(replace[path], content, 0o600); err != nil {
			return "", err
		}
	}
	data, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	index = filepath.Join(dir, "overlay.json")
	return index, os.WriteFile(index, data, 0o600)
}

func goJSON(ctx context.Context, dir string, result any, args ...string) error {
	stdout, _, err := goCommand(ctx, dir, args...)
	if err != nil {
		return err
	}
	return json.Unmarshal(stdout, result)
}

func goCommand(ctx context.Context, dir string, args ...string) (stdout, stderr []byte, err error) {
	var out, diagnostics bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &diagnostics
	// A download that go started may hold the pipes open after an interrupt.
	cmd.WaitDelay = time.Second
	switch err := cmd.Run(); {
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, nil, errors.New("the go command is not on the PATH; statuslint needs it to find packages")
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return nil, nil, fmt.Errorf("go %s failed: %s", args[0], cmp.Or(strings.TrimSpace(diagnostics.String()), err.Error()))
	}
	return out.Bytes(), diagnostics.Bytes(), nil
}
