package library

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// This file records the text that goes where only the whole program tells whether a user reads it.
//
//	chat.Post(channel, answer)      // the library is given the model's answer,
//	chat.Post(channel, err.Error()) // so a user reads this too

// AnswerTexts are the texts of what a model has answered.
var AnswerTexts = []*domain.Origin{domain.TextOf(domain.ModelAnswer)}

// isLibraryCall reports whether a callee is known by nothing but its signature, and may have to do with users.
func (l *Library) isLibraryCall(c *event.Call) bool {
	return c.Func != nil && !c.IsAbstract && c.Model.Role == models.NoRole && !c.Logs() && l.mayAddressUsers(c.Func)
}

// mayAddressUsers takes the connections of a package that names the local network to be local.
func (l *Library) mayAddressUsers(fn *types.Func) bool {
	return models.MayAddressUsers(fn) && (!models.IsStandard(fn.Pkg()) || !l.HasConstant(models.LocalNetwork))
}

// onlyBuilds reports whether a library's function makes a value of its operands and sends nothing, as NewMessage(chat, text) and Marshal(v) do.
func onlyBuilds(c *event.Call) bool {
	results := c.Signature.Results()
	return results.Len() > 0 && !c.Takes(models.Context) && (c.ErrorIndex() < 0 || c.Receiver == nil && gotype.IsText(results.At(0).Type()))
}

// staysLocal reports whether a library's function reads, encodes or stores what it is given.
func staysLocal(c *event.Call) bool {
	return c.Parses() || guess.ReadsFile(c.PlainName()) || c.PlainName() == "Encode"
}

// noteLibrarySend records the text that a call hands to a library, or posts over HTTP.
func (l *Library) noteLibrarySend(c *event.Call) {
	switch {
	case c.Model.Has(models.MakesRequest | models.PrintsURL):
		// Each function has its own server to talk to.
		l.sendToLibrary(c, "requests of "+l.Types.Path()+"."+gosyntax.NameOf(l.Declaration).Name, c.Args)
	case l.isLibraryCall(c) && !onlyBuilds(c) && !staysLocal(c):
		l.sendToLibrary(c, models.OwnerOf(c.Func), c.Operands())
	}
	for _, x := range c.Args {
		if x.Callee != nil && l.isLibraryCall(c) && keepsResults(c, gotype.Signature(x.Type)) {
			l.Wires.Put(l.Wires.OutputSymbol(x.Callee), []*domain.Origin{wiring.Placeholder(domain.LibraryConduit(models.OwnerOf(c.Func)))})
		} else if c.Model.Role == models.RegisterRPC {
			l.Wires.PutOutlet(c.Node, x, domain.HandlerOutlet)
		}
	}
}

func (l *Library) sendToLibrary(c *event.Call, name string, operands []source.Operand) {
	l.emit(c.Node, domain.Send{Via: domain.InCall, Callee: c.Name, To: l.addressed(domain.LibraryConduit(name), c)}, l.handedText(c, operands).Texts)
}

// handedText is the text that a library can make of some operands. It prints an error only if that is among the operands of a format.
func (l *Library) handedText(c *event.Call, operands []source.Operand) *domain.Value {
	text := Encoded(operands)
	if last := c.Signature.Params().Len() - 1; c.Signature.Variadic() && gotype.IsAny(c.Signature.Params().At(last).Type()) && last <= len(c.Args) {
		text.Texts = domain.AllOrigins(text.Texts, l.Concatenation(c.Args[last:]...).Texts)
	}
	return l.Events.Printed(source.Operand{Value: domain.Nothing}, text)
}

// keepsResults reports whether a call cannot return what a function that it is given returns, and so serves that function.
func keepsResults(c *event.Call, fn *types.Signature) bool {
	return fn != nil && fn.Results().Len() > 1 && !slices.ContainsFunc(slices.Collect(c.Signature.Results().Variables()), func(result *types.Var) bool {
		return gotype.IsAny(result.Type()) || types.Identical(result.Type(), fn.Results().At(0).Type())
	})
}

// conduitOfWriter returns where a writer that is no response writes to, or "".
func (l *Library) conduitOfWriter(x source.Operand) domain.Symbol {
	if marks := x.MarksOf(writesConduit); len(marks) > 0 {
		return domain.Symbol(marks[0].Name)
	}
	if models.IsPipe(x.Type) {
		return l.pipes()
	}
	if x.Type == nil || x.HasMark(writesResponse) || models.IsResponseWriter(x.Type) || x.Is(models.Exchange) {
		return ""
	}
	write := gotype.Method(x.Type, "Write")
	if write != nil && l.Summary(write) == nil && l.mayAddressUsers(write) {
		return domain.LibraryConduit(models.OwnerOf(write))
	}
	return ""
}

// writesConduit marks an encoder or the like. The mark's name is the conduit that it writes to.
var writesConduit = domain.MarkKind{Name: "writes to a conduit"}

// pipes is the conduit of all that the package writes to an io.Pipe.
func (l *Library) pipes() domain.Symbol { return domain.Symbol("pipes of " + l.Types.Path()) }

// NoteIndirectSend records the text in the arguments of an interface's method or a callback.
func (l *Library) NoteIndirectSend(c *event.Call, callee domain.Symbol) {
	for i, x := range c.Parameters()[len(c.Operands())-len(c.Args):] {
		// The structs that a callback gets are followed by their type.
		if callee != "" && (wiring.IsProse(x.Type) || c.IsAbstract && wiring.CarrierOf(x.Type) != nil && !x.IsError()) {
			l.sendInto(c.Node, domain.Send{Via: domain.InCall, Callee: c.Name, To: domain.Inlet(callee, i)}, x)
		}
	}
}

// sendInto records that x goes into a conduit, as a whole and field by field.
func (l *Library) sendInto(at ast.Node, send domain.Send, x source.Operand) {
	l.emit(at, send, l.Events.Printed(x, Encoded([]source.Operand{x})).Texts)
	l.sendFields(at, send, x, domain.Helper{})
}

func (l *Library) sendFields(at ast.Node, send domain.Send, x source.Operand, helper domain.Helper) {
	for _, f := range x.Fields {
		part := send
		part.To = send.To.Field(f.Name)
		l.Events.Emit(&event.Use{Node: at, Use: domain.Use{Detail: part, Origins: l.Events.Printed(x, f.Value.Contents()).Texts, Helper: helper}})
	}
}

// CalleeSymbol stands for the function that x is: itself, or the parameter, field or variable that it comes from. It is "" if that is not known.
func (l *Library) CalleeSymbol(x source.Operand) domain.Symbol {
	if x.Callee != nil {
		return l.Wires.FunctionSymbol(x.Callee)
	}
	for _, m := range x.MarksOf(domain.ParamMark) {
		for f := l.Frame; f != nil; f = f.Parent {
			if f.Base < m.Param && m.Param <= f.Base+f.Count {
				return l.Wires.ParamSymbol(f.Self, m.Param-f.Base-1)
			}
		}
	}
	if read, ok := l.Term(x.Expr).Plain().Node().(ast.Expr); ok {
		return l.Wires.PlaceOf(read)
	}
	return l.Wires.PlaceOf(l.Source(x.Expr))
}

// PutCallee notes that x goes into a place, in case it is a function.
func (l *Library) PutCallee(place func() domain.Symbol, x source.Operand) {
	if gotype.Signature(x.Type) != nil {
		l.Wires.Hold(place(), l.CalleeSymbol(x))
	}
}
