package domain

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// Join returns a value that covers both, and a itself if it covers b. A nil *Value covers nothing.
// Within the bounds of a value, and but for the order in its lists, it is commutative and associative.
func Join(a, b *Value) *Value {
	if a == nil || a == b {
		return b
	}
	if b == nil {
		return a
	}
	j := *a
	var newOrigins, newTexts bool
	j.Origins, newOrigins = JoinOrigins(a.Origins, b.Origins)
	j.Texts, newTexts = JoinOrigins(a.Texts, b.Texts)
	j.Fields, j.Callee = joinFields(a, b), joinCallees(a.Callee, b.Callee)
	j.Phrases = Union(a.Phrases, b.Phrases, MaxPhrases)
	j.Marks = Union(a.Marks, b.Marks, MaxMarks)
	j.Nil, j.Inputs = max(a.Nil, b.Nil), a.Inputs|b.Inputs
	j.Probe, j.Aliases = JoinProbes(a.Probe, b.Probe), joinAliases(a.Aliases, b.Aliases)
	j.Pointees = Union(a.Pointees, b.Pointees, MaxAliases)
	if a.Stamp != b.Stamp {
		j.Stamp = token.NoPos
	}
	if a.Const != b.Const {
		j.Const = ""
	}
	if a.Concrete != nil && (b.Concrete == nil || !types.Identical(a.Concrete, b.Concrete)) {
		j.Concrete = nil
	}
	if !newOrigins && !newTexts && slices.Equal(j.Fields, a.Fields) && len(j.Phrases) == len(a.Phrases) && len(j.Marks) == len(a.Marks) &&
		j.Nil == a.Nil && j.Inputs == a.Inputs && j.Probe == a.Probe && slices.Equal(j.Aliases, a.Aliases) && len(j.Pointees) == len(a.Pointees) &&
		j.Stamp == a.Stamp && j.Const == a.Const && j.Callee == a.Callee && j.Concrete == a.Concrete {
		return a
	}
	return &j
}

func joinCallees(a, b *Callee) *Callee {
	if a == nil || b == nil || a.Func != b.Func || a.Literal != b.Literal {
		return nil
	}
	if receiver := Join(a.Receiver, b.Receiver); receiver != a.Receiver {
		return &Callee{a.Func, receiver, a.Literal}
	}
	return a
}

func joinFields(a, b *Value) (fields []Field) {
	add := func(f Field, other *Field) {
		if other != nil {
			f.Value, f.Unset, f.MayBeUnset = Join(f.Value, other.Value), Join(f.Unset, other.Unset), f.MayBeUnset || other.MayBeUnset
		}
		if f.MayBeUnset = f.MayBeUnset || other == nil; f.MayBeUnset {
			f.Value = Join(f.Value, f.Unset)
		}
		fields = append(fields, f)
	}
	for _, f := range a.Fields {
		add(f, b.Field(f.Name))
	}
	for _, f := range b.Fields {
		if a.Field(f.Name) == nil && len(fields) < maxFields {
			add(f, nil)
		}
	}
	return fields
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

// Join covers two views of the same error, and returns o itself if it covers p.
func (o *Origin) Join(p *Origin) *Origin {
	if o == p {
		return o
	}
	j := *o
	isPreferred := compareViews(p, o) < 0
	if isPreferred {
		j = *p
	}
	j.Narrowing, j.Tags, j.Wording = o.Or(p.Narrowing), joinTags(o.Tags, p.Tags), Wording{joinQuotes(o.Quotes, p.Quotes), o.Muted && p.Muted}
	j.MayMatch, j.MayMatchAny, j.HasCause = Union(o.MayMatch, p.MayMatch, MaxIdentities), o.MayMatchAny || p.MayMatchAny, o.HasCause || p.HasCause
	j.MayBeConverted, j.IsWrapped = o.MayBeConverted || p.MayBeConverted, o.IsWrapped && p.IsWrapped
	j.Arguments = joinArguments(o.Arguments, p.Arguments)
	j.Lossy, j.External, j.IsVariable, j.MayBeNonError = o.Lossy || p.Lossy, o.External || p.External, o.IsVariable && p.IsVariable, o.MayBeNonError && p.MayBeNonError
	if !isPreferred && j.equal(o.Narrowing) && slices.Equal(j.Tags, o.Tags) && slices.Equal(j.Quotes, o.Quotes) && j.Muted == o.Muted &&
		len(j.MayMatch) == len(o.MayMatch) && j.MayMatchAny == o.MayMatchAny && j.HasCause == o.HasCause && j.MayBeConverted == o.MayBeConverted && j.IsWrapped == o.IsWrapped &&
		slices.Equal(j.Arguments, o.Arguments) && j.Provenance == o.Provenance && j.MayBeNonError == o.MayBeNonError {
		return o
	}
	return new(j)
}

// CompareOrigins orders errors by what a message says of them, and only then by where they are.
func CompareOrigins(o, p *Origin) int {
	return cmp.Or(cmp.Compare(o.May, p.May), strings.Compare(o.Source, p.Source), strings.Compare(o.Format, p.Format), compareViews(o, p))
}

// compareViews orders the ways to tell of one error. The first gives a join its trail and its words: the shortest, and then the earliest.
func compareViews(o, p *Origin) int {
	if len(o.Trail) != len(p.Trail) {
		return len(o.Trail) - len(p.Trail)
	}
	if len(o.Trail) > 0 && &o.Trail[0] != &p.Trail[0] {
		if order := slices.CompareFunc(o.Trail, p.Trail, compareSteps); order != 0 {
			return order
		}
	}
	return cmp.Or(strings.Compare(o.Source, p.Source), strings.Compare(o.Format, p.Format), o.StatusParam-p.StatusParam, compareSentinels(o.Sentinel, p.Sentinel))
}

func compareSteps(a, b Step) int {
	return cmp.Or(a.Place.Line-b.Place.Line, a.Place.Column-b.Place.Column, strings.Compare(a.Place.File, b.Place.File), strings.Compare(a.Note, b.Note))
}

func compareSentinels(a, b *Sentinel) int {
	switch {
	case a == b:
		return 0
	case a == nil:
		return -1
	case b == nil:
		return 1
	}
	return cmp.Or(cmp.Compare(a.Status, b.Status), strings.Compare(a.Name, b.Name))
}
