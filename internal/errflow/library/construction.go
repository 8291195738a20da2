package library

import (
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

func isShown(p event.Part) bool {
	return slices.ContainsFunc(p.Verbs, func(v fmtverb.Verb) bool { return showsText(v.Char) })
}

// Decode pairs the operands with their verbs, and returns those that are wrapped.
func (l *Library) Decode(c *event.Call, style domain.Style, formatIndex int) (built *event.Construction, wrapped []source.Operand) {
	message, operands := c.Args[formatIndex], c.Args[formatIndex+1:]
	built = &event.Construction{Call: c.Syntax(), Name: c.Name, Style: style, ContextEnded: l.Block.IsCancelled()}
	built.Message = event.Part{Expr: message.Expr, Type: message.Type, Value: message.Value, Dropped: message.Texts}
	text, known := "", false
	if message.Expr != nil {
		text, built.Exact = fmtverb.Evaluate(l.Info, l.Source(message.Expr))
		known = built.Exact || text != ""
	}
	if !known && len(message.Phrases) == 1 && message.Inputs == 0 {
		text, known = message.Phrases[0], true
	}
	if style == domain.TextError || style == domain.OldPublicError {
		built.Format.Text = text
		return built, nil
	}
	spread := c.Syntax().Ellipsis.IsValid()
	built.Format = fmtverb.Parse(text, len(operands))
	built.Format.WellFormed = built.Format.WellFormed && !spread
	lastError := -1
	for i, x := range operands {
		built.Operands = append(built.Operands, event.Part{Expr: x.Expr, Type: x.Type, Value: x.Value})
		if x.IsError() || (gotype.IsAny(x.Type) && len(x.Origins) > 0) {
			lastError = i
		}
	}
	for _, verb := range built.Format.Verbs {
		if verb.Operand >= 0 {
			built.Operands[verb.Operand].Verbs = append(built.Operands[verb.Operand].Verbs, verb)
		}
	}
	for i, x := range operands {
		p := &built.Operands[i]
		// An operand whose verb is not known gets the benefit of the doubt.
		mayWrap := spread || !known || (!built.Exact && len(p.Verbs) == 0) || slices.ContainsFunc(p.Verbs, func(v fmtverb.Verb) bool { return v.Char == 'w' })
		p.Wrapped = (x.IsError() || gotype.IsAny(x.Type)) && ((mayWrap && style != domain.TextErrorf && style != domain.OldTextError) || (style == domain.OldError && i == lastError))
		if p.Wrapped {
			wrapped = append(wrapped, x)
			p.Dropped = fieldsPrinted(x)
		} else if spread || isShown(*p) {
			p.Dropped = rendered(x)
		}
	}
	for _, x := range wrapped {
		keepCause(built, x)
		for i, p := range built.Operands {
			made := l.Term(p.Expr).Block()
			built.Operands[i].IsSecondary = p.IsSecondary || len(p.Dropped) > 0 && made != nil && made.Knows(func(f cond.Fact) bool {
				return f.IsFailure() && f.NonZero().Is(l.Term(x.Expr))
			})
		}
	}
	return built, wrapped
}

// keepCause takes an error off the list of those that are dropped.
func keepCause(c *event.Construction, kept source.Operand) {
	isDropped := func(o *domain.Origin) bool { return !slices.ContainsFunc(kept.Origins, o.Same) }
	c.Message.Dropped = domain.Filter(c.Message.Dropped, isDropped)
	for i, p := range c.Operands {
		c.Operands[i].Dropped = domain.Filter(p.Dropped, isDropped)
		// Each mention of ctx.Err() or of a field is an origin of its own.
		if len(c.Operands[i].Dropped) > 0 && kept.IsError() && kept.Expr != nil && p.Expr != nil &&
			strings.TrimSuffix(types.ExprString(p.Expr), ".Error()") == types.ExprString(kept.Expr) {
			c.Operands[i].Dropped = nil
		}
	}
}

func droppedBy(c *event.Construction) []*domain.Origin {
	all := c.Message.Dropped
	for _, p := range c.Operands {
		all = domain.AllOrigins(all, p.Dropped)
	}
	return all
}

// quotedBy returns the errors whose text is in the message, and which the new error is not.
func quotedBy(c *event.Construction, message *domain.Value) []*domain.Origin {
	switch c.Style {
	case domain.StatusErrorf, domain.OldPublicError:
		return nil // all of its text is private, or made public
	case domain.OldError, domain.OldTextError: // an old Genkit sends its text
		return domain.Filter(message.Texts, func(o *domain.Origin) bool { return !wiring.IsTextPlaceholder(o) })
	}
	return domain.Filter(message.Texts, func(o *domain.Origin) bool {
		isCause := func(p event.Part) bool { return p.Wrapped && slices.ContainsFunc(p.Value.Origins, o.Same) }
		// The strings beside a cause are names and IDs.
		return !slices.ContainsFunc(c.Operands, isCause) && (!wiring.IsTextPlaceholder(o) || !c.Wraps())
	})
}

// lostBy returns the errors whose status the new error loses. With "%w: %v"
// the author has chosen which error speaks.
func lostBy(c *event.Construction) []*domain.Origin {
	if c.Style.GivesStatus() || (c.Wraps() && domain.HasKind(c.Result, domain.Classified)) {
		return nil
	}
	return droppedBy(c)
}

func (l *Library) emitFlatten(built *event.Construction) {
	l.Events.Emit(&event.Use{Node: built.Call, Construction: built, Use: domain.Use{Detail: domain.Flatten{}, Origins: lostBy(built), Result: built.Result}})
}

// constructionsOf returns the uses that built the errors in v, in this declaration.
func (l *Library) constructionsOf(v *domain.Value) (uses []*event.Use) {
	for _, o := range v.Origins {
		if u := l.Events.Flatten(source.LocalNode(o)); u != nil && u.Construction != nil {
			uses = append(uses, u)
		}
	}
	return uses
}

// keep notes that errors whose text v holds are kept after all, as a cause or in a join.
func (l *Library) keep(v *domain.Value, kept source.Operand) {
	for _, u := range l.constructionsOf(v) {
		keepCause(u.Construction, kept)
		u.Origins = lostBy(u.Construction)
	}
}

// NotePanic notes that the errors which are built for v are panicked with.
func (l *Library) NotePanic(v *domain.Value) {
	for _, u := range l.constructionsOf(v) {
		u.Detail = domain.Flatten{IsPanic: true}
	}
}
