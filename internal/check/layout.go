package check

import (
	"go/ast"
	"go/token"
)

// A lineLayout tells which code a directive on each line of a file covers.
type lineLayout struct {
	tokens  *token.File
	hasCode map[int]bool
	// ends holds the end of the longest construct that starts on a line.
	ends map[int]token.Pos
	// calls holds the calls of several lines that a line belongs to. The lines
	// inside a function literal or composite literal belong to no call around it.
	calls map[int][]*ast.CallExpr
}

func newLineLayout(file *ast.File, tokens *token.File) *lineLayout {
	l := &lineLayout{tokens: tokens, hasCode: map[int]bool{}, ends: map[int]token.Pos{}, calls: map[int][]*ast.CallExpr{}}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case nil, *ast.CommentGroup:
			return false
		case *ast.File:
			return true
		case *ast.CallExpr:
			l.addCall(n)
		case *ast.FuncLit:
			l.clearCalls(n.Body.Lbrace, n.Body.Rbrace)
		case *ast.CompositeLit:
			l.clearCalls(n.Lbrace, n.Rbrace)
		}
		line := l.line(n.Pos())
		l.hasCode[line], l.hasCode[l.line(n.End())] = true, true
		l.ends[line] = max(l.ends[line], n.End())
		return true
	})
	return l
}

func (l *lineLayout) addCall(call *ast.CallExpr) {
	first, last := l.line(call.Pos()), l.line(call.Rparen)
	for line := first; line <= last && first < last; line++ {
		l.calls[line] = append(l.calls[line], call)
	}
}

func (l *lineLayout) clearCalls(lbrace, rbrace token.Pos) {
	for line, last := l.line(lbrace)+1, l.line(rbrace); line < last; line++ {
		delete(l.calls, line)
	}
}

func (l *lineLayout) line(pos token.Pos) int { return l.tokens.PositionFor(pos, false).Line }

func (l *lineLayout) besideCode(comment *ast.Comment) bool { return l.hasCode[l.line(comment.Pos())] }

// covered returns the directive's own line if that has code, and otherwise the
// statement or declaration below its comment group; and the calls that it stands in.
func (l *lineLayout) covered(comment *ast.Comment, group *ast.CommentGroup) []Span {
	line := l.line(comment.Pos())
	spans := []Span{{From: group.End(), To: l.ends[l.line(group.End())+1]}}
	if l.besideCode(comment) {
		spans = []Span{{From: l.tokens.LineStart(line), To: comment.Pos()}, {From: comment.End(), To: l.lineEnd(line)}}
	}
	for _, call := range l.calls[line] {
		spans = append(spans, withoutBodies(call)...)
	}
	return spans
}

func (l *lineLayout) lineEnd(line int) token.Pos {
	if line == l.tokens.LineCount() {
		return l.tokens.Pos(l.tokens.Size())
	}
	return l.tokens.LineStart(line + 1)
}

// withoutBodies returns the parts of a call that lie outside the bodies of its function literals.
func withoutBodies(call *ast.CallExpr) []Span {
	var spans []Span
	from := call.Pos()
	ast.Inspect(call, func(n ast.Node) bool {
		body, isBody := n.(*ast.BlockStmt)
		if isBody {
			spans = append(spans, Span{From: from, To: body.Pos()})
			from = body.End()
		}
		return !isBody
	})
	return append(spans, Span{From: from, To: call.End()})
}
