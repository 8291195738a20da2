package errflow

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A packageFact passes on what importers need of the packages below, since go
// vet shows them the package facts of direct imports only.
type packageFact struct {
	Genkit genkit.API
	// DeclaredSDKError is the package's own error type with an HTTP code, if any.
	DeclaredSDKError string
	// SDKs lists the packages, this one or below it, whose calls can fail with such an error.
	SDKs     []sdk
	Messages []Message
}

// An sdk is a package that declares an error with an HTTP code, or imports a package that does.
type sdk struct{ Path, Error string }

// A Message is a message format or a label, and the sentinel that it comes with.
type Message struct {
	Format   string
	Sentinel *domain.Sentinel
}

// A functionFact is the summary of a function, or of an interface's method.
type functionFact struct{ Summary *domain.Summary }

// A variableFact is the value of a package-level variable.
type variableFact struct{ Value *domain.Value }

func (*packageFact) AFact()  {}
func (*functionFact) AFact() {}
func (*variableFact) AFact() {}

func (f *packageFact) String() string  { return fmt.Sprintf("reaches %q", f.Genkit.Module) }
func (f *functionFact) String() string { return fmt.Sprintf("%d effects", len(f.Summary.Effects)) }
func (f *variableFact) String() string { return fmt.Sprintf("%d origins", len(f.Value.Origins)) }

// Bounds on a package's fact.
const (
	maxSDKs     = 256
	maxMessages = 512
)

// imports gives the interpreter the facts of other packages.
type imports struct {
	Facts
	merged packageFact
}

func newImports(pass *analysis.Pass) *imports {
	merged := packageFact{Genkit: genkit.APIOf(pass.Pkg), DeclaredSDKError: models.DeclaredSDKError(pass.Pkg)}
	sdkError := merged.DeclaredSDKError
	seen := map[string]bool{}
	for _, imported := range slices.SortedFunc(slices.Values(pass.Pkg.Imports()), func(a, b *types.Package) int { return cmp.Compare(a.Path(), b.Path()) }) {
		var fact packageFact
		if !pass.ImportPackageFact(imported, &fact) {
			continue
		}
		merged.Genkit = merged.Genkit.With(fact.Genkit)
		sdkError = cmp.Or(sdkError, fact.DeclaredSDKError)
		merged.SDKs = domain.Union(merged.SDKs, fact.SDKs, maxSDKs)
		for _, m := range fact.Messages {
			if key := m.Sentinel.String() + m.Format; !seen[key] {
				seen[key] = true
				merged.Messages = append(merged.Messages, m)
			}
		}
	}
	if sdkError != "" && !merged.Genkit.Reached() && !isOwnModule(pass.Module) && !models.IsStandard(pass.Pkg) {
		merged.SDKs = domain.Union([]sdk{{pass.Pkg.Path(), sdkError}}, merged.SDKs, maxSDKs)
	}
	return &imports{pass.ImportObjectFact, merged}
}

// Facts reads what the analysis has stored about the objects of other packages.
type Facts func(types.Object, analysis.Fact) bool

// Summary returns nil for a function whose body is not read.
func (read Facts) Summary(fn *types.Func) *domain.Summary {
	var fact functionFact
	read(fn, &fact)
	return fact.Summary
}

// Variable returns nil for a package-level variable of which nothing is known.
func (read Facts) Variable(v *types.Var) *domain.Value {
	var fact variableFact
	read(v, &fact)
	return fact.Value
}

func (i *imports) SDKError(pkg *types.Package) string {
	if at := slices.IndexFunc(i.merged.SDKs, func(s sdk) bool { return pkg != nil && s.Path == pkg.Path() }); at >= 0 {
		return i.merged.SDKs[at].Error
	}
	return ""
}

func exportPackageFact(pass *analysis.Pass, fact packageFact, own []Message) {
	// Users import one package of Genkit and meet the errors of all.
	if genkit.IsPackage(pass.Pkg.Path()) {
		own = append(own, fact.Messages...)
	}
	// Subtypes come first, as a message is the usual stand-in for one.
	slices.SortStableFunc(own, func(a, b Message) int { return cmp.Compare(b.Sentinel.Name, a.Sentinel.Name) })
	fact.Messages = own[:min(len(own), maxMessages)]
	if fact.Genkit.Reached() || len(fact.SDKs) > 0 {
		pass.ExportPackageFact(&fact)
	}
}

func ownMessages(pkg *source.Package, r *interpreter.Result) (messages []Message) {
	scope := pkg.Types.Scope()
	for _, name := range scope.Names() {
		if v, ok := scope.Lookup(name).(*types.Var); ok && r.Globals[v] != nil {
			for _, o := range r.Globals[v].Origins {
				if o.Bare && o.Sentinel != nil && o.Sentinel.Name == name {
					messages = append(messages, Message{o.Sentinel.Label, o.Sentinel})
				}
			}
		}
	}
	for _, use := range r.Uses {
		if _, builds := use.Detail.(domain.Flatten); !builds || use.Construction == nil || pkg.InTest(use.Node) {
			continue
		}
		for _, o := range use.Result {
			if o.Sentinel != nil && o.Format != "" && source.LocalNode(o) == use.Node {
				messages = append(messages, Message{o.Format, o.Sentinel})
			}
		}
	}
	return messages
}

// exportObjectFacts gives a fact to every function that an importer can call or
// convert to an interface, since having none means that its body was not read.
func exportObjectFacts(pass *analysis.Pass, r *interpreter.Result) {
	for fn, s := range r.Summaries {
		if fn.Pkg() == pass.Pkg && fn.Exported() && s != nil {
			pass.ExportObjectFact(fn, &functionFact{s.Portable()})
		}
	}
	for v, value := range r.Globals {
		if v.Pkg() == pass.Pkg && v.Exported() && value.IsNotable() {
			pass.ExportObjectFact(v, &variableFact{value.Portable()})
		}
	}
}
