package sentinel

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/trackers/errortests"
	"github.com/statuslint/statuslint/internal/genkit"
)

//go:embed doc.go
var doc string

// Analyzer reports status code that compiles and cannot work.
var Analyzer = check.New(check.Check{
	Name: "sentinel", DocFile: doc, Subjects: []check.Subject{crossedTest{}, refusalTest{}, contextComparison{}},
	Rules: []check.Rule{crossedTests, check.NearGenkit(
		comparedSentinel, check.WithTests(assertedType), check.WithTests(vainIs), check.WithTests(preemptedSubtype),
		check.On(soughtRefusal), check.WithTests(comparedContextError), unknownStatusNames,
		check.On(nilCause), check.WithTests(returnedLiteral), check.WithTests(typedNil),
	)},
})

// comparedSentinel reports err == status.ErrNotFound. A switch has one finding for all its cases.
func comparedSentinel(pass *check.Pass) {
	reported := map[ast.Node]bool{}
	for _, use := range errflow.Uses[errortests.Test](pass.Flow) {
		t := use.Detail.(errortests.Test)
		if t.Form != event.Comparison || !t.MayBeWrapped || !isSentinel(t.Target, t.IsTargetFixed) || reported[t.X.Expr] {
			continue
		}
		reported[t.X.Expr] = true
		operator, at, fix := comparisonOf(pass, t)
		pass.Report(check.Finding{Range: at, Fix: fix(), Message: fmt.Sprintf(
			"%s compares with %s itself: no error that status.Errorf made from it, or that wraps it, is equal; use errors.Is", operator, types.ExprString(t.Target.Expr))})
	}
}

// isSentinel also accepts a package-level variable that is declared as "var ErrX error = …".
func isSentinel(x source.Operand, isFixed bool) bool {
	return genkit.IsSentinel(x.Type) || isFixed && x.AsSentinel() != nil
}

// assertedType reports err.(*status.Error).
func assertedType(pass *check.Pass, use *event.Use, t errortests.Test) {
	if t.Form == event.Assertion && t.MayBeWrapped && genkit.IsError(t.Target.Type) {
		pass.Report(check.Finding{Range: use.Node, Fix: assertionFix(pass, t), Message: fmt.Sprintf(
			"a type assertion to %s sees only the outermost error: it fails once anything wraps it; use errors.As", types.ExprString(t.Target.Expr))})
	}
}

// vainIs reports
//
//	errors.Is(status.ErrNotFound, err)
//	errors.Is(err, status.ErrNotFound.Subtype("book"))
func vainIs(pass *check.Pass, use *event.Use, t errortests.Test) {
	switch {
	case t.Form != event.Is || t.X.Expr == nil:
	case t.IsFixed && isSentinel(t.X, true) && !t.IsTargetFixed && !isSentinel(t.Target, false):
		pass.Report(check.Finding{Range: use.Node, Fix: swapFix(pass, t.X.Expr, t.Target.Expr), Message: fmt.Sprintf(
			"errors.Is looks for the error inside %s: it is false for all that status.Errorf made; swap the arguments", types.ExprString(t.X.Expr))})
	case t.NewTarget != nil:
		pass.Report(check.Finding{
			Range:   t.NewTarget,
			Message: "errors.Is looks for a value that is made right here: it is always false; compare with a sentinel declared at package level",
		})
	}
}

// preemptedSubtype reports the second of
//
//	case errors.Is(err, status.ErrNotFound):
//	case errors.Is(err, ai.ErrModelNotFound):
func preemptedSubtype(pass *check.Pass, use *event.Use, p errortests.Preempted) {
	pass.Report(check.Finding{Range: use.Node, Path: []domain.Step{use.Marks[0].Step}, Message: fmt.Sprintf(
		"%s is a subtype of %s, which is handled above: this case is never reached; test for the subtype first", p.Subtype, p.Parent)})
}

// nilCause reports
//
//	if err == nil && text == "" { return fmt.Errorf("empty: %w", err) }
//	text, err := generate(); return text, fmt.Errorf("generate: %w", err)
func nilCause(pass *check.Pass, use *event.Use, n errortests.NilCause) {
	format := "%[1]s is nil here: the new error has no cause, and its text shows <nil>; wrap the error that failed, or leave it out"
	var fix *check.Fix
	switch {
	case n.MayBeSet:
		fix = uncheckedFix(pass, use.Node.(ast.Expr))
		format = "%[1]s is wrapped with no check for nil: %[2]s makes an error even then, so a success becomes a failure; wrap it only if %[1]s != nil"
	case n.PassesNilOn:
		format = "%[1]s is nil here: %[2]s returns nil for it, so a failure passes for a success; make a new error"
	}
	pass.Report(check.Finding{Range: use.Node, Fix: fix, Message: fmt.Sprintf(format, types.ExprString(use.Node.(ast.Expr)), n.Constructor)})
}

// returnedLiteral reports return &status.Error{Status: status.NotFound}, where Genkit has sentinels.
func returnedLiteral(pass *check.Pass, use *event.Use, _ errortests.Literal) {
	sentinel := "a sentinel"
	if s := use.Origins[0].Sentinel; s != nil {
		sentinel = s.String()
	}
	if pass.Flow.Genkit.HasStatus {
		pass.Report(check.Finding{Range: use.Node, Message: "a status.Error literal has no sentinel: errors.Is with " + sentinel + " is false for it; use status.Errorf"})
	}
}

// typedNil reports return status.Convert(err), in a function that returns error.
func typedNil(pass *check.Pass, use *event.Use, c errortests.Conversion) {
	if pointer := use.Node.(ast.Expr); c.OfParameter || pass.Flow.At(pointer).Nil == domain.MaybeNil {
		pass.Report(check.Finding{
			Range:   pointer,
			Message: types.ExprString(pointer) + " may be a nil pointer, which is not a nil error: a success becomes a failure, and clients get 500; check it for nil first",
		})
	}
}
