package responses

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// This file finds the constant statuses that a provider's code contradicts.
//
//	if resp.StatusCode != http.StatusOK {
//		return status.Errorf(status.ErrInternal, "refused") // also for a 400
//	}

// A Contradiction is a provider's answer that Retry treats wrongly under another status.
type Contradiction struct {
	// Answer is the provider's, as a message names it.
	Answer string
	// IsPermanent is whether it cannot help to send the request again.
	IsPermanent bool
	// Protocol is set if the answer is the code of an RPC.
	Protocol models.Protocol

	code int
}

var contradictions = func() []Contradiction {
	all := []Contradiction{{"a 400", true, models.NoProtocol, 400}, {"a 503", false, models.NoProtocol, 503}}
	for p := models.GRPC; p < models.ProtocolCount; p++ {
		all = append(all, Contradiction{"InvalidArgument", true, p, 400}, Contradiction{"Unavailable", false, p, 503})
	}
	return all
}()

func (c Contradiction) tag() domain.TagKind {
	return domain.TagKind{Name: c.Answer + c.Protocol.Failure()}
}

// IsRetried reports whether Retry, by default, calls a model again after a status.
func IsRetried(s codes.Status) bool { return domain.Transient&domain.StatusClasses(s) != 0 }

// ifPassed tags the error of a helper, whose callers decide which answers it gets.
var ifPassed = domain.TagKind{Name: "covers what is passed"}

// ContradictionOf returns the answer that the status of o is wrong for.
func ContradictionOf(o *domain.Origin) (Contradiction, bool) {
	for _, c := range contradictions {
		if len(o.Tags) > 0 && o.Has(c.tag()) {
			return c, true
		}
	}
	return Contradiction{}, false
}

// MayBeContradicted reports whether o has a contradiction, or may get one in a caller.
func MayBeContradicted(o *domain.Origin) bool {
	_, ok := ContradictionOf(o)
	return ok || o.Has(ifPassed)
}

// covers reports whether a failure is sure to include the answer.
func (c Contradiction) covers(failure *domain.Origin) bool {
	switch {
	case c.Protocol != models.ProtocolOfFailure(failure.Provider):
		return false
	case c.Protocol == models.NoProtocol || c.Protocol == models.GoogleAPI:
		return failure.Sure&domain.HTTPClasses(c.code) != 0
	}
	return failure.Sure&domain.PlainClass != 0 && !failure.Matched
}

// contradicted returns o with the tag of the answer, among those of a failure, that its status is wrong for.
func contradicted(o, failure *domain.Origin) *domain.Origin {
	for _, c := range contradictions {
		if c.IsPermanent != (o.May&domain.Transient != 0) || !c.covers(failure) {
			continue
		}
		tag := domain.Tag{Kind: c.tag()}
		if failure.Param != 0 {
			tag.Kind = ifPassed
		}
		return o.With(func(o *domain.Origin) { o.AddTag(tag) })
	}
	return o
}

// noteCatchAll tags a new error that has one status.
func (t tracker) noteCatchAll(e event.NewError, v *domain.Value) *domain.Value {
	// The requests that Genkit itself makes, as for media, go to no provider.
	if len(v.Origins) != 1 || len(v.Origins[0].Trail) == 0 || models.IsFrameworkCore(t.Types) {
		return v
	}
	o := v.Origins[0]
	if _, ok := o.Status(); !ok || source.MadeAt(o) != e.At && !o.Bare || t.Here().Block.IsCancelled() {
		return v
	}
	if failure := t.answerAtHand(e.Operands); failure != nil {
		return v.WithOrigins([]*domain.Origin{contradicted(o, failure)})
	}
	return v
}

// settleCatchAll judges the errors of a helper by the failure that it is given.
func (t tracker) settleCatchAll(c *event.Call, v *domain.Value) *domain.Value {
	if !slices.ContainsFunc(v.Origins, func(o *domain.Origin) bool { return o.Has(ifPassed) }) {
		return v
	}
	failure := t.answerAmong(c.Args)
	return v.WithOrigins(domain.MapOrigins(v.Origins, func(o *domain.Origin) *domain.Origin {
		if !o.Has(ifPassed) {
			return o
		}
		o = o.With(func(o *domain.Origin) {
			o.Tags = domain.Filter(o.Tags, func(t domain.Tag) bool { return t.Kind != ifPassed })
		})
		if failure == nil {
			return o
		}
		return contradicted(o, failure)
	}))
}

// answerAtHand finds the provider's failure that an error with these operands is made for.
func (t tracker) answerAtHand(operands []source.Operand) *domain.Origin {
	if o := t.answerAmong(operands); o != nil {
		// The response may have been tested further since an error was made from it.
		if response := answerIn(t.Here().Tested()...); response != nil && o.Provider == domain.HTTPResponse {
			return o.Narrow(response.Narrowing)
		}
		return o
	}
	isOtherCause := func(x source.Operand) bool {
		return x.IsError() && !x.Is(models.Sentinel)
	}
	if slices.ContainsFunc(operands, isOtherCause) {
		return nil
	}
	if failed, _ := t.Here().Failure(); failed != nil {
		return answerIn(failed)
	}
	return answerIn(t.Here().Tested()...)
}

// answerAmong finds a provider's failure that is an operand, or whose code is.
func (t tracker) answerAmong(operands []source.Operand) *domain.Origin {
	for _, x := range operands {
		if o := answerIn(append(t.Here().ValuesOf(x.Probe), x.Value)...); o != nil {
			return o
		}
	}
	return nil
}

// answerIn returns the first origin of the values that has a provider's code. A parameter may have one.
func answerIn(values ...*domain.Value) *domain.Origin {
	for _, v := range values {
		for _, o := range v.Origins {
			hasFailed := o.May&domain.HTTPSuccess != domain.HTTPSuccess || o.Param != 0
			if hasFailed && o.IsError() && (o.HasHTTPCode() || o.Param != 0) {
				return o
			}
		}
	}
	return nil
}
