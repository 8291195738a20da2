package load

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/driver"
	"github.com/statuslint/statuslint/internal/userfile"
)

// A checkedPackage is a package with its syntax and types.
type checkedPackage struct {
	sources []source
	files   []*ast.File
	info    *types.Info
	// compiles is false if the package is fit only to yield facts for its
	// importers. The declarations that have errors are then gone from files.
	compiles bool
}

// typeCheck fills u.pkg and records the errors of u. It returns nil if there is no package.
func (l *loader) typeCheck(u *unit) *checkedPackage {
	if u.missing() {
		if u.fail(); !u.isImported { // else each importer reports it
			u.fail(l.listError(u))
		}
		return nil
	}
	c := &checkedPackage{sources: l.sourcesOf(u)}
	built := u.withoutUnused(c.sources[:u.fileCount()])
	if u.named {
		for _, s := range built {
			u.summary.Files = append(u.summary.Files, s.File)
		}
	}
	if len(l.analyzersFor(u)) > 0 {
		c.info = driver.NewInfo()
	}
	var syntaxErrors []Error
	c.files, syntaxErrors = l.parse(u, built, u.needsBodies())
	mayBeTooNew := l.mayBeTooNew(u, c.files)
	for i := range syntaxErrors {
		syntaxErrors[i].MayBeTooNew = mayBeTooNew
	}

	typeErrors := slices.DeleteFunc(l.checkFiles(u, c.files, c.info, u.needsBodies()), func(err types.Error) bool {
		return isUnusedImport(err) && slices.ContainsFunc(built, func(s source) bool { return s.isShortened && s.Path == l.fset.File(err.Pos).Name() })
	})
	if !u.needsBodies() {
		// Soft errors are about the bodies that were dropped. With cgo any error may be
		// for want of C's declarations, and the package is not the user's to mend.
		skipsAll := len(u.CgoFiles) > 0 || l.skipsUnreadable(u)
		typeErrors = slices.DeleteFunc(typeErrors, func(err types.Error) bool { return err.Soft || skipsAll })
	}

	importsUnsound := u.unsound
	c.compiles = len(syntaxErrors)+len(typeErrors) == 0 && (!importsUnsound || !usesInvalidTypes(c.info))
	// Only the first kind of error that occurs is a cause; the rest would follow from it.
	switch missing := l.missingImports(u, c.files); {
	case len(syntaxErrors)+len(missing) > 0:
		u.fail(slices.Concat(syntaxErrors, missing)...)
		c.compiles = false
	case u.Error != nil:
		u.report(l.listError(u))
	default:
		for _, err := range typeErrors {
			if !importsUnsound || isUnusedImport(err) {
				e := u.errorAt(l.fset.Position(err.Pos), err.Msg)
				e.MayBeTooNew = mayBeTooNew && !isUnusedImport(err) || l.mayUseSkipped(err)
				u.report(e)
			}
		}
	}
	if !dropFaultyCode(c.files, typeErrors) {
		u.fail()
	}
	if c.info != nil && (len(u.CgoFiles) > 0 || u.tainted || !c.compiles) {
		fillInTypes(c.files, c.info)
	}
	return c
}

// declare fills u.pkg from the declarations in its sources, which are known to compile.
func (l *loader) declare(u *unit) {
	files, _ := l.parse(u, u.sources[:u.fileCount()], false)
	l.checkFiles(u, files, nil, false)
}

func (l *loader) checkFiles(u *unit, files []*ast.File, info *types.Info, withBodies bool) (typeErrors []types.Error) {
	config := &types.Config{
		Importer:         importer{u},
		Sizes:            l.sizes,
		GoVersion:        readableVersion(u.goVersion()),
		IgnoreFuncBodies: !withBodies,
		FakeImportC:      len(u.CgoFiles) > 0,
		Error:            func(err error) { typeErrors = addTypeError(typeErrors, err) },
	}
	for _, file := range files {
		file.GoVersion = readableVersion(file.GoVersion)
	}
	_ = types.NewChecker(config, l.fset, u.pkg, info).Files(files) // the errors are in typeErrors
	return typeErrors
}

