package cli

import (
	"errors"
	"flag"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/config"
	"github.com/statuslint/statuslint/internal/config/configfile"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/load"
	"github.com/statuslint/statuslint/internal/report"
)

var errNotBool = errors.New("it must be true or false")

// checkFlags holds the -check and -check.option flags that were given.
type checkFlags struct {
	checks  map[string]bool
	options map[config.Option]bool
}

func (f *checkFlags) register(flags *flag.FlagSet) {
	f.checks, f.options = map[string]bool{}, map[config.Option]bool{}
	for _, a := range analyzers.All() {
		flags.BoolFunc(a.Name, "", storeIn(f.checks, a.Name))
		for _, option := range config.OptionNames(a) {
			flags.BoolFunc(a.Name+"."+option, "", storeIn(f.options, config.Option{Check: a.Name, Name: option}))
		}
	}
}

func storeIn[K comparable](values map[K]bool, key K) func(string) error {
	return func(text string) (err error) {
		if values[key], err = strconv.ParseBool(text); err != nil {
			return errNotBool
		}
		return nil
	}
}

// override lays the flags over settings. As under go vet, to switch any check
// on is to ask for those checks alone.
func (f *checkFlags) override(settings config.Settings) config.Settings {
	checks, options := map[string]bool{}, map[config.Option]bool{}
	maps.Copy(checks, settings.Checks)
	maps.Copy(options, settings.Options)
	if slices.Contains(slices.Collect(maps.Values(f.checks)), true) {
		for _, a := range analyzers.All() {
			checks[a.Name] = false
		}
	}
	maps.Copy(checks, f.checks)
	maps.Copy(options, f.options)
	settings.Checks, settings.Options = checks, options
	return settings
}

// settings are those of a run, and the file that they came from, if any.
type settings struct {
	config.Settings
	file string
}

// readSettings reads the file that applies in dir.
func readSettings(dir string) (s settings, err error) {
	if s.file, err = configfile.Find(dir); err == nil && s.file != "" {
		s.Settings, err = configfile.Read(s.file, analyzers.All())
	}
	return s, err
}

func (s settings) analyzers() []*analysis.Analyzer { return s.Analyzers(analyzers.All()) }

// included returns the findings outside the excluded paths.
func (s settings) included(findings []finding.Finding) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		return s.Exclude.Match(filepath.Dir(s.file), f.Span.File)
	})
}

// noteUnread names the files of other modules in a workspace, since a run has one set of settings.
func (s settings) noteUnread(c *console, result *load.Result) {
	seen := map[string]bool{s.file: true, "": true}
	for _, pkg := range result.Packages {
		if pkg.Module == nil || !pkg.Module.Main || seen[pkg.Module.Dir] {
			continue
		}
		file, _ := configfile.Find(pkg.Module.Dir)
		if !seen[file] {
			c.note(report.Problem{File: file, Message: "not read, since statuslint runs outside its module; use -C " + report.Path(c.dir, pkg.Module.Dir)})
		}
		seen[pkg.Module.Dir], seen[file] = true, true
	}
}
