package sentinel

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/trackers/errortests"
	"github.com/statuslint/statuslint/internal/genkit"
)

// unknownStatusNames reports e.Status == "NOTFOUND".
func unknownStatusNames(pass *check.Pass) {
	tests := domain.Filter(errflow.Uses[errortests.Test](pass.Flow), func(use *event.Use) bool {
		return use.Detail.(errortests.Test).NameType != nil && !pass.InTest(use.Node)
	})
	if len(tests) == 0 {
		return
	}
	tested, made := map[string]bool{}, madeNames(pass, tests)
	for _, use := range tests {
		tested[use.Detail.(errortests.Test).Target.Phrases[0]] = true
	}
	for _, use := range tests {
		t := use.Detail.(errortests.Test)
		name, names := t.Target.Phrases[0], statusNames(t.NameType)
		if name == "" || made[name] || names[name] != nil {
			continue
		}
		advice, meant := "use one of the constants of package "+t.NameType.Obj().Pkg().Name(), meantBy(name, names)
		if meant != nil {
			advice = "use " + meant.Pkg().Name() + "." + meant.Name()
		}
		// Code that serves several releases tests for both spellings of INTERNAL.
		if _, existed := codes.ParseStatus(name); !existed || meant == nil || !tested[constant.StringVal(meant.Val())] {
			pass.Report(check.Finding{Range: literalIn(t.Target.Expr), Message: fmt.Sprintf("Genkit has no status %q: none of its errors is equal; %s", name, advice)})
		}
	}
}

// literalIn returns the "NOTFOUND" of status.Name("NOTFOUND"), and otherwise the expression.
func literalIn(expr ast.Expr) ast.Expr {
	if conversion, ok := ast.Unparen(expr).(*ast.CallExpr); ok {
		expr = conversion.Args[0]
	}
	return ast.Unparen(expr)
}

// madeNames returns the statuses that a package makes up itself: its literals of that type, but for those in the tests.
func madeNames(pass *check.Pass, tests []*event.Use) map[string]bool {
	made, isTested := map[string]bool{}, map[ast.Expr]bool{}
	for _, use := range tests {
		isTested[literalIn(use.Detail.(errortests.Test).Target.Expr)] = true
	}
	for expr, v := range pass.TypesInfo.Types {
		if _, ok := expr.(*ast.BasicLit); ok && genkit.IsStatusName(v.Type) && !isTested[expr] && !pass.InTest(expr) {
			made[constant.StringVal(v.Value)] = true
		}
	}
	return made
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
