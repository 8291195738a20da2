package deprecated

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/wiring/escape"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
	"github.com/statuslint/statuslint/internal/genkit"
)

// emptyDetails spells a map for the Details of an error at a place, or is "" if its names mean something else there.
func (c *checker) emptyDetails(pos token.Pos) string {
	isPredeclared := func(name string) bool {
		obj := edit.Lookup(c.Pass.Pass, pos, name)
		return obj != nil && obj.Pkg() == nil
	}
	switch {
	case !isPredeclared("string"):
		return ""
	case isPredeclared("any"):
		return "map[string]any{}"
	}
	return "map[string]interface{}{}"
}

// checkDetailWrites defers each mention of e.Details where the map may be nil, in case it is written to.
func (c *checker) checkDetailWrites() {
	hasMap := c.Proof.Always(c.isMadeWithMap)
	for _, at := range c.errorFields("Details") {
		details, ok := at.Node().(*ast.SelectorExpr)
		if ok && !gosyntax.IsWritten(at) && mayBeWrittenTo(at) && !hasMap(details.X) && !escape.HasMap(c.TypesInfo, c.Proof.Graphs, at) && !c.isPrepared(details) {
			c.Defer(details, nilDetails{c.Step(details.Sel, "").Place}, func() *check.Fix { return c.makeMap(at, details) })
		}
	}
}

// mayBeWrittenTo is false for a read of an entry, a test and a loop, so that a directive there is not taken to be needed.
func mayBeWrittenTo(details inspector.Cursor) bool {
	switch details = gosyntax.OutsideParens(details); details.ParentEdgeKind() {
	case edge.IndexExpr_X:
		return gosyntax.IsAssigned(details.Parent())
	case edge.BinaryExpr_X, edge.BinaryExpr_Y, edge.RangeStmt_X:
		return false
	}
	return true
}

// isMadeWithMap recognises core.NewError(…), e.WithDetails(m) and &status.Error{Details: m}.
func (c *checker) isMadeWithMap(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.UnaryExpr:
		return c.isMadeWithMap(expr.X)
	case *ast.CompositeLit:
		return slices.ContainsFunc(expr.Elts, func(element ast.Expr) bool {
			pair, ok := element.(*ast.KeyValueExpr)
			return ok && models.IsDetails(c.Proof.Object(pair.Key))
		})
	case *ast.CallExpr:
		switch genkit.Symbol(c.Proof.Object(expr.Fun)) {
		case "core.NewError":
			return true
		case "core/status.Error.WithDetails":
			return !c.TypesInfo.Types[expr.Args[len(expr.Args)-1]].IsNil()
		case "core/status.Error.WithCause":
			method, ok := ast.Unparen(expr.Fun).(*ast.SelectorExpr)
			return ok && c.isMadeWithMap(ast.Unparen(method.X))
		}
	}
	return false
}

// isPrepared reports whether the error has been handed to a function of this package that sets Details.
func (c *checker) isPrepared(details *ast.SelectorExpr) bool {
	return slices.ContainsFunc(c.mapMakerCalls()[c.Proof.Object(details.X)], func(call inspector.Cursor) bool {
		return call.Node().End() < details.Pos() && call.Parent().Parent().Contains(c.Cursor(details))
	})
}

// findMapMakerCalls lists the calls of the functions that set Details, by the variables that they are passed.
func (c *checker) findMapMakerCalls() map[types.Object][]inspector.Cursor {
	calls, seen := map[types.Object][]inspector.Cursor{}, map[ast.Node]bool{}
	for _, field := range c.errorFields("Details") {
		decl, ok := gosyntax.EnclosingFunc(field).Node().(*ast.FuncDecl)
		if !ok || !gosyntax.IsAssigned(field) || seen[decl] {
			continue
		}
		seen[decl] = true
		for _, use := range c.Proof.Mentions()[c.TypesInfo.Defs[decl.Name]] {
			if call, ok := use.Parent().Node().(*ast.CallExpr); ok {
				for _, arg := range call.Args {
					calls[c.Proof.Object(arg)] = append(calls[c.Proof.Object(arg)], use.Parent())
				}
			}
		}
	}
	delete(calls, nil)
	return calls
}

// A nilDetails is a mention of e.Details where it may be nil.
type nilDetails struct{ At domain.Place }

func (nilDetails) IsSettled() bool { return false }

func (s nilDetails) Judge(c *check.Case) *check.Verdict {
	const isNil, advice = "Details is nil in the errors that Genkit and status.Errorf make: ", "; make the map first"
	reaches := func(sinks sink.Set) *link.Witness {
		return c.MayNotice(sinks, s.At)
	}
	write, isShown := reaches(sink.WritesDetails), reaches(sink.ReadsStack) != nil
	switch {
	case reaches(sink.TestsDetails) != nil:
	case write != nil && write.Place.File == s.At.File && write.Place.Line == s.At.Line:
		return &check.Verdict{Message: isNil + "this write then panics" + advice}
	case write != nil:
		// JSON tells an empty map from none. Under go vet, though, an import may lose its map in this very run.
		v := &check.Verdict{Message: isNil, Unsafe: isShown && c.Extent >= link.Damaged}
		blame(v, write, "the write at %s then panics"+advice)
		return v
	case c.Extent == link.Partial && !isShown && reaches(sink.API) != nil:
		// The importer that writes to it has no way to mend this.
		return &check.Verdict{Message: isNil + "a caller that adds to it would panic" + advice}
	}
	return nil
}

