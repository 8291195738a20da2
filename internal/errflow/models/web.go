package models

import (
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

const (
	gin   = "github.com/gin-gonic/gin"
	fiber = "github.com/gofiber/fiber/v2 github.com/gofiber/fiber/v3"
	huma  = "github.com/danielgtaylor/huma/v2"
)

// webFrameworks answer clients through the methods of a context, or with errors of their own.
var webFrameworks = []library{
	{
		packages: gin,
		functions: []row{
			{"Context.String Context.Data Context.Render", Respond, TakesCode},
			{"Context.SSEvent", Respond, 0},
			{"Context.Negotiate", Respond, TakesCode | Encodes},
			{"Context.HTML", Respond, TakesCode | Renders},
			{"Context.*JSON Context.JSONP Context.XML Context.YAML Context.TOML", NoRole, Encodes},
			{`Context.JSON Context.IndentedJSON Context.PureJSON Context.SecureJSON Context.AsciiJSON Context.JSONP
				Context.AbortWithStatus*JSON Context.XML Context.YAML Context.TOML`, Respond, TakesCode},
			{"Context.Status Context.AbortWithStatus Context.AbortWithError", NoRole, TakesCode},
			{"Context.Error Context.AbortWithError", CollectError, 0},
			{"errorMsgs.String errorMsgs.Errors errorMsgs.JSON Error.JSON", Print, 0},
			{"Context.Stream", StreamBody, 0},
			{"CustomRecovery CustomRecoveryWithWriter", HandlePanic, 0},
			{"Context.GetHeader", ReadHeader, 0},
		},
		types: map[string]TypeRole{"Context": Exchange},
	},
	{
		packages: "github.com/labstack/echo/v4 github.com/labstack/echo/v5",
		functions: []row{
			{"Context.String Context.HTML Context.*Blob Context.Stream", Respond, TakesCode},
			{"Context.JSON Context.JSONPretty Context.JSONP Context.XML Context.XMLPretty", Respond, TakesCode | Encodes},
			{"Context.Render", Respond, TakesCode | Renders},
			{"Context.NoContent", NoRole, TakesCode},
			{"NewHTTPError", Respond, TakesCode},
			{"Response.Write", Write, 0},
			{"Response.WriteHeader", NoRole, TakesCode},
			{"Response.Flush", Flush, 0},
			{"DefaultHTTPErrorHandler", ExposeErrors, 0},
		},
		types: map[string]TypeRole{"Context": Exchange, "HTTPError": Reply},
	},
	{
		packages: fiber,
		functions: []row{
			// v3 has each method on Ctx and on Res. AutoFormat, which v2 calls Format, prints a value unless the client asks for an encoding.
			{"*.Send *.SendString *.SendStream *.AutoFormat Ctx.Format *Res.Write *Res.WriteString *Res.Writef", Respond, 0},
			{"*Ctx.JSON *Ctx.JSONP *Ctx.XML *Res.JSON *Res.JSONP *Res.XML", Respond, Encodes},
			{"*Ctx.Render *Res.Render", Respond, Renders},
			{"Ctx.Write Ctx.WriteString Ctx.Writef", Write, 0},
			{"*Ctx.Status *Res.Status *.SendStatus", NoRole, TakesCode},
			{"*.SendStreamWriter", StreamBody, 0},
			{"DefaultErrorHandler", Respond, AnswersErrors},
			{"NewError NewErrorf", Respond, TakesCode},
			{"ErrorHandler", NoRole, AnswersErrors},
			{"Ctx.Get", ReadHeader, 0},
		},
		types: map[string]TypeRole{"Ctx": Exchange},
	},
	{packages: "github.com/valyala/fasthttp", functions: []row{{"*.SetBodyStreamWriter", StreamBody, 0}}},
	{
		packages: huma,
		functions: []row{
			{"Register Get Post Put Patch Delete", RegisterHandler, 0},
			{"Error[45][0-9][0-9]*", Respond, 0},
			{"Error500InternalServerError", NoRole, Answers500},
			{"NewError NewErrorWithContext WriteErr", Respond, TakesCode},
			{"NewError NewErrorWithContext", NoRole, AnswersErrors},
			{"Context.SetStatus", NoRole, TakesCode},
			{"Context.BodyWriter", WrapWriter, 0},
			{"Context.Header", ReadHeader, 0},
		},
		types: map[string]TypeRole{"Context": Exchange},
	},
	{packages: huma + "/sse", functions: []row{{"Sender.Data", Respond, Encodes}}},
}

// senders write to a client, and have no say in how a handler's error is answered.
var senders = []library{
	{
		packages: "github.com/go-chi/render",
		functions: []row{
			{"JSON XML Respond DefaultResponder Render RenderList", Respond, Encodes},
			{"PlainText HTML Data", Respond, 0},
			{"Status", NoRole, TakesCode},
		},
	},
	{
		packages: "github.com/gorilla/websocket",
		functions: []row{
			{"Conn.WriteMessage Conn.WriteControl", Respond, 0},
			{"Conn.WriteJSON WriteJSON", Respond, Encodes},
			{"FormatCloseMessage", Print, 0},
		},
	},
	{packages: "github.com/coder/websocket nhooyr.io/websocket", functions: []row{{"Conn.Write Conn.Close", Respond, 0}}},
	{packages: "github.com/coder/websocket/wsjson nhooyr.io/websocket/wsjson", functions: []row{{"Write", Respond, Encodes}}},
	{
		packages: "github.com/mark3labs/mcp-go/mcp",
		functions: []row{
			{"NewToolResultError NewToolResultErrorFromErr NewToolResultText", Respond, OverMCP},
			{"NewToolResultErrorf", Respond, OverMCP | TakesFormat},
		},
	},
	{
		packages:  "github.com/mark3labs/mcp-go/server",
		functions: []row{{"ServeStdio NewStdioServer", ServeStdio, 0}, {"NewSSEServer NewStreamableHTTPServer", ServeMCP, 0}},
	},
}

// OfVariable returns the model of a variable or field that holds a function.
func OfVariable(v *types.Var) Function {
	signature := gotype.Signature(v.Type())
	if signature == nil || librariesOf(v.Pkg()) == nil {
		return Function{}
	}
	return Of(types.NewFunc(v.Pos(), v.Pkg(), v.Name(), signature))
}

// IsModelled reports whether pkg is Genkit or another library that has a model.
func IsModelled(pkg *types.Package) bool { return IsFramework(pkg) || librariesOf(pkg) != nil }

// SendsErrorText reports whether a framework, unless told otherwise, answers with the text of the error that a handler returns.
func SendsErrorText(framework *types.Package) bool {
	return slices.ContainsFunc(librariesOf(framework), func(l *library) bool { return l.packages == fiber || l.packages == huma })
}

// RegistersHandlers reports whether a framework's handlers have the shape of a flow, and are known only by a [RegisterHandler].
func RegistersHandlers(framework *types.Package) bool { return framework.Path() == huma }

// IsAnswer reports whether such a framework encodes an error of type t, and so does not send its text.
func IsAnswer(t types.Type) bool { return t != nil && gotype.HasMethod(t, "GetStatus") }

// CollectedIn lists the fields in which a framework's [CollectError] keeps its error.
func CollectedIn(framework *types.Package) (fields []*types.Var) {
	for _, member := range [][2]string{{"Context", "Errors"}, {"Error", "Err"}} {
		if owner := framework.Scope().Lookup(member[0]); owner != nil {
			obj, _, _ := types.LookupFieldOrMethod(owner.Type(), true, nil, member[1])
			if field, ok := obj.(*types.Var); ok {
				fields = append(fields, field)
			}
		}
	}
	return fields
}
