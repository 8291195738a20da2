package errflow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/genkit"
)

// initialise interprets the initialiser of package-level variables, and reports whether their values changed.
func (in *interpreter) initialise(spec *ast.ValueSpec) (changed bool) {
	for i, x := range in.operands(spec.Values) {
		variable, ok := in.info.Defs[spec.Names[min(i, len(spec.Names)-1)]].(*types.Var)
		if !ok {
			continue
		}
		v := in.stored(x).detached().with(func(v *Value) {
			if len(v.Origins) == 1 && IsError(variable.Type()) && in.isMadeIn(spec, v.Origins[0]) {
				v.Origins = []*Origin{named(v.Origins[0], variable)}
			}
			if v.callee != nil && v.callee.literal != nil {
				v.callee = nil
			}
			v.Marks = filter(v.Marks, func(m Mark) bool { return m.Kind == markSecret })
			if _, isMap := variable.Type().Underlying().(*types.Map); isMap {
				v.Inputs |= outside // a store, for all we know
			}
		})
		if in.reassigned[variable] {
			v = join(v, in.unknownValue(variable.Type(), spec, variable.Name()))
		}
		old := in.globals[variable]
		in.globals[variable] = join(old, v)
		changed = changed || in.globals[variable] != old
	}
	return changed
}

// isMadeIn tells a new error from a second name for an existing one.
func (in *interpreter) isMadeIn(spec *ast.ValueSpec, o *Origin) bool {
	return !slices.ContainsFunc(spec.Values, func(value ast.Expr) bool {
		return GlobalVariable(in.info, value) != nil
	}) && (o.Sentinel == nil || !o.Bare || (!o.Sentinel.IsBase && o.Sentinel.Name == ""))
}

// named gives an error the identity of the variable that holds it.
func named(o *Origin, variable *types.Var) *Origin {
	return o.with(func(o *Origin) {
		inherited := o.Matches
		if o.Bare && o.Sentinel != nil {
			sentinel := *o.Sentinel
			sentinel.PackagePath, sentinel.PackageName, sentinel.Name = variable.Pkg().Path(), variable.Pkg().Name(), variable.Name()
			o.Sentinel, inherited = &sentinel, o.Matches[1:]
		}
		o.Matches = slices.Concat([]string{variable.Pkg().Path() + "." + variable.Name()}, inherited)
		o.Trail = nil // each use is a source
	})
}

// global returns the value of a package-level variable at a use of it.
func (in *interpreter) global(variable *types.Var, at ast.Expr) *Value {
	v, ok := in.globals[variable]
	if !ok {
		v = in.importedGlobal(variable)
		if variable.Pkg() != in.pass.Pkg {
			in.globals[variable] = v
		}
	}
	name := in.qualified(variable)
	if v == nil {
		return in.unknownValue(variable.Type(), at, name)
	}
	if !slices.ContainsFunc(v.Origins, func(o *Origin) bool { return len(o.Trail) == 0 }) {
		return v
	}
	return v.with(func(v *Value) {
		v.Origins = mapOrigins(v.Origins, func(o *Origin) *Origin { return o.through(in.step(at, name+" is used here"), name) })
	})
}

// importedGlobal returns nil for a variable of which nothing is known.
func (p *program) importedGlobal(variable *types.Var) *Value {
	if s, ok := genkit.BaseSentinel(variable); ok {
		return &Value{Origins: []*Origin{baseSentinel(s)}}
	}
	if variable.Pkg() == p.pass.Pkg {
		return nil
	}
	if fact := new(variableFact); p.pass.ImportObjectFact(variable, fact) {
		return fact.Value
	}
	if !IsError(variable.Type()) {
		return nil
	}
	id := variable.Pkg().Path() + "." + variable.Name()
	o := &Origin{Narrowing: only(classPlain), Matches: []string{id}}
	if class, ok := contextErrors[id]; ok {
		o.Narrowing, o.Made = only(class), Context
	}
	return &Value{Origins: []*Origin{o}}
}

var contextErrors = map[string]Classes{"context.Canceled": classCancel, "context.DeadlineExceeded": classExpiry}

// qualified names a package-level object as the package at hand would.
func (p *program) qualified(obj types.Object) string {
	if obj.Pkg() == nil || obj.Pkg() == p.pass.Pkg {
		return obj.Name()
	}
	return obj.Pkg().Name() + "." + obj.Name()
}