// fillInTypes gives the invalid type to expressions that the type checker gave
// up on, such as C.f(), so that analyzers can rely on every value having a type.
func fillInTypes(files []*ast.File, info *types.Info) {
	for _, file := range files {
		for n := range ast.Preorder(file) {
			if expr, ok := n.(ast.Expr); ok && info.TypeOf(expr) == nil {
				info.Types[expr] = types.TypeAndValue{Type: types.Typ[types.Invalid]}
			}
		}
	}
}

type importer struct{ *unit }

func (i importer) Import(path string) (*types.Package, error) {
	imported := i.resolve(path)
	if imported == nil || !imported.pkg.Complete() {
		return nil, errors.New("the go command did not list it")
	}
	return imported.pkg, nil
}

func addTypeError(list []types.Error, err error) []types.Error {
	typeErr, _ := errors.AsType[types.Error](err)
	switch {
	case strings.HasPrefix(typeErr.Msg, "\t"):
		return list // a note on the previous error, such as "other declaration of x"
	case strings.Contains(typeErr.Msg, "invalid type"), strings.Contains(typeErr.Msg, "invalid operand"):
		return list // the consequence of another error, or of a type that only C knows
	}
	return append(list, typeErr)
}

func isUnusedImport(err types.Error) bool {
	return err.Soft && strings.Contains(err.Msg, `" imported `) && strings.HasSuffix(err.Msg, "and not used")
}

// usesInvalidTypes reports whether a package relies on a declaration with
// errors. The type checker lets that pass.
func usesInvalidTypes(info *types.Info) bool {
	if info == nil {
		return false
	}
	for _, obj := range info.Uses {
		switch obj.(type) {
		case *types.Var, *types.Const, *types.Func, *types.TypeName:
			if obj.Type().Underlying() == types.Typ[types.Invalid] || strings.Contains(obj.Type().String(), "invalid type") {
				return true
			}
		}
	}
	return false
}

// dropFaultyCode takes the code around errors out of the analysis, which then
// counts it as unknown. It reports whether all declarations are intact.
func dropFaultyCode(files []*ast.File, typeErrors []types.Error) (intact bool) {
	if typeErrors = slices.DeleteFunc(typeErrors, isUnusedImport); len(typeErrors) == 0 {
		return true
	}
	slices.SortFunc(typeErrors, func(a, b types.Error) int { return int(a.Pos - b.Pos) })
	hasError := func(from, to token.Pos) bool {
		i, _ := slices.BinarySearchFunc(typeErrors, from, func(err types.Error, pos token.Pos) int { return int(err.Pos - pos) })
		return i < len(typeErrors) && typeErrors[i].Pos < to
	}
	intact = true
	for _, file := range files {
		file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && hasError(fn.Body.Pos(), fn.Body.End()) {
				fn.Body = nil
			}
			faulty := hasError(decl.Pos(), decl.End())
			intact = intact && !faulty
			return faulty
		})
	}
	return intact
}

// missingImports gives the go command's reason at each import that it could not find.
func (l *loader) missingImports(u *unit, files []*ast.File) []Error {
	var missing []Error
	for _, file := range files {
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			if imported := u.resolve(path); imported != nil && imported.missing() {
				err := u.errorAt(l.fset.Position(spec.Path.Pos()), imported.Error.Err)
				err.MissingImport = path
				missing = append(missing, err)
			}
		}
	}
	return missing
}

var listPosition = regexp.MustCompile(`^(.*?):(\d+)(?::(\d+))?$`)

// listError returns what go list found wrong with u.
func (l *loader) listError(u *unit) Error {
	var at token.Position
	if match := listPosition.FindStringSubmatch(u.Error.Pos); match != nil {
		at.Filename = userfile.Absolute(l.cfg.Dir, match[1])
		at.Line, _ = strconv.Atoi(match[2])
		at.Column, _ = strconv.Atoi(match[3])
	}
	message := u.Error.Err
	if strings.HasPrefix(message, "import cycle") {
		message += ": " + strings.Join(u.Error.ImportStack, " imports ")
	}
	return u.errorAt(at, message)
}

var lineBreak = regexp.MustCompile(`:?\s*\n\s*`)

func (u *unit) errorAt(at token.Position, message string) Error {
	message = lineBreak.ReplaceAllStringFunc(strings.TrimSpace(message), func(lineBreak string) string {
		if lineBreak[0] == ':' {
			return ": "
		}
		return "; "
	})
	return Error{Package: u.path, File: at.Filename, Line: at.Line, Column: at.Column, Message: message}
}
