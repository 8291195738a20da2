package interpreter

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// initialise interprets the initialiser of package-level variables.
func (in *Interpreter) initialise(spec *ast.ValueSpec) {
	for i, x := range in.operands(spec.Values) {
		variable, ok := in.Info.Defs[spec.Names[min(i, len(spec.Names)-1)]].(*types.Var)
		if !ok || variable.Name() == "_" {
			continue
		}
		in.convert(x, variable.Type())
		in.Wires.HandOn(x)
		in.events.Stored(event.Store{Node: spec.Values[min(i, len(spec.Values)-1)], Operand: x, Into: variable.Type()})
		v := in.firstValue(spec, variable, x)
		if in.mayChange(variable) {
			in.Wires.Put(wiring.GlobalSymbol(variable), v.Origins)
			v = domain.Join(v.WithOrigins(nil), in.changingGlobal(variable))
		}
		old := in.result.Globals[variable]
		in.result.Globals[variable] = domain.Join(old, v)
		in.changesGlobals = in.changesGlobals || in.result.Globals[variable] != old
	}
}

func (in *Interpreter) firstValue(spec *ast.ValueSpec, variable *types.Var, x source.Operand) *domain.Value {
	return in.stored(x).Detached().With(func(v *domain.Value) {
		if len(v.Origins) == 1 && gotype.IsError(variable.Type()) && in.isMadeIn(spec, v.Origins[0]) {
			v.Origins = []*domain.Origin{identified(v.Origins[0], variable)}
		}
		if v.Callee != nil && v.Callee.Func == nil {
			v.Callee = nil
		}
		v.Marks, v.Const, v.Pointees = v.Spreading(domain.IntoGlobals), "", nil
		if gotype.IsMap(variable.Type()) {
			v.Inputs |= domain.Outside // a store, for all we know
		}
	})
}

// mayChange reports whether a package-level variable may come to hold other
// errors than its first. Nobody sets another package's sentinel.
func (in *Interpreter) mayChange(variable *types.Var) bool {
	t := variable.Type()
	return in.reassigned[variable] || (wiring.CarriesErrors(t) && !gotype.IsError(t) && (variable.Exported() || gotype.Element(t) != nil))
}

// changingGlobal is the value of a variable that holds whatever the program puts there.
func (in *Interpreter) changingGlobal(variable *types.Var) *domain.Value {
	if !wiring.CarriesErrors(variable.Type()) {
		return domain.Unfollowed
	}
	return domain.Unfollowed.WithOrigins([]*domain.Origin{wiring.UnknownOrigin(variable.Type(), wiring.GlobalSymbol(variable), variable.Name())})
}

// isMadeIn tells a new error from a second name for an existing one.
func (in *Interpreter) isMadeIn(spec *ast.ValueSpec, o *domain.Origin) bool {
	isAlias := slices.ContainsFunc(spec.Values, func(value ast.Expr) bool { return gotype.GlobalVariable(in.Info, value) != nil })
	isNamedSentinel := o.Sentinel != nil && o.Bare && (o.Sentinel.IsBase || o.Sentinel.Name != "")
	return !isAlias && !isNamedSentinel
}

// identified gives an error the identity of the variable that holds it.
func identified(o *domain.Origin, variable *types.Var) *domain.Origin {
	return o.With(func(o *domain.Origin) {
		inherited := o.Matches
		if o.Bare && o.Sentinel != nil {
			sentinel := *o.Sentinel
			sentinel.PackagePath, sentinel.PackageName, sentinel.Name = variable.Pkg().Path(), variable.Pkg().Name(), variable.Name()
			o.Sentinel, inherited = &sentinel, o.Matches[1:]
		}
		o.Matches = slices.Concat([]string{gotype.ID(variable)}, inherited)
		o.Trail = nil // each use is a source
	})
}

// global returns the value of a package-level variable at a use of it.
func (in *Interpreter) global(variable *types.Var, at ast.Expr) *domain.Value {
	v, ok := in.result.Globals[variable]
	if !ok && variable.Pkg() != in.Types {
		v = in.importedGlobal(variable)
		in.result.Globals[variable] = v
	}
	if v == nil {
		v = in.changingGlobal(variable)
	}
	if !slices.ContainsFunc(v.Origins, func(o *domain.Origin) bool { return len(o.Trail) == 0 }) {
		return v
	}
	name := in.Qualified(variable)
	step := in.Step(at, name+" is used here")
	return v.WithOrigins(domain.MapOrigins(v.Origins, func(o *domain.Origin) *domain.Origin { return o.Through(step, name) }))
}

// importedGlobal returns nil for a variable of which nothing is known.
func (p *solver) importedGlobal(variable *types.Var) *domain.Value {
	if s, ok := models.BaseSentinel(variable); ok {
		return &domain.Value{Origins: []*domain.Origin{domain.BaseSentinel(s)}}
	}
	if v := p.imports.Variable(variable); v != nil || !gotype.IsError(variable.Type()) {
		return v
	}
	o := &domain.Origin{Narrowing: domain.Only(domain.PlainClass), Identity: domain.Identity{Matches: []string{gotype.ID(variable)}}}
	if s, ok := models.ContextStatus(variable); ok {
		o.Narrowing, o.Made = domain.Only(contextClasses[s]), domain.Context
	}
	return &domain.Value{Origins: []*domain.Origin{o}}
}

var contextClasses = map[codes.Status]domain.Classes{codes.Cancelled: domain.CancelClass, codes.DeadlineExceeded: domain.ExpiryClass}
