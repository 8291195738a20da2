package endpoints

import (
	"go/types"
	"net/http"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// This file holds the errors of echo and fiber that have a code, and how these frameworks answer any error.

func isHTTPErrorType(t types.Type) bool {
	return styleOf(t, "HTTPError") == echo || styleOf(t, "Error") == fiber
}

// httpErrorVariable returns the code and the message of a variable such as echo.ErrNotFound, or 0.
func httpErrorVariable(v *types.Var) (code int, message string) {
	if s := styles[v.Pkg().Path()]; s == echo || s == fiber {
		asName := strings.NewReplacer(" ", "", "-", "", "I'm a", "")
		for code := 400; code < 600; code++ {
			name := asName.Replace(http.StatusText(code))
			if strings.EqualFold(v.Name(), "Err"+name) || v.Name() == "ErrStatus"+name {
				return code, http.StatusText(code)
			}
		}
	}
	return 0, ""
}

// httpErrorCall evaluates echo.NewHTTPError and fiber.NewError. For any other function it returns nil.
func (c call) httpErrorCall() value {
	if !isHTTPErrorType(c.resultType()) || !strings.HasPrefix(c.name(), "New") {
		return nil
	}
	message := c.Text("")
	if operands := c.operands(); c.name() == "NewErrorf" && len(operands) > 2 {
		message = c.Text(Hole)
	} else if len(operands) > 1 {
		message = c.printAll(operands[1:2])
	}
	return c.newHTTPError(c.resultType(), c.Args[0], message)
}

func (c call) newHTTPError(t types.Type, codes, messages value) value {
	return c.validCodes(codes).Map(func(code *atom) value {
		f, texts := failure{class: httpError, typ: gotype.Named(t).Origin()}, c.body(messages, types.Typ[types.String], true)
		if f.typ = c.l.pointerTo(f.typ); slices.Equal(texts, c.Text("")) {
			texts = c.statusText(value{code})
		}
		if code.Kind != machine.Int {
			f.statusFrom = max(code.From, machine.Elsewhere)
		}
		return c.fail(f, texts).Map(func(a *atom) value {
			return c.With(a, func(t *machine.Traits) { t.Int = code.Int })
		})
	})
}

// pointerTo returns the same pointer type each time.
func (l *library) pointerTo(t types.Type) types.Type {
	return l.Box(l.Nil(), types.NewPointer(t), 0)[0].Type
}

// codeOf returns the HTTP code of a framework's error.
func (l *library) codeOf(a *atom) value {
	if f, _ := failureOf(a); f.class == atRunTime {
		return l.Unknown(machine.RunTime)
	} else if f.class != httpError || f.statusFrom != 0 {
		return l.Unknown(max(f.statusFrom, machine.Elsewhere))
	}
	return l.New(machine.Traits{Kind: machine.Int, Int: a.Int, At: a.At})
}

// handleError answers what a handler of echo or fiber has returned.
func (c call) handleError(r *router, errs value) (paths []machine.Path) {
	c.Failure = errs
	custom := machine.Union(r.errorHandler, c.Load(c.Variable(member{c.Object(r)[0], "HTTPErrorHandler"}, errorType, nil))).NotNil()
	if custom = custom.Filter(func(a *atom) bool { return a.Kind == machine.Func || a.IsUnknown() }); len(custom) == 0 {
		return c.answerError(r, errs)
	}
	args := []value{c.writer(), errs}
	if r.style == echo && !r.isEcho5 {
		slices.Reverse(args)
	}
	for _, o := range c.Run(c.Path, custom, args...) {
		paths = addPath(paths, o.Path)
	}
	return paths
}

// answerError is the error handler that echo or fiber has by default.
func (c call) answerError(r *router, errs value) (paths []machine.Path) {
	answer := func(err *atom, code, body value) {
		if r.style == fiber {
			body = c.errorText(value{err})
		}
		c.Failure = value{err}
		for _, path := range c.respond(code, body) {
			paths = addPath(paths, path)
		}
	}
	hasCode := func(a *atom) machine.Verdict {
		f, _ := failureOf(a)
		if a.IsUnknown() {
			return machine.Maybe
		}
		return machine.VerdictOf(f.class == httpError || r.isEcho5 && c.Method(a, nil, "StatusCode") != nil)
	}
	for _, err := range errs.NotNil() {
		found, verdict := c.search(err, hasCode)
		if r.style == echo && !r.isEcho5 && hasCode(err) == machine.No {
			found, verdict = nil, machine.No // it does not unwrap
		}
		for _, a := range found {
			code, body := c.l.codeOf(a), c.l.messageOf(a)
			if a.Kind == machine.Boxed {
				code = c.callMethod(a, "StatusCode")
				body = c.statusText(code)
			}
			answer(err, code, body)
		}
		if code := c.Int(http.StatusInternalServerError); verdict != machine.Yes {
			answer(err, code, c.statusText(code))
		}
	}
	return paths
}
