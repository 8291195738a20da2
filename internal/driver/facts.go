package driver

import (
	"cmp"
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/objectpath"

	"github.com/statuslint/statuslint/internal/codec"
)

// A factSet holds the facts that one package exports.
type factSet map[factKey]analysis.Fact

type factKey struct {
	// object is nil for a fact about the package.
	object types.Object
	kind   reflect.Type
}

// A storedFact is a fact on its way to importers. They always read this form,
// so they see the same with and without a cache.
type storedFact struct {
	Object objectpath.Path
	Fact   analysis.Fact
}

func registerFacts(kinds []analysis.Fact) {
	codec.Register([]storedFact{})
	for _, kind := range kinds {
		codec.Register(kind)
	}
}

// encode leaves out the facts about objects that no importer can name.
func (s factSet) encode() ([]byte, error) {
	var (
		stored []storedFact
		paths  objectpath.Encoder
	)
	for key, fact := range s {
		if key.object == nil {
			stored = append(stored, storedFact{Fact: fact})
		} else if path, err := paths.For(key.object); err == nil {
			stored = append(stored, storedFact{path, fact})
		}
	}
	if len(stored) == 0 {
		return nil, nil
	}
	slices.SortFunc(stored, func(a, b storedFact) int {
		return cmp.Or(cmp.Compare(a.Object, b.Object), cmp.Compare(reflect.TypeOf(a.Fact).String(), reflect.TypeOf(b.Fact).String()))
	})
	return codec.Encode(stored)
}

// Facts are what one package tells its importers.
type Facts struct {
	decode func() factSet
}

// NewFacts returns the facts of an [Outcome]. They are decoded on first use,
// when pkg must have its objects.
func NewFacts(pkg *types.Package, data []byte) *Facts {
	if len(data) == 0 {
		return nil
	}
	return &Facts{sync.OnceValue(func() factSet {
		var stored []storedFact
		if err := codec.Decode(data, &stored); err != nil {
			panic(fmt.Errorf("reading the facts of %s: %w", pkg.Path(), err)) // reported as the analyzer's failure
		}
		facts := make(factSet, len(stored))
		for _, s := range stored {
			key := factKey{kind: reflect.TypeOf(s.Fact)}
			if s.Object != "" {
				var err error
				if key.object, err = objectpath.Object(pkg, s.Object); err != nil {
					continue // export data leaves out what importers cannot reach
				}
			}
			facts[key] = s.Fact
		}
		return facts
	})}
}

// Read copies the fact about an object, or with nil about the package, and reports whether there is one.
func (f *Facts) Read(object types.Object, into analysis.Fact) bool {
	return f != nil && f.decode().read(object, into)
}

func (s factSet) read(object types.Object, into analysis.Fact) bool {
	fact, ok := s[factKey{object, reflect.TypeOf(into)}]
	if ok {
		reflect.ValueOf(into).Elem().Set(reflect.ValueOf(fact).Elem())
	}
	return ok
}

// connectFacts lets pass write to own, and read the facts of its dependencies too.
func (p *Package) connectFacts(pass *analysis.Pass, own factSet) {
	read := func(pkg *types.Package, object types.Object, into analysis.Fact) bool {
		if pkg == pass.Pkg {
			return own.read(object, into)
		}
		return pkg != nil && p.FactsOf(pkg).Read(object, into)
	}
	pass.ImportPackageFact = func(pkg *types.Package, into analysis.Fact) bool { return read(pkg, nil, into) }
	pass.ImportObjectFact = func(object types.Object, into analysis.Fact) bool { return read(object.Pkg(), object, into) }
	pass.ExportPackageFact = func(fact analysis.Fact) { own[factKey{kind: reflect.TypeOf(fact)}] = fact }
	pass.ExportObjectFact = func(object types.Object, fact analysis.Fact) {
		if object.Pkg() != pass.Pkg {
			panic(fmt.Errorf("a fact about %v, which belongs to another package", object))
		}
		own[factKey{object, reflect.TypeOf(fact)}] = fact
	}
}

// Prepare decodes the facts before their first use. If that fails, it fails again then.
func (f *Facts) Prepare() {
	defer func() { _ = recover() }()
	if f != nil {
		f.decode()
	}
}
