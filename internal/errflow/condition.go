package errflow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"github.com/statuslint/statuslint/internal/genkit"
)

// A guard sums up the conditions that enclose the statement at hand.
type guard struct {
	// inputs are what they depend on, and subjects the errors and responses that they test.
	inputs   Params
	subjects []link
	nested   bool
	// contextEnded and debugging are whether one of them asks a context for its error, or for a debug mode.
	contextEnded, debugging bool
	// done is the context whose Done channel has been received from.
	done *link
	// failing is set if all that the innermost condition says is that an error is not nil.
	failing *failure
	// unset is what the innermost condition has found to be nil or empty.
	unset *link
}

func (g guard) under(condition *Value) guard {
	g.inputs, g.subjects = g.inputs|condition.Inputs, union(condition.probe.subjects(), g.subjects, maxAliases)
	g.nested, g.failing, g.unset = true, nil, nil
	return g
}

var debugName = regexp.MustCompile(`(?i:debug|verbose|development|devmode|^dev$|^isdev)|Dev$`)

// noteTopics sets what the guard knows from the names in its condition.
func (in *interpreter) noteTopics(cond ast.Expr) {
	for n := range ast.Preorder(cond) {
		if id, ok := n.(*ast.Ident); ok {
			in.guard.contextEnded = in.guard.contextEnded || isContext(in.info.TypeOf(id))
			in.guard.debugging = in.guard.debugging || debugName.MatchString(id.Name)
		}
	}
}

// branches are the value of a condition and the envs on either side of it.
type branches struct {
	*Value
	onTrue, onFalse *env
}

func (in *interpreter) ifStmt(stmt *ast.IfStmt) {
	in.stmt(stmt.Init, "")
	if in.env == nil {
		return
	}
	outer, before, jumps := in.guard, in.env, in.frame.jumps
	defer func() { in.guard = outer }()
	split := in.condition(stmt.Cond)

	in.env, in.guard = split.onTrue, outer.under(split.Value)
	in.guard.failing = in.failureIf(stmt.Cond, token.NEQ)
	if tested, op := in.comparedWithZero(stmt.Cond); op == token.EQL && !IsError(in.info.TypeOf(tested)) {
		if l, ok := in.linkTo(tested); ok {
			in.guard.unset = &l
		}
	}
	in.noteTopics(stmt.Cond)
	in.stmts(stmt.Body.List)
	afterThen := in.env

	in.env, in.guard = split.onFalse, outer.under(split.Value)
	in.guard.failing = in.failureIf(stmt.Cond, token.EQL)
	if afterThen == nil && stmt.Else == nil && in.guard.failing != nil {
		outer.failing = in.guard.failing // after "if err == nil { return }", the rest of the block is the failure's
	}
	in.stmt(stmt.Else, "")
	in.env = joinEnvs(afterThen, in.env)

	if in.frame.jumps == jumps {
		in.restoreCertainty(split.probe.subjects(), before)
	}
}

// restoreCertainty undoes the doubt that an untraced test casts, once both of its branches have met again.
func (in *interpreter) restoreCertainty(subjects []link, before *env) {
	for _, l := range subjects {
		was := before.get(l.cell)
		if was == nil || l.fields[0] != nil {
			continue
		}
		in.update(l, func(v *Value) *Value {
			return v.with(func(v *Value) {
				v.Origins = mapOrigins(v.Origins, func(o *Origin) *Origin {
					if i := slices.IndexFunc(was.Origins, o.same); i >= 0 && was.Origins[i].Sure&o.May != o.Sure {
						return o.with(func(o *Origin) { o.Sure |= was.Origins[i].Sure & o.May })
					}
					return o
				})
			})
		})
	}
}

// comparedWithZero decodes a comparison with nil or the empty string.
func (in *interpreter) comparedWithZero(cond ast.Expr) (ast.Expr, token.Token) {
	if binary, ok := ast.Unparen(cond).(*ast.BinaryExpr); ok {
		if y := in.info.Types[binary.Y]; y.IsNil() || isEmptyString(y.Value) {
			return binary.X, binary.Op
		}
	}
	return nil, token.ILLEGAL
}

