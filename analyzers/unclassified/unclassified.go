package unclassified

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/constant"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow"
)

//go:embed doc.go
var doc string

// Analyzer reports provider failures and rejected input that leave with no status.
var Analyzer = check.New(check.Check{Name: "unclassified", DocFile: doc, Run: run})

var (
	permanent = errflow.HTTPClasses(400, 401, 403, 404, 410, 422)
	rateLimit = errflow.HTTPClasses(429)
	badInput  = errflow.HTTPClasses(400)
)

func run(pass *check.Pass) {
	// Several actions can share the helper that has the mistake.
	reported := map[ast.Node]bool{}
	for _, use := range slices.Concat(pass.Flow.Uses(errflow.Provide), pass.Flow.Uses(errflow.Flow)) {
		for _, o := range use.Origins {
			at := o.LocalNode()
			if at == nil || reported[at] || o.Kind() != errflow.Plain || pass.InTest(use.Node) || pass.InTest(at) {
				continue
			}
			finding := check.Finding{Range: at, Path: append(slices.Clip(o.Trail), pass.Step(use.Node, "it leaves the action defined here"))}
			switch {
			case use.Kind == errflow.Flow && o.Rejects == errflow.FlowInput:
				finding.Message, finding.Fix = rejection(pass, use), fix(pass, at, invalidArgument)
			case use.Kind == errflow.Provide && isLeftUnclassified(o):
				finding.Message, finding.Fix = providerFailure(pass, use, o), fix(pass, at, statusOfResponse)
			default:
				continue
			}
			reported[at] = true
			pass.Report(finding)
		}
	}
}

// isLeftUnclassified tells a missing classifier from one that leaves the rare codes alone.
func isLeftUnclassified(o *errflow.Origin) bool {
	return o.Provider != "" && (o.Sure&(badInput|rateLimit) != 0 || (o.Matched && o.Sure&permanent != 0 && o.Sure&^permanent == 0))
}

func rejection(pass *check.Pass, flow *errflow.Use) string {
	name := "the flow"
	if len(flow.Phrases) == 1 {
		name = fmt.Sprintf("flow %q", flow.Phrases[0])
	}
	if !pass.Flow.Genkit.HasStatus {
		return name + " rejects its input with no status: clients get 500 instead of 400; use core.NewError with core.INVALID_ARGUMENT"
	}
	return name + ` rejects its input with no status: clients get 500 "internal" instead of 400; use status.PublicErrorf with status.ErrInvalidArgument`
}

func providerFailure(pass *check.Pass, use *errflow.Use, o *errflow.Origin) string {
	what := "this HTTP failure"
	if o.Provider != errflow.HTTPResponse {
		what = "this call's " + o.Provider
	}
	// Retry and Fallback are middleware for models.
	costs := []string{"clients get 500 whatever the provider said"}
	if use.Phrases[0] == "model" && pass.Flow.Genkit.HasMiddleware {
		costs = nil
		if codes := (o.Sure & permanent).HTTPCodes(); len(codes) > 0 {
			costs = append(costs, fmt.Sprintf("Retry repeats a %d", codes[0]))
		}
		if o.Sure&rateLimit != 0 {
			costs = append(costs, "Fallback ignores a 429")
		}
	}
	advice := "status.Errorf and status.Base(status.FromHTTPCode(code))"
	if !pass.Flow.Genkit.HasStatus {
		advice = "core.NewError and the status that its HTTP code stands for"
	}
	return fmt.Sprintf("%s leaves the %s with no status: %s; classify it with %s", what, use.Phrases[0], check.List(costs, "and"), advice)
}

// A sentinelWriter spells the sentinel for a call, given the prefix of package status, or returns "".
type sentinelWriter func(pass *check.Pass, call *ast.CallExpr, prefix string) string

func invalidArgument(_ *check.Pass, _ *ast.CallExpr, prefix string) string {
	return prefix + "ErrInvalidArgument"
}

// statusOfResponse finds resp.StatusCode among the operands, or in a condition around the call.
func statusOfResponse(pass *check.Pass, call *ast.CallExpr, prefix string) string {
	places := []ast.Node{call}
	for cursor := range pass.Cursor(call).Enclosing((*ast.IfStmt)(nil), (*ast.SwitchStmt)(nil)) {
		switch stmt := cursor.Node().(type) {
		case *ast.IfStmt:
			places = append(places, stmt.Cond)
		case *ast.SwitchStmt:
			if stmt.Tag != nil {
				places = append(places, stmt.Tag)
			}
		}
	}
	for _, place := range places {
		for n := range ast.Preorder(place) {
			code, ok := n.(*ast.SelectorExpr)
			if !ok || code.Sel.Name != "StatusCode" || pass.TypesInfo.TypeOf(code).String() != "int" {
				continue
			}
			if id, ok := code.X.(*ast.Ident); ok && edit.Lookup(pass.Pass, call.Pos(), id.Name) == pass.TypesInfo.Uses[id] {
				return fmt.Sprintf("%sBase(%sFromHTTPCode(%s.StatusCode))", prefix, prefix, id.Name)
			}
		}
	}
	return ""
}

// fix rewrites
//
//	errors.New("no name")
//	status.Errorf(status.ErrInvalidArgument, "no name")
func fix(pass *check.Pass, at ast.Node, sentinelFor sentinelWriter) *check.Fix {
	call, ok := at.(*ast.CallExpr)
	if !ok || !pass.Flow.Genkit.HasStatus || len(call.Args) == 0 || !pass.BecomesError(call) {
		return nil
	}
	format := ""
	switch message := pass.TypesInfo.Types[call.Args[0]].Value; {
	case pass.IsCallOf(call, "fmt", "Errorf") && message != nil:
	case !pass.IsCallOf(call, "errors", "New"):
		return nil
	case message == nil || strings.Contains(constant.StringVal(message), "%"):
		format = `"%s", `
	}
	prefix, edits := edit.Qualify(pass.Pass, call.Pos(), pass.Flow.Genkit.StatusPath(), "Errorf")
	sentinel := sentinelFor(pass, call, prefix)
	if sentinel == "" {
		return nil
	}
	return &check.Fix{Message: "Classify the error with status.Errorf", Edits: append(edits,
		edit.Replace(call.Fun, prefix+"Errorf"),
		edit.Insert(call.Args[0].Pos(), sentinel+", "+format),
	)}
}
