// Package wiring tells what the program binds to each symbol: an interface's method, a field, a variable or a parameter.
//
// A value that comes from such a place stands for its symbol. A [Log] notes the conversions, stores and
// function values of one declaration, and the package's [Table] turns them into bindings, which package
// link solves. Package escape, below this one, tells where else a value may get.
package wiring

import (
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// A Table holds the symbols of a package, and what the package binds to them.
type Table struct {
	*source.Package

	// These remember what has been looked up.
	functions map[*types.Func]domain.Symbol
	members   map[*types.Var]member
	owners    map[*types.Package]map[*types.Var]*types.TypeName

	sets        map[domain.Symbol]*domain.Set
	conversions []put
	usedAsValue map[*types.Func]bool

	Callees
}

// NewTable returns a table with no bindings.
func NewTable(pkg *source.Package) *Table {
	return &Table{
		Package: pkg, functions: map[*types.Func]domain.Symbol{}, members: map[*types.Var]member{}, owners: map[*types.Package]map[*types.Var]*types.TypeName{},
		sets: map[domain.Symbol]*domain.Set{}, usedAsValue: map[*types.Func]bool{},
	}
}

// Add takes over what a declaration binds.
func (p *Table) Add(log *Log) {
	p.Holds, p.Inlets = append(p.Holds, log.callees.Holds...), append(p.Inlets, log.callees.Inlets...)
	for _, each := range log.puts {
		if each.symbol == "" {
			p.conversions = append(p.conversions, each)
		} else {
			p.bind(each.symbol, each.origins...)
		}
	}
}

func (p *Table) bind(symbol domain.Symbol, origins ...*domain.Origin) {
	set := p.sets[symbol]
	if set == nil {
		set = new(domain.Set)
		p.sets[symbol] = set
	}
	for _, o := range origins {
		switch {
		case o.Param == 0:
			set.Add(o)
		case o.Symbol != "" && !o.AsText:
			set.Add(o.With(func(o *domain.Origin) { o.Param = 0 })) // away from its function, a parameter is only a symbol
		}
	}
}

// FieldOf returns a field of v. Unless this function has set or tested it, it holds whatever the program puts there.
func (p *Table) FieldOf(v *domain.Value, field *types.Var) *domain.Value {
	if known := v.Field(field.Name()); known != nil {
		return known.Value
	}
	result := &domain.Value{Nil: domain.NilUnseen, Inputs: v.Inputs, Texts: p.fieldTexts(v, field)}
	switch t := field.Type(); {
	case models.HasRole(t, models.Response):
		result.Origins = []*domain.Origin{{Narrowing: domain.Only(domain.AnyHTTP), Source: field.Name()}}
	case CarriesErrors(t):
		result.Origins = []*domain.Origin{UnknownOrigin(t, p.FieldSymbol(field), field.Name())}
		if types.IsInterface(t) {
			result.Nil = max(result.Nil, v.Nil)
		}
		if models.IsFailureField(field) {
			result.Nil = domain.MaybeNil
		}
	}
	return result
}

// KnownField describes a field that has the value v, and that is unset on other paths.
func (p *Table) KnownField(field *types.Var, v, unset *domain.Value) domain.Field {
	return domain.Field{Name: field.Name(), Value: v, Unset: unset, Unencoded: p.isUnencoded(field)}
}
