package msgmatch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// A decision is one test of an error's text, among all in its condition. The first that deserves a finding has it for all.
type decision struct {
	Matches []match
	Own     int
}

// A match is a test of an error's text.
type match struct {
	Use     *domain.Use
	Phrases []phrase
}

func (d decision) IsSettled() bool {
	return !slices.ContainsFunc(d.Matches, func(m match) bool { return check.HasSymbols(m.Use.Origins) })
}

func (d decision) Links() check.Links { return check.LinksOf("", d.Matches[d.Own].Use) }

func (d decision) Judge(c *check.Case) *check.Verdict {
	var origin *domain.Origin
	var fits []target
	var all []*domain.Origin
	for i, m := range d.Matches {
		origins := m.objectionable(c)
		switch {
		case len(origins) > 0 && i < d.Own, len(origins) == 0 && i == d.Own:
			return nil
		case len(origins) == 0:
			continue
		case i == d.Own:
			origin = domain.Strongest(origins)
		}
		fits, all = addTargets(fits, m.fits(origins)...), append(all, origins...)
	}
	use := d.Matches[d.Own].Use
	subject := "the text of the error from " + origin.Source
	if strings.HasPrefix(origin.Source, "the parameter ") {
		subject = "the text of " + origin.Source
	} else if _, known := origin.Status(); known {
		subject = "the text of " + check.Describe(origin)
	}
	remedy := remedyFor(c, fits, all)
	advice := remedy.advice
	if len(fits) > 0 && slices.ContainsFunc(d.Matches, func(m match) bool { return m.hasOtherPhrases(all) }) {
		advice += "; keep the texts that stand for no status"
	}
	return &check.Verdict{
		Message: fmt.Sprintf("%s decides by %s: it breaks silently when the wording changes; %s", cmp.Or(use.Helper.Name, "this"), subject, advice),
		Path:    use.Path(origin),
		// What outsiders might pass is of no concern to a program that passes nothing of the kind.
		Latent: remedy.mustWait || (origin.External && c.KnowsReceivers(c.Package) && !c.Option("all")),
	}
}

// standsFor needs a match to stand for some targets in the whole program too, and a test for them to find what its text does.
type standsFor struct {
	Match   match
	Targets []string
	// KeepsText is whether the search stays, behind the new tests.
	KeepsText bool
}

func (n standsFor) IsMet(c *check.Case) bool {
	origins := c.ResolveWithCallers(n.Match.Use.Origins)
	if len(origins) == 0 {
		return false
	}
	// The test finds neither the old API's public error, nor a plain one that has those words.
	isMissed := func(o *domain.Origin) bool {
		if n.KeepsText {
			return o.Kind() == domain.Classified && !o.AtRunTime
		}
		return o.UserFacing && !c.Genkit.HasStatus ||
			o.Kind() == domain.Plain && !o.Lossy && slices.ContainsFunc(n.Match.Phrases, func(p phrase) bool { return appearsIn(p.Text, o.Format) })
	}
	fits := n.Match.fits(origins)
	isUntested := func(name string) bool { return !slices.Contains(n.Targets, name) }
	return len(fits) > 0 && !slices.ContainsFunc(names(fits), isUntested) && remedyFor(c, fits, origins).isErrorsIs && !slices.ContainsFunc(origins, isMissed)
}

// hasOtherPhrases reports whether the test also looks for a phrase that stands for no status.
func (m match) hasOtherPhrases(origins []*domain.Origin) bool {
	return slices.ContainsFunc(m.Phrases, func(p phrase) bool { return len(p.targetsIn(origins)) == 0 })
}

