package lsp_test

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"github.com/statuslint/statuslint/internal/lsp/lsptest"
)

var fileURI = regexp.MustCompile(`file:[^"]*`)

// This test reads the wire itself, since the protocol's types would spell each URI anew.
func TestTheEditorGetsItsOwnSpellingBack(t *testing.T) {
	for _, capabilities := range []string{capable, plain, commanding} {
		p := newProject(t, files{"other/other.go": strings.Replace(store, "package store", "package other", 1)})
		root := strings.NewReplacer("file:///", "file:/", "%C3%A9", "%c3%a9").Replace(string(p.uri(".")))
		edited, open, closed := root+"/api/%61pi.go", root+"/%73tore/store.go", root+"/other/other.go"
		text := strings.Replace(api, "\n)", "\n\t\"example.com/current/other\"\n)", 1) + "func Other() error { return fmt.Errorf(\"%v\", other.Find()) }\n"

		cmd := p.command("lsp")
		pipes, err := lsptest.Pipes(cmd)
		p.must(err)
		stream, said := jsonrpc2.NewStream(pipes), ""
		ask := func(messages string) []byte {
			_, err := io.WriteString(pipes, messages)
			p.must(err)
			for {
				message, _, err := stream.Read(p.ctx)
				p.must(err)
				switch message := message.(type) {
				case *jsonrpc2.Notification:
					said += string(message.Params())
				case *jsonrpc2.Call:
					said += string(message.Params())
				case *jsonrpc2.Response:
					p.must(message.Err())
					said += string(message.Result())
					return message.Result()
				}
			}
		}
		didOpen := func(uri, text string) string {
			return notification("textDocument/didOpen", fmt.Sprintf(`{"textDocument":{"uri":%q,"version":1,"text":%q}}`, uri, text))
		}

		ask(request("initialize", `{"capabilities":`+capabilities+`}`))
		var actions []json.RawMessage
		p.must(json.Unmarshal(ask(didOpen(open, store)+didOpen(edited, text)+request("textDocument/codeAction",
			fmt.Sprintf(`{"textDocument":{"uri":%q},"range":{"start":{"line":0,"character":0},"end":{"line":99,"character":0}}}`, edited))), &actions))
		method := "codeAction/resolve"
		if capabilities == commanding {
			method = "workspace/executeCommand"
		}
		for _, action := range actions {
			ask(request(method, string(action)))
		}
		ask(notification("textDocument/didClose", fmt.Sprintf(`{"textDocument":{"uri":%q}}`, edited)) + request("shutdown", "null"))
		p.must(pipes.Close())
		p.must(cmd.Wait())

		p.equal("the number of actions", len(actions), 4)
		p.equal("the URIs", slices.Compact(slices.Sorted(slices.Values(fileURI.FindAllString(said, -1)))), []string{open, edited, closed})
	}
}
