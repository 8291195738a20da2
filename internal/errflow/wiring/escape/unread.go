package escape

import (
	"go/parser"
	"go/scanner"
	"go/token"
	"strconv"

	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// Skim lists what a file names. It goes by tokens, since the file may not compile.
func Skim(path string, content []byte) sink.Unread {
	files := token.NewFileSet()
	file := sink.Unread{Path: path}
	if header, _ := parser.ParseFile(files, path, content, parser.ImportsOnly); header != nil {
		file.Package = header.Name.Name
		for _, spec := range header.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			file.Imports = append(file.Imports, imported)
		}
	}

	var s scanner.Scanner
	tokens := files.AddFile(path, -1, len(content))
	s.Init(tokens, content, nil, 0)
	seen, previous, details := map[sink.Name]bool{}, token.ILLEGAL, sink.WritesDetails
	for pos, tok, text := s.Scan(); tok != token.EOF; pos, tok, text = s.Scan() {
		name := sink.Name{Text: text, IsMember: previous == token.PERIOD}
		switch previous = tok; {
		case tok == token.IDENT && !seen[name]:
			seen[name] = true
			name.Line = int32(tokens.Line(pos))
			file.Names = append(file.Names, name)
			file.FindsFlows = file.FindsFlows || models.FindsFlows(text)
		case text == strconv.Quote(models.StackKey):
			details |= sink.ReadsStack
		}
	}
	if seen[sink.Name{Text: "Details", IsMember: true}] {
		file.Details = details
	}
	return file
}
