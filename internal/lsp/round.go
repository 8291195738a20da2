package lsp

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/statuslint/statuslint/internal/load"
)

// A round lints the modules of the open files, as those were when it began.
type round struct {
	buffers map[string]buffer
	// edited is the path of the file whose change began the round, or "".
	edited string
	cancel context.CancelFunc

	// done is closed when the round has ended. The fields below may be read from then on.
	done chan struct{}
	// complete is whether it was not cancelled.
	complete bool
	// modules holds those that have open files, by folder. Each round hands them on to the next.
	modules map[string]*module
	// analyses holds that of each buffer's module, by the buffer's path.
	analyses map[string]*analysis
}

// restart cancels the present round and begins another. The caller holds s.mu.
func (s *server) restart(edited string) {
	ctx, cancel := context.WithCancel(s.ctx)
	previous := s.round
	r := &round{
		buffers: map[string]buffer{}, edited: edited, cancel: cancel, done: make(chan struct{}),
		modules: map[string]*module{}, analyses: map[string]*analysis{},
	}
	for path, d := range s.documents {
		r.buffers[path] = d.buffer
	}
	s.round = r
	if previous != nil {
		previous.cancel()
	}
	go func() {
		defer close(r.done)
		defer cancel()
		if previous != nil {
			<-previous.done
			r.modules = previous.modules
		}
		s.run(ctx, r)
		r.complete = ctx.Err() == nil
	}()
}

func (s *server) run(ctx context.Context, r *round) {
	if ctx.Err() != nil {
		return
	}
	// Each module sees all buffers, since it may import another's packages.
	overlay, byModule := load.Overlay{}, map[string][]buffer{}
	for path, b := range r.buffers {
		dir := ownModule(filepath.Dir(path))
		if byModule[dir] = append(byModule[dir], b); dir != "" {
			overlay[path] = b.content
		}
	}
	s.publish(r, byModule[""], &analysis{result: new(load.Result)})
	delete(byModule, "")
	maps.DeleteFunc(r.modules, func(dir string, _ *module) bool { return byModule[dir] == nil })

	// The module in which the user types goes first.
	dirs := slices.Sorted(maps.Keys(byModule))
	if i := slices.Index(dirs, ownModule(filepath.Dir(r.edited))); i > 0 {
		dirs[0], dirs[i] = dirs[i], dirs[0]
	}
	for _, dir := range dirs {
		if r.modules[dir] == nil {
			r.modules[dir] = &module{dir: dir, session: load.NewSession()}
		}
		a, err := s.analyse(ctx, r.modules[dir], overlay)
		if ctx.Err() != nil {
			return
		}
		s.tellTrouble(r.modules[dir], a, err)
		for _, b := range byModule[dir] {
			r.analyses[b.path] = a
		}
		s.publish(r, byModule[dir], a)
	}
}

// await waits for the analysis of a file as it was when a round began.
// There is none if the file is not open, or its module cannot be linted.
func (s *server) await(ctx context.Context, r *round, file uri.URI) (buffer, *analysis, error) {
	if file == "" {
		return buffer{}, nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, "the request names no document")
	}
	b, isOpen := r.buffers[pathOf(file)]
	if !isOpen {
		return b, nil, nil
	}
	for ; r.buffers[b.path] == b; r = s.newestRound() {
		select {
		case <-r.done:
		case <-ctx.Done():
			return b, nil, ctx.Err()
		}
		if r.complete {
			return b, r.analyses[b.path], nil
		}
	}
	return b, nil, protocol.ErrContentModified
}

func (s *server) newestRound() *round {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.round
}
