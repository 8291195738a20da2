package fix

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// A header is the part of a file up to the end of its imports.
type header struct {
	source string
	syntax *ast.File
	tokens *token.File
}

func parseHeader(source string) (*header, error) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, "", source, parser.ImportsOnly|parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	return &header{source, syntax, fset.File(syntax.FileStart)}, nil
}

// end returns the offset just past the line that ends the imports, or the package clause if there are none.
func (h *header) end() int {
	last := h.syntax.Name.End()
	if n := len(h.syntax.Decls); n > 0 {
		last = h.syntax.Decls[n-1].End()
	}
	return min(lineAfter(h.source, h.tokens.Offset(last)), len(h.source)) + 1
}

// importAt returns the index of the import at a line and column, or -1.
func (h *header) importAt(line, column int) int {
	return slices.IndexFunc(h.syntax.Imports, func(spec *ast.ImportSpec) bool {
		from, to := h.tokens.Position(spec.Pos()), h.tokens.Position(spec.End())
		return from.Line == line && from.Column <= column && column < to.Column
	})
}

// without deletes the imports with the given indexes. It deletes tokens only, so comments stay.
func (h *header) without(indexes []int) string {
	var doomed []edit
	remove := func(pos token.Pos, length int) {
		if pos.IsValid() {
			doomed = append(doomed, edit{start: h.tokens.Offset(pos), end: h.tokens.Offset(pos) + length})
		}
	}
	index := 0
	for _, decl := range h.syntax.Decls {
		decl := decl.(*ast.GenDecl)
		removed := 0
		for _, spec := range decl.Specs {
			if spec := spec.(*ast.ImportSpec); slices.Contains(indexes, index) {
				if spec.Name != nil {
					remove(spec.Name.Pos(), len(spec.Name.Name))
				}
				remove(spec.Path.Pos(), len(spec.Path.Value))
				removed++
			}
			index++
		}
		if removed > 0 && removed == len(decl.Specs) {
			remove(decl.TokPos, len("import"))
			remove(decl.Lparen, 1)
			remove(decl.Rparen, 1)
		}
	}
	slices.SortFunc(doomed, compareEdits)
	source := h.source
	for _, e := range slices.Backward(doomed) {
		source = deleteToken(source, e.start, e.end)
	}
	return source
}

// deleteToken deletes source[start:end] with the semicolon and the spaces
// after it, and with its line if nothing else is there.
func deleteToken(source string, start, end int) string {
	rest := strings.TrimLeft(source[end:], " \t")
	rest = strings.TrimLeft(strings.TrimPrefix(rest, ";"), " \t")
	lineStart := strings.LastIndexByte(source[:start], '\n') + 1
	restOfLine, below, _ := strings.Cut(rest, "\n")
	switch {
	case !isBlank(restOfLine):
		return source[:start] + rest
	case !isBlank(source[lineStart:start]):
		return strings.TrimRight(source[:start], " \t") + rest
	}

	// A group of imports that is gone takes one of the blank lines around it along.
	above := source[:lineStart]
	previousStart := strings.LastIndexByte(strings.TrimSuffix(above, "\n"), '\n') + 1
	previous := strings.TrimSpace(above[previousStart:])
	next, further, _ := strings.Cut(below, "\n")
	switch {
	case isBlank(next) && (previous == "" || strings.HasPrefix(previous, "import") && strings.HasSuffix(previous, "(")):
		return above + further
	case previous == "" && strings.TrimSpace(next) == ")":
		return above[:previousStart] + below
	}
	return above + below
}

// hasGroup reports whether any imports stand in parentheses.
func (h *header) hasGroup() bool {
	return slices.ContainsFunc(h.syntax.Decls, func(decl ast.Decl) bool { return decl.(*ast.GenDecl).Lparen.IsValid() })
}

// ungrouped drops the parentheses that hold one import and no comment.
func (h *header) ungrouped() string {
	var edits []edit
	for _, decl := range h.syntax.Decls {
		decl := decl.(*ast.GenDecl)
		if !decl.Lparen.IsValid() || len(decl.Specs) != 1 {
			continue
		}
		spec := h.source[h.tokens.Offset(decl.Specs[0].Pos()):h.tokens.Offset(decl.Specs[0].End())]
		opening, closing := h.tokens.Offset(decl.Lparen), h.tokens.Offset(decl.Rparen)
		if strings.TrimSpace(h.source[opening+1:closing]) == spec {
			edits = append(edits, edit{opening, closing + 1, spec})
		}
	}
	return apply(h.source, edits)
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// lineAfter returns the offset of the line below the one around offset.
func lineAfter(source string, offset int) int {
	line, _, _ := strings.Cut(source[offset:], "\n")
	return offset + len(line) + 1
}
