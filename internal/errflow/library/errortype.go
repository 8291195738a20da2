package library

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// worded gives the origins of a literal of the error type t the text that its Error method prints. v holds its fields.
func (l *Library) worded(t types.Type, v *domain.Value, origins []*domain.Origin) []*domain.Origin {
	fields := gotype.Struct(t)
	if fields == nil {
		return quoting(origins, v.Texts) // a conversion of a string
	}
	method := gotype.Method(t, "Error")
	s := l.Summary(method)
	if s == nil && !models.IsStandard(method.Pkg()) {
		return origins
	}
	var printed []*domain.Origin
	for field := range fields.Fields() {
		known := v.Field(field.Name())
		switch {
		case known == nil:
		case l.printsField(s, field):
			printed = append(printed, rendered(source.Operand{Value: known.Value, Type: field.Type()})...)
		case gotype.IsError(field.Type()):
			origins = domain.MapOrigins(origins, func(o *domain.Origin) *domain.Origin {
				if slices.ContainsFunc(known.Value.Origins, o.Same) {
					return o.Mute()
				}
				return o
			})
		}
	}
	return quoting(origins, domain.Filter(printed, func(o *domain.Origin) bool {
		return !slices.ContainsFunc(origins, func(own *domain.Origin) bool { return own.Same(o) && !own.Muted })
	}))
}

// printsField reports whether an Error method prints a field. With no summary, it is that of an embedded error.
func (l *Library) printsField(s *domain.Summary, field *types.Var) bool {
	if s == nil || len(s.Results) != 1 {
		return field.Embedded()
	}
	symbol := l.Wires.FieldSymbol(field)
	return slices.ContainsFunc(s.Results[0].Texts, func(o *domain.Origin) bool { return o.Symbol == symbol || o.Symbol == wiring.TextSymbol(symbol) })
}

func quoting(origins, texts []*domain.Origin) []*domain.Origin {
	if len(texts) == 0 {
		return origins
	}
	return domain.MapOrigins(origins, func(o *domain.Origin) *domain.Origin { return o.Quoting(texts) })
}

// noteEnclosure records the errors that a literal of the user's error type t takes in and does not
// give back. It returns what the literal is, which was origins. v holds its fields.
func (l *Library) noteEnclosure(lit ast.Expr, name string, t types.Type, v *domain.Value, origins []*domain.Origin) []*domain.Origin {
	named := gotype.Named(t)
	// A handler's errors are its answers, and a method As can give back anything.
	if named == nil || l.IsHandler || gotype.HasMethod(t, "As") || models.IsModelled(named.Obj().Pkg()) {
		return origins
	}
	method := gotype.Method(t, "Error")
	if models.IsStandardType(t) || (l.Summary(method) == nil && method.Pkg() != nil) {
		return origins
	}
	detail := domain.Flatten{Type: name, HasHTTPCode: models.HasHTTPCode(t)}
	var held []*domain.Origin
	for _, f := range v.Fields {
		obj, _, _ := types.LookupFieldOrMethod(t, true, named.Obj().Pkg(), f.Name)
		if field, ok := obj.(*types.Var); ok && gotype.HoldsErrors(field.Type()) && len(f.Value.Origins) > 0 {
			if l.Unpacked[field.Origin()] {
				return origins // it only marks the error on its way to the code that takes it out
			}
			held, detail.Field = domain.AllOrigins(held, f.Value.Origins), f.Name
		}
	}
	lost := held
	if gotype.HasMethod(t, "Unwrap") || len(held) == 0 {
		detail.Field = ""
		lost = domain.Filter(v.Contents().Texts, func(o *domain.Origin) bool { return !slices.ContainsFunc(held, o.Same) })
	}
	if domain.HasKind(origins, domain.Classified) {
		return origins // it has a status of its own
	}
	if domain.MayHaveStatus(lost) {
		origins = domain.ChangeOrigins(origins, func(o *domain.Origin) { o.Lossy = o.Lossy || (o.IsOrdinary() && source.LocalNode(o) == lit) })
	}
	l.Events.Emit(&event.Use{Node: lit, Use: domain.Use{Detail: detail, Origins: lost, Result: origins}})
	return origins
}

// NoteUseAsData withdraws the enclosure of a literal x that becomes a value of type t, if that is no error.
func (l *Library) NoteUseAsData(x source.Operand, t types.Type) {
	if len(x.Origins) == 0 || !gotype.IsAny(t) {
		return
	}
	made := l.Source(x.Expr)
	if u := l.Events.Flatten(cmp.Or(source.Pointee(made), made)); u != nil && u.Construction == nil {
		u.IsWithdrawn = true
	}
}

// ErrorLiteral evaluates a literal of an error type. v holds its fields.
func (l *Library) ErrorLiteral(lit ast.Expr, t types.Type, v *domain.Value, operands []source.Operand) *domain.Value {
	name := types.TypeString(t, func(pkg *types.Package) string { return pkg.Name() })
	result := v.With(func(v *domain.Value) { v.Nil, v.Texts, v.Origins = domain.NotNil, nil, nil })
	if models.IsStatusError(t) {
		result.Origins = l.statusLiteral(lit, name, t, v)
		return result
	}
	if gotype.HasMethod(t, "Unwrap") {
		result.Origins = Chain(domain.Filter(operands, func(x source.Operand) bool { return x.IsError() }))
		result.Origins = domain.MapOrigins(l.withStatusOfType(lit, name, t, operands, result.Origins), func(o *domain.Origin) *domain.Origin { return o.WrappedIn(wiring.TypeID(t)) })
	}
	if own := l.statusByAs(lit, name, t, operands); own != nil {
		result.Origins = own
	}
	if len(result.Origins) == 0 {
		classes := domain.PlainClass
		if models.HasHTTPCode(t) {
			classes = domain.HTTPFailure
		}
		made := domain.NewOrigin(domain.Plain, classes, name, l.Step(lit, name+" has no status"))
		made.MayMatch, made.MayMatchAny = []string{wiring.TypeID(t)}, gotype.HasMethod(t, "Is")
		if gotype.HasMethod(t, "As") {
			made.Sure = 0 // it may pass for a status error
		}
		result.Origins = []*domain.Origin{made}
	}
	if models.HasRole(t, models.Reply) {
		l.emit(lit, domain.Send{}, v.EncodedTexts())
	}
	l.Wires.CarryOff(lit, t, v)
	result.Origins = l.worded(t, v, l.noteEnclosure(lit, name, t, v, result.Origins))
	return l.Events.Built(event.NewError{At: lit, Value: result, Type: t})
}

