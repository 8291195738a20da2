package fix

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/load"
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

// without deletes the imports at which any of the errors point.
func (h *header) without(unused []load.Error) string {
	source := h.source
	for i, spec := range slices.Backward(h.syntax.Imports) {
		from, to := h.tokens.Position(spec.Pos()), h.tokens.Position(spec.End())
		pointsHere := func(e load.Error) bool { return from.Line == e.Line && from.Column <= e.Column && e.Column < to.Column }
		if !slices.ContainsFunc(unused, pointsHere) {
			continue
		}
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
