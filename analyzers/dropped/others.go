package dropped

import (
	"go/ast"
	"go/constant"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
)

// This file tells what an exit means from the other returns of its function.

// returnsIn lists the returns below root that are those of the exit's function, and have all their results.
func (e exit) returnsIn(root inspector.Cursor) (returns []inspector.Cursor) {
	function, results := gosyntax.EnclosingFunc(e.at), e.pass.EnclosingSignature(e.at.Node()).Results().Len()
	for at := range root.Preorder((*ast.ReturnStmt)(nil)) {
		if gosyntax.EnclosingFunc(at) == function && results > 0 && len(at.Node().(*ast.ReturnStmt).Results) == results {
			returns = append(returns, at)
		}
	}
	return returns
}

// laterResults lists the results of the returns below the exit.
func (e exit) laterResults() (all [][]ast.Expr) {
	for _, at := range e.returnsIn(gosyntax.EnclosingFunc(e.at)) {
		if at.Node().Pos() >= e.at.Node().End() {
			all = append(all, at.Node().(*ast.ReturnStmt).Results)
		}
	}
	return all
}

// isBeyondLastAttempt reports whether the exit is there only for the compiler, since the loop above it returns the last error itself:
//
//	if attempt == limit {
//		return err
func (e exit) isBeyondLastAttempt() bool {
	for loop := range e.pass.Cursor(e.Target).Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)) {
		return !interpreter.Within(e.at.Node().Pos(), loop.Node()) && slices.ContainsFunc(e.returnsIn(loop), e.returnsOnCount)
	}
	return false
}

func (e exit) returnsOnCount(at inspector.Cursor) bool {
	for test := range at.Enclosing((*ast.IfStmt)(nil)) {
		return mentions(e.pass, at.Node(), e.Variable) && e.counts(test.Node().(*ast.IfStmt).Cond)
	}
	return false
}

// hasOwnFlag reports whether the exit has a constant flag among its results that a later return has otherwise.
func (e exit) hasOwnFlag() bool {
	stmt, ok := e.at.Node().(*ast.ReturnStmt)
	if !ok {
		return false
	}
	for i, result := range stmt.Results {
		own := e.pass.TypesInfo.Types[result].Value
		if own != nil && own.Kind() == constant.Bool && slices.ContainsFunc(e.laterResults(), func(later []ast.Expr) bool {
			other := e.pass.TypesInfo.Types[later[i]].Value
			return other != nil && other != own
		}) {
			return true
		}
	}
	return false
}

// tellsAbsence reports whether the exit answers whether something exists: by a flag, or by being the only success.
func (e exit) tellsAbsence() bool {
	index, later := gotype.ErrorIndex(e.pass.EnclosingSignature(e.at.Node()).Results()), e.laterResults()
	maySucceed := func(results []ast.Expr) bool {
		v := e.pass.Flow.At(results[index])
		return e.pass.TypesInfo.Types[results[index]].IsNil() || v.Nil != domain.NotNil
	}
	return e.hasOwnFlag() || (len(later) > 0 && !slices.ContainsFunc(later, maySucceed))
}

// isAlsoReturnedLater reports whether the exit's error is a variable that the function returns for another cause too, as a login does.
func (e exit) isAlsoReturnedLater() bool {
	variable := gotype.GlobalVariable(e.pass.TypesInfo, e.Error.Expr)
	return variable != nil && slices.ContainsFunc(slices.Concat(e.laterResults()...), func(result ast.Expr) bool {
		return gotype.GlobalVariable(e.pass.TypesInfo, result) == variable
	})
}
