package endpoints

import (
	"go/types"
	"net/http"
	"strings"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// isBuffered reports whether the response is sent only at the end, so that a later one replaces it.
func (x exchange) isBuffered() bool {
	return x.chain != nil && x.chain.router.style == fiber && !x.streams
}

// frameworkCall evaluates the methods of a context that do more than write. For any other function it returns nil.
func (c call) frameworkCall(x exchange) (outcomes []outcome) {
	done := func(paths []machine.Path, result, err value) []outcome {
		for _, path := range paths {
			outcomes = append(outcomes, c.results(path, result, err))
		}
		return outcomes
	}
	s, name := styleOf(receiverType(c.Func), "Context", "Ctx", "DefaultCtx", "ResponseWriter", "Redirect"), c.name()
	switch {
	case name == "Next" && x.chain != nil:
		return c.next()
	case s == fiber && name == "Method":
		return c.Return(c.Object(method{x.visit.visitID}))
	case s == gin && name == "Written":
		return c.Return(c.Bool(x.stage != open))
	case s == gin && name == "IsAborted":
		return c.Return(c.Bool(x.next == aborted))
	case s == gin && name == "Error":
		x.hasCollected = true
		return c.on(x).Return(c.collect(c.Args[1]))
	case s == gin && strings.HasPrefix(name, "Abort"):
		x.next, x.hasCollected = aborted, x.hasCollected || name == "AbortWithError"
		c.Exchange = x
		paths, result := c.answer(x, c.operands(), 0), c.Nil()
		if name == "AbortWithError" {
			result = c.collect(c.Args[2])
		} else if paths == nil {
			paths = []machine.Path{c.Path}
		}
		return done(paths, result, result)
	case s == gin && (strings.HasPrefix(name, "Bind") || name == "MustBindWith"):
		c.fillPointers(machine.Elsewhere)
		done([]machine.Path{c.Path}, nil, c.Nil())
		c.collect(c.foreignErrors())
		x.next, x.hasCollected = aborted, true
		return done(c.on(x).setCode(x, c.Int(http.StatusBadRequest), true), nil, c.foreignErrors())
	case s == echo && name == "Bind":
		c.fillPointers(machine.Elsewhere)
		t := c.Func.Pkg().Scope().Lookup("HTTPError").Type()
		return c.Return(machine.Union(c.Nil(), c.newHTTPError(t, c.Int(http.StatusBadRequest), c.Text(Hole)), c.newHTTPError(t, c.Int(http.StatusUnsupportedMediaType), c.Text(""))))
	case s == echo && name == "Error" && x.chain != nil:
		return done(c.handleError(x.chain.router, c.Args[1]), nil, nil)
	case s == fiber && name == "BodyParser":
		c.fillPointers(machine.Elsewhere)
		unfit := c.newHTTPError(c.Func.Pkg().Scope().Lookup("Error").Type(), c.Int(http.StatusUnprocessableEntity), c.Text(""))
		return c.Return(machine.Union(c.Nil(), c.foreignErrors(), unfit))
	case s == fiber && name == "SendStatus":
		return done(c.respond(c.Args[1], c.statusText(c.Args[1])), nil, c.Nil())
	case styleOf(receiverType(c.Func), "Redirect") == fiber && name != "Status":
		return done([]machine.Path{c.Path}, c.writer(), c.Nil())
	case s == fiber && name == "Redirect":
		code := c.Int(http.StatusSeeOther)
		if operands := c.operands(); len(operands) > 1 {
			code = append([]operand{{value: c.Int(http.StatusFound)}}, operands[2:]...)[len(operands)-2].value
		}
		return done(c.setCode(x, code, false), c.writer(), c.Nil())
	case s == fiber && name == "DefaultErrorHandler" || c.model.Has(models.AnswersErrors) && c.model.Role == models.Respond && len(c.Args) == 2:
		return done(c.answerError(&router{style: fiber}, c.Args[1]), nil, c.Nil())
	case c.fullName() == "github.com/go-chi/render.Render":
		for _, renderer := range c.Args[2] {
			if method := c.Method(renderer, nil, "Render"); method != nil {
				for _, o := range c.Run(c.Path, method, renderer.Parts[0], c.Args[0], c.Args[1]) {
					c.Path = o.Path
					done(c.respond(nil, c.body(value{renderer}, renderer.Type, true)), nil, c.Nil())
				}
			}
		}
	}
	return outcomes
}

// collect adds errors to those of gin's context, and returns them as gin's.
func (c call) collect(errs value) value {
	collected := errs.NotNil().Map(func(a *atom) value {
		return c.errorText(value{a}).Map(func(text *atom) value {
			return c.New(machine.Traits{Kind: machine.Object, Object: failure{}, Text: text.Text, From: machine.Elsewhere, At: a.At}, value{a})
		})
	})
	if len(collected) > 0 {
		c.Store(c.l.collected(c.writer()[0], true), c.Bag(collected))
	}
	return collected
}

const collectedErrors = "Errors"

// collected returns a pointer to the errors of gin's context, for a path that has some or for one that has none.
func (l *library) collected(context *atom, hasAny bool) value {
	l.Touch()
	return l.Variable([2]any{context, hasAny}, types.NewSlice(errorType), nil)
}

// collectedCall evaluates the methods of gin's list of errors. For any other function it returns nil.
func (c call) collectedCall() []outcome {
	switch {
	case styleOf(receiverType(c.Func), "errorMsgs") != gin:
	case c.name() == "Last":
		if elements, _ := c.Elements(c.Args[0]); len(elements) > 0 {
			return c.Return(elements[len(elements)-1])
		}
		return c.Return(c.Nil())
	case c.name() == "ByType":
		return c.Return(c.Args[0])
	}
	return nil
}
