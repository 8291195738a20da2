package lsp

import (
	"cmp"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/statuslint/statuslint/internal/finding"
)

// publish sends the diagnostics of a module's buffers, unless a later round has
// begun. The analysis is nil if the module could not be linted.
func (s *server) publish(r *round, buffers []buffer, a *analysis) {
	// While the file that is being typed in is broken, the whole program is not in
	// view, and the findings of other files would come and go with each keystroke.
	frozen := a == nil || r.edited != "" && a.failsToCompile(r.edited)
	fresh, sources := map[string][]protocol.Diagnostic{}, files(maps.Clone(r.buffers))
	for _, b := range buffers {
		if a != nil && !a.failsToCompile(b.path) {
			fresh[b.path] = sources.diagnostics(b.path, a.findings)
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.round != r {
		return
	}
	for _, b := range buffers {
		d := s.documents[b.path]
		if diagnostics, ok := fresh[b.path]; ok && (!frozen || d.sent == nil) {
			d.diagnostics = diagnostics
		}
		params := &protocol.PublishDiagnosticsParams{
			URI: d.uri, Version: protocol.NewOptional(d.version), Diagnostics: append([]protocol.Diagnostic{}, d.diagnostics...),
		}
		if !reflect.DeepEqual(params, d.sent) {
			d.sent = params
			s.stream.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
		}
	}
}

// files holds the buffers and, once asked for, other files as they are on disk.
type files map[string]buffer

// locate finds a place for a diagnostic of the buffer from.
func (f files) locate(from buffer, span finding.Span) protocol.Location {
	if _, known := f[span.File]; !known {
		content, _ := os.ReadFile(span.File) // without it the place is the file's start
		// An editor does not count a byte order mark as text.
		f[span.File] = buffer{text: newText(strings.TrimPrefix(string(content), "\uFEFF"))}
	}
	return protocol.Location{URI: cmp.Or(f[span.File].uri, from.uriOf(span.File)), Range: f[span.File].rangeOf(span)}
}

func (f files) diagnostics(path string, findings []finding.Finding) (diagnostics []protocol.Diagnostic) {
	for _, found := range inFile(path, findings) {
		diagnostics = append(diagnostics, f.diagnostic(found))
	}
	return diagnostics
}

func (f files) diagnostic(found finding.Finding) protocol.Diagnostic {
	b := f[found.Span.File]
	d := protocol.Diagnostic{
		Range: b.rangeOf(found.Span), Severity: protocol.DiagnosticSeverityError,
		Source: protocol.NewOptional(name), Code: protocol.String(found.Check), Message: protocol.String(found.Message),
	}
	if found.Warning {
		d.Severity = protocol.DiagnosticSeverityWarning
	}
	for _, step := range found.Related {
		d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: f.locate(b, step.Span), Message: step.Message})
	}
	return d
}

func inFile(path string, findings []finding.Finding) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Span.File != path })
}
