package load

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"go/token"
	"go/types"
	"io"
	"reflect"
	"slices"

	"golang.org/x/tools/go/gcexportdata"

	"github.com/statuslint/statuslint/internal/cache"
	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/driver"
	"github.com/statuslint/statuslint/internal/errflow/link"
)

// A summary is all that is kept of a package, in memory and in the cache.
type summary struct {
	// Surface is the hash of the types and the facts: all that importers can tell of
	// the package. It is zero unless the summary is in the cache.
	Surface cache.Key
	// Types is the export data. The user's packages have none, and are declared anew from their sources:
	// export data repeats every type that it mentions, so each user of an ORM's client would hold the whole ORM.
	Types []byte
	Facts []byte
	// Part is the package's link.Unit.
	Part []byte
	report
}

// A report is the part of a summary that only checked packages have.
type report struct {
	// Checked is whether all checks ran. Results holds theirs, encoded.
	Checked bool
	Results []byte
	Files   []File
}

// An entryHeader opens a cache entry. The types, the facts, the part and any report follow.
// One gob for it all would cost more than reading most packages' types.
type entryHeader struct {
	Surface                     cache.Key
	TypesLen, FactsLen, PartLen uint32
}

// registerTypes registers what a summary holds, besides facts.
func (l *loader) registerTypes() {
	codec.Register(report{})
	codec.Register(link.Unit{})
	codec.Register(map[string]any{})
	for _, a := range l.cfg.Analyzers {
		if a.ResultType != nil && a.ResultType.Kind() == reflect.Slice {
			codec.Register(reflect.Zero(a.ResultType).Interface())
		}
	}
}

// store caches u.summary. A package that cannot be encoded is merely analysed again next time.
func (l *loader) store(u *unit) {
	var (
		k                       keyText
		exported, encodedReport []byte
		err                     error
	)
	if u.own() {
		k.addDeclarations(u.pkg)
	} else if exported, err = encodeTypes(u.pkg); err != nil {
		return
	}
	if u.isChecked {
		if encodedReport, err = codec.Encode(u.summary.report); err != nil {
			return
		}
	}
	k.add("%x %x", sha256.Sum256(exported), sha256.Sum256(u.summary.Facts))
	header := entryHeader{k.sum(), uint32(len(exported)), uint32(len(u.summary.Facts)), uint32(len(u.summary.Part))}
	start, _ := binary.Append(nil, binary.BigEndian, header) // a value of fixed size always encodes
	l.cache.Put(u.key, slices.Concat(start, exported, u.summary.Facts, u.summary.Part, encodedReport))
	u.summary.Surface = header.Surface
}

// restore reads u.summary from the cache, and reports whether it was there.
func (l *loader) restore(u *unit) bool {
	data, ok := l.cache.Get(u.key)
	entry := bytes.NewBuffer(data)
	var header entryHeader
	if !ok || binary.Read(entry, binary.BigEndian, &header) != nil {
		return false
	}
	s := summary{Surface: header.Surface, Types: entry.Next(int(header.TypesLen))}
	s.Facts, s.Part = entry.Next(int(header.FactsLen)), entry.Next(int(header.PartLen))
	if u.isChecked && codec.Decode(entry.Bytes(), &s.report) != nil {
		return false
	}
	u.summary = s
	return true
}

// encodeTypes leaves positions out, so that moving lines changes nothing for importers.
func encodeTypes(pkg *types.Package) (_ []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = driver.InternalError(pkg.Path(), "storing its types", cause)
		}
	}()
	var data bytes.Buffer
	err = gcexportdata.Write(&data, token.NewFileSet(), pkg)
	return data.Bytes(), err
}

func (l *loader) decodeTypes(u *unit) error {
	packages := l.outsideTests
	if u.ForTest != "" {
		packages = l.graph.packagesSeenBy(u.ForTest)
	}
	// Given the length, Read allocates once.
	exported := io.LimitReader(bytes.NewReader(u.summary.Types), int64(len(u.summary.Types)))
	if _, err := gcexportdata.Read(exported, token.NewFileSet(), packages, u.path); err != nil {
		return err
	}

	// Export data lists the packages that its types mention, not the imports.
	imports := make([]*types.Package, len(u.imports))
	for i, imported := range u.imports {
		imports[i] = imported.pkg
	}
	u.pkg.SetImports(imports)
	return nil
}
