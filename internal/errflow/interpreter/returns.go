package interpreter

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// leave handles a return of the given values, or of the named results if there are none.
func (in *Interpreter) leave(stmt ast.Node, results []Operand) {
	f := in.Frame
	f.returns = true
	f.jumps++
	in.observers.Looped(Returns, nil)
	returned := make([]Operand, len(f.Results))
	for i := range f.Results {
		variable := f.Signature.Results().At(i)
		x := Operand{Value: in.env.Get(in.cellOf(variable)), Type: variable.Type()}
		if i < len(results) {
			x = results[i]
			in.convert(x, variable.Type())
			in.handOn(x)
		}
		if gotype.IsError(variable.Type()) && stmt != nil {
			x.Value = in.returnedError(stmt, x)
		}
		in.observers.Stored(stmt, nil, x.Value)
		in.addVerdicts(i, x)
		returned[i] = x
	}
	if stmt, ok := stmt.(*ast.ReturnStmt); ok {
		in.noteOutput(stmt, returned)
		in.observers.Left(stmt, returned)
	}
	for i, x := range returned {
		variable := f.Signature.Results().At(i)
		in.bind(variable, x.Value, variable.Pos())
	}
	f.exits[len(f.deferred)].Add(in.env)
	in.env = nil
}

// returnedError notes what the conditions around a return say of its error.
func (in *Interpreter) returnedError(stmt ast.Node, x Operand) *domain.Value {
	at := stmt
	if x.Expr != nil {
		at = x.Expr
	}
	in.noteReplacement(x)
	in.Frame.Succeeds = in.Frame.Succeeds || x.IsNil()
	if x.Nil == domain.NotNil {
		return in.observers.Returning(at, x)
	}
	// A result that is nil only when an argument is takes its nilness from the call.
	var nilWith domain.Params
	for _, s := range in.Frame.subjects {
		arg := in.Read(s.ref)
		passedOn := x.Nil == domain.NilUnseen && slices.Contains(in.SubjectsOf(x), s.ref)
		if passedOn || (len(x.Origins) == 0 && len(arg.Origins) == 0 && arg.Nil != domain.NotNil) {
			nilWith |= domain.ParamSet(s.param)
		}
	}
	in.Frame.NilWith |= nilWith
	if nilWith != 0 {
		return x.WithNilness(domain.NotNil)
	}
	return x.Value
}

// addVerdicts relates a returned flag to what is known here of the parameters.
func (in *Interpreter) addVerdicts(result int, x Operand) {
	f := in.Frame
	t := f.Signature.Results().At(result).Type()
	if len(f.subjects) == 0 || (!isFlagType(t) && !isCodeType(t)) {
		return
	}
	for _, s := range f.subjects {
		i := slices.IndexFunc(f.Verdicts, func(v domain.Verdict) bool { return v.Result == result && v.Param == s.param })
		if i < 0 {
			i, f.Verdicts = len(f.Verdicts), append(f.Verdicts, domain.Verdict{Result: result, Param: s.param})
		}
		for _, c := range casesOf(x, s.ref, t) {
			c.When = c.When.And(narrowingOf(in.Read(s.ref)))
			// A predicate that says yes has recognised the error.
			c.When.Matched = c.When.Matched || c.Constant == domain.True
			f.Verdicts[i].Cases = domain.AddCase(f.Verdicts[i].Cases, c)
		}
	}
}

// casesOf lists the values that x, of type t, can take, and what each says of the subject.
func casesOf(x Operand, subject domain.Ref, t types.Type) []domain.Case {
	anything := domain.Only(domain.AnyClass)
	if x.Constant != nil {
		return []domain.Case{{Constant: x.Constant.ExactString(), When: anything}}
	}
	for _, test := range x.Probe.AllTests() {
		if test.Overlaps([]domain.Ref{subject}) && len(test.Cases) > 0 {
			return test.Cases
		}
	}
	if x.Probe == nil && gotype.IsBasic(t, types.IsBoolean) {
		return domain.Either(anything, anything)
	}
	return []domain.Case{{When: anything}}
}

// narrowingOf reads back what has been learnt of a hidden copy of a parameter.
func narrowingOf(v *domain.Value) (n domain.Narrowing) {
	if len(v.Origins) > 0 {
		n = v.Origins[0].Narrowing
	}
	if v.Nil != domain.NotNil {
		n.May, n.Sure = n.May|domain.NilClass, n.Sure|domain.NilClass
	}
	return n
}

// A deferred is a function literal that runs when its function returns.
type deferred struct {
	literal *ast.FuncLit
	// env is where it was deferred, and conditional whether some returns below do without it.
	env         *domain.Env
	conditional bool
}

func (in *Interpreter) deferLiteral(lit *ast.FuncLit) {
	f := in.Frame
	if !slices.ContainsFunc(f.deferred, func(d deferred) bool { return d.literal == lit }) {
		f.deferred = append(f.deferred, deferred{lit, in.env, in.Guard.Nested})
		f.exits = append(f.exits, domain.Confluence{})
	}
}

func (in *Interpreter) noteDeferredAddresses(call *ast.CallExpr) {
	for _, arg := range call.Args {
		if ref, ok := in.RefTo(addressOperand(arg)); ok {
			in.Frame.entrusted = domain.Union(in.Frame.entrusted, []domain.Cell{ref.Cell}, domain.MaxAliases)
		}
	}
}

// runDeferred runs the deferred function literals, which may change named
// results, and completes the summary's results.
func (in *Interpreter) runDeferred() *domain.Env {
	f := in.Frame
	var state *domain.Env
	for n := len(f.deferred); n > 0; n-- {
		state = in.runOneDeferred(f.deferred[n-1], domain.JoinEnvs(state, f.exits[n].Joined()))
	}
	exit := domain.JoinEnvs(state, f.exits[0].Joined())
	for i := range f.Results {
		cell := in.cellOf(f.Signature.Results().At(i))
		v := exit.Get(cell)
		if v == nil {
			continue
		}
		if slices.Contains(f.entrusted, cell) {
			v = v.WithOrigins(perhapsClassified(v.Origins))
		}
		f.Results[i] = v.Detached()
		if in.recovers {
			f.Results[i] = f.Results[i].PerhapsNil() // a recovered panic returns whatever the results hold
		}
	}
	return exit
}

func (in *Interpreter) runOneDeferred(d deferred, before *domain.Env) *domain.Env {
	if before == nil {
		in.env = d.env // it still runs on a panic, and its uses count
		in.runLiteral(d.literal)
		return nil
	}
	in.env = before
	after := in.runLiteral(d.literal)
	if d.conditional || after == nil {
		return domain.JoinEnvs(before, after)
	}
	return after
}
