package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// offer returns the edits of a fix as drivers get them, or nil if the result
// might not compile. These rules hold for the fixes of every check.
func (p *Pass) offer(file *sourceFile, fix *Fix) []analysis.TextEdit {
	if fix == nil || !file.editable() {
		return nil
	}
	edits := edit.Unique(fix.Edits)
	var removed []*ast.Ident
	for _, e := range edits {
		removed = append(removed, file.namesIn(e.Pos, e.End)...)
	}
	if slices.ContainsFunc(removed, func(id *ast.Ident) bool {
		return p.isDotImported(id) || p.isLabel(id) || !fix.KeepsUses && p.losesUse(id, removed, edits)
	}) {
		return nil
	}
	return edit.Spaced(p.Pass, edits)
}

// isDotImported reports whether id comes from a dot import, which go vet and go fix leave behind unused.
func (p *Pass) isDotImported(id *ast.Ident) bool {
	obj := p.TypesInfo.Uses[id]
	return gotype.IsGlobal(obj) && obj.Pkg() != p.Pkg && !p.isQualified(id)
}

// isLabel reports whether id names a label, which may be left unused.
func (p *Pass) isLabel(id *ast.Ident) bool {
	_, ok := p.TypesInfo.Uses[id].(*types.Label)
	return ok
}

func (p *Pass) isQualified(id *ast.Ident) bool {
	selector, ok := p.Cursor(id).Parent().Node().(*ast.SelectorExpr)
	return ok && selector.Sel == id
}

var word = regexp.MustCompile(`[\pL\pN_]+`)

// losesUse reports whether edits remove a use of a local variable, which may be its last.
func (p *Pass) losesUse(id *ast.Ident, removed []*ast.Ident, edits []analysis.TextEdit) bool {
	v, ok := p.TypesInfo.Uses[id].(*types.Var)
	return ok && v.Kind() == types.LocalVar &&
		!slices.ContainsFunc(removed, func(other *ast.Ident) bool { return p.TypesInfo.Defs[other] == v }) &&
		!slices.ContainsFunc(edits, func(e analysis.TextEdit) bool {
			return slices.Contains(word.FindAllString(string(e.NewText), -1), id.Name)
		})
}

// namesIn returns the identifiers that start in [pos, end).
func (f *sourceFile) namesIn(pos, end token.Pos) []*ast.Ident {
	names := f.names()
	search := func(pos token.Pos) int {
		i, _ := slices.BinarySearchFunc(names, pos, func(id *ast.Ident, pos token.Pos) int { return int(id.Pos() - pos) })
		return i
	}
	return names[search(pos):search(max(pos, end))]
}

func findNames(file *ast.File) (names []*ast.Ident) {
	for node := range ast.Preorder(file) {
		if id, ok := node.(*ast.Ident); ok {
			names = append(names, id)
		}
	}
	return names
}
