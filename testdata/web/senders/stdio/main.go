// This serves MCP only to the process that has started it.
package main

import (
	"context"
	"log"

	"example.com/web/kitchen"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func cook(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return mcp.NewToolResultErrorFromErr("sorry", kitchen.Cook()), nil
}

func main() {
	s := server.NewMCPServer("kitchen", "1")
	s.AddTool(mcp.NewTool("cook"), cook)
	log.Fatal(server.ServeStdio(s))
}
