package flows

import (
	"slices"

	"github.com/statuslint/statuslint/internal/endpoints"
	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// The summary of a helper has the errors of all its branches. A run of the flow shows which of them its own errors take:
//
//	case errors.Is(err, sql.ErrNoRows): return status.Errorf(status.ErrNotFound, …) // not for a flow that has no query

// HasConstantStatus reports whether [Feasible] may take anything from the flow.
func (f Flow) HasConstantStatus() bool {
	return slices.ContainsFunc(f.Failures, func(f Failure) bool { return f.IsConstant })
}

// Feasible returns the flow without the failures that none of the answers of its run stands for.
func (f Flow) Feasible(answers []endpoints.Answer) Flow {
	passes := func(failure Failure, a endpoints.Answer) bool {
		return slices.ContainsFunc(failure.Trail, func(p domain.Place) bool { return p.File == a.Arises.Filename && p.Line == a.Arises.Line })
	}
	standsFor := func(a endpoints.Answer, failure Failure) bool {
		// An answer that is placed in another way may stand for any failure with its status.
		isPlaced := slices.ContainsFunc(f.Failures, func(other Failure) bool { return passes(other, a) })
		mayHaveStatus := a.Status == failure.Status || a.Default != "" && a.Cause == ""
		return a.Default == endpoints.NotFollowed || passes(failure, a) && a.Cause != "" || mayHaveStatus && (!isPlaced || passes(failure, a))
	}
	f.Failures = domain.Filter(f.Failures, func(failure Failure) bool {
		return !failure.IsConstant || slices.ContainsFunc(answers, func(a endpoints.Answer) bool { return standsFor(a, failure) })
	})
	return f
}
