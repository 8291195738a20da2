package wiring

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// This file finds what may lie behind a symbol that the program does not wire.

// declaredTypes lists the named types of a package that are not generic and not in tests.
func (b *binder) declaredTypes(pkg *types.Package) (declared []*types.Named) {
	for _, name := range pkg.Scope().Names() {
		obj, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || (pkg != b.Types && !obj.Exported()) || (pkg == b.Types && b.InTest(identOf(obj))) {
			continue
		}
		if named, ok := obj.Type().(*types.Named); ok && named.TypeParams().Len() == 0 {
			declared = append(declared, named)
		}
	}
	return declared
}

func identOf(obj types.Object) *ast.Ident { return &ast.Ident{NamePos: obj.Pos(), Name: obj.Name()} }

// guessImplementations finds the types that fit an interface, where this package declares one of the
// two and imports the other. They count only if the program converts nothing to the interface.
func (b *binder) guessImplementations() {
	own := b.declaredTypes(b.Types)
	var imported []*types.Named
	for _, pkg := range b.Types.Imports() {
		imported = append(imported, b.declaredTypes(pkg)...)
	}
	b.fit(own, slices.Concat(own, imported))
	b.fit(imported, own)
}

func (b *binder) fit(interfaces, candidates []*types.Named) {
	interfaces = domain.Filter(interfaces, func(t *types.Named) bool { return len(b.followedMethods(t)) > 0 && !gotype.IsError(t) })
	byMethod := indexByMethod(interfaces, candidates)
	// Interfaces with the same methods share their implementations, which keeps this linear.
	fits := map[string]bool{}
	for _, iface := range interfaces {
		methods := b.followedMethods(iface)
		shape := iface.Underlying().String()
		if _, known := fits[shape]; !known {
			fits[shape] = b.bindShape(iface, shape, methods, byMethod)
		}
		for _, method := range methods {
			symbol := b.MethodSymbol(iface, method, "")
			if fits[shape] && b.sets[symbol] == nil {
				b.guesses = append(b.guesses, domain.Binding{
					Symbol: symbol, Origins: []*domain.Origin{Placeholder(shapeSymbol(shape, method))},
					Evidence: domain.Fitting, Assumed: iface.Obj().Pkg() == b.Types,
				})
			}
		}
	}
}

func shapeSymbol(shape string, method *types.Func) domain.Symbol {
	return domain.Symbol("method " + method.Name() + " of any " + shape + ".")
}

// indexByMethod lists the candidates that have each method of the interfaces.
func indexByMethod(interfaces, candidates []*types.Named) map[string][]*types.Named {
	byMethod := map[string][]*types.Named{}
	for _, t := range interfaces {
		for method := range t.Underlying().(*types.Interface).Methods() {
			byMethod[method.Name()] = nil
		}
	}
	for i := 0; i < len(candidates) && len(interfaces) > 0; i++ {
		for method := range candidates[i].Methods() {
			if having, isWanted := byMethod[method.Name()]; isWanted {
				byMethod[method.Name()] = append(having, candidates[i])
			}
		}
	}
	return byMethod
}

// bindShape binds the methods of the types that fit an interface, and reports whether there are any.
func (b *binder) bindShape(iface *types.Named, shape string, methods []*types.Func, byMethod map[string][]*types.Named) (fits bool) {
	var fewest []*types.Named
	for method := range iface.Underlying().(*types.Interface).Methods() {
		if having := byMethod[method.Name()]; len(having) > 0 && (fewest == nil || len(having) < len(fewest)) {
			fewest = having
		}
	}
	for _, t := range fewest {
		if !types.Implements(types.NewPointer(t), iface.Underlying().(*types.Interface)) {
			continue
		}
		fits = true
		at := identOf(t.Obj())
		if t.Obj().Pkg() != b.Types {
			at = identOf(iface.Obj())
		}
		for _, method := range methods {
			b.bindImplementation(shapeSymbol(shape, method), method, put{from: t, at: at})
		}
	}
	return fits
}

// guessOutsiders finds the package's symbols that it leaves for others to fill.
func (b *binder) guessOutsiders() {
	guessed := map[domain.Symbol]bool{}
	for _, g := range b.guesses {
		guessed[g.Symbol] = true
	}
	add := func(obj types.Object, symbol domain.Symbol, isParameter bool) {
		guess := domain.Binding{Symbol: symbol, Origins: []*domain.Origin{External()}, Evidence: domain.Exported, Assumed: isParameter}
		switch {
		case b.sets[symbol] != nil || b.sets[symbol.Indirect()] != nil || guessed[symbol]:
			return
		case !obj.Exported() || b.Types.Name() == "main":
			guess.Evidence, guess.Assumed = domain.Unused, true
		case !gotype.IsImportable(b.Types):
			return
		}
		b.guesses = append(b.guesses, guess)
	}
	for _, t := range b.declaredTypes(b.Types) {
		for _, method := range b.followedMethods(t) {
			add(t.Obj(), b.MethodSymbol(t, method, ""), false)
		}
		if fields, ok := t.Underlying().(*types.Struct); ok {
			for field := range fields.Fields() {
				if CarriesErrors(field.Type()) {
					add(field, b.FieldSymbol(field), false)
				}
			}
		}
	}
	for _, file := range b.Files {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || b.Closeness == domain.NoGenkit {
				continue
			}
			fn, ok := b.Info.Defs[decl.Name].(*types.Func)
			if !ok || b.usedAsValue[fn] {
				continue
			}
			for i, param := range gotype.Parameters(fn.Signature()) {
				if CarriesErrors(param.Type()) {
					add(fn, b.ParamSymbol(&domain.Callee{Func: fn}, i), true)
				}
			}
		}
	}
}
