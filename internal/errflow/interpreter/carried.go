package interpreter

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// This file follows the text of errors where a value is lost from sight: into
// an interface's method, a channel, a shared object or an error's type. The text goes behind the
// symbols of the struct and its field, and a value that comes from such a place stands for them.

// carry is the use that puts the text of its origins behind a symbol.
type carry struct{ Symbol domain.Symbol }

func (carry) Note() string                       { return "its text is stored here" }
func (c carry) IsAlike(other domain.Detail) bool { return other == domain.Detail(c) }

func init() { codec.Register(carry{}) }

const textPrefix = "text of "

func textSymbol(of domain.Symbol) domain.Symbol { return textPrefix + of }

func isTextSymbol(s domain.Symbol) bool { return strings.HasPrefix(string(s), textPrefix) }

func structSymbol(named *types.Named) domain.Symbol {
	return textSymbol(domain.Symbol(gotype.ID(named.Obj())))
}

// carrierOf returns the struct of the user's that t is, points to or is a collection of, or nil.
func carrierOf(t types.Type) *types.Named {
	if element := gotype.Element(t); element != nil {
		t = element
	}
	named := gotype.Named(t)
	if named == nil || gotype.Struct(named) == nil || models.IsStandard(named.Obj().Pkg()) || models.IsModelled(named.Obj().Pkg()) {
		return nil
	}
	return named
}

// isProse reports whether a value of type t can be any text. A named string type is taken for an enumeration.
func isProse(t types.Type) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	_, isNamed := types.Unalias(t).(*types.Named)
	return gotype.IsAny(t) || (gotype.IsText(t) && (!isNamed || gotype.Element(t) != nil))
}

// carriedTexts stands for the text in a value of type t that comes from afar. place is the symbol of where it comes from, or "".
func carriedTexts(t types.Type, place domain.Symbol) []*domain.Origin {
	if named := carrierOf(t); named != nil {
		return []*domain.Origin{domain.TextOf(structSymbol(named))}
	}
	if place != "" && isProse(t) {
		return []*domain.Origin{domain.TextOf(place)}
	}
	return nil
}

// soughtTexts stands for the text in an error of type t that is looked for in x.
func (in *Interpreter) soughtTexts(at ast.Node, x Operand, t types.Type) []*domain.Origin {
	texts := carriedTexts(t, "")
	if texts == nil || len(x.Origins) == 0 || !gotype.IsError(x.Type) {
		return texts
	}
	search := domain.Search{Type: typeID(t), Among: domain.Symbol("searched at " + in.Fset.Position(at.End()).String())}
	in.put(search.Among, x.Origins)
	return domain.ChangeOrigins(texts, func(o *domain.Origin) { o.Search = search })
}

// fromAfar returns v, of type t, with the text that such a value may have been given elsewhere.
func fromAfar(v *domain.Value, t types.Type, place domain.Symbol) *domain.Value {
	return withTexts(v, carriedTexts(t, place)...)
}

func withTexts(v *domain.Value, texts ...*domain.Origin) *domain.Value {
	if texts == nil {
		return v
	}
	return v.With(func(v *domain.Value) { v.Texts = domain.AllOrigins(v.Texts, texts) })
}

// fieldTexts stands for the text in a field of v that has not been set here.
func (p *packageState) fieldTexts(v *domain.Value, field *types.Var) []*domain.Origin {
	t := field.Type()
	if !slices.ContainsFunc(v.Texts, isStandIn) || field.Pkg() == nil || models.IsStandard(field.Pkg()) || models.IsModelled(field.Pkg()) {
		return nil
	}
	carried := carriedTexts(t, textSymbol(p.fieldSymbol(field)))
	// A table or a queue of structs is filled by the whole program, and not by the caller.
	if carried == nil || (carrierOf(t) != nil && (gotype.IsMap(t) || gotype.IsChannel(t))) {
		return carried
	}
	return partOf(v.Texts, field.Name(), carried[0].Symbol)
}

func isStandIn(o *domain.Origin) bool { return o.AsText && o.IsPlaceholder() }

// partOf turns the placeholders for the text in a struct into those for a path of its fields, whose symbol is given.
func partOf(texts []*domain.Origin, path string, symbol domain.Symbol) []*domain.Origin {
	return domain.AllOrigins(domain.MapOrigins(domain.Filter(texts, isStandIn), func(whole *domain.Origin) *domain.Origin {
		part, full := domain.TextOf(symbol), strings.TrimPrefix(whole.Field+"."+path, ".")
		part.Search = whole.Search
		if whole.Param != 0 && strings.Count(full, ".") < domain.MaxFieldDepth {
			part.Param, part.Field = whole.Param, full
		} else if isResultSymbol(whole.Symbol) && !strings.Contains(path, ".") {
			part.Symbol = resultFieldSymbol(whole.Symbol, path)
		}
		return part
	}))
}

