package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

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

// keepSources type-checks the user's packages once more, if that is asked for.
func (l *loader) keepSources(r *Result, named []*unit) {
	if !l.cfg.WithSources || l.ctx.Err() != nil {
		return
	}
	r.Sources = &Sources{Fset: l.fset, Facts: func(obj types.Object, into analysis.Fact) bool { return l.factsOf(obj.Pkg()).Read(obj, into) }}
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
			for i, imported := range c.imports {
				c.imports[i] = copyOf(imported)
			}
			copies[u], sources[c] = c, &Source{Types: c.pkg, IsNamed: isNamed(u)}
			r.Sources.Packages = append(r.Sources.Packages, sources[c])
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
			l.onCore(func() {
				checked := l.typeCheck(u)
				sources[u].Files, sources[u].Info = checked.files, checked.info
			})
		})
	}
	forEach(tops, check)
}
