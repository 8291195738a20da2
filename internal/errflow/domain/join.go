package domain

import (
	"go/token"
	"go/types"
)

// Join returns a value that covers both, and a itself if it covers b. A nil *Value covers nothing.
func Join(a, b *Value) *Value {
	if a == nil || a == b {
		return b
	}
	if b == nil {
		return a
	}
	j := *a
	var newOrigins, newTexts, newFields bool
	j.Origins, newOrigins = JoinOrigins(a.Origins, b.Origins)
	j.Texts, newTexts = JoinOrigins(a.Texts, b.Texts)
	j.Fields, newFields = joinFields(a, b)
	j.Phrases = Union(a.Phrases, b.Phrases, MaxPhrases)
	j.Marks = Union(a.Marks, b.Marks, MaxMarks)
	j.Nil, j.Inputs = max(a.Nil, b.Nil), a.Inputs|b.Inputs
	j.Probe, j.Alias = joinProbes(a.Probe, b.Probe), joinAliases(a.Alias, b.Alias)
	if a.Stamp != b.Stamp {
		j.Stamp = token.NoPos
	}
	if a.Code != b.Code {
		j.Code = ""
	}
	if a.Callee != nil && (b.Callee == nil || a.Callee.Func != b.Callee.Func || a.Callee.Literal != b.Callee.Literal) {
		j.Callee = nil
	}
	if a.Concrete != nil && (b.Concrete == nil || !types.Identical(a.Concrete, b.Concrete)) {
		j.Concrete = nil
	}
	if !newOrigins && !newTexts && !newFields && len(j.Phrases) == len(a.Phrases) && len(j.Marks) == len(a.Marks) &&
		j.Nil == a.Nil && j.Inputs == a.Inputs && j.Probe == a.Probe && j.Alias == a.Alias &&
		j.Stamp == a.Stamp && j.Code == a.Code && j.Callee == a.Callee && j.Concrete == a.Concrete {
		return a
	}
	return &j
}

func joinFields(a, b *Value) (fields []Field, changed bool) {
	for _, f := range a.Fields {
		other := f.Unset
		if g := b.Field(f.Name); g != nil {
			other = g.Value
		}
		joined := Join(f.Value, other)
		changed = changed || joined != f.Value
		fields = append(fields, Field{f.Name, joined, f.Unset, f.Unencoded})
	}
	for _, g := range b.Fields {
		if a.Field(g.Name) == nil && len(fields) < maxFields {
			fields, changed = append(fields, Field{g.Name, Join(g.Value, g.Unset), g.Unset, g.Unencoded}), true
		}
	}
	return fields, changed
}

// JoinAll returns a value that covers all, and is tied to no variable.
func JoinAll(values []*Value) *Value {
	var all *Value
	for _, v := range values {
		all = Join(all, v.Detached())
	}
	if all == nil {
		return Nothing
	}
	return all
}
