package driver

import (
	"go/ast"
	"go/parser"
	"go/token"
)

// Parse parses a Go file as the parser package does. Without bodies it leaves
// out comments too, and must be type-checked with IgnoreFuncBodies; soft errors
// are then about the missing bodies.
func Parse(fset *token.FileSet, path string, content []byte, withBodies bool) (*ast.File, error) {
	if withBodies {
		return parser.ParseFile(fset, path, content, parser.SkipObjectResolution|parser.ParseComments)
	}
	file, err := parser.ParseFile(fset, path, content, parser.SkipObjectResolution)
	DropBodies(file)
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
