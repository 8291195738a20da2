package msgmatch

import (
	_ "embed"
	"go/ast"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/trackers/wording"
)

//go:embed doc.go
var doc string

// Analyzer reports decisions taken on an error's text.
var Analyzer = check.New(check.Check{
	Name:    "msgmatch",
	DocFile: doc,
	Options: []check.Option{
		{Name: "all", Usage: "report a match on any error's text"},
		{Name: "tests", Usage: "also report in test files"},
	},
	Rules:    []check.Rule{run},
	Subjects: []check.Subject{decision{}},
	Needs:    []check.Need{standsFor{}},
})

func run(pass *check.Pass) {
	choosesWording := map[ast.Node]bool{}
	for _, use := range errflow.Uses[wording.Choice](pass.Flow) {
		choosesWording[use.Node] = true
	}
	// A condition that tries several phrases is one mistake.
	var conditions []condition
	whole := func(use *event.Use) ast.Node { return use.Condition }
	for _, uses := range check.GroupBy(domain.Filter(errflow.Uses[domain.Match](pass.Flow), mayDecide), whole) {
		if pass.InTest(uses[0].Node) && !pass.Option("tests") {
			continue
		}
		if choosesWording[uses[0].Node] && !pass.Option("all") {
			pass.Excuse(uses[0].Node)
			continue
		}
		c := condition{uses: uses}
		for _, use := range uses {
			c.matches = append(c.matches, match{use.Portable(), phrasesOf(pass.Flow.Messages(), use.Phrases)})
		}
		conditions = append(conditions, c)
	}
	for _, c := range conditions {
		withFix := sync.OnceValue(func() *check.Fix { return fix(pass, c, conditions) })
		for i, use := range c.uses {
			pass.Defer(use.Node, decision{Matches: c.matches, Own: i}, withFix)
		}
	}
}

// mayDecide is false for a search for punctuation or a comparison with "". Neither tells what a message means.
func mayDecide(use *event.Use) bool {
	hasWord := func(phrase string) bool {
		return strings.ContainsFunc(phrase, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	}
	return slices.ContainsFunc(use.Origins, (*domain.Origin).IsError) && (len(use.Phrases) == 0 || slices.ContainsFunc(use.Phrases, hasWord))
}
