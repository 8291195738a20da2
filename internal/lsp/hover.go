package lsp

import (
	"cmp"
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/flows"
	"github.com/statuslint/statuslint/internal/load"
	"github.com/statuslint/statuslint/internal/modules"
	"github.com/statuslint/statuslint/internal/report"
)

func (s *server) hover(ctx context.Context, r *round, params *protocol.HoverParams) (*protocol.Hover, error) {
	b, a, err := s.await(ctx, r, params.TextDocument.URI)
	if a == nil {
		return nil, err
	}
	command, err := s.command(a.module, a.overlay)
	if err != nil {
		return nil, err
	}
	command.Load.Inspect = b.path
	result, err := load.Run(command.Context(ctx), command.Load)
	if err != nil || result.Inspection == nil {
		return nil, err
	}

	file := inspected{result.Inspection, result.Program()}
	tokens := file.Fset.File(file.File.FileStart)
	pos := tokens.Pos(b.offset(params.Position))
	path, _ := astutil.PathEnclosingInterval(file.File, pos, pos+1)
	if len(path) == 0 {
		return nil, nil
	}
	topic, found := file.errorAt(path)
	if !found {
		topic, found = file.flowAt(path)
	}
	if !found {
		return nil, nil
	}
	table := flows.Table(file.place(topic.node), topic.failures, a.module.dir, append(modules.Workspace(a.module.dir), a.module.dir))
	text := topic.title + ":\n" + cmp.Or(table, "  nothing; the error is always nil\n")
	return &protocol.Hover{Contents: s.verbatim(text), Range: new(b.between(tokens.Offset(topic.node.Pos()), tokens.Offset(topic.node.End())))}, nil
}

// verbatim keeps a table's columns, and keeps the user's names from being read as markup.
// No line can end the block: the first starts with our own words, and the others with a code.
func (s *server) verbatim(text string) *protocol.MarkupContent {
	if s.editor.showsMarkdown {
		return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: "```text\n" + text + "```"}
	}
	return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.TrimSuffix(text, "\n")}
}

// A topic is what a hover is about.
type topic struct {
	node     ast.Node
	title    string
	failures []flows.Failure
}

// inspected is a file as part of its program.
type inspected struct {
	*load.Inspection
	program *link.Program
}

func (f inspected) place(node ast.Node) domain.Place {
	return source.NewStep(f.Fset, node, "").Place
}

// flowAt finds the definition of a flow, for a cursor anywhere in that call but in a function's body.
// The path leads from the node under the cursor outwards.
func (f inspected) flowAt(path []ast.Node) (topic, bool) {
	for _, node := range path {
		if _, isBody := node.(*ast.BlockStmt); isBody {
			break
		}
		call, isCall := node.(*ast.CallExpr)
		if !isCall {
			continue
		}
		for _, flow := range flows.Of(f.program, f.Package) {
			if flow.Place == f.place(call) {
				return topic{path[0], "The flow " + report.Printable(cmp.Or(flow.Name, "named at run time")) + " can fail with", flow.Failures}, true
			}
		}
	}
	return topic{}, false
}

// errorAt finds the error or the call that can fail which the word under the cursor stands for.
func (f inspected) errorAt(path []ast.Node) (topic, bool) {
	for i, node := range path {
		expr, isExpr := node.(ast.Expr)
		if !isExpr || i > 0 && !f.standsFor(path[i-1], expr) {
			break
		}
		value := f.Flow.At(cmp.Or(f.assigned(expr, path[i+1]), expr))
		if value == domain.Unfollowed || !f.givesError(expr) {
			continue
		}
		t := topic{node: path[0], title: "This error can be"}
		if _, isCall := expr.(*ast.CallExpr); isCall {
			t.title = "The error of this call can be"
		}
		for _, origin := range f.program.ResolveWithCallers(value.Origins) {
			t.failures = append(t.failures, flows.FailuresOf(origin, f.program.Genkit)...)
		}
		return t, true
	}
	return topic{}, false
}

// standsFor reports whether to point at a part is to point at the whole, as Find does in store.Find[T](id).
func (f inspected) standsFor(part ast.Node, whole ast.Expr) bool {
	switch whole := whole.(type) {
	case *ast.SelectorExpr:
		name, _ := whole.X.(*ast.Ident)
		_, isPackage := f.Info.Uses[name].(*types.PkgName)
		return part == whole.Sel || isPackage
	case *ast.CallExpr:
		return part == whole.Fun
	case *ast.IndexExpr:
		return part == whole.X
	case *ast.IndexListExpr:
		return part == whole.X
	case *ast.CompositeLit:
		return part == whole.Type
	case *ast.ParenExpr:
		return true
	case *ast.UnaryExpr:
		return whole.Op == token.AND || whole.Op == token.ARROW
	}
	return false
}

// givesError reports whether expr is an error, or a call that has one among its results.
func (f inspected) givesError(expr ast.Expr) bool {
	if results, ok := f.Info.TypeOf(expr).(*types.Tuple); ok {
		return gotype.ErrorIndex(results) >= 0
	}
	return gotype.IsError(f.Info.TypeOf(expr))
}

// assigned returns the expression whose error a statement or declaration gives to target, or nil.
func (f inspected) assigned(target ast.Expr, parent ast.Node) ast.Expr {
	targets, values := gosyntax.Sides(parent)
	index := slices.Index(targets, target)
	if index < 0 || len(values) == 0 {
		return nil
	}
	results, isTuple := f.Info.TypeOf(values[0]).(*types.Tuple)
	switch {
	case isTuple && gotype.ErrorIndex(results) == index:
		return values[0]
	case !isTuple && index < len(values):
		return values[index]
	}
	return nil
}
