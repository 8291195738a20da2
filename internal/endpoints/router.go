package endpoints

import (
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A router is one of any style, or a group of one.
type router struct {
	style   style
	isEcho5 bool
	at      token.Pos
	// top is the router of a group, and prefix all that the group adds to a path.
	top    *router
	prefix string
	// uses is the middleware so far. The routes of a group are kept by its top.
	uses         []use
	routes       []*route
	byPath       map[string][]*route
	errorHandler value
}

// A use is middleware for the paths below a prefix.
type use struct {
	prefix  string
	handler value
}

// A route has its middleware first, and its handler last. An empty method stands for any.
type route struct {
	method, path string
	handlers     []value
	// isMount is whether the path is a prefix of those in the handler.
	isMount bool
	at      token.Pos
}

func (l *library) newRouter(key any, r router) *router {
	if l.routers[key] == nil {
		if r.top == nil {
			r.top, r.byPath = &r, map[string][]*route{}
		}
		l.routers[key], l.routerList = &r, append(l.routerList, &r)
	}
	return l.routers[key]
}

func (l *library) defaultMux() *router { return l.newRouter(serveMux, router{style: serveMux}) }

// routerOf returns the router that a value of type t is. One that is not known has a prefix that is not either.
func (c call) routerOf(a *atom, t types.Type) *router {
	if r, ok := a.Object.(*router); ok {
		return r
	}
	r := router{style: routerStyle(t), at: c.At, isEcho5: strings.HasPrefix(typeName(t), echo5)}
	if styleOf(t, topRouters...) == noStyle {
		r.prefix = Hole
	}
	return c.l.newRouter([2]any{a, typeName(t)}, r)
}

// routerCall evaluates the functions that make routers, add routes and start servers. For any other it returns nil.
func (c call) routerCall() (outcomes []outcome) {
	receiver := receiverType(c.Func)
	switch {
	case c.Func == nil:
	case routerStyle(receiver) != noStyle:
		outcomes = []outcome{}
		for _, a := range c.Args[0] {
			own := c.routerOf(a, receiver).call(c, a)
			if own == nil {
				return nil
			}
			outcomes = append(outcomes, own...)
		}
	case c.fullName() == "net/http.Handle" || c.fullName() == "net/http.HandleFunc":
		c.l.defaultMux().handle(c, c.operands())
		return c.Return()
	case c.name() == "ServeHTTP" && c.Args[0].Has(machine.Func):
		return append([]outcome{}, c.Run(c.Path, c.Args[0], c.Args[1:]...)...)
	case startsServer(c.Func) && receiver == nil:
		c.l.serve(c.Args[slices.IndexFunc(c.operands(), func(x operand) bool { return isHandlerType(x.typ) })])
	case receiver == nil && routerStyle(c.resultType()) != noStyle && styles[c.Func.Pkg().Path()] != noStyle:
		return c.Return(c.Object(c.construct()))
	default:
		c.noteForeignRoute()
		return c.collectedCall()
	}
	return outcomes
}

func (c call) construct() *router {
	r := c.l.newRouter(c.Site, router{style: routerStyle(c.resultType()), at: c.At, isEcho5: c.Func.Pkg().Path() == echo5})
	if c.name() == "Default" {
		r.use("", c.newWrapper(c.Func.Pkg().Scope().Lookup("Recovery").(*types.Func)))
	}
	for _, config := range c.operands() {
		fields := gotype.Struct(config.typ)
		for i := 0; fields != nil && i < fields.NumFields(); i++ {
			if strings.HasSuffix(fields.Field(i).Name(), "ErrorHandler") {
				r.errorHandler = config.Filter(func(a *atom) bool { return a.Kind != machine.Zero }).Map(func(a *atom) value { return c.part(a, i) })
			}
		}
	}
	return r
}

// noteForeignRoute lists a handler that is given, with a path, to a router that has no model.
func (c call) noteForeignRoute() {
	operands := c.operands()
	handler := slices.IndexFunc(operands, func(x operand) bool { return isHandlerType(x.typ) && x.typ != receiverType(c.Func) })
	pattern := slices.IndexFunc(operands, func(x operand) bool {
		return isString(x.typ) && slices.ContainsFunc(x.value, func(a *atom) bool { return strings.Contains(a.Text, "/") })
	})
	if pattern >= 0 && handler > pattern && !isHandlerType(c.resultType()) && receiverType(c.Func) != nil {
		c.l.newRouter(noStyle, router{style: chi, prefix: Hole}).handle(c, []operand{operands[pattern], operands[handler]})
	}
}

var httpMethods = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "CONNECT", "TRACE"}

