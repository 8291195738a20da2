package errflow_test

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/linttest"
)

// shower reports what the whole program knows of the argument of each call of show.
var shower = check.New(check.Check{Name: "show", DocFile: "// Package show describes errors.", Subjects: []check.Subject{shown{}}, Rules: []check.Rule{func(pass *check.Pass) {
	for cursor := range pass.Flow.Root().Preorder((*ast.CallExpr)(nil)) {
		if call := cursor.Node().(*ast.CallExpr); types.ExprString(call.Fun) == "show" {
			pass.Defer(call, shown{pass.Flow.At(call.Args[0]).Portable()}, nil)
		}
	}
}}})

type shown struct{ Value *domain.Value }

func (shown) IsSettled() bool { return true }

func (s shown) Judge(c *check.Case) *check.Verdict {
	return &check.Verdict{Message: describe(s.Value.WithOrigins(c.Resolve(s.Value.Origins)))}
}

func describe(v *domain.Value) string {
	var origins []string
	for _, o := range v.Origins {
		text := [...]string{"plain", "unknown", "context", "classified"}[o.Kind()]
		if s, ok := o.Status(); ok {
			text = s.String()
		}
		if o.Sentinel != nil && !o.Sentinel.IsBase {
			text += " " + o.Sentinel.String()
		}
		if o.Public {
			text += " public"
		}
		origins = append(origins, text)
	}
	if len(origins) == 0 {
		origins = []string{"nothing"}
	}
	slices.Sort(origins)
	return strings.Join(slices.Compact(origins), ", ") + "; " + [...]string{"not nil", "unseen", "maybe nil"}[v.Nil]
}

func TestOrigins(t *testing.T) {
	linttest.Findings(t, linttest.Case{Module: "current", Patterns: []string{"./errflow"}, Analyzer: shower})
}
