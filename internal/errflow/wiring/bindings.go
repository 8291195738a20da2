package wiring

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// Bindings lists what the package puts behind symbols, and gives the first origin that a bound has cut
// from each list. foreign gives the errors of a method whose body is not read. It is called at most once.
func (p *Table) Bindings(foreign func(method *types.Func, at ast.Node) []*domain.Origin) (bindings []domain.Binding, leftOut []domain.Binding) {
	b := &binder{
		Table: p, foreign: foreign, followed: map[*types.Interface][]*types.Func{},
		done: map[[2]domain.Symbol]bool{}, linked: map[domain.Link]bool{}, reflected: map[*types.Named]bool{},
	}
	b.bindTypeArguments()
	for _, c := range b.conversions {
		b.bindConversion(c)
	}
	b.guessImplementations()
	b.guessOutsiders()
	for _, symbol := range slices.Sorted(maps.Keys(b.sets)) {
		set := b.sets[symbol]
		bindings = append(bindings, domain.Binding{Symbol: symbol, Origins: domain.PortableOrigins(set.Origins)})
		if set.LeftOut != nil {
			leftOut = append(leftOut, domain.Binding{Symbol: symbol, Origins: []*domain.Origin{set.LeftOut}})
		}
	}
	return append(bindings, b.guesses...), leftOut
}

// A binder turns conversions into bindings, once all summaries are known.
type binder struct {
	*Table
	foreign func(*types.Func, ast.Node) []*domain.Origin
	// done holds the pairs of a method's symbol and what implements it.
	done      map[[2]domain.Symbol]bool
	linked    map[domain.Link]bool
	reflected map[*types.Named]bool
	followed  map[*types.Interface][]*types.Func
	guesses   []domain.Binding
}

// bindTypeArguments treats each type argument as converted to its constraint.
func (b *binder) bindTypeArguments() {
	byPosition := func(x, y *ast.Ident) int { return cmp.Compare(x.Pos(), y.Pos()) }
	for _, id := range slices.SortedFunc(maps.Keys(b.Info.Instances), byPosition) {
		generic, ok := b.Info.ObjectOf(id).Type().(interface{ TypeParams() *types.TypeParamList })
		args := b.Info.Instances[id].TypeArgs
		for i := 0; ok && !b.InTest(id) && i < min(args.Len(), generic.TypeParams().Len()); i++ {
			b.bindConversion(put{from: args.At(i), to: generic.TypeParams().At(i).Constraint(), at: id})
		}
	}
}

// followedMethods lists the methods of the interface t that are symbols, and that take or give errors.
func (b *binder) followedMethods(t types.Type) (methods []*types.Func) {
	iface, ok := t.Underlying().(*types.Interface)
	if known, isKnown := b.followed[iface]; isKnown || !ok {
		return known
	}
	for method := range iface.Methods() {
		signature := method.Signature()
		variables := slices.AppendSeq(slices.Collect(signature.Params().Variables()), signature.Results().Variables())
		if slices.ContainsFunc(variables, func(v *types.Var) bool { return CarriesErrors(v.Type()) }) && b.Summary(method) != nil {
			methods = append(methods, method)
		}
	}
	b.followed[iface] = methods
	return methods
}

func (b *binder) bindConversion(c put) {
	if gotype.IsAny(c.to) {
		b.bindReflected(c)
	}
	b.bindTexts(c)
	b.bindMethods(c)
	for _, method := range b.followedMethods(c.to) {
		symbol := b.MethodSymbol(c.to, method, domain.EveryInstance)
		b.bindImplementation(symbol, method, c)
		if generic, instance, ok := symbol.CutInstance(); ok && instance != domain.EveryInstance {
			b.bind(generic+domain.SomeInstance, Placeholder(symbol))
		}
	}
}

// Placeholder stands for the errors behind a symbol.
func Placeholder(symbol domain.Symbol) *domain.Origin {
	o := domain.NewOrigin(domain.Unknown, domain.AnyError, "")
	o.Symbol = symbol
	return o
}

// bindImplementation puts behind a symbol the errors of the method with which c.from implements another.
func (b *binder) bindImplementation(symbol domain.Symbol, abstract *types.Func, c put) {
	obj, path, _ := types.LookupFieldOrMethod(c.from, true, abstract.Pkg(), abstract.Name())
	method, ok := obj.(*types.Func)
	if !ok {
		return
	}
	s, callee := b.Summary(method), &domain.Callee{Func: method}
	implementation := b.FunctionSymbol(callee)
	if s != nil && s.Abstract {
		implementation = b.MethodSymbol(SupplierOf(c.from, path), method, domain.SomeInstance)
	}
	pair := [2]domain.Symbol{symbol, implementation}
	if b.done[pair] || symbol == implementation {
		return
	}
	b.done[pair] = true

	for i, param := range slices.Collect(method.Signature().Params().Variables()) {
		switch {
		case s == nil || !CarriesErrors(param.Type()):
		case s.Abstract:
			b.bind(ArgumentSymbol(implementation, i), Placeholder(ArgumentSymbol(symbol, i)))
		default:
			b.bind(b.ParamSymbol(callee, i+1).Indirect(), Placeholder(ArgumentSymbol(symbol, i)))
		}
	}
	switch {
	case s == nil:
		b.bind(symbol, b.foreign(method, c.at)...)
	case s.Abstract:
		b.bind(symbol, Placeholder(implementation))
	default:
		b.bind(symbol, returnedErrors(s, method.Signature())...)
	}
}

// returnedErrors are the errors of a method, but for its arguments: each call hands those back itself.
func returnedErrors(s *domain.Summary, signature *types.Signature) (origins []*domain.Origin) {
	for i, v := range s.Results {
		if CarriesErrors(signature.Results().At(i).Type()) {
			origins = append(origins, v.Origins...)
		}
	}
	const receiver = 1
	return domain.Filter(slices.Concat(origins, s.Yields), func(o *domain.Origin) bool { return o.Param <= receiver })
}
