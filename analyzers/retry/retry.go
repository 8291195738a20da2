package retry

import (
	_ "embed"
	"fmt"
	"go/ast"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/trackers/retries"
)

//go:embed doc.go
var doc string

// Analyzer reports mistakes in retry loops.
var Analyzer = check.New(check.Check{
	Name: "retry", DocFile: doc,
	Subjects: []check.Subject{repetition{}},
	Rules:    []check.Rule{check.On(repeatedCall), check.On(newKey), check.On(newBody), check.On(permanentStatuses)},
})

var (
	// common are the permanent statuses that any provider gives. Naming the
	// rest for a status picked at run time would punish a sensible deny list.
	// status.ErrInvalidOutput is INTERNAL, so asking a model again after it is no mistake.
	common    = domain.StatusClasses(codes.InvalidArgument, codes.NotFound, codes.PermissionDenied, codes.Unauthenticated)
	permanent = common | domain.StatusClasses(codes.AlreadyExists, codes.FailedPrecondition, codes.OutOfRange, codes.Unimplemented) |
		domain.HTTPClasses(400, 401, 403, 404, 410, 422)
	overload = domain.StatusClasses(codes.ResourceExhausted, codes.Unavailable) | domain.HTTPClasses(429, 503)
	dataLoss = domain.StatusClasses(codes.DataLoss) // nobody names it, so it shows a test such as "code >= 500"
	absent   = domain.StatusClasses(codes.NotFound) | domain.HTTPClasses(404)
)

// repeatedCall looks at for range 3 { if err = call(); err == nil { break } }.
func repeatedCall(pass *check.Pass, use *event.Use, retry retries.Retry) {
	// A helper that tells statuses apart has been judged on its own.
	if use.Helper.KnownErrorIn != domain.NoGenkit && use.Helper.FiltersStatuses || retry.IsOpen() {
		return
	}
	for _, m := range []mistake{futile, hasty, restarted} {
		if m == hasty || !retry.IsTuned {
			pass.Defer(use.Node, repetition{use.Portable(), m}, func() *check.Fix { return fix(pass, use, m) })
		}
	}
}

// newKey reports request.Header.Set("Idempotency-Key", uuid.NewString()) in such a loop.
func newKey(pass *check.Pass, use *event.Use, _ retries.Rekey) {
	reportKey(pass, use, "each attempt gets a new idempotency key: a request that did arrive runs, and is paid for, twice; make the key once, before the loop", keyFix)
}

// newBody reports a key that stays, for a body with the likes of time.Now() in it.
func newBody(pass *check.Pass, use *event.Use, _ retries.Resend) {
	reportKey(pass, use, "each attempt sends another body with the same idempotency key: "+
		"once one has arrived, the server refuses the rest or answers them with its result; make the body once, before the first attempt",
		func(*check.Pass, ast.Node, ast.Node) *check.Fix { return nil })
}

func reportKey(pass *check.Pass, use *event.Use, message string, fix func(_ *check.Pass, sent, made ast.Node) *check.Fix) {
	if cause, ok := use.Source(); ok {
		pass.Report(check.Finding{Range: use.Node, Message: message, Path: []domain.Step{cause.Step}, Fix: fix(pass, use.Node, source.NodeOf(cause.Step))})
	}
}

// permanentStatuses reports middleware.Retry{Statuses: []status.Name{status.InvalidArgument}}.
func permanentStatuses(pass *check.Pass, use *event.Use, list retries.StatusList) {
	if list.Statuses&permanent != 0 {
		pass.Report(check.Finding{Range: use.Node, Fix: listFix(pass, use.Node), Message: fmt.Sprintf(
			"Retry is told to repeat %s: the same request fails the same way, at a cost in time and quota; take it off the list", names(list.Statuses&permanent))})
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
