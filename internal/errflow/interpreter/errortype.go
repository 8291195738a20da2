package interpreter

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// worded gives the origins of a literal of the error type t the text that its Error method prints. v holds its fields.
func (in *Interpreter) worded(t types.Type, v *domain.Value, origins []*domain.Origin) []*domain.Origin {
	fields := gotype.Struct(t)
	if fields == nil {
		return quoting(origins, v.Texts) // a conversion of a string
	}
	method := gotype.Method(t, "Error")
	s := in.Summary(method)
	if s == nil && !models.IsStandard(method.Pkg()) {
		return origins
	}
	var printed []*domain.Origin
	for field := range fields.Fields() {
		known := v.Field(field.Name())
		switch {
		case known == nil:
		case in.printsField(s, field):
			printed = append(printed, rendered(Operand{Value: known.Value, Type: field.Type()})...)
		case gotype.IsError(field.Type()):
			origins = domain.MapOrigins(origins, func(o *domain.Origin) *domain.Origin {
				if slices.ContainsFunc(known.Value.Origins, o.Same) {
					return o.Unspoken()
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
func (in *Interpreter) printsField(s *domain.Summary, field *types.Var) bool {
	if s == nil || len(s.Results) != 1 {
		return field.Embedded()
	}
	symbol := in.fieldSymbol(field)
	return slices.ContainsFunc(s.Results[0].Texts, func(o *domain.Origin) bool { return o.Symbol == symbol || o.Symbol == textSymbol(symbol) })
}

func quoting(origins, texts []*domain.Origin) []*domain.Origin {
	if len(texts) == 0 {
		return origins
	}
	return domain.MapOrigins(origins, func(o *domain.Origin) *domain.Origin { return o.Quoting(texts) })
}

// noteEnclosure records the errors that a literal of the user's error type t takes in and does not
// give back. It returns what the literal is, which was origins. v holds its fields.
func (in *Interpreter) noteEnclosure(lit ast.Expr, name string, t types.Type, v *domain.Value, origins []*domain.Origin) []*domain.Origin {
	named := gotype.Named(t)
	// A handler's errors are its answers, and a method As can give back anything.
	if named == nil || in.Frame.IsHandler || gotype.HasMethod(t, "As") || models.IsModelled(named.Obj().Pkg()) {
		return origins
	}
	method := gotype.Method(t, "Error")
	if models.IsStandardType(t) || (in.Summary(method) == nil && method.Pkg() != nil) {
		return origins
	}
	detail := domain.Flatten{Type: name, HasHTTPCode: models.HasHTTPCode(t)}
	var held []*domain.Origin
	for _, f := range v.Fields {
		obj, _, _ := types.LookupFieldOrMethod(t, true, named.Obj().Pkg(), f.Name)
		if field, ok := obj.(*types.Var); ok && gotype.HoldsErrors(field.Type()) && len(f.Value.Origins) > 0 {
			if in.unpacked[field.Origin()] {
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
	if mayHaveStatus(lost) {
		origins = domain.ChangeOrigins(origins, func(o *domain.Origin) { o.Lossy = o.Lossy || (o.IsOrdinary() && LocalNode(o) == lit) })
	}
	in.Emit(&Use{Node: lit, Use: domain.Use{Detail: detail, Origins: lost, Result: origins}}, 0)
	return origins
}

// noteUnpacking finds the fields of error types that a function returns from an error other than its receiver.
func (p *packageState) noteUnpacking(decl *ast.FuncDecl) {
	if decl.Body == nil || (decl.Recv != nil && len(decl.Recv.List) > 0 && gotype.IsError(p.Info.TypeOf(decl.Recv.List[0].Type))) {
		return
	}
	for n := range ast.Preorder(decl.Body) {
		if stmt, ok := n.(*ast.ReturnStmt); ok && len(stmt.Results) > 0 {
			if read, ok := stmt.Results[len(stmt.Results)-1].(*ast.SelectorExpr); ok && gotype.IsError(p.Info.TypeOf(read.X)) {
				if field, ok := p.Info.Uses[read.Sel].(*types.Var); ok {
					p.unpacked[field.Origin()] = true
				}
			}
		}
	}
}

// noteUseAsData withdraws the enclosure of a literal x that becomes a value of type t, if that is no error.
func (in *Interpreter) noteUseAsData(x Operand, t types.Type) {
	lit, ok := cmp.Or(addressOperand(x.Expr), x.Expr).(*ast.CompositeLit)
	if !ok || !gotype.IsAny(t) {
		return
	}
	if u := latestUse[domain.Flatten](in, lit); u != nil {
		u.superseded = true
	}
}

// tellingMethods returns the methods that tell what a literal is of the type that obj names.
func tellingMethods(obj types.Object) (methods []types.Object) {
	if _, isType := obj.(*types.TypeName); !isType {
		return nil
	}
	for _, name := range []string{"Unwrap", "Error"} {
		if method := gotype.Method(obj.Type(), name); method != nil {
			methods = append(methods, method.Origin())
		}
	}
	return methods
}
