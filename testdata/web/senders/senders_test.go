package senders

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/web/kitchen"
	coder "github.com/coder/websocket"
	gorilla "github.com/gorilla/websocket"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	nhooyr "nhooyr.io/websocket"
)

// expect checks that a client has read what the name of its sender says.
func expect(t *testing.T, name, read string) {
	t.Helper()
	if strings.Contains(read, kitchen.Secret) != strings.HasPrefix(name, "leaks") {
		t.Errorf("%s: got %s", name, read)
	}
}

// firstMessage is that which a handler sends over a websocket, or else its reason for closing.
func firstMessage(t *testing.T, handler http.HandlerFunc) string {
	s := httptest.NewServer(handler)
	defer s.Close()
	conn, _, err := new(gorilla.Dialer).Dial("ws"+strings.TrimPrefix(s.URL, "http"), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_, message, err := conn.ReadMessage()
	return fmt.Sprint(string(message), err)
}

func TestWebsockets(t *testing.T) {
	for name, send := range gorillaSenders {
		expect(t, name, firstMessage(t, func(w http.ResponseWriter, r *http.Request) {
			conn, _ := new(gorilla.Upgrader).Upgrade(w, r, nil)
			defer conn.Close()
			send(conn)
		}))
	}
	for name, send := range coderSenders {
		expect(t, name, firstMessage(t, func(w http.ResponseWriter, r *http.Request) {
			conn, _ := coder.Accept(w, r, nil)
			defer conn.CloseNow()
			send(r.Context(), conn)
		}))
	}
	for name, send := range nhooyrSenders {
		expect(t, name, firstMessage(t, func(w http.ResponseWriter, r *http.Request) {
			conn, _ := nhooyr.Accept(w, r, nil)
			defer conn.CloseNow()
			send(r.Context(), conn)
		}))
	}
}

func TestMCP(t *testing.T) {
	s := server.NewMCPServer("kitchen", "1")
	for name, tool := range tools {
		s.AddTool(mcp.NewTool(name), tool)
		answer, _ := json.Marshal(s.HandleMessage(t.Context(), fmt.Appendf(nil, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q}}`, name)))
		expect(t, name, string(answer))
	}
}
