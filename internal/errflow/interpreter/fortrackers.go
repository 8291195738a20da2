package interpreter

import (
	"go/ast"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// These let a tracker give a meaning to a role that the interpreter has none for.

// Supply puts errors behind a symbol.
func (in *Interpreter) Supply(symbol domain.Symbol, origins []*domain.Origin) {
	in.put(symbol, origins)
}

// Message is the text that a call makes of the operands, the first of which may be a format.
func (in *Interpreter) Message(c *Call, operands []Operand) *domain.Value {
	return in.printed(c, operands)
}

// FunctionID names a function or a function literal in the same way in every package.
func (in *Interpreter) FunctionID(fn *domain.Callee) string { return string(in.functionSymbol(fn)) }

// Declaration is the name of the declaration at hand.
func (in *Interpreter) Declaration() *ast.Ident { return nameOf(in.root) }

// ErrorParameter returns the error that the function at hand is given, as far as it is known here, or nil unless there is just one.
func (in *Interpreter) ErrorParameter() (v *domain.Value) {
	for _, s := range in.Frame.subjects {
		if !gotype.IsError(gotype.Parameters(in.Frame.Signature)[s.param-in.Frame.Base-1].Type()) {
			continue
		}
		if v != nil {
			return nil
		}
		v = in.Read(s.ref)
	}
	return v
}

// RPCErrorTest returns what an error is if it holds an RPC library's error, and if it does not.
// The classes do not tell such errors from other plain ones, and what the code
// goes on to read from one is not followed, so only what is sure changes.
func RPCErrorTest() (found, missed domain.Narrowing) {
	missed = domain.Narrowing{May: domain.AnyClass, Sure: domain.AnyClass &^ (domain.PlainClass | domain.HTTPFailure)}
	return domain.Narrowing{May: domain.AnyClass, Matched: true}, missed
}
