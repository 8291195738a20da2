package wiring

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A symbol must read the same in every package, and objects of other packages have no positions.

// GlobalSymbol stands for what a package-level variable holds.
func GlobalSymbol(variable *types.Var) domain.Symbol {
	return domain.Symbol("var " + gotype.ID(variable))
}

// FieldSymbol stands for a field in all values of its struct.
func (p *Table) FieldSymbol(field *types.Var) domain.Symbol {
	return p.describe(field).symbol
}

// isUnencoded reports whether JSON leaves a field out.
func (p *Table) isUnencoded(field *types.Var) bool {
	return p.describe(field).isOmitted || (!field.Exported() && !field.Embedded())
}

// A member is a field as its struct declares it.
type member struct {
	symbol domain.Symbol
	// isOmitted is whether its tag keeps it out of JSON.
	isOmitted bool
}

func (p *Table) describe(field *types.Var) member {
	field = field.Origin()
	m, ok := p.members[field]
	if ok {
		return m
	}
	if owner := p.ownersIn(field.Pkg())[field]; owner != nil {
		fields := owner.Type().Underlying().(*types.Struct)
		tag := fields.Tag(slices.Index(slices.Collect(fields.Fields()), field))
		m = member{domain.Symbol("field " + gotype.ID(owner) + "." + field.Name()), reflect.StructTag(tag).Get("json") == "-"}
	} else {
		// Its struct is local or has no name, so it shares the symbol with its likes.
		m.symbol = domain.Symbol(fmt.Sprintf("field %s %s of a struct in %s", field.Name(), field.Type(), field.Pkg().Path()))
	}
	p.members[field] = m
	return m
}

// ownersIn gives the first type of a package that has each field.
func (p *Table) ownersIn(pkg *types.Package) map[*types.Var]*types.TypeName {
	if p.owners[pkg] == nil {
		p.owners[pkg] = map[*types.Var]*types.TypeName{}
		for _, name := range slices.Backward(pkg.Scope().Names()) {
			owner, isType := pkg.Scope().Lookup(name).(*types.TypeName)
			if !isType || owner.IsAlias() {
				continue
			}
			if fields, isStruct := owner.Type().Underlying().(*types.Struct); isStruct {
				for field := range fields.Fields() {
					p.owners[pkg][field] = owner
				}
			}
		}
	}
	return p.owners[pkg]
}

// FunctionSymbol stands for the errors that a function or a function literal returns.
func (p *Table) FunctionSymbol(fn *domain.Callee) domain.Symbol {
	if declared, ok := fn.Func.(*types.Func); ok {
		if p.functions[declared] == "" {
			p.functions[declared] = domain.Symbol("func " + declared.Origin().FullName())
		}
		return p.functions[declared]
	}
	return domain.Symbol("func at " + p.Fset.Position(fn.Literal).String())
}

// ParamSymbol stands for what a parameter gets. The index counts from 0, a receiver first.
func (p *Table) ParamSymbol(fn *domain.Callee, index int) domain.Symbol {
	return ArgumentSymbol(p.FunctionSymbol(fn), index)
}

// ArgumentSymbol stands for an argument of the calls of a function, a method, or the function values of a signature.
func ArgumentSymbol(callee domain.Symbol, index int) domain.Symbol {
	method, _, _ := callee.CutInstance()
	return method + domain.Symbol(" #"+strconv.Itoa(index))
}

// SignatureSymbol stands for all function values that have a signature.
func (p *Table) SignatureSymbol(signature *types.Signature) domain.Symbol {
	var text strings.Builder
	for _, tuple := range []*types.Tuple{signature.Params(), signature.Results()} {
		text.WriteString("(")
		for v := range tuple.Variables() {
			text.WriteString(types.Unalias(v.Type()).String() + ",")
		}
		text.WriteString(")")
	}
	return domain.Symbol("values of func" + text.String())
}

// MethodSymbol stands for the errors of a method of the interface t. In generic
// code the type arguments are not known, and generic takes their place.
func (p *Table) MethodSymbol(t types.Type, method *types.Func, generic string) domain.Symbol {
	if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		t = param.Constraint()
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || !types.IsInterface(t) || named.Obj().Pkg() == nil {
		return domain.Symbol("method " + method.Name() + " of " + types.TypeString(types.Unalias(t), nil) + ".")
	}
	symbol := "method " + gotype.ID(named.Obj()) + "." + method.Name()
	switch args := slices.Collect(named.TypeArgs().Types()); {
	case slices.ContainsFunc(args, mentionsTypeParam) || (len(args) == 0 && named.TypeParams().Len() > 0):
		symbol += generic
	case len(args) > 0:
		for i, arg := range args {
			args[i] = types.Unalias(arg)
		}
		symbol += fmt.Sprint(args)
	}
	return domain.Symbol(symbol)
}

func mentionsTypeParam(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return true
	case *types.Named:
		return slices.ContainsFunc(slices.Collect(t.TypeArgs().Types()), mentionsTypeParam)
	case interface{ Elem() types.Type }:
		return mentionsTypeParam(t.Elem())
	}
	return false
}

// SupplierOf follows the path of a selected method through embedded fields, to the type that has it.
func SupplierOf(t types.Type, path []int) types.Type {
	for _, i := range path[:len(path)-1] {
		if fields := gotype.Struct(t); fields != nil {
			t = fields.Field(i).Type()
		}
	}
	return t
}

// SentSymbol stands for what a function sends on the channel in a parameter.
func SentSymbol(param domain.Symbol) domain.Symbol { return "sent on " + param }
