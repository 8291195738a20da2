package sentinel

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/genkit"
)

// checkStatusNames reports a status that is compared with a string which is no status.
func checkStatusNames(pass *check.Pass) {
	type test struct {
		literal  ast.Expr
		name     string
		nameType *types.Named
	}
	var tests []test
	// A package may make up statuses of its own.
	made, tested := map[string]bool{}, map[string]bool{}
	for at := range pass.Root.Preorder((*ast.BasicLit)(nil)) {
		literal := at.Node().(*ast.BasicLit)
		value := pass.TypesInfo.Types[literal].Value
		if value == nil || value.Kind() != constant.String || pass.InTest(literal) {
			continue
		}
		name := constant.StringVal(value)
		if nameType := statusComparedWith(pass, at); nameType != nil {
			tests, tested[name] = append(tests, test{literal, name, nameType}), true
		} else if genkit.IsStatusName(pass.TypesInfo.TypeOf(literal)) {
			made[name] = true
		}
	}
	for _, t := range tests {
		names := statusNames(t.nameType)
		if t.name == "" || made[t.name] || names[t.name] != nil {
			continue
		}
		advice, meant := "use one of the constants of package "+t.nameType.Obj().Pkg().Name(), meantBy(t.name, names)
		if meant != nil {
			advice = "use " + meant.Pkg().Name() + "." + meant.Name()
		}
		// Code that serves several releases tests for both spellings of INTERNAL.
		if _, existed := codes.ParseStatus(t.name); existed && meant != nil && tested[constant.StringVal(meant.Val())] {
			continue
		}
		pass.Report(check.Finding{Range: t.literal, Message: fmt.Sprintf("Genkit has no status %q: none of its errors is equal; %s", t.name, advice)})
	}
}

// statusComparedWith returns the type of the status that a literal is compared with, or nil.
func statusComparedWith(pass *check.Pass, literal inspector.Cursor) *types.Named {
	at := gosyntax.OutsideParens(literal)
	if call, ok := at.Parent().Node().(*ast.CallExpr); ok && pass.TypesInfo.Types[call.Fun].IsType() {
		at = at.Parent() // status.Name("NOTFOUND")
	}
	var other ast.Expr
	switch parent := at.Parent().Node().(type) {
	case *ast.BinaryExpr:
		if parent.Op == token.EQL || parent.Op == token.NEQ {
			other = parent.X
		}
		if other == at.Node() {
			other = parent.Y
		}
	case *ast.CaseClause:
		if stmt, ok := at.Parent().Parent().Parent().Node().(*ast.SwitchStmt); ok && at.ParentEdgeKind() == edge.CaseClause_List {
			other = stmt.Tag
		}
	}
	if call, ok := ast.Unparen(other).(*ast.CallExpr); ok && pass.TypesInfo.Types[call.Fun].Type == types.Typ[types.String] {
		other = call.Args[0] // string(e.Status)
	}
	if other == nil || !genkit.IsStatusName(pass.TypesInfo.TypeOf(other)) {
		return nil
	}
	return gotype.Named(pass.TypesInfo.TypeOf(other))
}

// statusNames returns the constants of the user's Genkit by their values.
func statusNames(nameType *types.Named) map[string]*types.Const {
	names, scope := map[string]*types.Const{}, nameType.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok && c.Exported() && c.Val().Kind() == constant.String && isStatusConstant(c) {
			names[constant.StringVal(c.Val())] = c
		}
	}
	return names
}

// isStatusConstant goes by the value, since early releases left some of the constants untyped.
func isStatusConstant(c *types.Const) bool {
	_, ok := codes.ParseStatus(constant.StringVal(c.Val()))
	return ok || genkit.IsStatusName(c.Type())
}

// meantBy returns the constant that is spelt like name, or nil.
func meantBy(name string, names map[string]*types.Const) *types.Const {
	squeeze := strings.NewReplacer("_", "", "-", "", " ", "", "LL", "L")
	for value, c := range names {
		wanted, isKnown := codes.ParseStatus(name)
		s, _ := codes.ParseStatus(value)
		if (isKnown && s == wanted) || squeeze.Replace(strings.ToUpper(name)) == squeeze.Replace(value) {
			return c
		}
	}
	return nil
}
