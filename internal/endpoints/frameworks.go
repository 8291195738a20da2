package endpoints

import (
	"go/types"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

const (
	echo5  = "github.com/labstack/echo/v5"
	fiber3 = "github.com/gofiber/fiber/v3"
)

// A style is a family of routers.
type style uint8

const (
	noStyle style = iota
	serveMux
	chi
	gin
	echo
	fiber
)

var styles = map[string]style{
	"net/http": serveMux, "github.com/go-chi/chi": chi, "github.com/go-chi/chi/v5": chi, "github.com/gin-gonic/gin": gin,
	"github.com/labstack/echo/v4": echo, echo5: echo, "github.com/gofiber/fiber/v2": fiber, fiber3: fiber,
}

// styleOf returns that of a type with one of some names.
func styleOf(t types.Type, names ...string) style {
	if named := gotype.Named(t); named != nil && named.Obj().Pkg() != nil && slices.Contains(names, named.Obj().Name()) {
		return styles[named.Obj().Pkg().Path()]
	}
	return noStyle
}

// topRouters are the types that never have a prefix.
var topRouters = []string{"ServeMux", "Mux", "Engine", "Echo", "App"}

func routerStyle(t types.Type) style {
	return styleOf(t, append(topRouters, "Router", "RouterGroup", "IRouter", "IRoutes", "Group")...)
}

// isHandlerType reports whether a value of a type serves requests. A list counts as its elements.
func isHandlerType(t types.Type) bool {
	if element := gotype.Element(t); element != nil {
		t = element
	}
	if signature := gotype.Signature(t); signature != nil {
		return signature.Params().Len() > 0 && models.AnswersClients(signature.Params().At(0).Type())
	}
	return t != nil && gotype.HasMethod(t, "ServeHTTP")
}

// startsServer reports whether a function serves the handler or the router that it is given, or the default one.
func startsServer(fn *types.Func) bool {
	return fn.Pkg() != nil && fn.Pkg().Path() == "net/http" && (strings.HasPrefix(fn.Name(), "ListenAndServe") || fn.Name() == "Serve" || fn.Name() == "ServeTLS")
}

func isHTTPErrorType(t types.Type) bool {
	return styleOf(t, "HTTPError") == echo || styleOf(t, "Error") == fiber
}

// httpErrorVariable returns the code and the message of a variable such as echo.ErrNotFound, or 0.
func httpErrorVariable(v *types.Var) (code int, message string) {
	if s := styles[v.Pkg().Path()]; s == echo || s == fiber {
		for code := 400; code < 600; code++ {
			name := strings.NewReplacer(" ", "", "-", "", "I'm a", "").Replace(http.StatusText(code))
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
			if r.style == fiber {
				body = c.errorText(value{err})
			}
			answer(err, code, body)
		}
		if body := c.statusText(c.Int(http.StatusInternalServerError)); verdict != machine.Yes {
			if r.style == fiber {
				body = c.errorText(value{err})
			}
			answer(err, c.Int(http.StatusInternalServerError), body)
		}
	}
	return paths
}

// middleware lists what the middleware of libraries answers of its own accord. A * stands for any characters.
// The first row that matches counts. Any other middleware may answer anything.
var middleware = []struct {
	packages, names string
	codes           []int
	recovers        bool
}{
	{packages: "github.com/go-chi/chi/middleware github.com/go-chi/chi/v5/middleware github.com/gin-gonic/gin github.com/labstack/echo/v?/middleware", names: "Recoverer Recovery RecoveryWithWriter Recover RecoverWithConfig", recovers: true},
	{packages: "github.com/gofiber/fiber/v?/middleware/recover", names: "New", recovers: true},
	{packages: "github.com/go-chi/chi/middleware github.com/go-chi/chi/v5/middleware github.com/gin-gonic/gin github.com/labstack/echo/v?/middleware", names: "BasicAuth*", codes: []int{401}},
	{packages: "github.com/gofiber/fiber/v?/middleware/*auth", names: "New", codes: []int{401}},
	{packages: "github.com/go-chi/chi/middleware github.com/go-chi/chi/v5/middleware", names: "Timeout", codes: []int{504}},
	{packages: "github.com/go-chi/chi/middleware github.com/go-chi/chi/v5/middleware", names: "AllowContent*", codes: []int{415}},
	{packages: "github.com/go-chi/chi/middleware github.com/go-chi/chi/v5/middleware github.com/go-chi/httprate", names: "Throttle* Limit*", codes: []int{429}},
	{packages: "github.com/labstack/echo/v?/middleware github.com/gofiber/fiber/v?/middleware/limiter", names: "RateLimiter New", codes: []int{429}},
	{packages: "github.com/labstack/echo/v?/middleware", names: "KeyAuth", codes: []int{400, 401}},
	{packages: "github.com/labstack/echo/v?/middleware", names: "BodyLimit*", codes: []int{413}},
	{packages: "github.com/gin-contrib/cors", names: "New Default", codes: []int{403}},
	{packages: "net/http", names: "TimeoutHandler", codes: []int{503}},
	{packages: "net/http", names: "Handler", codes: []int{403}}, // of a CrossOriginProtection
	{packages: "net/http", names: "NotFoundHandler", codes: []int{404}},
	{packages: "net/http", names: "StripPrefix MaxBytesHandler"},
	{
		packages: "github.com/go-chi/chi/middleware github.com/go-chi/chi/v5/middleware github.com/gin-gonic/gin github.com/labstack/echo/v? github.com/labstack/echo/v?/middleware",
		names:    "Logger* RequestLogger* RequestID* RealIP Compress Gzip* CORS* Secure* NoCache SetHeader WithValue RequestSize CleanPath StripSlashes Heartbeat URLFormat GetHead WrapH WrapF WrapHandler",
	},
	{
		packages: `github.com/go-chi/cors github.com/rs/cors golang.org/x/net/http2/h2c github.com/gin-contrib/gzip github.com/gin-contrib/requestid
			go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp go.opentelemetry.io/contrib/instrumentation/github.com/*/*/otel*
			github.com/gofiber/fiber/v?/middleware/logger github.com/gofiber/fiber/v?/middleware/requestid github.com/gofiber/fiber/v?/middleware/cors
			github.com/gofiber/fiber/v?/middleware/compress github.com/gofiber/fiber/v?/middleware/helmet github.com/gofiber/fiber/v?/middleware/favicon
			github.com/gofiber/fiber/v?/middleware/adaptor`,
		names: "*",
	},
}

// middlewareOf returns the row of a function, or -1.
func middlewareOf(fn *types.Func) int {
	matches := func(patterns, name string) bool {
		return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool { ok, _ := path.Match(pattern, name); return ok })
	}
	for i, row := range middleware {
		if fn != nil && fn.Pkg() != nil && matches(row.packages, fn.Pkg().Path()) && matches(row.names, fn.Name()) {
			return i
		}
	}
	return -1
}
