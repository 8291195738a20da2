// Package local has a server of its own, on standard output alone.
package local

import (
	"context"

	"example.com/web/kitchen"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func Serve() error {
	s := server.NewMCPServer("pantry", "1")
	s.AddTool(mcp.NewTool("cook"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultErrorFromErr("sorry", kitchen.Cook()), nil
	})
	return server.ServeStdio(s)
}
