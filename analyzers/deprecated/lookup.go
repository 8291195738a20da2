package deprecated

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/genkit"
)

// httpStatusCode migrates core.HTTPStatusCode:
//
//	core.HTTPStatusCode(n)    n.HTTPCode()
//	f := core.HTTPStatusCode  f := status.Name.HTTPCode
func (u *use) httpStatusCode() remedy {
	if call, _, ok := u.call(); ok && u.canHoist(call, call.Args[0]) {
		u.hoist(call, call.Args[0], ".HTTPCode()")
	} else {
		u.replace(u.name, u.status(u.old.Successor)+".HTTPCode")
	}
	return remedy{safe, u.old.Advice}
}

// codeMap migrates core.StatusNameToCode:
//
//	core.StatusNameToCode[n]              n.Code()
//	code, ok := core.StatusNameToCode[n]  code, ok := n.Code(), n.IsValid()
func (u *use) codeMap() remedy {
	at := gosyntax.OutsideParens(u.at)
	if at.ParentEdgeKind() != edge.IndexExpr_X {
		return remedy{manual, "call the Code method of each status; status.Names() lists them all in Genkit v1.13.1"}
	}
	if gosyntax.IsWritten(at.Parent()) {
		return remedy{manual, "Genkit never reads it, so keep your own statuses in a map of your own"}
	}
	lookup := at.Parent().Node().(*ast.IndexExpr)
	r, method := remedy{safe, u.old.Advice}, "Code"
	left, right := gosyntax.Sides(gosyntax.OutsideParens(at.Parent()).Parent().Node())
	if len(left) == 2 && len(right) == 1 {
		r.advice = "use the status's Code and IsValid methods"
		if method = u.commaOk(left, right[0], lookup); method == "" {
			return remedy{manual, r.advice + ", on a variable that holds it"}
		}
	}

	if u.canHoist(lookup, lookup.Index) {
		u.hoist(lookup, lookup.Index, "."+method+"()")
	} else {
		u.replace(u.name, u.status(u.old.Successor)+"."+method)
		u.splice(lookup.Lbrack, lookup.Lbrack+1, "(")
		u.splice(lookup.Rbrack, lookup.Rbrack+1, ")")
	}

	if text, ok := u.constantText(lookup.Index); ok {
		if _, canonical := codes.ParseStatus(text); !canonical {
			return r.and(remedy{unsafe, fmt.Sprintf(", but Code gives 2 for the made-up %q where the map gave 0", text)})
		}
	}
	if u.codeMapChanged() {
		return r.and(remedy{unsafe, ", but Code will not see what this package may write to the map"})
	}
	if !u.hasCode(lookup.Index) && !u.ignoresMissingCode(left, right) {
		return r.and(remedy{unsafe, ", but Code gives 2 for a made-up name where the map gave 0"})
	}
	return r
}

// ignoresMissingCode recognises a lookup whose code is not read unless the name is valid:
//
//	_, ok := m[n]
//	if code, ok := m[n]; ok { ... }
func (u *use) ignoresMissingCode(left, right []ast.Expr) bool {
	if len(left) != 2 || len(right) != 1 {
		return false
	}
	assignment := u.Cursor(left[0]).Parent()
	branch, isInit := assignment.Parent().Node().(*ast.IfStmt)
	return isBlank(left[0]) || isInit && branch.Else == nil && assignment.Node().(*ast.AssignStmt).Tok == token.DEFINE &&
		u.Proof.Object(branch.Cond) == u.Proof.Object(left[1])
}

// commaOk reshapes code, ok := m[n]. It returns the method that must take the
// place of the lookup, or "" if none can.
func (u *use) commaOk(left []ast.Expr, right ast.Expr, lookup *ast.IndexExpr) (method string) {
	code, ok := left[0], left[1]
	// The lookup's ok is untyped, so it also fits a named boolean type.
	if !isBlank(ok) && !types.AssignableTo(types.Typ[types.Bool], u.typeOf(ok)) {
		return ""
	}
	switch {
	case isBlank(code) && u.foldIntoCondition(ok, right):
		return "IsValid"
	case isBlank(code) && !u.hasComment(code.Pos(), ok.Pos()):
		u.splice(code.Pos(), ok.Pos(), "")
		return "IsValid"
	case isBlank(ok) && !u.hasComment(code.End(), ok.End()):
		u.splice(code.End(), ok.End(), "")
		return "Code"
	}
	name, isOld := u.newConstant(lookup.Index)
	if !isOld {
		if !u.repeatable(lookup.Index) {
			return ""
		}
		before, after := u.asReceiver(lookup.Index)
		name = before + u.copyOf(lookup.Index) + after
	}
	u.splice(right.Pos(), right.Pos(), name+".Code(), ")
	return "IsValid"
}

