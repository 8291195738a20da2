package interpreter

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// A closure is a function literal that has been interpreted where it stands.
type closure struct {
	*domain.Summary
	// writes holds the captured variables that it changes, with their values after it.
	writes []capture
}

const literalName = "a function literal"

type capture struct {
	variable *types.Var
	value    *domain.Value
}

// literal interprets a function literal. It may run now, later or never, so
// what it writes is added to the captured variables and replaces nothing.
func (in *Interpreter) literal(lit *ast.FuncLit, runsNow bool) *domain.Value {
	before := in.env
	captured := in.captured(lit)
	for _, variable := range captured {
		if !runsNow && in.mentionsOf(variable).lastAssigned > lit.End() {
			later := in.unknownValue(variable.Type(), lit, variable.Name())
			in.env = in.env.Set(in.cellOf(variable), domain.Join(in.env.Get(in.cellOf(variable)), later))
		}
	}
	entry := in.env
	exit := in.runLiteral(lit)
	c := in.closures[lit.Pos()]
	for _, variable := range captured {
		was, is := entry.Get(in.cellOf(variable)), exit.Get(in.cellOf(variable))
		if is != nil && was != nil && is != was && (is.Stamp != was.Stamp || domain.Join(was, is) != was) {
			c.writes = append(c.writes, capture{variable, is})
		}
	}
	in.env = before
	t := in.Info.TypeOf(lit)
	v := in.functionValue(lit, literalName, t, &domain.Callee{Literal: lit.Pos()})
	if len(c.writes) > 0 {
		in.applyWrites(c, in.unknownInstance(c.Summary, lit, literalName, gotype.Signature(t), nil))
	}
	return v
}

// runLiteral interprets the literal's body in the current env, and returns the env after it.
func (in *Interpreter) runLiteral(lit *ast.FuncLit) *domain.Env {
	s, exit := in.function(lit, &domain.Callee{Literal: lit.Pos()}, gotype.Signature(in.Info.TypeOf(lit)), lit.Body)
	in.closures[lit.Pos()] = &closure{Summary: s}
	return exit
}

func (in *Interpreter) applyWrites(c *closure, inst *instance) {
	for _, w := range c.writes {
		cell := in.cellOf(w.variable)
		if old := in.env.Get(cell); old != nil {
			written := *inst.value(w.value)
			written.Stamp, written.Callee = old.Stamp, w.value.Callee
			in.env = in.env.Set(cell, domain.Join(old, &written))
		}
	}
}

// captured lists the variables of enclosing functions that lit mentions.
func (in *Interpreter) captured(lit *ast.FuncLit) (variables []*types.Var) {
	seen := map[*types.Var]bool{}
	for n := range ast.Preorder(lit.Body) {
		if id, ok := n.(*ast.Ident); ok {
			if v := in.LocalVariable(id); v != nil && v.Pos() < lit.Pos() && !seen[v] {
				seen[v] = true
				variables = append(variables, v)
			}
		}
	}
	return variables
}

// functionValue is a function used as a value. Its origins are what calling it
// can give, for whoever gets it without knowing which function it is.
func (in *Interpreter) functionValue(at ast.Expr, name string, t types.Type, target *domain.Callee) *domain.Value {
	v := &domain.Value{Callee: target}
	fn, _ := target.Func.(*types.Func)
	if fn != nil && !in.inTest {
		in.wiring.usedAsValue[fn.Origin()] = true
	}
	s := in.summaryOfCallee(target)
	if s != nil {
		v.Marks = s.Marks
	}
	signature := gotype.Signature(t)
	if gotype.IsFactory(t) && s != nil && !s.Abstract {
		v.Origins = in.unknownInstance(s, at, name, signature, target.Receiver).errors(0)
	}
	if !gotype.ProducesErrors(t) {
		return v
	}
	c := &Call{Node: at, Name: name, Func: fn, Model: in.Model(fn), Signature: signature, Args: unknownArguments(signature)}
	switch {
	case c.Model.Role == models.RunAction:
		v.Origins = []*domain.Origin{in.runTimeFailure(c)}
	case s == nil:
		v.Origins = in.foreignErrors(c)
	case s.Abstract && target.Receiver != nil:
		c.Receiver = &Operand{Value: target.Receiver}
		v.Origins = []*domain.Origin{in.methodOrigin(c, t)}
	case s.Abstract:
		v.Origins = in.unknownValue(t, at, name).Origins
	default:
		v.Origins = in.unknownInstance(s, at, name, signature, target.Receiver).errors(gotype.ErrorIndex(signature.Results()))
		if models.IsModelFunction(signature) {
			in.Emit(&Use{Node: at, Use: domain.Use{Detail: domain.Define{Action: domain.Middleware}, Origins: v.Origins}}, -1)
		}
	}
	return v
}

// SummaryOf returns the summary of the function that v is, or nil.
func (in *Interpreter) SummaryOf(v *domain.Value) *domain.Summary {
	return in.summaryOfCallee(v.Callee)
}

func (in *Interpreter) summaryOfCallee(target *domain.Callee) *domain.Summary {
	if target == nil {
		return nil
	}
	if fn, ok := target.Func.(*types.Func); ok {
		return in.Summary(fn)
	}
	if c := in.closures[target.Literal]; c != nil {
		return c.Summary
	}
	return nil
}

func (in *Interpreter) unknownInstance(s *domain.Summary, at ast.Node, name string, signature *types.Signature, receiver *domain.Value) *instance {
	args := unknownArguments(signature)
	if receiver != nil {
		args = slices.Insert(args, 0, Operand{Value: receiver})
	}
	return &instance{Summary: s, in: in, node: at, name: name, args: args}
}

// unknownArguments are those of a call that is made elsewhere, perhaps to run a
// flow. They hold no errors: that call hands back those that it passes.
func unknownArguments(signature *types.Signature) (args []Operand) {
	for param := range signature.Params().Variables() {
		v := domain.Unfollowed
		if len(args) == 1 && is(args[0].Type, models.Context) {
			v = &domain.Value{Nil: domain.NilUnseen, Inputs: domain.FlowInput}
		}
		args = append(args, Operand{Value: v, Type: param.Type()})
	}
	return args
}