// statusLiteral returns the origins of a status error written as a literal, which no sentinel matches.
func (l *Library) statusLiteral(lit ast.Expr, name string, t types.Type, fields *domain.Value) []*domain.Origin {
	status, public, format := source.Operand{Value: domain.Unfollowed}, models.HasRole(t, models.PublicError), ""
	for _, f := range fields.Fields {
		switch role := models.MemberOf(t, f.Name); {
		case role == models.StatusMember:
			status.Value = f.Value
		case role == models.MessageMember && len(f.Value.Phrases) == 1:
			format = f.Value.Phrases[0]
		}
	}
	if composite, ok := lit.(*ast.CompositeLit); ok {
		for _, element := range composite.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && models.MemberOf(t, types.ExprString(pair.Key)) == models.PublicMember {
				c := l.Info.Types[pair.Value].Value
				public = c == nil || constant.BoolVal(c)
			}
		}
	}
	return domain.ChangeOrigins(l.classified(lit, name, l.SentinelsOf(status), format, public, nil), func(o *domain.Origin) {
		if !o.UserFacing {
			o.Matches = nil
		}
	})
}

// withStatusOfType returns what a literal of the error type t is, given the causes that it holds.
// The type itself may supply a status, which only a cause that has one can displace:
//
//	func (Quota) Unwrap() error { return status.ErrResourceExhausted }
func (l *Library) withStatusOfType(lit ast.Expr, name string, t types.Type, fields []source.Operand, causes []*domain.Origin) []*domain.Origin {
	s := l.Summary(gotype.Method(t, "Unwrap"))
	if s == nil || len(s.Results) != 1 {
		return causes
	}
	own := domain.Filter(s.Results[0].Origins, func(o *domain.Origin) bool { return o.Made == domain.Classified && !o.IsPlaceholder() })
	if len(own) == 0 {
		return causes
	}
	step := l.Step(lit, name+" has the status that its Unwrap gives")
	own = domain.ChangeOrigins(own, func(o *domain.Origin) {
		o.Source, o.Trail, o.ByUnwrap, o.Bare, o.IsVariable, o.MayMatchAny = name, []domain.Step{step}, o.HasOnlySentinel(), false, false, true
	})
	return domain.AllOrigins(l.withStatusOfField(t, fields, own), domain.NarrowOrigins(causes, domain.Only(domain.AnyStatus)))
}

// statusByAs returns what a literal of t is if its method As gives a status error, and otherwise nil. That hides the status of any cause.
func (l *Library) statusByAs(lit ast.Expr, name string, t types.Type, fields []source.Operand) []*domain.Origin {
	if !gotype.HasMethod(t, "As") {
		return nil
	}
	s := l.Summary(gotype.Method(t, "As"))
	if s == nil || !domain.HasMark(s.Marks, domain.PassesForStatus) {
		return nil
	}
	o := domain.NewOrigin(domain.Classified, domain.MarksOf(s.Marks, domain.PassesForStatus)[0].Classes, name, l.Step(lit, name+" has the status that its As gives"))
	return l.withStatusOfField(t, fields, []*domain.Origin{o.WrappedIn(wiring.TypeID(t))})
}

// withStatusOfField gives the errors whose status a method of t computes the one that a literal has put into its field.
//
//	func (e *Problem) Unwrap() error { return status.Base(e.Status) }
func (l *Library) withStatusOfField(t types.Type, fields []source.Operand, own []*domain.Origin) (all []*domain.Origin) {
	sentinels := l.sentinelsInField(t, fields)
	for _, o := range own {
		if _, isKnown := o.Status(); isKnown {
			all = append(all, o)
			continue
		}
		if len(sentinels) == 0 || len(own) > 1 {
			all = append(all, o.With(func(o *domain.Origin) { o.StatusParam = 0 })) // that was the method's receiver
			continue
		}
		for _, sentinel := range sentinels {
			all = append(all, o.With(func(o *domain.Origin) { o.TakeStatus(sentinel); o.MayMatchAny = true }))
		}
	}
	return all
}

// sentinelsInField returns those for the only field of t that can hold a status: a status's name, or failing that an HTTP code.
func (l *Library) sentinelsInField(t types.Type, fields []source.Operand) []*domain.Origin {
	if gotype.Struct(t) == nil {
		return nil
	}
	declared := slices.Collect(gotype.Struct(t).Fields())
	for _, holdsStatus := range []func(types.Type) bool{
		func(t types.Type) bool { return models.HasRole(t, models.StatusName) },
		func(t types.Type) bool { return t == types.Typ[types.Int] },
	} {
		candidates := domain.Filter(declared, func(field *types.Var) bool { return holdsStatus(field.Type()) })
		given := domain.Filter(fields, func(x source.Operand) bool { return holdsStatus(x.Type) })
		if len(candidates) == 1 && len(given) == 1 {
			return l.SentinelsOf(given[0])
		}
		if len(candidates) > 0 {
			break
		}
	}
	return nil
}
