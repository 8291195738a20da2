package driver

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/objectpath"

	"github.com/statuslint/statuslint/internal/codec"
)

// A factSet holds the facts of one package. Each is encoded when it is exported and decoded when it is first
// read, since importers ask for few. So they also see the same with and without a cache.
type factSet map[factKey]*fact

type factKey struct {
	// object is nil for a fact about the package.
	object types.Object
	kind   string
}

func keyOf(object types.Object, fact analysis.Fact) factKey {
	return factKey{object, reflect.TypeOf(fact).String()}
}

type fact struct {
	data    []byte
	decoded sync.Once
	value   reflect.Value
	err     error
}

// A storedFact is an entry of the index that opens a package's encoded facts. Their data follows in the same order.
type storedFact struct {
	Object objectpath.Path
	Kind   string
	Size   int
	data   []byte
}

func registerFacts(kinds []analysis.Fact) {
	codec.Register([]storedFact{})
	for _, kind := range kinds {
		codec.Register(kind)
	}
}

// encode leaves out the facts about objects that no importer can name.
func (s factSet) encode() []byte {
	var (
		stored []storedFact
		paths  objectpath.Encoder
	)
	for key, fact := range s {
		if key.object == nil {
			stored = append(stored, storedFact{"", key.kind, len(fact.data), fact.data})
		} else if path, err := paths.For(key.object); err == nil {
			stored = append(stored, storedFact{path, key.kind, len(fact.data), fact.data})
		}
	}
	if len(stored) == 0 {
		return nil
	}
	slices.SortFunc(stored, func(a, b storedFact) int { return cmp.Or(cmp.Compare(a.Object, b.Object), cmp.Compare(a.Kind, b.Kind)) })
	index := codec.Pack(stored)
	parts := [][]byte{binary.BigEndian.AppendUint32(nil, uint32(len(index))), index}
	for _, fact := range stored {
		parts = append(parts, fact.data)
	}
	return slices.Concat(parts...)
}

// Facts are what one package tells its importers.
type Facts struct {
	index func() factSet
}

// NewFacts returns the facts of an [Outcome]. By their first use, pkg must have its objects.
func NewFacts(pkg *types.Package, data []byte) *Facts {
	if len(data) == 0 {
		return nil
	}
	return &Facts{sync.OnceValue(func() factSet {
		facts, rest := factSet{}, bytes.NewBuffer(data)
		index := rest.Next(int(binary.BigEndian.Uint32(rest.Next(4))))
		for _, s := range *codec.Packed[[]storedFact](index).Unpack() {
			key, data := factKey{kind: s.Kind}, rest.Next(s.Size)
			if s.Object != "" {
				var err error
				if key.object, err = objectpath.Object(pkg, s.Object); err != nil {
					continue // export data leaves out what importers cannot reach
				}
			}
			facts[key] = &fact{data: data}
		}
		return facts
	})}
}

// Read copies the fact about an object, or with nil about the package, and reports whether there is one.
func (f *Facts) Read(object types.Object, into analysis.Fact) bool {
	return f != nil && f.index().read(object, into)
}

func (s factSet) read(object types.Object, into analysis.Fact) bool {
	f, target := s[keyOf(object, into)], reflect.ValueOf(into).Elem()
	if f == nil {
		return false
	}
	f.decoded.Do(func() {
		f.value = reflect.New(target.Type())
		f.err = codec.Decode(f.data, f.value.Interface())
	})
	if f.err != nil {
		panic(fmt.Errorf("reading a fact about %v: %w", object, f.err)) // reported as the analyzer's failure
	}
	target.Set(f.value.Elem())
	return true
}

// connectFacts lets pass write to own, and read the facts of its dependencies too.
func (p *Package) connectFacts(pass *analysis.Pass, own factSet) {
	read := func(pkg *types.Package, object types.Object, into analysis.Fact) bool {
		if pkg == pass.Pkg {
			return own.read(object, into)
		}
		return pkg != nil && p.FactsOf(pkg).Read(object, into)
	}
	write := func(object types.Object, exported analysis.Fact) {
		if object != nil && object.Pkg() != pass.Pkg {
			panic(fmt.Errorf("a fact about %v, which belongs to another package", object))
		}
		own[keyOf(object, exported)] = &fact{data: codec.Pack(exported)}
	}
	pass.ImportPackageFact = func(pkg *types.Package, into analysis.Fact) bool { return read(pkg, nil, into) }
	pass.ImportObjectFact = func(object types.Object, into analysis.Fact) bool { return read(object.Pkg(), object, into) }
	pass.ExportPackageFact = func(exported analysis.Fact) { write(nil, exported) }
	pass.ExportObjectFact = write
}
