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
	entries, err := value{raw: raw}.entries("checks: {retry: false}")
	if err != nil {
		return Settings{}, err
	}
	// The version goes first: a newer one explains any unknown key.
	if i := slices.IndexFunc(entries, func(v value) bool { return v.key() == "version" }); i >= 0 {
		entries[0], entries[i] = entries[i], entries[0]
	}
	return decodeKeys(entries, settingsKeys(checks), checks)
}

func decodeKeys[T any](entries []value, keys []key[T], checks []*analysis.Analyzer) (T, error) {
	var decoded, none T
	var names []string
	for _, k := range keys {
		names = append(names, k.name)
	}
	for _, entry := range entries {
		i := slices.Index(names, entry.key())
		if i < 0 {
			return none, entry.errorf("unknown key %q; %s", entry.key(), adviseKey(entry.key(), names, checks))
		}
		if err := keys[i].decode(&decoded, entry); err != nil {
			return none, err
		}
	}
	return decoded, nil
}

func adviseKey(key string, known []string, checks []*analysis.Analyzer) string {
	if name, _, _ := strings.Cut(key, "."); slices.Contains(CheckNames(checks), name) {
		return `a check is switched under "checks", and its options are set under "options"`
	}
	return Advice(key, known)
}

func checkVersion(v value) error {
	if v.raw == nil {
		return nil
	}
	switch version, err := strconv.Atoi(fmt.Sprint(v.raw)); {
	case err != nil || version < 1:
		return v.mustBe(strconv.Itoa(Version))
	case version > Version:
		return v.errorf("the settings have version %d, and this statuslint reads up to version %d; upgrade statuslint", version, Version)
	}
	return nil
}

func decodeOverrides(v value, checks []*analysis.Analyzer) ([]Override, error) {
	const example = "paths: [cmd], checks: {leak: false}"
	items, err := v.items("such as [{" + example + "}]")
	if err != nil {
		return nil, err
	}
	var overrides []Override
	keys := overrideKeys(checks)
	for _, item := range items {
		entries, err := item.entries(example)
		if err != nil {
			return nil, err
		}
		override, err := decodeKeys(entries, keys, checks)
		if err != nil {
			return nil, err
		}
		if len(override.Paths.globs) == 0 {
			return nil, item.errorf("an override needs paths, as in {%s}", example)
		}
		overrides = append(overrides, override)
	}
	return overrides, nil
}

func decodeChecks(v value, checks []*analysis.Analyzer) (map[string]Level, error) {
	entries, err := v.entries("retry: false")
	if err != nil {
		return nil, err
	}
	levels := map[string]Level{}
	for _, entry := range entries {
		if _, err := lookUpCheck(v, entry, checks); err != nil {
			return nil, err
		}
		if levels[entry.key()], err = decodeLevel(entry); err != nil {
			return nil, err
		}
	}
	return levels, nil
}

func decodeLevel(v value) (Level, error) {
	const levels = "true, false or " + warn
	if _, nested := v.raw.(map[string]any); nested {
		return On, v.errorf(`%s must be %s; its options are set under "options"`, v.name(), levels)
	}
	switch v.raw {
	case true:
		return On, nil
	case false:
		return Off, nil
	case warn:
		return Warn, nil
	}
	return On, v.mustBe(levels)
}

func decodeOptions(v value, checks []*analysis.Analyzer) (map[Option]bool, error) {
	entries, err := v.entries("wrapverb: {all: true}")
	if err != nil {
		return nil, err
	}
	options := map[Option]bool{}
	for _, entry := range entries {
		a, err := lookUpCheck(v, entry, checks)
		if err != nil {
			return nil, err
		}
		if err := decodeOptionsOf(a, entry, options); err != nil {
			return nil, err
		}
	}
	return options, nil
}

func decodeOptionsOf(a *analysis.Analyzer, v value, options map[Option]bool) error {
	known := OptionNames(a)
	if len(known) == 0 && v.raw != nil {
		return v.errorf("the check %s has no options", a.Name)
	}
	entries, err := v.entries(strings.Join(known, ": true, ") + ": true")
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.key()
		if !slices.Contains(known, name) {
			return entry.errorf("unknown option %q of %s; %s", name, a.Name, Advice(name, known))
		}
		if options[Option{a.Name, name}], err = entry.boolean(); err != nil {
			return err
		}
	}
	return nil
}

// lookUpCheck finds the check that an entry of a section names.
func lookUpCheck(section, entry value, checks []*analysis.Analyzer) (*analysis.Analyzer, error) {
	name, known := entry.key(), CheckNames(checks)
	if i := slices.Index(known, name); i >= 0 {
		return checks[i], nil
	}
	if owner, option, _ := strings.Cut(name, "."); slices.Contains(known, owner) {
		return nil, entry.errorf("unknown check %q under %s; write options: {%s: {%s: true}}", name, section.key(), owner, option)
	}
	return nil, entry.errorf("unknown check %q under %s; %s", name, section.key(), Advice(name, known))
}
