// Package config holds the settings that .statuslint.yaml and the golangci-lint
// plugin share, and turns them into configured checks.
//
//	version: 1
//	checks:
//	  retry: false
//	options:
//	  wrapverb:
//	    all: true
//	exclude:
//	  - internal/legacy
//
// Keys are lower case and have no dots, since golangci-lint would rewrite them.
package config

import (
	"flag"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
)

// Version is the newest version of the settings that this release reads.
const Version = 1

// Settings say what to look for and where. The zero value is the default.
type Settings struct {
	// Checks switches checks by name. One that is not listed is on.
	Checks map[string]bool
	// Options holds the options that are set. The others keep their defaults.
	Options map[Option]bool
	Exclude Exclusions
}

// An Option names a switch of one check.
type Option struct{ Check, Name string }

// Analyzers returns a configured copy of each of the checks that is on.
func (s Settings) Analyzers(checks []*analysis.Analyzer) []*analysis.Analyzer {
	var enabled []*analysis.Analyzer
	for _, a := range checks {
		if on, listed := s.Checks[a.Name]; listed && !on {
			continue
		}
		clone := check.Clone(a)
		clone.Flags.VisitAll(func(f *flag.Flag) {
			if value, set := s.Options[Option{a.Name, f.Name}]; set {
				_ = f.Value.Set(strconv.FormatBool(value)) // a clone's flags are all bool
			}
		})
		enabled = append(enabled, clone)
	}
	return enabled
}

// CheckNames lists the names of checks, in their order.
func CheckNames(checks []*analysis.Analyzer) []string {
	var names []string
	for _, a := range checks {
		names = append(names, a.Name)
	}
	return names
}

// OptionNames lists the options of a check, sorted.
func OptionNames(a *analysis.Analyzer) []string {
	var names []string
	a.Flags.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
	return names
}
