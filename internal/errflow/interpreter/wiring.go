package interpreter

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// This file notes what the code puts behind symbols. Test files put nothing there.

// A put is errors that go behind a symbol, or a value that is converted to an interface.
type put struct {
	symbol  domain.Symbol
	origins []*domain.Origin

	from, to types.Type
	at       ast.Node
}

// wiring gathers the puts of a package.
type wiring struct {
	// symbols holds the keys of sets in the order of their first put.
	symbols     []domain.Symbol
	sets        map[domain.Symbol]*domain.Set
	conversions []put
	usedAsValue map[*types.Func]bool
}

func newWiring() wiring {
	return wiring{sets: map[domain.Symbol]*domain.Set{}, usedAsValue: map[*types.Func]bool{}}
}

func (w *wiring) add(puts []put) {
	for _, p := range puts {
		if p.symbol == "" {
			w.conversions = append(w.conversions, p)
		} else {
			w.bind(p.symbol, p.origins...)
		}
	}
}

func (w *wiring) bind(symbol domain.Symbol, origins ...*domain.Origin) {
	set := w.sets[symbol]
	if set == nil {
		set = new(domain.Set)
		w.symbols, w.sets[symbol] = append(w.symbols, symbol), set
	}
	for _, o := range origins {
		switch {
		case o.Param == 0:
			set.Add(o)
		case o.Symbol != "" && !o.AsText:
			set.Add(o.With(func(o *domain.Origin) { o.Param = 0 })) // away from its function, a parameter is only a symbol
		}
	}
}

func (in *Interpreter) put(symbol domain.Symbol, origins []*domain.Origin) {
	if !in.inTest {
		in.puts = append(in.puts, put{symbol: symbol, origins: origins})
	}
}

// putValue puts v, of type t, behind a symbol. A function that never fails counts, and nil does not.
func (in *Interpreter) putValue(symbol func() domain.Symbol, t types.Type, v *domain.Value) {
	if (len(v.Origins) > 0 || v.Callee != nil) && carriesErrors(t) {
		in.put(symbol(), v.Origins)
	}
}

// putInto puts v in the field or package-level variable that target denotes, if it is one.
func (in *Interpreter) putInto(target ast.Expr, v *domain.Value) {
	if variable := gotype.GlobalVariable(in.Info, target); variable != nil {
		in.noteHook(variable)
		in.putValue(func() domain.Symbol { return globalSymbol(variable) }, variable.Type(), v)
	} else if selector, ok := ast.Unparen(target).(*ast.SelectorExpr); ok {
		if field, ok := in.Info.Uses[selector.Sel].(*types.Var); ok {
			in.putInField(field, v)
		}
	}
}

func (in *Interpreter) putInField(field *types.Var, v *domain.Value) {
	in.noteHook(field)
	in.putValue(func() domain.Symbol { return in.fieldSymbol(field) }, field.Type(), v)
}

// putArguments puts the operands of a direct call behind the callee's parameters.
func (in *Interpreter) putArguments(c *Call, args []Operand) {
	signature := c.Signature
	if c.Func != nil {
		signature = c.Func.Signature()
	}
	for i, param := range gotype.Parameters(signature) {
		if i >= len(args) {
			break
		}
		in.handOn(args[i])
		in.putWriter(func() domain.Symbol { return in.paramSymbol(c.callee(), i) }, param.Type(), args[i])
		if c.Func == nil || c.Func.Pkg() == in.Types || !models.IsFramework(c.Func.Pkg()) {
			in.putValue(func() domain.Symbol { return in.paramSymbol(c.callee(), i) }, param.Type(), args[i].Value)
		}
	}
}

// putIndirectArguments puts the arguments of a call of a method or a function value behind their symbols.
func (in *Interpreter) putIndirectArguments(callee domain.Symbol, c *Call) {
	for i, x := range c.Args[:min(len(c.Args), c.Signature.Params().Len())] {
		in.handOn(x)
		in.carryOff(c.Node, x.Type, x.Value)
		in.putValue(func() domain.Symbol { return argumentSymbol(callee, i) }, x.Type, x.Value)
	}
}

// handOn notes that a function goes where the program may call it as a value, with any errors that such calls pass.
func (in *Interpreter) handOn(x Operand) {
	in.noteErrorHandler(x)
	in.putParameters(x, func(signature *types.Signature, index int) *domain.Origin {
		return unknownOrigin(signature.Params().At(index).Type(), argumentSymbol(in.signatureSymbol(signature), index), "")
	})
}

// calledFromOutside notes that a function is called by code that is not followed, as an action is.
func (in *Interpreter) calledFromOutside(x Operand) {
	in.putParameters(x, func(*types.Signature, int) *domain.Origin { return external() })
}

func external() *domain.Origin {
	o := domain.NewOrigin(domain.Unknown, domain.AnyError, "")
	o.External = true
	return o
}

// putParameters puts an origin behind each parameter of the function x that can get errors.
func (in *Interpreter) putParameters(x Operand, origin func(*types.Signature, int) *domain.Origin) {
	signature := gotype.Signature(x.Type)
	if x.Callee == nil || signature == nil {
		return
	}
	skipped := 0
	if x.Callee.Receiver != nil {
		skipped = 1
	}
	for i, param := range slices.Collect(signature.Params().Variables()) {
		if carriesErrors(param.Type()) {
			in.put(in.paramSymbol(x.Callee, i+skipped).Indirect(), []*domain.Origin{origin(signature, i)})
		}
	}
}

// convert notes that x becomes a value of type t, which may be an interface.
func (in *Interpreter) convert(x Operand, t types.Type) {
	in.noteUseAsData(x, t)
	if t == nil || x.Type == nil || x.Type == t || in.inTest {
		return
	}
	if iface, ok := t.Underlying().(*types.Interface); ok && !iface.Empty() && !x.IsNil() && !gotype.IsError(t) {
		in.puts = append(in.puts, put{from: x.Type, to: t, at: in.nodeOrRoot(x.Expr)})
	}
}

func (in *Interpreter) nodeOrRoot(expr ast.Expr) ast.Node {
	if expr == nil {
		return in.root
	}
	return expr
}

func (in *Interpreter) convertArguments(c *Call) {
	params := c.Signature.Params()
	for i, x := range c.Args {
		switch last := params.Len() - 1; {
		case i < last || (i == last && !c.Signature.Variadic()):
			in.convert(x, params.At(i).Type())
		case c.Signature.Variadic() && !c.Syntax().Ellipsis.IsValid():
			in.convert(x, gotype.Element(params.At(last).Type()))
		}
	}
}

// noteAdapter notes that a function becomes a value of a function type with methods, as
// in http.HandlerFunc(f). It is then the receiver of those methods.
func (in *Interpreter) noteAdapter(x Operand, t types.Type) {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || !gotype.ProducesErrors(t) {
		return
	}
	in.handOn(x)
	for method := range named.Methods() {
		in.put(in.paramSymbol(&domain.Callee{Func: method}, 0).Indirect(), x.Origins)
	}
}
