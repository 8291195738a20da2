package msgmatch

import (
	"fmt"
	"go/ast"
	"go/token"
	"path"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/genkit"
)

// fix rewrites
//
//	strings.Contains(err.Error(), "not found")
//	errors.Is(err, status.ErrNotFound)
func fix(pass *check.Pass, node ast.Node, t target) *check.Fix {
	var text, phrase ast.Expr
	negation := ""
	switch node := node.(type) {
	case *ast.CallExpr:
		if pass.IsCallOf(node, "strings", "Contains", "HasPrefix", "HasSuffix", "EqualFold") && len(node.Args) == 2 {
			text, phrase = node.Args[0], node.Args[1]
		}
	case *ast.BinaryExpr:
		if (node.Op != token.EQL && node.Op != token.NEQ) || !pass.IsPlainBool(node) {
			return nil
		}
		text, phrase = node.X, node.Y
		if node.Op == token.NEQ {
			negation = "!"
		}
	}
	if call, ok := text.(*ast.CallExpr); ok && pass.IsCallOf(call, "strings", "ToLower", "ToUpper") {
		text = call.Args[0]
	}
	// Any other shape could leave a variable unused.
	err := pass.ErrorOfText(text)
	importPath, name, ok := importable(pass, node.Pos(), t)
	if err == nil || !ok || pass.TypesInfo.Types[phrase].Value == nil || edit.HasComment(pass.File(node), node.Pos(), node.End()) {
		return nil
	}
	errorsPrefix, edits := edit.Qualify(pass.Pass, node.Pos(), "errors", "Is")
	prefix, more := edit.Qualify(pass.Pass, node.Pos(), importPath, name)
	replacement := fmt.Sprintf("%s%sIs(%s, %s%s)", negation, errorsPrefix, edit.Text(pass.Pass, err), prefix, name)
	return &check.Fix{Message: "Use errors.Is with " + t.String(), Edits: append(slices.Concat(edits, more), edit.Replace(node, replacement))}
}

// importable locates a target, if code at pos is sure to be able to name it.
func importable(pass *check.Pass, pos token.Pos, t target) (importPath, name string, ok bool) {
	s := t.Sentinel
	switch {
	case s == nil:
		return "context", t.ContextError, true
	case s.IsBase:
		return pass.Flow.Genkit.StatusPath(), s.Status.SentinelName(), pass.Flow.Genkit.HasStatus
	case s.PackagePath == pass.Pkg.Path():
		return s.PackagePath, s.Name, gotype.IsGlobal(edit.Lookup(pass.Pass, pos, s.Name))
	}
	_, inGenkit, _ := genkit.Split(s.PackagePath)
	isImported := slices.Contains([]string{"ai", "ai/exp", genkit.StatusPackage}, inGenkit)
	for _, imported := range pass.Pkg.Imports() {
		isImported = isImported || imported.Path() == s.PackagePath
	}
	return s.PackagePath, s.Name, isImported && token.IsExported(s.Name) && path.Base(s.PackagePath) == s.PackageName
}
