// Package golangci registers statuslint as a module plugin of golangci-lint.
//
// Its settings have the keys of .statuslint.yaml, but for baseline, and paths start at
// the folder of a package's module. The files .custom-gcl.yml and .golangci.yml
// in this folder show how to build and configure it.
package golangci

import (
	"errors"
	"go/ast"
	"go/token"
	"slices"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/config"
	"github.com/statuslint/statuslint/internal/edit"
)

const name = "statuslint"

func init() { register.Plugin(name, New) }

// New makes the plugin from the settings in golangci-lint's configuration.
// An unknown key, check or option is an error.
func New(rawSettings any) (register.LinterPlugin, error) {
	settings, err := config.Decode(rawSettings, analyzers.All())
	if err != nil {
		return nil, err
	}
	if settings.Baseline != "" {
		return nil, errors.New("the plugin reads no baseline; use golangci-lint's issues.new-from-rev")
	}
	return &plugin{checks: analyzers.All(), settings: settings}, nil
}

type plugin struct {
	checks   []*analysis.Analyzer
	settings config.Settings
}

func (*plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers runs all checks as one analyzer, which can fit their fixes together.
func (p *plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	a := &analysis.Analyzer{Name: name, Doc: "finds mistakes in the handling of Genkit's errors", Run: p.run}
	for _, enabled := range p.settings.Analyzers(p.checks) {
		for _, required := range enabled.Requires {
			if !slices.Contains(a.Requires, required) {
				a.Requires = append(a.Requires, required)
			}
		}
	}
	if p.settings.Unsafe {
		a.Requires = append(a.Requires, check.UnsafeFixes)
	}
	return []*analysis.Analyzer{a}, nil
}

func (p *plugin) run(pass *analysis.Pass) (any, error) {
	byFile := map[*token.File][]analysis.Diagnostic{}
	settings := p.settings
	if pass.Module != nil {
		settings.Root = pass.Module.Dir
	}
	for _, check := range settings.Analyzers(p.checks) {
		checkPass := *pass
		checkPass.Analyzer = check
		checkPass.Report = func(d analysis.Diagnostic) {
			switch settings.Level(check.Name, pass.Fset.Position(d.Pos).Filename) {
			case config.Off:
				return
			case config.Warn:
				d.Message = "warning: " + d.Message
			}
			// golangci-lint would print each related step as a finding that //nolint does not cover.
			d.Message, d.URL, d.Related = check.Name+": "+d.Message, check.URL, nil
			if file := pass.Fset.File(d.Pos); slices.ContainsFunc(pass.Files, func(f *ast.File) bool { return pass.Fset.File(f.FileStart) == file }) {
				byFile[file] = append(byFile[file], d)
			} else {
				pass.Report(d) // it lies in an imported package, and has no fix
			}
		}
		if _, err := check.Run(&checkPass); err != nil {
			return nil, err
		}
	}
	reportIdleRoles(pass, settings)
	for _, file := range pass.Files {
		diagnostics := byFile[pass.Fset.File(file.FileStart)]
		if slices.ContainsFunc(diagnostics, func(d analysis.Diagnostic) bool { return len(d.SuggestedFixes) > 0 }) {
			var taken edit.Set
			for i := range diagnostics {
				taken.Admit(file, &diagnostics[i])
			}
			removeUnusedImports(pass, file, diagnostics)
		}
		for _, d := range diagnostics {
			pass.Report(d)
		}
	}
	return nil, nil
}
