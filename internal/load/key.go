package load

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"go/types"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/cache"
	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/driver"
)

// A keyText spells out what a key depends on.
type keyText struct{ text []byte }

func (k *keyText) add(format string, args ...any) {
	k.text = append(fmt.Appendf(k.text, format, args...), '\n')
}

func (k *keyText) sum() cache.Key { return sha256.Sum256(k.text) }

func (l *loader) openCache() {
	if l.cfg.CacheDir == "" {
		return
	}
	executable, err := driver.Identity()
	if err != nil {
		return
	}
	env := l.listed.env
	var k keyText
	k.add("executable %s", executable)
	k.add("encoding %x", sha256.Sum256(codec.Preamble()))
	k.add("go %q %q %q %q", env.GOVERSION, env.GOOS, env.GOARCH, env.GOEXPERIMENT)
	k.add("godebug %q", os.Getenv("GODEBUG")) // go/types has settings there
	l.cache, l.salt = cache.New(l.cfg.CacheDir), k.sum()
}

func (k *keyText) addAnalyzers(analyzers []*analysis.Analyzer) {
	for _, a := range analyzers {
		k.add("analyzer %q", a.Name)
		a.Flags.VisitAll(func(f *flag.Flag) { k.add("option %q %q", f.Name, f.Value) })
	}
}

// addDeclarations spells out what importers can reach in a package, without positions.
func (k *keyText) addDeclarations(pkg *types.Package) {
	add := func(obj types.Object) { k.add("%s", types.ObjectString(obj, types.RelativeTo(pkg))) }
	for _, name := range pkg.Scope().Names() {
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.TypeName: // an exported function may return an unexported type
			add(obj)
			if named, ok := obj.Type().(*types.Named); ok {
				for method := range named.Methods() {
					add(method)
				}
			}
		case *types.Const:
			if obj.Exported() {
				add(obj)
				k.add("= %s", obj.Val().ExactString())
			}
		default:
			if obj.Exported() {
				add(obj)
			}
		}
	}
}

// describe sets u.content to the hash of all that u.summary depends on in the package itself.
// Build tags need no mention: they act only through the lists of files.
func (l *loader) describe(u *unit) {
	u.described.Do(func() {
		l.onCore(func() {
			var k keyText
			k.add("package %q %q bodies=%t named=%t error=%t", u.path, u.Name, u.needsBodies(), u.named, u.Error != nil)
			if m := u.analysisModule(); m != nil {
				k.add("module %q %q %q main=%t", m.Path, m.Version, m.GoVersion, m.Main)
			}
			k.addAnalyzers(l.analyzersFor(u))
			l.describeFiles(u, &k)
			u.content = k.sum()
		})
	})
}

// identify sets u.key to the hash of all that u.summary depends on.
func (l *loader) identify(u *unit) {
	u.identified.Do(func() {
		l.describe(u)
		forEach(u.imports, l.digest)
		var k keyText
		k.add("salt %x content %x unused %v", l.salt[:], u.content[:], u.unused)
		for _, imported := range u.imports {
			k.add("import %q %x", imported.path, imported.digest[:])
		}
		u.key = k.sum()
	})
}

// describeFiles identifies the user's files by content. Nobody is meant to edit
// the toolchain or the module cache, so there size and time are enough.
func (l *loader) describeFiles(u *unit, k *keyText) {
	k.add("built from %d files", u.fileCount())
	if !u.stable {
		u.sources = l.readSources(u)
		for _, s := range u.sources {
			k.add("file %q %x %t", s.Path, s.SHA256[:], s.err == nil)
		}
		return
	}
	for _, path := range slices.Concat(u.files(), u.ignoredFiles()) {
		if content, ok := l.cfg.Overlay[path]; ok {
			k.add("file %q %x", path, sha256.Sum256(content))
		} else if info, err := os.Stat(path); err == nil {
			k.add("file %q %d %d", path, info.Size(), info.ModTime().UnixNano())
		}
	}
}

// digest sets u.digest, which stands for u and all below it in importers' keys.
//
// For the user's packages it is made of what importers can see, so that an edit
// which leaves types and facts alone stops at its own package. For stable ones
// it is the key, which saves reading their entries.
func (l *loader) digest(u *unit) {
	u.digested.Do(func() {
		l.identify(u)
		u.digest = u.key
		if u.stable {
			return
		}
		if l.summarize(u); u.summary.Surface == (cache.Key{}) {
			return // not stored
		}
		var k keyText
		k.add("surface %x", u.summary.Surface[:])
		for _, imported := range u.imports {
			k.add("import %q %x", imported.path, imported.digest[:])
		}
		u.digest = k.sum()
	})
}