func isEmptyString(c constant.Value) bool {
	return c != nil && c.Kind() == constant.String && constant.StringVal(c) == ""
}

// condition evaluates a boolean expression, each operand of && and || under what precedes it.
func (in *interpreter) condition(expr ast.Expr) branches {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.UnaryExpr:
		if expr.Op == token.NOT {
			return in.condition(expr.X).negated(expr.Pos())
		}
	case *ast.BinaryExpr:
		if expr.Op != token.LAND && expr.Op != token.LOR {
			break
		}
		// a || b is !(!a && !b).
		normal := func(b branches) branches {
			if expr.Op == token.LOR {
				return b.negated(expr.OpPos)
			}
			return b
		}
		left := normal(in.condition(expr.X))
		in.env = left.onTrue
		right := normal(in.condition(expr.Y))
		both := &Value{Inputs: left.Inputs | right.Inputs, probe: conjunction(expr.OpPos, left.probe, right.probe)}
		return normal(branches{both, right.onTrue, joinEnvs(left.onFalse, right.onFalse)})
	}
	return in.split(in.eval(expr))
}

func (b branches) negated(at token.Pos) branches {
	return branches{&Value{Inputs: b.Inputs, probe: b.probe.negated(at)}, b.onFalse, b.onTrue}
}

func (in *interpreter) split(v *Value) branches {
	if in.frame.tested |= v.Inputs; v.Inputs&outside != 0 {
		in.frame.Impure = true
	}
	before := in.env
	in.assume(v.probe, isTrue)
	b := branches{Value: v, onTrue: in.env}
	in.env = before
	in.assume(v.probe, isFalse)
	b.onFalse, in.env = in.env, before
	return b
}

// mirrored gives the operator that means the same with its operands swapped.
var mirrored = map[token.Token]token.Token{token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ}

// comparison evaluates "x op y".
func (in *interpreter) comparison(at ast.Node, op token.Token, x, y operand) *Value {
	if x.isNil() || (x.constant != nil && y.constant == nil) || (IsError(x.typ) && GlobalVariable(in.info, x.expr) != nil) {
		if x, y = y, x; mirrored[op] != token.ILLEGAL {
			op = mirrored[op]
		}
	}
	result := &Value{Inputs: x.Inputs | y.Inputs}
	equal := func(p *probe) *probe {
		if op == token.NEQ {
			return p.negated(at.End())
		}
		return p
	}
	switch result.probe = in.counterProbe(at.End(), op, x, y); {
	case result.probe != nil:
	case y.isNil():
		result.probe = equal(newProbe(at.End(), in.subjectsOf(x), Case{isTrue, only(classNil)}, Case{isFalse, except(classNil)}))
		if !IsError(x.typ) && !IsPointer(x.typ) {
			result.probe = in.examined(at.End(), operand{Value: &Value{probe: x.probe}})
		}
	case isEmptyString(y.constant):
		result.probe = in.examined(at.End(), x)
	case y.constant != nil && x.probe != nil:
		result.probe = x.probe.compare(at.End(), op, y.constant)
	case IsError(x.typ) && IsError(y.typ):
		// Unlike errors.Is, a failed == rules nothing out.
		found := in.isProbe(at, x, y).allTests()
		if len(found) > 0 {
			result.probe = equal(newProbe(at.End(), found[0].subjects, Case{isTrue, found[0].when(isTrue)}, Case{isFalse, only(anyClass)}))
		}
	default:
		result.probe = in.examined(at.End(), x, y)
	}
	return result
}

