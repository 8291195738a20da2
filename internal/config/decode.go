package config

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// An Error is a setting that is unknown or has a wrong value.
type Error struct {
	// Path leads to the setting, by keys and indexes of lists.
	Path    []string
	Message string
}

func (e *Error) Error() string { return e.Message }

func errorAt(path []string, format string, args ...any) error {
	return &Error{Path: path, Message: fmt.Sprintf(format, args...)}
}

var topKeys = []string{"checks", "options", "exclude", "version"}

// Decode reads settings for checks from the maps, lists and scalars that a YAML
// or JSON decoder gives. Its error is an [*Error].
func Decode(raw any, checks []*analysis.Analyzer) (Settings, error) {
	top, err := mapping(raw, nil, "checks: {retry: false}")
	if err != nil {
		return Settings{}, err
	}
	// The version goes first: a newer one explains any unknown key.
	if err := checkVersion(top["version"]); err != nil {
		return Settings{}, err
	}
	var s Settings
	for _, key := range slices.Sorted(maps.Keys(top)) {
		switch key {
		case "version":
		case "checks":
			s.Checks, err = decodeChecks(top[key], checks)
		case "options":
			s.Options, err = decodeOptions(top[key], checks)
		case "exclude":
			s.Exclude, err = decodeExclude(top[key])
		default:
			err = errorAt([]string{key}, "unknown key %q; %s", key, adviseKey(key, checks))
		}
		if err != nil {
			return Settings{}, err
		}
	}
	return s, nil
}

func adviseKey(key string, checks []*analysis.Analyzer) string {
	if name, _, _ := strings.Cut(key, "."); slices.Contains(CheckNames(checks), name) {
		return `a check is switched under "checks", and its options are set under "options"`
	}
	return Advice(key, topKeys)
}

func checkVersion(raw any) error {
	if raw == nil {
		return nil
	}
	switch version, err := strconv.Atoi(fmt.Sprint(raw)); {
	case err != nil || version < 1:
		return errorAt([]string{"version"}, "version must be %d, not %s", Version, describe(raw))
	case version > Version:
		return errorAt([]string{"version"}, "the settings have version %d, and this statuslint reads up to version %d; upgrade statuslint", version, Version)
	}
	return nil
}

func decodeChecks(raw any, checks []*analysis.Analyzer) (map[string]bool, error) {
	entries, err := mapping(raw, []string{"checks"}, "retry: false")
	if err != nil {
		return nil, err
	}
	switches := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		path := []string{"checks", name}
		if _, err := lookUpCheck(path, checks); err != nil {
			return nil, err
		}
		if _, nested := entries[name].(map[string]any); nested {
			return nil, errorAt(path, `checks.%s must be true or false; its options are set under "options"`, name)
		}
		if switches[name], err = boolean(entries[name], path); err != nil {
			return nil, err
		}
	}
	return switches, nil
}

func decodeOptions(raw any, checks []*analysis.Analyzer) (map[Option]bool, error) {
	byCheck, err := mapping(raw, []string{"options"}, "wrapverb: {all: true}")
	if err != nil {
		return nil, err
	}
	options := map[Option]bool{}
	for _, name := range slices.Sorted(maps.Keys(byCheck)) {
		a, err := lookUpCheck([]string{"options", name}, checks)
		if err != nil {
			return nil, err
		}
		if err := decodeOptionsOf(a, byCheck[name], options); err != nil {
			return nil, err
		}
	}
	return options, nil
}

func decodeOptionsOf(a *analysis.Analyzer, raw any, options map[Option]bool) error {
	known := OptionNames(a)
	if len(known) == 0 && raw != nil {
		return errorAt([]string{"options", a.Name}, "the check %s has no options", a.Name)
	}
	entries, err := mapping(raw, []string{"options", a.Name}, strings.Join(known, ": true, ")+": true")
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		path := []string{"options", a.Name, name}
		if !slices.Contains(known, name) {
			return errorAt(path, "unknown option %q of %s; %s", name, a.Name, Advice(name, known))
		}
		if options[Option{a.Name, name}], err = boolean(entries[name], path); err != nil {
			return err
		}
	}
	return nil
}

// lookUpCheck finds the check that a path of two keys ends in.
func lookUpCheck(path []string, checks []*analysis.Analyzer) (*analysis.Analyzer, error) {
	section, name, known := path[0], path[1], CheckNames(checks)
	if i := slices.Index(known, name); i >= 0 {
		return checks[i], nil
	}
	if owner, option, _ := strings.Cut(name, "."); slices.Contains(known, owner) {
		return nil, errorAt(path, "unknown check %q under %s; write options: {%s: {%s: true}}", name, section, owner, option)
	}
	return nil, errorAt(path, "unknown check %q under %s; %s", name, section, Advice(name, known))
}

func decodeExclude(raw any) (Exclusions, error) {
	var exclusions Exclusions
	patterns, isList := raw.([]any)
	if raw != nil && !isList {
		return exclusions, errorAt([]string{"exclude"}, "exclude must be a list of paths, such as [internal/legacy], not %s", describe(raw))
	}
	for i, item := range patterns {
		path := []string{"exclude", strconv.Itoa(i)}
		pattern, isText := item.(string)
		if !isText {
			return exclusions, errorAt(path, "an excluded path must be text, not %s; put it in quotes", describe(item))
		}
		if err := exclusions.add(pattern); err != nil {
			return exclusions, errorAt(path, "the excluded path %q %v", pattern, err)
		}
	}
	return exclusions, nil
}

// mapping accepts nothing as an empty mapping: that is a key whose entries are commented out.
func mapping(raw any, path []string, example string) (map[string]any, error) {
	switch raw := raw.(type) {
	case nil:
		return nil, nil
	case map[string]any:
		return raw, nil
	case map[any]any: // YAML's form when a key is not text
		entries := map[string]any{}
		for key, value := range raw {
			entries[fmt.Sprint(key)] = value
		}
		return entries, nil
	}
	subject := "the settings"
	if len(path) > 0 {
		subject = strings.Join(path, ".")
	}
	return nil, errorAt(path, "%s must be keys with values, such as {%s}, not %s", subject, example, describe(raw))
}

func boolean(raw any, path []string) (bool, error) {
	value, ok := raw.(bool)
	if !ok {
		return false, errorAt(path, "%s must be true or false, not %s", strings.Join(path, "."), describe(raw))
	}
	return value, nil
}

func describe(raw any) string {
	switch raw := raw.(type) {
	case nil:
		return "nothing"
	case string:
		return fmt.Sprintf("%.60q", raw)
	case []any:
		return "a list"
	case map[string]any, map[any]any:
		return "keys with values"
	}
	return fmt.Sprint(raw)
}
