package credentials

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// This file finds the code that takes a *url.Error apart, which is how one is rid of its URL.

// Received is the use by which a caller gets the *url.Error that a function of its package returns at the use's node.
type Received struct {
	event.InPackage
	IsScrubbed bool
}

var (
	// scrubs marks a function that takes a *url.Error apart.
	scrubs = domain.MarkKind{Name: "scrubs a URL"}
	// returnsURL marks one that only its package can call, and that returns a credential in such an error at the mark's step.
	returnsURL = domain.MarkKind{Name: "returns a URL"}
)

// Ended sees the errors that a function returns. What it passes on after it has taken a *url.Error apart does not count.
func (t tracker) Ended(f *event.Function) (marks []domain.Mark) {
	for _, r := range f.Returns {
		if i := f.ErrorIndex(); i >= 0 && len(r.Results[i].Origins) > 0 && r.Results[i].HasMark(inURL) {
			t.passOn(r.Stmt, r.Results[i].Value)
			if !t.Declaration().IsExported() {
				marks = append(marks, domain.Mark{Kind: returnsURL, Step: t.Step(r.Stmt, "")})
			}
		}
	}
	blocks := t.scrubbings(f)
	isScrubbed := func(at *cond.Block) bool {
		return slices.ContainsFunc(blocks, func(b *cond.Block) bool { return b.Reachable(nil)[at] || isBesideSearch(b, at) })
	}
	// returning lists the returns that pass on the error of a call as it is.
	returning := func(call ast.Node) []*event.Return {
		return domain.Filter(f.Returns, func(r *event.Return) bool {
			return f.ErrorIndex() >= 0 && r.Term(f.ErrorIndex()).DependsOn(f.Term(call.(ast.Expr))) && !isScrubbed(r.At.Block)
		})
	}
	isScrubbedAfter := func(call ast.Node) bool { return len(blocks) > 0 && len(returning(call)) == 0 }
	for _, u := range f.Uses {
		if _, passesOn := u.Detail.(PassOn); passesOn {
			u.IsWithdrawn = isScrubbed(f.BlockAt(u.Node.Pos())) || u.Helper.Name != "" && isScrubbedAfter(u.Node)
		}
	}
	for _, c := range f.Calls {
		for _, m := range c.Marks(returnsURL) {
			switch at := source.NodeOf(m.Step); {
			case at == nil:
			case len(returning(c.Node)) > 0 && len(blocks) == 0 && f.Parent == nil && !t.Declaration().IsExported():
				marks = append(marks, m) // its own callers decide
			default:
				t.Emit(event.NewUse(at, Received{IsScrubbed: isScrubbedAfter(c.Node)}, nil))
			}
		}
	}
	if len(blocks) > 0 {
		marks = append(marks, domain.Mark{Kind: scrubs})
	}
	return marks
}

// scrubbings lists the places at which a function reads or sets a field of a *url.Error, or has a helper do so.
func (t tracker) scrubbings(f *event.Function) []*cond.Block {
	blocks := t.scrubbers[f.Frame]
	for _, c := range f.Calls {
		if c.HasMark(scrubs) {
			blocks = append(blocks, c.At.Block)
		}
	}
	for _, s := range f.Stores {
		if s.IsAssignment && s.Owner.Is(models.NetworkError) {
			blocks = append(blocks, s.At.Block)
		}
	}
	return blocks
}

// isBesideSearch reports whether a block follows the test for a type that leads to a scrubbing. There the error has no URL.
func isBesideSearch(scrubbing, b *cond.Block) bool {
	findsType := func(f cond.Fact) bool {
		role := f.Callee().Model.Role
		return f.Holds && (f.Op == cond.OK || role == models.As || role == models.AsType)
	}
	for e := range scrubbing.Guards() {
		if e.From.Dominates(b) && e.Fact().Implies(findsType) {
			return true
		}
	}
	return false
}
