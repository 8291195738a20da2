// Package config holds the settings that .statuslint.yaml and the golangci-lint
// plugin share, and turns them into configured checks.
//
//	version: 1
//	checks:
//	  retry: warn
//	options:
//	  wrapverb:
//	    all: true
//	exclude:
//	  - internal/legacy
//	overrides:
//	  - paths: [cmd]
//	    checks:
//	      leak: false
//
// Keys are lower case and have no dots, since golangci-lint would rewrite them.
package config

import (
	"flag"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/finding"
)

// Version is the newest version of the settings that this release reads.
const Version = 1

// Settings say what to look for and where. The zero value is the default.
type Settings struct {
	// Root is the absolute folder at which paths start.
	Root string
	Rules
	Exclude Paths
	// Overrides change the rules for some files. A later one wins.
	Overrides []Override
	// Baseline is the path of the baseline file, or "".
	Baseline string
	// Latent is whether latent findings are reported.
	Latent bool
	// Unsafe is whether fixing includes the unsafe fixes.
	Unsafe bool
	// Roles say what some functions do.
	Roles models.Declarations
}

// Rules say how the checks run. What they do not list keeps its default.
type Rules struct {
	Checks  map[string]Level
	Options map[Option]bool
}

// An Override holds the rules that differ for some paths.
type Override struct {
	Paths Paths
	Rules
}

// A Level says what becomes of a check's findings.
type Level int

const (
	// On is the default: findings are reported, and fail the run.
	On Level = iota
	// Warn reports them without failing the run.
	Warn
	// Off drops them.
	Off
)

// An Option names a switch of one check.
type Option struct{ Check, Name string }

// Level returns the level of a check in a file. All are off in an excluded one.
func (s Settings) Level(check, file string) Level {
	if s.Exclude.Match(s.Root, file) {
		return Off
	}
	level, _ := lookUp(s, file, check, func(r Rules) map[string]Level { return r.Checks })
	return level
}

// lookUp returns a key's value in the last rules that apply to the file and list it.
func lookUp[K comparable, V any](s Settings, file string, key K, in func(Rules) map[K]V) (value V, listed bool) {
	for _, o := range slices.Backward(s.Overrides) {
		if value, listed := in(o.Rules)[key]; listed && o.Paths.Match(s.Root, file) {
			return value, true
		}
	}
	value, listed = in(s.Rules)[key]
	return value, listed
}

// Apply returns the findings whose checks are on in their files, with the warnings marked.
func (s Settings) Apply(findings []finding.Finding) []finding.Finding {
	var kept []finding.Finding
	for _, f := range findings {
		level, calls := s.Level(f.Check, f.Span.File), s.Apply(f.Calls)
		if level == Off {
			kept = append(kept, calls...)
		} else if len(calls) > 0 || !f.IsOnlyOfCalls {
			f.Calls, f.Warning = calls, level == Warn || f.IsOnlyOfCalls && !slices.ContainsFunc(calls, func(f finding.Finding) bool { return !f.Warning })
			kept = append(kept, f)
		}
	}
	return finding.Unique(kept)
}

// Reported returns the findings without the latent ones, unless those are asked for.
func (s Settings) Reported(findings []finding.Finding) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Latent && !s.Latent })
}

// WithSwitches returns the settings with some checks and options switched on or
// off in all files. A check that is switched on and only warns still only warns.
func (s Settings) WithSwitches(checks map[string]bool, options map[Option]bool) Settings {
	switched := func(r Rules) Rules {
		out := Rules{map[string]Level{}, map[Option]bool{}}
		maps.Copy(out.Checks, r.Checks)
		for name, on := range checks {
			if !on {
				out.Checks[name] = Off
			} else if out.Checks[name] == Off {
				delete(out.Checks, name)
			}
		}
		maps.Copy(out.Options, r.Options)
		maps.Copy(out.Options, options)
		return out
	}
	s.Rules, s.Overrides = switched(s.Rules), slices.Clone(s.Overrides)
	for i, o := range s.Overrides {
		s.Overrides[i].Rules = switched(o.Rules)
	}
	return s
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
