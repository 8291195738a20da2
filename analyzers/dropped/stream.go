package dropped

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/failures"
)

const passesForWhole = "an answer that breaks off passes for a whole one"

func brokenStream(pass *check.Pass, loop ast.Node) *drop {
	return &drop{
		Action: "the function succeeds after %s has ended the stream", Cost: passesForWhole, Advice: "return the error",
		InModel: models.AnswersAsModel(pass.EnclosingSignature(loop)),
	}
}

// endsBrokenStream reports whether the exit is a success that does not tell that its stream has failed.
func (e exit) endsBrokenStream() bool {
	if e.Stream == nil || e.History.Has(failures.Kept|failures.Reacted|failures.TriedAnother) || (!e.returnsNil() && e.nilVariable() == nil) {
		return false
	}
	if !interpreter.Within(e.at.Node().Pos(), e.Stream) {
		return !isVerified(e.pass, e.pass.Cursor(e.Stream))
	}
	return !slices.ContainsFunc(e.Others, func(x interpreter.Operand) bool { return x.Expr != nil && isLabelled(e.pass, x.Expr) }) && !e.hasOwnFlag()
}

// isVerified reports whether a condition below a loop may find out that it ended early:
//
//	for ... { finished = true }
//	if !finished { return ... }
func isVerified(pass *check.Pass, loop inspector.Cursor) bool {
	set := map[types.Object]bool{}
	for at := range loop.Preorder((*ast.AssignStmt)(nil)) {
		if stmt := at.Node().(*ast.AssignStmt); stmt.Tok == token.ASSIGN {
			for _, target := range stmt.Lhs {
				set[pass.Proof.Object(target)] = true
			}
		}
	}
	delete(set, nil)
	for at := range gosyntax.EnclosingFunc(loop).Preorder((*ast.IfStmt)(nil)) {
		if at.Node().Pos() < loop.Node().End() {
			continue
		}
		for n := range ast.Preorder(at.Node().(*ast.IfStmt).Cond) {
			if id, ok := n.(*ast.Ident); ok && set[pass.TypesInfo.Uses[id]] && hasReturn(at) {
				return true
			}
		}
	}
	return false
}

func hasReturn(at inspector.Cursor) bool {
	for range at.Preorder((*ast.ReturnStmt)(nil)) {
		return true
	}
	return false
}

func checkUnreadStreams(pass *check.Pass) {
	for _, use := range errflow.Uses[failures.Unread](pass.Flow) {
		if !pass.InTest(use.Node) && gotype.ErrorIndex(pass.EnclosingSignature(use.Node).Results()) >= 0 {
			d := brokenStream(pass, use.Node)
			d.Action = "this loop never reads %s"
			d.Advice, d.Lost = "take the error as the second variable, and return it", domain.PortableOrigins(use.Origins)
			pass.Defer(use.Node, *d, nil)
		}
	}
}

// checkScanners reports the scanners and SDK streams whose error never leaves a model.
func checkScanners(pass *check.Pass) {
	reported := map[*types.Var]bool{}
	for _, function := range modelCode(pass) {
		for at := range function.Preorder((*ast.CallExpr)(nil)) {
			method, ok := at.Node().(*ast.CallExpr).Fun.(*ast.SelectorExpr)
			loop, endsLoop := loopEndedBy(at)
			if !ok || !endsLoop || !models.Advances(pass.TypesInfo.TypeOf(method.X), method.Sel.Name) {
				continue
			}
			stream, _ := pass.Proof.Object(method.X).(*types.Var)
			if stream == nil || reported[stream] || !isOwnStream(pass, stream) || !succeedsAfter(pass, loop) {
				continue
			}
			reported[stream] = true
			pass.Report(check.Finding{
				Range:   at.Node(),
				Message: fmt.Sprintf("the model never returns %s.Err(): %s; return that error after the loop", stream.Name(), passesForWhole),
			})
		}
	}
}

