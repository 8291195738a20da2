package errflow

import (
	"go/ast"
	"go/types"
	"slices"
)

// A closure is a function literal that has been interpreted where it stands.
type closure struct {
	*summary
	// writes holds the captured variables that it changes, with their values after it.
	writes []capture
}

const literalName = "a function literal"

type capture struct {
	variable *types.Var
	value    *Value
}

// literal interprets a function literal. It may run now, later or never, so
// what it writes is added to the captured variables and replaces nothing.
func (in *interpreter) literal(lit *ast.FuncLit, runsNow bool) *Value {
	before := in.env
	captured := in.captured(lit)
	for _, variable := range captured {
		if !runsNow && in.mentionsOf(variable).lastAssigned > lit.End() {
			later := in.unknownValue(variable.Type(), lit, variable.Name())
			in.env = in.env.set(in.cellOf(variable), join(in.env.get(in.cellOf(variable)), later))
		}
	}
	entry := in.env
	exit := in.runLiteral(lit)
	c := in.closures[lit]
	for _, variable := range captured {
		was, is := entry.get(in.cellOf(variable)), exit.get(in.cellOf(variable))
		if is != nil && was != nil && is != was && (is.stamp != was.stamp || join(was, is) != was) {
			c.writes = append(c.writes, capture{variable, is})
		}
	}
	in.env = before
	v := in.functionValue(lit, literalName, in.info.TypeOf(lit), &callee{literal: lit})
	in.applyWrites(c, in.unknownInstance(c.summary, lit, literalName, signatureOf(in.info.TypeOf(lit)), nil))
	return v
}

// runLiteral interprets the literal's body in the current env, and returns the env after it.
func (in *interpreter) runLiteral(lit *ast.FuncLit) *env {
	s, exit := in.function(lit, signatureOf(in.info.TypeOf(lit)), lit.Body)
	in.closures[lit] = &closure{summary: s}
	return exit
}

func (in *interpreter) applyWrites(c *closure, inst *instance) {
	for _, w := range c.writes {
		cell := in.cellOf(w.variable)
		if old := in.env.get(cell); old != nil {
			written := *inst.value(w.value)
			written.stamp, written.callee = old.stamp, w.value.callee
			in.env = in.env.set(cell, join(old, &written))
		}
	}
}

// captured lists the variables of enclosing functions that lit mentions.
func (in *interpreter) captured(lit *ast.FuncLit) (variables []*types.Var) {
	seen := map[*types.Var]bool{}
	for n := range ast.Preorder(lit.Body) {
		if id, ok := n.(*ast.Ident); ok {
			if v := in.localVariable(id); v != nil && v.Pos() < lit.Pos() && !seen[v] {
				seen[v] = true
				variables = append(variables, v)
			}
		}
	}
	return variables
}

func (in *interpreter) deferLiteral(lit *ast.FuncLit) {
	f := in.frame
	if !slices.ContainsFunc(f.deferred, func(d deferred) bool { return d.literal == lit }) {
		f.deferred = append(f.deferred, deferred{lit, in.env, in.guard.nested})
		f.exits = append(f.exits, confluence{})
	}
}

// functionValue is a function used as a value. Its origins are what calling it
// can give, for whoever gets it without knowing which function it is.
func (in *interpreter) functionValue(at ast.Expr, name string, t types.Type, target *callee) *Value {
	v := &Value{callee: target}
	s := in.summaryOfCallee(target)
	if s != nil && s.FreshKey.Place != (Place{}) {
		v.Marks = []Mark{{Kind: markFreshKey, Step: s.FreshKey}}
	}
	signature := signatureOf(t)
	switch {
	case !producesErrors(t):
	case s != nil:
		v.Origins = in.unknownInstance(s, at, name, signature, target.receiver).errors(errorIndex(signature.Results()))
	default:
		c := &call{node: at, name: name, fn: target.fn, signature: signature, args: in.unknownArguments(at, signature)}
		v.Origins = in.foreignErrors(c)
	}
	return v
}

func (in *interpreter) summaryOfCallee(target *callee) *summary {
	if target == nil {
		return nil
	}
	if target.literal == nil {
		return in.summaryOf(target.fn)
	}
	if c := in.closures[target.literal]; c != nil {
		return c.summary
	}
	return nil
}

func (in *interpreter) unknownInstance(s *summary, at ast.Node, name string, signature *types.Signature, receiver *Value) *instance {
	args := in.unknownArguments(at, signature)
	if receiver != nil {
		args = slices.Insert(args, 0, operand{Value: receiver})
	}
	return &instance{summary: s, in: in, node: at, name: name, args: args}
}

// unknownArguments are those of a call that is made elsewhere, perhaps by Genkit running a flow.
func (in *interpreter) unknownArguments(at ast.Node, signature *types.Signature) (args []operand) {
	for param := range signature.Params().Variables() {
		v := unlikely(in.unknownValue(param.Type(), at, "the argument "+param.Name()))
		if len(args) == 1 && isContext(args[0].typ) {
			v = v.with(func(v *Value) { v.Inputs = FlowInput })
		}
		args = append(args, operand{Value: v, typ: param.Type()})
	}
	return args
}
