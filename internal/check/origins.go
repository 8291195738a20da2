package check

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/trackers/servererrors"
	"github.com/statuslint/statuslint/internal/genkit"
)

// Symbols returns the origins of which the whole program says what they are.
func Symbols(origins []*domain.Origin) []*domain.Origin {
	return domain.Filter(origins, func(o *domain.Origin) bool { return o.Symbol != "" && o.IsError() && o.Keep == domain.KeepAll })
}

// HasSymbols reports whether any of the origins are [Symbols].
func HasSymbols(origins []*domain.Origin) bool { return len(Symbols(origins)) > 0 }

// Displaced returns the classified errors that a [domain.Relabel] takes a status or a
// public message from, leaving out those that the code has recognised first. The use may be nil.
// It serves both the check that reports this and the one that must then be silent.
func (c *Case) Displaced(use *domain.Use) []*domain.Origin {
	if use == nil || len(use.Result) != 1 {
		return nil
	}
	given := use.Result[0]
	status, ok := given.Status()
	if !ok || given.Sentinel == nil {
		return nil // it is picked at run time, usually from the old error
	}
	// A function that relabels what it runs is a mistake in itself, so it answers for its callers.
	ofCallbacks := domain.Filter(use.Origins, func(o *domain.Origin) bool { return o.Param != 0 && o.Has(domain.OfCallback) })
	return domain.Filter(slices.Concat(c.Resolve(use.Origins), c.ResolveWithCallers(ofCallbacks)), func(old *domain.Origin) bool {
		if old.Kind() != domain.Classified || old.Matched || isSorted(old) {
			return false
		}
		if was, ok := old.Status(); !ok || was != status {
			return !ok || !isTranslation(was, given)
		}
		return given.Sentinel.IsBase && !given.Public && (old.Public || (given.Bare && !use.Detail.(domain.Relabel).Replaces))
	})
}

// isSorted reports whether the code has already taken a 429 or a 503 out of a provider's failures.
// What is left, such as a 401 about the program's own key, is rarely the client's business.
func isSorted(o *domain.Origin) bool {
	overload := domain.StatusClasses(codes.ResourceExhausted, codes.Unavailable)
	_, isKnown := o.Status()
	return o.AtRunTime && !isKnown && o.Tested && o.May&overload != overload
}

// isTranslation reports whether a new status tells more of who is at fault: a model's answer
// that fails a validation, or a caller whose session or permission is not on record.
func isTranslation(was codes.Status, given *domain.Origin) bool {
	status, _ := given.Status()
	switch was {
	case codes.InvalidArgument:
		return genkit.IsPackage(given.Sentinel.PackagePath) && given.Sentinel.Name == "ErrInvalidOutput"
	case codes.NotFound:
		return status == codes.Unauthenticated || status == codes.PermissionDenied
	}
	return false
}

// BlamesClient reports whether the program has given o a 4xx status on purpose, and no test has picked it out or may have kept it away.
func BlamesClient(o *domain.Origin) bool {
	status, isKnown := o.Status()
	return isKnown && status.HTTPCode()/100 == 4 && status != codes.Cancelled && o.Sure&o.May != 0 &&
		!o.Matched && !o.AtRunTime && !o.IsPlaceholder() && !o.Has(servererrors.Relayed)
}
