package outcome

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/mend"
)

// nilFix guards the pointer that is followed at a node.
//
//	if recipe == nil {
//		return "", errors.New("the model returned no result")
//	}
func nilFix(pass *check.Pass, at ast.Node, made domain.Step) *check.Fix {
	w := mend.New(pass, at)
	pointer := pointerAt(w, at, source.NodeOf(made))
	if pointer == nil {
		return nil
	}
	fail(w, at, pointer, w.Text(pointer)+" == nil", func(w *mend.Writer) string { return w.NewError("the model returned no result") })
	return w.Fix("Return an error if there is no result")
}

// pointerAt returns the variable or field that a node follows, or hands to a helper.
func pointerAt(w *mend.Writer, at, made ast.Node) ast.Expr {
	var candidates []ast.Expr
	switch at := at.(type) {
	case *ast.SelectorExpr:
		candidates = []ast.Expr{at.X}
	case *ast.StarExpr:
		candidates = []ast.Expr{at.X}
	case *ast.IndexExpr:
		candidates = []ast.Expr{at.X}
	case *ast.CallExpr:
		candidates = at.Args
		if method, ok := at.Fun.(*ast.SelectorExpr); ok {
			candidates = append([]ast.Expr{method.X}, candidates...)
		}
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(x ast.Expr) bool { return !mend.IsPlace(x) || w.Source(x) != made })
	}
	if len(candidates) != 1 || !mend.IsPlace(candidates[0]) || !gotype.IsPointer(w.TypesInfo.TypeOf(candidates[0])) {
		return nil
	}
	return candidates[0]
}

// fail makes a condition of a result a failure. If the branch for the call's error does more than return it, this one takes it too.
//
//	if err == nil && recipe == nil {
//		err = errors.New("the model returned no result")
//	}
//	if err != nil { … }
func fail(w *mend.Writer, use ast.Node, result ast.Expr, condition string, failure func(*mend.Writer) string) {
	check, err := checkOf(w, result)
	switch {
	case check == nil || len(check.Body.List) == 1 && w.Fails(check.Body.List[0]):
	case check.Init == nil && isNeededBelow(w, check, use, result):
		if strings.Contains(condition, "||") {
			condition = "(" + condition + ")"
		}
		w.Before(check, mend.If(err.Name+" == nil && "+condition, err.Name+" = "+failure(w.At(check)))...)
		return
	default:
		w.Require(w.Fails(mend.Last(check.Body)))
	}
	// if r, err := generate(); err == nil { … } else { … }
	for at := range w.Cursor(use).Enclosing((*ast.IfStmt)(nil)) {
		branch := at.Node().(*ast.IfStmt)
		if assignment, err := assignmentOf(w, result); assignment != nil && w.TestOf(assignment, err) == branch && w.ComparesWithNil(branch.Cond, err, token.EQL) {
			otherwise, _ := branch.Else.(*ast.BlockStmt)
			w.Require(otherwise == nil || w.Fails(mend.Last(otherwise)))
		}
	}
	guard(w, use, result, func(w *mend.Writer) []string { return mend.If(condition, w.Return(use, failure(w))) })
}

// isNeededBelow reports whether the code below the check of a call's error cannot do without its result.
func isNeededBelow(w *mend.Writer, check *ast.IfStmt, use ast.Node, result ast.Expr) bool {
	isCompared := func(at mend.Cursor) bool {
		comparison, ok := at.Parent().Node().(*ast.BinaryExpr)
		return ok && (comparison.Op == token.EQL || comparison.Op == token.NEQ)
	}
	return check.End() <= use.Pos() && w.Function(check) == w.Function(use) && !slices.ContainsFunc(w.Mentions(result), isCompared) && isOnEveryWay(w, check, result)
}

// guard puts a test of a result below the check of its call's error. If the code may do without the result, it goes above the use.
func guard(w *mend.Writer, use ast.Node, result ast.Expr, test func(*mend.Writer) []string) {
	stmt := w.StmtOf(use)
	if stmt == nil {
		w.Require(false)
		return
	}
	if check, _ := checkOf(w, result); check != nil && isNeededBelow(w, check, use, result) {
		w.After(check, test(w.At(check.Body))...)
		return
	}
	for around := range w.Cursor(use).Enclosing((*ast.BinaryExpr)(nil)) {
		logical := around.Node().(*ast.BinaryExpr)
		w.Require(logical.Pos() < stmt.Pos() || logical.Op != token.LAND && logical.Op != token.LOR || use.Pos() < logical.OpPos)
	}
	// An error that nothing has looked at yet comes first.
	if assignment, err := assignmentOf(w, result); assignment != nil && w.Function(assignment) == w.Function(use) {
		if check := w.TestOf(assignment, err); check == nil || check.Pos() > use.Pos() {
			w.ReturnFailure(w.Source(mend.Root(result)), use.Pos())
		}
	}
	w.Require(w.Sees(result, stmt.Pos()))
	w.Before(stmt, test(w)...)
}

// assignmentOf returns the assignment of the call that gave a result, and the name of its error. Both are nil if there is none.
func assignmentOf(w *mend.Writer, result ast.Expr) (*ast.AssignStmt, *ast.Ident) {
	if call := w.Source(mend.Root(result)); call != nil {
		return w.Assignment(call)
	}
	return nil, nil
}

