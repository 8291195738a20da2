package lsp

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/statuslint/statuslint/internal/driver"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/load"
	"github.com/statuslint/statuslint/internal/modules"
	"github.com/statuslint/statuslint/internal/report"
)

// A module is one of the user's that has open files.
type module struct {
	dir     string
	session *load.Session
	// shown and logged are what the editor was last told to be wrong with it.
	shown, logged string
}

// ownModule returns the folder of the module that holds dir. It returns "" if
// there is none, and for the code that "go to definition" opens in Go itself or the module cache.
func ownModule(dir string) string {
	root := modules.Root(dir)
	if !filepath.IsAbs(root) {
		return ""
	}
	goMod, _ := os.ReadFile(filepath.Join(root, "go.mod")) // the go command will say what is wrong with it
	path := modfile.ModulePath(goMod)
	// A downloaded module may lack a go.mod, and the module cache may lie in one of the user's.
	if path == "std" || path == "cmd" || modules.IsDownloaded(dir) {
		return ""
	}
	return root
}

// An analysis is what the command makes of a module and the open files.
type analysis struct {
	module  *module
	overlay load.Overlay
	result  *load.Result
	// findings are those that the command reports in open files.
	findings []finding.Finding
}

// command returns the command for a module, as it runs in the module's session.
func (s *server) command(m *module, overlay load.Overlay) (Command, error) {
	command, err := s.Prepare(m.dir)
	command.Load.Session, command.Load.Overlay = m.session, overlay
	return command, err
}

func (s *server) analyse(ctx context.Context, m *module, overlay load.Overlay) (a *analysis, err error) {
	defer survive(&err)
	command, err := s.command(m, overlay)
	if err != nil {
		return nil, err
	}
	result, err := load.Run(command.Context(ctx), command.Load)
	if err != nil {
		return nil, err
	}
	findings := slices.DeleteFunc(command.Wanted(result.Findings()), func(f finding.Finding) bool { return overlay[f.Span.File] == nil })
	return &analysis{m, overlay, result, findings}, nil
}

// failsToCompile reports whether a file lacks its findings because of an error in or below its package.
func (a *analysis) failsToCompile(path string) bool {
	for _, pkg := range a.result.Packages {
		if slices.ContainsFunc(pkg.Files, func(f load.File) bool { return f.Path == path }) {
			return pkg.Incomplete && (!pkg.AnalysedWithoutTests || strings.HasSuffix(path, "_test.go"))
		}
	}
	// A file whose first lines are broken may be in no package.
	return slices.ContainsFunc(a.result.Errors, func(e load.Error) bool {
		return e.File == path || strings.Contains(e.Message, filepath.Base(path))
	})
}

// tellTrouble shows, once, what keeps a module from being linted. Errors at a
// place in the code are left to gopls. The first other error, or else the first bound
// of the analysis that was reached, goes to the log.
func (s *server) tellTrouble(m *module, a *analysis, failure error) {
	var shown, logged string
	if failure != nil {
		shown = failure.Error()
	} else {
		for _, e := range a.result.Errors {
			if e.MayBeTooNew {
				shown = "some code may be too new to read; " + driver.Reinstall(a.result.Toolchain)
			} else if e.File == "" {
				logged = cmp.Or(logged, e.Error())
			}
		}
		for _, limit := range a.result.Limits {
			logged = cmp.Or(logged, report.Problem{File: limit.Place.File, Line: limit.Place.Line, Message: limit.Message}.Text(m.dir))
		}
	}
	if shown != "" && shown != m.shown {
		s.show(shown)
	}
	if logged != "" && logged != m.logged {
		s.log(errors.New(logged))
	}
	m.shown, m.logged = shown, logged
}
