package load

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"slices"
	"sync"

	"github.com/statuslint/statuslint/internal/cache"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/genkit"
)

// This file caches what is worked out from the whole program, so that a run in which nothing has changed reads no package's entry.

// A storedRun is the part of a [Result] that the listing does not give.
type storedRun struct {
	Packages []*Package
	Genkit   genkit.API
	Limits   []link.Limit
}

// runOrRecall is run, unless the cache has the result.
func (l *loader) runOrRecall() *Result {
	forEach(l.graph.units, l.describe)
	run := sync.OnceValue(func() *Result {
		l.findUnused()
		return l.run()
	})
	if l.cache == nil {
		return run()
	}
	var stored storedRun
	key := l.identifyRun()
	if recall(l.cache, l.keyOf("result", key), &stored) {
		l.cache.Trim()
		r := l.newResult()
		r.Packages, r.Genkit, r.Limits, r.memory = stored.Packages, stored.Genkit, stored.Limits, memory{l.cache, l.keyOf("answer", key)}
		r.Program = func() *link.Program { return run().Program() }
		r.Sources = func() *Sources { return run().Sources() }
		return r
	}
	r := run()
	if len(r.Errors) == 0 && !slices.ContainsFunc(l.graph.units, func(u *unit) bool { return u.tainted }) {
		record(l.cache, l.keyOf("result", key), storedRun{r.Packages, r.Genkit, r.Limits})
		r.memory = memory{l.cache, l.keyOf("answer", key)}
	}
	return r
}

// identifyRun returns the hash of all that the result depends on.
func (l *loader) identifyRun() cache.Key {
	var k keyText
	k.add("unmatched %q optional %q", l.listed.unmatched, l.cfg.Optional)
	for _, u := range l.graph.units {
		k.add("package %q %x imports %q aside=%t", u.ImportPath, u.content[:], u.Imports, u.isAside)
	}
	for path, content := range unreadFiles(l.graph.members(), l.cfg.Overlay) {
		k.add("unread %q %x", path, sha256.Sum256(content))
	}
	return k.sum()
}

// keyOf names one thing that is worked out from some input.
func (l *loader) keyOf(what string, input cache.Key) cache.Key {
	var k keyText
	k.add("%x %q %x", l.salt[:], what, input[:])
	return k.sum()
}

// A memory keeps the answers about one result. Its store is nil if there is no cache, or the result has errors.
type memory struct {
	store entryStore
	key   cache.Key
}

// Derive returns what answer makes of a result, from the cache if nothing has changed since the same question
// was asked. The question must spell out all else that the answer depends on, and gob must be able to encode T.
func Derive[T any](ctx context.Context, r *Result, question string, answer func() T) (value T) {
	var k keyText
	k.add("%x %q", r.memory.key[:], question)
	if recall(r.memory.store, k.sum(), &value) {
		return value
	}
	if value = answer(); ctx.Err() == nil { // an interrupted run lacks packages
		record(r.memory.store, k.sum(), value)
	}
	return value
}

// recall reads the value under a key, and reports whether it is there. store may be nil.
func recall(store entryStore, key cache.Key, into any) bool {
	if store == nil {
		return false
	}
	data, ok := store.Get(key)
	return ok && gob.NewDecoder(bytes.NewReader(data)).Decode(into) == nil
}

// record leaves out what cannot be encoded, which is merely computed again.
func record(store entryStore, key cache.Key, value any) {
	var data bytes.Buffer
	if store != nil && gob.NewEncoder(&data).Encode(value) == nil {
		store.Put(key, data.Bytes())
	}
}
