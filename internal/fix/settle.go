package fix

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/gocmd"
	"github.com/statuslint/statuslint/internal/load"
)

// Settle decides each fix whose safety depends on a [finding.Hazard]. It searches
// all Go files of the main modules, also tests and those that build constraints
// exclude. If they cannot all be read, the hazard counts as found. The arguments
// are not changed.
func Settle(ctx context.Context, result *load.Result, findings []finding.Finding) []finding.Finding {
	return SettleOverlaid(ctx, result, findings, nil)
}

// SettleOverlaid is [Settle] for the result of a run with an overlay.
func SettleOverlaid(ctx context.Context, result *load.Result, findings []finding.Finding, overlay map[string][]byte) []finding.Finding {
	s := newSearch(ctx, result, overlay)
	findings = slices.Clone(findings)
	for i, f := range findings {
		if f.Fix == nil || f.Fix.Hazard == finding.NoHazard {
			continue
		}
		fix := *f.Fix
		fix.Hazard, fix.Precaution = finding.NoHazard, nil
		findings[i].Fix = &fix
		switch found := s.threatens(f.Fix.Hazard, filepath.Dir(f.Span.File)); {
		case f.Fix.Hazard == finding.TellsPublicErrorsApart:
			fix.Safe = !found
		case found:
			fix.Edits, fix.Safe = slices.Concat(fix.Edits, f.Fix.Precaution), fix.Safe && f.Fix.Precaution != nil
		}
	}
	return findings
}

// A search looks for hazards in the user's own files. It does each step once, and only if needed.
type search struct {
	result   *load.Result
	overlay  map[string][]byte
	files    func() ([]string, error)
	project  func() (*project, error)
	sites    map[finding.Hazard][]hazardSite
	verdicts map[threat]bool
}

// A threat is a hazard to the fixes in one folder.
type threat struct {
	hazard finding.Hazard
	dir    string
}

// A hazardSite is a file that has a hazard.
type hazardSite struct {
	path  string
	reach reach
}

func newSearch(ctx context.Context, result *load.Result, overlay map[string][]byte) *search {
	return &search{
		result: result, overlay: overlay, sites: map[finding.Hazard][]hazardSite{}, verdicts: map[threat]bool{},
		files:   sync.OnceValues(func() ([]string, error) { return ownFiles(ctx, result) }),
		project: sync.OnceValues(func() (*project, error) { return listProject(ctx, mainDir(result), result.Tags) }),
	}
}

func (s *search) threatens(hazard finding.Hazard, dir string) bool {
	t := threat{hazard, dir}
	if _, known := s.verdicts[t]; !known {
		s.verdicts[t] = slices.ContainsFunc(s.sitesOf(hazard), func(site hazardSite) bool { return s.reaches(site, t) })
	}
	return s.verdicts[t]
}

func (s *search) sitesOf(hazard finding.Hazard) []hazardSite {
	if sites, known := s.sites[hazard]; known {
		return sites
	}
	paths, err := s.files()
	var sites []hazardSite
	if err != nil {
		sites = append(sites, hazardSite{reach: wholeModule})
	}
	for _, path := range paths {
		content, err := readFile(path, s.overlay)
		found := wholeModule
		if err == nil {
			found = findHazard(hazard, content)
		}
		if found != nowhere {
			sites = append(sites, hazardSite{path, found})
		}
	}
	s.sites[hazard] = sites
	return sites
}

// reaches reports whether the errors made in a folder can get to a hazard.
func (s *search) reaches(site hazardSite, t threat) bool {
	dir, isTest := filepath.Dir(site.path), strings.HasSuffix(site.path, "_test.go")
	switch {
	case site.reach == wholeModule:
		return true
	case dir == t.dir:
		// The check has judged the files of its own package, and with their types.
		analysed, _ := findFile(s.result, site.path)
		return t.hazard != finding.WritesDetails || isTest || analysed == nil
	}
	p, err := s.project()
	if err != nil {
		return true
	}
	users := p.affectedBy(map[string]bool{t.dir: true})
	if isTest || site.reach == importedPackages {
		return slices.ContainsFunc(p.packages, func(pkg listedPackage) bool { return pkg.Dir == dir && users[pkg.ImportPath] })
	}
	others := p.affectedBy(map[string]bool{dir: true})
	for pkg := range others {
		if users[pkg] {
			return true
		}
	}
	// A package that this build lacks may be linked with any.
	return len(users) == 0 || len(others) == 0
}

// mainDir returns the folder of an analysed package, in a main module if there is one.
func mainDir(result *load.Result) (dir string) {
	for _, pkg := range result.Packages {
		if dir == "" || pkg.Module != nil && pkg.Module.Main {
			dir = pkg.Dir
		}
	}
	return dir
}

// ownFiles lists the Go files of the main modules and of the analysed packages.
func ownFiles(ctx context.Context, result *load.Result) (paths []string, err error) {
	for _, pkg := range result.Packages {
		for _, f := range pkg.Files {
			paths = append(paths, f.Path)
		}
	}
	modules, err := gocmd.MainModules(ctx, mainDir(result))
	if err != nil {
		return nil, err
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
			return nil, err
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

func isHidden(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") }
