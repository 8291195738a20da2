package unclassified

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A writer gathers the edits of one fix, and spells them for the user's Genkit.
type writer struct {
	pass *check.Pass
	call *ast.CallExpr
	// prefix is that of package status, or of package core if there is none.
	prefix    string
	hasStatus bool
	edits     []analysis.TextEdit
}

func newWriter(pass *check.Pass, call *ast.CallExpr) *writer {
	api := pass.Flow.Genkit
	w := &writer{pass: pass, call: call, hasStatus: api.HasStatus}
	path := api.Module + "/" + genkit.CorePackage
	if api.HasStatus {
		path = api.StatusPath()
	}
	w.prefix, w.edits = edit.Qualify(pass.Pass, call.Pos(), path, w.constructor())
	return w
}

func (w *writer) fix(isWritten bool) *check.Fix {
	switch {
	case !isWritten:
		return nil
	case w.hasStatus:
		return &check.Fix{Message: "Classify the error with status.Errorf", Edits: w.edits}
	}
	return &check.Fix{Message: "Classify the error with core.NewError", Edits: w.edits}
}

func (w *writer) constructor() string {
	if w.hasStatus {
		return w.prefix + "Errorf"
	}
	return w.prefix + "NewError"
}

// constant spells a status as the constructor takes it.
func (w *writer) constant(s codes.Status) string {
	if w.hasStatus {
		return w.prefix + s.SentinelName()
	}
	return w.prefix + s.String()
}

// named does the same for an expression that gives the name of a status.
func (w *writer) named(name string) string {
	if w.hasStatus {
		return w.prefix + "Base(" + name + ")"
	}
	return name
}

// wrapVerb is the verb under which the constructor wraps an error. core.NewError has no %w, and wraps its last error.
func (w *writer) wrapVerb() string {
	if w.hasStatus {
		return "%w"
	}
	return "%v"
}

// withoutWrapVerb spells a format for core.NewError, if that would wrap the same operand.
func (w *writer) withoutWrapVerb(message []ast.Expr) (format string, ok bool) {
	literal, ok := message[0].(*ast.BasicLit)
	if !ok {
		return "", false
	}
	operands := message[1:]
	isError := func(x ast.Expr) bool { return gotype.IsError(w.pass.TypesInfo.TypeOf(x)) }
	format = literal.Value
	for _, verb := range fmtverb.Parse(format, len(operands)).Verbs {
		if verb.Char != 'w' {
			continue
		}
		if verb.Operand < 0 || slices.ContainsFunc(operands[verb.Operand+1:], isError) {
			return "", false
		}
		format = format[:verb.End-1] + "v" + format[verb.End:]
	}
	return format, true
}

// statement returns the return or the assignment that the call is a value of, if a declaration can stand before it.
func (w *writer) statement() ast.Stmt {
	if w.pass.Proof.HasGoto(w.call) {
		return nil // it may not jump over a declaration
	}
	cursor := w.pass.Cursor(w.call)
	if kind := cursor.ParentEdgeKind(); kind != edge.ReturnStmt_Results && kind != edge.AssignStmt_Rhs {
		return nil
	}
	if kind := cursor.Parent().ParentEdgeKind(); kind != edge.BlockStmt_List && kind != edge.CaseClause_Body {
		return nil
	}
	return cursor.Parent().Node().(ast.Stmt)
}

// insertBefore puts lines before a statement, indented as it is.
func (w *writer) insertBefore(stmt ast.Stmt, lines ...string) {
	w.edits = append(w.edits, edit.InsertLines(w.pass.Pass, stmt.Pos(), lines))
}
