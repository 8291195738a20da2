package errflow_test

import (
	"go/ast"
	"go/types"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
)

const (
	module = "github.com/statuslint/statuslint/"
	below  = module + "internal/errflow/"
)

// layers lists the packages below errflow. Each may import only those before it, so no tracker knows another.
var layers = []string{
	"codes", "gotype", "gosyntax", "sqltext", "guess", "models", "domain", "source", "source/sourcetest", "cond", "wiring/sink", "wiring/escape", "wiring",
	"state", "event", "trackers", "callgraph", "library", "interpreter", "link",
}

var loadLayers = sync.OnceValues(func() ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Mode: packages.LoadSyntax}, below+"...", module+"analyzers/...")
})

func packagesBelow(t *testing.T, prefix string) []*packages.Package {
	t.Helper()
	all, err := loadLayers()
	pkgs := slices.DeleteFunc(slices.Clone(all), func(pkg *packages.Package) bool { return !strings.HasPrefix(pkg.PkgPath, prefix) })
	if err != nil || len(pkgs) == 0 || packages.PrintErrors(pkgs) > 0 {
		t.Fatalf("%s did not load: %v", prefix, err)
	}
	return pkgs
}

func layerOf(pkgPath string) string {
	layer := strings.TrimPrefix(pkgPath, below)
	if path.Dir(layer) == "trackers" {
		return "trackers"
	}
	return layer
}

func TestImportsGoOneWay(t *testing.T) {
	forbidden := map[string][]string{
		"domain":      {"go/ast", below + "models", module + "internal/genkit"},
		"wiring/sink": {"go/ast", "go/types"},
		"library":     {module + "internal/genkit", below + "trackers"},
		"interpreter": {module + "internal/genkit", below + "trackers"},
		"link":        {"go/ast", below + "interpreter", below + "trackers", below + "wiring/escape", below + "models"},
	}
	for _, pkg := range packagesBelow(t, below) {
		layer := layerOf(pkg.PkgPath)
		earlier := layers[:max(0, slices.Index(layers, layer))]
		for imported := range pkg.Imports {
			isForbidden := slices.ContainsFunc(forbidden[layer], func(prefix string) bool { return strings.HasPrefix(imported, prefix) })
			if isForbidden || strings.HasPrefix(imported, below) && !slices.Contains(earlier, layerOf(imported)) {
				t.Errorf("%s imports %s", pkg.PkgPath, imported)
			}
		}
	}
}

// walks matches the means to go from one node to another, and the nodes that spell control flow and conditions.
var walks = regexp.MustCompile(`^(go/ast\.(Inspect|Walk|Preorder\w*|(If|For|Switch|TypeSwitch|Select|Block|Branch|Assign|Defer|Expr)Stmt|C\w+Clause|(Binary|Unary)Expr|Body|Decls)` +
	`|golang.org/x/tools/go/ast/.*|.*/internal/check\.(Cursor|Root|Proof)|.*/errflow\.Cursor|.*/gosyntax\..*)$`)

func TestRulesDoNotWalkSyntax(t *testing.T) {
	for _, pkg := range slices.Concat(packagesBelow(t, below+"trackers/"), packagesBelow(t, module+"analyzers/")) {
		if pkg.Name == "deprecated" || pkg.Name == "ignore" { // they are about syntax
			continue
		}
		for id, obj := range pkg.TypesInfo.Uses {
			at := pkg.Fset.Position(id.Pos())
			if obj.Pkg() != nil && walks.MatchString(obj.Pkg().Path()+"."+obj.Name()) && !strings.HasPrefix(filepath.Base(at.Filename), "fix") {
				t.Errorf("%s: %s.%s is for fixes only", at, obj.Pkg().Name(), obj.Name())
			}
		}
	}
}

// A tracker gets a state.Point, whose methods only read.
func TestTrackersDoNotChangeTheState(t *testing.T) {
	isInterpreters := func(obj types.Object) bool {
		return obj != nil && obj.Pkg() != nil && slices.Contains([]string{"state", "cond", "wiring", "source"}, layerOf(obj.Pkg().Path()))
	}
	for _, pkg := range packagesBelow(t, below+"trackers/") {
		for _, file := range pkg.Syntax {
			for node := range ast.Preorder(file) {
				switch node := node.(type) {
				case *ast.Ident:
					if obj := pkg.TypesInfo.Uses[node]; isInterpreters(obj) && (obj.Name() == "State" || obj.Name() == "Log") {
						t.Errorf("%s: it names %s", pkg.Fset.Position(node.Pos()), obj.Name())
					}
				case *ast.AssignStmt:
					for _, target := range node.Lhs {
						if field, ok := target.(*ast.SelectorExpr); ok && pkg.TypesInfo.Selections[field].Indirect() && isInterpreters(pkg.TypesInfo.Uses[field.Sel]) {
							t.Errorf("%s: it sets %s", pkg.Fset.Position(node.Pos()), field.Sel.Name)
						}
					}
				}
			}
		}
	}
}
