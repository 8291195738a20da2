package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/errflow"
)

// Sources are the named packages and those of the user's that they import, all at once and without their tests.
// The types of all other packages come from the cache.
type Sources struct {
	Fset *token.FileSet
	// Packages come after their imports.
	Packages []*Source
	// Facts are those of the other packages.
	Facts errflow.Facts
}

// A Source is a package with its syntax. Code that does not compile is left out of it.
type Source struct {
	Types   *types.Package
	Files   []*ast.File
	Info    *types.Info
	IsNamed bool
}

// sources type-checks the user's packages once more.
func (l *loader) sources(named []*unit) *Sources {
	all := &Sources{Fset: l.fset, Facts: func(obj types.Object, into analysis.Fact) bool { return l.factsOf(obj.Pkg()).Read(obj, into) }}
	copies, sources := map[*unit]*unit{}, map[*unit]*Source{}
	isNamed := func(u *unit) bool {
		return slices.ContainsFunc(named, func(n *unit) bool { return n.path == u.path })
	}
	var copyOf func(*unit) *unit
	copyOf = func(u *unit) *unit {
		if !u.own() && !isNamed(u) || u.missing() {
			return u
		}
		if copies[u] == nil {
			c := newUnit(u.node)
			c.imports, c.named, c.isChecked = slices.Clone(c.imports), true, true
			c.sources, c.unused = u.sources, u.unused
			for i, imported := range c.imports {
				c.imports[i] = copyOf(imported)
			}
			copies[u], sources[c] = c, &Source{Types: c.pkg, IsNamed: isNamed(u)}
			all.Packages = append(all.Packages, sources[c])
		}
		return copies[u]
	}
	var tops []*unit
	for _, u := range named {
		if plain := l.graph.byID[u.path]; plain != nil && plain.fileCount() > 0 {
			tops = append(tops, copyOf(plain))
		}
	}
	var check func(*unit)
	check = func(u *unit) {
		if sources[u] == nil {
			l.complete(u)
			return
		}
		u.completed.Do(func() {
			forEach(u.imports, check)
			u.unsound = slices.ContainsFunc(u.imports, func(u *unit) bool { return u.unsound })
			l.onCore(func() {
				checked := l.typeCheck(u)
				sources[u].Files, sources[u].Info = checked.files, checked.info
				if len(u.CgoFiles) > 0 || u.tainted || u.unsound {
					dropUntyped(sources[u])
				}
			})
		})
	}
	forEach(tops, check)
	l.chores.Wait()
	l.stores.Wait()
	return all
}

// dropUntyped takes out the bodies and the initial values in which an expression has no type.
func dropUntyped(s *Source) {
	isUntyped := func(code ast.Node) bool {
		for n := range ast.Preorder(code) {
			expr, ok := n.(ast.Expr)
			if selector, isSelector := n.(*ast.SelectorExpr); isSelector && s.Info.Uses[selector.Sel] == nil {
				return true
			} else if t := s.Info.TypeOf(expr); ok && t != nil && strings.Contains(t.String(), "invalid type") && hasValue(s.Info, expr) {
				return true
			}
		}
		return false
	}
	for _, file := range s.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && isUntyped(fn) {
				fn.Body = nil
			}
		}
	}
	s.Info.InitOrder = slices.DeleteFunc(s.Info.InitOrder, func(init *types.Initializer) bool { return isUntyped(init.Rhs) })
}

// hasValue is false for what never has a type, such as a label or the name of a package.
func hasValue(info *types.Info, expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.Ident:
		_, isVariable := info.ObjectOf(expr).(*types.Var)
		return isVariable
	case *ast.KeyValueExpr, *ast.FuncType, *ast.Ellipsis, *ast.BasicLit:
		return false
	case *ast.TypeAssertExpr:
		return expr.Type != nil
	}
	return true
}