// call evaluates the methods of a router.
func (r *router) call(c call, _ *atom) []outcome {
	operands := c.operands()[1:]
	switch name := c.name(); {
	case name == "ServeHTTP":
		return c.dispatch(r)
	case name == "DefaultHTTPErrorHandler":
		return c.pathsOnly(c.answerError(r, c.Args[1]))
	case name == "Handler" && len(operands) == 0:
	case slices.Contains(httpMethods, strings.ToUpper(name)):
		r.handle(c, append([]operand{{c.Text(strings.ToUpper(name)), types.Typ[types.String]}}, operands...))
	case slices.Contains([]string{"Handle", "HandleFunc", "Any", "All", "Method", "MethodFunc", "Add", "Match", "Mount"}, name):
		r.handle(c, operands)
	case slices.Contains([]string{"Static", "StaticFS", "StaticFile", "StaticFileFS", "File", "FileFS"}, name):
		if !strings.Contains(name, "File") {
			operands[0].value = c.Concat(operands[0].value, c.Text("/*"))
		}
		r.handle(c, []operand{{c.Text("GET"), types.Typ[types.String]}, operands[0], {c.newWrapper(c.Func), nil}})
	case name == "Use" || name == "Pre":
		r.useAll(c, operands)
	case name == "With" || name == "Group" || name == "Route" || name == "Host":
		return c.Return(r.group(c, operands))
	default:
		return nil
	}
	if routerStyle(c.resultType()) == noStyle && c.name() != "Handler" {
		return []outcome{c.results(c.Path, c.Unknown(machine.Elsewhere), c.Nil())}
	}
	return c.Return(c.Object(r))
}

// split divides operands into the texts at their start, and the rest.
func (c call) split(operands []operand) (texts [][]string, rest []operand) {
	for len(operands) > 0 {
		x := operands[0]
		if len(x.value) > 0 && x.value[0].Kind == machine.Boxed && gotype.IsText(x.value[0].Type) {
			x = operand{c.Unbox(x.value, x.value[0].Type), x.value[0].Type}
		}
		if !gotype.IsText(x.typ) {
			break
		}
		if !isString(x.typ) {
			elements, _ := c.Elements(x.value)
			x.value = machine.Union(elements...)
		}
		var options []string
		for _, a := range c.AsText(x.value) {
			options = appendNew(options, a.Text)
		}
		texts, operands = append(texts, options), operands[1:]
	}
	return texts, operands
}

// handle adds routes. The operands are a pattern, or a method and a path, and then handlers.
func (r *router) handle(c call, operands []operand) {
	c.Touch()
	texts, rest := c.split(operands)
	if len(texts) == 0 || len(rest) == 0 {
		return
	}
	if r.style == echo {
		rest = append(rest[1:], rest[0]) // its middleware comes after the handler
	}
	methods := []string{""}
	if len(texts) > 1 {
		methods = texts[0]
	}
	for _, method := range methods {
		for _, pattern := range texts[len(texts)-1] {
			added := &route{method: method, path: pattern, isMount: c.name() == "Mount" || c.name() == "Use", at: c.At}
			if words := strings.Fields(pattern); len(words) == 2 && r.style <= chi {
				added.method, added.path = words[0], words[1]
			}
			added.path = r.join(added.path)
			for _, u := range r.middleware() {
				if isBelow(added.path, u.prefix) {
					added.handlers = append(added.handlers, u.handler)
				}
			}
			for _, x := range rest {
				added.handlers = append(added.handlers, x.value)
			}
			r.top.add(added)
		}
	}
}

