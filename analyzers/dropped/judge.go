package dropped

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
)

// A drop is a place where errors end, which is a mistake if one of them has a status.
type drop struct {
	// Action has a %s for what is lost.
	Action, Advice string
	// Cost is not used if an error takes their place: then it depends on who receives Replacement.
	Cost        string
	Replacement *domain.Origin
	Lost        []*domain.Origin
	Scope       scope
	// InModel is whether a provider's failure counts too, although it has no status yet.
	InModel bool
	// MayAskIfAbsent is whether the code makes sense if the error can only say that something does not exist.
	MayAskIfAbsent bool
}

// A scope says which errors a drop is not meant for.
type scope uint8

const (
	// unrecognised errors are those that no test has picked out.
	unrecognised scope = iota
	// retried errors also include the passing failures that a loop has picked out to try again.
	retried
	// ownRejections are the unrecognised errors to which the program has given a 4xx status.
	ownRejections
	all
)

func (d drop) IsSettled() bool { return !check.HasSymbols(d.Lost) }

func (d drop) Judge(c *check.Case) *check.Verdict {
	origins := c.Resolve(d.Lost)
	lost := domain.Strongest(domain.Filter(origins, d.isUnmeant))
	isOther := func(o *domain.Origin) bool { return o.May != domain.StatusClasses(codes.NotFound) }
	if lost == nil || (d.MayAskIfAbsent && !slices.ContainsFunc(origins, isOther)) {
		return nil
	}
	if d.MayAskIfAbsent {
		lost = cmp.Or(domain.Strongest(domain.Filter(domain.Filter(origins, d.isUnmeant), isOther)), lost)
	}
	cost := check.Cost{Text: d.Cost}
	if d.Replacement != nil {
		loss := check.Loss{Lost: lost, Made: []domain.Place{d.Replacement.Start()}}
		if d.Replacement.Kind() == domain.Classified {
			loss.Given = d.Replacement
		}
		cost = c.CostOf(loss)
	}
	what := check.Describe(lost)
	if _, isKnown := lost.Status(); !isKnown && d.Replacement == nil {
		what = "the error from " + lost.Source
	}
	return &check.Verdict{
		Message: fmt.Sprintf("%s: %s; %s", fmt.Sprintf(d.Action, what), cost.Text, d.Advice),
		Path:    lost.Trail, Onward: cost.Onward,
	}
}

func (d drop) isUnmeant(o *domain.Origin) bool {
	switch {
	case o.Kind() != domain.Classified && (!d.InModel || o.Provider == ""):
		return false
	case d.Scope == ownRejections:
		return check.BlamesClient(o)
	case d.Scope == all, d.Scope == retried && o.May&domain.Transient != 0:
		return true
	}
	return !o.Matched && o.Sure != 0
}

// An abandonment is a plain error that is returned because a context has ended.
type abandonment struct {
	Context string
	Made    domain.Place
	Ended   domain.Step
}

func (abandonment) IsSettled() bool { return false }

func (a abandonment) Judge(c *check.Case) *check.Verdict {
	receivers := check.Receivers(c.Receivers(c.Package, a.Made))
	if receivers.Find(link.Flow) == nil && receivers.Find(link.Model) == nil {
		return nil
	}
	lost := domain.NewOrigin(domain.Context, domain.AnyContext, a.Context)
	cost := c.CostOf(check.Loss{Lost: lost, Made: []domain.Place{a.Made}})
	return &check.Verdict{
		Message: "a plain error takes the place of " + check.Describe(lost) + ": " + cost.Text + "; wrap " + a.Context + ".Err() with fmt.Errorf and %w",
		Path:    []domain.Step{a.Ended}, Onward: cost.Onward, Latent: cost.IsHarmless,
	}
}
