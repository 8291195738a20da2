// Package flows works out the error contract of each flow: what a client can
// be answered, and where in the code each answer comes from.
package flows

import (
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/genkit"
)

// Analyzer returns a package's flows as a []Flow, and reports nothing.
var Analyzer = &analysis.Analyzer{
	Name:       "flows",
	Doc:        "list the statuses that each flow can answer",
	Requires:   []*analysis.Analyzer{errflow.Analyzer},
	ResultType: reflect.TypeFor[[]Flow](),
	Run:        run,
}

// A Flow is the definition of a flow, with all that it can fail with.
type Flow struct {
	// Name is empty if it is computed at run time.
	Name     string
	Package  string
	Place    errflow.Place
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
	// Handled lists the statuses that never leave the flow, for the other kinds.
	Handled []string
	// Source names the call or variable that the flow gets the error from.
	Source string
	// Trail leads from where the error is raised to the flow.
	Trail []errflow.Place
}

func run(pass *analysis.Pass) (any, error) {
	flow := pass.ResultOf[errflow.Analyzer].(*errflow.Result)
	var flows []Flow
	var last ast.Node
	for _, use := range flow.Uses(errflow.Flow) {
		place := errflow.NewStep(pass.Fset, use.Node, "").Place
		// A helper that is handed both name and function defines a flow for each of its callers.
		isTemplate := len(use.Phrases) == 0 && use.PhraseParams != 0 &&
			slices.ContainsFunc(use.Origins, func(o *errflow.Origin) bool { return o.Param != 0 })
		if isTemplate || use.Named || strings.HasSuffix(place.File, "_test.go") {
			continue
		}
		if use.Node != last {
			flows = append(flows, Flow{Name: strings.Join(use.Phrases, " or "), Package: pass.Pkg.Path(), Place: place})
		}
		last = use.Node
		f := &flows[len(flows)-1]
		for _, o := range use.Origins {
			f.Failures = append(f.Failures, failuresOf(o, flow.Genkit)...)
		}
	}
	return flows, nil
}

// maxListed is how many statuses of an error from elsewhere are listed one by
// one, when the flow lets only those through.
const maxListed = 4

func failuresOf(o *errflow.Origin, api genkit.API) (failures []Failure) {
	base := Failure{Source: o.Source}
	for _, step := range o.Trail {
		base.Trail = append(base.Trail, step.Place)
	}
	// Before core/status the handler sent every message, and knew only core.GenkitError.
	answer := func(kind Kind, s genkit.Status, public bool) Failure {
		f := base
		f.Kind, f.Status, f.HTTPCode, f.Public, f.Format = kind, s.String(), s.HTTPCode(), public || !api.HasStatus, o.Format
		return f
	}
	statuses := o.May.Answered().Statuses()
	switch kind := o.Kind(); {
	case kind == errflow.Plain, !api.HasStatus && (kind == errflow.Context || o.UserFacing):
		return []Failure{answer(Unclassified, genkit.Internal, false)}
	case len(statuses) <= maxListed:
		for _, s := range statuses {
			f := answer(Status, s, o.Public)
			if o.Sentinel != nil && len(o.Matches) > 0 && api.HasStatus {
				f.Sentinel = o.Sentinel.String()
			}
			failures = append(failures, f)
		}
		return failures
	case o.Made == errflow.Classified:
		base.Kind = RunTime
	default:
		base.Kind = Unknown
	}
	for _, s := range (errflow.AnyStatus &^ o.May.Answered()).Statuses() {
		base.Handled = append(base.Handled, s.String())
	}
	return []Failure{base}
}
