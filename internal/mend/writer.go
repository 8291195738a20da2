// Package mend writes the code that fixes add: with the file's own names, logger and imports, and for the user's Genkit.
package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A Writer gathers the edits of one fix. Once something cannot be written, there is no fix.
type Writer struct {
	*check.Pass
	// Genkit is the one that the code is written for.
	Genkit genkit.API
	// at is where names are looked up.
	at token.Pos
	*draft
}

type draft struct {
	fix       check.Fix
	hasFailed bool
}

// New starts a fix at a node.
func New(pass *check.Pass, at analysis.Range) *Writer {
	return &Writer{Pass: pass, Genkit: pass.Flow.Genkit, at: at.Pos(), draft: new(draft)}
}

// At returns a writer for another place of the same fix.
func (w *Writer) At(node analysis.Range) *Writer {
	return &Writer{Pass: w.Pass, Genkit: w.Genkit, at: node.Pos(), draft: w.draft}
}

// Fix returns the fix, which is unsafe, or nil.
func (w *Writer) Fix(message string) *check.Fix {
	for i := 0; i < len(w.fix.Edits) && !w.hasFailed; i++ {
		e := &w.fix.Edits[i]
		w.cleanUp(e)
		w.Require(!slices.ContainsFunc(w.fix.Edits[:i], func(other analysis.TextEdit) bool {
			return other.Pos < e.End && e.Pos < other.End && (other.Pos != e.Pos || other.End != e.End)
		}))
	}
	if w.hasFailed || len(w.fix.Edits) == 0 {
		return nil
	}
	w.fix.Message = message
	return &w.fix
}

// Require gives the fix up unless a condition holds, and returns that.
func (w *Writer) Require(condition bool) bool {
	w.hasFailed = w.hasFailed || !condition
	return condition
}

// Need makes the fix depend on the whole program.
func (w *Writer) Need(need check.Need) { w.fix.Needs = append(w.fix.Needs, need) }

// KeepUses sets [check.Fix.KeepsUses].
func (w *Writer) KeepUses() { w.fix.KeepsUses = true }

// First joins the forms of a fix, of which the first that the program allows is taken. Any may be nil.
func First(forms ...*check.Fix) (first *check.Fix) {
	next := &first
	for _, *next = range forms {
		for *next != nil {
			next = &(*next).Else
		}
	}
	return first
}

// A Cursor is the place of a node in its file.
type Cursor = inspector.Cursor

// Text returns the source of a node.
func (w *Writer) Text(node ast.Node) string { return edit.Text(w.Pass.Pass, node) }

// Edit adds edits.
func (w *Writer) Edit(edits ...analysis.TextEdit) { w.fix.Edits = append(w.fix.Edits, edits...) }

// Replace puts text in the place of r.
func (w *Writer) Replace(r analysis.Range, text string) { w.ReplaceRange(r.Pos(), r.End(), text) }

// ReplaceRange puts text in the place of [pos, end), which must hold no comment.
func (w *Writer) ReplaceRange(pos, end token.Pos, text string) {
	w.Require(!edit.HasComment(w.File(check.Span{From: pos}), pos, end))
	w.Edit(edit.ReplaceRange(pos, end, text))
}

// Rewritten spells a copy of a node, with the edits that change makes in it.
func (w *Writer) Rewritten(node ast.Node, change func(*Writer)) string {
	scratch := w.scratch()
	change(scratch)
	w.Require(!scratch.hasFailed)
	text := w.Text(node)
	slices.SortStableFunc(scratch.fix.Edits, func(a, b analysis.TextEdit) int { return int(b.Pos - a.Pos) })
	for _, e := range scratch.fix.Edits {
		if e.Pos < node.Pos() || node.End() < e.Pos {
			w.Edit(e)
		} else {
			text = text[:e.Pos-node.Pos()] + string(e.NewText) + text[max(e.Pos, e.End)-node.Pos():]
		}
	}
	return text
}

// scratch returns a writer whose edits are not those of the fix.
func (w *Writer) scratch() *Writer {
	return &Writer{Pass: w.Pass, Genkit: w.Genkit, at: w.at, draft: new(draft)}
}

// Insert adds text at pos.
func (w *Writer) Insert(pos token.Pos, text string) { w.Edit(edit.Insert(pos, text)) }

// Enclose puts text around an expression.
func (w *Writer) Enclose(before string, x ast.Expr, after string) {
	w.Insert(x.Pos(), before)
	w.Insert(x.End(), after)
}

// Before puts lines above a statement of a block and its comments. stmt may be nil.
func (w *Writer) Before(stmt ast.Stmt, lines ...string) {
	if w.mayAddBeside(stmt) && len(lines) > 0 {
		w.Edit(edit.InsertLines(w.Pass.Pass, stmt.Pos(), lines))
	}
}

// After puts lines below a statement of a block. stmt may be nil.
func (w *Writer) After(stmt ast.Stmt, lines ...string) {
	if w.mayAddBeside(stmt) {
		w.Edit(edit.AppendLines(w.Pass.Pass, stmt, lines))
	}
}

