package edit

import (
	"bytes"
	"go/ast"
	"go/token"
	"path"
	"slices"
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

// RemoveImport returns the edits that remove an import and keep its comments.
// They fit with others, which may add imports beside it.
func RemoveImport(pass *analysis.Pass, spec *ast.ImportSpec, others []analysis.TextEdit) []analysis.TextEdit {
	file := fileAt(pass, spec.Pos())
	decl := file.Decls[slices.IndexFunc(file.Decls, func(d ast.Decl) bool { return spec.End() <= d.End() })].(*ast.GenDecl)
	var gone ast.Node = spec
	if !decl.Lparen.IsValid() && !slices.ContainsFunc(others, func(e analysis.TextEdit) bool { return decl.Pos() < e.Pos && e.Pos <= spec.Pos() }) {
		gone = decl // no other edit puts it in parentheses
	}

	l := newLayout(pass, file)
	start, _, startsLine := l.startOfLine(gone.Pos())
	end, nextLine, endsLine := l.restOfLine(gone.End())
	switch {
	case HasComment(file, gone.Pos(), gone.End()):
		return nil
	case startsLine && endsLine && !HasComment(file, gone.End(), end) &&
		!slices.ContainsFunc(others, func(e analysis.TextEdit) bool { return start < e.End && e.Pos < nextLine }):
		return []analysis.TextEdit{Delete(start, nextLine)}
	case gone == spec && !decl.Lparen.IsValid():
		return []analysis.TextEdit{Delete(spec.Pos(), spec.End())}
	}
	// A semicolon left on its own would not parse.
	return []analysis.TextEdit{Delete(gone.Pos(), l.pastSemicolon(gone.End()))}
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

// pastSemicolon returns the end of a semicolon that follows pos on its line, or pos.
func (l layout) pastSemicolon(pos token.Pos) token.Pos {
	rest := l.content[min(len(l.content), l.tokens.Offset(pos)):]
	if after, ok := bytes.CutPrefix(bytes.TrimLeft(rest, " \t"), []byte(";")); ok {
		return pos + token.Pos(len(rest)-len(after))
	}
	return pos
}
