package responses

import (
	"go/token"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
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
func (t tracker) noteCatchAll(e interpreter.NewError, v *domain.Value) *domain.Value {
	// The requests that Genkit itself makes, as for media, go to no provider.
	if len(v.Origins) != 1 || len(v.Origins[0].Trail) == 0 || t.in.Guard.ContextEnded || models.IsFrameworkCore(t.in.Types) {
		return v
	}
	o := v.Origins[0]
	isMadeHere := interpreter.NodeOf(o.Trail[0]) == e.At || (o.Bare && interpreter.Within(nodePos(o), e.At))
	if _, ok := o.Status(); !ok || !isMadeHere {
		return v
	}
	if failure := t.answerAtHand(e.Operands); failure != nil {
		return v.WithOrigins([]*domain.Origin{contradicted(o, failure)})
	}
	return v
}

// settleCatchAll judges the errors of a helper by the failure that it is given.
func (t tracker) settleCatchAll(c *interpreter.Call, v *domain.Value) *domain.Value {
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
func (t tracker) answerAtHand(operands []interpreter.Operand) *domain.Origin {
	if o := t.answerAmong(operands); o != nil {
		// The response may have been tested further since an error was made from it.
		if response := t.answerBehind(t.in.Guard.Subjects); response != nil && o.Provider == domain.HTTPResponse {
			return o.Narrow(response.Narrowing)
		}
		return o
	}
	isOtherCause := func(x interpreter.Operand) bool {
		return gotype.IsError(x.Type) && models.TypeOf(x.Type) != models.Sentinel
	}
	if slices.ContainsFunc(operands, isOtherCause) {
		return nil
	}
	if failed := t.in.Failed(); failed != nil {
		return answerIn(failed)
	}
	return t.answerBehind(t.in.Guard.Subjects)
}

// answerAmong finds a provider's failure that is an operand, or whose code is.
func (t tracker) answerAmong(operands []interpreter.Operand) *domain.Origin {
	for _, x := range operands {
		for _, test := range x.Probe.AllTests() {
			if o := t.answerBehind(test.Subjects); o != nil {
				return o
			}
		}
		if o := answerIn(x.Value); o != nil {
			return o
		}
	}
	return nil
}

func (t tracker) answerBehind(subjects []domain.Ref) *domain.Origin {
	for _, ref := range subjects {
		if v := t.in.Read(ref); v != nil && ref.Relation != domain.OfTransport && answerIn(v) != nil {
			return answerIn(v)
		}
	}
	return nil
}

// answerIn returns the origin of v that has a provider's code. A parameter may have one.
func answerIn(v *domain.Value) *domain.Origin {
	for _, o := range v.Origins {
		hasFailed := o.May&domain.HTTPSuccess != domain.HTTPSuccess || o.Param != 0
		if hasFailed && o.IsError() && (o.HasHTTPCode() || o.Param != 0) {
			return o
		}
	}
	return nil
}

func nodePos(o *domain.Origin) token.Pos {
	if node := interpreter.NodeOf(o.Trail[0]); node != nil {
		return node.Pos()
	}
	return token.NoPos
}
