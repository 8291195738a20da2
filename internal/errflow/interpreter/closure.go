package interpreter

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

const literalName = "a function literal"

type capture struct {
	variable *types.Var
	value    *domain.Value
}

// A callback says how a function literal is run that is called where it stands, or is passed to a call.
type callback struct {
	isArgument bool
	// of is the model of the callee, and phrases what that calls the literal with if it searches a table.
	of      models.Function
	phrases []string
	// iterator is the callee if the literal is the body of a loop: stream(func(chunk string, err error) bool { … }).
	iterator source.Operand
}

// literal interprets a function literal. cb is nil if it is only kept. It may run now, later or
// never, so what it writes is added to the captured variables and replaces nothing.
func (in *Interpreter) literal(lit *ast.FuncLit, cb *callback) *domain.Value {
	before := in.Env
	for _, variable := range in.Captures(lit) {
		if cb == nil && in.MayChangeAfter(variable, lit.End()) {
			in.Set(variable, domain.Join(in.Get(variable), in.Wires.UnknownValue(variable.Type(), lit, variable.Name())))
		}
	}
	entry := in.Point
	in.callback = cb
	c := in.runLiteral(lit, &state.Frame{IsCallback: cb != nil && cb.isArgument})
	in.Env = c.exit
	for _, variable := range in.Captures(lit) {
		if was, is := entry.Get(variable), in.Get(variable); is != nil && was != nil && is != was && (is.Stamp != was.Stamp || domain.Join(was, is) != was) {
			c.writes = append(c.writes, capture{variable, is})
		}
	}
	in.Env = before
	t := in.Info.TypeOf(lit)
	v := in.functionValue(lit, literalName, t, &domain.Callee{Literal: lit.Pos()})
	if len(c.writes) > 0 {
		in.applyWrites(c, in.unknownInstance(c.summary, lit, literalName, gotype.Signature(t), nil))
	}
	return v
}

// runLiteral interprets the literal's body in the env at hand. That takes the place of any earlier interpretation.
func (in *Interpreter) runLiteral(lit *ast.FuncLit, frame *state.Frame) *interpretation {
	if !slices.Contains(in.run.literals, lit.Pos()) {
		in.run.literals = append(in.run.literals, lit.Pos())
	}
	var earlier *run
	if c := in.closures[lit.Pos()]; c != nil {
		earlier = c.run
	}
	frame.Func, frame.Self = in.Literal(lit), &domain.Callee{Literal: lit.Pos()}
	in.closures[lit.Pos()] = in.function(frame, earlier)
	return in.closures[lit.Pos()]
}

func (in *Interpreter) applyWrites(c *interpretation, inst *instance) {
	for _, w := range c.writes {
		if old := in.Get(w.variable); old != nil {
			written := *inst.value(w.value)
			written.Stamp, written.Callee = old.Stamp, w.value.Callee
			in.Set(w.variable, domain.Join(old, &written))
		}
	}
}

// functionValue is a function used as a value. Its origins are what calling it
// can give, for whoever gets it without knowing which function it is.
func (in *Interpreter) functionValue(at ast.Expr, name string, t types.Type, target *domain.Callee) *domain.Value {
	v := &domain.Value{Callee: target}
	fn, _ := target.Func.(*types.Func)
	in.Wires.NoteValue(fn)
	s, signature := in.summaryOf(target), gotype.Signature(t)
	if s != nil && signature != nil {
		v.Marks = s.Marks
		in.Wires.NoteCallback(target, s, signature)
	}
	if s != nil && len(s.YieldedTexts) > 0 {
		v.Texts = in.unknownInstance(s, at, name, signature, target.Receiver).resultTexts(s.YieldedTexts)
	}
	if gotype.IsFactory(t) && s != nil && !s.Abstract {
		v.Origins = in.unknownInstance(s, at, name, signature, target.Receiver).errors(0)
	}
	if !gotype.ProducesErrors(t) {
		return v
	}
	c := &event.Call{Node: at, Name: name, Func: fn, Model: in.Model(fn), Signature: signature, Args: unknownArguments(signature)}
	switch {
	case c.Model.Role == models.RunAction:
		v.Origins = []*domain.Origin{in.lib.RunTimeFailure(c)}
	case s == nil:
		v.Origins = in.lib.ForeignErrors(c)
	case s.Abstract && target.Receiver != nil:
		c.Receiver = &source.Operand{Value: target.Receiver}
		v.Origins = []*domain.Origin{in.methodOrigin(c, t)}
	case s.Abstract:
		v.Origins = in.Wires.UnknownValue(t, at, name).Origins
	default:
		v.Origins = in.unknownInstance(s, at, name, signature, target.Receiver).errors(gotype.ErrorIndex(signature.Results()))
		if models.IsModelFunction(signature) {
			in.events.Emit(event.NewUse(at, domain.Define{Action: domain.Middleware}, v.Origins))
		}
	}
	return v
}

func (in *Interpreter) summaryOf(target *domain.Callee) *domain.Summary {
	if target == nil {
		return nil
	}
	if fn, ok := target.Func.(*types.Func); ok {
		return in.Summary(fn)
	}
	if c := in.closures[target.Literal]; c != nil {
		return c.summary
	}
	return nil
}

func (in *Interpreter) unknownInstance(s *domain.Summary, at ast.Node, name string, signature *types.Signature, receiver *domain.Value) *instance {
	args := unknownArguments(signature)
	if receiver != nil {
		args = slices.Insert(args, 0, source.Operand{Value: receiver})
	}
	return &instance{Summary: s, in: in, node: at, name: name, args: args}
}

// unknownArguments are those of a call that is made elsewhere, perhaps to run a
// flow. They hold no errors: that call hands back those that it passes.
func unknownArguments(signature *types.Signature) (args []source.Operand) {
	for param := range signature.Params().Variables() {
		v := domain.Unfollowed
		if len(args) == 1 && models.HasRole(args[0].Type, models.Context) {
			v = &domain.Value{Nil: domain.NilUnseen, Inputs: domain.FlowInput}
		}
		args = append(args, source.Operand{Value: v, Type: param.Type()})
	}
	return args
}
