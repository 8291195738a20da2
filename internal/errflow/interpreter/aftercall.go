package interpreter

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// afterCall does what is common to all calls that may do anything.
func (in *Interpreter) afterCall(c *Call, results []*domain.Value) {
	operands := c.Operands()
	examined := in.examined(c.Node.End(), operands...)
	given := slices.IndexFunc(operands, func(x Operand) bool { return gotype.IsError(x.Type) })
	results = results[:min(len(results), c.Signature.Results().Len())]
	for i, v := range results {
		switch t := c.Signature.Results().At(i).Type(); {
		case gotype.IsError(t):
			if given >= 0 && v.Alias == nil {
				results[i] = v.With(func(v *domain.Value) { v.Alias = in.viewOf(operands[given], domain.Derived) })
			}
		case !is(t, models.Response) && v.Probe == nil && examined != nil:
			results[i] = v.With(func(v *domain.Value) { v.Probe = examined })
		}
	}
	logs := c.Logs()
	for i, x := range operands {
		if logs || c.logsOperand(i) {
			in.discard(x)
		} else {
			in.handOver(c, i, x)
		}
	}
	in.observers.Called(c, results)
}

// Logs reports whether the callee does nothing with its operands but write them down.
func (c *Call) Logs() bool {
	switch c.Model.Role {
	case models.Log, models.Exit, models.Write:
		return true
	}
	return c.IsOpaque() && c.ErrorIndex() < 0 && guess.IsLogger(c.PlainName()) && (c.Func == nil || models.IsLogger(c.Func))
}

// logsOperand reports whether the callee's body does nothing with an operand but write it down.
func (c *Call) logsOperand(i int) bool {
	return c.Summary != nil && c.Summary.Logged.Has(c.Summary.Base+min(i+1, c.Summary.Count))
}

func (c *Call) exits() bool {
	return c.Model.Role == models.Exit || (c.IsOpaque() && c.Signature.Results().Len() == 0 && guess.Exits(c.PlainName()))
}

// noteHarmless notes that an expression is only written down or compared with nil, and so are the parts of a text.
func (in *Interpreter) noteHarmless(expr ast.Expr) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		if v, ok := in.Info.Uses[expr].(*types.Var); ok && v.Kind() == types.ParamVar {
			in.harmless[expr] = true
		}
	case *ast.CallExpr:
		fn, _ := typeutil.Callee(in.Info, expr).(*types.Func)
		if role := in.Model(fn).Role; role == models.Print || role == models.FormatText || role == models.FormatWrapping {
			for _, arg := range expr.Args {
				in.noteHarmless(arg)
			}
		}
	}
}

// loggedParams returns the parameters that can hold an error, and that go nowhere but to a log.
func (in *Interpreter) loggedParams(params []*types.Var) (logged domain.Params) {
	if len(in.harmless) == 0 {
		return 0
	}
	for i, param := range params[:in.Frame.Count] {
		if !gotype.IsError(param.Type()) && !gotype.IsAny(param.Type()) {
			continue
		}
		if !slices.ContainsFunc(in.mentionsOf(param).all, func(id *ast.Ident) bool { return !in.harmless[id] }) {
			logged |= domain.ParamSet(in.Frame.Base + 1 + i)
		}
	}
	return logged
}

// discard notes that an error is built only to be logged or printed.
func (in *Interpreter) discard(x Operand) {
	in.noteHarmless(x.Expr)
	var built []ast.Node
	switch expr := ast.Unparen(x.Expr).(type) {
	case *ast.CallExpr:
		built = append(built, expr)
	case *ast.Ident:
		// So is one that gets there through a variable of its own.
		for _, u := range in.constructionsOf(x.Value) {
			if variable := in.LocalVariable(expr); variable != nil && len(in.mentionsOf(variable).all) == 1 && in.mentionsOf(variable).source == u.Node {
				built = append(built, u.Node)
			}
		}
	}
	for _, call := range built {
		for _, u := range []*Use{latestUse[domain.Flatten](in, call), latestUse[domain.Relabel](in, call)} {
			if u != nil {
				u.superseded = true
			}
		}
	}
}

// handOver accounts for what a callee may do with an operand.
func (in *Interpreter) handOver(c *Call, index int, x Operand) {
	if c.Func == nil || !models.IsFramework(c.Func.Pkg()) {
		in.observers.Stored(c.Node, nil, x.Value)
	}
	ref, ok := in.RefTo(x.Expr)
	if !ok {
		return
	}
	isReceiver := c.Receiver != nil && x.Expr == c.Receiver.Expr
	switch pointee := addressOperand(x.Expr); {
	case pointee != nil:
		in.Update(ref, func(v *domain.Value) *domain.Value {
			filled := &domain.Value{Origins: v.Origins, Texts: v.Texts, Marks: v.Marks, Nil: domain.NilUnseen, Inputs: v.Inputs | c.inputs(), Stamp: v.Stamp}
			if len(v.Origins) == 0 {
				filled.Origins = in.unknownValue(in.Info.TypeOf(pointee), c.Node, c.Name).Origins
			}
			if gotype.IsError(in.Info.TypeOf(pointee)) && !c.IsStandard() {
				filled.Origins = perhapsClassified(filled.Origins)
			}
			return filled
		})
	case len(x.Fields) > 0 && (isReceiver || gotype.IsPointer(x.Type)):
		in.Update(ref, func(v *domain.Value) *domain.Value { return in.withFieldsChanged(v, x.Type) })
	case gotype.IsChannel(x.Type) && gotype.HoldsErrors(x.Type):
		in.store(x.Expr, in.sentByCallee(c, index, x))
	case gotype.IsChannel(x.Type) && isProse(x.Type) && c.Summary != nil:
		in.store(x.Expr, fromAfar(domain.Nothing, x.Type, textSymbol(in.paramSymbol(c.callee(), index))))
	case len(x.Spreading(domain.UntilNilTest)) > 0 && !c.IsStandard():
		// A helper that does not follow the pointer blindly may be the test.
		in.Update(ref, func(v *domain.Value) *domain.Value { return v.Narrow(domain.Except(domain.NilClass)) })
	}
}

// perhapsClassified returns the errors in a variable after a helper has had its address.
func perhapsClassified(origins []*domain.Origin) []*domain.Origin {
	return domain.NarrowOrigins(origins, domain.Narrowing{May: domain.AnyClass, Sure: domain.AnyStatus | domain.AnyContext})
}

// sentByCallee is what a callee may send on the channel x.
func (in *Interpreter) sentByCallee(c *Call, index int, x Operand) *domain.Value {
	if c.Summary == nil {
		return in.unknownValue(x.Type, c.Node, c.Name)
	}
	return in.symbolicValue(x.Type, in.paramSymbol(c.callee(), index), c.Node, c.Name, c.Name+" sends it")
}

// withFieldsChanged is a value of type t after a call that may have set its fields.
func (in *Interpreter) withFieldsChanged(v *domain.Value, t types.Type) *domain.Value {
	return v.With(func(changed *domain.Value) {
		changed.Fields = slices.Clone(v.Fields)
		for i, f := range v.Fields {
			other := &domain.Value{Origins: f.Unset.Origins, Nil: domain.NilUnseen}
			if field, _, _ := types.LookupFieldOrMethod(t, true, in.Types, f.Name); field != nil && types.IsInterface(field.Type()) {
				other.Nil = domain.MaybeNil // enough doubt to withhold a fix; for a pointer it would be a finding
			}
			changed.Fields[i].Value = domain.Join(f.Value, other)
		}
	})
}
