package config

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/finding"
)

// Analyzers returns a configured copy of each of the checks that is on in any
// file. Their findings are yet to be sorted out by [Settings.Level].
func (s Settings) Analyzers(checks []*analysis.Analyzer) []*analysis.Analyzer {
	var enabled []*analysis.Analyzer
	for _, a := range checks {
		switchesOn := func(o Override) bool { level, listed := o.Checks[a.Name]; return listed && level != Off }
		if s.Checks[a.Name] != Off || slices.ContainsFunc(s.Overrides, switchesOn) {
			enabled = append(enabled, s.configure(a))
		}
	}
	return check.Declaring(enabled, s.Roles)
}

// A variant is the value of each option of one check, by name.
type variant map[string]bool

// variantFor returns the options of a in a file. No override applies to "".
func (s Settings) variantFor(a *analysis.Analyzer, file string) variant {
	v := variant{}
	a.Flags.VisitAll(func(f *flag.Flag) {
		value, listed := lookUp(s, file, Option{a.Name, f.Name}, func(r Rules) map[Option]bool { return r.Options })
		v[f.Name] = value || !listed && f.DefValue == strconv.FormatBool(true)
	})
	return v
}

// variants lists the options that the overrides may give a in some file, the usual ones first.
func (s Settings) variants(a *analysis.Analyzer) []variant {
	all := []variant{s.variantFor(a, "")}
	for _, o := range s.Overrides {
		for _, earlier := range all {
			v := maps.Clone(earlier)
			for name := range v {
				if value, listed := o.Options[Option{a.Name, name}]; listed {
					v[name] = value
				}
			}
			if !slices.ContainsFunc(all, v.equal) {
				all = append(all, v)
			}
		}
	}
	return all
}

func (v variant) equal(other variant) bool { return maps.Equal(v, other) }

// of returns a copy of a with these options.
func (v variant) of(a *analysis.Analyzer) *analysis.Analyzer {
	clone := check.Clone(a)
	for name, value := range v {
		_ = clone.Flags.Set(name, strconv.FormatBool(value)) // a clone's flags are all bool
	}
	return clone
}

// configure returns a copy of a with its options. If they differ between files, the
// copy runs a once for each variant, and keeps the findings in that variant's files.
// A finding may lie outside the package, so no variant can be left out.
func (s Settings) configure(a *analysis.Analyzer) *analysis.Analyzer {
	variants := s.variants(a)
	configured := variants[0].of(a)
	if len(variants) == 1 {
		return configured
	}
	// The keys of the command's cache cover an analyzer's flags.
	configured.Flags.String("overrides", fmt.Sprintf("%q %#v", s.Root, s.Overrides), "")
	configured.Run = func(pass *analysis.Pass) (any, error) {
		var findings []finding.Finding
		// The usual options go last, so that any facts are theirs.
		for _, v := range slices.Backward(variants) {
			applies := func(file string) bool { return v.equal(s.variantFor(a, file)) }
			variantPass := *pass
			variantPass.Analyzer = v.of(a)
			variantPass.Report = func(d analysis.Diagnostic) {
				if applies(pass.Fset.Position(d.Pos).Filename) {
					pass.Report(d)
				}
			}
			result, err := a.Run(&variantPass)
			if err != nil {
				return nil, err
			}
			findings = append(findings, slices.DeleteFunc(result.([]finding.Finding), func(f finding.Finding) bool { return !applies(f.Span.File) })...)
		}
		return findings, nil
	}
	return configured
}
