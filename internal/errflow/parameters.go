package errflow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/genkit"
)

// bindParams gives the parameters of the function at hand their symbolic values.
func (in *interpreter) bindParams() {
	f := in.frame
	params := slices.Collect(f.signature.Params().Variables())
	if f.signature.Recv() != nil {
		params = slices.Insert(params, 0, f.signature.Recv())
	}
	var response *link
	for i, param := range params {
		at := &ast.Ident{NamePos: param.Pos(), Name: param.Name()}
		if !param.Pos().IsValid() {
			at.NamePos = f.syntax.Pos()
		}
		v := in.unknownValue(param.Type(), at, param.Name())
		if i < f.Count {
			v = in.parameter(f.Base+1+i, param, at)
		}
		if isResponse(param.Type()) {
			response = v.alias
		} else if response != nil && IsError(param.Type()) && v.alias != nil {
			in.update(*v.alias, func(hidden *Value) *Value {
				return hidden.with(func(v *Value) { v.alias = &link{cell: response.cell, stamp: hiddenStamp, role: ofTransport} })
			})
		}
		in.bind(param, v, param.Pos())
	}
	for result := range f.signature.Results().Variables() {
		in.bind(result, zeroValue(result.Type()), result.Pos())
	}
}

// parameter returns the value that stands for whatever callers pass.
func (in *interpreter) parameter(number int, param *types.Var, at ast.Node) *Value {
	t := param.Type()
	v := &Value{Nil: NilUnseen, Inputs: paramSet(number), Marks: []Mark{{Kind: markParam, Param: number}}}
	if isContext(t) {
		v.Inputs = outside
	}
	if isText(t) || isAny(t) || (!IsError(t) && !IsPointer(t) && structOf(t) != nil) {
		v.Texts = []*Origin{{Narrowing: only(anyError), Param: number, AsText: true}}
	}
	origin := &Origin{Narrowing: only(anyError), Made: Unknown, Open: true, Param: number, Source: "the parameter " + param.Name()}
	origin.Unlikely = in.frame.syntax == in.foreignCallback
	if origin.Unlikely && isText(t) {
		v.Phrases = in.callbackPhrases
	}
	isCode := isCodeType(t) && in.frame.signature.Results().Len() > 0
	switch {
	case carriesErrors(t):
		origin.Narrowing = only(classesOfType(t))
		origin.Trail = []Step{in.step(at, param.Name()+" is whatever callers pass")}
		v.Origins = []*Origin{origin}
	case isAny(t):
		origin.Loose = true
		v.Origins = []*Origin{origin}
	case isResponse(t):
		origin.Narrowing, origin.Made = only(anyHTTP), Plain
		v.Origins = []*Origin{origin}
	case isCode && !genkit.IsStatusName(t):
		origin.Narrowing = only(anyHTTP)
	}
	if IsError(t) || isResponse(t) || isCode {
		// The variable may be reassigned, so a hidden copy keeps what is learnt of the argument.
		hidden := link{cell: in.cellOf(subject{param: number, link: link{stamp: param.Pos()}}), stamp: hiddenStamp}
		in.env = in.env.set(hidden.cell, &Value{Nil: NilUnseen, Origins: []*Origin{origin}})
		in.frame.subjects = append(in.frame.subjects, subject{number, hidden})
		switch {
		case !isCode:
			v.alias = &hidden
		case genkit.IsStatusName(t):
			v.probe = newProbe(param.Pos(), []link{hidden}, statusCases(AnyStatus)...)
		case strings.Contains(strings.ToLower(param.Name()), "code") || strings.Contains(strings.ToLower(param.Name()), "status") || in.frame.Count == 1:
			v.probe = newProbe(param.Pos(), []link{hidden}, httpCases()...)
		}
	}
	return v
}

// isCodeType reports whether t can hold a status or an HTTP code.
func isCodeType(t types.Type) bool {
	return t != nil && (genkit.IsStatusName(t) || types.Identical(t, types.Typ[types.Int]))
}
