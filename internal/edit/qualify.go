package edit

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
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

// An Importer is [Qualify] for many fixes in one file. If it must import the
// package, it picks one name that serves them all.
type Importer struct {
	pass      *analysis.Pass
	file      *ast.File
	path      string
	positions []token.Pos

	// The new import, once it is needed.
	name  string
	edits []analysis.TextEdit
}

// NewImporter prepares to name a package at positions of one file, at least one.
func NewImporter(pass *analysis.Pass, importPath string, positions []token.Pos) *Importer {
	return &Importer{pass: pass, file: fileAt(pass, positions[0]), path: importPath, positions: positions}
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
	usual := path.Base(im.path)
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
		slices.ContainsFunc(im.pass.IgnoredFiles, func(file string) bool { return im.declares(file, name) })
}

// declares reports whether a file that build constraints exclude has name at
// package level. An import of that name would break the other build.
func (im *Importer) declares(filename, name string) bool {
	content, err := im.pass.ReadFile(filename)
	if err != nil || !strings.HasSuffix(filename, ".go") || !bytes.Contains(content, []byte(name)) {
		return false
	}
	file, err := parser.ParseFile(token.NewFileSet(), filename, content, parser.SkipObjectResolution)
	if err != nil || file.Name.Name != im.file.Name.Name {
		return false
	}
	return slices.ContainsFunc(topLevelNames(file), func(id *ast.Ident) bool { return id.Name == name })
}

func topLevelNames(file *ast.File) []*ast.Ident {
	var names []*ast.Ident
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				names = append(names, decl.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.ValueSpec:
					names = append(names, spec.Names...)
				case *ast.TypeSpec:
					names = append(names, spec.Name)
				}
			}
		}
	}
	return names
}

// Lookup returns what name means at pos, or nil.
func Lookup(pass *analysis.Pass, pos token.Pos, name string) types.Object {
	scope := pass.Pkg.Scope().Innermost(pos)
	if scope == nil {
		scope = pass.Pkg.Scope()
	}
	_, obj := scope.LookupParent(name, pos)
	return obj
}

// TypeName spells a basic or named type at pos, if the file's imports allow it.
func TypeName(pass *analysis.Pass, pos token.Pos, t types.Type) (string, bool) {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return t.Name(), Lookup(pass, pos, t.Name()) == types.Universe.Lookup(t.Name())
	case *types.Named:
		obj := t.Obj()
		if t.TypeArgs().Len() > 0 {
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