// foldIntoCondition turns if _, ok := x; !ok into if !x, when nothing else reads ok.
func (u *use) foldIntoCondition(ok, x ast.Expr) bool {
	mentions := u.Proof.Mentions()[u.Proof.Object(ok)]
	if len(mentions) != 2 || mentions[0].Node() != ok {
		return false
	}
	init, condition, not := mentions[0].Parent(), mentions[1], ""
	if unary, isUnary := condition.Parent().Node().(*ast.UnaryExpr); isUnary {
		condition, not = condition.Parent(), unary.Op.String()
	}
	from, to := init.Node().Pos(), condition.Node().End()
	if init.ParentEdgeKind() != edge.IfStmt_Init || init.Node().(*ast.AssignStmt).Tok != token.DEFINE ||
		condition.Parent() != init.Parent() || u.hasComment(from, to) {
		return false
	}
	u.splice(from, x.Pos(), not)
	u.splice(x.End(), to, "")
	return true
}

func isBlank(expr ast.Expr) bool {
	id, ok := expr.(*ast.Ident)
	return ok && id.Name == "_"
}

// findCodeMapChanged reports whether the package does more than read core.StatusNameToCode.
func (c *checker) findCodeMapChanged() bool {
	for obj, mentions := range c.Proof.Mentions() {
		if old, _ := c.Flow.Genkit.Deprecation(obj); old.Migration == genkit.MigrateCodeMap {
			return slices.ContainsFunc(mentions, func(at inspector.Cursor) bool { return !c.isMapRead(gosyntax.OutsideParens(at)) })
		}
	}
	return false
}

func (c *checker) isMapRead(at inspector.Cursor) bool {
	switch at.ParentEdgeKind() {
	case edge.IndexExpr_X:
		return !gosyntax.IsWritten(at.Parent())
	case edge.CallExpr_Args:
		return c.Proof.Object(at.Parent().Node().(*ast.CallExpr).Fun) == types.Universe.Lookup("len")
	}
	return at.ParentEdgeKind() == edge.RangeStmt_X
}

// canHoist reports whether name can stand in the place of the expression around it.
func (u *use) canHoist(outer, name ast.Expr) bool {
	return !u.hasComment(outer.Pos(), name.Pos()) && !u.hasComment(name.End(), outer.End())
}

// hoist turns f(name) or m[name] into name followed by a method call. It leaves
// the name itself to other fixes, unless it is an old constant.
func (u *use) hoist(outer, name ast.Expr, call string) {
	if constant, ok := u.newConstant(name); ok {
		u.cover(name)
		u.replace(outer, constant+call)
		return
	}
	before, after := u.asReceiver(name)
	u.splice(outer.Pos(), name.Pos(), before)
	u.splice(name.End(), outer.End(), after+call)
}

// newConstant spells the successor of an old status constant.
func (u *use) newConstant(name ast.Expr) (string, bool) {
	old, _ := u.Flow.Genkit.Deprecation(u.Proof.Object(name))
	if old.Migration != genkit.RenameStatus {
		return "", false
	}
	return u.status(old.Successor), true
}

// asReceiver returns what must surround a status for a method call to follow it.
func (u *use) asReceiver(name ast.Expr) (before, after string) {
	if u.untyped(name) {
		return u.status("Name") + "(", ")"
	}
	// Operators bind less tightly than the call, and a literal needs
	// parentheses in the header of an if, for or switch.
	for x := name; ; {
		switch inner := x.(type) {
		case *ast.SelectorExpr:
			x = inner.X
		case *ast.IndexExpr:
			x = inner.X
		case *ast.SliceExpr:
			x = inner.X
		case *ast.TypeAssertExpr:
			x = inner.X
		case *ast.CallExpr:
			x = inner.Fun
		case *ast.Ident, *ast.ParenExpr:
			return "", ""
		default:
			return "(", ")"
		}
	}
}

// untyped reports whether expr is an untyped constant. The type checker records
// only the type that the context gave it.
func (c *checker) untyped(expr ast.Expr) bool {
	if c.TypesInfo.Types[expr].Value == nil {
		return false
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BinaryExpr:
		return c.untyped(expr.X) && c.untyped(expr.Y)
	case *ast.CallExpr: // a conversion, min or max
		return c.converted(expr) == nil && !slices.ContainsFunc(expr.Args, func(arg ast.Expr) bool { return !c.untyped(arg) })
	case *ast.Ident, *ast.SelectorExpr:
		basic, ok := c.Proof.Object(expr).Type().(*types.Basic)
		return ok && basic.Info()&types.IsUntyped != 0
	}
	return true
}
