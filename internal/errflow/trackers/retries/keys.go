package retries

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// The details of the uses that send an idempotency key. The source of the new key, or the change of the body, is in their marks.
type (
	// Rekey gives each attempt a new key.
	Rekey struct{}
	// Resend sends one key with a body that changes.
	Resend struct{}
)

func (Rekey) Note() string  { return "the key is sent here" }
func (Resend) Note() string { return "the key is sent here" }

// The marks of values.
var (
	// fresh marks one that differs each time its source is evaluated.
	fresh = domain.MarkKind{Name: "fresh", Spread: domain.IntoText | domain.IntoDerived | domain.PlacedAtCall}
	// keyOption marks an SDK's option, whose key is the expression at the mark's step.
	keyOption = domain.MarkKind{Name: "key option", Spread: domain.UntilReturn}
)

// The marks of functions.
var (
	// keyed marks one that sends a key, and makesKey one that makes a new key on each call.
	keyed, makesKey = domain.MarkKind{Name: "keyed"}, domain.MarkKind{Name: "makes a key"}
	// changesBody marks one that sends a new body with a key that it does not make.
	changesBody = domain.MarkKind{Name: "changes the body"}
	// keyParam names a parameter whose text goes into a key.
	keyParam = domain.MarkKind{Name: "key parameter"}
	// keySource and bodyParam name those that a fixed key and its body are made from.
	keySource, bodyParam = domain.MarkKind{Name: "source of a key"}, domain.MarkKind{Name: "body parameter"}
)

// isLazy reports whether the code at a point runs only while something is not set yet.
func isLazy(p state.Point) bool {
	for e := range p.Block.Guards() {
		return e.From.Loop == p.Block.Loop && e.Fact().Implies(func(f cond.Fact) bool { return f.Zero() != nil && f.Zero().Kind != cond.Error })
	}
	return false
}

// noteFresh marks a value that differs each time, unless it is only made while there is none yet. It also marks an option with a key.
func (t *tracker) noteFresh(c *event.Call) {
	t.here().noteBuffers(c)
	if len(c.Results) == 0 {
		return
	}
	if c.Model.Role == models.GenerateValue {
		c.Results[0] = c.Results[0].Marked(
			domain.Mark{Kind: fresh, Name: c.Name, Step: t.Step(c.Node, "the key comes from "+c.Name)},
			domain.Mark{Kind: changing, Step: t.Step(c.Node, "the body changes with "+c.Name)})
	}
	for i, v := range c.Results {
		if v.HasMark(fresh, changing) && (c.Summary != nil || c.Model.Role == models.GenerateValue) && isLazy(c.At) {
			c.Results[i] = v.Unmarked(domain.PlacedAtCall)
		}
	}
	if key := keyArgument(c); key.Expr != nil && len(c.Results) == 1 && c.ErrorIndex() < 0 {
		c.Results[0] = c.Results[0].Marked(domain.Mark{Kind: keyOption, Step: t.Step(key.Expr, "")})
	}
}

// keyArgument returns the key in Header.Set("Idempotency-Key", key) or WithIdempotencyKey(key), which has no Expr if there is none.
func keyArgument(c *event.Call) source.Operand {
	names := []string{c.PlainName()}
	for _, x := range c.Args {
		if c.Summary == nil && slices.ContainsFunc(names, guess.IsIdempotencyKey) {
			return x
		}
		names = x.Phrases
	}
	return source.Operand{}
}

// A keyUse is a place that sends an idempotency key.
type keyUse struct {
	at   state.Point
	node ast.Node
	// key is its value, if the function has that, and made the mark of a callee that makes it.
	key  []source.Operand
	made []domain.Mark
	// sources are what a key is made of whose body is known, and body has the marks of that.
	sources []*cond.Term
	body    []domain.Mark
}

// keyUses finds them, and marks the function.
func (f *function) keyUses() (uses []keyUse) {
	add := func(u keyUse) {
		if len(u.key)+len(u.made)+len(u.sources) > 0 {
			uses = append(uses, u)
			f.summarise(u)
		}
	}
	for _, s := range f.Stores {
		if slices.ContainsFunc(s.Names, guess.IsIdempotencyKey) && s.Expr != nil {
			add(f.headerUse(s.At, s.Node, s.Owner, s.Operand))
		}
	}
	for _, c := range f.Calls {
		switch key := keyArgument(c); {
		case c.HasMark(keyed):
			f.add(domain.Mark{Kind: keyed})
			add(f.helperUse(c))
		case key.Expr != nil:
			add(f.headerUse(c.At, c.Node, *cmp.Or(c.Receiver, new(source.Operand)), key))
		case c.Summary == nil && c.ErrorIndex() >= 0:
			add(f.optionUse(c))
		}
	}
	return uses
}

// headerUse puts a key into a place, which may be the headers of a request.
func (f *function) headerUse(p state.Point, at ast.Node, owner, key source.Operand) keyUse {
	u := keyUse{at: p, node: at, key: []source.Operand{key}}
	if owner.Value != nil && owner.Is(models.Header) {
		u.sources, u.body = []*cond.Term{f.Term(key.Expr)}, owner.MarksOf(changing, stepping, holdsParam)
	}
	return u
}

