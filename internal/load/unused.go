package load

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// A generator writes far more than a program uses. This file finds the generated functions that nothing
// can call, whose bodies are then not read. It goes by names alone, since it must decide before there are types.

// mentions are the names that the code of a package uses.
type mentions struct {
	// ByFunction holds those in the generated functions of each name, and Elsewhere the others.
	ByFunction map[string][]string
	Elsewhere  []string
}

// findUnused sets the unused functions of the packages that a command imports. Any other may be a library, whose callers are not in view.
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

	all := make(map[*unit]*mentions)
	for _, u := range l.graph.units {
		if u.needsBodies() {
			all[u] = new(mentions)
		}
	}
	forEach(slices.Collect(maps.Keys(all)), func(u *unit) {
		l.onCore(func() {
			if key := l.keyOf("mentions", u.content); !recall(l.cache, key, all[u]) {
				*all[u] = l.skim(u)
				record(l.cache, key, all[u])
			}
		})
	})
	isUsed := usedNames(all, func(u *unit) bool { return inCommand[u] || inCommand[u.withoutTests] })
	for u, m := range all {
		u.unused = slices.DeleteFunc(slices.Sorted(maps.Keys(m.ByFunction)), func(name string) bool { return isUsed[name] })
	}
}

// usedNames follows the mentions from all code but the generated functions of commands.
func usedNames(all map[*unit]*mentions, inCommand func(*unit) bool) map[string]bool {
	var queue []string
	byFunction := map[string][]string{}
	for u, m := range all {
		queue = append(queue, m.Elsewhere...)
		for function, names := range m.ByFunction {
			byFunction[function] = append(byFunction[function], names...)
			if !inCommand(u) || models.IsCalledImplicitly(function) {
				queue = append(queue, function)
			}
		}
	}
	isUsed := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if !isUsed[queue[0]] {
			isUsed[queue[0]], queue = true, append(queue, byFunction[queue[0]]...)
		}
	}
	return isUsed
}

// skim lists the mentions of a package. A dependency can only call the methods of its interfaces.
func (l *loader) skim(u *unit) mentions {
	const elsewhere = ""
	sets := map[string]map[string]bool{elsewhere: {}}
	for _, s := range l.sourcesOf(u)[:u.fileCount()] {
		file, _ := parser.ParseFile(token.NewFileSet(), "", s.content, parser.SkipObjectResolution|parser.ParseComments) // the errors show later
		isGenerated := u.own() && gosyntax.IsGenerated(file)
		for _, decl := range file.Decls {
			owner := elsewhere
			if fn, ok := decl.(*ast.FuncDecl); ok && isGenerated && isDroppable(fn) {
				owner = fn.Name.Name
			}
			if sets[owner] == nil {
				sets[owner] = map[string]bool{}
			}
			addMentions(sets[owner], decl, !u.own())
		}
	}
	m := mentions{ByFunction: map[string][]string{}, Elsewhere: slices.Collect(maps.Keys(sets[elsewhere]))}
	for owner, set := range sets {
		if owner != elsewhere {
			m.ByFunction[owner] = slices.Collect(maps.Keys(set))
		}
	}
	return m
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

// isDroppable is false for a generic function, which must have a body.
func isDroppable(fn *ast.FuncDecl) bool { return fn.Type.TypeParams == nil }

// dropUnused takes the bodies of the unused functions out of the package's generated files, and returns those files.
func (u *unit) dropUnused(files []*ast.File) (shortened []*ast.File) {
	for _, file := range files {
		if len(u.unused) == 0 || !gosyntax.IsGenerated(file) {
			continue
		}
		shortened = append(shortened, file)
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && isDroppable(fn) {
				if _, isUnused := slices.BinarySearch(u.unused, fn.Name.Name); isUnused {
					fn.Body = nil
				}
			}
		}
	}
	return shortened
}
