package endpoints

import (
	"go/types"
	"slices"
	"strings"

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
