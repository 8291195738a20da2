package wiring

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// This file follows the text of errors where a value is lost from sight: into
// an interface's method, a channel, a shared object or an error's type. The text goes behind the
// symbols of the struct and its field, and a value that comes from such a place stands for them.

// Carried is the effect that puts the text of its origins behind a symbol.
type Carried struct{ Symbol domain.Symbol }

func (Carried) Note() string                       { return "its text is stored here" }
func (c Carried) IsAlike(other domain.Detail) bool { return other == domain.Detail(c) }

func init() { codec.Register(Carried{}) }

const textPrefix = "text of "

// TextSymbol stands for the errors whose text is kept in a place.
func TextSymbol(of domain.Symbol) domain.Symbol { return textPrefix + of }

func isTextSymbol(s domain.Symbol) bool { return strings.HasPrefix(string(s), textPrefix) }

func structSymbol(named *types.Named) domain.Symbol {
	return TextSymbol(domain.Symbol(gotype.ID(named.Obj())))
}

// CarrierOf returns the struct of the user's that t is, points to or is a collection of, or nil.
func CarrierOf(t types.Type) *types.Named {
	if element := gotype.Element(t); element != nil {
		t = element
	}
	named := gotype.Named(t)
	if named == nil || gotype.Struct(named) == nil || IsNullString(named) || models.IsStandard(named.Obj().Pkg()) || models.IsModelled(named.Obj().Pkg()) {
		return nil
	}
	return named
}

// IsProse reports whether a value of type t can be any text. A named string type is taken for an enumeration.
func IsProse(t types.Type) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	_, isNamed := types.Unalias(t).(*types.Named)
	return gotype.IsAny(t) || gotype.IsText(t) && (!isNamed || gotype.Element(t) != nil) || gotype.IsText(gotype.Element(t)) || isNamed && IsNullString(t)
}

// IsNullString reports whether t is a string with a flag that it is set, as sql.NullString and pgtype.Text are.
func IsNullString(t types.Type) bool {
	fields := gotype.Struct(t)
	return fields != nil && fields.NumFields() == 2 && gotype.IsText(fields.Field(0).Type()) && fields.Field(1).Name() == "Valid"
}

// carriedTexts stands for the text in a value of type t that comes from elsewhere. place is the symbol of where it comes from, or "".
func carriedTexts(t types.Type, place domain.Symbol) []*domain.Origin {
	if named := CarrierOf(t); named != nil {
		return []*domain.Origin{domain.TextOf(structSymbol(named))}
	}
	if place != "" && IsProse(t) {
		return []*domain.Origin{domain.TextOf(place)}
	}
	return nil
}

// SoughtTexts stands for the text in an error of type t that is looked for in x.
func (l *Log) SoughtTexts(at ast.Node, x source.Operand, t types.Type) []*domain.Origin {
	texts := carriedTexts(t, "")
	if texts == nil || len(x.Origins) == 0 || !gotype.IsError(x.Type) {
		return texts
	}
	search := domain.Search{Type: TypeID(t), Among: domain.Symbol("searched at " + l.Fset.Position(at.End()).String())}
	l.Put(search.Among, x.Origins)
	return domain.ChangeOrigins(texts, func(o *domain.Origin) { o.Search = search })
}

// WithStoredText returns v, of type t, with the text that such a value may have been given elsewhere.
func WithStoredText(v *domain.Value, t types.Type, place domain.Symbol) *domain.Value {
	return WithTexts(v, carriedTexts(t, place)...)
}

// WithTexts returns v with more texts.
func WithTexts(v *domain.Value, texts ...*domain.Origin) *domain.Value {
	if len(texts) == 0 {
		return v
	}
	return v.With(func(v *domain.Value) { v.Texts = domain.AllOrigins(v.Texts, texts) })
}

// fieldTexts stands for the text in a field of v that has not been set here.
func (p *Table) fieldTexts(v *domain.Value, field *types.Var) []*domain.Origin {
	t := field.Type()
	switch {
	case !slices.ContainsFunc(v.Texts, IsTextPlaceholder) || field.Pkg() == nil:
		return nil
	case field.Name() == "String":
		return v.Texts // of a null string
	case models.IsStandard(field.Pkg()) || models.IsModelled(field.Pkg()):
		return Contents(v.Texts, t)
	}
	carried := carriedTexts(t, TextSymbol(p.FieldSymbol(field)))
	// A table or a queue of structs is filled by the whole program, and not by the caller.
	if carried == nil || gotype.IsChannel(t) || CarrierOf(t) != nil && gotype.IsMap(t) {
		return append(carried, Contents(v.Texts, t)...)
	}
	return PartOf(v.Texts, field.Name(), carried[0].Symbol)
}

// Contents returns what a part, of type t, is made from if the whole has these texts.
func Contents(texts []*domain.Origin, t types.Type) []*domain.Origin {
	return domain.Filter(texts, func(o *domain.Origin) bool { return o.IsContent() && !CarriesErrors(t) })
}

