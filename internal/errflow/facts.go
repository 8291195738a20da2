package errflow

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/genkit"
)

// A packageFact passes on what importers need of the packages below, since go
// vet shows them the package facts of direct imports only.
type packageFact struct {
	Genkit genkit.API
	// DeclaredSDKError is the package's own error type with an HTTP status, if any.
	DeclaredSDKError string
	// SDKs lists the packages, this one or below it, whose calls can fail with such an error.
	SDKs     []sdk
	Messages []Message
}

// A Message is a message format or a label, and the sentinel that it comes with.
type Message struct {
	Format   string
	Sentinel *Sentinel
}

// A variableFact is the value of a package-level variable.
type variableFact struct{ Value *Value }

func (*packageFact) AFact()  {}
func (*variableFact) AFact() {}
func (*summary) AFact()      {}

func (f *packageFact) String() string  { return fmt.Sprintf("reaches %q", f.Genkit.Module) }
func (f *variableFact) String() string { return fmt.Sprintf("%d origins", len(f.Value.Origins)) }
func (s *summary) String() string      { return fmt.Sprintf("%d effects", len(s.Effects)) }

// Bounds on a package's fact.
const (
	maxSDKs     = 256
	maxMessages = 512
)

// importPackageFacts merges the facts of the package's imports.
func importPackageFacts(pass *analysis.Pass) (merged packageFact) {
	merged.Genkit = genkit.APIOf(pass.Pkg)
	merged.DeclaredSDKError = declaredSDKError(pass.Pkg)
	sdkError := merged.DeclaredSDKError
	imports := slices.SortedFunc(slices.Values(pass.Pkg.Imports()), func(a, b *types.Package) int { return cmp.Compare(a.Path(), b.Path()) })
	seen := map[string]bool{}
	for _, imported := range imports {
		var fact packageFact
		if !pass.ImportPackageFact(imported, &fact) {
			continue
		}
		merged.Genkit = merged.Genkit.With(fact.Genkit)
		sdkError = cmp.Or(sdkError, fact.DeclaredSDKError)
		merged.SDKs = union(merged.SDKs, fact.SDKs, maxSDKs)
		for _, m := range fact.Messages {
			if key := m.Sentinel.String() + m.Format; !seen[key] {
				seen[key] = true
				merged.Messages = append(merged.Messages, m)
			}
		}
	}
	if sdkError != "" && !merged.Genkit.Reached() && !isOwnModule(pass.Module) && !isStandardPath(pass.Pkg.Path()) {
		merged.SDKs = union([]sdk{{pass.Pkg.Path(), sdkError}}, merged.SDKs, maxSDKs)
	}
	return merged
}

func (p *program) exportPackageFact() {
	fact := p.imported
	fact.Messages = nil
	if p.isRead {
		fact.Messages = p.ownMessages()
	}
	// Users import one package of Genkit and meet the errors of all.
	if genkit.IsPackage(p.pass.Pkg.Path()) {
		fact.Messages = append(fact.Messages, p.imported.Messages...)
	}
	// Subtypes come first, as a message is the usual stand-in for one.
	slices.SortStableFunc(fact.Messages, func(a, b Message) int { return cmp.Compare(b.Sentinel.Name, a.Sentinel.Name) })
	fact.Messages = fact.Messages[:min(len(fact.Messages), maxMessages)]
	if fact.Genkit.Reached() || len(fact.SDKs) > 0 {
		p.pass.ExportPackageFact(&fact)
	}
}

func (p *program) ownMessages() (messages []Message) {
	scope := p.pass.Pkg.Scope()
	for _, name := range scope.Names() {
		if v, ok := scope.Lookup(name).(*types.Var); ok && p.globals[v] != nil {
			for _, o := range p.globals[v].Origins {
				if o.Bare && o.Sentinel != nil && o.Sentinel.Name == name {
					messages = append(messages, Message{o.Sentinel.Label, o.Sentinel})
				}
			}
		}
	}
	for _, use := range p.sites.uses {
		if use.Kind != Flatten || use.Construction == nil || p.inTest(use.Node) {
			continue
		}
		for _, o := range use.Construction.Result {
			if o.Sentinel != nil && o.Format != "" && o.LocalNode() == use.Node {
				messages = append(messages, Message{o.Format, o.Sentinel})
			}
		}
	}
	return messages
}

// exportObjectFacts gives every function that an importer can call a fact,
// since having none means that its body was not read.
func (p *program) exportObjectFacts() {
	for fn, s := range p.summaries {
		if fn.Pkg() == p.pass.Pkg && fn.Exported() && s != nil {
			fact := s.portable()
			for i, e := range fact.Effects {
				// The parameter did not count here after all, so callers must answer for it.
				fact.Effects[i].Detail.Covered = e.Detail.Covered && !p.sites.getsOwnErrors()
			}
			p.pass.ExportObjectFact(fn, fact)
		}
	}
	for v, value := range p.globals {
		if v.Pkg() == p.pass.Pkg && v.Exported() && value.isNotable() {
			p.pass.ExportObjectFact(v, &variableFact{value.portable()})
		}
	}
}

// The portable methods remove what is meaningful in this package only. Some
// drivers hand facts over without encoding them, and all must see the same.

func (s *summary) portable() *summary {
	p := *s
	p.Results, p.Effects = nil, nil
	for _, v := range s.Results {
		p.Results = append(p.Results, v.portable())
	}
	p.Yields = mapOrigins(s.Yields, (*Origin).portable)
	p.FreshKey.node = nil
	for _, e := range s.Effects {
		e.Step.node, e.Detail.Result = nil, mapOrigins(e.Detail.Result, (*Origin).portable)
		e.Subject = e.Subject.with(func(o *Origin) { o.Trail = nil })
		p.Effects = append(p.Effects, e)
	}
	return &p
}

func (v *Value) portable() *Value {
	p := &Value{
		Origins: mapOrigins(v.Origins, (*Origin).portable), Texts: mapOrigins(v.Texts, (*Origin).portable),
		Nil: v.Nil, Phrases: v.Phrases, Inputs: v.Inputs,
	}
	for _, m := range v.Marks {
		m.Step.node = nil
		p.Marks = append(p.Marks, m)
	}
	for _, f := range v.Fields {
		p.Fields = append(p.Fields, Field{f.Name, f.Value.portable(), f.Unset.portable()})
	}
	return p
}

// maxPortableTrail leaves the importer room for steps of its own.
const maxPortableTrail = 3

func (o *Origin) portable() *Origin {
	return o.with(func(o *Origin) {
		o.Trail = slices.Clone(o.Trail[:min(len(o.Trail), maxPortableTrail)])
		for i := range o.Trail {
			o.Trail[i].node = nil
		}
	})
}