// makeMap puts a guard before the statement that mentions the map. An error that cannot be repeated gets a variable.
//
//	if e.Details == nil {
//		e.Details = map[string]any{}
//	}
func (c *checker) makeMap(at inspector.Cursor, details *ast.SelectorExpr) *check.Fix {
	stmt, empty := statementOf(at), c.emptyDetails(details.Pos())
	guard := func(owner string) []string {
		return []string{"if " + owner + ".Details == nil {", "\t" + owner + ".Details = " + empty, "}"}
	}
	fix := &check.Fix{Message: "Make the Details if they are nil", Safe: true}
	switch {
	case stmt == nil || empty == "" || !c.TypesInfo.Types[details].Assignable():
		return nil
	case c.repeatable(details.X):
		fix.Edits = append(fix.Edits, edit.InsertLines(c.Pass.Pass, stmt.Pos(), guard(edit.Text(c.Pass.Pass, details.X))))
	case stmt.Pos() == details.Pos() && !c.Proof.HasGoto(details):
		name := c.FreeName(stmt, "statusErr")
		lines := edit.InsertLines(c.Pass.Pass, stmt.Pos(), append([]string{""}, guard(name)...))
		fix.Edits = append(fix.Edits, edit.Insert(stmt.Pos(), name+" := "), edit.Insert(details.X.End(), string(lines.NewText)+name))
	default:
		return nil
	}
	return fix
}

// statementOf returns the statement in a list that is sure to evaluate an expression, or nil.
func statementOf(expr inspector.Cursor) ast.Stmt {
	for at := range expr.Enclosing() {
		if kind := at.ParentEdgeKind(); kind == edge.IfStmt_Cond && at.Parent().Node().(*ast.IfStmt).Init != nil ||
			kind == edge.SwitchStmt_Tag && at.Parent().Node().(*ast.SwitchStmt).Init != nil {
			return nil // the error may come from the statement before the semicolon
		}
		switch node := at.Node().(type) {
		case *ast.BinaryExpr:
			if (node.Op == token.LAND || node.Op == token.LOR) && node.X.End() < expr.Node().Pos() {
				return nil
			}
		case *ast.ForStmt, *ast.CaseClause, *ast.CommClause:
			return nil
		case ast.Stmt:
			switch at.ParentEdgeKind() {
			case edge.BlockStmt_List, edge.CaseClause_Body, edge.CommClause_Body:
				return node
			case edge.IfStmt_Init, edge.SwitchStmt_Init:
			default:
				return nil
			}
		}
	}
	return nil
}

// errorFields lists the package's mentions of a field of status.Error in source
// order: the selector expressions, and the keys in literals.
func (c *checker) errorFields(name string) []inspector.Cursor {
	for obj, mentions := range c.Proof.Mentions() {
		if obj.Name() == name && genkit.ErrorField(obj) != "" {
			return mentions
		}
	}
	return nil
}

// constructorOf returns the call that makes a new error in expr, looking through
// chained methods, or nil.
func (c *checker) constructorOf(expr ast.Expr) *ast.CallExpr {
	call, ok := ast.Unparen(expr).(*ast.CallExpr)
	if !ok {
		return nil
	}
	switch genkit.Symbol(c.Proof.Object(call.Fun)) {
	case "core.NewError", "core/status.Errorf", "core/status.PublicErrorf":
		return call
	case "core/status.Error.WithCause", "core/status.Error.WithDetails":
		if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
			return c.constructorOf(method.X)
		}
	}
	return nil
}

// checkStackReads reports e.Details["stack"], which only core.NewError still fills.
func (c *checker) checkStackReads() {
	var reads []inspector.Cursor
	for _, field := range c.errorFields("Details") {
		entry := field.Parent()
		if field.ParentEdgeKind() != edge.IndexExpr_X {
			continue
		}
		key, _ := c.constantText(entry.Node().(*ast.IndexExpr).Index)
		switch {
		case key != models.StackKey:
		case gosyntax.IsWritten(entry):
			return // the package fills it itself
		case !c.isFromOldConstructor(field.Node().(*ast.SelectorExpr).X) && !c.callsStack(gosyntax.EnclosingFunc(entry)):
			reads = append(reads, entry)
		}
	}
	for _, entry := range reads {
		c.Report(check.Finding{Range: entry.Node(), Message: `Details["stack"] is missing from the errors that Genkit and status.Errorf make; call Stack()`})
	}
}

// isFromOldConstructor reports whether err is always fresh from core.NewError, whose own finding speaks of the stack.
func (c *checker) isFromOldConstructor(err ast.Expr) bool {
	values := c.Proof.Values(err)
	return len(values) > 0 && !slices.ContainsFunc(values, func(value ast.Expr) bool {
		call := c.constructorOf(value)
		return call == nil || genkit.Symbol(c.Proof.Object(call.Fun)) != "core.NewError"
	})
}

// callsStack reports whether a function also asks for the stack in the new way.
func (c *checker) callsStack(function inspector.Cursor) bool {
	for call := range function.Preorder((*ast.CallExpr)(nil)) {
		if genkit.Symbol(c.Proof.Object(call.Node().(*ast.CallExpr).Fun)) == "core/status.Error.Stack" {
			return true
		}
	}
	return false
}