// IsTextPlaceholder reports whether o stands for text that comes from elsewhere.
func IsTextPlaceholder(o *domain.Origin) bool { return o.AsText && o.IsPlaceholder() }

// PartOf turns the placeholders for the text in a struct into those for a path of its fields, whose symbol is given.
func PartOf(texts []*domain.Origin, path string, symbol domain.Symbol) []*domain.Origin {
	return domain.AllOrigins(domain.MapOrigins(domain.Filter(texts, IsTextPlaceholder), func(whole *domain.Origin) *domain.Origin {
		if whole.IsContent() {
			return whole
		}
		part, full := domain.TextOf(symbol), strings.TrimPrefix(whole.Field+"."+path, ".")
		part.Search = whole.Search
		if whole.Param != 0 && strings.Count(full, ".") < domain.MaxFieldDepth {
			part.Param, part.Field = whole.Param, full
		} else if IsResultSymbol(whole.Symbol) && !strings.Contains(path, ".") {
			part.Symbol = resultFieldSymbol(whole.Symbol, path)
		}
		return part
	}))
}

// TagTextOnly marks an error of which only the text has come this far.
func TagTextOnly(o *domain.Origin) { o.AddTag(domain.Tag{Kind: domain.TextOnly}) }

// eachCarried calls put with each symbol that gets text when v, of type t, is lost from sight.
func (p *Table) eachCarried(t types.Type, v *domain.Value, put func(domain.Symbol, []*domain.Origin)) {
	named := CarrierOf(t)
	if named == nil || (len(v.Fields) == 0 && !slices.ContainsFunc(v.Texts, func(o *domain.Origin) bool { return !IsTextPlaceholder(o) || o.IsContent() })) {
		return
	}
	put(structSymbol(named), v.EncodedTexts())
	for _, f := range v.Fields {
		obj, _, _ := types.LookupFieldOrMethod(named, true, named.Obj().Pkg(), f.Name)
		if field, ok := obj.(*types.Var); ok {
			put(TextSymbol(p.FieldSymbol(field)), f.Value.Contents().Texts)
			p.eachCarried(field.Type(), f.Value, put)
		}
	}
}

// CarryOff notes that v, of type t, goes where it is not followed.
func (l *Log) CarryOff(at ast.Node, t types.Type, v *domain.Value) {
	l.eachCarried(t, v, func(symbol domain.Symbol, texts []*domain.Origin) { l.Carry(at, symbol, texts) })
}

// Carry puts texts behind a symbol. For those of a parameter, each call does.
func (l *Log) Carry(at ast.Node, symbol domain.Symbol, texts []*domain.Origin) {
	texts = domain.Filter(domain.PrivateTexts(texts), func(o *domain.Origin) bool { return o.Symbol != symbol })
	if known := domain.Filter(texts, func(o *domain.Origin) bool { return o.Param == 0 }); len(known) > 0 {
		step := l.Step(at, Carried{}.Note())
		l.Put(symbol, domain.MapOrigins(known, func(o *domain.Origin) *domain.Origin { return o.Through(step, o.Source) }))
	}
	for _, o := range texts {
		if o.Param != 0 && o.Field == "" {
			l.carries = append(l.carries, domain.Effect{Subject: o, Use: domain.Use{Detail: Carried{symbol}}})
		}
		if o.Param != 0 && o.IsError() {
			l.Put(symbol.Indirect(), []*domain.Origin{Placeholder(o.Symbol.Indirect())})
		}
	}
}

// CarryInto notes that v is assigned to a target that others can see. isLocal is whether that is a field of a local variable.
func (l *Log) CarryInto(target ast.Expr, v *domain.Value, isLocal bool) {
	l.CarryOff(target, l.Info.TypeOf(target), v)
	selector, ok := target.(*ast.SelectorExpr)
	if !ok {
		return
	}
	field, ok := l.Info.Uses[selector.Sel].(*types.Var) // that of a C struct is not known
	owner := l.Info.TypeOf(selector.X)
	if !ok || CarrierOf(owner) == nil || (isLocal && !gotype.IsPointer(owner)) {
		return
	}
	l.Carry(target, TextSymbol(l.FieldSymbol(field)), v.Contents().Texts)
	if !l.isUnencoded(field) {
		l.Carry(target, structSymbol(CarrierOf(owner)), v.EncodedTexts())
	}
}

// CarrySent notes that v is sent on a channel.
func (l *Log) CarrySent(at ast.Node, channel source.Operand, v *domain.Value) {
	l.CarryOff(at, channel.Type, v)
	for _, o := range channel.Texts {
		if o.AsText && o.Symbol != "" && IsProse(channel.Type) {
			l.Carry(at, o.Symbol, v.Contents().Texts)
		}
	}
}

// AddEffects gives a summary the effects that carry the text of its parameters.
func (l *Log) AddEffects(s *domain.Summary) {
	for _, e := range l.carries {
		if s.Owns(e.Subject.Param) {
			s.AddEffect(e)
		}
	}
	l.carries = slices.DeleteFunc(l.carries, func(e domain.Effect) bool { return s.Owns(e.Subject.Param) })
}
