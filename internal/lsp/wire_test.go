package lsp_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/statuslint/statuslint/internal/lsp/lsptest"
)

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func request(method, params string) string {
	return frame(fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params))
}

func notification(method, params string) string {
	return frame(fmt.Sprintf(`{"jsonrpc":"2.0","method":%q,"params":%s}`, method, params))
}

const success jsonrpc2.Code = 0

// nextAnswer skips notifications, and returns the code of the next response.
func nextAnswer(p project, stream jsonrpc2.Stream) jsonrpc2.Code {
	p.Helper()
	for {
		message, _, err := stream.Read(p.ctx)
		p.must(err)
		if response, ok := message.(*jsonrpc2.Response); ok {
			if failure, failed := errors.AsType[*jsonrpc2.Error](response.Err()); failed {
				return failure.Code
			}
			return success
		}
	}
}

func TestMalformedMessagesNeverEndTheServer(t *testing.T) {
	p := newProject(t, nil)
	cmd := p.command("lsp")
	pipes, err := lsptest.Pipes(cmd)
	p.must(err)
	stream := jsonrpc2.NewStream(pipes)

	document := fmt.Sprintf(`"textDocument":{"uri":%q,"version":1,"text":"package api\n"}`, p.uri(apiFile))
	change := func(from, to int) string {
		return notification("textDocument/didChange", fmt.Sprintf(
			`{%s,"contentChanges":[{"text":"","range":{"start":{"line":%d,"character":99},"end":{"line":%d,"character":0}}}]}`, document, from, to))
	}
	actions := request("textDocument/codeAction", "{"+document+"}")
	for _, c := range []struct {
		send string
		want jsonrpc2.Code
	}{
		{actions, jsonrpc2.ServerNotInitialized},
		{request("initialize", `{"capabilities":7}`), jsonrpc2.InvalidParams},
		{request("initialize", `{"capabilities":{}}`), success},
		{request("initialize", `{"capabilities":{}}`), jsonrpc2.InvalidRequest},
		{frame(`{"jsonrpc":`), jsonrpc2.ParseError},
		{frame("\xff\x00"), jsonrpc2.ParseError},
		{frame(`[]`), jsonrpc2.InvalidRequest},
		{frame(`{"id":1,"method":"shutdown"}`), jsonrpc2.InvalidRequest},
		{frame(`{"jsonrpc":"2.0","id":1,"method":5}`), jsonrpc2.InvalidRequest},
		{"Content-Length: many\r\n\r\n{}", jsonrpc2.ParseError},
		{actions, success},
		{"hello\n", jsonrpc2.ParseError},
		{frame(""), jsonrpc2.ParseError},
		{request("no/such/method", `{}`), jsonrpc2.MethodNotFound},
		{request("textDocument/codeAction", `{"range":"all"}`), jsonrpc2.InvalidParams},
		{request("textDocument/codeAction", `{}`), jsonrpc2.InvalidParams},
		{request("textDocument/codeAction", `{"textDocument":{"uri":"untitled:1"}}`), success},
		{request("codeAction/resolve", `{"title":"t"}`), jsonrpc2.InvalidParams},
		{request("codeAction/resolve", `{"title":"t","data":[]}`), jsonrpc2.InvalidParams},
		{request("workspace/executeCommand", `{"command":"statuslint.apply"}`), jsonrpc2.InvalidParams},
		{request("workspace/executeCommand", `{"command":"statuslint.apply","arguments":[7]}`), jsonrpc2.InvalidParams},
		{request("workspace/executeCommand", `{"command":"other","arguments":[{"URI":"file:///a.go"}]}`), jsonrpc2.InvalidParams},
		{notification("no/such/method", `{}`) + notification("$/cancelRequest", `{"id":{}}`) + actions, success},
		{notification("textDocument/didOpen", `[1]`) + notification("textDocument/didClose", `{}`) + change(0, 1) + actions, success},
		{notification("textDocument/didOpen", "{"+document+"}") + change(1, 0) + change(50, 60) + change(-1, 0) + actions, success},
		{request("shutdown", "null"), success},
		{actions, jsonrpc2.InvalidRequest},
	} {
		_, err := io.WriteString(pipes, c.send)
		p.must(err)
		p.equal("the answer to "+c.send, nextAnswer(p, stream), c.want)
	}
	_, err = io.WriteString(pipes, notification("exit", "null"))
	p.must(errors.Join(err, cmd.Wait()))
}

func TestWaitingRequestsGiveWay(t *testing.T) {
	p := newProject(t, nil)
	document := fmt.Sprintf(`"textDocument":{"uri":%q,"version":1,"text":%q}`, p.uri(apiFile), api)
	for interruption, want := range map[string]jsonrpc2.Code{
		notification("$/cancelRequest", `{"id":1}`):                                             protocol.CodeRequestCancelled,
		notification("textDocument/didChange", "{"+document+`,"contentChanges":[{"text":""}]}`): protocol.CodeContentModified,
	} {
		cmd := p.command("lsp")
		cmd.Env = append(cmd.Env, "STATUSLINT_CACHE="+t.TempDir()) // so that the first round takes long
		pipes, err := lsptest.Pipes(cmd)
		p.must(err)
		_, err = io.WriteString(pipes, request("initialize", "{}")+notification("textDocument/didOpen", "{"+document+"}")+
			request("textDocument/codeAction", "{"+document+"}")+interruption)
		p.must(err)
		stream := jsonrpc2.NewStream(pipes)
		p.equal("the answers", []jsonrpc2.Code{nextAnswer(p, stream), nextAnswer(p, stream)}, []jsonrpc2.Code{success, want})
		p.must(pipes.Close())
		_ = cmd.Wait() // it was not shut down
	}
}

func TestExitCodes(t *testing.T) {
	p := newProject(t, nil)
	start, shutdown, exit := request("initialize", "{}"), request("shutdown", "null"), notification("exit", "null")
	for input, want := range map[string]int{start + shutdown + exit: 0, start + shutdown: 0, start + exit: 1, "": 1, start + shutdown[:30]: 2} {
		cmd := p.command("lsp")
		cmd.Stdin = strings.NewReader(input)
		_ = cmd.Run() // the exit code tells
		p.equal("the exit code after "+input, cmd.ProcessState.ExitCode(), want)
	}
}

func TestTheProtocolsFlagsAreAccepted(t *testing.T) {
	e := newProject(t, nil).start(capable, "--stdio", "--clientProcessId=1")
	e.open(apiFile)
	e.expect(apiFile, flattened)
}
