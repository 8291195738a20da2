package load

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/driver"
)

// Our parser and type checker are those of the Go that statuslint was built with.
// Most code for a newer Go uses nothing new, so it is read as if it were for ours.

// readableVersion lowers a version of Go to the newest that we know.
func readableVersion(goVersion string) string {
	if driver.IsNewer(goVersion) {
		return driver.Language
	}
	return goVersion
}

// mayBeTooNew reports whether errors in u may come from features that we do not know.
func (l *loader) mayBeTooNew(u *unit, files []*ast.File) bool {
	if !driver.IsNewer(l.listed.env.GOVERSION) {
		return false
	}
	isNewer := func(file *ast.File) bool { return driver.IsNewer(file.GoVersion) }
	return !u.own() || u.Module == nil || driver.IsNewer(u.goVersion()) || slices.ContainsFunc(files, isNewer)
}

// skipsUnreadable reports whether u can do without the declarations that are too
// new for us. Only its signatures are read, and a package that uses a missing one has an error.
func (l *loader) skipsUnreadable(u *unit) bool {
	return !u.needsBodies() && driver.IsNewer(l.listed.env.GOVERSION)
}

// mayUseSkipped reports whether err may be about a method that was skipped.
// Code for an older Go can call those of a newer standard library.
func (l *loader) mayUseSkipped(err types.Error) bool {
	return driver.IsNewer(l.listed.env.GOVERSION) && strings.Contains(err.Msg, " has no field or method ")
}

// dropUnparsed removes the declarations that have syntax errors.
func dropUnparsed(fset *token.FileSet, file *ast.File, errors scanner.ErrorList) {
	tokens := fset.File(file.FileStart)
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		return slices.ContainsFunc(errors, func(err *scanner.Error) bool {
			at := tokens.Pos(err.Pos.Offset)
			return decl.Pos() <= at && at < decl.End()
		})
	})
}
