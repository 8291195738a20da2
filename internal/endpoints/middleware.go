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

const chiMiddleware = "github.com/go-chi/chi/middleware github.com/go-chi/chi/v5/middleware"

// middleware lists what the middleware of libraries answers of its own accord. A * stands for any characters.
// The first row that matches counts. Any other middleware may answer anything.
var middleware = []struct {
	packages, names string
	codes           []int
	recovers        bool
}{
	{packages: chiMiddleware + " github.com/gin-gonic/gin github.com/labstack/echo/v?/middleware", names: "Recoverer Recovery RecoveryWithWriter Recover RecoverWithConfig", recovers: true},
	{packages: "github.com/gofiber/fiber/v?/middleware/recover", names: "New", recovers: true},
	{packages: chiMiddleware + " github.com/gin-gonic/gin github.com/labstack/echo/v?/middleware", names: "BasicAuth*", codes: []int{401}},
	{packages: "github.com/gofiber/fiber/v?/middleware/*auth", names: "New", codes: []int{401}},
	{packages: chiMiddleware, names: "Timeout", codes: []int{504}},
	{packages: chiMiddleware, names: "AllowContent*", codes: []int{415}},
	{packages: chiMiddleware + " github.com/go-chi/httprate", names: "Throttle* Limit*", codes: []int{429}},
	{packages: "github.com/labstack/echo/v?/middleware github.com/gofiber/fiber/v?/middleware/limiter", names: "RateLimiter New", codes: []int{429}},
	{packages: "github.com/labstack/echo/v?/middleware", names: "KeyAuth", codes: []int{400, 401}},
	{packages: "github.com/labstack/echo/v?/middleware", names: "BodyLimit*", codes: []int{413}},
	{packages: "github.com/gin-contrib/cors", names: "New Default", codes: []int{403}},
	{packages: "net/http", names: "TimeoutHandler", codes: []int{503}},
	{packages: "net/http", names: "Handler", codes: []int{403}}, // of a CrossOriginProtection
	{packages: "net/http", names: "NotFoundHandler", codes: []int{404}},
	{packages: "net/http", names: "StripPrefix MaxBytesHandler"},
	{
		packages: chiMiddleware + " github.com/gin-gonic/gin github.com/labstack/echo/v? github.com/labstack/echo/v?/middleware",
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

// A wrapper is a library's middleware or handler. Its part is the handler inside it, if it has one yet.
type wrapper struct {
	// row is one more than that in [middleware], or 0.
	row int
	// strips is what http.StripPrefix cuts from the path.
	strips string
}

func (c call) newWrapper(fn *types.Func, inner ...value) value {
	return c.New(machine.Traits{Kind: machine.Object, Object: wrapper{row: middlewareOf(fn) + 1}, At: c.At}, inner...)
}

// wrapsHandler returns the result of a foreign call that makes a handler or middleware, or nil.
func (c call) wrapsHandler() value {
	t := c.resultType()
	if signature := gotype.Signature(t); signature != nil && signature.Params().Len() == 1 && isHandlerType(signature.Params().At(0).Type()) {
		return c.newWrapper(c.Func)
	} else if !isHandlerType(t) || gotype.Element(t) != nil {
		return nil
	}
	var inner []value
	for _, x := range c.operands() {
		if isHandlerType(x.typ) && x.typ != receiverType(c.Func) && !models.HasRole(x.typ, models.Exchange) {
			inner = []value{x.value}
		}
	}
	w := c.newWrapper(c.Func, inner...)
	if c.fullName() != "net/http.StripPrefix" {
		return w
	}
	return c.AsText(c.Args[0]).Map(func(prefix *atom) value {
		return c.With(w[0], func(t *machine.Traits) { t.Object = wrapper{middlewareOf(c.Func) + 1, prefix.Text} })
	})
}

// call wraps a handler, or serves a request.
func (w wrapper) call(c call, a *atom) (outcomes []outcome) {
	if isHandlerType(c.resultType()) && c.Func == nil && len(c.Args) == 1 {
		return c.Return(c.New(a.Traits, c.Args[0]))
	}
	x, ok := c.exchange()
	if !ok || c.Func != nil && c.name() != "ServeHTTP" {
		return nil
	}
	codes, recovers := c.Unknown(machine.Elsewhere), false
	if w.row > 0 {
		codes, recovers = nil, middleware[w.row-1].recovers
		for _, code := range middleware[w.row-1].codes {
			codes = machine.Union(codes, c.Int(code))
		}
	}
	if a.At.IsValid() {
		c.At = a.At
	}
	outcomes = []outcome{}
	if codes != nil {
		refused := x
		refused.next = aborted
		for _, o := range c.on(refused).pathsOnly(c.on(refused).respond(codes, c.Text(Hole))) {
			outcomes = addOutcome(outcomes, o.Path, c.Nil())
		}
	}
	var ended []outcome
	if x.stripped += cleanPrefix(w.strips); len(a.Parts) > 0 && a.Kind == machine.Object {
		ended = c.on(x).handle(a.Parts[0])
	} else if x.chain != nil && (x.chain.router.style == gin || x.chain.router.style == fiber) && x.next < len(x.chain.handlers) {
		ended = c.next()
	}
	for _, o := range ended {
		if c.Path = o.Path; !o.Panics() || !recovers {
			outcomes = addOutcome(outcomes, o.Path, o.Results[0])
			continue
		}
		c.Path = o.Recovered()
		for _, path := range c.respond(c.Int(http.StatusInternalServerError), c.Text(Hole)) {
			outcomes = addOutcome(outcomes, path, c.Nil())
		}
	}
	return outcomes
}
