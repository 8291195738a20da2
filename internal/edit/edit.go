// Package edit builds the text edits of fixes, and names a symbol at a position
// with the import that it needs.
package edit

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/format"
	"go/token"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/tools/go/analysis"
)

// Replace puts text in the place of r.
func Replace(r analysis.Range, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: r.Pos(), End: r.End(), NewText: []byte(text)}
}

// ReplaceRange puts text in the place of [pos, end).
func ReplaceRange(pos, end token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: pos, End: end, NewText: []byte(text)}
}

// Insert adds text at pos.
func Insert(pos token.Pos, text string) analysis.TextEdit { return ReplaceRange(pos, pos, text) }

// Delete removes [pos, end).
func Delete(pos, end token.Pos) analysis.TextEdit { return analysis.TextEdit{Pos: pos, End: end} }

// Unique drops repeated edits. Drivers merge equal edits of different fixes, but
// not those within one fix, as two calls of [Qualify] can produce.
func Unique(edits []analysis.TextEdit) []analysis.TextEdit {
	type key struct {
		pos, end token.Pos
		text     string
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(slices.Clone(edits), func(e analysis.TextEdit) bool {
		k := key{e.Pos, e.End, string(e.NewText)}
		repeated := seen[k]
		seen[k] = true
		return repeated
	})
}

// Compare orders edits as drivers apply them.
func Compare(a, b analysis.TextEdit) int {
	return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End))
}

// Text returns the source of a node as it is written. If the file cannot be
// read, as with cgo's copies under some drivers, it prints the node.
func Text(pass *analysis.Pass, node ast.Node) string {
	tokens := pass.Fset.File(node.Pos())
	if content := source(pass, tokens); content != nil {
		return string(content[tokens.Offset(node.Pos()):tokens.Offset(node.End())])
	}
	var printed strings.Builder
	if err := format.Node(&printed, pass.Fset, node); err != nil {
		return ""
	}
	return printed.String()
}

// source returns the content of a file, or nil if it is not what was parsed.
func source(pass *analysis.Pass, tokens *token.File) []byte {
	content, err := pass.ReadFile(tokens.Name())
	if err != nil || len(content) != tokens.Size() {
		return nil
	}
	return content
}

// HasComment reports whether a comment overlaps [pos, end), so that a fix can
// avoid deleting it.
func HasComment(file *ast.File, pos, end token.Pos) bool {
	first := sort.Search(len(file.Comments), func(i int) bool { return file.Comments[i].End() > pos })
	return pos < end && first < len(file.Comments) && file.Comments[first].Pos() < end
}

func fileAt(pass *analysis.Pass, pos token.Pos) *ast.File {
	return pass.Files[slices.IndexFunc(pass.Files, func(f *ast.File) bool { return f.FileStart <= pos && pos <= f.FileEnd })]
}

// Spaced keeps what an edit leaves apart from a keyword before it, as in return(x).
func Spaced(pass *analysis.Pass, edits []analysis.TextEdit) []analysis.TextEdit {
	for i, e := range edits {
		tokens := pass.Fset.File(e.Pos)
		content := source(pass, tokens)
		before := content[:min(len(content), tokens.Offset(e.Pos))]
		previous := before[len(bytes.TrimRightFunc(before, unicode.IsLetter)):]
		first, _ := utf8.DecodeRune(e.NewText)
		deletes := len(e.NewText) == 0 && e.Pos < e.End
		if token.IsKeyword(string(previous)) && (deletes || token.IsIdentifier(string(first))) {
			edits[i].NewText = slices.Concat([]byte(" "), e.NewText)
		}
	}
	return edits
}