// optionUse is client.Create(ctx, body, option.WithIdempotencyKey(key)).
func (f *function) optionUse(c *event.Call) keyUse {
	u := keyUse{at: c.At, node: c.Node}
	for _, x := range c.Args {
		for _, m := range x.MarksOf(keyOption) {
			key, _ := source.NodeOf(m.Step).(ast.Expr)
			u.sources = append(u.sources, f.Term(key))
		}
	}
	for _, x := range c.Args {
		if u.sources != nil && gotype.Struct(x.Type) != nil && !x.Is(models.Request) {
			u.body = append(u.body, f.bodyMarks(c.At, x)...)
		}
	}
	return u
}

// helperUse is the call of a helper that sends a key.
func (f *function) helperUse(c *event.Call) keyUse {
	u := keyUse{at: c.At, node: c.Node}
	for _, m := range c.Summary.Marks {
		switch m.Kind {
		case makesKey:
			u.made = append(u.made, m)
		case keyParam:
			u.key = append(u.key, c.Argument(m.Param))
		case keySource:
			u.sources = append(u.sources, f.Term(c.Argument(m.Param).Expr))
		case changesBody:
			u.body = append(u.body, domain.Mark{Kind: changing, Step: f.Step(c.Node, "the body changes in "+c.Name)})
		case bodyParam:
			u.body = append(u.body, f.bodyMarks(c.At, c.Argument(m.Param))...)
		}
	}
	return u
}

// summarise marks the function for its callers.
func (f *function) summarise(u keyUse) {
	f.add(domain.Mark{Kind: keyed})
	whole := f.variation(nil)
	for _, m := range slices.Concat(u.made, whole.madeIn(u.freshSources())) {
		f.add(domain.Mark{Kind: makesKey, Step: m.Step})
	}
	for _, x := range u.key {
		for _, m := range x.MarksOf(domain.ParamMark) {
			f.add(domain.Mark{Kind: keyParam, Param: m.Param})
		}
	}
	if len(u.body) == 0 || !whole.areFixed(u.sources) {
		return
	}
	for _, m := range whole.madeIn(domain.MarksOf(u.body, changing)) {
		f.add(domain.Mark{Kind: changesBody, Step: m.Step})
	}
	for _, m := range domain.MarksOf(u.body, holdsParam) {
		f.add(domain.Mark{Kind: bodyParam, Param: m.Param})
	}
	for _, key := range u.sources {
		for part := range key.Parts(nil) {
			if param := f.ParamOf(part); param != 0 {
				f.add(domain.Mark{Kind: keySource, Param: param})
			}
		}
	}
}

func (u keyUse) freshSources() (marks []domain.Mark) {
	for _, x := range u.key {
		marks = append(marks, x.MarksOf(fresh)...)
	}
	return marks
}

// madeIn returns the marks whose source is evaluated anew each time.
func (v variation) madeIn(marks []domain.Mark) []domain.Mark {
	return domain.Filter(marks, func(m domain.Mark) bool {
		node := source.NodeOf(m.Step)
		return node != nil && v.f.BlockAt(node.Pos()) != nil && (v.loop == nil || v.loop.Contains(v.f.BlockAt(node.Pos())))
	})
}

// areFixed reports whether there are terms, and they have the same value each time.
func (v variation) areFixed(terms []*cond.Term) bool {
	mayChange := func(t *cond.Term) bool {
		isSteady := t.Op == cond.Call && t.Model.IsPure() || slices.Contains([]cond.Op{cond.Const, cond.Global, cond.Field, cond.Index, cond.Literal, cond.Computed}, t.Op)
		return t.Op == cond.Shared || v.holds(t) && !isSteady
	}
	return len(terms) > 0 && !slices.ContainsFunc(terms, func(t *cond.Term) bool { return t.Op == cond.Opaque || t.Has(mayChange) })
}

// noteKey judges a key in a loop that retries some calls. onlyFails is whether a call comes round only after a failure.
func (l *loop) noteKey(u keyUse, retried []ast.Node, onlyFails bool) {
	each := l.f.variation(l.Loop)
	renewals := each.madeIn(u.freshSources())
	for _, x := range u.key {
		for part := range l.f.Term(x.Expr).Parts(func(t *cond.Term) bool { return t.Op != cond.Index && t.Op != cond.Result && !l.Carries(t) }) {
			if l.Counts(part) {
				renewals = append(renewals, domain.Mark{Kind: fresh, Step: l.f.Step(stepOf(l.Loop, part), "the key comes from the loop's counter")})
			}
		}
	}
	if slices.Contains(retried, u.node) {
		renewals = append(renewals, u.made...)
	}
	if len(retried) > 0 {
		l.f.Emit(event.MarkedUse(u.node, Rekey{}, renewals...))
	}
	if onlyFails && each.areFixed(u.sources) {
		l.f.Emit(event.MarkedUse(u.node, Resend{}, each.madeIn(domain.MarksOf(u.body, changing, stepping))...))
	}
}