// examined returns the probe of a value that depends on the operands in a way that is not followed.
func (in *interpreter) examined(at token.Pos, operands ...operand) *probe {
	var subjects []link
	for _, x := range operands {
		subjects = union(subjects, x.probe.subjects(), maxAliases)
		if len(x.Origins) > 0 && (IsError(x.typ) || isResponse(x.typ)) {
			subjects = union(subjects, in.subjectsOf(x), maxAliases)
		}
	}
	return newProbe(at, subjects)
}

// isProbe is the result of errors.Is(x, target).
func (in *interpreter) isProbe(at ast.Node, x, target operand) *probe {
	if len(target.Origins) != 1 || len(target.Origins[0].Matches) == 0 || target.Origins[0].Param != 0 {
		return in.examined(at.End(), x)
	}
	t := target.Origins[0]
	found, missed := only(t.May).matched(), only(anyClass)
	if t.Made == Context || (t.Bare && t.Sentinel != nil && t.Sentinel.IsBase) {
		missed = except(t.May)
	}
	found.Is, missed.Not = t.Matches[:1], t.Matches[:1]
	return newProbe(at.End(), in.subjectsOf(x), Case{isTrue, found}, Case{isFalse, missed})
}

// assertion returns x as type t, by errors.As or a type assertion, and the value that tells if it is one.
func (in *interpreter) assertion(at ast.Node, x operand, t types.Type) (asserted, ok *Value) {
	if !IsError(t) {
		asserted = x.detached()
		if !isAny(x.typ) || !isAny(t) {
			asserted = &Value{Texts: x.Texts, Marks: x.Marks, Nil: NilUnseen, Inputs: x.Inputs}
		}
		if carriesErrors(t) {
			asserted = in.unknownValue(t, at, "a type assertion")
		}
		probe := in.examined(at.End(), x)
		return asserted.with(func(v *Value) { v.probe = probe }), &Value{Inputs: x.Inputs, probe: probe}
	}
	found, missed := typeTest(t)
	origins := mapOrigins(x.Origins, func(o *Origin) *Origin {
		if o = o.narrow(found); o != nil && o.Loose {
			return o.with(func(o *Origin) { o.Loose = false })
		}
		return o
	})
	if !IsError(x.typ) && len(x.Origins) == 0 {
		origins = in.unknownValue(t, at, "a type assertion").Origins
	}
	asserted = &Value{Origins: origins, Nil: NotNil, Inputs: x.Inputs, alias: in.viewOf(x, sameError)}
	return asserted, &Value{Inputs: x.Inputs, probe: newProbe(at.End(), in.subjectsOf(x), Case{isTrue, found}, Case{isFalse, missed})}
}

// confirming makes ok, when true, also prove that the target is not nil.
func (in *interpreter) confirming(ok *Value, target ast.Expr) *Value {
	l, isVariable := in.linkTo(target)
	if !isVariable {
		return ok
	}
	found := test{[]link{l}, []Case{{isTrue, except(classNil)}, {isFalse, only(anyClass)}}}
	return ok.with(func(v *Value) { v.probe = &probe{target.Pos(), append(slices.Clip(ok.probe.allTests()), found)} })
}

// unconfirmed is the target of an assertion whose success has not been tested.
func unconfirmed(asserted *Value) *Value { return asserted.with(func(v *Value) { v.Nil = MaybeNil }) }

// typeTest returns what an error is if it has type t, and if it has not.
func typeTest(t types.Type) (found, missed Narrowing) {
	switch classes := classesOfType(t); {
	case genkit.IsUserFacingError(t):
		found = only(AnyStatus).matched()
		found.Public = true
		return found, only(anyClass)
	case classes == AnyStatus || classes == httpFailure:
		return only(classes).matched(), except(classes)
	case isNamed(t, "net", "Error") || isNamed(t, "net/url", "Error"):
		return only(classPlain | anyContext).matched(), only(anyClass)
	case types.IsInterface(t):
		return Narrowing{May: anyError, Matched: true}, Narrowing{May: anyClass}
	}
	return only(classPlain).matched(), only(anyClass)
}
