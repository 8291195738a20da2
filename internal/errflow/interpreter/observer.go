package interpreter

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// An Observer watches the interpretation of one declaration. Code in a loop is
// seen once for each pass. A tracker embeds [Bystander], and overrides what it needs.
type Observer interface {
	// Reached is told of a statement before it runs.
	Reached(stmt ast.Stmt)
	// Assumed is told that the code from here on runs only if cond is as holds says.
	Assumed(cond ast.Expr, holds bool)
	// Compared may return the probe of "x op y", in place of the usual one.
	Compared(at token.Pos, op token.Token, x, y Operand) *domain.Probe
	// Read returns the value v of a field, an element or a received value of x. key is set for an index.
	Read(at ast.Expr, x, key Operand, v *domain.Value) *domain.Value
	// Dereferenced is told that the pointer x is followed.
	Dereferenced(at ast.Node, x Operand)
	// Assigned is told of an assignment before it takes effect.
	Assigned(target ast.Expr, x Operand)
	// Stored is told that v goes where the function does not follow it, under names if it is a field or a map's entry.
	Stored(at ast.Node, names []string, v *domain.Value)
	// Printed returns the text that x makes.
	Printed(x Operand, text *domain.Value) *domain.Value
	// Built returns the value of a new error.
	Built(e NewError) *domain.Value
	// Called may replace the results of a call that neither builds nor examines an error.
	Called(c *Call, results []*domain.Value)
	// Inherited reports whether a helper's use of a parameter is a use at this call, and may change it.
	Inherited(u *Use, arg Operand) bool
	// Returning returns the value of an error result that is not nil.
	Returning(at ast.Node, x Operand) *domain.Value
	// Left is told of all the results of a return statement. Those of a bare one have no Expr.
	Left(stmt *ast.ReturnStmt, results []Operand)
	// Looped follows the course of a loop. The loop is nil for Returns.
	Looped(event LoopEvent, l *Loop)
	// Ended is told that the frame's results are complete.
	Ended()
}

// A NewError is an error that a constructor or a literal has made.
type NewError struct {
	At    ast.Expr
	Value *domain.Value
	// Operands are the arguments of a constructor, and Type is that of a literal.
	Operands []Operand
	Type     types.Type
	// Dropped are the errors of which it keeps only the text.
	Dropped []*domain.Origin
	// Message is its text, or nil if that is left to callers or to a method.
	Message *domain.Value
}

// A LoopEvent is a point in the course of a loop.
type LoopEvent uint8

// The events.
const (
	Starts  LoopEvent = iota // before the first pass
	Breaks                   // a break leaves it
	Returns                  // a return leaves all loops
	Settles                  // after the last pass
)

// A Bystander is an observer that does nothing.
type Bystander struct{}

func (Bystander) Reached(ast.Stmt)                                                {}
func (Bystander) Assumed(ast.Expr, bool)                                          {}
func (Bystander) Compared(token.Pos, token.Token, Operand, Operand) *domain.Probe { return nil }
func (Bystander) Read(_ ast.Expr, _, _ Operand, v *domain.Value) *domain.Value    { return v }
func (Bystander) Dereferenced(ast.Node, Operand)                                  {}
func (Bystander) Assigned(ast.Expr, Operand)                                      {}
func (Bystander) Stored(ast.Node, []string, *domain.Value)                        {}
func (Bystander) Printed(_ Operand, text *domain.Value) *domain.Value             { return text }
func (Bystander) Built(e NewError) *domain.Value                                  { return e.Value }
func (Bystander) Called(*Call, []*domain.Value)                                   {}
func (Bystander) Inherited(*Use, Operand) bool                                    { return true }
func (Bystander) Returning(_ ast.Node, x Operand) *domain.Value                   { return x.Value }
func (Bystander) Left(*ast.ReturnStmt, []Operand)                                 {}
func (Bystander) Looped(LoopEvent, *Loop)                                         {}
func (Bystander) Ended()                                                          {}

// observers tells each observer in turn, and hands on what it returns.
type observers []Observer

func (all observers) Reached(stmt ast.Stmt) {
	for _, o := range all {
		o.Reached(stmt)
	}
}

func (all observers) Assumed(cond ast.Expr, holds bool) {
	for _, o := range all {
		o.Assumed(cond, holds)
	}
}

func (all observers) Compared(at token.Pos, op token.Token, x, y Operand) *domain.Probe {
	for _, o := range all {
		if p := o.Compared(at, op, x, y); p != nil {
			return p
		}
	}
	return nil
}

func (all observers) Read(at ast.Expr, x, key Operand, v *domain.Value) *domain.Value {
	for _, o := range all {
		v = o.Read(at, x, key, v)
	}
	return v
}

func (all observers) Dereferenced(at ast.Node, x Operand) {
	for _, o := range all {
		o.Dereferenced(at, x)
	}
}

func (all observers) Assigned(target ast.Expr, x Operand) {
	for _, o := range all {
		o.Assigned(target, x)
	}
}

func (all observers) Stored(at ast.Node, names []string, v *domain.Value) {
	for _, o := range all {
		o.Stored(at, names, v)
	}
}

func (all observers) Printed(x Operand, text *domain.Value) *domain.Value {
	for _, o := range all {
		text = o.Printed(x, text)
	}
	return text
}

func (all observers) Built(e NewError) *domain.Value {
	for _, o := range all {
		e.Value = o.Built(e)
	}
	return e.Value
}

func (all observers) Called(c *Call, results []*domain.Value) {
	for _, o := range all {
		o.Called(c, results)
	}
}

func (all observers) Inherited(u *Use, arg Operand) bool {
	for _, o := range all {
		if !o.Inherited(u, arg) {
			return false
		}
	}
	return true
}

func (all observers) Returning(at ast.Node, x Operand) *domain.Value {
	for _, o := range all {
		x.Value = o.Returning(at, x)
	}
	return x.Value
}

func (all observers) Left(stmt *ast.ReturnStmt, results []Operand) {
	for _, o := range all {
		o.Left(stmt, results)
	}
}

func (all observers) Looped(event LoopEvent, l *Loop) {
	for _, o := range all {
		o.Looped(event, l)
	}
}

func (all observers) Ended() {
	for _, o := range all {
		o.Ended()
	}
}
