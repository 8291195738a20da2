package unclassified

import (
	"cmp"
	_ "embed"
	"go/ast"
	"maps"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/link"
)

//go:embed doc.go
var doc string

// Analyzer reports failures with a known meaning that leave without the status for it.
var Analyzer = check.New(check.Check{
	Name: "unclassified", DocFile: doc, Run: run, Subjects: []check.Subject{failure{}, rawReturn{}, vainSearch{}},
})

func run(pass *check.Pass) {
	checkActions(pass)
	checkHandlers(pass)
	checkSoughtTypes(pass)
}

// A site is a failure, with the error that its fix is written for.
type site struct {
	failure
	origin *domain.Origin
}

func checkActions(pass *check.Pass) {
	// Several actions can share the helper that has the mistake.
	sites := map[ast.Node]*site{}
	at := func(node ast.Node, o *domain.Origin, m mistake) *site {
		s := sites[node]
		switch {
		case s == nil:
			s = &site{failure{Fixed: m}, o}
			sites[node] = s
		case len(s.Direct) == 0 && m > s.Fixed:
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
			if node, m := interpreter.LocalNode(o), mistakeOf(o, definition.Action()); node != nil && m != none {
				s := at(node, o, m)
				s.Direct = append(s.Direct, link.Leaving{Package: pass.Pkg.Path(), Definition: definition, Origin: domain.PortableOrigins([]*domain.Origin{o})[0]})
			}
		}
	}
	// An interface or a function value may take any of these to an action that another package defines.
	for o := range pass.Flow.Origins() {
		if len(o.Trail) == 0 || (len(o.Tags) == 0 && o.Provider == "") {
			continue
		}
		if node, m := interpreter.NodeOf(o.Trail[0]), likelyMistake(o); node != nil && m != none {
			at(node, o, m).Made = o.Start()
		}
	}
	inOrder := func(a, b ast.Node) int { return cmp.Or(cmp.Compare(a.Pos(), b.Pos()), cmp.Compare(a.End(), b.End())) }
	for _, node := range slices.SortedFunc(maps.Keys(sites), inOrder) {
		if s := sites[node]; !pass.InTest(node) {
			pass.Defer(node, s.failure, func() *check.Fix { return fix(pass, node, s.Fixed, s.origin) })
		}
	}
}
