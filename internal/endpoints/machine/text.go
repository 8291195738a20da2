package machine

import (
	"cmp"
	"strconv"
	"strings"
)

// Bounds on texts. Beyond the first a hole stands for a part, and beyond the second for the end.
const (
	MaxTexts     = 64
	MaxTextBytes = 400
)

// AsText returns what a value prints: a constant's text, or else a hole.
func (m *Machine) AsText(v Value) Value {
	doubt := Request
	if len(v.Settled()) < len(v) {
		doubt = Elsewhere
	}
	return v.Settled().Map(func(a *Atom) Value {
		text := Traits{Kind: Text, Text: Hole, From: max(doubt, m.SourceOf(Value{a}))}
		switch {
		case a.Kind == Text:
			text.Text, text.At = a.Text, a.At
		case a.Kind == Int && len(v) == 1 && a.Int != 0: // any other is data, of which some values happen to be known
			text.Text = strconv.Itoa(a.Int)
		}
		return m.New(text)
	})
}

// Concat returns the texts that the parts can make together.
func (m *Machine) Concat(parts ...Value) Value {
	all := m.Text("")
	for _, part := range parts {
		if part = m.AsText(part); len(all)*len(part) > MaxTexts {
			part = m.New(Traits{Kind: Text, Text: Hole, From: m.SourceOf(part)})
		}
		all = all.Map(func(a *Atom) Value {
			return part.Map(func(b *Atom) Value {
				text := strings.ReplaceAll(a.Text+b.Text, Hole+Hole, Hole)
				if len(text) > MaxTextBytes {
					text = strings.ToValidUTF8(text[:MaxTextBytes-len(Hole)], "") + Hole
				}
				return m.New(Traits{Kind: Text, Text: text, From: max(a.From, b.From), At: cmp.Or(a.At, b.At)})
			})
		})
	}
	return all
}

// maxSourceDepth bounds the pointers that are followed to tell what a value is made from.
const maxSourceDepth = 4

// SourceOf tells what some values are made from.
func (m *Machine) SourceOf(values ...Value) Source { return m.sourceOf(maxSourceDepth, values...) }

func (m *Machine) sourceOf(depth int, values ...Value) (from Source) {
	for _, v := range values {
		for _, a := range v {
			switch from = max(from, a.From); {
			case a.Kind == Object || a.Kind == Func || from >= Elsewhere:
			case depth == 0 || a.From == Changed:
				from = Elsewhere
			case a.cell != nil:
				from = max(from, m.sourceOf(depth-1, m.contents(a.cell)...))
			default:
				from = max(from, m.sourceOf(depth, a.Parts...))
			}
		}
	}
	return from
}

func isOpen(text string) bool { return strings.Contains(text, Hole) }

// HasPrefix tells whether a text starts with another.
func HasPrefix(text, prefix *Atom) Verdict {
	if text.Kind != Text || prefix.Kind != Text || isOpen(prefix.Text) {
		return Maybe
	}
	start, _, hasHole := strings.Cut(text.Text, Hole)
	if hasHole && len(start) < len(prefix.Text) && strings.HasPrefix(prefix.Text, start) {
		return Maybe
	}
	return VerdictOf(strings.HasPrefix(start, prefix.Text))
}
