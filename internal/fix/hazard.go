package fix

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A reach says whose errors a hazard can affect.
type reach uint8

const (
	nowhere reach = iota
	// importedPackages are those that the file's package imports, at any distance.
	importedPackages
	// linkedPackages are those that some program has together with the file's package.
	linkedPackages
	wholeModule
)

// clues are words of which a file with the hazard has at least one.
var clues = map[finding.Hazard][]string{
	finding.TellsPublicErrorsApart: {"genkit", "Join", "Errorf", "%w", "Unwrap", "multierr"},
	finding.WritesDetails:          {"Details"},
}

// findHazard searches one file. It goes by syntax, since the file may not compile in this build.
func findHazard(hazard finding.Hazard, source []byte) reach {
	if !slices.ContainsFunc(clues[hazard], func(clue string) bool { return bytes.Contains(source, []byte(clue)) }) {
		return nowhere
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil && bytes.Contains(source, []byte("UserFacingError")) && hazard == finding.TellsPublicErrorsApart {
		return wholeModule
	}
	if err != nil {
		return linkedPackages
	}
	f := untypedFile{syntax, map[string]string{}}
	for _, spec := range syntax.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		name := path.Base(importPath)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if !genkit.IsPackage(f.imports[name]) { // there may be several dot imports
			f.imports[name] = importPath
		}
	}
	if hazard == finding.WritesDetails {
		return f.writesDetails()
	}
	return f.tellsPublicErrorsApart()
}

// An untypedFile is a file with the paths of its imports, by name.
type untypedFile struct {
	syntax  *ast.File
	imports map[string]string
}

// namesGenkits reports whether some node below root is one of the given members of Genkit's packages.
func (f untypedFile) namesGenkits(root ast.Node, members ...string) (found bool) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if pkg, ok := node.X.(*ast.Ident); ok {
				found = found || genkit.IsPackage(f.imports[pkg.Name]) && slices.Contains(members, node.Sel.Name)
				return false
			}
		case *ast.Ident:
			found = found || genkit.IsPackage(f.imports["."]) && slices.Contains(members, node.Name)
		}
		return !found
	})
	return found
}

var errorTypes, conversions = []string{"GenkitError", "Error", "Sentinel"}, []string{"AsGenkitError", "Convert"}

// tellsPublicErrorsApart finds code for which it matters that a public error
// becomes a *status.Error. Among joined errors, the first of that type gives the status.
func (f untypedFile) tellsPublicErrorsApart() reach {
	if f.namesGenkits(f.syntax, "UserFacingError") {
		return wholeModule
	}
	namesType := f.namesGenkits(f.syntax, errorTypes...)
	found := false
	ast.Inspect(f.syntax, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ImportSpec:
			found = found || strings.Contains(node.Path.Value, "multierr")
		case *ast.BasicLit, *ast.BinaryExpr:
			found = found || fmtverb.Wraps(literalText(node.(ast.Expr))) > 1
		case *ast.FuncDecl:
			found = found || node.Name.Name == "Unwrap" && strings.HasSuffix(types.ExprString(node.Type), "[]error")
		case *ast.TypeAssertExpr:
			found = found || node.Type != nil && f.namesGenkits(node.Type, errorTypes...)
		case *ast.CaseClause:
			found = found || slices.ContainsFunc(node.List, func(option ast.Expr) bool { return f.namesGenkits(option, errorTypes...) })
		case *ast.SelectorExpr:
			// Convert(err).Status is the same for both.
			if call, ok := node.X.(*ast.CallExpr); ok && node.Sel.Name == "Status" && f.namesGenkits(call.Fun, conversions...) {
				return false
			}
			from := f.imports[types.ExprString(node.X)]
			found = found || genkit.IsPackage(from) && slices.Contains(conversions, node.Sel.Name) ||
				node.Sel.Name == "Join" && strings.HasSuffix(from, "errors") ||
				namesType && slices.Contains([]string{"As", "AsType", "ErrorAs"}, node.Sel.Name)
		}
		return !found
	})
	if found {
		return linkedPackages
	}
	return nowhere
}

// literalText joins the string literals of a concatenation.
func literalText(expr ast.Expr) string {
	var text strings.Builder
	for _, part := range fmtverb.Parts(expr) {
		if literal, ok := part.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			unquoted, _ := strconv.Unquote(literal.Value) // the parser has checked it
			text.WriteString(unquoted)
		}
	}
	return text.String()
}

// writesDetails finds e.Details[k] = v, or the map being passed on, unless the
// function has made e or tests the map for nil.
func (f untypedFile) writesDetails() reach {
	namesError := f.namesGenkits(f.syntax, slices.Concat(errorTypes, conversions)...)
	found := nowhere
	for _, decl := range f.syntax.Decls {
		hasMap := map[string]bool{}
		note := func(expr ast.Expr, r reach) {
			if field, ok := ast.Unparen(expr).(*ast.SelectorExpr); ok && field.Sel.Name == "Details" && !hasMap[types.ExprString(field.X)] {
				found = max(found, r)
			}
		}
		// A file that does not name Genkit's error can get one only from what it imports.
		written, passed := importedPackages, nowhere
		if namesError {
			written, passed = linkedPackages, linkedPackages
		}
		for node := range ast.Preorder(decl) {
			switch node := node.(type) {
			case *ast.BinaryExpr:
				if field, ok := node.X.(*ast.SelectorExpr); ok && field.Sel.Name == "Details" && node.Op == token.EQL {
					hasMap[types.ExprString(field.X)] = true
				}
			case *ast.AssignStmt:
				for _, target := range node.Lhs {
					if entry, ok := ast.Unparen(target).(*ast.IndexExpr); ok {
						note(entry.X, written)
					} else if call, ok := node.Rhs[0].(*ast.CallExpr); ok {
						hasMap[types.ExprString(target)] = f.namesGenkits(call.Fun, "NewError", "NewPublicError", "Errorf", "PublicErrorf")
					}
				}
				for _, value := range node.Rhs {
					note(value, written)
				}
			case *ast.ValueSpec:
				for _, value := range node.Values {
					note(value, written)
				}
			case *ast.CallExpr:
				for i, arg := range node.Args {
					note(arg, passed)
					if i == 0 && strings.HasPrefix(types.ExprString(node.Fun), "maps.") {
						note(arg, written)
					}
				}
			}
		}
	}
	return found
}
