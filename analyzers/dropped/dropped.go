package dropped

import (
	"cmp"
	_ "embed"
	"go/ast"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/trackers/failures"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rpc"
)

//go:embed doc.go
var doc string

// Analyzer reports failures that are not passed on.
var Analyzer = check.New(check.Check{
	Name: "dropped", DocFile: doc, Subjects: []check.Subject{drop{}, abandonment{}, emptySuccess{}},
	Rules: []check.Rule{
		check.On(hidingExit), check.On(shadowedError), check.On(deferredOverwrite), check.On(brokenStream), emptySuccesses, check.On(lateCode),
		check.NearGenkit(cutShort, check.On(abandonedContext), check.On(unsentFailure)), check.On(unreadEvent),
	},
})

const (
	passesForSuccess = "the failure passes for a success"
	passesForWhole   = "an answer that breaks off passes for a whole one"
)

func deferDrop(pass *check.Pass, at ast.Node, use *event.Use, d drop, fix func() *check.Fix) {
	d.Lost = domain.PortableOrigins(use.Origins)
	pass.Defer(at, d, fix)
}

// hidingExit reports a failure that is answered with something which does not tell of it.
func hidingExit(pass *check.Pass, use *event.Use, e failures.Exit) {
	if d, hides := dropAt(e); hides {
		deferDrop(pass, use.Node, use, d, func() *check.Fix { return exitFix(pass, use, e) })
	}
}

func dropAt(e failures.Exit) (d drop, hides bool) {
	d = drop{Cost: passesForSuccess, Advice: "return " + e.Failed, Scope: unrecognised, MayAskIfAbsent: e.TellsAbsence}
	if e.Repeats {
		d.Scope, d.Advice = retried, "keep the last error, and return it"
	}
	switch replacement := vagueReplacement(e); {
	case e.Kept || e.IsConditional && !e.Repeats && replacement == nil:
		return d, false

	// if saveErr != nil { return err }
	case e.IsNilVariable && e.HasNoResult && !e.TriedAnother:
		d.Action, d.MayAskIfAbsent = e.Given+" is nil here, and is returned in place of %s", false
		if e.Given == e.Failed {
			d.Advice = "assign to it with =, so that no other " + e.Given + " shadows it"
		}

	// if err != nil { log.Print(err); return errors.New("failed") }
	// To log a provider's failure and answer with a plain error is fine, but a 4xx status is meant for the client.
	case e.Logged && replacement != nil && !e.Repeats && !e.HasAlternative && !e.TriedAnother:
		d.Action, d.Advice, d.Replacement, d.Scope = "an unrelated error takes the place of %s", "wrap "+e.Failed+" with fmt.Errorf and %w", replacement, ownRejections
	case e.Logged:
		return d, false

	// if err != nil { return "", nil }
	case e.IsNil && e.HasNoResult && !e.IsConditional && (e.Repeats || !e.Noted && !e.Reacted):
		d.Action, d.Advice = "nil is returned in place of %s", d.Advice+", or a default if carrying on is meant"

	// if err != nil { return tx.Rollback() }
	case e.IsCleanUp && !e.TriedAnother:
		d.Action, d.Advice, d.MayAskIfAbsent = "the result of "+e.Given+" is returned in place of %s", "return both with errors.Join", false

	// for range 3 { … }; return errors.New("too many attempts")
	case replacement != nil && e.Repeats:
		d.Action, d.Advice = "the loop gives up with an error of its own, and drops %s", "keep the last error, and wrap it with %w"
		d.Replacement, d.MayAskIfAbsent = replacement, false

	// if err != nil { return errors.New("failed") }
	case replacement != nil && !e.HasAlternative && !e.TriedAnother:
		d.Action, d.Advice, d.Replacement = "an unrelated error takes the place of %s", "wrap "+e.Failed+" with fmt.Errorf and %w", replacement

	default:
		return d, false
	}
	return d, true
}

// vagueReplacement returns the error that takes a failure's place if it says nothing of
// that: a plain one, or INTERNAL after a loop. An RPC error is an answer to a client.
func vagueReplacement(e failures.Exit) *domain.Origin {
	o := e.Replacement
	if o == nil || rpc.MadeFor(o) != models.NoProtocol {
		return nil
	}
	if status, ok := o.Status(); isPlain(o) || ok && status == codes.Internal && !o.Public && e.Repeats {
		return domain.PortableOrigins([]*domain.Origin{o})[0]
	}
	return nil
}

// isPlain is false for an error that holds the text of the failure, which wrapverb reports.
func isPlain(o *domain.Origin) bool { return o.IsOrdinary() && o.May == domain.PlainClass && !o.Lossy }