// checkOf returns the if err != nil { return … } of the call that gave a result, or nil.
func checkOf(w *mend.Writer, result ast.Expr) (*ast.IfStmt, *ast.Ident) {
	assignment, err := assignmentOf(w, result)
	if assignment == nil {
		return nil, nil
	}
	check := w.TestOf(assignment, err)
	if check == nil || !w.ComparesWithNil(check.Cond, err, token.NEQ) || check.Else != nil || !mend.Leaves(check.Body) || !w.Sees(result, check.End()) {
		return nil, nil
	}
	return check, err
}

// isOnEveryWay reports whether no success after a statement can do without a result.
func isOnEveryWay(w *mend.Writer, after ast.Stmt, result ast.Expr) bool {
	for stmt := w.Next(after); stmt != nil; stmt = w.Next(stmt) {
		switch stmt := stmt.(type) {
		case *ast.IfStmt:
			if w.Reads(stmt.Cond, result) || w.Reads(stmt.Body, result) && w.Reads(stmt.Else, result) {
				return true
			}
		case *ast.AssignStmt, *ast.ExprStmt, *ast.ReturnStmt, *ast.DeclStmt:
			if w.Reads(stmt, result) {
				return true
			}
		}
		if slices.ContainsFunc(w.Returns(stmt), func(r *ast.ReturnStmt) bool { return !w.Fails(r) && !w.Reads(r, result) }) {
			return false
		}
	}
	return false
}

// failureFix keeps the failure of a call from the use of its response.
func failureFix(pass *check.Pass, at ast.Node, made domain.Step) *check.Fix {
	w := mend.New(pass, at)
	response, stmt := pointerAt(w, at, source.NodeOf(made)), w.StmtOf(at)
	call, ok := source.NodeOf(made).(*ast.CallExpr)
	if response == nil || stmt == nil || !ok {
		return nil
	}
	if _, err := w.Assignment(call); err != nil && w.Logs(stmt) && isUnderFailure(w, stmt, err) {
		w.Replace(stmt, strings.Join(mend.If(w.Text(response)+" != nil", w.Text(stmt)), "\n"+w.Indent(stmt)))
		return w.Fix("Check the response for nil")
	}
	w.ReturnFailure(call, at.Pos())
	return w.Fix("Return the error")
}

func isUnderFailure(w *mend.Writer, stmt ast.Stmt, err ast.Expr) bool {
	branch, ok := w.Parent(w.Parent(stmt)).(*ast.IfStmt)
	return ok && branch.Body == w.Parent(stmt) && w.ComparesWithNil(branch.Cond, err, token.NEQ)
}

// partsFix guards the part that is taken at a node.
//
//	if resp.Message == nil || len(resp.Message.Content) == 0 {
func partsFix(pass *check.Pass, at ast.Node, needs int) *check.Fix {
	w := mend.New(pass, at)
	index, ok := at.(*ast.IndexExpr)
	if !ok || !mend.IsPlace(index.X) {
		return nil
	}
	condition := "len(" + w.Text(index.X) + ") == 0"
	if needs > 1 {
		condition = fmt.Sprintf("len(%s) < %d", w.Text(index.X), needs)
	}
	isChunk := false
	if parts, ok := index.X.(*ast.SelectorExpr); ok {
		if _, isField := parts.X.(*ast.SelectorExpr); isField && gotype.IsPointer(w.TypesInfo.TypeOf(parts.X)) {
			condition = w.Text(parts.X) + " == nil || " + condition
		}
		isChunk = models.IsChunk(w.TypesInfo.TypeOf(parts.X))
	}
	if !isChunk {
		fail(w, at, mend.Root(index.X), condition, func(w *mend.Writer) string { return w.NewError("the model's answer is empty") })
		return w.Fix("Return an error if the answer has no parts")
	}
	// A stream goes on after an empty chunk.
	stmt, skip := w.StmtOf(at), ""
	if stmt == nil {
		return nil
	}
	switch around := w.Parent(w.Parent(stmt)); around.(type) {
	case *ast.RangeStmt:
		skip = "continue"
	case *ast.FuncLit, *ast.FuncDecl:
		results := gosyntax.EnclosingSignature(w.TypesInfo, w.Cursor(stmt)).Results()
		skip = map[string]string{"()": "return", "(error)": "return nil"}[types.TypeString(results, nil)]
	}
	w.Require(skip != "" && !slices.ContainsFunc(w.Returns(w.Parent(stmt)), func(r *ast.ReturnStmt) bool {
		return r.Pos() > stmt.End() && w.Parent(r) == w.Parent(stmt) && w.Fails(r)
	}))
	guard(w, at, mend.Root(index.X), func(*mend.Writer) []string { return mend.If(condition, skip) })
	return w.Fix("Skip a chunk that has no parts")
}

// verdictFix guards the product of an execution.
//
//	if out.Error != nil {
//		return "", fmt.Errorf("agent run: %w", out.Error)
//	}
func verdictFix(pass *check.Pass, product *ast.SelectorExpr, noun string) *check.Fix {
	w := mend.New(pass, product)
	failure, _, _ := types.LookupFieldOrMethod(w.TypesInfo.TypeOf(product.X), true, nil, "Error")
	if failure == nil || !gotype.IsError(failure.Type()) || !mend.IsPlace(product.X) {
		return nil
	}
	err := w.Text(product.X) + ".Error"
	fail(w, product, product.X, err+" != nil", func(w *mend.Writer) string { return w.Wrap(noun, err) })
	return w.Fix("Return the error of the " + noun)
}
