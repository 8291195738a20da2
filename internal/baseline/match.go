package baseline

import (
	"go/scanner"
	"go/token"
	"slices"

	"github.com/statuslint/statuslint/internal/finding"
)

// match pairs findings with entries. It returns the findings that have none, and the count that each entry has left.
// A finding in a helper is also held by the entries of all its calls.
func (b *Baseline) match(findings []finding.Finding) (fresh []finding.Finding, left map[Key]int) {
	left, alike := map[Key]int{}, map[Key][]Key{}
	for _, entry := range b.Entries() {
		key := entry.composed()
		left[key], alike[key.outline()] = entry.Count, append(alike[key.outline()], key)
	}
	type identity struct {
		at             finding.Span
		check, message string
	}
	held := map[identity]bool{}
	isNew := func(f finding.Finding) bool { return !held[identity{f.Span, f.Check, f.Message}] }
	for _, isExact := range []bool{true, false} {
		for _, whole := range findings {
			for _, f := range append([]finding.Finding{whole}, whole.Calls...) {
				key := b.keyOf(f).composed()
				keys := alike[key.outline()]
				if i := slices.IndexFunc(keys, func(k Key) bool { return left[k] > 0 && (k == key || !isExact) }); i >= 0 && isNew(f) {
					held[identity{f.Span, f.Check, f.Message}] = true
					left[keys[i]]--
				}
			}
		}
	}
	for _, f := range findings {
		isReal := func(call finding.Finding) bool { return isNew(call) && (!call.Latent || f.Latent) }
		if isNew(f) && (!f.IsOnlyOfCalls || slices.ContainsFunc(f.Calls, isReal)) {
			fresh = append(fresh, f)
		}
	}
	return fresh, left
}

// outline cuts the code at its first function literal. An edit in there is not one of the reported call.
func (k Key) outline() Key {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(k.Code))
	s.Init(file, []byte(k.Code), nil, 0)
	for pos, tok, _ := s.Scan(); tok != token.EOF; pos, tok, _ = s.Scan() {
		if tok == token.FUNC {
			k.Code = k.Code[:file.Offset(pos)+len("func")]
			break
		}
	}
	return k
}
