package wrapverb

import (
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/trackers/interrupts"
	"github.com/statuslint/statuslint/internal/errflow/trackers/servererrors"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// isHarmless reports whether wrapping gives the receivers back a status that the program meant them to have, and nothing else.
func (f flattening) isHarmless(c *check.Case) bool {
	if f.At == (domain.Place{}) || c.Extent != link.Whole && c.Extent != link.Command && check.HasSymbols(f.Dropped) {
		return false // packages out of view may put any error there
	}
	dropped := c.ResolveWithCallers(f.Dropped)
	// Code that has tested the error, in either branch or in a caller, may mean to hide its status.
	isTested := func(o *domain.Origin) bool { return o.Tested && o.IsPlaceholder() }
	if slices.ContainsFunc(f.Dropped, isTested) || slices.ContainsFunc(dropped, func(o *domain.Origin) bool { return !mayComeBack(c, o) }) {
		return false
	}
	// In a join the status could displace another, and a receiver's errors.Is could take another branch.
	harmed := sink.Unknown | sink.Join | sink.Cause
	if slices.ContainsFunc(dropped, func(o *domain.Origin) bool { return o.Public }) {
		harmed |= sink.Publicity
	}
	// The origins are only those that the interpreter could follow.
	return c.MayNotice(harmed, f.At) == nil && !c.MayRelay(c.Package, f.At)
}

// mayComeBack reports whether an error is plain, a cancellation, or a constant status that the program has made, and the code has not told it from others.
func mayComeBack(c *check.Case, o *domain.Origin) bool {
	if o.Matched || interrupts.Steers(o) || o.IsPlaceholder() || o.Made == domain.Unknown || o.AtRunTime {
		return false
	}
	if o.Kind() != domain.Classified {
		return o.Kind() == domain.Plain || !o.Tested
	}
	// A provider's 401 is about the server's key, not the user's.
	_, isConstant := o.Status()
	isOwn := isConstant && o.Sentinel != nil && !o.Has(servererrors.Relayed) && c.IsOwn(o.Start())
	return isOwn && !o.Tested && (!o.Public || !quotesAnError(c, o))
}

// quotesAnError reports whether the message of a public error holds the text of another, which only %v keeps from clients.
func quotesAnError(c *check.Case, public *domain.Origin) bool {
	return slices.ContainsFunc(c.Behind(c.Quoted(public.Start())), func(o *domain.Origin) bool { return o.IsError() || o.Has(domain.Crash) })
}
