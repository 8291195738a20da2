package edit

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"sort"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/driver"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
)

// Qualify returns the prefix, such as "status.", under which a member of a
// package can be named at pos, and the edits that import the package if need be.
// The prefix is empty under a dot import and inside the package itself.
//
// The package's name must be the last element of its path. Fixes in one file
// that need the same import get equal edits, which drivers merge.
func Qualify(pass *analysis.Pass, pos token.Pos, importPath, member string) (prefix string, edits []analysis.TextEdit) {
	return NewImporter(pass, importPath, []token.Pos{pos}).Qualify(pos, member)
}

// QualifyAs is [Qualify] for a package that is imported, if need be, under another name than the last element of its path.
func QualifyAs(pass *analysis.Pass, pos token.Pos, importPath, name, member string) (prefix string, edits []analysis.TextEdit) {
	im := NewImporter(pass, importPath, []token.Pos{pos})
	im.usual = name
	return im.Qualify(pos, member)
}

// An Importer is [Qualify] for many fixes in one file. If it must import the
// package, it picks one name that serves them all.
type Importer struct {
	pass      *analysis.Pass
	file      *ast.File
	path      string
	positions []token.Pos
	// usual is the name that it tries first.
	usual string

	// The new import, once it is needed.
	name  string
	edits []analysis.TextEdit
}

// NewImporter prepares to name a package at positions of one file, at least one.
func NewImporter(pass *analysis.Pass, importPath string, positions []token.Pos) *Importer {
	return &Importer{pass: pass, file: fileAt(pass, positions[0]), path: importPath, positions: positions, usual: path.Base(importPath)}
}

// Qualify is like the function [Qualify], at one of the importer's positions.
func (im *Importer) Qualify(pos token.Pos, member string) (prefix string, edits []analysis.TextEdit) {
	if prefix, ok := im.existing(pos, member); ok {
		return prefix, nil
	}
	if im.name == "" {
		im.name = im.freeName()
		im.edits = addImport(im.pass, im.file, im.name, im.path)
	}
	return im.name + ".", slices.Clone(im.edits)
}

// existing finds a way to name member that needs no new import.
func (im *Importer) existing(pos token.Pos, member string) (prefix string, ok bool) {
	if obj := Lookup(im.pass, pos, member); obj != nil && obj.Pkg() != nil &&
		obj.Pkg().Path() == im.path && obj.Pkg().Scope().Lookup(member) == obj {
		return "", true
	}
	for _, spec := range im.file.Imports {
		name := im.pass.TypesInfo.PkgNameOf(spec)
		if name != nil && name.Imported().Path() == im.path && Lookup(im.pass, pos, name.Name()) == name {
			return name.Name() + ".", true
		}
	}
	return "", false
}

// freeName tries "status", "gstatus", "gstatus2"; or "errors", "stderrors", "stderrors2".
func (im *Importer) freeName() string {
	usual := im.usual
	alias := "g" + usual
	if isStandard(im.path) {
		alias = "std" + usual
	}
	name := usual
	for n := 1; im.taken(name); n++ {
		if name = alias; n > 1 {
			name += strconv.Itoa(n)
		}
	}
	return name
}

func (im *Importer) taken(name string) bool {
	return slices.ContainsFunc(im.positions, func(pos token.Pos) bool { return Lookup(im.pass, pos, name) != nil }) ||
		IsDeclaredElsewhere(im.pass, im.file, name)
}

// IsDeclaredElsewhere reports whether a file that build constraints exclude has name at
// package level. An import or a declaration of that name would break the other build.
func IsDeclaredElsewhere(pass *analysis.Pass, here *ast.File, name string) bool {
	return slices.ContainsFunc(pass.IgnoredFiles, func(file string) bool { return declares(pass, file, here.Name.Name, name) })
}

func declares(pass *analysis.Pass, filename, pkg, name string) bool {
	content, err := pass.ReadFile(filename)
	if err != nil || !strings.HasSuffix(filename, ".go") || !bytes.Contains(content, []byte(name)) {
		return false
	}
	file, err := driver.Parse(token.NewFileSet(), filename, content, false)
	if err != nil || file.Name.Name != pkg {
		return false
	}
	return slices.ContainsFunc(gosyntax.TopLevelNames(file), func(id *ast.Ident) bool { return id.Name == name })
}

// Lookup returns what name means at pos, or nil.
func Lookup(pass *analysis.Pass, pos token.Pos, name string) types.Object {
	_, obj := ScopeAt(pass, pos).LookupParent(name, pos)
	return obj
}

// ScopeAt is [types.Scope.Innermost], without its scan of all the blocks of a long function.
func ScopeAt(pass *analysis.Pass, pos token.Pos) *types.Scope {
	scope := pass.Pkg.Scope()
	var descend func(ast.Node) bool
	descend = func(node ast.Node) bool {
		if node == nil || pos < node.Pos() || node.End() <= pos {
			return false
		}
		owner := node
		switch node := node.(type) {
		case *ast.FuncDecl:
			owner = node.Type
		case *ast.FuncLit:
			owner = node.Type
		}
		if inner := pass.TypesInfo.Scopes[owner]; inner != nil {
			scope = inner
		}
		switch node := node.(type) {
		case *ast.File:
			inspectAt(node.Decls, pos, descend)
		case *ast.BlockStmt:
			inspectAt(node.List, pos, descend)
		default:
			return true
		}
		return false
	}
	descend(fileAt(pass, pos))
	return scope
}

// inspectAt inspects the first of the nodes that ends after pos.
func inspectAt[N ast.Node](nodes []N, pos token.Pos, visit func(ast.Node) bool) {
	if i := sort.Search(len(nodes), func(i int) bool { return nodes[i].End() > pos }); i < len(nodes) {
		ast.Inspect(nodes[i], visit)
	}
}

// TypeName spells a basic or named type at pos, if the file's imports allow it.
func TypeName(pass *analysis.Pass, pos token.Pos, t types.Type) (string, bool) {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return t.Name(), Lookup(pass, pos, t.Name()) == types.Universe.Lookup(t.Name())
	case *types.Named:
		obj := t.Obj()
		if t.TypeArgs().Len() > 0 || strings.HasPrefix(obj.Name(), "_Ctype_") { // only cgo may write its names
			return "", false
		}
		if Lookup(pass, pos, obj.Name()) == obj {
			return obj.Name(), true
		}
		prefix, ok := NewImporter(pass, obj.Pkg().Path(), []token.Pos{pos}).existing(pos, obj.Name())
		return prefix + obj.Name(), ok && obj.Exported()
	}
	return "", false
}
