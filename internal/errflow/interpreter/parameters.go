package interpreter

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// bindParams gives the parameters of the function at hand their symbolic values.
func (in *Interpreter) bindParams(self *domain.Callee, params []*types.Var) {
	f := in.Frame
	var response *domain.Ref
	for i, param := range params {
		at := identOf(param)
		if !param.Pos().IsValid() {
			at.NamePos = f.Syntax.Pos()
		}
		if i >= f.Count {
			in.bind(param, in.unknownValue(param.Type(), at, param.Name()), param.Pos())
			continue
		}
		v := in.parameter(self, i, param, at)
		if is(param.Type(), models.Response) {
			response = v.Alias
		} else if response != nil && gotype.IsError(param.Type()) {
			transport := domain.Hidden(response.Cell, domain.OfTransport)
			in.Update(*v.Alias, func(hidden *domain.Value) *domain.Value {
				return hidden.With(func(v *domain.Value) { v.Alias = &transport })
			})
		}
		in.bind(param, v, param.Pos())
	}
	for result := range f.Signature.Results().Variables() {
		in.bind(result, zeroValue(result.Type()), result.Pos())
	}
}

// parameter returns the value that stands for whatever callers pass.
func (in *Interpreter) parameter(self *domain.Callee, index int, param *types.Var, at ast.Node) *domain.Value {
	t, number := param.Type(), in.Frame.Base+1+index
	v := &domain.Value{Nil: domain.NilUnseen, Inputs: domain.ParamSet(number), Marks: []domain.Mark{{Kind: domain.ParamMark, Param: number}}}
	if is(t, models.Context) {
		v.Inputs = domain.Outside
	}
	if gotype.IsText(t) || gotype.IsAny(t) || (!gotype.IsError(t) && !gotype.IsPointer(t) && gotype.Struct(t) != nil) || carrierOf(t) != nil {
		v.Texts = []*domain.Origin{{Narrowing: domain.Only(domain.AnyError), Placeholder: domain.Placeholder{Param: number, AsText: true}}}
		if gotype.IsChannel(t) {
			v.Texts[0].Symbol = textSymbol(in.paramSymbol(self, index))
		}
	}
	if in.Frame.Syntax == in.callback {
		v = in.asCallbackParameter(v, t)
	}
	if in.Frame.Syntax == in.tableSearch && gotype.IsText(t) {
		v.Phrases = in.tablePhrases
	}

	source := "the parameter " + param.Name()
	origin := domain.NewOrigin(domain.Unknown, domain.AnyError, source)
	isCode := isCodeType(t) && in.Frame.Signature.Results().Len() > 0
	switch {
	case carriesErrors(t):
		origin = unknownOrigin(t, in.paramSymbol(self, index), source, in.Step(at, param.Name()+" is whatever callers pass"))
		v.Origins = []*domain.Origin{origin}
	case gotype.IsAny(t):
		origin.MayBeNonError = true
		v.Origins = []*domain.Origin{origin}
	case is(t, models.Response):
		origin.Narrowing, origin.Made = domain.Only(domain.AnyHTTP), domain.Plain
		v.Origins = []*domain.Origin{origin}
	case isCode && !is(t, models.StatusName):
		origin.Narrowing = domain.Only(domain.AnyHTTP)
	}
	origin.Param = number
	if gotype.ProducesErrors(t) {
		origin.AddTag(domain.Tag{Kind: domain.OfCallback})
	}
	if !gotype.IsError(t) && !is(t, models.Response) && !isCode {
		return v
	}

	// The variable may be reassigned, so a hidden copy keeps what is learnt of the argument.
	hidden := in.Hide(hiddenCopy{param}, &domain.Value{Nil: domain.NilUnseen, Origins: []*domain.Origin{origin}})
	in.Frame.subjects = append(in.Frame.subjects, subject{number, hidden})
	switch {
	case !isCode:
		v.Alias = &hidden
	case is(t, models.StatusName):
		v.Probe = domain.NewProbe(param.Pos(), []domain.Ref{hidden}, domain.StatusCases(domain.AnyStatus)...)
	case in.Frame.Count == 1 || guess.IsHTTPCode(param.Name()):
		v.Probe = domain.NewProbe(param.Pos(), []domain.Ref{hidden}, domain.HTTPCases()...)
	}
	return v
}

// ErrorParameters returns what is known here of the errors that the function at hand was given.
func (in *Interpreter) ErrorParameters() (origins []*domain.Origin) {
	for i, param := range gotype.Parameters(in.Frame.Signature) {
		if gotype.IsError(param.Type()) && i < in.Frame.Count {
			origins = append(origins, in.Read(in.Hidden(hiddenCopy{param})).Origins...)
		}
	}
	return origins
}

// A hiddenCopy is the key of the cell that keeps a parameter as it was passed.
type hiddenCopy struct{ param *types.Var }
