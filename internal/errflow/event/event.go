// Package event is what the interpreter tells its trackers, and what they may ask in return.
//
// A [Tracker] works out the facts of one rule. It sees each event as it happens and may annotate the value
// that comes of it, and it sees each [Function] as a whole at its end. It records what a check
// needs as a [Use]. It gets the state only as a [state.Point], which cannot change the interpreter's.
package event

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// A Tracker watches one declaration. Code in a loop is seen once for each pass, and what is emitted in
// the last one counts. A tracker embeds [Base], and overrides what it needs.
type Tracker interface {
	// Called may annotate the Results of a call that neither builds nor examines an error.
	Called(c *Call)
	// Built returns the value of a new error.
	Built(e NewError) *domain.Value
	// Returning returns the value of an error result that is not nil.
	Returning(at ast.Node, x source.Operand) *domain.Value
	// Read returns the value v of a field or an element of x. key is set for an index.
	Read(at ast.Expr, x, key source.Operand, v *domain.Value) *domain.Value
	// Printed returns the text that x makes.
	Printed(x source.Operand, text *domain.Value) *domain.Value
	// Dereferenced is told that the pointer x is followed.
	Dereferenced(at ast.Node, x source.Operand)
	// Tested is told of a test of an error or a status.
	Tested(t Test)
	// Learned may say what becomes of the texts of errors where a fact holds. The function that it returns gives nil to drop one.
	Learned(fact cond.Fact) func(*domain.Origin) *domain.Origin
	// Inherited reports whether a helper's use of a parameter is a use at this call, and may complete it.
	Inherited(u *Use, arg source.Operand, c *Call) bool
	// Ended returns what callers need to know of a function.
	Ended(f *Function) []domain.Mark
}

// A Context is what a tracker is made with.
type Context struct {
	*source.Package
	Host
}

// A Host answers a tracker's questions, and takes its results.
type Host interface {
	// Here is the point of the event at hand.
	Here() state.Point
	// Declaration is the name of the declaration at hand.
	Declaration() *ast.Ident
	// Text is the text that printing x makes, and Message the one that a call makes of some operands.
	Text(x source.Operand) *domain.Value
	Message(c *Call, operands []source.Operand) *domain.Value
	// SummaryOf returns the summary of a function value, or nil.
	SummaryOf(fn *domain.Callee) *domain.Summary
	// FunctionID names a function or a function literal in the same way in every package.
	FunctionID(fn *domain.Callee) string
	// Global returns the value of the package-level variable with an ID, or nil if the package has not read it.
	Global(id string) *domain.Value

	// Emit records a use. One that is about nothing is left out.
	Emit(u *Use)
	// Supply puts errors behind a symbol.
	Supply(symbol domain.Symbol, origins []*domain.Origin)
}

// A NewError is an error that a constructor or a literal has made.
type NewError struct {
	At    ast.Expr
	Value *domain.Value
	// Operands are the arguments of a constructor, and Type is that of a literal.
	Operands []source.Operand
	Type     types.Type
	// Dropped are the errors of which it keeps only the text.
	Dropped []*domain.Origin
	// Message is its text, or nil if that is left to callers or to a method.
	Message *domain.Value
}

// A Test asks what an error or a status is.
type Test struct {
	// Node is the comparison, the option of a switch, the call, or the assertion or its clause's type.
	Node ast.Expr
	Form Form
	// X is what is tested. Target is what it is compared with, or has the Type that is looked for.
	X, Target source.Operand
}

// A Form is a way to test.
type Form uint8

// The forms.
const (
	Comparison Form = iota // x == target, x != target, or a case of switch x
	Is                     // errors.Is(x, target)
	As                     // errors.As(x, &target)
	Assertion              // x.(T), or a case of switch x.(type)
)

// Base is a tracker that does nothing.
type Base struct{}

func (Base) Called(*Call)                                                        {}
func (Base) Built(e NewError) *domain.Value                                      { return e.Value }
func (Base) Returning(_ ast.Node, x source.Operand) *domain.Value                { return x.Value }
func (Base) Read(_ ast.Expr, _, _ source.Operand, v *domain.Value) *domain.Value { return v }
func (Base) Printed(_ source.Operand, text *domain.Value) *domain.Value          { return text }
func (Base) Dereferenced(ast.Node, source.Operand)                               {}
func (Base) Tested(Test)                                                         {}
func (Base) Learned(cond.Fact) func(*domain.Origin) *domain.Origin               { return nil }
func (Base) Inherited(*Use, source.Operand, *Call) bool                          { return true }
func (Base) Ended(*Function) []domain.Mark                                       { return nil }
