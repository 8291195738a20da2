package reclassify

import (
	_ "embed"
	"fmt"
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/genkit"
)

//go:embed doc.go
var doc string

// Analyzer reports classified errors that are given a status again.
var Analyzer = check.New(check.Check{Name: "reclassify", DocFile: doc, Run: run})

func run(pass *check.Pass) {
	reported := map[ast.Node]bool{}
	for _, use := range pass.Flow.Uses(errflow.Relabel) {
		old := errflow.Strongest(use.Displaced())
		if old == nil || reported[use.Node] {
			continue
		}
		reported[use.Node] = true
		pass.Report(check.Finding{Range: use.Node, Message: message(pass, use, old), Path: use.Path(old), Fix: fix(pass, use.Construction)})
	}
}

func message(pass *check.Pass, use *errflow.Use, old *errflow.Origin) string {
	given := use.Result[0]
	status, _ := given.Status()
	was, known := old.Status()

	actor := use.Helper
	switch {
	case use.Construction != nil && given.Bare:
		actor = given.Source + " in front"
	case use.Construction != nil:
		actor = use.Construction.Name
	case actor == "":
		actor = "this new error"
	}
	action := fmt.Sprintf("replaces %s with %s", check.Carried(old), status)
	if known && was == status {
		action = fmt.Sprintf("classifies %s again", check.Carried(old))
	}

	oldCode, _ := pass.HTTPCode(old)
	newCode, _ := pass.HTTPCode(given)
	var cost string
	switch {
	case !known:
		cost = pass.Blinded(newCode)
	case oldCode != newCode:
		cost = fmt.Sprintf("clients get %d instead of %d", newCode, oldCode)
	case old.Public && !given.Public && pass.Flow.Genkit.HasStatus:
		cost = fmt.Sprintf("clients read %q instead of its public message", status.Label())
	case was != status:
		cost = fmt.Sprintf("clients still get %d, but callers, Retry and Fallback see %s", newCode, status)
	default:
		cost = "errors.Is and errors.As cannot reach the original"
	}

	test := "errors.Is"
	if !pass.Flow.Genkit.HasStatus {
		test = "errors.As"
	}
	return fmt.Sprintf("%s %s: %s; use fmt.Errorf with %%w, or translate only what %s recognises", actor, action, cost, test)
}

// fix rewrites
//
//	status.Errorf(status.ErrInternal, "load: %v", err)
//	fmt.Errorf("load: %w", err)
func fix(pass *check.Pass, c *errflow.Construction) *check.Fix {
	if c == nil || !slices.Contains([]genkit.Role{genkit.Errorf, genkit.PublicErrorf, genkit.NewError}, genkit.RoleOf(c.Func)) ||
		c.Message.Expr == nil || !pass.BecomesError(c.Call) || edit.HasComment(pass.File(c.Call), c.Call.Pos(), c.Message.Expr.Pos()) {
		return nil
	}
	// Dropping a local variable's last use would break the build.
	if id, ok := ast.Unparen(c.Call.Args[0]).(*ast.Ident); ok && pass.TypesInfo.Uses[id].Parent() != pass.TypesInfo.Uses[id].Pkg().Scope() {
		return nil
	}
	i := slices.IndexFunc(c.Operands, func(o errflow.Operand) bool {
		return slices.ContainsFunc(slices.Concat(o.Value.Origins, o.Dropped), func(o *errflow.Origin) bool { return o.Kind() == errflow.Classified })
	})
	if i < 0 {
		return nil
	}
	prefix, edits := edit.Qualify(pass.Pass, c.Call.Pos(), "fmt", "Errorf")
	edits = append(edits, edit.Replace(c.Call.Fun, prefix+"Errorf"), edit.Delete(c.Call.Args[0].Pos(), c.Message.Expr.Pos()))
	if operand := c.Operands[i]; len(operand.Verbs) != 1 || operand.Verbs[0].Char != 'w' {
		wrap, _ := pass.WrapOperand(c, operand)
		if wrap == nil {
			return nil
		}
		edits = append(edits, wrap...)
	}
	return &check.Fix{Message: "Keep the status, with fmt.Errorf and %w", Edits: edits}
}