// A goto may not jump over a declaration.
func (w *Writer) mayAddBeside(stmt ast.Stmt) bool {
	return w.Require(stmt != nil && w.InBlock(stmt) && !w.Proof.HasGoto(stmt))
}

// Remove deletes a statement of a block, with its line if that is then empty.
func (w *Writer) Remove(stmt ast.Stmt) {
	e := edit.DeleteLines(w.Pass.Pass, stmt)
	w.Require(w.InBlock(stmt))
	w.ReplaceRange(e.Pos, e.End, "")
}

// InBlock reports whether a statement is one of a list.
func (w *Writer) InBlock(stmt ast.Node) bool {
	switch stmt.(type) {
	case *ast.CaseClause, *ast.CommClause:
		return false
	}
	return slices.Contains([]edge.Kind{edge.BlockStmt_List, edge.CaseClause_Body, edge.CommClause_Body}, w.Cursor(stmt).ParentEdgeKind())
}

// StmtOf returns the statement of a block that evaluates a node once, or nil, as for the condition of a loop or of an else if.
func (w *Writer) StmtOf(node ast.Node) ast.Stmt {
	for at := range w.Cursor(node).Enclosing() {
		if w.InBlock(at.Node()) {
			return at.Node().(ast.Stmt)
		}
		switch at.ParentEdgeKind() {
		case edge.IfStmt_Else, edge.ForStmt_Cond, edge.ForStmt_Post, edge.CaseClause_List, edge.CommClause_Comm, edge.LabeledStmt_Stmt, edge.FuncLit_Body:
			return nil
		}
	}
	return nil
}

// Next returns the statement that follows one in its block, or nil.
func (w *Writer) Next(stmt ast.Stmt) ast.Stmt {
	if next, ok := w.Cursor(stmt).NextSibling(); ok && w.InBlock(stmt) {
		return next.Node().(ast.Stmt)
	}
	return nil
}

// Parent returns the node around another.
func (w *Writer) Parent(node ast.Node) ast.Node { return w.Cursor(node).Parent().Node() }

// Name spells a member of a package, and imports that if need be.
func (w *Writer) Name(importPath, member string) string {
	if importPath == "errors" && w.standsInForErrors(member) {
		return "errors." + member
	}
	return w.NameAs(importPath, path.Base(importPath), member)
}

// NameAs is [Writer.Name] for a package that is not called after the end of its path.
func (w *Writer) NameAs(importPath, name, member string) string {
	prefix, edits := edit.QualifyAs(w.Pass.Pass, w.at, importPath, name, member)
	w.Edit(edits...)
	return prefix + member
}

// standsInForErrors reports whether the file has another package called errors, with a member that does the same.
func (w *Writer) standsInForErrors(member string) bool {
	name, ok := w.Lookup("errors").(*types.PkgName)
	if !ok {
		return false
	}
	fn, _ := name.Imported().Scope().Lookup(member).(*types.Func)
	return models.RoleOf(fn) != models.NoRole
}

// Lookup returns what a name means here, or nil.
func (w *Writer) Lookup(name string) types.Object { return edit.Lookup(w.Pass.Pass, w.at, name) }

// IsFree reports whether a name that a statement declares for itself can be declared above it instead.
func (w *Writer) IsFree(stmt ast.Stmt, name string) bool {
	for at := range w.Cursor(stmt).Parent().Preorder((*ast.Ident)(nil)) {
		if id := at.Node().(*ast.Ident); id.Name == name && at.ParentEdgeKind() != edge.SelectorExpr_Sel && (id.Pos() < stmt.Pos() || id.Pos() > stmt.End()) {
			return false
		}
	}
	return w.At(stmt).Lookup(name) == nil
}

// TypeName spells a type.
func (w *Writer) TypeName(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == w.Pkg {
			return ""
		}
		w.Require(slices.Contains(w.Pkg.Imports(), pkg) && (gotype.Named(t) == nil || gotype.Named(t).Obj().Exported()))
		return strings.TrimSuffix(w.NameAs(pkg.Path(), pkg.Name(), "_"), "._")
	})
}

// HasGo reports whether the file may use what came with a version of Go, such as "go1.20".
func (w *Writer) HasGo(wanted string) bool {
	has := w.TypesInfo.FileVersions[w.File(check.Span{From: w.at})]
	return has == "" || version.Compare(has, wanted) >= 0
}

// If spells an if statement.
func If(condition string, body ...string) []string {
	return Block("if "+condition, body...)
}

// Block spells a statement that ends in a block.
func Block(head string, body ...string) []string {
	return slices.Concat([]string{head + " {"}, Indent(body...), []string{"}"})
}

// Indent moves lines to the right.
func Indent(lines ...string) []string {
	if len(lines) == 0 {
		return nil
	}
	return strings.Split("\t"+strings.Join(lines, "\n\t"), "\n")
}
