package wiring

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// A put is errors that go behind a symbol, or a value that is converted to an interface.
type put struct {
	symbol  domain.Symbol
	origins []*domain.Origin

	from, to types.Type
	at       ast.Node
}

// A Log notes what one declaration binds. Test files bind nothing.
type Log struct {
	*Table
	root   ast.Node
	inTest bool
	puts   []put
	// carries are the effects by which the text in a parameter goes behind a symbol.
	carries []domain.Effect
	callees Callees
}

// NewLog starts the log of a declaration.
func (p *Table) NewLog(declaration ast.Node) *Log {
	return &Log{Table: p, root: declaration, inTest: p.InTest(declaration)}
}

// Put puts errors behind a symbol.
func (l *Log) Put(symbol domain.Symbol, origins []*domain.Origin) {
	if !l.inTest {
		l.puts = append(l.puts, put{symbol: symbol, origins: origins})
	}
}

// NoteValue notes that a function is used as a value, so that its direct calls are not all its calls.
func (l *Log) NoteValue(fn *types.Func) {
	if fn != nil && !l.inTest {
		l.usedAsValue[fn.Origin()] = true
	}
}

// PutValue puts v, of type t, behind a symbol. A function that never fails counts, and nil does not.
func (l *Log) PutValue(symbol func() domain.Symbol, t types.Type, v *domain.Value) {
	if (len(v.Origins) > 0 || v.Callee != nil) && CarriesErrors(t) {
		l.Put(symbol(), v.Origins)
	}
}

// PutInto puts v in the field or package-level variable that target denotes, if it is one.
func (l *Log) PutInto(target ast.Expr, v *domain.Value) {
	if variable := gotype.GlobalVariable(l.Info, target); variable != nil {
		l.noteHook(variable)
		l.PutValue(func() domain.Symbol { return GlobalSymbol(variable) }, variable.Type(), v)
	} else if selector, ok := ast.Unparen(target).(*ast.SelectorExpr); ok {
		if field, ok := l.Info.Uses[selector.Sel].(*types.Var); ok {
			l.PutInField(field, v)
		}
	}
}

// PutInField puts v in a field of any struct of its type.
func (l *Log) PutInField(field *types.Var, v *domain.Value) {
	l.noteHook(field)
	l.PutValue(func() domain.Symbol { return l.FieldSymbol(field) }, field.Type(), v)
}

// HandOn notes that a function goes where the program may call it as a value, with any errors that such calls pass.
func (l *Log) HandOn(x source.Operand) {
	l.noteErrorHandler(x)
	l.putParameters(x, func(signature *types.Signature, index int) *domain.Origin {
		return UnknownOrigin(signature.Params().At(index).Type(), ArgumentSymbol(l.SignatureSymbol(signature), index), "")
	})
}

// CalledFromOutside notes that a function is called by code that is not followed, as an action is.
func (l *Log) CalledFromOutside(x source.Operand) {
	l.putParameters(x, func(*types.Signature, int) *domain.Origin { return External() })
}

// External stands for the errors that code outside the program passes.
func External() *domain.Origin {
	o := domain.NewOrigin(domain.Unknown, domain.AnyError, "")
	o.External = true
	return o
}

// putParameters puts an origin behind each parameter of the function x that can get errors.
func (l *Log) putParameters(x source.Operand, origin func(*types.Signature, int) *domain.Origin) {
	signature := gotype.Signature(x.Type)
	if x.Callee == nil || signature == nil {
		return
	}
	skipped := 0
	if x.Callee.Receiver != nil {
		skipped = 1
	}
	for i, param := range slices.Collect(signature.Params().Variables()) {
		if CarriesErrors(param.Type()) {
			l.Put(l.ParamSymbol(x.Callee, i+skipped).Indirect(), []*domain.Origin{origin(signature, i)})
		}
	}
}

// Convert notes that x becomes a value of type t, which may be an interface.
func (l *Log) Convert(x source.Operand, t types.Type) {
	if t == nil || x.Type == nil || x.Type == t || l.inTest {
		return
	}
	if iface, ok := t.Underlying().(*types.Interface); ok && (!iface.Empty() || hasMethods(x.Type)) && !x.IsNil() && !gotype.IsError(t) {
		l.puts = append(l.puts, put{from: x.Type, to: t, at: cmp.Or[ast.Node](x.Expr, l.root)})
	}
}

// NoteAdapter notes that a function becomes a value of a function type with methods, as
// in http.HandlerFunc(f). It is then the receiver of those methods.
func (l *Log) NoteAdapter(x source.Operand, t types.Type) {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || !gotype.ProducesErrors(t) {
		return
	}
	l.HandOn(x)
	for method := range named.Methods() {
		l.Put(l.ParamSymbol(&domain.Callee{Func: method}, 0).Indirect(), x.Origins)
	}
}
