package unclassified

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/mend"
)

// classifySDKError has a helper classify the failure o of an SDK's call, wherever the function returns it.
//
//	return nil, fmt.Errorf("complete: %w", err)
//	return nil, fmt.Errorf("complete: %w", classifyOpenAIError(err))
func (w *writer) classifySDKError(o *domain.Origin) (isFound bool) {
	fn := w.Callee(w.call)
	if fn == nil {
		return false
	}
	declared := sdkError(fn.Pkg(), o.Provider)
	if declared == nil {
		return false
	}
	for _, r := range w.Returns(w.Function(w.call).Node()) {
		if !w.Fails(r) {
			continue
		}
		result := r.Results[len(r.Results)-1]
		operands := []ast.Expr{result}
		call, _ := result.(*ast.CallExpr)
		if call != nil && w.IsCallOf(call, "fmt", "Errorf") {
			operands = call.Args[1:]
		}
		for i, x := range operands {
			if !w.Holds(x, []*domain.Origin{o}) {
				continue
			}
			isFound = w.Require(w.TypesInfo.TypeOf(x).String() == "error")
			w.Enclose(w.At(x).Call(w.classifier(fn.Pkg(), declared))+"(", x, ")")
			if x != result {
				w.wrap(call, i)
			}
		}
	}
	return isFound
}

// wrap puts an operand of fmt.Errorf under %w.
func (w *writer) wrap(call *ast.CallExpr, operand int) {
	text, _ := fmtverb.Evaluate(w.TypesInfo, call.Args[0])
	format := fmtverb.Parse(text, len(call.Args)-1)
	verbs := domain.Filter(format.Verbs, func(v fmtverb.Verb) bool { return v.Operand == operand })
	if len(verbs) != 1 || verbs[0].Char != 'w' {
		edits, _ := w.Pass.Wrap(check.Operand{Call: call, Format: call.Args[0], Parsed: format, Expr: call.Args[1+operand], Verbs: verbs})
		w.Require(edits != nil)
		w.Edit(edits...)
	}
}

// sdkError finds the type with a name of [models.SDKErrorName] in a package or its imports, or returns nil.
func sdkError(sdk *types.Package, name string) *types.TypeName {
	for _, pkg := range slices.Concat([]*types.Package{sdk}, sdk.Imports()) {
		for _, member := range pkg.Scope().Names() {
			if t, ok := pkg.Scope().Lookup(member).(*types.TypeName); ok && t.Exported() && gotype.IsImportable(pkg) && models.SDKErrorName(t.Type()) == name {
				return t
			}
		}
	}
	return nil
}

// classifier is the helper for the errors of an SDK, which have a declared type.
func (w *writer) classifier(sdk *types.Package, declared *types.TypeName) mend.Helper {
	t, member, owner := declared.Type(), models.HTTPCodeMember(declared.Type()), declared.Pkg().Name()
	holder, _, _ := types.LookupFieldOrMethod(t, true, nil, member)
	method := gotype.Signature(holder.Type())
	if method != nil {
		owner = sdk.Name()
	}
	name := "classify" + strings.ToUpper(owner[:1]) + strings.TrimSuffix(owner[1:], "runtime")
	if start, ok := strings.CutSuffix(name, "ai"); ok {
		name = start + "AI"
	}
	if slices.ContainsFunc(w.Pkg.Imports(), func(p *types.Package) bool { return p != sdk && p != declared.Pkg() && p.Name() == owner }) {
		name += strings.ToUpper(strings.Trim(models.VersionOf(t), " ()"))
	}
	write := func(in *mend.Writer) (string, []string) {
		w, target, code := &writer{Writer: in}, "", "apiErr."+member
		switch _, isKnown := models.SDKOfFailure(models.SDKErrorName(t)); {
		case method != nil:
			target, code = "interface{ "+member+"() int }", code+"()"
			w.Require(method.Results().At(0).Type() == types.Typ[types.Int])
		case gotype.IsError(t):
			w.Require(isKnown) // an error that can be a value may come as a pointer all the same
			target = w.NameAs(declared.Pkg().Path(), declared.Pkg().Name(), declared.Name())
		default:
			target = "*" + w.NameAs(declared.Pkg().Path(), declared.Pkg().Name(), declared.Name())
		}
		if method == nil && holder.Type() != types.Typ[types.Int] {
			code = "int(" + code + ")"
		}
		classified := fmt.Sprintf("%s(%s, %q, err)", w.constructor(), w.named("name"), w.wrapVerb())
		if !w.Genkit.KeepsCauses {
			w.Require(w.HasGo("go1.20"))
			classified = fmt.Sprintf(`%s("%%w: %%w", %s(name, "HTTP %%d", %s), err)`, w.Name("fmt", "Errorf"), w.constructor(), code)
		}
		// A request that was never answered has the code 0, and a stream that broke off has 200.
		isOther := "!" + w.Name("errors", "As") + "(err, &apiErr) || " + code + " < " + w.Name("net/http", "StatusBadRequest")
		return "(err error) error", slices.Concat(
			[]string{"var apiErr " + target}, mend.If(isOther, "return err"),
			w.nameOfCode("name", code), []string{"return " + classified},
		)
	}
	return mend.Helper{Names: []string{name + "Error"}, Doc: "gives a failed request the status of its HTTP code.", Takes: "error", Gives: "error", Write: write}
}
