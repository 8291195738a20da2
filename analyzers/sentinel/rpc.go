package sentinel

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/errortests"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rpc"
)

// A crossedTest looks for one library's status in an error that may be only another's.
type crossedTest struct {
	// Code is the test as written.
	Code string
	// Protocol is the RPC library whose status it looks for. If there is none, it looks
	// for a context's error or for Genkit's status.
	Protocol     models.Protocol
	SeeksContext bool
	Origins      []*domain.Origin
}

// A placedTest is a crossedTest in the package at hand.
type placedTest struct {
	crossedTest
	at, function ast.Node
}

// crossedTests looks at the likes of status.Of(err), for the error of a gRPC client.
func crossedTests(pass *check.Pass) {
	byFunction := map[ast.Node][]placedTest{}
	tests := domain.Filter(statusTests(pass), func(t placedTest) bool { return !pass.InTest(t.at) && len(t.Origins) > 0 })
	for _, t := range tests {
		byFunction[t.function] = append(byFunction[t.function], t)
	}
	for _, t := range tests {
		// Code that asks both libraries covers both cases on purpose.
		asksAnother := func(other placedTest) bool {
			return other.Protocol != t.Protocol && !other.SeeksContext && slices.ContainsFunc(other.Origins, t.Origins[0].Same)
		}
		if !slices.ContainsFunc(byFunction[t.function], asksAnother) && t.mayCross() {
			t.Origins = domain.PortableOrigins(t.Origins)
			pass.Defer(t.at, t.crossedTest, nil)
		}
	}
}

// statusTests lists the package's tests for the status of any library, and for a context's error.
func statusTests(pass *check.Pass) (tests []placedTest) {
	add := func(use *event.Use, t crossedTest) {
		t.Origins = use.Origins
		tests = append(tests, placedTest{t, use.Node, use.Function})
	}
	for _, use := range errflow.Uses[domain.Examine](pass.Flow) {
		if detail := use.Detail.(domain.Examine); detail.Found.May != domain.PlainClass {
			add(use, crossedTest{Code: detail.Code, SeeksContext: detail.Found.May&domain.AnyStatus == 0})
		}
	}
	for _, use := range errflow.Uses[rpc.ContextComparison](pass.Flow) {
		add(use, crossedTest{Code: "a comparison with " + use.Detail.(rpc.ContextComparison).Name, SeeksContext: true})
	}
	for _, use := range errflow.Uses[rpc.Read](pass.Flow) {
		add(use, crossedTest{Code: use.Detail.(rpc.Read).Function, Protocol: use.Detail.(rpc.Read).Protocol})
	}
	for _, use := range errflow.Uses[errortests.Test](pass.Flow) {
		t := use.Detail.(errortests.Test)
		if p := models.ProtocolOfType(t.Target.Type, models.RPCError); t.Form == event.As && p != models.NoProtocol {
			add(use, crossedTest{Code: "this search for a *connect.Error", Protocol: p})
		}
	}
	return tests
}

// mayCross reports whether any program could make the test a finding.
func (t crossedTest) mayCross() bool {
	return !slices.ContainsFunc(t.Origins, func(o *domain.Origin) bool { return !o.IsPlaceholder() && t.mayPass(o) })
}

// mayPass reports whether the test can find what it looks for in o.
func (t crossedTest) mayPass(o *domain.Origin) bool {
	p := rpc.ProtocolOf(o)
	switch {
	case o.IsPlaceholder() || o.Made == domain.Unknown || o.AtRunTime:
		return true
	case p != models.NoProtocol && t.Protocol == models.NoProtocol:
		return o.HasCause
	case p != models.NoProtocol:
		return o.HasCause || p.Reads(t.Protocol)
	case o.Made == domain.Context:
		return t.SeeksContext || (t.Protocol == models.NoProtocol && !o.Incidental)
	case t.Protocol == models.NoProtocol:
		return o.Made != domain.Plain
	}
	return o.HasCause || (o.MayMatchAny && (o.Made == domain.Plain || o.Sentinel != nil)) // a call or a type that is not followed
}

func (t crossedTest) IsSettled() bool {
	return !check.HasSymbols(t.Origins) && t.Protocol == models.NoProtocol
}

func (t crossedTest) Judge(c *check.Case) *check.Verdict {
	isRPC := func(o *domain.Origin) bool { return rpc.ProtocolOf(o) != models.NoProtocol }
	if t.Protocol == models.NoProtocol && !slices.ContainsFunc(t.Origins, isRPC) && !slices.ContainsFunc(c.Samples(), isRPC) {
		return nil
	}
	origins := c.Resolve(t.Origins)
	i := slices.IndexFunc(origins, func(o *domain.Origin) bool { return isRPC(o) || o.Made == domain.Classified })
	if i < 0 || !c.Genkit.Reached() || slices.ContainsFunc(origins, t.mayPass) || c.Interceptors(c.Package).Classifies {
		return nil
	}
	o, p := origins[i], rpc.ProtocolOf(origins[i])
	what, cost, advice := "a Genkit error", "it never sees the status", "use errors.Is or Genkit's status.Of"
	switch {
	case p.Reads(models.GRPC):
		what, cost, advice = "a "+p.Failure(), "it never sees the code", "use gRPC's status.Code"
	case p != models.NoProtocol:
		what, cost, advice = "a "+p.Failure(), "it never sees the code", "use that library's connect.CodeOf"
	case !c.Genkit.HasStatus:
		advice = "use errors.As with *core.GenkitError"
	}
	if t.SeeksContext {
		cost = "it is never true, even after a cancellation or a deadline"
	}
	return &check.Verdict{Message: fmt.Sprintf("%s is applied to %s from %s: %s; %s", t.Code, what, o.Source, cost, advice), Path: o.Trail}
}
