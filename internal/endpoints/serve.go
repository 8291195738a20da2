package endpoints

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
)

// handle hands the request to a handler of any style. An outcome has the error that it returns, if any.
func (c call) handle(handler value) (outcomes []outcome) {
	x, _ := c.exchange()
	w, r := c.writer(), c.Object(request{x.visit.visitID})
	c.Signature, c.Func, c.Args = handlerSignature, nil, nil
	for _, a := range handler {
		var ended []outcome
		switch method := c.Method(a, nil, "ServeHTTP"); {
		case method != nil:
			ended = c.Run(c.Path, method, a.Parts[0], w, r)
		case a.Kind == machine.Boxed:
			ended = c.handle(a.Parts[0])
		case a.Kind == machine.Zero && len(handler) > 1:
		case a.Kind == machine.Func:
			ended = c.Run(c.Path, value{a}, []value{w, r}[:min(2, a.Func.Signature.Params().Len())]...)
		default:
			if top, isRouter := a.Object.(*router); isRouter {
				ended = c.dispatch(top.top)
			} else if object, ok := a.Object.(callable); ok {
				ended = object.call(c, a)
			} else {
				ended = wrapper{}.call(c, a)
			}
		}
		for _, o := range ended {
			outcomes = addOutcome(outcomes, o.Path, append(slices.Clip(o.Results), c.Nil())[0])
		}
	}
	return outcomes
}

var handlerSignature = types.NewSignatureType(nil, nil, nil, nil, types.NewTuple(types.NewParam(token.NoPos, nil, "", errorType)), false)

// addOutcome adds that of a handler, or widens one with the same response.
func addOutcome(outcomes []outcome, path machine.Path, err value) []outcome {
	for i, o := range outcomes {
		if o.Exchange == path.Exchange && o.Panics() == path.Panics() {
			outcomes[i].Results = []value{machine.Union(o.Results[0], err)}
			return outcomes
		}
	}
	path.Failure = nil
	return append(outcomes, outcome{Path: path, Results: []value{err}})
}

// pathsOnly returns the outcomes of a call that gives no error.
func (c call) pathsOnly(paths []machine.Path) []outcome {
	outcomes := []outcome{}
	for _, path := range paths {
		outcomes = append(outcomes, outcome{Path: path, Results: []value{c.Nil()}})
	}
	return outcomes
}

// dispatch hands the request to a router. If the visit has no route for that, it notes the router, and the path ends.
func (c call) dispatch(r *router) []outcome {
	x, ok := c.exchange()
	at := mount{r, x.stripped}
	if x.mounted != "" && (r.style == chi || r.style == fiber) {
		at.prefix = x.mounted
	}
	switch {
	case !ok:
		return nil
	case x.depth == len(x.visit.hops):
		x.visit.mounts = appendNew(x.visit.mounts, at)
		return []outcome{}
	case x.visit.hops[x.depth].mount != at:
		return []outcome{}
	}
	outer, rt := x, x.visit.hops[x.depth].route
	x.depth, x.chain, x.next = x.depth+1, x.visit.chainOf(x.depth), 0
	if rt.isMount {
		x.mounted = at.prefix + cleanPrefix(rt.path)
	}
	c.Exchange, c.At = x, rt.at
	var ended []outcome
	if r.style == gin || r.style == fiber {
		ended = c.next()
	} else {
		ended = c.handle(c.wrapped(x.chain.handlers))
	}
	// An app of fiber that is mounted, and has no error handler of its own, leaves its errors to the one above.
	handlesErrors := r.style == echo || r.style == fiber && (outer.mounted == "" || r.errorHandler.Has(machine.Func))
	outcomes := []outcome{}
	leave := func(path machine.Path, err value) {
		x := path.Exchange.(exchange)
		x.depth, x.stripped, x.mounted, x.chain, x.next = outer.depth, outer.stripped, outer.mounted, outer.chain, outer.next
		path.Exchange = x
		outcomes = addOutcome(outcomes, path, err)
	}
	for _, o := range ended {
		errs := o.Results[0].NotNil()
		if !handlesErrors || len(errs) == 0 {
			leave(o.Path, o.Results[0])
			continue
		}
		if c.Path = o.Path; o.Results[0].Has(machine.Zero) {
			leave(o.Path, c.Nil())
		}
		for _, path := range c.handleError(r, errs) {
			leave(path, c.Nil())
		}
	}
	return outcomes
}

// wrapped returns the last of some values inside the others, which are functions from a handler to a handler.
func (c call) wrapped(handlers []value) value {
	handler := handlers[len(handlers)-1]
	for _, middleware := range slices.Backward(handlers[:len(handlers)-1]) {
		handler = middleware.NotNil().Map(func(a *atom) (all value) {
			if w, isWrapper := a.Object.(wrapper); isWrapper || a.Kind != machine.Func {
				return c.Object(w, handler)
			}
			for _, o := range c.Run(c.Path, value{a}, handler) {
				all = machine.Union(append(o.Results, all)...)
			}
			return all
		})
	}
	return handler
}

// A chain is the handlers of a route.
type chain struct {
	router   *router
	handlers []value
}

// aborted is the index in a chain after gin's Abort.
const aborted = 1 << 20

// next runs the rest of gin's chain, or the next handler of fiber's.
func (c call) next() (outcomes []outcome) {
	x, _ := c.exchange()
	if x.next >= len(x.chain.handlers) {
		return c.Return(c.Nil())
	}
	handler := x.chain.handlers[x.next]
	x.next++
	ended := c.on(x).handle(handler)
	if x.chain.router.style == fiber {
		return append([]outcome{}, ended...)
	}
	outcomes = []outcome{}
	for _, o := range ended {
		rest := []outcome{o}
		if c.Path = o.Path; !o.Panics() {
			rest = c.next()
		}
		for _, o := range rest {
			outcomes = addOutcome(outcomes, o.Path, c.Nil())
		}
	}
	return outcomes
}
