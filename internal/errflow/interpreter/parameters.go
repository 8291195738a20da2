package interpreter

import (
	"cmp"
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/library"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/state"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// bindParams gives the parameters of the function at hand their symbolic values.
func (in *Interpreter) bindParams(params []*types.Var) {
	var response []domain.Ref
	for i, param := range params {
		at := &ast.Ident{NamePos: cmp.Or(param.Pos(), in.Syntax.Pos())}
		if i >= in.Count {
			in.Bind(param, in.Wires.UnknownValue(param.Type(), at, param.Name()), param.Pos())
			continue
		}
		v := in.parameter(i, param, at)
		if models.HasRole(param.Type(), models.Response) {
			response = []domain.Ref{domain.Hidden(v.Aliases[0].Cell, domain.OfTransport)}
		} else if gotype.IsError(param.Type()) {
			v.Aliases = append(v.Aliases, response...)
		}
		in.Bind(param, v, param.Pos())
	}
	for result := range in.Signature.Results().Variables() {
		in.Bind(result, wiring.ZeroValue(result.Type()), result.Pos())
	}
}

// parameter returns the value that stands for whatever callers pass.
func (in *Interpreter) parameter(index int, param *types.Var, at ast.Node) *domain.Value {
	t, number := param.Type(), in.Base+1+index
	if in.IsCallback && in.callback.iterator.Value != nil {
		v := in.element(in.callback.iterator.Expr, in.callback.iterator, t)
		if gotype.IsError(t) {
			return v.WithNilness(domain.MaybeNil)
		}
		return v
	}
	v := &domain.Value{Nil: domain.NilUnseen, Inputs: domain.ParamSet(number), Marks: []domain.Mark{{Kind: domain.ParamMark, Param: number}}}
	if models.HasRole(t, models.Context) {
		v.Inputs = domain.Outside
	}
	if gotype.IsText(t) || wiring.IsProse(t) || (!gotype.IsError(t) && !gotype.IsPointer(t) && gotype.Struct(t) != nil) || wiring.CarrierOf(t) != nil {
		v.Texts = []*domain.Origin{{Narrowing: domain.Only(domain.AnyError), Placeholder: domain.Placeholder{Param: number, AsText: true}}}
		if gotype.IsChannel(t) {
			v.Texts[0].Symbol = wiring.TextSymbol(in.Wires.ParamSymbol(in.Self, index))
		}
	}
	if models.IsModelOutput(t) {
		v.Texts = library.AnswerTexts
	}
	if in.IsCallback {
		for _, call := range in.calls {
			v = in.received(call, t, v) // a chunk of its stream
		}
		if in.callback.of.Role == models.HandlePanic && gotype.IsAny(t) {
			return &domain.Value{Texts: []*domain.Origin{domain.CrashText("a panic's value", in.Step(at, "the panic is recovered here"))}}
		}
		if v = library.CallbackParameter(in.callback.of, v, t); gotype.IsText(t) {
			v.Phrases = in.callback.phrases
		}
	}

	from := "the parameter " + param.Name()
	origin := domain.NewOrigin(domain.Unknown, domain.AnyError, from)
	isCode := isCodeType(t) && in.Signature.Results().Len() > 0
	switch {
	case wiring.CarriesErrors(t):
		origin = wiring.UnknownOrigin(t, in.Wires.ParamSymbol(in.Self, index), from, in.Step(at, param.Name()+" is whatever callers pass"))
		v.Origins = []*domain.Origin{origin}
	case gotype.IsAny(t):
		origin.MayBeNonError = true
		v.Origins = []*domain.Origin{origin}
	case models.HasRole(t, models.Response):
		origin.Narrowing, origin.Made = domain.Only(domain.AnyHTTP), domain.Plain
		v.Origins = []*domain.Origin{origin}
	case isCode && !models.HasRole(t, models.StatusName):
		origin.Narrowing = domain.Only(domain.AnyHTTP)
	}
	origin.Param = number
	if gotype.ProducesErrors(t) {
		origin.AddTag(domain.Tag{Kind: domain.OfCallback})
	}
	if !gotype.IsError(t) && !models.HasRole(t, models.Response) && !isCode {
		return v
	}

	// The variable may be reassigned, so a hidden copy keeps what is learnt of the argument.
	hidden := in.Set(hiddenCopy{param}, &domain.Value{Nil: domain.NilUnseen, Origins: []*domain.Origin{origin}})
	in.Copies = append(in.Copies, state.Copy{Param: number, Type: t, Ref: hidden})
	switch {
	case !isCode:
		v.Aliases = []domain.Ref{hidden}
	case models.HasRole(t, models.StatusName):
		v.Probe = domain.NewProbe([]domain.Ref{hidden}, domain.StatusCases(domain.AnyStatus)...)
	case in.Count == 1 || guess.IsHTTPCode(param.Name()):
		v.Probe = domain.NewProbe([]domain.Ref{hidden}, domain.HTTPCases()...)
	}
	return v
}

// A hiddenCopy is the key of the cell that keeps a parameter as it was passed.
type hiddenCopy struct{ param *types.Var }
