package edit

import (
	"bytes"
	"go/ast"
	"go/token"
	"path"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// addImport returns the edits that import a package under a name.
//
// Drivers merge the edits of several fixes, and keep different insertions at one
// offset in no useful order. So each import is one insertion that stands alone,
// and the parentheses around a lone import go at offsets of their own.
func addImport(pass *analysis.Pass, file *ast.File, name, importPath string) []analysis.TextEdit {
	l := newLayout(pass, file)
	text := strconv.Quote(importPath)
	if name != path.Base(importPath) {
		text = name + " " + text
	}

	decl, near := closestImport(file, importPath)
	if near == nil {
		if end, _, ok := l.restOfLine(file.Name.End()); ok {
			return []analysis.TextEdit{Insert(end, "\n\nimport "+text)}
		}
		return []analysis.TextEdit{Insert(file.Name.End(), "; import "+text)}
	}

	before, gap := importPath < pathOf(near), ""
	if isStandard(importPath) != isStandard(pathOf(near)) {
		before, gap = isStandard(importPath), "\n" // a group of its own
	}
	end, nextLine, endsLine := l.restOfLine(near.End())

	if !decl.Lparen.IsValid() {
		keywordEnd := decl.TokPos + token.Pos(len("import"))
		open := ReplaceRange(keywordEnd, near.Pos(), " (\n\t")
		if HasComment(file, keywordEnd, near.Pos()) {
			open = Insert(keywordEnd, " (")
		}
		switch {
		case !endsLine:
			return []analysis.TextEdit{open, Insert(near.Pos(), text+"\n\t"), Insert(near.End(), "\n)")}
		case before:
			return []analysis.TextEdit{open, Insert(near.Pos(), text+"\n"+gap+"\t"), Insert(nextLine, ")\n")}
		default:
			return []analysis.TextEdit{open, Insert(end, "\n"+gap+"\t"+text), Insert(nextLine, ")\n")}
		}
	}

	first := near.Pos()
	if near.Doc != nil {
		first = near.Doc.Pos()
	}
	start, indent, startsLine := l.startOfLine(first)
	switch {
	case !startsLine || !endsLine:
		return []analysis.TextEdit{Insert(near.Pos(), text+"; ")}
	case before:
		return []analysis.TextEdit{Insert(start, indent+text+"\n"+gap)}
	default:
		return []analysis.TextEdit{Insert(nextLine, gap+indent+text+"\n")}
	}
}

// closestImport finds the import beside which importPath belongs: among those
// most like it, the last that sorts before it, or else the first.
func closestImport(file *ast.File, importPath string) (decl *ast.GenDecl, near *ast.ImportSpec) {
	best := -1
	for _, d := range file.Decls {
		imports, ok := d.(*ast.GenDecl)
		if !ok || imports.Tok != token.IMPORT {
			break
		}
		for _, spec := range imports.Specs {
			spec := spec.(*ast.ImportSpec)
			likeness := likeness(importPath, pathOf(spec))
			precedes := pathOf(spec) <= importPath
			if likeness == 0 {
				precedes = isStandard(pathOf(spec))
			}
			if likeness > best || likeness == best && precedes {
				best, decl, near = likeness, imports, spec
			}
		}
	}
	return decl, near
}

// likeness is 0 if only one path is in the standard library, and otherwise
// grows with the leading elements that they share.
func likeness(a, b string) int {
	if isStandard(a) != isStandard(b) {
		return 0
	}
	shared := 0
	as, bs := strings.Split(a, "/"), strings.Split(b, "/")
	for shared < min(len(as), len(bs)) && as[shared] == bs[shared] {
		shared++
	}
	return 1 + shared
}

func isStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(first, ".")
}

func pathOf(spec *ast.ImportSpec) string {
	importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return importPath
}

// A layout answers questions about the lines of a file.
type layout struct {
	tokens  *token.File
	content []byte // nil if the file cannot be read
}

func newLayout(pass *analysis.Pass, file *ast.File) layout {
	tokens := pass.Fset.File(file.FileStart)
	return layout{tokens, source(pass, tokens)}
}

// startOfLine reports whether only an indent precedes pos on its line.
func (l layout) startOfLine(pos token.Pos) (start token.Pos, indent string, ok bool) {
	if l.content == nil {
		return token.NoPos, "", false
	}
	before := l.content[:l.tokens.Offset(pos)]
	indent = string(before[bytes.LastIndexByte(before, '\n')+1:])
	return pos - token.Pos(len(indent)), indent, strings.TrimSpace(indent) == ""
}

// restOfLine reports whether at most a line comment follows pos on its line. It
// returns where the line's text ends and where the next line starts.
func (l layout) restOfLine(pos token.Pos) (end, next token.Pos, ok bool) {
	if l.content == nil {
		return token.NoPos, token.NoPos, false
	}
	line, _, found := bytes.Cut(l.content[l.tokens.Offset(pos):], []byte("\n"))
	rest := bytes.TrimSpace(line)
	end = pos + token.Pos(len(bytes.TrimSuffix(line, []byte("\r"))))
	return end, pos + token.Pos(len(line)+1), found && (len(rest) == 0 || bytes.HasPrefix(rest, []byte("//")))
}