// objectionable returns the errors whose text is tested, if that deserves a finding.
func (m match) objectionable(c *check.Case) []*domain.Origin {
	helper, isPredicate := m.Use.Helper, m.isStatusPredicate(nil)
	if helper.KnownErrorIn == domain.ImportsGenkit && (isPredicate || c.Option("all")) {
		return nil // the helper has the finding
	}
	origins := c.Resolve(m.Use.Origins)
	// In a package that does not import Genkit itself, a match on a parameter is reported at the calls that pass a classified error.
	if isPredicate && c.Closeness == domain.ImportsGenkit && !helper.GetsError {
		origins = c.ResolveWithCallers(m.Use.Origins)
	}
	isObjectionable := false
	switch {
	case domain.HasKind(origins, domain.Classified):
		// A logger or a filter that looks for words of its own does not decide by the error, even if a few also stand for a status.
		isObjectionable = !m.Use.Detail.(domain.Match).Incidental || m.isStatusPredicate(origins)
	case !helper.GetsError:
		isObjectionable = c.Option("all") || (isPredicate && slices.ContainsFunc(origins, func(o *domain.Origin) bool { return isFirstResort(c, o) }))
	}
	if !isObjectionable || m.isLastResort(c, origins) {
		return nil
	}
	return origins
}

// isLastResort reports whether the code has already recognised the status that the text stands for, and no sentinel is any finer,
// or has ruled a status out before it looks for a text that stands for no other.
func (m match) isLastResort(c *check.Case, origins []*domain.Origin) bool {
	targets := m.targets(origins)
	isOpen := func(t target) bool {
		class := map[string]domain.Classes{"Canceled": domain.CancelClass, "DeadlineExceeded": domain.ExpiryClass}[t.ContextError]
		return t.Sentinel != nil || slices.ContainsFunc(origins, func(o *domain.Origin) bool { return o.May&class != 0 })
	}
	if !slices.ContainsFunc(m.fits(origins), isOpen) && len(m.Phrases) > 0 {
		// A provider may fail with no status, and then its text is all there is.
		classified := domain.Filter(origins, func(o *domain.Origin) bool { return o.Kind() == domain.Classified })
		return len(classified) > 0 && !slices.ContainsFunc(classified, func(o *domain.Origin) bool {
			return !o.AtRunTime || o.Matched && len(targets) > 0 || len(o.Not) == 0 && o.May&domain.AnyStatus == domain.AnyStatus
		})
	}
	if len(targets) != 1 || targets[0].Sentinel == nil || (c.Genkit.HasStatus && !targets[0].Sentinel.IsBase) {
		return false
	}
	sought := domain.StatusClasses(targets[0].Sentinel.Status)
	return !slices.ContainsFunc(origins, func(o *domain.Origin) bool { return !o.Matched || o.May != sought })
}

// isStatusPredicate reports whether over a fifth of the phrases stand for a status. One that does so with
// no origins has one finding in its own function, and any other has one at each call that passes it a status.
// Baselines and directives are tied to those places, so the share must not change.
func (m match) isStatusPredicate(origins []*domain.Origin) bool {
	return 5*len(domain.Filter(m.Phrases, func(p phrase) bool { return len(p.targetsIn(origins)) > 0 })) > len(m.Phrases)
}

// isFirstResort reports whether o may have a status although none is known, and errors.Is has not had its turn.
// After that, the text is a fallback for errors that were not wrapped.
func isFirstResort(c *check.Case, o *domain.Origin) bool {
	isCancellation := o.Kind() == domain.Context && (c.Genkit.HasStatus || (!o.Incidental && len(o.Trail) == 1))
	return ((o.External && o.Kind() == domain.Unknown) || isCancellation) && len(o.Not) == 0 && c.Closeness != domain.NoGenkit
}

// fits returns what errors.Is should look for in the origins.
func (m match) fits(origins []*domain.Origin) []target {
	switch targets := m.targets(origins); domain.Strongest(origins).Kind() {
	case domain.Context:
		return asContextErrors(targets)
	case domain.Classified:
		// A status that an action gives for a deadline or a cancellation is often just the context's error.
		if slices.ContainsFunc(origins, func(o *domain.Origin) bool { return o.May&domain.AnyContext != 0 }) {
			targets = addTargets(targets, asContextErrors(targets)...)
		}
		// A sentinel that the error cannot have is no advice.
		return domain.Filter(targets, func(t target) bool {
			return t.Sentinel == nil || slices.ContainsFunc(origins, func(o *domain.Origin) bool { return o.May&domain.StatusClasses(t.Sentinel.Status) != 0 })
		})
	default:
		return targets
	}
}