// add leaves out a route that the same call has added before.
func (r *router) add(added *route) {
	if !slices.ContainsFunc(r.byPath[added.path], func(old *route) bool {
		return old.method == added.method && old.at == added.at && slices.Equal(old.handlers[len(old.handlers)-1], added.handlers[len(added.handlers)-1])
	}) {
		r.routes, r.byPath[added.path] = append(r.routes, added), append(r.byPath[added.path], added)
	}
}

// middleware returns what applies to a route that is added now. That of echo's top applies to all, whenever it is added.
func (r *router) middleware() []use {
	switch {
	case r.style == fiber:
		return r.top.uses
	case r.style == echo && r.top == r:
		return nil
	}
	return r.uses
}

func isBelow(path, prefix string) bool {
	return strings.HasPrefix(path, strings.TrimSuffix(prefix, "/"))
}

func (r *router) use(prefix string, handler value) {
	if r.style == fiber {
		r, prefix = r.top, r.join(prefix)
	}
	if !slices.ContainsFunc(r.uses, func(u use) bool { return u.prefix == prefix && slices.Equal(u.handler, handler) }) {
		r.uses = append(r.uses, use{prefix, handler})
	}
}

// useAll adds middleware. With fiber a prefix may come first, and an app may be mounted so.
func (r *router) useAll(c call, operands []operand) {
	texts, rest := c.split(operands)
	prefixes := append(texts, []string{""})[0]
	for _, prefix := range prefixes {
		for _, x := range rest {
			if isRouter := slices.ContainsFunc(x.value, func(a *atom) bool { _, ok := a.Object.(*router); return ok }); isRouter {
				r.handle(c, []operand{{c.Text(prefix), types.Typ[types.String]}, x})
			} else {
				r.use(prefix, x.value)
			}
		}
	}
}

// group returns the groups that a call makes. Its operands may be a prefix, and middleware or a function that fills the group.
func (r *router) group(c call, operands []operand) (groups value) {
	texts, rest := c.split(operands)
	for _, prefix := range append(texts, []string{""})[0] {
		if c.name() == "Host" {
			prefix = ""
		}
		g := c.l.newRouter([3]any{c.Site, r, prefix}, router{style: r.style, at: c.At, top: r.top, prefix: r.join(prefix)})
		if g.uses = slices.Clone(r.middleware()); r.style == fiber {
			g.uses = nil
		}
		for _, x := range rest {
			if signature := gotype.Signature(x.typ); signature != nil && signature.Params().Len() == 1 && routerStyle(signature.Params().At(0).Type()) != noStyle {
				c.Signature = signature
				c.Run(c.Path, x.NotNil(), c.Object(g))
			} else if !isString(x.typ) {
				g.use("", x.value)
			}
		}
		groups = machine.Union(groups, c.Object(g))
	}
	return groups
}

// join returns the whole path of one below the router.
func (r *router) join(relative string) string {
	whole := r.prefix + relative
	switch {
	case r.style == serveMux:
		return whole
	case r.style != echo && r.prefix != "":
		whole = cleanPath(r.prefix + "/" + relative)
		if r.style == gin && strings.HasSuffix(relative, "/") && whole != "/" {
			whole += "/"
		}
	}
	if whole != "" && !strings.HasPrefix(whole, "/") && !strings.HasPrefix(whole, Hole) {
		return "/" + whole
	}
	return whole
}

func cleanPath(text string) string {
	return strings.Replace(path.Clean(text), "/"+Hole+"/", Hole+"/", 1)
}
