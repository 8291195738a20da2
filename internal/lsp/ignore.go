package lsp

import (
	"bytes"
	"go/scanner"
	"go/token"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/statuslint/statuslint/internal/check"
)

// ignoring returns the edit that adds a directive for a finding. It goes at the
// end of the finding's line, where it covers least, and else above that line.
// A finding about a directive has no such edit.
func (t *text) ignoring(f findingID) (edit protocol.TextEdit, ok bool) {
	start := t.goOffset(f.Line, f.Column)
	if bytes.HasPrefix(t.content[start:], []byte("/")) {
		return edit, false
	}
	directive := "//statuslint:ignore " + f.Check + " " + check.ReasonPlaceholder
	prose := t.prose()
	lineStart, lineEnd := t.lineAround(start)
	if _, taken := prose.holding(lineEnd); !taken {
		return protocol.TextEdit{Range: t.between(lineEnd, lineEnd), NewText: " " + directive}, true
	}
	for from, inside := prose.holding(lineStart); inside; from, inside = prose.holding(lineStart) {
		lineStart, lineEnd = t.lineAround(from)
	}
	line, lineBreak := string(t.content[lineStart:lineEnd]), "\n"
	if bytes.HasPrefix(t.content[lineEnd:], []byte("\r\n")) {
		lineBreak = "\r\n"
	}
	indent := strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
	return protocol.TextEdit{Range: t.between(lineStart, lineStart), NewText: indent + directive + lineBreak}, true
}

// lineAround returns the offsets of the start of a line, and of its line break.
func (t *text) lineAround(offset int) (start, end int) {
	start = bytes.LastIndexByte(t.content[:offset], '\n') + 1
	line, _, _ := bytes.Cut(t.content[start:], []byte("\n"))
	return start, start + len(bytes.TrimSuffix(line, []byte("\r")))
}

// prose lists the comments and raw strings of a file, in which a directive would be none.
type prose []byteRange

type byteRange struct{ start, end int }

// proseClosers holds what ends a comment or raw string, by what opens it.
var proseClosers = map[string]string{"`": "`", "/*": "*/", "//": "\n"}

func (t *text) prose() (p prose) {
	file := token.NewFileSet().AddFile("", -1, len(t.content))
	var s scanner.Scanner
	s.Init(file, t.content, nil, scanner.ScanComments)
	for pos, kind, literal := s.Scan(); kind != token.EOF; pos, kind, literal = s.Scan() {
		// The scanner drops CRs from these, so their length must come from the source.
		for opener, closer := range proseClosers {
			if strings.HasPrefix(literal, opener) {
				start := file.Offset(pos)
				inside, _, _ := bytes.Cut(t.content[start+len(opener):], []byte(closer))
				p = append(p, byteRange{start, start + len(opener) + len(inside) + len(closer)})
			}
		}
	}
	return p
}

// holding returns the start of the comment or string into which an insertion at offset would fall.
func (p prose) holding(offset int) (start int, found bool) {
	for _, part := range p {
		if part.start < offset && offset < part.end {
			return part.start, true
		}
	}
	return 0, false
}
