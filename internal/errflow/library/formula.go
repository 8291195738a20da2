package library

import (
	"go/token"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// Predicate returns what the formula of a predicate tells about the operands of a call, as its body would in the call's place.
// It reports false if there is none, or if a part of it is not followed.
//
//	func isDone(resp *http.Response, err error) bool { return err == nil && resp.StatusCode < 500 }
func (l *Library) Predicate(c *event.Call) (*domain.Probe, bool) {
	if !c.HasFormula() {
		return nil, false
	}
	x, ok := l.evaluate(c.Summary.Formula.(*cond.Term), c.Parameters())
	if !ok {
		return nil, false
	}
	return x.Probe, true
}

func (l *Library) evaluate(t *cond.Term, args []source.Operand) (result source.Operand, ok bool) {
	// A literal may capture a variable of a loop, whose term is a cycle.
	if t.Op == cond.Merge {
		return result, false
	}
	var parts []source.Operand
	for i, part := range t.Args {
		if t.Op == cond.Named && i > 0 {
			break
		}
		if result, ok = l.evaluate(part, args); !ok {
			return result, false
		}
		parts = append(parts, result)
	}
	v := new(domain.Value)
	switch {
	case t.Op == cond.Argument && t.Index < len(args):
		return args[t.Index], true
	case t.Op == cond.Named:
		return parts[0], true
	case t.Op == cond.Field:
		return l.member(parts[0], t.Name)
	case t.Op == cond.Const && t.Value == "nil":
		v = domain.NilLiteral
	case t.Op == cond.Const:
		v.Const = t.Value
	case t.Op == cond.Not:
		v.Probe = parts[0].Probe.Negated()
	case t.Op == cond.And:
		v.Probe = domain.Conjunction(parts[0].Probe, parts[1].Probe)
	case t.Op == cond.Equal:
		v.Probe = l.comparisonProbe(token.EQL, parts[0], parts[1])
	case t.Op == cond.Less && parts[0].Const != "":
		v.Probe = l.comparisonProbe(token.GTR, parts[1], parts[0])
	case t.Op == cond.Less:
		v.Probe = l.comparisonProbe(token.LSS, parts[0], parts[1])
	case t.Op == cond.Call && t.Model.Role == models.Is && len(parts) == 2:
		v.Probe = l.isProbe(parts[0], parts[1])
	default:
		return result, false
	}
	return source.Operand{Value: v}, true
}

// member reads a field of x, as a view of that field in x's variable.
func (l *Library) member(x source.Operand, name string) (source.Operand, bool) {
	if x.Type == nil {
		return x, false
	}
	pkg := l.Types
	if named := gotype.Named(x.Type); named != nil {
		pkg = named.Obj().Pkg()
	}
	obj, _, _ := types.LookupFieldOrMethod(x.Type, true, pkg, name)
	field, ok := obj.(*types.Var)
	if !ok {
		return x, false
	}
	v := l.MemberOfError(x, name)
	if v == nil {
		v = l.Wires.FieldOf(x.Value, field).With(func(v *domain.Value) {
			if ref, ok := l.RefTo(x.Expr); ok && ref.Fields[0] == nil {
				ref.Fields[0] = field
				v.Aliases = append([]domain.Ref{ref}, v.Aliases...)
			}
			if (x.IsError() || x.Probe != nil) && !gotype.IsError(field.Type()) && v.Probe == nil {
				v.Probe = l.Examined(x)
			}
		})
	}
	return source.Operand{Value: v, Type: field.Type()}, true
}
