package domain

import (
	"go/token"
	"go/types"
	"slices"
)

// A Cell numbers a variable, or a hidden variable of the analysis.
type Cell int

// A Ref refers to a variable, or a field of one, as it was after one assignment.
type Ref struct {
	Cell Cell
	// Fields holds the path of *types.Var below the variable, and then nils.
	Fields   [MaxFieldDepth]types.Object
	Stamp    token.Pos
	Relation Relation
}

// A Relation says how a test of a value bears on the variable that it refers to.
type Relation uint8

// The relations, from the closest.
const (
	SameError   Relation = iota
	Derived              // made from the error, in a way that may change what tests find
	Filtered             // the same, and it may be nil although the error is not
	OfTransport          // the error beside a response: there is no response unless it is nil
)

// MaxAliases bounds the variables that one test narrows.
const MaxAliases = 8

const hiddenStamp token.Pos = -1

// Hidden refers to a cell of the analysis, which no assignment makes stale.
func Hidden(c Cell, relation Relation) Ref {
	return Ref{Cell: c, Stamp: hiddenStamp, Relation: relation}
}

// IsHidden reports whether r was made by [Hidden].
func (r Ref) IsHidden() bool { return r.Stamp == hiddenStamp }

// SameVariable reports whether both refer to one variable or field, at any time.
func (r Ref) SameVariable(s Ref) bool { return r.Cell == s.Cell && r.Fields == s.Fields }

// joinAliases keeps the variables that both have, and all hidden cells: on the other path those are empty.
func joinAliases(a, b []Ref) []Ref {
	common := Filter(a, func(r Ref) bool { return r.IsHidden() || slices.Contains(b, r) })
	return Union(common, Filter(b, Ref.IsHidden), MaxAliases)
}

// An Env maps cells to values. It is a persistent trie: a branch costs nothing,
// and a join costs only what the branches changed. The nil Env is unreachable code.
type Env struct {
	value    *Value
	children [envFanOut]*Env
}

const envFanOut = 4

// Get returns the value of a cell, or nil.
func (e *Env) Get(c Cell) *Value {
	for ; e != nil && c > 0; c = (c - 1) / envFanOut {
		e = e.children[(c-1)%envFanOut]
	}
	if e == nil {
		return nil
	}
	return e.value
}

// Set returns a copy in which a cell has another value.
func (e *Env) Set(c Cell, v *Value) *Env {
	var changed Env
	if e != nil {
		changed = *e
	}
	if c == 0 {
		changed.value = v
	} else {
		child := &changed.children[(c-1)%envFanOut]
		*child = (*child).Set((c-1)/envFanOut, v)
	}
	return &changed
}

// JoinEnvs returns an env that covers both, and a itself if it covers b.
func JoinEnvs(a, b *Env) *Env {
	if a == nil || a == b {
		return b
	}
	if b == nil {
		return a
	}
	joined := Env{value: Join(a.value, b.value)}
	for i := range joined.children {
		joined.children[i] = JoinEnvs(a.children[i], b.children[i])
	}
	if joined == *a {
		return a
	}
	return &joined
}

// JoinAllEnvs joins in halves, since joining each to the sum of all before is quadratic.
func JoinAllEnvs(envs []*Env) *Env {
	switch len(envs) {
	case 0:
		return nil
	case 1:
		return envs[0]
	}
	return JoinEnvs(JoinAllEnvs(envs[:len(envs)/2]), JoinAllEnvs(envs[len(envs)/2:]))
}
