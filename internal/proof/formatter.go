package proof

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// Formatters tells whether a package, or one that it imports at any distance,
// declares an error with a Format method. Its result is a bool.
var Formatters = &analysis.Analyzer{
	Name:       "errorformatters",
	Doc:        "finds errors that implement fmt.Formatter",
	FactTypes:  []analysis.Fact{new(hasFormatter)},
	ResultType: reflect.TypeFor[bool](),
	Run:        findFormatters,
}

// hasFormatter is passed on by each importer, since go vet shows only the facts of direct imports.
type hasFormatter struct{}

func (*hasFormatter) AFact() {}

// faithfulFormatters are packages whose errors print their text under a plain %v and %s.
var faithfulFormatters = []string{"github.com/pkg/errors", "go.uber.org/multierr", "golang.org/x/xerrors"}

func findFormatters(pass *analysis.Pass) (any, error) {
	// A type inside a function, or a struct with no name, can get both methods by embedding.
	formats := func(t types.Type) bool { return gotype.HasMethod(t, "Format") && gotype.HasMethod(t, "Error") }
	declares := false
	for _, obj := range pass.TypesInfo.Defs {
		_, isType := obj.(*types.TypeName)
		declares = declares || isType && formats(obj.Type())
	}
	for expr, value := range pass.TypesInfo.Types {
		_, isStruct := expr.(*ast.StructType)
		declares = declares || isStruct && formats(value.Type)
	}
	declares = declares && !slices.Contains(faithfulFormatters, pass.Pkg.Path())
	found := declares || slices.ContainsFunc(pass.Pkg.Imports(), func(pkg *types.Package) bool { return pass.ImportPackageFact(pkg, new(hasFormatter)) })
	if found {
		pass.ExportPackageFact(new(hasFormatter))
	}
	return found, nil
}

// PrintsItsText reports whether %w prints what %s and err.Error() give, as it does
// unless the error has a Format method. It takes the result of [Formatters].
func (x *Index) PrintsItsText(err ast.Expr, hasFormatters bool) bool {
	if t := x.info.TypeOf(err); t == nil || !types.IsInterface(t) {
		return IsError(t) && !gotype.HasMethod(t, "Format")
	}
	// An importer could hand in an error of a type that is not known here.
	return x.isMade(err) || !hasFormatters && (x.pkg.Name() == "main" || x.isFromBelow(err))
}

// isFromBelow reports whether an error is the result of a function that this package names.
func (x *Index) isFromBelow(err ast.Expr) bool {
	v := x.variable(err)
	if v == nil || v.Kind() != types.LocalVar && v.Kind() != types.ResultVar {
		return x.isResult(err) || x.IsFixed(err)
	}
	writes := x.writes(v)
	return len(writes) > 0 && !slices.ContainsFunc(writes, func(at inspector.Cursor) bool { return !x.assignsResult(at.Parent().Node()) })
}

// assignsResult reports whether node assigns only the results of named functions.
func (x *Index) assignsResult(node ast.Node) bool {
	left, right := gosyntax.Sides(node)
	return left != nil && !slices.ContainsFunc(right, func(value ast.Expr) bool { return !x.isResult(value) })
}

func (x *Index) isResult(expr ast.Expr) bool {
	call, ok := ast.Unparen(expr).(*ast.CallExpr)
	return ok && (typeutil.StaticCallee(x.info, call) != nil || x.contextOf(call) != nil)
}
