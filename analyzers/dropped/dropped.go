package dropped

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
)

//go:embed doc.go
var doc string

// Analyzer reports failures that are not passed on.
var Analyzer = check.New(check.Check{Name: "dropped", DocFile: doc, Run: run, Subjects: []check.Subject{drop{}, abandonment{}}})

func run(pass *check.Pass) {
	checkExits(pass)
	checkOverwrites(pass)
	checkUnreadStreams(pass)
	if pass.Flow.Genkit.Reached() {
		checkScanners(pass)
		checkContexts(pass)
		checkHandlers(pass)
	}
}

// A drop is a place where errors end, which is a mistake if one of them has a status.
type drop struct {
	// Action has a %s for what is lost.
	Action, Advice string
	// Cost is empty if an error takes their place, so that it depends on who receives Replacement.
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
	all
)

const passesForSuccess = "the failure passes for a success"

func (d drop) IsSettled() bool { return !check.HasSymbols(d.Lost) }

func (d drop) Judge(c *check.Case) *check.Verdict {
	origins := c.Resolve(d.Lost)
	lost := domain.Strongest(domain.Filter(origins, d.isUnmeant))
	isOther := func(o *domain.Origin) bool { return o.May != domain.StatusClasses(codes.NotFound) }
	if lost == nil || (d.MayAskIfAbsent && !slices.ContainsFunc(origins, isOther)) {
		return nil
	}
	cost := check.Cost{Text: d.Cost}
	if d.Replacement != nil {
		loss := check.Loss{Lost: lost, Made: []domain.Place{d.Replacement.Start()}}
		if d.Replacement.Kind() == domain.Classified {
			loss.Given = d.Replacement
		}
		cost = c.CostOf(loss)
	}
	what := check.Carried(lost)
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
	case d.Scope == all, d.Scope == retried && o.May&domain.Transient != 0:
		return true
	}
	return !o.Matched && o.Sure != 0
}
