package leak

import (
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rejections"
)

// wholeText needs a fix to replace all the private text that is sent, and none that the client should read.
type wholeText struct {
	// Replaced are the errors whose text the fix takes out, and Rest those whose text stays.
	Replaced, Rest []*domain.Origin
	// IsRejection is whether the answer has a 4xx code, and IsReturned whether a framework takes the code from the error.
	IsRejection, IsReturned bool
}

func (n wholeText) IsMet(c *check.Case) bool {
	rest, replaced := read(c, n.Rest, c.Resolve), c.Resolve(n.Replaced)
	gone := slices.Concat(replaced, domain.PrivateTexts(replaced))
	rest.quoted = slices.DeleteFunc(rest.quoted, func(o *domain.Origin) bool { return slices.ContainsFunc(gone, o.Same) })
	return rest.private() == nil && !slices.ContainsFunc(replaced, func(o *domain.Origin) bool {
		isHandwritten := o.IsOrdinary() && !o.MayMatchAny && !o.Lossy && len(o.Quotes) == 0
		return n.IsRejection && (isHandwritten || o.Has(rejections.AboutInput)) || n.IsReturned && (o.Muted || o.Kind() == domain.Plain && o.HasHTTPCode() && o.Provider == "")
	})
}

// noPublicMessage needs a Genkit of the old API, and no public error among some.
type noPublicMessage struct{ Origins []*domain.Origin }

func (n noPublicMessage) IsMet(c *check.Case) bool {
	return !c.Genkit.HasStatus && !slices.ContainsFunc(c.Resolve(n.Origins), func(o *domain.Origin) bool { return o.UserFacing })
}
