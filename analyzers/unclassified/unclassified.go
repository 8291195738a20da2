package unclassified

import (
	"cmp"
	_ "embed"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rejections"
	"github.com/statuslint/statuslint/internal/errflow/trackers/responses"
)

//go:embed doc.go
var doc string

// Analyzer reports failures with a known meaning that leave without the status for it.
var Analyzer = check.New(check.Check{
	Name: "unclassified", DocFile: doc, Subjects: []check.Subject{failure{}, rawReturn{}, vainSearch{}},
	Rules: []check.Rule{leavingErrors, check.On(rawReturns), vainSearches},
})

// A rule is a way in which an error leaves an action without the status that it calls for.
type rule struct {
	actions []domain.Action
	matches func(*domain.Origin) bool
	judge   func(*check.Case, link.ActionError) judgement
	// fix reports whether it has written one.
	fix func(*writer, *domain.Origin) bool
}

var (
	flows, contextProviders = []domain.Action{domain.Flow}, []domain.Action{domain.ContextProvider}
	callable                = []domain.Action{domain.Flow, domain.Agent, domain.Tool, domain.OtherAction}
	providers               = []domain.Action{domain.Model, domain.Embedder, domain.Retriever}
)

// A mistake is the index of a rule. The first that matches counts.
type mistake uint8

const (
	none mistake = iota
	oldPublicError
	foreignStatus
	rejectedCaller
	rejectedInput
	missedLookUp
	catchAll
	rpcFailure
	httpFailure
	busyProvider
)

var rules = [...]rule{
	// return core.NewPublicError(core.NOT_FOUND, "no book", nil)
	oldPublicError: {slices.Concat(flows, contextProviders), isOldPublicError, judgeOldPublicError, (*writer).makeOrdinary},

	// return grpcstatus.Error(codes.NotFound, "no book")
	foreignStatus: {slices.Concat(flows, contextProviders, providers), isForeignStatus, judgeForeignStatus, (*writer).keepCode},

	// if request.Headers["authorization"] == "" { return errors.New("no token") }
	rejectedCaller: {contextProviders, rejections.RejectsFlowInput, judgeRejectedCaller, giving(codes.Unauthenticated)},

	// if name == "" { return errors.New("no name") }
	// It may also be in a helper that does I/O, as long as its own conditions depend on the input alone.
	rejectedInput: {callable, rejections.RejectsFlowInput, judgeRejection, giving(codes.InvalidArgument)},

	// if _, ok := menu[name]; !ok { return errors.New("no such dish") }
	missedLookUp: {callable, rejections.MissesFlowInput, judgeMiss, giving(codes.NotFound)},

	// if resp.StatusCode != 200 { return status.Errorf(status.ErrInternal, "refused") }
	catchAll: {[]domain.Action{domain.Model}, isContradicted, judgeCatchAll, (*writer).followCode},

	// if reply, err := client.Predict(ctx, request); err != nil { return err }
	rpcFailure: {providers, isLeftUnbridged, judgeRPCFailure, (*writer).bridge},

	// if resp.StatusCode != 200 { return errors.New("refused") }
	httpFailure: {providers, isLeftUnclassified, judgeHTTPFailure, (*writer).classifyResponse},

	// if resp.StatusCode == 429 { return errors.New("busy") }
	busyProvider: {flows, hidesOverload, judgeOverload, (*writer).classifyOverload},
}

// mistakeOf tells what is wrong if o leaves an action.
func mistakeOf(o *domain.Origin, action domain.Action) mistake {
	// A test that could not be followed may have picked it out. A table of errors, an As method or
	// a helper such as classify(&err) may then give it a status.
	if o.IsPlaceholder() || !o.IsError() || o.Sure == 0 && !action.IsProvider() {
		return none
	}
	return mistake(max(0, slices.IndexFunc(rules[:], func(r rule) bool { return slices.Contains(r.actions, action) && r.matches(o) })))
}

// likelyMistake is what is wrong with an error of this package if it leaves another's action, going by how it is made.
func likelyMistake(o *domain.Origin) mistake {
	switch {
	case o.Has(rejections.Misses):
		return missedLookUp
	case o.Has(rejections.Rejects):
		return rejectedInput
	case responses.MayBeContradicted(o):
		return catchAll
	}
	return cmp.Or(mistakeOf(o, domain.Model), mistakeOf(o, domain.Flow))
}
