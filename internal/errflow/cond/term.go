package cond

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// A Term is what an expression computes. Terms can form cycles, through the [Merge] at the head of a loop.
// Conversions and & are left out.
type Term struct {
	Op   Op
	Args []*Term
	// Name is that of the variable, field, constant or function, if there is one.
	Name string
	// Value is a constant in Go syntax, or the ID of a [Global].
	Value string
	Index int
	// Token is the operator of a [Computed] with two operands.
	Token token.Token
	// Kind and Role describe its type, and Model is that of a callee.
	Kind  Kind
	Role  models.TypeRole
	Model models.Function
	// IsPointer is whether it may be a pointer, even if it has been put into an interface since.
	IsPointer bool

	// These are lost in a term that comes from the body of a predicate.
	node     ast.Node
	block    *Block
	variable *types.Var
}

// An Op says what a term is.
type Op uint8

// The operations. A list in parentheses is the Args.
const (
	Opaque   Op = iota // not followed
	Const              // 1, "a", nil, or the zero value of a variable
	Global             // a package-level variable or function
	Param              // Index counts from 0, a receiver first
	Captured           // a variable of a function around the literal
	Shared             // (value) of a variable that a literal or a pointer can change
	Merge              // (the value on each edge into its block)
	Field              // (x) for x.Name; *x has the name "*"
	Index              // (x, key)
	Update             // (x, value) is x after x.Name = value, or after x[i] = value
	Filled             // (call) is x after call(&x)
	Literal            // (elements...)
	Member             // (value) for Name: value in a literal
	Closure            // (captured values...)
	Call               // (operands...); a receiver or a function value comes first
	Result             // (call) is one of several results
	OK                 // (x) is the ok of v, ok := x
	Receive            // (channel)
	Element            // (x) is a variable of a loop over x
	More               // (x) is whether that loop goes on
	Computed           // (operands...) of any other operator

	Named // (condition) in a variable, or (condition, call) from a predicate
	Not   // (condition)
	And   // (a, b); a || b is !(!a && !b)
	Equal // (x, y), with a constant or else a Global last; len(x) == 0 is x == ""
	Less  // (x, y)

	Argument // a parameter in the [Func.Formula] of a predicate
)

// A Kind is a sort of type.
type Kind uint8

// The kinds.
const (
	Other Kind = iota
	Error
	Bool
	Integer   // but for a duration
	Predicate // a function from an error to a bool
)

// typed describes a new term's type.
func (t *Term) typed(of types.Type) *Term {
	_, isTypeParam := types.Unalias(of).(*types.TypeParam)
	t.Role, t.IsPointer = models.TypeOf(of), isTypeParam || gotype.IsPointer(of)
	switch {
	case gotype.IsBasic(of, types.IsBoolean):
		t.Kind = Bool
	case gotype.IsBasic(of, types.IsInteger) && t.Role != models.Duration:
		t.Kind = Integer
	case gotype.IsError(of):
		t.Kind = Error
	case gotype.IsPredicate(of):
		t.Kind = Predicate
	}
	return t
}

// Node is the syntax that computes the term, or nil.
func (t *Term) Node() ast.Node { return t.node }

// Block is where the term is computed, or nil if that is before the function starts or is not known.
func (t *Term) Block() *Block { return t.block }

// Variable is the variable of a [Param] or a [Captured], or nil.
func (t *Term) Variable() *types.Var { return t.variable }

// IsZero reports whether the term is nil, "", 0, false, or a literal with no elements.
func (t *Term) IsZero() bool {
	return t.Op == Const && slices.Contains([]string{"nil", `""`, "0", "false", "{}"}, t.Value) || t.Op == Literal && len(t.Args) == 0
}

// Is reports whether two terms are sure to have one value, unless a call changes a field in between.
func (t *Term) Is(u *Term) bool {
	t, u = t.Plain(), u.Plain()
	switch {
	case t == u:
		return true
	case t.Op != u.Op || t.Value != u.Value:
		return false
	case t.Op == Const || t.Op == Global:
		return true
	}
	return (t.Op == Field || t.Op == Index) && t.Name == u.Name && slices.EqualFunc(t.Args, u.Args, (*Term).Is)
}

// Plain returns the term without the [Named] and [Shared] around it.
func (t *Term) Plain() *Term {
	for t.Op == Named || t.Op == Shared {
		t = t.Args[0]
	}
	return t
}

// Parts yields the term and all that it is computed from, each once. It goes into a term only if enter accepts it. enter may be nil.
func (t *Term) Parts(enter func(*Term) bool) iter.Seq[*Term] {
	return func(yield func(*Term) bool) {
		seen := map[*Term]bool{t: true}
		for queue := []*Term{t}; len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
			if enter != nil && !enter(queue[0]) {
				continue
			}
			for _, arg := range queue[0].Args {
				if !seen[arg] {
					seen[arg], queue = true, append(queue, arg)
				}
			}
		}
	}
}

// Has reports whether any of the term's [Term.Parts] is accepted.
func (t *Term) Has(accept func(*Term) bool) bool {
	for part := range t.Parts(nil) {
		if accept(part) {
			return true
		}
	}
	return false
}

// DependsOn reports whether the term is another, or is computed from it.
func (t *Term) DependsOn(other *Term) bool {
	return t.Has(func(part *Term) bool { return part == other })
}

// Choices lists the terms that it can be on different paths.
func (t *Term) Choices() (choices []*Term) {
	isChoice := func(t *Term) bool { return t.Op == Merge }
	for part := range t.Plain().Parts(isChoice) {
		if !isChoice(part) {
			choices = append(choices, part.Plain())
		}
	}
	return choices
}

// Callee returns the call that the term is a result of, or else the term.
func (t *Term) Callee() *Term {
	if t = t.Plain(); t.Op == Result {
		return t.Args[0]
	}
	return t
}

// Carries reports whether the term is a variable that one pass of the loop sets for the next.
func (l *Loop) Carries(t *Term) bool { return t.Op == Merge && t.block == l.Head }

// Steps reports whether each pass of the loop builds on the term, as n++, text += more and range do.
func (l *Loop) Steps(t *Term) bool {
	if t.Op == Element {
		return t.block == l.Head
	}
	return l.Carries(t) && slices.ContainsFunc(t.Choices(), func(next *Term) bool {
		return l.Contains(next.block) && next.DependsOn(t)
	})
}

// Counts reports whether the term is a counter of the loop.
func (l *Loop) Counts(t *Term) bool {
	return t.Kind == Integer && l.Steps(t) && (t.Op == Merge || t.Index == 0)
}
