package lsp

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// A stream answers a malformed message with an error, and reads on. The library's
// Conn would end there, and at any notification that fails, so the server has its own loop.
type stream struct {
	jsonrpc2.Stream
	pipe *pipe
	// asked counts our requests, which gives each its ID.
	asked *atomic.Int64
}

func newStream(in io.Reader, out io.Writer) stream {
	p := &pipe{Writer: out, in: bufio.NewReader(in)}
	return stream{jsonrpc2.NewStream(p), p, new(atomic.Int64)}
}

func (s stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, size, err := s.Stream.Read(ctx)
		if errors.Is(err, jsonrpc2.ErrInvalidHeader) {
			s.pipe.lost = true
			err = jsonrpc2.NewError(jsonrpc2.ParseError, "a message must start with a Content-Length header")
		}
		if _, malformed := errors.AsType[*jsonrpc2.Error](err); !malformed {
			return message, size, err
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err)); err != nil {
			return nil, 0, err
		}
	}
}

// The methods that send drop their errors: an editor that no longer reads has
// gone, and the input ends too.

func (s stream) send(message jsonrpc2.Message) { _, _ = s.Write(context.Background(), message) }

func (s stream) notify(method string, params any) {
	encoded, _ := protocol.Marshal(params) // the protocol's own types always encode
	s.send(jsonrpc2.NewNotification(method, encoded))
}

// ask sends a request whose answer is not awaited.
func (s stream) ask(method string, params any) {
	encoded, _ := protocol.Marshal(params)
	s.send(jsonrpc2.NewCall(jsonrpc2.NewNumberID(s.asked.Add(1)), method, encoded))
}

func (s stream) reply(id jsonrpc2.ID, result any, err error) {
	var encoded []byte
	switch {
	case errors.Is(err, context.Canceled):
		err = protocol.ErrRequestCancelled
	case err == nil:
		encoded, err = protocol.Marshal(result)
	}
	s.send(jsonrpc2.NewResponse(id, encoded, err))
}

// A pipe gives the library one line at a time, so that it has not read ahead when a header fails.
type pipe struct {
	io.Writer
	in *bufio.Reader
	// lost is set while the start of the next message is unknown.
	lost bool
}

const headerStart = "Content-Length:"

func (p *pipe) Read(into []byte) (int, error) {
	for p.lost {
		next, err := p.in.Peek(len(headerStart))
		if err != nil {
			return 0, err
		}
		if p.lost = !bytes.EqualFold(next, []byte(headerStart)); p.lost {
			_, _ = p.in.Discard(1) // it is buffered
		}
	}
	if _, err := p.in.Peek(1); err != nil {
		return 0, err
	}
	buffered, _ := p.in.Peek(min(len(into), p.in.Buffered()))
	if end := bytes.IndexByte(buffered, '\n'); end >= 0 {
		buffered = buffered[:end+1]
	}
	return p.in.Discard(copy(into, buffered))
}

// Close leaves the input and output to their owner.
func (*pipe) Close() error { return nil }

func decode[T any](data []byte) (*T, error) {
	value := new(T)
	if err := protocol.Unmarshal(data, value); err != nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "invalid parameters: %v", err)
	}
	return value, nil
}
