package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// A phase is how far the conversation with the editor has come.
type phase int

const (
	starting phase = iota
	running
	shutDown
)

func (s *server) currentPhase() phase {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.phase
}

// listen takes the editor's messages in order, until it says exit or the input ends.
func (s *server) listen() error {
	for {
		message, _, err := s.stream.Read(s.ctx)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("cannot read the editor's message: %w", err)
		}
		switch message := message.(type) {
		case *jsonrpc2.Call:
			if err := s.answer(message); err != nil {
				s.stream.reply(message.ID(), nil, err)
			}
		case *jsonrpc2.Notification:
			if message.Method() == protocol.MethodExit {
				return nil
			}
			if err := s.heed(message); err != nil {
				s.log(fmt.Errorf("%s: %w", message.Method(), err))
			}
		}
	}
}

// answer replies to a request, now or later, unless it returns an error.
func (s *server) answer(call *jsonrpc2.Call) error {
	switch method, now := call.Method(), s.currentPhase(); {
	case now == starting && method == protocol.MethodInitialize:
		params, err := decode[protocol.InitializeParams](call.Params())
		if err == nil {
			s.stream.reply(call.ID(), s.initialize(params), nil)
		}
		return err
	case now == starting:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case now == shutDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	case method == protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been initialized already")
	case method == protocol.MethodShutdown:
		s.shutdown()
		s.stream.reply(call.ID(), nil, nil)
		return nil
	case method == protocol.MethodTextDocumentCodeAction:
		return answerLater(s, call, s.codeActions)
	case method == protocol.MethodTextDocumentHover:
		return answerLater(s, call, s.hover)
	case method == protocol.MethodCodeActionResolve:
		return answerLater(s, call, s.resolveAction)
	case method == protocol.MethodWorkspaceExecuteCommand:
		return answerLater(s, call, s.executeCommand)
	}
	return jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "statuslint has no method %q", call.Method())
}

// answerLater lets the server read on while it answers. The request is about the text of the present round.
func answerLater[Params, Result any](s *server, call *jsonrpc2.Call, answer func(context.Context, *round, *Params) (Result, error)) error {
	params, err := decode[Params](call.Params())
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(s.ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	id, r := call.ID(), s.round
	s.pending[id] = cancel
	try := func() (_ Result, err error) {
		defer survive(&err)
		return answer(ctx, r, params)
	}
	go func() {
		result, err := try()
		s.endRequest(id)
		s.stream.reply(id, result, err)
	}()
	return nil
}

// endRequest cancels the work on a request, if there is any.
func (s *server) endRequest(id jsonrpc2.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.pending[id]; cancel != nil {
		cancel()
		delete(s.pending, id)
	}
}

func (s *server) cancelRequest(params *protocol.CancelParams) error {
	switch id := params.ID.(type) {
	case protocol.Integer:
		s.endRequest(jsonrpc2.NewNumberID(int64(id)))
	case protocol.String:
		s.endRequest(jsonrpc2.NewStringID(string(id)))
	}
	return nil
}

// heed acts on a notification. The protocol has it drop those that it does not know, or that come at the wrong time.
func (s *server) heed(n *jsonrpc2.Notification) (err error) {
	defer survive(&err)
	if s.currentPhase() != running {
		return nil
	}
	switch n.Method() {
	case protocol.MethodInitialized:
		s.watchFiles()
	case protocol.MethodCancelRequest:
		return withParams(n, s.cancelRequest)
	case protocol.MethodTextDocumentDidOpen:
		return withParams(n, s.open)
	case protocol.MethodTextDocumentDidChange:
		return withParams(n, s.change)
	case protocol.MethodTextDocumentDidClose:
		return withParams(n, s.close)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
		s.lookAgain()
	}
	return nil
}

func withParams[Params any](n *jsonrpc2.Notification, act func(*Params) error) error {
	params, err := decode[Params](n.Params())
	if err != nil {
		return err
	}
	return act(params)
}

// survive, when deferred, turns a panic into an error.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = bug(cause)
	}
}

func bug(cause any) error {
	return jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error: %v; this is a bug in statuslint, please report it", cause)
}
