// This serves MCP on standard output and over the network.
package main

import (
	"context"
	"log"

	"example.com/web/kitchen"
	"example.com/web/senders/network/local"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func cook(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return mcp.NewToolResultErrorFromErr("sorry", kitchen.Cook()), nil // want `non-public text`
}

func main() {
	s := server.NewMCPServer("kitchen", "1")
	s.AddTool(mcp.NewTool("cook"), cook)
	go server.ServeStdio(s)
	go local.Serve()
	log.Fatal(server.NewSSEServer(s).Start("localhost:8080"))
}
