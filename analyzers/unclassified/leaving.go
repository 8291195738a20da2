package unclassified

import (
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// A site is a failure, with the error that its fix is written for.
type site struct {
	failure
	origin *domain.Origin
}

// leavingErrors applies the rules to the errors that the package makes, or that leave its actions.
func leavingErrors(pass *check.Pass) {
	// Several actions can share the helper that has the mistake.
	sites := map[ast.Node]*site{}
	at := func(node ast.Node, o *domain.Origin, m mistake, isDirect bool) *site {
		if m == oldPublicError && pass.Flow.Genkit.HasStatus {
			return new(site) // it is none with this Genkit
		}
		s := sites[node]
		switch {
		case s == nil:
			s = &site{failure{Fixed: m}, o}
			sites[node] = s
		case (len(s.Direct) == 0 || isDirect && s.Fixed == busyProvider) && m < s.Fixed:
			s.Fixed, s.origin = m, o // whichever comes first, the same one wins
		case m == s.Fixed && o.Same(s.origin):
			s.origin = s.origin.Join(o)
		}
		return s
	}
	for _, use := range errflow.Uses[domain.Define](pass.Flow) {
		if pass.InTest(use.Node) {
			continue
		}
		definition := link.Definition{Use: domain.Use{Detail: use.Detail, Phrases: use.Phrases}, Step: pass.PortableStep(use.Node, use.Detail.Note())}
		for _, o := range use.Origins {
			if node, m := source.LocalNode(o), mistakeOf(o, definition.Action()); node != nil && m != none {
				s := at(node, o, m, true)
				s.Direct = append(s.Direct, link.ActionError{Package: pass.Pkg.Path(), Definition: definition, Origin: domain.PortableOrigins([]*domain.Origin{o})[0]})
			}
		}
	}
	// An interface or a function value may take any of these to an action that another package defines.
	for o := range pass.Flow.Origins() {
		if len(o.Trail) == 0 || (len(o.Tags) == 0 && o.Provider == "" && !o.UserFacing) {
			continue
		}
		if node, m := source.NodeOf(o.Trail[0]), likelyMistake(o); node != nil && m != none {
			at(node, o, m, false).Made = o.Start()
		}
	}
	inOrder := func(a, b ast.Node) int { return cmp.Or(cmp.Compare(a.Pos(), b.Pos()), cmp.Compare(a.End(), b.End())) }
	for _, node := range slices.SortedFunc(maps.Keys(sites), inOrder) {
		if s := sites[node]; !pass.InTest(node) {
			pass.Defer(node, s.failure, func() *check.Fix { return fix(pass, node, rules[s.Fixed], s.origin) })
		}
	}
}

// A failure is a place where an error with a known meaning and no fitting status is made, or enters the package.
type failure struct {
	// Direct lists the actions of this package that it leaves with no symbol on the way.
	Direct []link.ActionError
	// Made is set if it is made here.
	Made domain.Place
	// Fixed is the mistake that the fix mends.
	Fixed mistake
}

func (f failure) IsSettled() bool { return len(f.Direct) > 0 }

// A judgement is what a mistake comes to. The zero value means that it does no harm.
type judgement struct {
	what, advice string
	cost         check.Cost
	withoutFix   bool
}

// Links ties the place where an error enters a package to that where it is made.
func (f failure) Links() check.Links {
	links := check.Links{Gives: map[domain.Symbol][]*domain.Origin{}}
	if f.Made != (domain.Place{}) {
		links.Takes = []domain.Symbol{domain.Symbol(fmt.Sprint(f.Made))}
	}
	for _, l := range f.Direct {
		if made := l.Origin.Start(); made != f.Made {
			links.Gives[domain.Symbol(fmt.Sprint(made))] = nil
		}
	}
	return links
}

func (f failure) Judge(c *check.Case) (verdict *check.Verdict) {
	failures := slices.Clip(f.Direct)
	for _, call := range c.Calls {
		failures = append(failures, domain.Filter(call.(failure).Direct, func(l link.ActionError) bool { return l.Origin.Start() == f.Made })...)
	}
	if f.Made != (domain.Place{}) {
		failures = slices.Concat(failures, c.WiredFrom(f.Made))
	}
	// A helper that a model shares with a flow needs the model's statuses, which cover the flow's.
	isBusy := func(l link.ActionError) bool { return mistakeOf(l.Origin, l.Definition.Action()) == busyProvider }
	isOther := func(l link.ActionError) bool { return !isBusy(l) }
	for _, l := range slices.Concat(domain.Filter(failures, isOther), domain.Filter(failures, isBusy)) {
		m := mistakeOf(l.Origin, l.Definition.Action())
		if m == none || (verdict != nil && !verdict.Latent) {
			continue
		}
		j := rules[m].judge(c, l)
		if j.what == "" {
			continue
		}
		if !c.Genkit.HasCodes {
			j.advice = "this Genkit has no statuses, so upgrade it, and then give the error one"
		}
		verdict = &check.Verdict{
			Message: fmt.Sprintf("%s: %s; %s", j.what, j.cost.Text, j.advice+adviceOnTheWay(l.Origin)), Latent: j.cost.IsHarmless,
			Path: append(slices.Clip(l.Origin.Trail), l.Definition.Step), Onward: j.cost.Onward,
			WithoutFix: j.withoutFix || m != f.Fixed,
		}
	}
	return verdict
}

// adviceOnTheWay names what would drop the status again before it leaves the action.
func adviceOnTheWay(o *domain.Origin) string {
	var places []string
	for _, step := range o.Trail {
		if step.Flattens {
			places = append(places, "where "+step.Note)
		}
	}
	if len(places) == 0 {
		return ""
	}
	return "; then use %w " + check.List(slices.Compact(places), "and")
}

func findsNoStatus(test *link.Receiver) check.Cost {
	return check.Proven(fmt.Sprintf("%s in %s cannot recognise it", test.Code, test.Function), test)
}
