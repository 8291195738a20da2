package domain

import (
	"cmp"
	"slices"
	"strings"
)

// A Wording says whose text an error's message holds, where that differs from what the error is.
type Wording struct {
	// Quotes are the further errors whose text is in the message. They have no quotes of their own.
	Quotes []*Origin
	// Muted marks a cause whose text is left out by the error around it.
	Muted bool
}

// Tags of the origins in a text.
var (
	// TextOnly marks an error of which only the text has come this far, so that nothing is left to wrap.
	TextOnly = TagKind{Name: "text only"}
	// Crash marks what is no error, but a panic's value or a stack trace.
	Crash = TagKind{Name: "crash"}
)

// TextOf stands for the errors whose text the program puts behind a symbol.
func TextOf(symbol Symbol) *Origin {
	return &Origin{Narrowing: Only(AnyError), Placeholder: Placeholder{AsText: true, Symbol: symbol}}
}

// StackTrace is the source of a [CrashText] that is no panic's value.
const StackTrace = "a stack trace"

// CrashText is the origin of a panic's value or a stack trace.
func CrashText(source string, step Step) *Origin {
	o := TextOf("")
	o.Source, o.Trail, o.Tags = source, []Step{step}, []Tag{{Kind: Crash}}
	return o
}

// IsData reports whether o stands for text that is kept as data, and not for a whole argument or an error.
func (o *Origin) IsData() bool { return o.AsText && (o.Param == 0 || o.Field != "") }

// HasPrivateText reports whether o is a classified error whose own message is not meant for clients.
func (o *Origin) HasPrivateText() bool {
	return o.Kind() == Classified && !o.Public && !o.Bare && !o.Muted
}

// PrivateQuotes returns the quotes, unless the code has recognised the error or found it fit to be shown.
func (o *Origin) PrivateQuotes() []*Origin {
	if o.Public || o.Matched {
		return nil
	}
	return o.Quotes
}

// PrivateTexts returns those of the texts, and of their quotes, that are or may turn out to be private.
func PrivateTexts(texts []*Origin) (private []*Origin) {
	for _, o := range texts {
		if o.Public {
			continue
		}
		mayBePrivate := o.IsPlaceholder() && o.Keep == KeepAll && !o.Muted
		if mayBePrivate || o.HasPrivateText() || o.Has(Crash) {
			private = append(private, o.Unquoted())
		}
		private = append(private, o.PrivateQuotes()...)
	}
	return private
}

// Unquoted returns the error without those that it quotes.
func (o *Origin) Unquoted() *Origin {
	if len(o.Quotes) == 0 {
		return o
	}
	return o.With(func(o *Origin) { o.Quotes = nil })
}

// maxQuotes bounds the quotes of each sort: classified errors, other known ones, placeholders for errors, and those for text.
const maxQuotes = 3

// joinQuotes returns the union, and a itself if b adds nothing. Beyond the bound it keeps the same ones in any order.
func joinQuotes(a, b []*Origin) []*Origin {
	all, changed := JoinOrigins(a, b)
	if !changed {
		return a
	}
	slices.SortFunc(all, func(o, p *Origin) int { return cmp.Or(strings.Compare(o.Source, p.Source), compareViews(o, p)) })
	counts := map[[3]bool]int{}
	return slices.DeleteFunc(all, func(o *Origin) bool {
		sort := [3]bool{o.IsPlaceholder(), o.AsText, o.IsRemote() && !o.HasPrivateText()}
		counts[sort]++
		return counts[sort] > maxQuotes
	})
}

// Quoting returns the error with a message that holds the texts too.
func (o *Origin) Quoting(texts []*Origin) *Origin {
	quotes := Filter(PrivateTexts(texts), func(o *Origin) bool { return !o.IsContent() })
	for _, text := range texts {
		if text.IsRemote() && !text.Public && !text.Muted {
			quotes = append(slices.Clip(quotes), text.With(func(o *Origin) { o.Quotes = nil }))
		}
	}
	quotes = joinQuotes(o.Quotes, quotes)
	if slices.Equal(quotes, o.Quotes) {
		return o
	}
	return o.With(func(o *Origin) { o.Quotes = quotes })
}

// Mute returns the error as the cause of one that does not print it.
func (o *Origin) Mute() *Origin {
	return o.With(func(o *Origin) { o.Wording = Wording{Muted: true} })
}

// EncodedTexts returns the errors whose text is in the value's JSON. A status error shows its message there, unless it is wrapped.
func (v *Value) EncodedTexts() []*Origin {
	texts := MapOrigins(v.Texts, func(o *Origin) *Origin {
		if !o.AsText || o.Param == 0 {
			return o
		}
		return o.With(func(o *Origin) { o.Encoded = true })
	})
	texts = AllOrigins(texts, Filter(v.Origins, func(o *Origin) bool { return o.Kind() == Classified && !o.IsWrapped && !o.ByUnwrap }))
	for _, f := range v.Fields {
		if !f.Unencoded {
			texts = AllOrigins(texts, f.Value.EncodedTexts())
		}
	}
	return texts
}
