// Package modules finds Go modules on disk. It reads go.mod and go.work itself,
// since the go command knows only the main modules, and takes longer.
package modules

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/userfile"
)

// Root returns the folder of the module that holds the absolute path dir, or "".
func Root(dir string) string { return folderWith("go.mod", dir) }

// folderWith returns the nearest folder from dir upwards that has such a file, or "".
func folderWith(name, dir string) string {
	for previous := ""; dir != previous; previous, dir = dir, filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && !info.IsDir() {
			return dir
		}
	}
	return ""
}

// Workspace returns the folders of the modules in the go.work that applies in
// dir. It returns none if there is no such file, or the go command will refuse it.
func Workspace(dir string) []string {
	workFile := os.Getenv("GOWORK")
	switch root := folderWith("go.work", dir); {
	case workFile == "off":
		return nil
	case (workFile == "" || workFile == "auto") && root != "":
		workFile = filepath.Join(root, "go.work")
	}
	data, _ := os.ReadFile(workFile)
	work, err := modfile.ParseWork(workFile, data, nil)
	if err != nil {
		return nil
	}
	var dirs []string
	for _, use := range work.Use {
		dirs = append(dirs, userfile.Absolute(filepath.Dir(workFile), use.Path))
	}
	return dirs
}

// Main returns the folders of the modules that a go command in dir works on.
func Main(dir string) []string {
	if members := Workspace(dir); len(members) > 0 {
		return members
	}
	if root := Root(dir); root != "" {
		return []string{root}
	}
	return nil
}

// Includes reports whether dir is one of the folders, by whichever links they were reached.
func Includes(folders []string, dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && slices.ContainsFunc(folders, func(folder string) bool {
		other, err := os.Stat(folder)
		return err == nil && os.SameFile(info, other)
	})
}

// IsDownloaded reports whether an absolute path lies in a module of a module cache.
func IsDownloaded(dir string) bool {
	inModule := false
	for previous := ""; dir != previous; previous, dir = dir, filepath.Dir(dir) {
		if inModule {
			if _, err := os.Stat(filepath.Join(dir, "cache", "download")); err == nil {
				return true
			}
		}
		inModule = inModule || hasVersion(filepath.Base(dir))
	}
	return false
}

var fullVersion = regexp.MustCompile(`@v\d+\.\d+\.\d+`)

// hasVersion reports whether a folder is named as the module cache names a module: lib@v1.2.3, but not svc@v2.
func hasVersion(name string) bool { return fullVersion.MatchString(name) }

// IsSkipped reports whether a folder's name says that it holds no packages of the user's.
func IsSkipped(name string) bool {
	// CI jobs keep the module cache in the checkout.
	return hasVersion(name) || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || name == "testdata" || name == "vendor" || name == "node_modules"
}

// below returns the modules whose folders lie below dir.
func below(dir string) []string {
	var found []string
	// A folder that cannot be read is the go command's to report.
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == "." || name == "go.mod":
		case entry.IsDir() && IsSkipped(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && entry.Name() == "go.mod":
			found = append(found, filepath.Join(dir, filepath.Dir(name)))
		}
		return nil
	})
	slices.Sort(found)
	return found
}

// requiresGenkit reports whether the module in dir is Genkit or requires it.
// One whose go.mod cannot be read may do so.
func requiresGenkit(dir string) bool {
	data, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return true
	}
	file, err := modfile.ParseLax("go.mod", data, nil)
	if err != nil {
		return true
	}
	isGenkit := func(r *modfile.Require) bool { return genkit.IsPackage(r.Mod.Path) }
	return genkit.IsPackage(modfile.ModulePath(data)) || slices.ContainsFunc(file.Require, isGenkit)
}
