package msgmatch

import (
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// A remedy is a test that finds what a match on text finds.
type remedy struct {
	advice string
	// isErrorsIs is whether errors.Is alone does it, and mustWait whether nothing does until a plugin changes.
	isErrorsIs, mustWait bool
}

// remedyFor advises on a match for the targets. A provider's failure has a status only if the
// model's plugin gives it one: advice to test for a status that never comes would switch working code off.
func remedyFor(c *check.Case, targets []target, origins []*domain.Origin) remedy {
	byStatus := remedy{advice: "use " + statusTest(c, targets), isErrorsIs: true}
	var wanted domain.Classes
	for _, t := range targets {
		if t.OfProvider {
			wanted |= domain.StatusClasses(t.Sentinel.Status)
		}
	}
	ofModels := domain.Filter(origins, func(o *domain.Origin) bool { return o.AtRunTime || o.Kind() == domain.Unknown })
	if wanted == 0 || len(ofModels) == 0 {
		return byStatus
	}

	const compare = " and compare its HTTP code"
	p := providersOf(c.ModelFailures(c.Package), wanted).untried(ofModels)
	for i, name := range p.types {
		if sdk, ok := models.SDKOfFailure(name); ok {
			p.types[i] = sdk.Target
		}
	}
	switch {
	case len(p.types) > 0 && p.classify:
		return remedy{advice: "use errors.As with " + check.List(p.types, "or") + compare + "; for a failure that has a status, use " + statusTest(c, targets)}
	case len(p.types) > 0:
		return remedy{advice: "use errors.As with " + check.List(p.types, "or") + compare}
	case !c.Genkit.HasCodes:
		return remedy{advice: "use errors.As with the error type of the provider's SDK" + compare, mustWait: p.keepText}
	case p.keepText:
		return remedy{advice: "once the model's plugin gives its failures a status, use " + statusTest(c, targets), mustWait: !p.classify}
	case !p.classify && !c.Genkit.HasStatus:
		return remedy{advice: "use errors.As with the error type of the provider's SDK" + compare}
	}
	return byStatus
}

// providers says how a program's models pass on some failures of their providers.
type providers struct {
	// types lists the SDK errors that they leave as they are.
	types []string
	// classify is whether any gives them a status, and keepText whether any leaves nothing but their text.
	classify, keepText bool
}

func providersOf(failures []*domain.Origin, statuses domain.Classes) (p providers) {
	for _, o := range failures {
		hasWantedCode := slices.ContainsFunc(o.Sure.HTTPCodes(), func(code int) bool { return statuses&domain.StatusClasses(codes.FromHTTPCode(code)) != 0 })
		_, isFixed := o.Status()
		switch {
		case o.Kind() == domain.Classified && !o.AtRunTime:
			// Any plugin has errors of its own with these two statuses.
			p.classify = p.classify || (o.May&statuses != 0 && (!isFixed || o.May&domain.StatusClasses(codes.Internal, codes.InvalidArgument) == 0))
		case o.Provider == "" || !hasWantedCode:
		case o.Provider == domain.HTTPResponse || o.Lossy:
			p.keepText = true
		case !slices.Contains(p.types, o.Provider):
			p.types = append(p.types, o.Provider)
		}
	}
	return p
}

// untried leaves out the types that errors.As has been tried with on all the origins. After the last, only the text is left.
func (p providers) untried(origins []*domain.Origin) providers {
	left := domain.Filter(p.types, func(name string) bool {
		return slices.ContainsFunc(origins, func(o *domain.Origin) bool { return !slices.Contains(o.Not, domain.TypeID(name)) })
	})
	p.types, p.keepText = left, p.keepText || (len(left) < len(p.types) && !p.classify)
	return p
}

// statusTest words a test for the targets, for the API that the program has.
func statusTest(c *check.Case, targets []target) string {
	switch {
	case c.Genkit.HasStatus && len(targets) == 0:
		return "errors.Is with a sentinel, or status.Of"
	case c.Genkit.HasStatus:
		return "errors.Is with " + check.List(targets, "or")
	case !c.Genkit.HasCodes:
		return "errors.Is or errors.As"
	case len(targets) == 0:
		return "errors.Is, or errors.As with *core.GenkitError and compare its Status"
	}
	var statuses, contextErrors, tests []string
	for _, t := range targets {
		if t.Sentinel != nil {
			statuses = append(statuses, "core."+t.Sentinel.Status.String())
		} else {
			contextErrors = append(contextErrors, t.String())
		}
	}
	if len(statuses) > 0 {
		tests = append(tests, "errors.As with *core.GenkitError and compare its Status with "+check.List(statuses, "or"))
	}
	if len(contextErrors) > 0 {
		tests = append(tests, "errors.Is with "+check.List(contextErrors, "or"))
	}
	return strings.Join(tests, ", and use ")
}
