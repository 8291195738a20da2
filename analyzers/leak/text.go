package leak

import (
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// A reading is what a text turns out to hold in the whole program.
type reading struct {
	c *check.Case
	// own are the errors that are printed, and quoted those whose text has come by way of another error or as data.
	own, quoted []*domain.Origin
	seen        map[domain.Symbol]bool
}

// read resolves the origins of a text. resolve says what the parameters among them stand for.
func read(c *check.Case, texts []*domain.Origin, resolve func([]*domain.Origin) []*domain.Origin) *reading {
	r := &reading{c: c, own: resolve(texts), seen: map[domain.Symbol]bool{}}
	for _, o := range slices.Concat(texts, r.own) {
		if o.IsData() {
			r.add(o)
		}
		r.addQuotes(o)
	}
	return r
}

func (r *reading) addQuotes(o *domain.Origin) {
	for _, quote := range o.PrivateQuotes() {
		r.add(quote)
	}
}

func (r *reading) add(o *domain.Origin) {
	switch {
	case o.Symbol == "":
		r.quoted = append(r.quoted, o)
	case o.Param != 0 || r.seen[o.Symbol]: // each call of a helper is judged by itself
	case o.Search != domain.Search{} && !r.c.MayFind(o.Search):
	default:
		r.seen[o.Symbol] = true
		for _, actual := range r.c.Behind([]*domain.Origin{o}) {
			r.quoted = append(r.quoted, actual)
			r.addQuotes(actual)
		}
	}
}

// private returns the classified error whose text is not meant for clients, or else a crash, or nil.
func (r *reading) private() *domain.Origin {
	for _, origins := range [][]*domain.Origin{r.own, r.quoted} {
		if o := domain.Strongest(domain.Filter(origins, (*domain.Origin).HasPrivateText)); o != nil {
			return o
		}
	}
	if r.c.Option("all") {
		if o := r.first(func(o *domain.Origin) bool { return o.Kind() != domain.Context }); o != nil {
			return o
		}
	}
	return r.crash()
}

// maxUnfollowedSteps keeps out an error that gets lost deep in a store or a client, where it is that one's own.
const maxUnfollowedSteps = 3

// unfollowed returns an error that may well be Genkit's, since the program uses that and the error cannot be traced, or nil.
func (r *reading) unfollowed() *domain.Origin {
	return r.first(func(o *domain.Origin) bool {
		return r.c.Genkit.Reached() && o.Kind() == domain.Unknown && o.Symbol == "" && !o.Matched && len(o.Trail) <= maxUnfollowedSteps
	})
}

// first returns an accepted error whose text is printed, and is not known to be fit for clients, or nil.
func (r *reading) first(accept func(*domain.Origin) bool) *domain.Origin {
	return domain.Strongest(domain.Filter(r.own, func(o *domain.Origin) bool {
		return o.Param == 0 && len(o.Trail) > 0 && !o.Public && !o.Bare && !o.Muted && accept(o)
	}))
}

// crash returns a stack trace or a panic's value, or nil.
func (r *reading) crash() *domain.Origin {
	if i := slices.IndexFunc(r.quoted, func(o *domain.Origin) bool { return o.Has(domain.Crash) }); i >= 0 {
		return r.quoted[i]
	}
	return nil
}

// isAtHand reports whether the code that prints the text has the error o itself.
func (r *reading) isAtHand(o *domain.Origin) bool {
	return slices.Contains(r.own, o) && !o.Has(domain.TextOnly) && o.Kind() != domain.Plain
}

// describe names a private text in a message.
func describe(private *domain.Origin) string {
	if private.Has(domain.Crash) {
		return private.Source
	}
	if private.Kind() != domain.Classified {
		return "the text of the error from " + private.Source
	}
	return "the non-public text of the error from " + private.Source
}

// mayChange reports whether the whole program has a say in what a text holds.
func mayChange(texts []*domain.Origin) bool {
	return check.HasSymbols(texts) || slices.ContainsFunc(texts, func(o *domain.Origin) bool {
		return (o.IsData() && o.Param == 0 && o.Symbol != "") || mayChange(o.Quotes)
	})
}
