package check

import (
	"go/ast"

	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
)

// A Rule is one thing that a check looks for.
type Rule func(*Pass)

func (c Check) run(p *Pass) {
	for _, rule := range c.Rules {
		rule(p)
	}
}

// On makes a rule that judges each use with a detail of type D, outside test files.
func On[D domain.Detail](judge func(*Pass, *event.Use, D)) Rule {
	return WithTests(func(p *Pass, use *event.Use, detail D) {
		if !p.InTest(use.Node) {
			judge(p, use, detail)
		}
	})
}

// WithTests is [On] for a rule that also holds in test files.
func WithTests[D domain.Detail](judge func(*Pass, *event.Use, D)) Rule {
	return func(p *Pass) {
		for _, use := range errflow.Uses[D](p.Flow) {
			judge(p, use, use.Detail.(D))
		}
	}
}

// OnNodes makes a rule that defers one subject for the uses with a detail of type D at each node outside test files, with their fix.
func OnNodes[D domain.Detail](subject func([]*domain.Use) Subject, fix func(*Pass, []*event.Use) *Fix) Rule {
	return func(p *Pass) {
		for _, uses := range ByNode(errflow.Uses[D](p.Flow)) {
			var portable []*domain.Use
			for _, use := range uses {
				portable = append(portable, use.Portable())
			}
			if !p.InTest(uses[0].Node) {
				p.Defer(uses[0].Node, subject(portable), func() *Fix { return fix(p, uses) })
			}
		}
	}
}

// NearGenkit limits rules to the packages whose imports reach Genkit.
func NearGenkit(rules ...Rule) Rule {
	return func(p *Pass) {
		if p.Flow.Genkit.Reached() {
			Check{Rules: rules}.run(p)
		}
	}
}

// ByNode groups uses by their node.
func ByNode(uses []*event.Use) [][]*event.Use {
	return GroupBy(uses, func(use *event.Use) ast.Node { return use.Node })
}

// GroupBy groups uses by a key, in the order of their first.
func GroupBy[K comparable](uses []*event.Use, keyOf func(*event.Use) K) (groups [][]*event.Use) {
	index := map[K]int{}
	for _, use := range uses {
		key := keyOf(use)
		if _, seen := index[key]; !seen {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], use)
	}
	return groups
}
