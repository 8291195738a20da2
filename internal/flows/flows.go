// Package flows works out the error contract of each flow: what a client can
// be answered, and where in the code each answer comes from.
package flows

import (
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A Flow is the definition of a flow, with all that it can fail with.
type Flow struct {
	// Name is empty if it is computed at run time.
	Name     string
	Package  string
	Place    domain.Place
	Failures []Failure
}

// A Kind says how much is known of a failure.
type Kind string

// The kinds, in the order of the report.
const (
	Status       Kind = "status"       // its status is known
	Unclassified Kind = "unclassified" // it has none, so it is answered as INTERNAL
	RunTime      Kind = "run_time"     // a provider or other code picks the status
	Unknown      Kind = "unknown"      // it could not be followed
)

var kinds = []Kind{Status, Unclassified, RunTime, Unknown}

// A Failure is one way in which a flow can fail.
type Failure struct {
	Kind Kind
	// Status, HTTPCode and Public are set for the kinds Status and Unclassified.
	Status   string
	HTTPCode int
	Public   bool
	Sentinel string
	Format   string
	// IsConstant is whether the code that makes the error picks this status.
	IsConstant bool
	// Handled lists the statuses that never leave the flow, for the other kinds.
	Handled []string
	// Source names the call or variable that the flow gets the error from.
	Source string
	// Trail leads from where the error is raised to the flow.
	Trail []domain.Place
}

// Of returns the flows that a linked program defines in one package.
func Of(program *link.Program, path string) (flows []Flow) {
	for _, d := range program.Definitions(path) {
		// A helper that is handed both name and function defines a flow for each of its callers.
		isTemplate := len(d.Phrases) == 0 && d.PhraseParams != 0 && slices.ContainsFunc(d.Origins, func(o *domain.Origin) bool { return o.Param != 0 })
		if d.Action() != domain.Flow || isTemplate || d.Helper.HasPhrases {
			continue
		}
		if len(flows) == 0 || flows[len(flows)-1].Place != d.Step.Place {
			flows = append(flows, Flow{Name: strings.Join(d.Phrases, " or "), Package: path, Place: d.Step.Place})
		}
		f := &flows[len(flows)-1]
		for _, o := range program.ResolveWithCallers(d.Origins) {
			f.Failures = append(f.Failures, FailuresOf(o, program.Genkit)...)
		}
	}
	return flows
}

// maxListed is how many statuses of an error from elsewhere are listed one by
// one, when the flow lets only those through.
const maxListed = 4

// FailuresOf says how Genkit's handler answers for an origin.
func FailuresOf(o *domain.Origin, api genkit.API) (failures []Failure) {
	base := Failure{Source: o.Source}
	for _, step := range o.Trail {
		base.Trail = append(base.Trail, step.Place)
	}
	// Before core/status the handler sent every message, and knew only core.GenkitError.
	answer := func(kind Kind, s codes.Status, public bool) Failure {
		f := base
		f.Kind, f.Status, f.HTTPCode, f.Public, f.Format = kind, s.String(), s.HTTPCode(), public || !api.HasStatus, o.Format
		return f
	}
	statuses := o.May.Answered().Statuses()
	switch kind := o.Kind(); {
	case kind == domain.Plain, !api.HasStatus && (kind == domain.Context || o.UserFacing):
		return []Failure{answer(Unclassified, codes.Internal, false)}
	case len(statuses) <= maxListed:
		for _, s := range statuses {
			f := answer(Status, s, o.Public)
			f.IsConstant = kind == domain.Context && o.Made == domain.Context || o.Sentinel != nil
			if o.Sentinel != nil && len(o.Matches) > 0 && api.HasStatus {
				f.Sentinel = o.Sentinel.String()
			}
			failures = append(failures, f)
		}
		return failures
	case o.Made == domain.Classified:
		base.Kind = RunTime
	default:
		base.Kind = Unknown
	}
	for _, s := range (domain.AnyStatus &^ o.May.Answered()).Statuses() {
		base.Handled = append(base.Handled, s.String())
	}
	return []Failure{base}
}
