package deprecated

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/proof"
)

// A need is what some code requires of an error's Details. core.NewError made
// the map and put the stack in it, and status.Errorf leaves it nil.
type need uint8

const (
	needsNothing need = iota
	// looksForStack is a read of the stack that is prepared to find none.
	looksForStack
	needsMap
	needsStack
)

// keepDetails gives the new error the Details that the package needs of it.
// It returns the call to chain to the constructor.
func (u *use) keepDetails(call *ast.CallExpr) (chain string, r remedy) {
	switch {
	case !u.predeclared("string"):
	case u.predeclared("any"):
		chain = ".WithDetails(map[string]any{})"
	default:
		chain = ".WithDetails(map[string]interface{}{})"
	}
	uses := u.detailUses()
	needed := max(uses.ofAny, uses.ofCall[call])
	if uses.ofCall[call] == looksForStack {
		needed = needsStack // of this very error, so it counts on finding one
	}
	switch {
	case needed < needsMap:
		u.hazard = finding.WritesDetails
		if chain != "" {
			u.precaution = append(u.precaution, edit.Insert(call.End(), chain))
		}
		return "", remedy{safety: safe}
	case chain == "":
		return "", remedy{manual, "; this package uses Details, which is nil without WithDetails"}
	case needed == needsStack:
		return chain, remedy{unsafe, `; this package depends on the entry "stack" of Details, so call Stack() there first`}
	}
	return chain, remedy{safe, "; this package uses Details, which is nil without WithDetails"}
}

func (u *use) predeclared(name string) bool {
	obj := edit.Lookup(u.Pass.Pass, u.name.Pos(), name)
	return obj != nil && obj.Pkg() == nil
}

// detailUses tells what the package needs of which errors.
type detailUses struct {
	ofCall map[*ast.CallExpr]need
	// ofAny is needed of an error that could come from anywhere.
	ofAny need
}

func (c *checker) findDetailUses() *detailUses {
	uses := &detailUses{ofCall: map[*ast.CallExpr]need{}}
	ofVariable, aliases := map[types.Object]need{}, map[types.Object]need{}
	madeUntil := map[types.Object]token.Pos{}
	for _, field := range c.errorFields("Details") {
		selector, ok := field.Node().(*ast.SelectorExpr)
		if !ok {
			continue
		}
		needed, owner := c.needOf(field, aliases), c.Proof.Object(selector.X)
		if _, isName := selector.X.(*ast.Ident); isName {
			if stmt, ok := c.makesMap(field); ok && c.Proof.LastWrite(owner) < selector.Pos() && !c.Proof.HasGoto(selector) {
				madeUntil[owner] = max(madeUntil[owner], stmt.Parent().Node().End())
				continue
			}
			if needed == needsMap && selector.Pos() < madeUntil[owner] {
				continue
			}
		}
		if needed <= ofVariable[owner] {
			continue
		}
		values := c.Proof.Values(selector.X)
		if values == nil {
			values = []ast.Expr{selector.X}
		} else {
			ofVariable[owner] = needed
		}
		for _, value := range values {
			if call := c.constructorOf(value); call != nil {
				uses.ofCall[call] = max(uses.ofCall[call], needed)
			} else {
				uses.ofAny = max(uses.ofAny, needed)
			}
		}
	}
	return uses
}

// needOf judges a use of the map. It follows the map into variables and
// parameters, and notes in aliases what each of them needs.
func (c *checker) needOf(at inspector.Cursor, aliases map[types.Object]need) need {
	at = proof.OutsideParens(at)
	var alias types.Object
	switch kind, i := at.ParentEdge(); kind {
	case edge.AssignStmt_Lhs, edge.ValueSpec_Names, edge.Field_Names:
		return needsNothing
	case edge.IndexExpr_X:
		return c.needOfEntry(at.Parent())
	case edge.RangeStmt_X:
		return needsStack
	case edge.AssignStmt_Rhs, edge.ValueSpec_Values:
		left, _ := proof.Sides(at.Parent().Node())
		alias = c.Proof.Object(left[i])
	case edge.CallExpr_Args:
		call := at.Parent().Node().(*ast.CallExpr)
		if c.Proof.Object(call.Fun) == types.Universe.Lookup("len") {
			return needsStack
		}
		if fn := typeutil.StaticCallee(c.TypesInfo, call); fn != nil && i < fn.Signature().Params().Len() {
			alias = fn.Origin().Signature().Params().At(i)
		}
	}
	if _, seen := aliases[alias]; !seen {
		aliases[alias] = needsMap
		for _, mention := range c.Proof.Mentions()[alias] {
			aliases[alias] = max(aliases[alias], c.needOf(mention, aliases))
		}
	}
	return max(needsMap, aliases[alias])
}

// needOfEntry judges m[key].
func (c *checker) needOfEntry(entry inspector.Cursor) need {
	if proof.IsWritten(entry) {
		return needsMap
	}
	if key, _ := c.constantText(entry.Node().(*ast.IndexExpr).Index); key != "stack" {
		return needsNothing
	}
	// stack, ok := m["stack"].(string) is prepared to find none.
	if entry.ParentEdgeKind() == edge.TypeAssertExpr_X {
		entry = entry.Parent()
	}
	if left, right := proof.Sides(entry.Parent().Node()); len(left) == 2 && len(right) == 1 {
		return looksForStack
	}
	return needsStack
}

// makesMap recognises the first mention of the field in a statement of a block
// after which the old and the new error both have a map:
//
//	e.Details = map[string]any{}
//	if e.Details == nil { e.Details = map[string]any{} }
func (c *checker) makesMap(field inspector.Cursor) (stmt inspector.Cursor, ok bool) {
	stmt, ok = field.Parent(), field.ParentEdgeKind() == edge.AssignStmt_Lhs
	if test, isTest := stmt.Node().(*ast.BinaryExpr); isTest && test.Op == token.EQL && stmt.ParentEdgeKind() == edge.IfStmt_Cond {
		stmt = stmt.Parent()
		if branch := stmt.Node().(*ast.IfStmt); branch.Else == nil && len(branch.Body.List) == 1 {
			left, right := proof.Sides(branch.Body.List[0])
			ok = len(left) == 1 && types.ExprString(left[0]) == types.ExprString(test.X) && c.isEmptyMap(right[0])
		}
	} else if ok {
		// The right side may read the old map.
		_, right := proof.Sides(stmt.Node())
		ok = len(right) == 1 && c.isEmptyMap(right[0])
	}
	return stmt, ok && stmt.ParentEdgeKind() == edge.BlockStmt_List
}

func (c *checker) isEmptyMap(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.CompositeLit:
		return len(expr.Elts) == 0
	case *ast.CallExpr:
		return c.Proof.Object(expr.Fun) == types.Universe.Lookup("make")
	}
	return false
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
	switch genkit.Symbol(typeutil.Callee(c.TypesInfo, call)) {
	case "core.NewError", "core/status.Errorf", "core/status.PublicErrorf":
		return call
	case "core/status.Error.WithCause", "core/status.Error.WithDetails":
		if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
			return c.constructorOf(method.X)
		}
	}
	return nil
}
