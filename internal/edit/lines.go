package edit

import (
	"bytes"
	"go/ast"
	"go/token"
	"sort"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// InsertLines puts whole lines before the statement that starts at pos and the comment above it, indented as its line is.
func InsertLines(pass *analysis.Pass, pos token.Pos, lines []string) analysis.TextEdit {
	file := fileAt(pass, pos)
	l := newLayout(pass, file)
	_, indent, startsLine := l.startOfLine(pos)
	if !startsLine {
		indent = Indent(pass, pos) + "\t"
	} else {
		pos = l.withCommentAbove(file, pos)
	}
	return Insert(pos, strings.Join(lines, "\n"+indent)+"\n"+indent)
}

func (l layout) withCommentAbove(file *ast.File, pos token.Pos) token.Pos {
	if i := sort.Search(len(file.Comments), func(i int) bool { return file.Comments[i].End() > pos }); i > 0 {
		above := file.Comments[i-1]
		if _, _, isAlone := l.startOfLine(above.Pos()); isAlone && l.tokens.Line(above.End())+1 == l.tokens.Line(pos) {
			return above.Pos()
		}
	}
	return pos
}

// IsCommented reports whether a statement has a comment above it or beside it.
func IsCommented(pass *analysis.Pass, stmt ast.Node) bool {
	file := fileAt(pass, stmt.Pos())
	l := newLayout(pass, file)
	end, _, _ := l.restOfLine(stmt.End())
	return HasComment(file, l.withCommentAbove(file, stmt.Pos()), max(end, stmt.End()))
}

// AppendLines puts whole lines after a statement and the comment beside it, indented as it is.
func AppendLines(pass *analysis.Pass, stmt ast.Node, lines []string) analysis.TextEdit {
	l := newLayout(pass, fileAt(pass, stmt.Pos()))
	indent := Indent(pass, stmt.Pos())
	end, _, endsLine := l.restOfLine(stmt.End())
	if !endsLine {
		end = stmt.End()
	}
	return Insert(end, "\n"+indent+strings.Join(lines, "\n"+indent))
}

// Indent returns the white space that starts the line of pos.
func Indent(pass *analysis.Pass, pos token.Pos) string {
	_, before, _ := newLayout(pass, fileAt(pass, pos)).startOfLine(pos)
	return before[:len(before)-len(strings.TrimLeft(before, " \t"))]
}

// DeleteLines removes a statement, and its lines if nothing else is on them.
func DeleteLines(pass *analysis.Pass, stmt ast.Node) analysis.TextEdit {
	file := fileAt(pass, stmt.Pos())
	l := newLayout(pass, file)
	start, _, startsLine := l.startOfLine(stmt.Pos())
	if end, next, endsLine := l.restOfLine(stmt.End()); startsLine && endsLine && !HasComment(file, stmt.End(), end) {
		return Delete(start, next)
	}
	return Delete(stmt.Pos(), stmt.End())
}

// AppendToFile adds a declaration at the end of a file.
func AppendToFile(pass *analysis.Pass, file *ast.File, declaration string) analysis.TextEdit {
	if bytes.HasSuffix(newLayout(pass, file).content, []byte("\n")) {
		return Insert(file.FileEnd, "\n"+declaration+"\n")
	}
	return Insert(file.FileEnd, "\n\n"+declaration)
}
