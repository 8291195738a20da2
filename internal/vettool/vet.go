package vettool

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"go/token"
	"go/types"
	"maps"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/gcexportdata"

	"github.com/statuslint/statuslint/internal/driver"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A summary is what the run on one package hands to those on its importers.
// An empty file stands for the zero value.
type summary struct {
	ReachesGenkit bool
	// InTest is whether the package is built from or on test files.
	InTest bool
	// Facts has those of the package, and of the packages whose types it may hand on.
	Facts map[string][]byte
}

// vet analyses the package and writes its summary and findings.
func (u *unit) vet(checks []*analysis.Analyzer) error {
	if u.VetxOnly && u.standard() {
		return os.WriteFile(u.VetxOutput, nil, 0o666)
	}
	s, err := u.mergeImports()
	if err != nil {
		return err
	}
	// A copy of a package made for another's tests is never named.
	reports := !u.VetxOnly || (!s.InTest && u.mayBeNamedLater())
	s.InTest = s.InTest || u.hasTestFiles()
	s.ReachesGenkit = s.ReachesGenkit || genkit.IsPackage(u.ImportPath)

	imported := map[string]*types.Package{}
	pkg, err := u.typeCheck(imported, reports || u.own() || s.ReachesGenkit)
	if err != nil {
		return err
	}
	facts := map[*types.Package]*driver.Facts{}
	for path, data := range s.Facts {
		if p := imported[path]; p != nil {
			facts[p] = driver.NewFacts(p, data)
		}
	}
	pkg.FactsOf = func(p *types.Package) *driver.Facts { return facts[p] }

	plan := driver.NewPlan(checks)
	analyzers := plan.ForFacts
	if reports {
		analyzers = plan.All
	}
	outcome := pkg.Run(analyzers)
	if !reports {
		outcome.Diagnostics = nil
	}
	if len(outcome.Failures) > 0 {
		// The go command caches nothing of a run that fails, and shows only its standard error.
		for _, a := range checks {
			for _, d := range outcome.Diagnostics[a] {
				fmt.Fprintf(os.Stderr, "%s: %s\n", pkg.Fset.Position(d.Pos), d.Message)
			}
		}
		return errors.Join(outcome.Failures...)
	}

	maps.DeleteFunc(s.Facts, func(path string, _ []byte) bool { return !hasTypes(imported[path]) })
	if len(outcome.Facts) > 0 {
		s.Facts[u.ImportPath] = outcome.Facts
	}
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	if err := os.WriteFile(u.VetxOutput, data, 0o666); err != nil {
		return err
	}
	return u.writeDiagnostics(pkg.Fset, outcome.Diagnostics)
}

// mergeImports combines the summaries of the direct imports.
func (u *unit) mergeImports() (*summary, error) {
	merged := &summary{Facts: map[string][]byte{}}
	for path, file := range u.PackageVetx {
		if u.Standard[path] {
			continue
		}
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		var s summary
		if err := json.Unmarshal(data, &s); err != nil && len(data) > 0 {
			return nil, fmt.Errorf("reading the facts of %s: %w", path, err)
		}
		merged.ReachesGenkit = merged.ReachesGenkit || s.ReachesGenkit
		merged.InTest = merged.InTest || s.InTest
		maps.Copy(merged.Facts, s.Facts)
	}
	return merged, nil
}

// hasTypes reports whether export data has mentioned a type of pkg. Without
// one, its objects are out of reach for all but its direct importers.
func hasTypes(pkg *types.Package) bool {
	return pkg != nil && slices.ContainsFunc(pkg.Scope().Names(), func(name string) bool {
		_, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		return ok
	})
}

func (u *unit) typeCheck(imported map[string]*types.Package, withBodies bool) (*driver.Package, error) {
	pkg := &driver.Package{
		Fset:         token.NewFileSet(),
		IgnoredFiles: u.IgnoredFiles,
		Info:         driver.NewInfo(),
		Sizes:        types.SizesFor("gc", build.Default.GOARCH),
		Module:       u.module(),
		ReadFile:     os.ReadFile,
	}
	for _, name := range u.GoFiles {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		file, err := driver.Parse(pkg.Fset, name, content, withBodies)
		if err != nil {
			return nil, err
		}
		pkg.Files = append(pkg.Files, file)
	}
	var firstErr error
	config := &types.Config{
		Importer:         &importer{u, imported},
		Sizes:            pkg.Sizes,
		GoVersion:        u.GoVersion,
		IgnoreFuncBodies: !withBodies,
		Error: func(err error) {
			if typeErr, _ := errors.AsType[types.Error](err); firstErr == nil && (withBodies || !typeErr.Soft) {
				firstErr = err
			}
		},
	}
	pkg.Types, _ = config.Check(u.ImportPath, pkg.Fset, pkg.Files, pkg.Info)
	return pkg, firstErr
}

// An importer reads the types that the compiler has written.
type importer struct {
	*unit
	packages map[string]*types.Package
}

func (i *importer) Import(importPath string) (*types.Package, error) {
	path := cmp.Or(i.ImportMap[importPath], importPath)
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if pkg := i.packages[path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	if i.PackageFile[path] == "" {
		return nil, errors.New("the go command gave no compiled package; run statuslint as a command instead")
	}
	file, err := os.Open(i.PackageFile[path])
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read

	data, err := gcexportdata.NewReader(file) //nolint:staticcheck // Go 1.26 and 1.27 give archives
	if err != nil {
		return nil, err
	}
	// As with the command's cache, analyzers get no positions in other packages.
	return gcexportdata.Read(data, token.NewFileSet(), i.packages, path)
}