// loopEndedBy returns the loop that goes on while a call gives more:
//
//	for lines.Scan() {
//	for { if !lines.Scan() { break }
func loopEndedBy(call inspector.Cursor) (loop inspector.Cursor, ok bool) {
	kind := call.ParentEdgeKind()
	if kind != edge.UnaryExpr_X || call.Parent().ParentEdgeKind() != edge.IfStmt_Cond {
		return call.Parent(), kind == edge.ForStmt_Cond || kind == edge.RangeStmt_X
	}
	test := call.Parent().Parent()
	return test.Parent().Parent(), test.Parent().ParentEdgeKind() == edge.ForStmt_Body && !hasReturn(test)
}

// modelCode lists the functions that give a model's answer, and those of the package that they call.
func modelCode(pass *check.Pass) (functions []inspector.Cursor) {
	seen := map[ast.Node]bool{}
	add := func(function inspector.Cursor) {
		if !seen[function.Node()] && !pass.InTest(function.Node()) {
			seen[function.Node()], functions = true, append(functions, function)
		}
	}
	for function := range pass.Root.Preorder((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		if models.IsModelFunction(pass.EnclosingSignature(function.Node())) || makesResponse(pass, function) {
			add(function)
		}
	}
	for i := 0; i < len(functions); i++ {
		for call := range functions[i].Preorder((*ast.CallExpr)(nil)) {
			if callee, ok := declarationOf(pass, typeutil.Callee(pass.TypesInfo, call.Node().(*ast.CallExpr))); ok {
				add(callee)
			}
		}
	}
	return functions
}

// makesResponse reports whether a function returns a model's response, and writes one itself.
func makesResponse(pass *check.Pass, function inspector.Cursor) bool {
	if !models.AnswersAsModel(pass.EnclosingSignature(function.Node())) {
		return false
	}
	for lit := range function.Preorder((*ast.CompositeLit)(nil)) {
		if models.TypeOf(pass.TypesInfo.TypeOf(lit.Node().(ast.Expr))) == models.ModelResponse {
			return true
		}
	}
	return false
}

// isOwnStream reports whether a variable holds a stream that can break off, that no other code gets, and whose error goes nowhere.
func isOwnStream(pass *check.Pass, stream *types.Var) bool {
	if stream.Kind() != types.LocalVar {
		return false
	}
	return !slices.ContainsFunc(pass.Proof.Mentions()[stream], func(mention inspector.Cursor) bool {
		if mention.Node().Pos() == stream.Pos() {
			return !isOpened(pass, mention)
		}
		if mention.ParentEdgeKind() != edge.SelectorExpr_X {
			return true
		}
		method := mention.Parent()
		return method.Node().(*ast.SelectorExpr).Sel.Name == models.StreamErrorMethod && !goesNowhere(pass, method.Parent())
	})
}

// isOpened reports whether a stream is declared as the result of a call, and is no scanner of a file or of text in memory.
func isOpened(pass *check.Pass, declaration inspector.Cursor) bool {
	value := gosyntax.AssignedValue(declaration)
	if _, values := gosyntax.Sides(declaration.Parent().Node()); len(values) == 1 {
		value = values[0] // the call may have an error result too
	}
	call, ok := ast.Unparen(value).(*ast.CallExpr)
	if !ok || !models.IsStandardType(pass.TypesInfo.TypeOf(declaration.Node().(ast.Expr))) {
		return ok
	}
	if len(call.Args) != 1 {
		return false
	}
	source := pass.TypesInfo.TypeOf(call.Args[0])
	return types.IsInterface(source) || !models.IsStandardType(source)
}

// succeedsAfter reports whether the function can end well, whatever has ended the loop.
func succeedsAfter(pass *check.Pass, loop inspector.Cursor) bool {
	body := bodyOf(gosyntax.EnclosingFunc(loop).Node()).List
	if last, ok := body[len(body)-1].(*ast.ReturnStmt); ok && len(last.Results) > 0 {
		if pass.Flow.At(last.Results[len(last.Results)-1]).Nil == domain.NotNil {
			return false
		}
	}
	return !isVerified(pass, loop)
}
