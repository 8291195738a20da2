package fix

import (
	"bytes"
	"context"
	"go/scanner"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/load"
)

// Settle marks as safe each fix whose SafeUnlessNamed identifier no Go file of
// the main modules takes from Genkit, be it a test or excluded by build
// constraints. If the files cannot all be read, the fix stays unsafe. The
// arguments are not changed.
func Settle(result *load.Result, findings []finding.Finding) []finding.Finding {
	return settle(result, findings, nil)
}

func settle(result *load.Result, findings []finding.Finding, overlay map[string][]byte) []finding.Finding {
	findings = slices.Clone(findings)
	unnamed := map[string]bool{}
	for i, f := range findings {
		if f.Fix == nil || f.Fix.Safe || f.Fix.SafeUnlessNamed == "" {
			continue
		}
		name := f.Fix.SafeUnlessNamed
		if _, known := unnamed[name]; !known {
			unnamed[name] = isUnnamed(result, name, overlay)
		}
		if unnamed[name] {
			fix := *f.Fix
			fix.Safe, fix.SafeUnlessNamed = true, ""
			findings[i].Fix = &fix
		}
	}
	return findings
}

func isUnnamed(result *load.Result, name string, overlay map[string][]byte) bool {
	paths, ok := ownFiles(result)
	return ok && !slices.ContainsFunc(paths, func(path string) bool {
		content, err := readFile(path, overlay)
		return err != nil || takesFromGenkit(content, name)
	})
}

// ownFiles lists the Go files of the main modules and of the analysed packages.
func ownFiles(result *load.Result) (paths []string, ok bool) {
	var dir string
	for _, pkg := range result.Packages {
		if dir == "" || pkg.Module != nil && pkg.Module.Main {
			dir = pkg.Dir
		}
		for _, f := range pkg.Files {
			paths = append(paths, f.Path)
		}
	}
	modules, err := mainModules(context.Background(), dir)
	if err != nil {
		return nil, false
	}
	for _, module := range modules {
		// The separator makes the walk enter a module whose folder is a link.
		root := module + string(filepath.Separator)
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || path == root:
				return err
			case entry.IsDir() && (isHidden(entry) || entry.Name() == "testdata" || exists(path, "go.mod") || exists(path, "modules.txt")):
				return filepath.SkipDir
			case !entry.IsDir() && !isHidden(entry) && strings.HasSuffix(path, ".go"):
				paths = append(paths, path)
			}
			return nil
		})
		if err != nil {
			return nil, false
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), true
}

func isHidden(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") }

// takesFromGenkit reports whether code uses name as a member of one of Genkit's
// packages. It goes by tokens, since the file may not compile in this build.
func takesFromGenkit(source []byte, name string) bool {
	if !bytes.Contains(source, []byte(name)) {
		return false
	}
	h, err := parseHeader(string(source))
	if err != nil {
		return true
	}
	qualifiers := map[string]bool{}
	for _, spec := range h.syntax.Imports {
		switch importPath, _ := strconv.Unquote(spec.Path.Value); {
		case !genkit.IsPackage(importPath):
		case spec.Name != nil:
			qualifiers[spec.Name.Name] = true
		default:
			qualifiers[path.Base(importPath)] = true
		}
	}

	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for qualifier := ""; ; {
		switch _, tok, text := s.Scan(); {
		case tok == token.EOF:
			return false
		case tok == token.IDENT && text == name && (qualifiers[qualifier] || qualifiers["."]):
			return true
		case tok != token.PERIOD:
			qualifier = text
		}
	}
}
