package interpreter

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// This file records the text that a call writes to a client.

// noteSend records a call of a function that writes to a response or to a buffer.
func (in *Interpreter) noteSend(c *Call) {
	operands := c.Operands()
	switch role := c.Model.Role; {
	case role == models.Respond:
		in.emitSend(c, in.printed(c, c.RoleArguments()), 0, nil)
	case role == models.Flush:
		in.streams = true
	case len(operands) < 2:
	case role == models.Render:
		in.noteWrite(c, operands[1], operands[2:])
	case role == models.WriteTo:
		in.noteWrite(c, operands[1], operands[:1])
	case role == models.Write || (c.IsOpaque() && guess.Writes(c.PlainName())):
		in.noteWrite(c, operands[0], operands[1:])
	}
}

func (in *Interpreter) noteWrite(c *Call, writer Operand, operands []Operand) {
	outlets := in.outletsOf(writer)
	switch param, isResponse := in.writerOf(writer); {
	case is(writer.Type, models.TextBuffer):
		in.store(writer.Expr, in.printed(c, operands))
	case isResponse || outlets != nil:
		in.emitSend(c, in.printed(c, operands), param, outlets)
	case writer.HasMark(writesBuffer) && writer.Alias != nil:
		in.Update(*writer.Alias, func(buffer *domain.Value) *domain.Value {
			return buffer.With(func(v *domain.Value) { v.Texts = domain.AllOrigins(v.Texts, in.printed(c, operands).Texts) })
		})
	}
}

// A responseBegun is the key of the hidden variable that is set once a body may have been written.
type responseBegun struct{}

func (in *Interpreter) hasBegun() bool {
	return in.streams || in.Read(in.Hidden(responseBegun{})) != nil
}

func (in *Interpreter) emitSend(c *Call, text *domain.Value, writer int, outlets []*domain.Origin) {
	detail := domain.Send{Writer: writer, SetsCode: c.Model.Has(models.TakesCode) && !in.hasBegun()}
	if c.Model.Has(models.Renders) {
		detail.Via = domain.InTemplate
	}
	in.Emit(&Use{Node: c.Node, Use: domain.Use{Detail: detail, Origins: text.Texts, Result: outlets}}, 0)
	if writer == 0 && outlets == nil && !c.Model.Has(models.TakesCode) {
		in.Hide(responseBegun{}, domain.Nothing)
		in.streams = in.streams || in.Frame.Syntax == in.callback
	}
}

// inheritSend completes a helper's Send at a call, and reports whether it is one there.
func (in *Interpreter) inheritSend(u *Use, detail domain.Send, inst *instance) bool {
	isResponse := true
	if inst.Owns(detail.Writer) {
		writer := inst.arg(detail.Writer)
		detail.Writer, isResponse = in.writerOf(writer)
		u.Result = in.outletsOf(writer)
		isResponse = isResponse || u.Result != nil
	}
	detail.SetsCode = detail.SetsCode && !in.hasBegun()
	u.Detail = detail
	return isResponse
}

// asCallbackParameter completes the value of a parameter, of type t, of a function literal that is handed to a callee.
func (in *Interpreter) asCallbackParameter(v *domain.Value, t types.Type) *domain.Value {
	if in.callbackOf.Role == models.StreamBody {
		return v.Marked(domain.Mark{Kind: writesResponse})
	}
	return fromAfar(v, t, "")
}

// noteValueSend records a call of a function value that sends its arguments:
// a library's variable that has a model, or what may be the callback of a flow's stream.
func (in *Interpreter) noteValueSend(c *Call) {
	if variable := gotype.GlobalVariable(in.Info, c.Syntax().Fun); variable != nil {
		c.Model = models.OfVariable(variable)
		in.noteSend(c)
	}
	callbacks := domain.Filter(c.Value.Origins, (*domain.Origin).IsPlaceholder)
	if len(callbacks) > 0 && len(c.Args) == 2 && is(c.Signature.Params().At(0).Type(), models.Context) && c.Signature.Results().Len() == 1 {
		in.emitOutput(c.Node, domain.Send{Via: domain.InChunk}, encoded(c.Args[1:]).Texts, callbacks)
	}
}

// emitOutput records a Send that reaches a client only if an outlet lies behind one of the given placeholders.
func (in *Interpreter) emitOutput(at ast.Node, detail domain.Send, texts, outlets []*domain.Origin) {
	in.Emit(&Use{Node: at, Use: domain.Use{Detail: detail, Origins: domain.Telling(texts), Result: outlets}}, -int(detail.Via))
}
