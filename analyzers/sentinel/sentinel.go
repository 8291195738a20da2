package sentinel

import (
	_ "embed"
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/genkit"
)

//go:embed doc.go
var doc string

// Analyzer reports status code that compiles and cannot work.
var Analyzer = check.New(check.Check{Name: "sentinel", DocFile: doc, Run: run, Subjects: []check.Subject{crossedTest{}, refusalTest{}, contextComparison{}}})

func run(pass *check.Pass) {
	checkCrossedTests(pass)
	if !pass.Flow.Genkit.Reached() {
		return
	}
	checkStatusNames(pass)
	checkNilCauses(pass)
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			checkDeclaration(pass, decl)
		}
	}
}

func checkDeclaration(pass *check.Pass, decl ast.Decl) {
	// errors.Is and errors.As call these methods on each error in the chain.
	method, ok := decl.(*ast.FuncDecl)
	isUnwrapped := ok && method.Recv != nil && (method.Name.Name == "Is" || method.Name.Name == "As")
	var earlier []isCall
	for n := range ast.Preorder(decl) {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			if !isUnwrapped {
				checkComparison(pass, n)
				checkContextComparison(pass, n)
			}
		case *ast.SwitchStmt:
			if !isUnwrapped {
				checkSwitch(pass, n)
				checkContextSwitch(pass, n)
			}
		case *ast.TypeAssertExpr:
			if !isUnwrapped {
				checkAssertion(pass, n)
			}
		case *ast.CallExpr:
			if (pass.IsCallOf(n, "errors", "Is") || pass.IsCallOf(n, "github.com/pkg/errors", "Is")) && len(n.Args) == 2 {
				earlier = checkIs(pass, n, earlier)
				checkRefusalTest(pass, n)
			}
		case *ast.ReturnStmt:
			for _, result := range n.Results {
				checkLiteral(pass, result)
				checkTypedNil(pass, result)
			}
		case *ast.AssignStmt:
			for _, value := range n.Rhs {
				checkTypedNil(pass, value)
			}
		case *ast.ValueSpec:
			for _, value := range n.Values {
				checkTypedNil(pass, value)
			}
		}
	}
}

// isSentinel reports whether expr is a sentinel, also one declared as "var ErrX error = ...".
func isSentinel(pass *check.Pass, expr ast.Expr) bool {
	if genkit.IsSentinel(pass.TypesInfo.TypeOf(expr)) {
		return true
	}
	return isGlobal(pass, expr) && sentinelOf(pass, expr) != nil
}

// sentinelOf returns the one sentinel that expr is, or nil.
func sentinelOf(pass *check.Pass, expr ast.Expr) *domain.Origin {
	if origins := pass.Flow.At(expr).Origins; len(origins) == 1 && origins[0].Bare && origins[0].Sentinel != nil {
		return origins[0]
	}
	return nil
}

// mayBeWrapped reports whether expr is an error that could have a sentinel inside it.
func mayBeWrapped(pass *check.Pass, expr ast.Expr) bool {
	t := pass.TypesInfo.TypeOf(expr)
	return gotype.IsError(t) && types.IsInterface(t) && !isGlobal(pass, expr)
}

func isGlobal(pass *check.Pass, expr ast.Expr) bool {
	return gotype.GlobalVariable(pass.TypesInfo, expr) != nil
}