// texts returns the errors whose text the placeholder o stands for at this call.
func (inst *instance) texts(o *domain.Origin) []*domain.Origin {
	v := inst.arg(o.Param).Value
	for path := o.Field; path != ""; {
		name, rest, _ := strings.Cut(path, ".")
		known := v.Field(name)
		if known == nil {
			return partOf(v.Texts, path, o.Symbol)
		}
		v, path = known.Value, rest
	}
	texts := v.Contents().Texts
	if o.Encoded && o.Field == "" {
		texts = encoded([]Operand{inst.arg(o.Param)}).Texts
	} else if o.Encoded {
		texts = v.EncodedTexts()
	}
	if o.Field != "" {
		return domain.ChangeOrigins(texts, retell)
	}
	return texts
}

// resultTexts restates the texts in a result. Of the errors that the callee has met, the caller gets nothing else.
func (inst *instance) resultTexts(texts []*domain.Origin) []*domain.Origin {
	return inst.origins(domain.MapOrigins(texts, func(o *domain.Origin) *domain.Origin {
		if o.IsError() && o.Param == 0 {
			return o.With(retell)
		}
		return o
	}))
}

func retell(o *domain.Origin) { o.AddTag(domain.Tag{Kind: domain.Retold}) }

// eachCarried calls put with each symbol that gets text when v, of type t, is lost from sight.
func (p *packageState) eachCarried(t types.Type, v *domain.Value, put func(domain.Symbol, []*domain.Origin)) {
	named := carrierOf(t)
	if named == nil || (len(v.Fields) == 0 && !slices.ContainsFunc(v.Texts, func(o *domain.Origin) bool { return !isStandIn(o) })) {
		return
	}
	put(structSymbol(named), v.EncodedTexts())
	for _, f := range v.Fields {
		obj, _, _ := types.LookupFieldOrMethod(named, true, named.Obj().Pkg(), f.Name)
		if field, ok := obj.(*types.Var); ok {
			put(textSymbol(p.fieldSymbol(field)), f.Value.Contents().Texts)
			p.eachCarried(field.Type(), f.Value, put)
		}
	}
}

// carryOff notes that v, of type t, goes where it is not followed.
func (in *Interpreter) carryOff(at ast.Node, t types.Type, v *domain.Value) {
	in.eachCarried(t, v, func(symbol domain.Symbol, texts []*domain.Origin) { in.carry(at, symbol, texts) })
}

// carry puts texts behind a symbol. For those of a parameter, each call does.
func (in *Interpreter) carry(at ast.Node, symbol domain.Symbol, texts []*domain.Origin) {
	texts = domain.Filter(domain.Telling(texts), func(o *domain.Origin) bool { return o.Symbol != symbol })
	if known := domain.Filter(texts, func(o *domain.Origin) bool { return o.Param == 0 }); len(known) > 0 {
		step := in.Step(at, carry{}.Note())
		in.put(symbol, domain.MapOrigins(known, func(o *domain.Origin) *domain.Origin { return o.Through(step, o.Source) }))
	}
	for _, o := range texts {
		if o.Param != 0 && o.Field == "" {
			in.carries = append(in.carries, domain.Effect{Subject: o, Use: domain.Use{Detail: carry{symbol}}})
		}
		if o.Param != 0 && o.IsError() {
			in.put(symbol.Indirect(), []*domain.Origin{placeholder(o.Symbol.Indirect())})
		}
	}
}

// carryInto notes that v is assigned to a target that others can see.
func (in *Interpreter) carryInto(target ast.Expr, v *domain.Value) {
	in.carryOff(target, in.Info.TypeOf(target), v)
	selector, ok := target.(*ast.SelectorExpr)
	if !ok {
		return
	}
	field, owner := in.Info.Uses[selector.Sel].(*types.Var), in.Info.TypeOf(selector.X)
	if _, isLocal := in.RefTo(selector.X); carrierOf(owner) == nil || (isLocal && !gotype.IsPointer(owner)) {
		return
	}
	in.carry(target, textSymbol(in.fieldSymbol(field)), v.Contents().Texts)
	if !in.isUnencoded(field) {
		in.carry(target, structSymbol(carrierOf(owner)), v.EncodedTexts())
	}
}

// carrySent notes that v is sent on a channel.
func (in *Interpreter) carrySent(at ast.Node, channel Operand, v *domain.Value) {
	in.carryOff(at, channel.Type, v)
	for _, o := range channel.Texts {
		if o.AsText && o.Symbol != "" && isProse(channel.Type) {
			in.carry(at, o.Symbol, v.Contents().Texts)
		}
	}
}
