package event

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// A Call is a call with its callee resolved and its arguments evaluated.
type Call struct {
	// At is the point before it.
	At   state.Point
	Node ast.Expr
	// Name is the callee as a message would spell it.
	Name string
	// Func is nil for a function value, which is then in Value.
	Func      *types.Func
	Value     *domain.Value
	Signature *types.Signature
	Receiver  *source.Operand
	Args      []source.Operand

	Model models.Function
	// Summary is nil if the body is not read, or if it is not known which body runs.
	Summary *domain.Summary
	// IsAbstract is whether Func is a method of an interface whose implementations are read.
	IsAbstract bool
	// Symbol stands for that method, or for the place that a function value comes from. It may be "".
	Symbol     domain.Symbol
	IsDeferred bool
	// IsStatement is whether it stands alone, with its results unread.
	IsStatement bool
	// Results are set once the call has been evaluated.
	Results []*domain.Value
}

// Syntax is the call expression.
func (c *Call) Syntax() *ast.CallExpr { return c.Node.(*ast.CallExpr) }

// PlainName is the callee's name with no package or receiver.
func (c *Call) PlainName() string {
	if c.Func != nil {
		return c.Func.Name()
	}
	return c.Name[strings.LastIndex(c.Name, ".")+1:]
}

// IsStandard reports whether the callee is in the standard library.
func (c *Call) IsStandard() bool { return c.Func != nil && models.IsStandard(c.Func.Pkg()) }

// IsOpaque reports whether the callee has neither a body to read nor a model, so that only its name can tell what it does.
func (c *Call) IsOpaque() bool {
	return c.Summary == nil && c.Model.Role == models.NoRole && !c.IsStandard()
}

// Operands returns the receiver, if any, and the arguments.
func (c *Call) Operands() []source.Operand {
	if c.Receiver == nil {
		return c.Args
	}
	return slices.Concat([]source.Operand{*c.Receiver}, c.Args)
}

// RoleArguments returns the arguments that the callee's role may apply to.
func (c *Call) RoleArguments() []source.Operand {
	n := c.Model.Argument
	switch {
	case n == 0:
		return c.Args
	case n > len(c.Args):
		return nil
	case c.Signature.Variadic() && n == c.Signature.Params().Len():
		return c.Args[n-1:]
	}
	return c.Args[n-1 : n]
}

// ErrorIndex is the index of the last error among the results, or -1.
func (c *Call) ErrorIndex() int { return gotype.ErrorIndex(c.Signature.Results()) }

// Callee returns nil if it is not known which function is called.
func (c *Call) Callee() *domain.Callee {
	if c.Func != nil {
		return &domain.Callee{Func: c.Func}
	}
	return c.Value.Callee
}

// Parameters lines the operands up with the callee's parameters.
func (c *Call) Parameters() []source.Operand {
	args := c.Operands()
	last := c.Signature.Params().Len() - 1 + len(args) - len(c.Args)
	if c.Func != nil {
		last = len(gotype.Parameters(c.Func.Signature())) - 1
	}
	if !c.Signature.Variadic() || c.Syntax().Ellipsis.IsValid() || last > len(args) {
		return args
	}
	return append(slices.Clip(args[:last]), collection(args[last:]))
}

// AnySlice is the type of the operands that a variadic parameter takes.
var AnySlice = types.NewSlice(types.NewInterfaceType(nil, nil))

// collection is a slice of the operands.
func collection(elements []source.Operand) source.Operand {
	var values []*domain.Value
	for _, x := range elements {
		v := x.Contents()
		v.Nil = x.Nil
		if !wiring.CarriesErrors(x.Type) && !gotype.IsAny(x.Type) {
			v.Origins = nil
		}
		values = append(values, v)
	}
	return source.Operand{Value: domain.JoinAll(values), Type: AnySlice}
}

// Logs reports whether the callee does nothing with its operands but write them down.
func (c *Call) Logs() bool {
	switch c.Model.Role {
	case models.Log, models.Exit, models.Write:
		return true
	}
	return c.IsOpaque() && c.ErrorIndex() < 0 && guess.IsLogger(c.PlainName()) && (c.Func == nil || models.IsLogger(c.Func))
}

// LogsOperand reports whether the callee does nothing with an operand but write it down.
func (c *Call) LogsOperand(i int) bool {
	return c.Logs() || c.Summary != nil && c.Summary.Logged.Has(c.Summary.Base+min(i+1, c.Summary.Count))
}

// Parses reports whether the callee's errors are about the data that it is given, going by its model or its name.
func (c *Call) Parses() bool {
	return c.Model.Has(models.Parses) || (c.IsOpaque() && guess.IsParser(c.PlainName()))
}

// Argument returns what the call passes for a parameter of its summary.
func (c *Call) Argument(param int) source.Operand {
	if args, i := c.Parameters(), param-c.Summary.Base-1; i >= 0 && i < len(args) {
		return args[i]
	}
	return source.Operand{Value: domain.Unfollowed}
}

// Marks returns the marks of the callee's summary that have one of the kinds.
func (c *Call) Marks(kinds ...domain.MarkKind) []domain.Mark {
	if c.Summary == nil {
		return nil
	}
	return domain.MarksOf(c.Summary.Marks, kinds...)
}

// HasMark reports whether the callee's summary has a mark of one of the kinds.
func (c *Call) HasMark(kinds ...domain.MarkKind) bool {
	return c.Summary != nil && domain.HasMark(c.Summary.Marks, kinds...)
}

// Takes reports whether an argument has a type with a role.
func (c *Call) Takes(role models.TypeRole) bool {
	return slices.ContainsFunc(c.Args, func(x source.Operand) bool { return x.Is(role) })
}

// Gives reports whether the first result has a type with a role.
func (c *Call) Gives(role models.TypeRole) bool {
	return c.Signature.Results().Len() > 0 && models.HasRole(c.Signature.Results().At(0).Type(), role)
}

// IsPredicate reports whether a declared function is asked for a bool and nothing else.
func (c *Call) IsPredicate() bool {
	results := c.Signature.Results()
	return c.Func != nil && results.Len() == 1 && gotype.IsBasic(results.At(0).Type(), types.IsBoolean)
}

// HasFormula reports whether the callee is a predicate whose result is known in terms of its parameters.
func (c *Call) HasFormula() bool { return c.Summary != nil && c.Summary.Formula != nil }

// OnlyComputes reports whether the callee is known to do no more than give a value, as fmt.Sprint does.
func (c *Call) OnlyComputes() bool {
	return c.Model.IsPure() && c.Signature.Results().Len() > 0 && c.ErrorIndex() < 0
}

// ChangeError replaces the error result, if there is one.
func (c *Call) ChangeError(change func(*domain.Value) *domain.Value) {
	if i := c.ErrorIndex(); i >= 0 {
		c.Results[i] = change(c.Results[i])
	}
}
