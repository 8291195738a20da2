package library

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// This file records the text that a call writes to a client.

// noteSend records a call of a function that writes to a response or to a buffer.
func (l *Library) noteSend(c *event.Call) {
	operands := c.Operands()
	if c.Model.Has(models.TakesCode) && hasServerCode(c) {
		l.Set(serverError{}, &domain.Value{Stamp: c.Node.Pos()})
	}
	switch role := c.Model.Role; {
	case role == models.Respond:
		l.emitSend(c, l.Message(c, c.RoleArguments()), 0, nil)
	case role == models.Flush:
		l.streams = true
	case role == models.ServeStdio:
		l.Wires.Put(domain.MCPOnStdio, nil)
	case role == models.ServeMCP:
		l.Wires.Put(domain.MCPOnNetwork, nil)
	case len(operands) < 2:
	case role == models.Render:
		l.noteWrite(c, operands[1], operands[2:])
	case role == models.WriteTo:
		l.noteWrite(c, operands[1], operands[:1])
	case role == models.Write || (c.IsOpaque() && guess.Writes(c.PlainName())):
		l.noteWrite(c, operands[0], operands[1:])
	}
}

func (l *Library) noteWrite(c *event.Call, writer source.Operand, operands []source.Operand) {
	outlets := l.outletsOf(writer)
	switch param, isResponse := l.writerOf(writer); {
	case writer.Is(models.TextBuffer):
		l.Add(writer.Expr, l.Message(c, operands))
	case l.conduitOfWriter(writer) != "":
		l.emit(c.Node, domain.Send{Via: domain.InCall, Callee: c.Name, To: l.conduitOfWriter(writer)}, l.Message(c, operands).Texts)
	case isResponse || outlets != nil:
		l.emitSend(c, l.Message(c, operands), param, outlets)
	case len(writer.Pointees) > 0:
		l.AddThrough(writer.Value, &domain.Value{Texts: l.Message(c, operands).Texts})
	}
}

// A responseBegun is the key of the hidden variable that is set once a body may have been written.
type responseBegun struct{}

func (l *Library) hasBegun() bool {
	return l.streams || l.Get(responseBegun{}) != nil
}

// A serverError is the key of the hidden variable that holds the call which may have set a 5xx code.
type serverError struct{}

// isServerError reports whether a call answers with a 5xx code, or one has been set on every way to it.
func (l *Library) isServerError(c *event.Call) bool {
	set := l.Get(serverError{})
	return hasServerCode(c) || set != nil && l.BlockAt(set.Stamp) != nil && l.BlockAt(set.Stamp).Dominates(l.Block)
}

func hasServerCode(c *event.Call) bool {
	return c.Model.Has(models.Answers500) || slices.ContainsFunc(c.Args, func(x source.Operand) bool { code, _ := x.Int(); return code/100 == 5 })
}

func (l *Library) emitSend(c *event.Call, text *domain.Value, writer int, outlets []*domain.Origin) {
	detail := domain.Send{Writer: writer, SetsCode: c.Model.Has(models.TakesCode) && !l.hasBegun(), IsServerError: l.isServerError(c)}
	detail.IsOverMCP = c.Model.Has(models.OverMCP)
	if c.Model.Has(models.Renders) {
		detail.Via = domain.InTemplate
	}
	l.Events.Emit(&event.Use{Node: c.Node, Use: domain.Use{Detail: detail, Origins: text.Texts, Result: outlets}})
	if writer == 0 && outlets == nil && !c.Model.Has(models.TakesCode) {
		l.Set(responseBegun{}, domain.Nothing)
		l.streams = l.streams || l.IsCallback
	}
}

// InheritSend completes a helper's Send at a call, and reports whether it is one there.
func (l *Library) InheritSend(u *event.Use, detail domain.Send, c *event.Call, subject *domain.Origin) bool {
	if detail.To != "" {
		if subject.AsText && subject.Field == "" && !detail.To.IsLibrary() {
			l.sendFields(c.Node, detail, c.Argument(subject.Param), u.Helper)
		} else if detail.To.IsLibrary() {
			detail.To = l.addressed(detail.To, c)
			u.Detail = detail
		}
		return true
	}
	isResponse := true
	if c.Summary.Owns(detail.Writer) {
		writer := c.Argument(detail.Writer)
		detail.Writer, isResponse = l.writerOf(writer)
		u.Result = l.outletsOf(writer)
		isResponse = isResponse || u.Result != nil
	}
	detail.SetsCode, detail.IsServerError = detail.SetsCode && !l.hasBegun(), detail.IsServerError || l.isServerError(c)
	u.Detail = detail
	return isResponse
}

// CallbackParameter completes the value of a parameter, of type t, of a function literal that is handed to a callee.
func CallbackParameter(callee models.Function, v *domain.Value, t types.Type) *domain.Value {
	if callee.Role == models.StreamBody {
		return v.Marked(domain.Mark{Kind: writesResponse})
	}
	return wiring.WithStoredText(v, t, "")
}

// NoteValueSend records a call of a function value that sends its arguments:
// a library's variable that has a model, or what may be the callback of a flow's stream.
func (l *Library) NoteValueSend(c *event.Call) {
	if variable := gotype.GlobalVariable(l.Info, c.Syntax().Fun); variable != nil {
		c.Model = models.OfVariable(variable)
		l.noteSend(c)
	}
	callbacks := domain.Filter(c.Value.Origins, (*domain.Origin).IsPlaceholder)
	if len(callbacks) > 0 && len(c.Args) == 2 && models.HasRole(c.Signature.Params().At(0).Type(), models.Context) && c.Signature.Results().Len() == 1 {
		l.emitOutput(c.Node, domain.Send{Via: domain.InChunk}, Encoded(c.Args[1:]).Texts, callbacks)
	}
}

// emitOutput records a Send that reaches a client only if an outlet lies behind one of the given placeholders.
func (l *Library) emitOutput(at ast.Node, detail domain.Send, texts, outlets []*domain.Origin) {
	l.Events.Emit(&event.Use{Node: at, Use: domain.Use{Detail: detail, Origins: domain.PrivateTexts(texts), Result: outlets}})
}
