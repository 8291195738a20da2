package edit

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// RemoveImport returns the edits that remove an import from a file with the given
// source. They delete tokens only, so comments stay, and they keep clear of others.
func RemoveImport(file *ast.File, source string, spec *ast.ImportSpec, others Set) Set {
	decl := DeclOf(file, spec)
	offset := func(pos token.Pos) int { return int(pos - file.FileStart) }
	var doomed []span
	remove := func(pos token.Pos, text string) {
		next := span{offset(pos), offset(pos) + len(text)}
		if last := len(doomed) - 1; last >= 0 && strings.Trim(source[doomed[last].end:next.start], " \t\r\n;") == "" {
			doomed[last].end = next.end
		} else {
			doomed = append(doomed, next)
		}
	}
	isWhole := len(decl.Specs) == 1 && !others.Touches(decl)
	if isWhole {
		remove(decl.TokPos, "import")
	}
	if isWhole && decl.Lparen.IsValid() {
		remove(decl.Lparen, "(")
	}
	if spec.Name != nil {
		remove(spec.Name.Pos(), spec.Name.Name)
	}
	remove(spec.Path.Pos(), spec.Path.Value)
	if isWhole && decl.Rparen.IsValid() {
		remove(decl.Rparen, ")")
	}

	var edits Set
	for _, tokens := range doomed {
		for _, s := range tokens.widenings(source) {
			if e := Delete(file.FileStart+token.Pos(s.start), file.FileStart+token.Pos(s.end)); !others.Conflicts(e) && !edits.Conflicts(e) {
				edits.Add(e)
				break
			}
		}
	}
	return edits
}

// DeclOf returns the declaration that holds an import.
func DeclOf(file *ast.File, spec *ast.ImportSpec) *ast.GenDecl {
	return file.Decls[slices.IndexFunc(file.Decls, func(d ast.Decl) bool { return spec.End() <= d.End() })].(*ast.GenDecl)
}

// A span is a range of offsets.
type span struct{ start, end int }

// widenings lists what to delete with the tokens in s, from the tidiest to the least that parses.
func (s span) widenings(source string) []span {
	rest := strings.TrimLeft(source[s.end:], " \t")
	rest = strings.TrimLeft(strings.TrimPrefix(rest, ";"), " \t")
	end := len(source) - len(rest)
	lineStart := strings.LastIndexByte(source[:s.start], '\n') + 1
	restOfLine, below, _ := strings.Cut(rest, "\n")
	least := []span{{s.start, end}, s}
	switch {
	case !isBlank(restOfLine):
		return least
	case !isBlank(source[lineStart:s.start]):
		return append([]span{{len(strings.TrimRight(source[:s.start], " \t")), end}}, least...)
	}

	// A group of imports that is gone takes one of the blank lines around it along.
	line := span{lineStart, len(source) - len(below)}
	previousStart := strings.LastIndexByte(strings.TrimSuffix(source[:lineStart], "\n"), '\n') + 1
	previous := strings.TrimSpace(source[previousStart:lineStart])
	next, further, _ := strings.Cut(below, "\n")
	widest := line
	switch {
	case isBlank(next) && (previous == "" || strings.HasPrefix(previous, "import") && strings.HasSuffix(previous, "(")):
		widest.end = len(source) - len(further)
	case previous == "" && strings.TrimSpace(next) == ")":
		widest.start = previousStart
	}
	return append([]span{widest, line}, least...)
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
