// Package lsptest plays an editor to a language server in another process, for tests and the benchmark.
package lsptest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// An Editor is connected to one server. Its methods are for one goroutine.
type Editor struct {
	cmd      *exec.Cmd
	conn     jsonrpc2.Conn
	versions map[uri.URI]int32

	mu   sync.Mutex
	told Told
	// news holds a value once told has changed.
	news chan struct{}
}

// Told is what the server has said of its own accord.
type Told struct {
	// Diagnostics holds the latest of each file.
	Diagnostics   map[uri.URI]protocol.PublishDiagnosticsParams
	Shown, Logged []string
	Registrations []protocol.Registration
	// Edits are those that it asked the editor to apply.
	Edits []protocol.WorkspaceEdit
}

// Pipes starts a command, and returns its standard input and output as one.
func Pipes(cmd *exec.Cmd) (io.ReadWriteCloser, error) {
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.WriteCloser
	}{out, in}, cmd.Start()
}

// Start starts a server and initializes it.
func Start(ctx context.Context, cmd *exec.Cmd, capabilities protocol.ClientCapabilities) (*Editor, error) {
	pipes, err := Pipes(cmd)
	if err != nil {
		return nil, err
	}
	e := &Editor{cmd: cmd, conn: jsonrpc2.NewConn(jsonrpc2.NewStream(pipes)), versions: map[uri.URI]int32{}, news: make(chan struct{}, 1)}
	e.told.Diagnostics = map[uri.URI]protocol.PublishDiagnosticsParams{}
	e.conn.Go(ctx, e.listen)
	if err := e.Call(ctx, protocol.MethodInitialize, &protocol.InitializeParams{Capabilities: capabilities}, nil); err != nil {
		return nil, err
	}
	return e, e.Notify(ctx, protocol.MethodInitialized, &protocol.InitializedParams{})
}

func (e *Editor) listen(_ context.Context, request *jsonrpc2.Request) (result any, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	var message protocol.ShowMessageParams
	switch request.Method() {
	case protocol.MethodTextDocumentPublishDiagnostics:
		var params protocol.PublishDiagnosticsParams
		err = protocol.Unmarshal(request.Params(), &params)
		e.told.Diagnostics[params.URI] = params
	case protocol.MethodClientRegisterCapability:
		var params protocol.RegistrationParams
		err = protocol.Unmarshal(request.Params(), &params)
		e.told.Registrations = slices.Concat(e.told.Registrations, params.Registrations)
	case protocol.MethodWorkspaceApplyEdit:
		var params protocol.ApplyWorkspaceEditParams
		err = protocol.Unmarshal(request.Params(), &params)
		e.told.Edits, result = append(e.told.Edits, params.Edit), protocol.ApplyWorkspaceEditResult{Applied: true}
	case protocol.MethodWindowShowMessage:
		err = protocol.Unmarshal(request.Params(), &message)
		e.told.Shown = append(e.told.Shown, message.Message)
	case protocol.MethodWindowLogMessage:
		err = protocol.Unmarshal(request.Params(), &message)
		e.told.Logged = append(e.told.Logged, message.Message)
	}
	select {
	case e.news <- struct{}{}:
	default:
	}
	return result, err
}

// Call sends a request, and decodes its answer into result unless that is nil.
func (e *Editor) Call(ctx context.Context, method string, params, result any) error {
	encoded, err := protocol.Marshal(params)
	if err != nil {
		return err
	}
	var answer jsonrpc2.RawMessage
	if _, err := e.conn.Call(ctx, method, jsonrpc2.RawMessage(encoded), &answer); err != nil || result == nil || len(answer) == 0 {
		return err
	}
	return protocol.Unmarshal(answer, result)
}

// Notify sends a notification.
func (e *Editor) Notify(ctx context.Context, method string, params any) error {
	encoded, err := protocol.Marshal(params)
	if err != nil {
		return err
	}
	return e.conn.Notify(ctx, method, jsonrpc2.RawMessage(encoded))
}

// Open opens a file with the given text.
func (e *Editor) Open(ctx context.Context, path, text string) error {
	file := uri.File(path)
	e.versions[file]++
	return e.Notify(ctx, protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{
		TextDocument: protocol.TextDocumentItem{URI: file, LanguageID: "go", Version: e.versions[file], Text: text},
	})
}

// Change edits an open file.
func (e *Editor) Change(ctx context.Context, path string, changes ...protocol.TextDocumentContentChangeEvent) error {
	file := uri.File(path)
	e.versions[file]++
	params := &protocol.DidChangeTextDocumentParams{ContentChanges: changes}
	params.TextDocument.URI, params.TextDocument.Version = file, e.versions[file]
	return e.Notify(ctx, protocol.MethodTextDocumentDidChange, params)
}

// Await returns once what the server has told meets a condition.
func (e *Editor) Await(ctx context.Context, holds func(Told) bool) error {
	for {
		e.mu.Lock()
		done := holds(e.told)
		e.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-e.news:
		case <-e.conn.Done():
			return fmt.Errorf("the server has gone: %w", errors.Join(io.EOF, e.conn.Err()))
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Diagnostics waits for those of a file's present version.
func (e *Editor) Diagnostics(ctx context.Context, path string) (diagnostics []protocol.Diagnostic, err error) {
	file := uri.File(path)
	err = e.Await(ctx, func(told Told) bool {
		version, _ := told.Diagnostics[file].Version.Get()
		diagnostics = told.Diagnostics[file].Diagnostics
		return version == e.versions[file]
	})
	return diagnostics, err
}

// Quit shuts the server down, and fails unless it then exits with code 0.
func (e *Editor) Quit(ctx context.Context) error {
	_, err := e.conn.Call(ctx, protocol.MethodShutdown, nil, nil)
	if err = errors.Join(err, e.conn.Notify(ctx, protocol.MethodExit, nil)); err != nil {
		_ = e.cmd.Process.Kill() // it may have ended already
	}
	return errors.Join(err, e.cmd.Wait())
}
