package lsp

import (
	"fmt"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// A buffer is an open Go file as it was at one time.
type buffer struct {
	*text
	// uri is spelt as the editor did, which may know the file by no other spelling.
	uri     uri.URI
	path    string
	version int32
}

// A document is an open Go file.
type document struct {
	buffer
	// diagnostics are the last findings, moved with the text since.
	diagnostics []protocol.Diagnostic
	// sent is what the editor was last told, if anything.
	sent *protocol.PublishDiagnosticsParams
}

// pathOf returns "" for anything but a Go file on disk, such as a buffer that has no name yet.
func pathOf(u uri.URI) string {
	u, err := uri.Parse(string(u))
	if err != nil || !u.IsFile() || filepath.Ext(u.FsPath()) != ".go" {
		return ""
	}
	return filepath.Clean(u.FsPath())
}

// uriOf names a file that is not open. The folders that it shares with b are spelt as in b's URI.
func (b buffer) uriOf(path string) uri.URI {
	ours := uri.File(path)
	dir, spelt := strings.Split(string(uri.File(b.path)), "/"), strings.Split(string(b.uri), "/")
	for up := 1; up < min(len(dir), len(spelt)); up++ {
		if rest, ok := strings.CutPrefix(string(ours), strings.Join(dir[:len(dir)-up], "/")+"/"); ok {
			if theirs := uri.URI(strings.Join(spelt[:len(spelt)-up], "/") + "/" + rest); pathOf(theirs) == path {
				return theirs
			}
		}
	}
	return ours
}

// openParams are those of didOpen. The protocol's own type would spell the URI anew.
type openParams struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int32  `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
}

func (s *server) open(params *openParams) error {
	item := params.TextDocument
	path := pathOf(uri.URI(item.URI))
	if path == "" {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.documents[path] = &document{buffer: buffer{newText(item.Text), uri.URI(item.URI), path, item.Version}}
	s.restart("")
	return nil
}

func (s *server) change(params *protocol.DidChangeTextDocumentParams) error {
	path := pathOf(params.TextDocument.URI)
	if path == "" {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.documents[path]
	if d == nil {
		return fmt.Errorf("%s is not open", path)
	}
	defer s.restart(path)
	d.version = params.TextDocument.Version
	for _, event := range params.ContentChanges {
		r, err := d.revise(event)
		if err != nil {
			return err
		}
		d.text = r.after
		for _, other := range s.documents {
			other.moveDiagnostics(d, r)
		}
	}
	return nil
}

func (t *text) revise(event protocol.TextDocumentContentChangeEvent) (revision, error) {
	switch event := event.(type) {
	case *protocol.TextDocumentContentChangeWholeDocument:
		return t.replace(0, len(t.content), event.Text), nil
	case *protocol.TextDocumentContentChangePartial:
		if start, end := t.offset(event.Range.Start), t.offset(event.Range.End); start <= end {
			return t.replace(start, end, event.Text), nil
		}
	}
	return revision{}, fmt.Errorf("the change %v has no valid range", event)
}

func (s *server) close(params *protocol.DidCloseTextDocumentParams) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.documents[pathOf(params.TextDocument.URI)]
	if d == nil {
		return nil
	}
	delete(s.documents, d.path)
	s.restart("")
	s.stream.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: d.uri, Diagnostics: []protocol.Diagnostic{}})
	return nil
}
