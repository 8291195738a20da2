package errflow

import (
	"go/ast"
	"go/types"
	"slices"
)

// leave handles a return of the given values, or of the named results if there are none.
func (in *interpreter) leave(stmt ast.Node, results []operand) {
	f := in.frame
	f.returns = true
	f.jumps++
	in.noteExit(nil)
	for i := range f.Results {
		variable := f.signature.Results().At(i)
		x := operand{Value: in.env.get(in.cellOf(variable)), typ: variable.Type()}
		if i < len(results) {
			x = results[i]
		}
		if IsError(variable.Type()) && stmt != nil {
			x.Value = in.returnedError(stmt, x)
		}
		in.escape(x.Value)
		in.addVerdicts(i, x)
		in.bind(variable, x.Value, variable.Pos())
	}
	f.exits[len(f.deferred)].add(in.env)
	in.env = nil
}

// returnedError notes what the conditions around a return say of its error.
func (in *interpreter) returnedError(stmt ast.Node, x operand) *Value {
	at := stmt
	if x.expr != nil {
		at = x.expr
	}
	in.noteReplacement(x)
	in.frame.succeeds = in.frame.succeeds || x.isNil()
	v := x.Value
	if v.Nil == NotNil {
		if GlobalVariable(in.info, x.expr) != nil {
			v = in.fromResponse(at, v, nil)
		}
		if v.Inputs&outside == 0 {
			v = in.asRejection(at, v)
		}
		return v
	}
	// A result that is nil only when an argument is takes its nilness from the call.
	var nilWith Params
	for _, s := range in.frame.subjects {
		arg := in.read(s.link)
		passedOn := v.Nil == NilUnseen && slices.Contains(in.subjectsOf(x), s.link)
		if passedOn || (len(v.Origins) == 0 && len(arg.Origins) == 0 && arg.Nil != NotNil) {
			nilWith |= paramSet(s.param)
		}
	}
	if in.frame.NilWith |= nilWith; nilWith != 0 {
		return v.with(func(v *Value) { v.Nil = NotNil })
	}
	return v
}

// addVerdicts relates a returned flag to what is known here of the parameters.
func (in *interpreter) addVerdicts(result int, x operand) {
	f := in.frame
	if t := f.signature.Results().At(result).Type(); !isFlagType(t) && !isCodeType(t) {
		return
	}
	for _, s := range f.subjects {
		i := slices.IndexFunc(f.Verdicts, func(v verdict) bool { return v.Result == result && v.Param == s.param })
		if i < 0 {
			i, f.Verdicts = len(f.Verdicts), append(f.Verdicts, verdict{Result: result, Param: s.param})
		}
		for _, c := range casesOf(x, s.link, f.signature.Results().At(result).Type()) {
			c.When = c.When.and(narrowingOf(in.read(s.link)))
			// A predicate that says yes has recognised the error.
			c.When.Matched = c.When.Matched || c.Constant == isTrue
			f.Verdicts[i].Cases = addCase(f.Verdicts[i].Cases, c)
		}
	}
}

func casesOf(x operand, subject link, t types.Type) []Case {
	if x.constant != nil {
		return []Case{{x.constant.ExactString(), only(anyClass)}}
	}
	for _, test := range x.probe.allTests() {
		if test.overlaps([]link{subject}) && len(test.cases) > 0 {
			return test.cases
		}
	}
	if x.probe == nil && hasBasicInfo(t, types.IsBoolean) {
		return []Case{{isTrue, only(anyClass)}, {isFalse, only(anyClass)}}
	}
	return []Case{{"", only(anyClass)}}
}

// narrowingOf reads back what has been learnt of a hidden copy of a parameter.
func narrowingOf(v *Value) (n Narrowing) {
	if len(v.Origins) > 0 {
		n = v.Origins[0].Narrowing
	}
	if v.Nil != NotNil {
		n.May, n.Sure = n.May|classNil, n.Sure|classNil
	}
	return n
}

func (v verdict) isInformative() bool {
	return slices.ContainsFunc(v.Cases, func(c Case) bool { return c.When.May != v.Cases[0].When.May })
}

// runDeferred runs the deferred function literals, which may change named
// results, and completes the summary's results.
func (in *interpreter) runDeferred() *env {
	f := in.frame
	in.env = nil
	for n := len(f.deferred); n > 0; n-- {
		d := f.deferred[n-1]
		before := joinEnvs(in.env, f.exits[n].joined())
		if in.env = before; before == nil {
			in.env = d.env // it still runs on a panic, and its uses count
		}
		after := in.runLiteral(d.literal)
		if in.env = after; d.conditional || before == nil || after == nil {
			in.env = before
			if before != nil {
				in.env = joinEnvs(before, after)
			}
		}
	}
	exit := joinEnvs(in.env, f.exits[0].joined())
	for i := range f.Results {
		if v := exit.get(in.cellOf(f.signature.Results().At(i))); v != nil {
			if f.Results[i] = v.detached(); in.recovers {
				f.Results[i] = f.Results[i].perhapsNil() // a recovered panic returns whatever the results hold
			}
		}
	}
	return exit
}
