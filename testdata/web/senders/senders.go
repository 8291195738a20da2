// Package senders answers over websockets and MCP.
package senders

import (
	"context"
	"time"

	"example.com/web/kitchen"
	coder "github.com/coder/websocket"
	coderjson "github.com/coder/websocket/wsjson"
	gorilla "github.com/gorilla/websocket"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	nhooyr "nhooyr.io/websocket"
	nhooyrjson "nhooyr.io/websocket/wsjson"
)

type frame struct{ Text, cause string }

type session struct{ conn *gorilla.Conn }

func (s session) say(text string) { s.conn.WriteJSON(frame{Text: text}) }

var gorillaSenders = map[string]func(*gorilla.Conn){
	"leaksMessage":  func(c *gorilla.Conn) { c.WriteMessage(gorilla.TextMessage, []byte(kitchen.Cook().Error())) }, // want `non-public text`
	"leaksJSON":     func(c *gorilla.Conn) { c.WriteJSON(frame{Text: kitchen.Cook().Error()}) },                    // want `non-public text`
	"leaksFunction": func(c *gorilla.Conn) { gorilla.WriteJSON(c, frame{Text: kitchen.Cook().Error()}) },           // want `non-public text`
	"leaksHelper":   func(c *gorilla.Conn) { session{c}.say(kitchen.Cook().Error()) },                              // want `non-public text`
	"leaksClose": func(c *gorilla.Conn) {
		reason := gorilla.FormatCloseMessage(gorilla.CloseInternalServerErr, kitchen.Cook().Error())
		c.WriteControl(gorilla.CloseMessage, reason, time.Time{}) // want `non-public text`
	},
	"leavesOut": func(c *gorilla.Conn) { c.WriteJSON(frame{cause: kitchen.Cook().Error()}) },
	"public":    func(c *gorilla.Conn) { session{c}.say(kitchen.Find().Error()) },
}

var coderSenders = map[string]func(context.Context, *coder.Conn){
	"leaksWrite": func(ctx context.Context, c *coder.Conn) {
		c.Write(ctx, coder.MessageText, []byte(kitchen.Cook().Error())) // want `non-public text`
	},
	"leaksJSON":  func(ctx context.Context, c *coder.Conn) { coderjson.Write(ctx, c, frame{Text: kitchen.Cook().Error()}) }, // want `non-public text`
	"leaksClose": func(ctx context.Context, c *coder.Conn) { c.Close(coder.StatusInternalError, kitchen.Cook().Error()) },   // want `non-public text`
	"leavesOut": func(ctx context.Context, c *coder.Conn) {
		coderjson.Write(ctx, c, frame{cause: kitchen.Cook().Error()})
	},
	"public": func(ctx context.Context, c *coder.Conn) { c.Close(coder.StatusInternalError, kitchen.Find().Error()) },
}

var nhooyrSenders = map[string]func(context.Context, *nhooyr.Conn){
	"leaksWrite": func(ctx context.Context, c *nhooyr.Conn) {
		c.Write(ctx, nhooyr.MessageText, []byte(kitchen.Cook().Error())) // want `non-public text`
	},
	"leaksJSON": func(ctx context.Context, c *nhooyr.Conn) {
		nhooyrjson.Write(ctx, c, frame{Text: kitchen.Cook().Error()}) // want `non-public text`
	},
	"leaksClose": func(ctx context.Context, c *nhooyr.Conn) { c.Close(nhooyr.StatusInternalError, kitchen.Cook().Error()) }, // want `non-public text`
	"leavesOut": func(ctx context.Context, c *nhooyr.Conn) {
		nhooyrjson.Write(ctx, c, frame{cause: kitchen.Cook().Error()})
	},
	"public": func(ctx context.Context, c *nhooyr.Conn) { c.Close(nhooyr.StatusInternalError, kitchen.Find().Error()) },
}

var tools = map[string]server.ToolHandlerFunc{
	"leaksError": func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultError(kitchen.Cook().Error()), nil // want `non-public text`
	},
	"leaksFromErr": func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultErrorFromErr("sorry", kitchen.Cook()), nil // want `non-public text`
	},
	"leaksErrorf": func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultErrorf("sorry: %v", kitchen.Cook()), nil // want `non-public text`
	},
	"leaksText": func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText(kitchen.Cook().Error()), nil // want `non-public text`
	},
	"leaksReturned": func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return nil, kitchen.Cook() // want `non-public text`
	},
	"returnsPublic": func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return nil, kitchen.Find()
	},
	"namesType": func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultErrorf("sorry: %T", kitchen.Cook()), nil
	},
	"public": func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultErrorFromErr("sorry", kitchen.Find()), nil
	},
}
