package load

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// A generator writes far more than a program uses. This file finds the generated functions that nothing
// can call, whose bodies are then not read. It goes by names alone, since it must decide before there are types.

// A declaration is a function, a method or a type in a generated file. One with no name stands for all other code of a package.
type declaration struct {
	// Type is that of a method.
	Type, Name string
	Mentions   []string
	Body       span
}

// A span is a range of bytes in one of a package's files.
type span struct{ File, Start, End int }

// findUnused sets the unused bodies of the packages that a command imports. Any other may be a library, whose callers are not in view.
func (l *loader) findUnused() {
	inCommand := map[*unit]bool{}
	var mark func(*unit)
	mark = func(u *unit) {
		if u.own() && !inCommand[u] {
			inCommand[u] = true
			for _, imported := range u.imports {
				mark(imported)
			}
		}
	}
	for _, u := range l.graph.units {
		if u.Name == "main" {
			mark(u)
		}
	}
	mayBeGenerated := func(s source) bool { return bytes.Contains(s.content, []byte("DO NOT EDIT")) }
	if !slices.ContainsFunc(l.graph.units, func(u *unit) bool { return inCommand[u] && slices.ContainsFunc(u.sources, mayBeGenerated) }) {
		return
	}

	units := slices.DeleteFunc(slices.Clone(l.graph.units), func(u *unit) bool { return !u.needsBodies() })
	all := make([][]declaration, len(units))
	var wg sync.WaitGroup
	for i, u := range units {
		wg.Go(func() { l.onCore(func() { all[i] = l.skim(u, inCommand[u] || inCommand[u.withoutTests]) }) })
	}
	wg.Wait()
	isUsed := usedNames(slices.Concat(all...))
	for i, u := range units {
		for _, d := range all[i] {
			if d.Body != (span{}) && (!isUsed[d.Type] || !isUsed[d.Name]) {
				u.unused = append(u.unused, d.Body)
			}
		}
	}
}

// usedNames follows the mentions from the code that is always read. A method counts once both its name and its type's do.
func usedNames(all []declaration) map[string]bool {
	isUsed, queue, waiting := map[string]bool{"": true}, []*declaration{}, map[string][]*declaration{}
	for i, d := range all {
		if queue = append(queue, &all[i]); models.IsCalledImplicitly(d.Name) {
			isUsed[d.Name] = true
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		switch d := queue[0]; {
		case !isUsed[d.Type]:
			waiting[d.Type] = append(waiting[d.Type], d)
		case !isUsed[d.Name]:
			waiting[d.Name] = append(waiting[d.Name], d)
		default:
			for _, name := range d.Mentions {
				if !isUsed[name] {
					isUsed[name], queue = true, append(queue, waiting[name]...)
				}
			}
		}
	}
	return isUsed
}

// skim parses a package, unless the cache has its declarations. A dependency can only call the methods of its interfaces.
func (l *loader) skim(u *unit, inCommand bool) (all []declaration) {
	key := l.keyOf(fmt.Sprint("declarations ", inCommand), u.content)
	if recall(l.cache, key, &all) {
		return all
	}
	elsewhere := map[string]bool{}
	for i, s := range l.sourcesOf(u)[:u.fileCount()] {
		file, err := parser.ParseFile(token.NewFileSet(), "", s.content, parser.SkipObjectResolution|parser.ParseComments)
		isGenerated := inCommand && err == nil && gosyntax.IsGenerated(file)
		for _, decl := range file.Decls {
			d := nameOf(decl)
			if !isGenerated || d.Name == "" {
				addMentions(elsewhere, decl, !u.own())
				continue
			}
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
				d.Body = span{i, int(fn.Body.Pos() - file.FileStart), int(fn.Body.End() - file.FileStart)}
			}
			names := map[string]bool{}
			addMentions(names, decl, false)
			d.Mentions = slices.Collect(maps.Keys(names))
			all = append(all, d)
		}
	}
	all = append(all, declaration{Mentions: slices.Collect(maps.Keys(elsewhere))})
	record(l.cache, key, all)
	return all
}

// nameOf gives no name to what is always read: variables, groups, and a generic function, which cannot go without its body.
func nameOf(decl ast.Decl) (d declaration) {
	switch decl := decl.(type) {
	case *ast.GenDecl:
		if decl.Tok == token.TYPE && len(decl.Specs) == 1 {
			d.Name = decl.Specs[0].(*ast.TypeSpec).Name.Name
		}
	case *ast.FuncDecl:
		if decl.Type.TypeParams == nil {
			d.Name = decl.Name.Name
		}
		if decl.Recv.NumFields() == 1 {
			d.Type, _, _ = strings.Cut(strings.Trim(types.ExprString(decl.Recv.List[0].Type), "(*)"), "[")
		}
	}
	return d
}

func addMentions(set map[string]bool, code ast.Node, onlyInterfaces bool) {
	ast.Inspect(code, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.InterfaceType:
			addMentions(set, n.Methods, false)
			return false
		case *ast.Ident:
			if !onlyInterfaces {
				set[n.Name] = true
			}
		case *ast.BasicLit: // as in MethodByName("Run")
			if name := strings.Trim(n.Value, "\"`"); !onlyInterfaces && token.IsExported(name) && token.IsIdentifier(name) {
				set[name] = true
			}
		}
		return true
	})
}

// withoutUnused returns the package's files with blanks in place of the unused bodies.
// Cutting them from the syntax instead would leave the heap full of holes.
func (u *unit) withoutUnused(sources []source) []source {
	sources = slices.Clone(sources)
	for _, body := range u.unused {
		s := &sources[body.File]
		if !s.isShortened {
			s.content, s.isShortened = slices.Clone(s.content), true
		}
		for i := body.Start; i < body.End; i++ {
			if s.content[i] != '\n' {
				s.content[i] = ' '
			}
		}
	}
	return sources
}
