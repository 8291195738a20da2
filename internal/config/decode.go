package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// warn is how the settings spell [Warn].
const warn = "warn"

// Decode reads settings for checks from the maps, lists and scalars that a YAML
// or JSON decoder gives. It sets no Root. Its error is an [*Error].
func Decode(raw any, checks []*analysis.Analyzer) (Settings, error) {
	var fault error
	entries := value{raw: raw, fault: &fault}.entries("checks: {retry: false}")
	// The version goes first: a newer one explains any unknown key.
	if i := slices.IndexFunc(entries, func(v value) bool { return v.key() == "version" }); i >= 0 {
		entries[0], entries[i] = entries[i], entries[0]
	}
	settings := decodeKeys(entries, settingsKeys(checks), checks)
	if fault != nil {
		return Settings{}, fault
	}
	return settings, nil
}

func decodeKeys[T any](entries []value, keys []key[T], checks []*analysis.Analyzer) T {
	var decoded T
	var names []string
	for _, k := range keys {
		names = append(names, k.name)
	}
	for _, entry := range entries {
		if i := slices.Index(names, entry.key()); i >= 0 {
			keys[i].decode(&decoded, entry)
		} else {
			entry.errorf("unknown key %q; %s", entry.key(), adviseKey(entry.key(), names, checks))
		}
	}
	return decoded
}

func adviseKey(key string, known []string, checks []*analysis.Analyzer) string {
	if name, _, _ := strings.Cut(key, "."); slices.Contains(CheckNames(checks), name) {
		return `a check is switched under "checks", and its options are set under "options"`
	}
	return Advice(key, known)
}

func checkVersion(v value) {
	switch version, err := strconv.Atoi(fmt.Sprint(v.raw)); {
	case v.raw == nil:
	case err != nil || version < 1:
		v.mustBe(strconv.Itoa(Version))
	case version > Version:
		v.errorf("the settings have version %d, and this statuslint reads up to version %d; upgrade statuslint", version, Version)
	}
}

func decodeOverrides(v value, checks []*analysis.Analyzer) []Override {
	const example = "paths: [cmd], checks: {leak: false}"
	var overrides []Override
	keys := overrideKeys(checks)
	for _, item := range v.items("such as [{" + example + "}]") {
		override := decodeKeys(item.entries(example), keys, checks)
		if len(override.Paths.globs) == 0 {
			item.errorf("an override needs paths, as in {%s}", example)
		}
		overrides = append(overrides, override)
	}
	return overrides
}

func decodeChecks(v value, checks []*analysis.Analyzer) map[string]Level {
	levels := map[string]Level{}
	for _, entry := range v.entries("retry: false") {
		if a := lookUpCheck(v, entry, checks); a != nil {
			levels[a.Name] = decodeLevel(entry)
		}
	}
	return levels
}

func decodeLevel(v value) Level {
	switch v.raw {
	case true:
		return On
	case false:
		return Off
	case warn:
		return Warn
	}
	const levels = "true, false or " + warn
	if _, nested := v.raw.(map[string]any); nested {
		v.errorf(`%s must be %s; its options are set under "options"`, v.name(), levels)
	} else {
		v.mustBe(levels)
	}
	return On
}

func decodeOptions(v value, checks []*analysis.Analyzer) map[Option]bool {
	options := map[Option]bool{}
	for _, entry := range v.entries("wrapverb: {all: true}") {
		if a := lookUpCheck(v, entry, checks); a != nil {
			decodeOptionsOf(a, entry, options)
		}
	}
	return options
}

func decodeOptionsOf(a *analysis.Analyzer, v value, options map[Option]bool) {
	known := OptionNames(a)
	if len(known) == 0 && v.raw != nil {
		v.errorf("the check %s has no options", a.Name)
	}
	for _, entry := range v.entries(strings.Join(known, ": true, ") + ": true") {
		name := entry.key()
		if !slices.Contains(known, name) {
			entry.errorf("unknown option %q of %s; %s", name, a.Name, Advice(name, known))
		}
		options[Option{a.Name, name}] = entry.boolean()
	}
}

// lookUpCheck returns the check that an entry of a section names, or nil.
func lookUpCheck(section, entry value, checks []*analysis.Analyzer) *analysis.Analyzer {
	name, known := entry.key(), CheckNames(checks)
	if i := slices.Index(known, name); i >= 0 {
		return checks[i]
	}
	advice := Advice(name, known)
	if owner, option, _ := strings.Cut(name, "."); slices.Contains(known, owner) {
		advice = fmt.Sprintf("write options: {%s: {%s: true}}", owner, option)
	}
	entry.errorf("unknown check %q under %s; %s", name, section.key(), advice)
	return nil
}
