// Package lsp is the language server. It shows the command's findings for the
// text in an editor, offers their fixes, and tells on hover what an error can carry.
//
// Every change starts a round (round.go), which lints the modules of all open
// files and cancels the round before. Requests are answered from the newest one.
package lsp

import (
	"context"
	"io"
	"slices"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/load"
	"github.com/statuslint/statuslint/internal/report"
)

const name = "statuslint"

// Options say how the server lints.
type Options struct {
	Version string
	// Prepare reads the settings and the baseline of the module in a folder. It
	// is called for every run, so that a change to them counts at once.
	Prepare func(moduleDir string) (Command, error)
}

// A Command is how the statuslint command lints one module.
type Command struct {
	Load load.Config
	// Context returns the context for the module's go commands.
	Context func(context.Context) context.Context
	// Wanted returns those of a run's findings that the command reports.
	Wanted func([]finding.Finding) []finding.Finding
}

type server struct {
	Options
	// ctx ends with the server.
	ctx    context.Context
	stream stream
	// editor is set by the first request.
	editor abilities

	mu    sync.Mutex
	phase phase
	// pending holds the means to cancel the requests that are being answered.
	pending map[jsonrpc2.ID]context.CancelFunc
	// documents holds the open Go files, by path.
	documents map[string]*document
	// round is the newest one.
	round *round
}

// abilities are the optional parts of the protocol that an editor knows.
type abilities struct {
	watchesFiles, knowsActions, appliesEdits, resolvesEdits, versionsEdits, showsMarkdown bool
}

// Serve talks to an editor until it says exit, closes the input, or ctx ends.
// It reports whether the editor asked it to shut down before that, as it should.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) (orderly bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{
		Options: options, ctx: ctx, stream: newStream(in, out),
		pending: map[jsonrpc2.ID]context.CancelFunc{}, documents: map[string]*document{},
	}
	s.restart("")
	ended := make(chan error, 1)
	go func() { ended <- s.listen() }()
	select {
	case err = <-ended:
	case <-ctx.Done():
	}
	cancel()
	<-s.newestRound().done // which ends its go command, and removes its temporary files
	return s.currentPhase() == shutDown, err
}

func (s *server) initialize(params *protocol.InitializeParams) *protocol.InitializeResult {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.phase, s.editor = running, abilitiesOf(params.Capabilities)
	result := &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: name, Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: protocol.PositionEncodingKindUTF16,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true),
			},
			HoverProvider: protocol.Boolean(true),
		},
	}
	switch offered := &result.Capabilities; {
	case s.editor.knowsActions:
		offered.CodeActionProvider = &protocol.CodeActionOptions{
			CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, fixAllKind}, ResolveProvider: new(true),
		}
	case s.editor.appliesEdits:
		offered.CodeActionProvider, offered.ExecuteCommandProvider.Commands = protocol.Boolean(true), []string{applyCommand}
	}
	return result
}

func abilitiesOf(c protocol.ClientCapabilities) abilities {
	workspace, document := orZero(c.Workspace), orZero(c.TextDocument)
	actions := orZero(document.CodeAction)
	return abilities{
		watchesFiles:  orZero(orZero(workspace.DidChangeWatchedFiles).DynamicRegistration),
		knowsActions:  actions.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil,
		appliesEdits:  orZero(workspace.ApplyEdit),
		versionsEdits: orZero(orZero(workspace.WorkspaceEdit).DocumentChanges),
		resolvesEdits: orZero(actions.DataSupport) && slices.Contains(actions.ResolveSupport.Properties, "edit"),
		showsMarkdown: slices.Contains(orZero(document.Hover).ContentFormat, protocol.MarkupKindMarkdown),
	}
}

// orZero reads an optional part of a message.
func orZero[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}

// watchedFiles can change the findings. A baseline may have any name, but is JSON.
var watchedFiles = []protocol.Pattern{"**/*.{go,json}", "**/go.{mod,sum,work}", "**/.statuslint.{yaml,yml}"}

// watchFiles asks to be told of changes on disk. Every round looks for them
// itself, so without this they only show later.
func (s *server) watchFiles() {
	if !s.editor.watchesFiles {
		return
	}
	var options protocol.DidChangeWatchedFilesRegistrationOptions
	for _, pattern := range watchedFiles {
		options.Watchers = append(options.Watchers, protocol.FileSystemWatcher{GlobPattern: pattern})
	}
	encoded, _ := protocol.Marshal(&options) // the protocol's own types always encode
	s.stream.ask(protocol.MethodClientRegisterCapability, &protocol.RegistrationParams{Registrations: []protocol.Registration{
		{ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: encoded},
	}})
}

func (s *server) lookAgain() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.restart("")
}

func (s *server) shutdown() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.phase = shutDown
	clear(s.documents)
	s.restart("")
}

// log writes to the editor's log.
func (s *server) log(err error) {
	s.stream.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeWarning, Message: report.Printable(err.Error())})
}

// show puts a message before the user.
func (s *server) show(message string) {
	s.stream.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: name + ": " + report.Printable(message)})
}
