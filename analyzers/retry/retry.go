package retry

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/genkit"
)

//go:embed doc.go
var doc string

// Analyzer reports mistakes in retry loops.
var Analyzer = check.New(check.Check{Name: "retry", DocFile: doc, Run: run})

var (
	// common are the permanent statuses that any provider gives. Naming the
	// rest for a status picked at run time would punish a sensible deny list.
	common    = errflow.StatusClasses(genkit.InvalidArgument, genkit.NotFound, genkit.PermissionDenied, genkit.Unauthenticated)
	permanent = common | errflow.StatusClasses(genkit.AlreadyExists, genkit.FailedPrecondition, genkit.OutOfRange, genkit.Unimplemented) |
		errflow.HTTPClasses(400, 401, 403, 404, 410, 422)
	overload = errflow.StatusClasses(genkit.ResourceExhausted, genkit.Unavailable) | errflow.HTTPClasses(429, 503)
	dataLoss = errflow.StatusClasses(genkit.DataLoss) // nobody names it, so it shows a test such as "code >= 500"
	absent   = errflow.StatusClasses(genkit.NotFound) | errflow.HTTPClasses(404)
)

func run(pass *check.Pass) {
	for _, use := range pass.Flow.Uses(errflow.Retry) {
		// A helper that tells statuses apart has been judged on its own.
		if !pass.InTest(use.Node) && (!use.Covered || !use.Discerning) {
			checkLoop(pass, use)
		}
	}
	for _, use := range pass.Flow.Uses(errflow.Rekey) {
		if source, ok := use.Source(); ok && !pass.InTest(use.Node) {
			pass.Report(check.Finding{
				Range:   use.Node,
				Message: "each attempt gets a new idempotency key: a request that did arrive runs, and is paid for, twice; make the key once, before the loop",
				Path:    []errflow.Step{source.Step},
			})
		}
	}
	for cursor := range pass.Root.Preorder((*ast.CompositeLit)(nil)) {
		if lit := cursor.Node().(*ast.CompositeLit); genkit.IsRetryMiddleware(pass.TypesInfo.TypeOf(lit)) && !pass.InTest(lit) {
			checkMiddleware(pass, lit)
		}
	}
}

// retried returns the failures of o that are certain to reach the next attempt.
func retried(o *errflow.Origin) errflow.Classes {
	_, known := o.Status()
	switch {
	case o.HasHTTPStatus():
		return o.Sure
	case o.Kind() != errflow.Classified && o.May&errflow.AnyStatus == errflow.AnyStatus:
		// Code that tells statuses apart expects them, even from a call that could not be followed.
		return 0
	case known || (o.Matched && o.May&(common|dataLoss) == 0):
		// The rarer statuses count where the code makes them, or picks them out.
		return o.Sure & errflow.AnyStatus
	}
	return o.Sure & errflow.AnyStatus & (common | ^permanent)
}

func checkLoop(pass *check.Pass, use *errflow.Use) {
	var all errflow.Classes
	for _, o := range use.Origins {
		all |= retried(o)
	}
	actor := "this loop"
	if use.Helper != "" {
		actor = use.Helper
	}
	report := func(classes errflow.Classes, format string) {
		o := use.Origins[slices.IndexFunc(use.Origins, func(o *errflow.Origin) bool { return retried(o)&classes != 0 })]
		pass.Report(check.Finding{Range: use.Node, Message: fmt.Sprintf(format, actor, o.Source, names(classes)), Path: use.Path(o)})
	}
	// Waiting for something to appear is polling.
	isPolling := all&permanent&^absent == 0 && all&^permanent == 0 && !slices.ContainsFunc(use.Origins, func(o *errflow.Origin) bool { return !o.Matched })
	if hopeless := all & permanent; hopeless != 0 && !isPolling {
		report(hopeless, "%s tries %s again after %s: the same request fails the same way, at a cost in time and quota; try again only after a rate limit, an outage or a timeout")
	}
	if hasty := all & overload &^ use.Waited; hasty != 0 {
		report(hasty, "%s tries %s again at once after %s: that adds to the overload and uses up the attempts; wait before each, longer each time")
	}
}

func names(classes errflow.Classes) string {
	var list []string
	for _, s := range classes.Statuses() {
		list = append(list, s.String())
	}
	for i, code := range classes.HTTPCodes() {
		if list = append(list, fmt.Sprint(code)); i == 0 {
			list[len(list)-1] = fmt.Sprint("HTTP ", code)
		}
	}
	return check.List(list, "or")
}

func checkMiddleware(pass *check.Pass, lit *ast.CompositeLit) {
	for _, element := range lit.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok || types.ExprString(pair.Key) != "Statuses" {
			continue
		}
		// A list written in place has its findings on the entries.
		entries := []ast.Expr{pair.Value}
		if list, ok := ast.Unparen(pair.Value).(*ast.CompositeLit); ok {
			entries = list.Elts
		}
		for _, entry := range entries {
			var listed errflow.Classes
			for _, name := range pass.Flow.At(entry).Phrases {
				s, _ := genkit.ParseStatus(name)
				listed |= errflow.StatusClasses(s)
			}
			if listed&permanent != 0 {
				pass.Report(check.Finding{
					Range: entry,
					Message: fmt.Sprintf("Retry is told to repeat %s: the same request fails the same way, at a cost in time and quota; take it off the list",
						names(listed&permanent)),
				})
			}
		}
	}
}
