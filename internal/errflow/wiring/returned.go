package wiring

import (
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// This file follows the text of errors in the results of an interface's methods. Each result has
// a symbol, and so has each of its fields, so that it holds only what the implementations return.

const resultPrefix = "result "

func resultSymbol(method domain.Symbol, index int) domain.Symbol {
	method, _, _ = method.CutInstance()
	return domain.Symbol(resultPrefix+strconv.Itoa(index)+" of ") + method
}

// IsResultSymbol reports whether s stands for a result of an interface's method.
func IsResultSymbol(s domain.Symbol) bool { return strings.HasPrefix(string(s), resultPrefix) }

func resultFieldSymbol(result domain.Symbol, field string) domain.Symbol {
	return domain.Symbol(field+" in ") + result
}

func resultType(method *types.Func, index int) types.Type {
	return method.Signature().Results().At(index).Type()
}

// returnsTypeArgument reports whether a result holds a struct that the generic declaration knows nothing of.
func returnsTypeArgument(method *types.Func, index int) bool {
	return CarrierOf(resultType(method, index)) != nil && CarrierOf(resultType(method.Origin(), index)) == nil
}

// FromMethod returns v, a result of a method of iface, with the text that the implementations put there.
func (p *Table) FromMethod(v *domain.Value, iface types.Type, method *types.Func, index int) *domain.Value {
	t, result := resultType(method, index), resultSymbol(p.MethodSymbol(iface, method, ""), index)
	if CarrierOf(t) == nil || returnsTypeArgument(method, index) {
		return WithStoredText(v, t, result)
	}
	return WithTexts(v, domain.TextOf(result))
}

// bindTexts puts behind their symbols the texts in the results of the methods that a conversion hides.
func (b *binder) bindTexts(c put) {
	iface, ok := c.to.Underlying().(*types.Interface)
	if !ok {
		return
	}
	for abstract := range iface.Methods() {
		obj, path, _ := types.LookupFieldOrMethod(c.from, true, abstract.Pkg(), abstract.Name())
		method, ok := obj.(*types.Func)
		if !ok || b.Summary(abstract) == nil || b.Summary(method) == nil {
			continue
		}
		for i := range method.Signature().Results().Len() {
			t := resultType(method, i)
			if gotype.IsError(t) || (CarrierOf(t) == nil && !IsProse(t)) {
				continue
			}
			v, result := b.returnedBy(SupplierOf(c.from, path), method, i), resultSymbol(b.MethodSymbol(c.to, abstract, ""), i)
			b.bindText(result, v.EncodedTexts())
			b.bindFieldTexts(result, t, v, domain.MaxFieldDepth)
			// Deeper fields, and the results of generic methods, are read by type.
			b.eachCarried(t, v, b.bindText)
		}
	}
}

// returnedBy is a result of the method of a type, which may be an interface itself.
func (b *binder) returnedBy(receiver types.Type, method *types.Func, index int) *domain.Value {
	v, s := domain.Nothing, b.Summary(method)
	if s.Abstract {
		return b.FromMethod(v, receiver, method, index)
	}
	if index < len(s.Results) {
		v = s.Results[index].Without(func(o *domain.Origin) bool { return o.Has(domain.BesideFailure) })
	}
	isArgument := slices.ContainsFunc(v.Texts, func(o *domain.Origin) bool { return IsTextPlaceholder(o) && o.Symbol == "" })
	if isArgument || returnsTypeArgument(method, index) {
		return WithStoredText(v, resultType(method, index), "")
	}
	return v
}

// bindFieldTexts binds the fields of v, of type t, and those that it promotes from up to depth levels.
func (b *binder) bindFieldTexts(result domain.Symbol, t types.Type, v *domain.Value, depth int) {
	named := CarrierOf(t)
	if named == nil || depth < 0 || len(v.Texts)+len(v.Fields) == 0 {
		return
	}
	for field := range gotype.Struct(named).Fields() {
		held := b.FieldOf(v, field)
		b.bindText(resultFieldSymbol(result, field.Name()), held.EncodedTexts())
		if field.Embedded() {
			b.bindFieldTexts(result, field.Type(), held, depth-1)
		}
	}
}

// bindText binds texts to a symbol. Which structs a method is given is not known here, so those count by type.
func (b *binder) bindText(symbol domain.Symbol, texts []*domain.Origin) {
	texts = domain.MapOrigins(domain.PrivateTexts(texts), func(o *domain.Origin) *domain.Origin {
		if o.Param != 0 && isTextSymbol(o.Symbol) {
			o = domain.TextOf(o.Symbol)
		}
		if o.Param != 0 || o.Symbol == symbol {
			return nil
		}
		return o
	})
	if len(texts) > 0 {
		b.bind(symbol, texts...)
	}
}
