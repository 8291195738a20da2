package interpreter

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// leave handles a return of the given values, or of the named results if there are none.
func (in *Interpreter) leave(stmt *ast.ReturnStmt, results []source.Operand) {
	r, variables := &event.Return{At: in.Point, Stmt: stmt}, slices.Collect(in.Signature.Results().Variables())
	var returned []source.Operand
	for i, variable := range variables {
		x := source.Operand{Value: in.Get(variable), Type: variable.Type()}
		if i < len(results) {
			x = results[i]
			in.convert(x, variable.Type())
			in.Wires.HandOn(x)
		}
		if gotype.IsError(variable.Type()) && x.Nil == domain.NotNil {
			x.Value = in.events.Returning(cmp.Or[ast.Node](in.Source(x.Expr), stmt), x)
		}
		r.Results = append(r.Results, x)
		if gotype.IsError(variable.Type()) && x.Nil != domain.NotNil {
			x.Value = in.nilWithArguments(x)
		}
		if len(x.Spreading(domain.UntilNilTest)) > 0 && in.isSetOnSuccess(stmt, i) {
			x.Value = x.Unmarked(domain.UntilNilTest)
		}
		in.addVerdicts(i, x)
		x.Value = in.received(stmt, variable.Type(), x.Value)
		if last := gotype.ErrorIndex(in.Signature.Results()); i < last && last < len(results) && results[last].Nil == domain.NotNil {
			x.Value = x.MapTexts(besideFailure)
		}
		returned = append(returned, x)
	}
	in.events.Returns = append(in.events.Returns, r)
	in.lib.NoteOutput(stmt, returned)
	for i, variable := range variables {
		in.Bind(variable, returned[i].Value, variable.Pos())
	}
}

// isSetOnSuccess reports whether a return gives a result that is not nil, or else an error.
func (in *Interpreter) isSetOnSuccess(stmt *ast.ReturnStmt, result int) bool {
	index := gotype.ErrorIndex(in.Signature.Results())
	return index >= 0 && in.Block.Knows(func(f cond.Fact) bool {
		return f.NonZero() != nil && (f.NonZero().Is(in.Returned(stmt, result)) || f.NonZero().Is(in.Returned(stmt, index)))
	})
}

// nilWithArguments returns an error result. One that is nil only when an argument is takes its nilness from each call.
func (in *Interpreter) nilWithArguments(x source.Operand) *domain.Value {
	var nilWith domain.Params
	for _, c := range in.Copies {
		arg := in.Read(c.Ref)
		passedOn := x.Nil == domain.NilUnseen && slices.Contains(in.SubjectsOf(x), c.Ref)
		if passedOn || (len(x.Origins) == 0 && len(arg.Origins) == 0 && arg.Nil != domain.NotNil) {
			nilWith |= domain.ParamSet(c.Param)
		}
	}
	if in.Draft.NilWith |= nilWith; nilWith != 0 {
		return x.WithNilness(domain.NotNil)
	}
	return x.Value
}

// addVerdicts relates a returned flag to what is known here of the parameters.
func (in *Interpreter) addVerdicts(result int, x source.Operand) {
	f, t := in.Draft, in.Signature.Results().At(result).Type()
	if len(in.Copies) == 0 || (!isFlagType(t) && !isCodeType(t)) {
		return
	}
	for _, s := range in.Copies {
		i := slices.IndexFunc(f.Verdicts, func(v domain.Verdict) bool { return v.Result == result && v.Param == s.Param })
		if i < 0 {
			i, f.Verdicts = len(f.Verdicts), append(f.Verdicts, domain.Verdict{Result: result, Param: s.Param})
		}
		for _, c := range casesOf(x, s.Ref, t) {
			c.When = c.When.And(in.Read(s.Ref).Narrowing())
			// A predicate that says yes has recognised the error, unless it says so to all.
			c.When.Matched = c.When.Matched || c.Constant == domain.True && c.When.TellsApart()
			f.Verdicts[i].Cases = domain.AddCase(f.Verdicts[i].Cases, c)
		}
	}
}

// casesOf lists the values that x, of type t, can take, and what each says of the subject.
func casesOf(x source.Operand, subject domain.Ref, t types.Type) []domain.Case {
	anything := domain.Only(domain.AnyClass)
	if x.Const != "" {
		return []domain.Case{{Constant: x.Const, When: anything}}
	}
	if cases := x.Probe.CasesFor([]domain.Ref{subject}); cases != nil {
		return cases
	}
	if !slices.ContainsFunc(x.Probe.Subjects(), subject.SameVariable) && gotype.IsBasic(t, types.IsBoolean) {
		return domain.Either(anything, anything)
	}
	return []domain.Case{{When: anything}}
}

// besideFailure tags the text in a result that comes with an error.
func besideFailure(o *domain.Origin) *domain.Origin {
	return o.With(func(o *domain.Origin) { o.AddTag(domain.Tag{Kind: domain.BesideFailure}) })
}
