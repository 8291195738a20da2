package retry

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/retries"
)

//go:embed doc.go
var doc string

// Analyzer reports mistakes in retry loops.
var Analyzer = check.New(check.Check{Name: "retry", DocFile: doc, Run: run, Subjects: []check.Subject{repetition{}}})

var (
	// common are the permanent statuses that any provider gives. Naming the
	// rest for a status picked at run time would punish a sensible deny list.
	common    = domain.StatusClasses(codes.InvalidArgument, codes.NotFound, codes.PermissionDenied, codes.Unauthenticated)
	permanent = common | domain.StatusClasses(codes.AlreadyExists, codes.FailedPrecondition, codes.OutOfRange, codes.Unimplemented) |
		domain.HTTPClasses(400, 401, 403, 404, 410, 422)
	overload = domain.StatusClasses(codes.ResourceExhausted, codes.Unavailable) | domain.HTTPClasses(429, 503)
	dataLoss = domain.StatusClasses(codes.DataLoss) // nobody names it, so it shows a test such as "code >= 500"
	absent   = domain.StatusClasses(codes.NotFound) | domain.HTTPClasses(404)
)

func run(pass *check.Pass) {
	for _, use := range errflow.Uses[retries.Retry](pass.Flow) {
		// A helper that tells statuses apart has been judged on its own.
		isJudged := use.Helper.KnownErrorIn != domain.Apart && use.Helper.FiltersStatuses
		if pass.InTest(use.Node) || isJudged || use.Detail.(retries.Retry).IsOpen() {
			continue
		}
		for _, m := range []mistake{futile, hasty, restarted} {
			pass.Defer(use.Node, repetition{use.Portable(), m}, nil)
		}
	}
	reportKeys(pass, errflow.Uses[retries.Rekey](pass.Flow),
		"each attempt gets a new idempotency key: a request that did arrive runs, and is paid for, twice; make the key once, before the loop")
	reportKeys(pass, errflow.Uses[retries.Resend](pass.Flow),
		"each attempt sends another body with the same idempotency key: once one has arrived, the server refuses the rest or answers them with its result; make the body once, before the first attempt")
	for cursor := range pass.Root.Preorder((*ast.CompositeLit)(nil)) {
		if lit := cursor.Node().(*ast.CompositeLit); models.IsRetryMiddleware(pass.TypesInfo.TypeOf(lit)) && !pass.InTest(lit) {
			checkMiddleware(pass, lit)
		}
	}
}

func reportKeys(pass *check.Pass, uses []*interpreter.Use, message string) {
	for _, use := range uses {
		if source, ok := use.Source(); ok && !pass.InTest(use.Node) {
			pass.Report(check.Finding{Range: use.Node, Message: message, Path: []domain.Step{source.Step}})
		}
	}
}

func names(classes domain.Classes) string {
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
			var listed domain.Classes
			for _, name := range pass.Flow.At(entry).Phrases {
				s, _ := codes.ParseStatus(name)
				listed |= domain.StatusClasses(s)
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
