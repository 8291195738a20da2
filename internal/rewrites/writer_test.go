package rewrites_test

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/packages"
)

// A rewrite returns the parts to write in place of a node, or nil to leave it.
type rewrite func(*writer, inspector.Cursor) parts

// parts are strings, nodes and spans of the file, and further parts. The nodes are rewritten in turn.
type parts []any

type span struct{ from, to token.Pos }

// An insertion is new text that counts as standing at a position. A plain string stands at the node that is being replaced.
type insertion struct {
	text string
	at   token.Pos
}

// A writer rewrites one file, and remembers where each byte came from.
type writer struct {
	*types.Info
	pkg     *types.Package
	file    *ast.File
	fset    *token.FileSet
	tokens  *token.File
	path    string
	source  []byte
	root    inspector.Cursor
	rewrite rewrite
	// isWhole is whether all files of the package are rewritten.
	isWhole bool

	out     []byte
	origins []token.Pos
	applied int
	// open holds the nodes that are being replaced, and declarations what goes to the end of the file.
	open         []ast.Node
	declarations []declaration
}

type declaration struct {
	parts
	from ast.Node
}

func rewritten(t *testing.T, pkg *packages.Package, file *ast.File, r rewrite) *writer {
	t.Helper()
	w := &writer{Info: pkg.TypesInfo, pkg: pkg.Types, file: file, fset: pkg.Fset, tokens: pkg.Fset.File(file.FileStart), rewrite: r, isWhole: len(pkg.Syntax) == len(pkg.GoFiles)}
	w.path, w.source = w.tokens.Name(), read(t, w.tokens.Name())
	w.root = inspector.New([]*ast.File{file}).Root()
	w.span(file.FileStart, file.FileEnd)
	for i := 0; i < len(w.declarations); i++ {
		w.open = []ast.Node{w.declarations[i].from}
		w.write(parts{"\n", w.declarations[i].parts, "\n"})
	}
	return w
}

func (w *writer) write(part any) {
	switch part := part.(type) {
	case string:
		w.write(insertion{part, w.open[len(w.open)-1].Pos()})
	case insertion:
		w.out, w.origins = append(w.out, part.text...), append(w.origins, slices.Repeat([]token.Pos{part.at}, len(part.text))...)
	case span:
		w.span(part.from, part.to)
	case ast.Node:
		w.span(part.Pos(), part.End())
	case parts:
		for _, each := range part {
			w.write(each)
		}
	}
}

// span copies a range, with the outermost nodes in it that the rewrite accepts replaced.
func (w *writer) span(from, to token.Pos) {
	copyUpTo := func(end token.Pos) {
		for ; from < end; from++ {
			w.out, w.origins = append(w.out, w.source[w.tokens.Offset(from)]), append(w.origins, from)
		}
	}
	w.root.Inspect(nil, func(at inspector.Cursor) bool {
		n := at.Node()
		if n.Pos() < from || n.End() > to || slices.Contains(w.open, n) {
			return n.Pos() < to && from < n.End()
		}
		replacement := w.rewrite(w, at)
		if replacement == nil {
			return true
		}
		copyUpTo(n.Pos())
		w.open = append(w.open, n)
		w.write(replacement)
		w.open, w.applied, from = w.open[:len(w.open)-1], w.applied+1, n.End()
		return false
	})
	copyUpTo(to)
}

func (w *writer) originalLine(line, column int) int {
	offset := column - 1
	for _, before := range bytes.SplitAfter(w.out, []byte("\n"))[:line-1] {
		offset += len(before)
	}
	return w.tokens.Line(w.origins[offset])
}

// name returns a name that no other node of the package gets.
func (w *writer) name(prefix string, n ast.Node) string { return fmt.Sprint(prefix, int(n.Pos())) }

// spell returns a type as a declaration at the end of the file can name it.
func (w *writer) spell(t types.Type) (text string, ok bool) {
	text = types.TypeString(types.Default(t), func(pkg *types.Package) string {
		for _, spec := range w.file.Imports {
			if name := w.PkgNameOf(spec); name.Imported() == pkg && name.Name() != "." {
				return name.Name()
			}
		}
		if pkg == w.pkg {
			return ""
		}
		return "not imported"
	})
	named, err := types.Eval(w.fset, w.pkg, w.file.Name.Pos(), text)
	return text, err == nil && named.IsType()
}

// extract moves an expression into a new function of its local variables, and returns the call. It is nil if there can be none.
func (w *writer) extract(expr ast.Expr) parts {
	var names, params, results []string
	for n := range ast.Preorder(expr) {
		id, _ := n.(*ast.Ident)
		obj := w.Uses[id]
		if obj == nil || obj.Pkg() == nil || obj.Parent() == nil || obj.Parent() == obj.Pkg().Scope() || obj.Parent().Parent() == w.pkg.Scope() {
			continue
		}
		t, ok := w.spell(obj.Type())
		if _, isVariable := obj.(*types.Var); !isVariable || !ok {
			return nil
		}
		if !slices.Contains(names, id.Name) {
			names, params = append(names, id.Name), append(params, id.Name+" "+t)
		}
	}
	tuple, ok := w.TypeOf(expr).(*types.Tuple)
	if !ok {
		tuple = types.NewTuple(types.NewParam(0, nil, "", w.TypeOf(expr)))
	}
	for result := range tuple.Variables() {
		t, ok := w.spell(result.Type())
		if !ok {
			return nil
		}
		results = append(results, t)
	}
	name := w.name("fn", expr)
	header := fmt.Sprintf("func %s(%s) (%s) { return ", name, strings.Join(params, ", "), strings.Join(results, ", "))
	w.declarations = append(w.declarations, declaration{parts{header, expr, " }"}, expr})
	return parts{" " + name + "(" + strings.Join(names, ", ") + ")"}
}

// has reports whether a node of type N that is accepted lies below root.
func has[N ast.Node](root ast.Node, accept func(N) bool) bool {
	for n := range ast.Preorder(root) {
		if n, ok := n.(N); ok && (accept == nil || accept(n)) {
			return true
		}
	}
	return false
}

func inside(block *ast.BlockStmt) span { return span{block.Lbrace + 1, block.Rbrace} }

// optional returns a statement that may be nil, with its semicolon.
func optional(stmt ast.Stmt) parts {
	if stmt == nil {
		return parts{}
	}
	return parts{stmt, "; "}
}
