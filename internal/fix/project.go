package fix

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/gocmd"
)

// A project is the user's own code: the main modules, whatever the patterns name.
type project struct {
	// modules and moduleCache are folders, without symbolic links.
	modules     []string
	moduleCache string
	packages    []listedPackage
	// names holds the paths under which packages know a file, by its real path.
	names map[string][]string
}

// A listedPackage is what go list says of a package.
type listedPackage struct {
	ImportPath, Dir                              string
	GoFiles, CgoFiles, TestGoFiles, XTestGoFiles []string
	Imports, TestImports, XTestImports           []string
}

func listProject(ctx context.Context, dir, tags string) (*project, error) {
	modules, err := gocmd.MainModules(ctx, dir)
	if err != nil {
		return nil, err
	}
	cache, _, err := gocmd.Run(ctx, dir, "env", "GOMODCACHE")
	if err != nil {
		return nil, err
	}
	p := &project{moduleCache: resolve(strings.TrimSpace(string(cache))), names: map[string][]string{}}

	args := []string{"list", "-e", "-json=ImportPath,Dir,GoFiles,CgoFiles,TestGoFiles,XTestGoFiles,Imports,TestImports,XTestImports"}
	if tags != "" {
		args = append(args, "-tags="+tags)
	}
	for _, module := range modules {
		p.modules = append(p.modules, resolve(module))
		args = append(args, filepath.Join(module, "..."))
	}
	listing, _, err := gocmd.Run(ctx, dir, args...)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var pkg listedPackage
		if err := decoder.Decode(&pkg); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		p.packages = append(p.packages, pkg)
		for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles, pkg.TestGoFiles, pkg.XTestGoFiles) {
			path := filepath.Join(pkg.Dir, name)
			target := resolve(path)
			p.names[target] = append(p.names[target], path)
		}
	}
	return p, nil
}

// resolve follows the symbolic links of a path, if it exists.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// refusal says why the file at a real path is not the user's to change, or is "".
func (p *project) refusal(target string) string {
	if within(p.moduleCache, target) {
		return "it lies in the module cache"
	}
	for dir := filepath.Dir(target); !slices.Contains(p.modules, dir); dir = filepath.Dir(dir) {
		if exists(dir, "go.mod") || dir == filepath.Dir(dir) {
			return "it lies outside the main modules"
		}
		if filepath.Base(dir) == "vendor" && exists(dir, "modules.txt") {
			return "it is vendored"
		}
	}
	return ""
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

// affectedBy returns the import paths of the packages in the given folders and
// of those that import them, at any distance or from a test: a changed type
// travels on through inferred declarations.
func (p *project) affectedBy(dirs map[string]bool) map[string]bool {
	importers := map[string][]string{}
	var queue []string
	for _, pkg := range p.packages {
		for _, imported := range slices.Concat(pkg.Imports, pkg.TestImports, pkg.XTestImports) {
			importers[imported] = append(importers[imported], pkg.ImportPath)
		}
		if dirs[pkg.Dir] {
			queue = append(queue, pkg.ImportPath)
		}
	}
	affected := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if !affected[queue[0]] {
			affected[queue[0]] = true
			queue = append(queue, importers[queue[0]]...)
		}
	}
	return affected
}
