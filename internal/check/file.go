package check

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
)

// A sourceFile is a file of the package, with what reporting needs to know of it.
type sourceFile struct {
	syntax     *ast.File
	tokens     *token.File
	generated  bool
	directives []*directive
	editable   func() bool
	names      func() []*ast.Ident
}

func newSourceFile(pass *analysis.Pass, file *ast.File) *sourceFile {
	f := &sourceFile{syntax: file, tokens: pass.Fset.File(file.FileStart), generated: gosyntax.IsGenerated(file)}
	f.editable = sync.OnceValue(func() bool { return isEditable(file) })
	f.names = sync.OnceValue(func() []*ast.Ident { return findNames(file) })
	f.directives = parseDirectives(file, f.tokens)
	return f
}

// isEditable reports whether offsets in the file refer to the file that findings name.
func isEditable(file *ast.File) bool {
	importsC := slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
	return !importsC && !slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, gosyntax.IsLineDirective)
	})
}

// scopeAt names the top-level declaration around pos.
func (f *sourceFile) scopeAt(pos token.Pos) string {
	switch decl := enclosing(f.syntax.Decls, pos).(type) {
	case *ast.FuncDecl:
		if decl.Recv != nil && len(decl.Recv.List) > 0 {
			return strings.TrimPrefix(types.ExprString(decl.Recv.List[0].Type), "*") + "." + decl.Name.Name
		}
		return decl.Name.Name
	case *ast.GenDecl:
		switch spec := enclosing(decl.Specs, pos).(type) {
		case *ast.ValueSpec:
			return spec.Names[0].Name
		case *ast.TypeSpec:
			return spec.Name.Name
		}
	}
	return ""
}

// enclosing finds the node around pos among nodes in source order.
func enclosing[N ast.Node](nodes []N, pos token.Pos) ast.Node {
	i, _ := slices.BinarySearchFunc(nodes, pos+1, func(n N, pos token.Pos) int { return int(n.End() - pos) })
	if i < len(nodes) && nodes[i].Pos() <= pos {
		return nodes[i]
	}
	return nil
}

// maxCodeBytes bounds the code kept with a finding.
const maxCodeBytes = 200

// codeAt returns the tokens of r without layout or comments.
func (f *sourceFile) codeAt(pass *analysis.Pass, r analysis.Range) string {
	content, err := pass.ReadFile(f.tokens.Name())
	if err != nil || len(content) != f.tokens.Size() {
		return ""
	}
	if comment, ok := r.(*ast.Comment); ok {
		return strings.Join(strings.Fields(comment.Text), " ")
	}
	source := content[f.tokens.Offset(r.Pos()):f.tokens.Offset(r.End())]

	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	var code strings.Builder
	previous := token.ILLEGAL
	for code.Len() < maxCodeBytes {
		_, tok, text := s.Scan()
		if tok == token.EOF {
			break
		}
		if tok == token.SEMICOLON {
			continue
		}
		closes := tok == token.RPAREN || tok == token.RBRACE
		if previous == token.COMMA && !closes {
			code.WriteString(", ") // a trailing comma is layout
		}
		if previous = tok; tok == token.COMMA {
			continue
		}
		if text == "" {
			text = tok.String()
		}
		code.WriteString(text)
	}
	return strings.ToValidUTF8(code.String()[:min(code.Len(), maxCodeBytes)], "")
}
