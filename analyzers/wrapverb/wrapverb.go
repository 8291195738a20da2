package wrapverb

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/genkit"
)

//go:embed doc.go
var doc string

// Analyzer reports errors that lose their status by being turned into text.
var Analyzer = check.New(check.Check{
	Name:    "wrapverb",
	DocFile: doc,
	Options: []check.Option{{Name: "all", Usage: "also report errors that cannot carry a status"}},
	Run:     run,
})

func run(pass *check.Pass) {
	for _, use := range pass.Flow.Uses(errflow.Flatten) {
		if use.Construction == nil {
			checkHelperCall(pass, use)
		} else if len(use.Construction.Relabel.Displaced()) == 0 { // otherwise it is reclassify's
			checkConstruction(pass, use.Construction)
		}
	}
}

// checkHelperCall reports a helper that flattens what it is handed, and that has no finding of its own.
func checkHelperCall(pass *check.Pass, use *errflow.Use) {
	lost := errflow.Strongest(check.Where(use.Origins, func(o *errflow.Origin) bool {
		return o.Kind() == errflow.Classified || (!use.Passed && pass.Flow.Counts(o))
	}))
	if lost == nil || use.Covered {
		return
	}
	advice := "make it wrap with %w"
	if !use.Passed {
		advice = "pass the error itself to a constructor that wraps it with %w"
	}
	pass.Report(check.Finding{
		Range:   use.Node,
		Message: fmt.Sprintf("%s drops %s: %s; %s", use.Helper, check.Carried(lost), cost(pass, lost), advice),
		Path:    use.Path(lost),
	})
}

func checkConstruction(pass *check.Pass, c *errflow.Construction) {
	operands := append([]errflow.Operand{c.Message}, c.Operands...)
	lost := make([]*errflow.Origin, len(operands))
	for i, operand := range operands {
		lost[i] = errflow.Strongest(check.Where(operand.Dropped, func(o *errflow.Origin) bool { return matters(pass, c, o) }))
	}
	// Only one operand can take the first %w.
	first := slices.Index(lost, errflow.Strongest(check.Where(lost, func(o *errflow.Origin) bool { return o != nil })))
	for i, operand := range operands {
		if lost[i] == nil {
			continue
		}
		what, consequence := check.Carried(lost[i]), cost(pass, lost[i])
		if c.Style >= errflow.StatusErrorf {
			what, consequence = "the cause from "+lost[i].Source, "errors.Is and errors.As cannot reach it"
		}
		at, how := culprit(pass, c, operand)
		pass.Report(check.Finding{
			Range:   at,
			Message: fmt.Sprintf("%s drops %s: %s; %s", how, what, consequence, advice(c, operand)),
			Path:    lost[i].Trail,
			Fix:     fix(pass, c, operand, i == first && !c.Wraps()),
		})
	}
}

// matters reports whether it is worth a finding that c keeps only the text of o.
func matters(pass *check.Pass, c *errflow.Construction, o *errflow.Origin) bool {
	switch {
	case o.AsText || o.Loose || c.Style == errflow.OldPublicError:
		return false // no error as far as this function knows, or no way to wrap one
	case c.Wraps() && c.Style != errflow.OldError:
		// "%w: %v" is a choice, and a bad one only if it picks the error with less to say.
		wrapsStatus := slices.ContainsFunc(c.Result, func(kept *errflow.Origin) bool { return kept.Kind() == errflow.Classified })
		return o.Kind() == errflow.Classified && !wrapsStatus && !c.ContextEnded
	}
	return c.Style == errflow.StatusErrorf || pass.Flow.Counts(o) || pass.Option("all")
}

// culprit returns the verb that prints an operand, or else the operand.
func culprit(pass *check.Pass, c *errflow.Construction, operand errflow.Operand) (at analysis.Range, name string) {
	at, name = c.Call, c.Name
	if operand.Expr != nil {
		at = operand.Expr
	}
	if len(operand.Verbs) > 0 && c.Message.Expr != nil {
		verb := operand.Verbs[0]
		name = c.Format.Text[verb.Start:verb.End]
		if pos, end, ok := fmtverb.Locate(pass.Pass, c.Message.Expr, verb.Start, verb.End); ok {
			at = check.Span{From: pos, To: end, In: c.Message.Expr}
		}
	}
	return at, name
}

func cost(pass *check.Pass, lost *errflow.Origin) string {
	code, known := pass.HTTPCode(lost)
	switch kind := lost.Kind(); {
	case known && code != 500:
		return fmt.Sprintf("clients get 500 instead of %d", code)
	case known && lost.Public && pass.Flow.Genkit.HasStatus:
		return `clients read "internal" instead of its public message`
	case known, kind == errflow.Plain:
		return "errors.Is and errors.As cannot reach it"
	case kind == errflow.Classified:
		return pass.Blinded(500)
	case kind == errflow.Unknown:
		return "clients would get 500 whatever went wrong"
	case pass.Flow.Genkit.HasStatus:
		var codes []int
		for _, s := range (lost.May.Answered() &^ errflow.StatusClasses(genkit.Internal)).Statuses() {
			codes = append(codes, s.HTTPCode())
		}
		return "clients get 500 instead of " + check.List(codes, "or")
	}
	return "errors.Is no longer finds context.Canceled or context.DeadlineExceeded"
}

func advice(c *errflow.Construction, operand errflow.Operand) string {
	switch {
	case c.Style == errflow.OldError:
		return "make it the last error argument, which is the one that is wrapped"
	case c.Style < errflow.FmtErrorf:
		return "use fmt.Errorf with %w"
	case errflow.IsErrorList(operand.Type):
		return "use %w with errors.Join"
	case c.Wraps():
		return "use %w for it too"
	case !errflow.IsError(operand.Type):
		return "pass the error itself under %w"
	}
	return "use %w"
}
