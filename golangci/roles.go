package golangci

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/config"
)

// reportIdleRoles reports the declared roles that apply to nothing. A plugin sees one package at a time, so
// a wrong name shows in its own package and at each import of that, and a wrong path in a main package.
func reportIdleRoles(pass *analysis.Pass, settings config.Settings) {
	for _, m := range settings.MatchRoles(pass.Pkg) {
		if m.Hint() == "" || len(pass.Files) == 0 {
			continue
		}
		at := importOf(pass, m.Package)
		if m.Package == pass.Pkg.Path() || (m.Package == "" && m.Nearest != "" && pass.Pkg.Name() == "main") {
			at = pass.Files[0].Name
		}
		if at != nil {
			pass.Report(analysis.Diagnostic{Pos: at.Pos(), Message: "settings: " + m.Hint()})
		}
	}
}

// importOf returns the package's first import of a path, or nil.
func importOf(pass *analysis.Pass, path string) ast.Node {
	for _, file := range pass.Files {
		for _, spec := range file.Imports {
			if name := pass.TypesInfo.PkgNameOf(spec); name != nil && name.Imported().Path() == path {
				return spec
			}
		}
	}
	return nil
}
