package interpreter

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// A Guard sums up the conditions that enclose the statement at hand.
type Guard struct {
	// Inputs are what they depend on, and Subjects the errors and responses that they test.
	Inputs   domain.Params
	Subjects []domain.Ref
	Nested   bool
	// Unset is what the innermost condition has found to be nil or empty.
	Unset *domain.Ref
	// Failing is set if all that the innermost condition says is that an error is not nil.
	Failing *Failure
	// ContextEnded is whether they have found that a context has ended.
	ContextEnded bool
	// Marks are what trackers have made of them.
	Marks []domain.MarkKind

	// done is the context whose Done channel has been received from.
	done *domain.Ref
}

// A Failure is an error that a condition has just found not to be nil.
type Failure struct {
	Tested ast.Expr
	// variable is set if the expression is one.
	variable *domain.Ref
}

// Mark notes something about the conditions.
func (g *Guard) Mark(kind domain.MarkKind) {
	g.Marks = domain.Union(g.Marks, []domain.MarkKind{kind}, domain.MaxMarks)
}

// under returns the guard inside one more condition.
func (g Guard) under(condition *domain.Value) Guard {
	g.Inputs, g.Subjects = g.Inputs|condition.Inputs, domain.Union(condition.Probe.Subjects(), g.Subjects, domain.MaxAliases)
	g.Nested, g.Failing, g.Unset = true, nil, nil
	return g
}

// afterExit returns the guard below "if cond { return }", given the one that an else would have had.
func (g Guard) afterExit(otherwise Guard) Guard {
	if otherwise.Failing != nil {
		g.Failing = otherwise.Failing
	}
	g.ContextEnded, g.Marks = otherwise.ContextEnded, otherwise.Marks
	return g
}

// enter adds to the guard what follows from cond being as holds says.
func (in *Interpreter) enter(cond ast.Expr, holds bool) {
	if tested, isZero := in.comparedWithZero(cond, holds); tested != nil {
		ref, isVariable := in.RefTo(tested)
		switch isError := gotype.IsError(in.Info.TypeOf(tested)); {
		case isError && !isZero:
			in.Guard.Failing = &Failure{Tested: ast.Unparen(tested)}
			if isVariable {
				in.Guard.Failing.variable = &ref
			}
			in.noteAnswer(tested)
		case !isError && isZero && isVariable:
			in.Guard.Unset = &ref
		}
	}
	in.Guard.ContextEnded = in.Guard.ContextEnded || Implies(cond, holds, in.showsContextEnded)
	if Implies(cond, holds, func(simple ast.Expr, holds bool) bool { return in.showsContextEnded(simple, !holds) }) {
		in.noteContextAlive()
	}
	in.noteWithheld(cond, holds)
	in.observers.Assumed(cond, holds)
}

// noteContextAlive tags the errors in the variables, once a condition has found that the context has not ended.
func (in *Interpreter) noteContextAlive() {
	for key, cell := range in.cells {
		variable, ok := key.(*types.Var)
		if v := in.env.Get(cell); ok && v != nil && gotype.IsError(variable.Type()) {
			in.env = in.env.Set(cell, v.WithOrigins(domain.ChangeOrigins(v.Origins, func(o *domain.Origin) {
				if o.May&domain.AnyContext != 0 && o.Kind() != domain.Classified {
					o.AddTag(domain.Tag{Kind: domain.ContextAlive})
				}
			})))
		}
	}
}

// noteAnswer records that a handler deals with the failure at hand.
func (in *Interpreter) noteAnswer(at ast.Expr) {
	if failed := in.Failed(); failed != nil && in.Frame.IsHandler {
		in.Emit(&Use{Node: at, Use: domain.Use{Detail: domain.Answer{Function: nameOf(in.root).Name}, Origins: failed.Origins}}, 0)
	}
}

// Failed returns the value of the error that the guard has found not to be nil, or nil.
func (in *Interpreter) Failed() *domain.Value {
	switch f := in.Guard.Failing; {
	case f == nil:
		return nil
	case f.variable != nil:
		return in.Read(*f.variable)
	default:
		return in.values[f.Tested]
	}
}

// comparedWithZero decodes a comparison with nil or the empty string, and tells whether the two are equal.
func (in *Interpreter) comparedWithZero(cond ast.Expr, holds bool) (tested ast.Expr, isZero bool) {
	binary, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok || (binary.Op != token.EQL && binary.Op != token.NEQ) {
		return nil, false
	}
	if y := in.Info.Types[binary.Y]; !y.IsNil() && !isEmptyString(y.Value) {
		return nil, false
	}
	return binary.X, (binary.Op == token.EQL) == holds
}

func isEmptyString(c constant.Value) bool {
	return c != nil && c.Kind() == constant.String && constant.StringVal(c) == ""
}

// Implies reports whether cond, being as holds says, shows something. It takes
// !, && and || apart, and asks shows about the simple conditions that remain.
func Implies(cond ast.Expr, holds bool, shows func(simple ast.Expr, holds bool) bool) bool {
	switch cond := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		if cond.Op == token.NOT {
			return Implies(cond.X, !holds, shows)
		}
	case *ast.BinaryExpr:
		switch {
		case cond.Op != token.LAND && cond.Op != token.LOR:
		case (cond.Op == token.LAND) == holds: // both sides are as holds says
			return Implies(cond.X, holds, shows) || Implies(cond.Y, holds, shows)
		default:
			return Implies(cond.X, holds, shows) && Implies(cond.Y, holds, shows)
		}
	}
	return shows(ast.Unparen(cond), holds)
}

// asksContext marks a function that looks at whether a context has ended.
var asksContext = domain.MarkKind{Name: "asks a context"}

// showsContextEnded recognises
//
//	ctx.Err() != nil
//	errors.Is(ctx.Err(), context.DeadlineExceeded)
//	isDone(ctx)
func (in *Interpreter) showsContextEnded(cond ast.Expr, holds bool) bool {
	switch cond := cond.(type) {
	case *ast.BinaryExpr:
		if tested, isZero := in.comparedWithZero(cond, holds); tested != nil {
			return !isZero && in.isContextError(tested)
		}
		return (cond.Op == token.EQL) == holds && (in.isContextError(cond.X) || in.isContextError(cond.Y))
	case *ast.CallExpr:
		fn, ok := typeutil.Callee(in.Info, cond).(*types.Func)
		if !ok || !holds {
			return false
		}
		if in.Model(fn).Role == models.Is {
			return slices.ContainsFunc(cond.Args, in.isContextError)
		}
		s := in.Summary(fn)
		return s != nil && domain.HasMark(s.Marks, asksContext)
	}
	return false
}

// isContextError reports whether expr, which has been evaluated, can only be a context's own error.
func (in *Interpreter) isContextError(expr ast.Expr) bool {
	v := in.values[ast.Unparen(expr)]
	return v != nil && len(v.Origins) > 0 &&
		!slices.ContainsFunc(v.Origins, func(o *domain.Origin) bool { return o.Made != domain.Context || o.Incidental })
}