// shadowedError reports
//
//	var err error
//	for range 3 { text, err := generate(); … }
//	return err
func shadowedError(pass *check.Pass, use *event.Use, s failures.Shadow) {
	d := drop{Action: "this " + s.Name + " is never set, since an inner one shadows it and takes %s", Cost: passesForSuccess, Advice: "assign to it there with ="}
	if s.Repeats {
		d.Action, d.Scope = "this "+s.Name+" is nil, since the one in the loop shadows it and takes %s", retried
	}
	deferDrop(pass, use.Node, use, d, func() *check.Fix { return shadowFix(pass, use, s) })
}

// deferredOverwrite reports
//
//	defer func() { err = f.Close() }()
func deferredOverwrite(pass *check.Pass, use *event.Use, o failures.Overwrite) {
	d := drop{Action: "this deferred assignment overwrites %s", Cost: passesForSuccess, Advice: "keep both with errors.Join", Scope: all}
	if o.ByError {
		d.Cost = "errors.Is and errors.As cannot reach it"
	}
	deferDrop(pass, pass.Statement(use.Node), use, d, func() *check.Fix { return overwriteFix(pass, use.Node) })
}

// brokenStream reports
//
//	for chunk, err := range stream { if err != nil { break } … }
//	return text, nil
func brokenStream(pass *check.Pass, use *event.Use, s failures.BrokenStream) {
	d := drop{Action: "the function succeeds after %s has ended the stream", Cost: passesForWhole, Advice: "return the error", InModel: s.InModel}
	if s.IsUnread {
		d.Action, d.Advice = "this loop never reads %s", "take the error as the second variable, and return it"
	}
	deferDrop(pass, use.Node, use, d, func() *check.Fix { return streamFix(pass, use.Node) })
}

// cutShort reports a model or a flow that succeeds with what it has.
//
//	for lines.Scan() { … }; return response, nil
//	case <-ctx.Done(): return text, nil
func cutShort(pass *check.Pass) {
	reported := map[ast.Node]bool{}
	report := func(action domain.Action, m domain.Mark) {
		at := source.NodeOf(m.Step)
		if at == nil || reported[at] || pass.InTest(at) {
			return
		}
		reported[at] = true
		if m.Kind == failures.IgnoresErr {
			pass.Report(check.Finding{Range: at, Fix: errFix(pass, at), Message: "the model never returns " + m.Name + ".Err(): " + passesForWhole + "; return that error after the loop"})
			return
		}
		pass.Report(check.Finding{
			Range: at, Fix: contextFix(pass, at, m.Name),
			Message: "the " + string(action) + " succeeds although " + m.Name + " has ended: work that was cut short passes for a success; return " + m.Name + ".Err()",
		})
	}
	for _, use := range errflow.Uses[failures.CutShort](pass.Flow) {
		report(domain.Model, use.Marks[0])
	}
	for _, use := range errflow.Uses[domain.Define](pass.Flow) {
		for _, m := range domain.MarksOf(use.Marks, failures.IgnoresEnd) {
			if use.Detail.(domain.Define).Action == domain.Flow {
				report(domain.Flow, m)
			}
		}
	}
}

// abandonedContext reports
//
//	case <-ctx.Done(): return errors.New("gave up")
func abandonedContext(pass *check.Pass, use *event.Use, _ failures.Abandonment) {
	if context := use.Portable().Marks[0]; isPlain(use.Result[0]) {
		pass.Defer(use.Node, abandonment{context.Name, use.Result[0].Start(), context.Step}, func() *check.Fix { return contextFix(pass, use.Node, context.Name) })
	}
}

// unsentFailure reports
//
//	_ = genkit.HandlerFunc(flow)(w, r)
func unsentFailure(pass *check.Pass, use *event.Use, _ failures.Unsent) {
	if _, ok := use.Source(); ok {
		pass.Report(check.Finding{
			Range:   cmp.Or(source.NodeOf(use.Helper.Step), use.Node),
			Message: "the error of genkit.HandlerFunc is not sent: a failure is answered with an empty 200; use genkit.Handler, or write the error's code",
		})
	}
}

// lateCode reports
//
//	w.WriteHeader(http.StatusOK); …; http.Error(w, message, code)
func lateCode(pass *check.Pass, use *event.Use, _ failures.LateCode) {
	deferDrop(pass, use.Node, use, drop{
		Action: "the header has been sent before, so the HTTP code for %s is lost", Scope: all,
		Cost: passesForSuccess, Advice: "send nothing before the call has succeeded, or tell of the failure in an event",
	}, nil)
}

// unreadEvent reports
//
//	var event struct{ Message, Result string }; json.Unmarshal(data, &event)
func unreadEvent(pass *check.Pass, use *event.Use, _ failures.UnreadEvent) {
	pass.Report(check.Finding{
		Range:   use.Node,
		Message: `a streaming genkit.Handler tells of a failure in an event with the key "error", which this does not decode: ` + passesForWhole + "; add that field, and return its error",
	})
}
