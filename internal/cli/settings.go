package cli

import (
	"errors"
	"flag"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/config"
	"github.com/statuslint/statuslint/internal/config/configfile"
	"github.com/statuslint/statuslint/internal/load"
	"github.com/statuslint/statuslint/internal/modules"
	"github.com/statuslint/statuslint/internal/report"
	"github.com/statuslint/statuslint/internal/userfile"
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
	checks := map[string]bool{}
	if slices.Contains(slices.Collect(maps.Values(f.checks)), true) {
		for _, a := range analyzers.All() {
			checks[a.Name] = false
		}
	}
	maps.Copy(checks, f.checks)
	return settings.WithSwitches(checks, f.options)
}

// settings are those of a part, and the file that they came from, if any.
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

func (s settings) analyzers() []*analysis.Analyzer {
	if len(s.Roles) == 0 {
		return s.Analyzers(analyzers.All())
	}
	return append(s.Analyzers(analyzers.All()), s.RoleFinder())
}

// noteIdleRoles names the declared roles that apply to nothing.
func (s settings) noteIdleRoles(c *console, p *part) {
	isWhole := slices.Contains(p.config.Patterns, "./...") && modules.Root(p.config.Dir) == p.config.Dir && len(p.result.Errors) == 0
	for _, hint := range config.RoleHints(load.Results[config.RoleMatch](p.result, s.RoleFinder()), isWhole) {
		c.note(report.Problem{File: s.file, Message: hint})
	}
}

// baselinePath returns the absolute path of the baseline that the settings name, or "".
func (s settings) baselinePath() string {
	if s.Baseline == "" {
		return ""
	}
	return userfile.Absolute(s.Root, s.Baseline)
}

// noteUnread names the files of other modules in a workspace, since a part has one set of settings.
func (s settings) noteUnread(c *console, result *load.Result) {
	seen := map[string]bool{s.file: true, "": true}
	for _, pkg := range result.Packages {
		if pkg.Module == nil || !pkg.Module.Main || seen[pkg.Module.Dir] {
			continue
		}
		file, _ := configfile.Find(pkg.Module.Dir)
		if !seen[file] {
			c.note(report.Problem{File: file, Message: "not read, since statuslint runs outside its module; use -modules, or -C " + report.Path(c.dir, pkg.Module.Dir)})
		}
		seen[pkg.Module.Dir], seen[file] = true, true
	}
}
