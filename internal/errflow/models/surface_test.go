package models_test

import (
	"go/types"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/linttest"
)

// needNoRow holds, under each reason, patterns for the symbols that it is about.
var needNoRow = map[string]string{
	"it runs within one generate call, whose error may be any":   "ai.With*Fn ai.WithStreaming",
	"it is the callback of a stream, which middleware passes on": "ai.GenerateParams.Callback ai.ModelParams.Callback",
	"the call that is given these options defines the action":    "*.Background*Options.Cancel *.Background*Options.Check",
	"its body is read, and hands the error back":                 "core/tracing.RunInNewSpan ai/exp/localstore.*.SaveSnapshot ai.Part.UnmarshalYAML",
	"it is a store's, which only Genkit calls":                   "ai/exp.SnapshotWriter.SaveSnapshot",
	"the function that middleware returns is defined there":      "ai.WithMiddleware core.Middlewares core.ChainMiddleware",
	"it edits what an agent sends, and answers no request":       "ai/exp.With*Transform",
}

// TestEveryCallbackHasARow goes through all that Genkit exports and that takes a function which can fail.
func TestEveryCallbackHasARow(t *testing.T) {
	used := map[string]bool{}
	for _, module := range []string{"current", "legacy"} {
		roles := callbacksOf(t, module)
		if roles["genkit.DefineFlow"] != models.DefineFlow || roles["ai.Hooks.WrapTool"] != models.WrapTool {
			t.Errorf("%s: the list lacks what Genkit is known to have", module)
		}
		for symbol, role := range roles {
			switch pattern := excuse(symbol); {
			case role == models.NoRole && pattern == "":
				t.Errorf("%s: %s has neither a row nor a reason for none", module, symbol)
			case role == models.NoRole:
				used[pattern] = true
			}
		}
	}
	for _, patterns := range needNoRow {
		for pattern := range strings.FieldsSeq(patterns) {
			if !used[pattern] {
				t.Errorf("%s matches nothing that lacks a row", pattern)
			}
		}
	}
}

func excuse(symbol string) string {
	for _, patterns := range needNoRow {
		for pattern := range strings.FieldsSeq(patterns) {
			if matches, _ := path.Match(pattern, symbol); matches {
				return pattern
			}
		}
	}
	return ""
}

// callbacksOf gives the role of each such function, method and field.
func callbacksOf(t *testing.T, module string) map[string]models.Role {
	const root = "github.com/firebase/genkit/go/"
	config := &packages.Config{Dir: linttest.ModuleDir(t, module), Mode: packages.NeedName | packages.NeedTypes}
	pkgs, err := packages.Load(config, root+"ai/...", root+"core/...", root+"genkit/...", root+"plugins/middleware", root+"plugins/server")
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatalf("%s did not load: %v", module, err)
	}
	roles := map[string]models.Role{}
	add := func(fn *types.Func) {
		if fn.Exported() && slices.ContainsFunc(slices.Collect(fn.Signature().Params().Variables()), isCallback) {
			roles[genkit.Symbol(fn)] = models.RoleOf(fn)
		}
	}
	for _, pkg := range pkgs {
		for _, name := range pkg.Types.Scope().Names() {
			obj := pkg.Types.Scope().Lookup(name)
			if fn, ok := obj.(*types.Func); ok {
				add(fn)
			}
			named, ok := obj.Type().(*types.Named)
			if !ok || named.Obj() != obj || !obj.Exported() {
				continue
			}
			for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
				add(method.Obj().(*types.Func))
			}
			for method := range types.NewMethodSet(named).Methods() { // those of an interface
				add(method.Obj().(*types.Func))
			}
			for i := 0; gotype.Struct(named) != nil && i < gotype.Struct(named).NumFields(); i++ {
				if field := gotype.Struct(named).Field(i); field.Exported() && isCallback(field) {
					roles[genkit.Symbol(obj)+"."+field.Name()] = models.OfField(named, field.Name()).Role
				}
			}
		}
	}
	return roles
}

func isCallback(v *types.Var) bool {
	return slices.ContainsFunc([]types.Type{v.Type(), gotype.Element(v.Type())}, func(t types.Type) bool {
		return gotype.ProducesErrors(t) || gotype.IsFactory(t)
	})
}
