package driver

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
)

// Parse parses a Go file as the parser package does. Without bodies it leaves
// out all that no type depends on, comments too, and must be type-checked with
// IgnoreFuncBodies; soft errors are then about the missing bodies.
func Parse(fset *token.FileSet, path string, content []byte, withBodies bool) (*ast.File, error) {
	if withBodies {
		return parser.ParseFile(fset, path, content, parser.SkipObjectResolution|parser.ParseComments)
	}
	file, err := parser.ParseFile(fset, path, emptyBodies(content), parser.SkipObjectResolution)
	DropBodies(file)
	dropElements(file)
	return file, err
}

// DropBodies makes the file's functions look like those written in assembly,
// and empties its function literals.
func DropBodies(file *ast.File) {
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			n.Body = nil
			return false
		case *ast.FuncLit:
			n.Body.List = nil
		}
		return true
	})
}

// dropElements empties the tables that variables are set to, unless they give an array its length.
func dropElements(file *ast.File) {
	ast.Inspect(file, func(n ast.Node) bool {
		literal, ok := n.(*ast.CompositeLit)
		if !ok {
			_, isFunc := n.(*ast.FuncDecl)
			return !isFunc
		}
		if array, ok := literal.Type.(*ast.ArrayType); !ok || array.Len == nil {
			literal.Elts = nil
		}
		return false
	})
}

// emptyBodies leaves only the line breaks of function bodies, which is many
// times faster than parsing them. It is only a shortcut: it takes functions
// that start a line, and leaves the rest, and all that is malformed, to the parser.
func emptyBodies(src []byte) []byte {
	var (
		out       = make([]byte, 0, len(src)/2)
		copied    int // src[:copied] is dealt with
		depth     int
		inFunc    bool // between "func" and the end of its declaration
		bodyStart int  // or 0 outside a body
	)
	for i := 0; i < len(src); i++ {
		switch src[i] {
		case '/', '"', '\'', '`':
			i = endOfText(src, i)
			// A comment may hide the word struct, or the end of the declaration.
			inFunc = inFunc && depth > 0
		case '\n', ';':
			if depth == 0 {
				inFunc = bytes.HasPrefix(src[i:], []byte("\nfunc "))
			}
		case '{':
			if depth == 0 && inFunc && !opensType(src[:i]) {
				bodyStart = i + 1
			}
			depth++
		case '(', '[':
			depth++
		case '}', ')', ']':
			if depth--; depth == 0 && bodyStart > 0 {
				out = append(out, src[copied:bodyStart]...)
				for range bytes.Count(src[bodyStart:i], []byte("\n")) {
					out = append(out, '\n')
				}
				copied, bodyStart, inFunc = i, 0, false
			}
		}
	}
	return append(out, src[copied:]...)
}

// opensType reports whether a brace after this text may belong to a type.
func opensType(before []byte) bool {
	before = bytes.TrimRight(before, " \t\r")
	return bytes.HasSuffix(before, []byte("struct")) || bytes.HasSuffix(before, []byte("interface"))
}

// endOfText returns the last index of the comment or literal that starts at i,
// or i if none does. A line comment ends before its line break.
func endOfText(src []byte, i int) int {
	find := func(from int, closer string) int {
		if n := bytes.Index(src[from:], []byte(closer)); n >= 0 {
			return from + n
		}
		return len(src)
	}
	switch {
	case bytes.HasPrefix(src[i:], []byte("//")):
		return find(i, "\n") - 1
	case bytes.HasPrefix(src[i:], []byte("/*")):
		return find(i+2, "*/") + 1
	case src[i] == '/':
		return i
	case src[i] == '`':
		return find(i+1, "`")
	}
	end := i + 1
	for ; end < len(src) && src[end] != src[i]; end++ {
		if src[end] == '\\' {
			end++
		}
	}
	return end
}
