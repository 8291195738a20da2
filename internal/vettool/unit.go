package vettool

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"
)

// A unit is one package as the go command describes it.
type unit struct {
	unitchecker.Config
	// Config deprecates these two, but before Go 1.27 they are all that is said of the module.
	ModulePath, ModuleVersion string
}

func readUnit(configFile string) (*unit, error) {
	data, err := os.ReadFile(configFile)
	if err != nil {
		return nil, err
	}
	u := new(unit)
	if err := json.Unmarshal(data, u); err != nil {
		return nil, fmt.Errorf("%s: %w", configFile, err)
	}
	if u.Module != nil {
		u.ModulePath, u.ModuleVersion = u.Module.Path, u.Module.Version
	}
	return u, nil
}

// standard reports whether the package belongs to the toolchain.
func (u *unit) standard() bool {
	first, _, _ := strings.Cut(u.ImportPath, "/")
	return u.ModulePath == "" && !strings.Contains(first, ".") && first != "command-line-arguments"
}

// own reports whether the package is the user's, as the command sees it. A
// module that is replaced by a folder keeps its version, but lies neither in the
// module cache nor in a vendor folder.
func (u *unit) own() bool {
	if u.ModuleVersion == "" {
		return !u.standard()
	}
	dir := filepath.ToSlash(u.Dir)
	root := strings.TrimSuffix(dir, strings.TrimPrefix(u.ImportPath, u.ModulePath))
	return !strings.Contains(filepath.Base(root), "@v") && !strings.HasSuffix(dir, "/vendor/"+u.ImportPath)
}

// module describes the package's module to analyzers, as the command does.
func (u *unit) module() *analysis.Module {
	if u.ModulePath == "" {
		return nil
	}
	m := &analysis.Module{Path: u.ModulePath, Version: u.ModuleVersion, Main: u.ModuleVersion == "", GoVersion: u.GoVersion}
	if u.own() {
		m.Version = ""
	}
	return m
}
