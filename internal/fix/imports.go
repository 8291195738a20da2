package fix

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/edit"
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

// end returns the start of the line below the imports, or below the package clause if there are none.
func (h *header) end() token.Pos {
	last := h.syntax.Name.End()
	if n := len(h.syntax.Decls); n > 0 {
		last = h.syntax.Decls[n-1].End()
	}
	restOfLine, _, _ := strings.Cut(h.source[h.tokens.Offset(last):], "\n")
	return last + token.Pos(len(restOfLine)+1)
}

// importAt returns the index of the import at a line and column, or -1.
func (h *header) importAt(line, column int) int {
	return slices.IndexFunc(h.syntax.Imports, func(spec *ast.ImportSpec) bool {
		from, to := h.tokens.Position(spec.Pos()), h.tokens.Position(spec.End())
		return from.Line == line && from.Column <= column && column < to.Column
	})
}

// without deletes the imports with the given indexes.
func (h *header) without(indexes []int) string {
	source := h.source
	for _, i := range slices.Backward(slices.Compact(slices.Sorted(slices.Values(indexes)))) {
		if h, err := parseHeader(source); err == nil {
			source = apply(source, edit.RemoveImport(h.syntax, source, h.syntax.Imports[i], nil))
		}
	}
	return source
}

// hasGroup reports whether any imports stand in parentheses.
func (h *header) hasGroup() bool {
	return slices.ContainsFunc(h.syntax.Decls, func(decl ast.Decl) bool { return decl.(*ast.GenDecl).Lparen.IsValid() })
}

// ungrouped drops the parentheses that hold one import and no comment.
func (h *header) ungrouped() string {
	var edits edit.Set
	for _, decl := range h.syntax.Decls {
		decl := decl.(*ast.GenDecl)
		if !decl.Lparen.IsValid() || len(decl.Specs) != 1 {
			continue
		}
		spec := h.source[h.tokens.Offset(decl.Specs[0].Pos()):h.tokens.Offset(decl.Specs[0].End())]
		opening, closing := h.tokens.Offset(decl.Lparen), h.tokens.Offset(decl.Rparen)
		if strings.TrimSpace(h.source[opening+1:closing]) == spec {
			edits = append(edits, edit.ReplaceRange(decl.Lparen, decl.Rparen+1, spec))
		}
	}
	return apply(h.source, edits)
}
