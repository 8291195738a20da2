package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// An Error is a setting that is unknown or has a wrong value.
type Error struct {
	// Path leads to the setting, by keys and indexes of lists.
	Path    []string
	Message string
}

func (e *Error) Error() string { return e.Message }

// A value is a mapping, list or scalar as a YAML or JSON decoder gives it, with its place in the settings.
type value struct {
	raw  any
	path []string
}

func (v value) child(step string, raw any) value {
	return value{raw, append(slices.Clip(v.path), step)}
}

// key is the last step of the path.
func (v value) key() string { return v.path[len(v.path)-1] }

func (v value) name() string { return cmp.Or(strings.Join(v.path, "."), "the settings") }

func (v value) errorf(format string, args ...any) error {
	return &Error{Path: v.path, Message: fmt.Sprintf(format, args...)}
}

func (v value) mustBe(wanted string) error {
	return v.errorf("%s must be %s, not %s", v.name(), wanted, v.describe())
}

// entries returns a mapping's values, sorted by key. It accepts nothing as an
// empty mapping: that is a key whose entries are commented out.
func (v value) entries(example string) ([]value, error) {
	byKey := map[string]any{}
	switch raw := v.raw.(type) {
	case nil:
	case map[string]any:
		byKey = raw
	case map[any]any: // YAML's form when a key is not text
		for key, entry := range raw {
			byKey[fmt.Sprint(key)] = entry
		}
	default:
		return nil, v.mustBe("keys with values, such as {" + example + "}")
	}
	var entries []value
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		entries = append(entries, v.child(key, byKey[key]))
	}
	return entries, nil
}

// items returns a list's values. It accepts nothing as an empty list.
func (v value) items(description string) ([]value, error) {
	list, isList := v.raw.([]any)
	if v.raw != nil && !isList {
		return nil, v.mustBe("a list " + description)
	}
	var items []value
	for i, item := range list {
		items = append(items, v.child(strconv.Itoa(i), item))
	}
	return items, nil
}

func (v value) boolean() (bool, error) {
	truth, ok := v.raw.(bool)
	if !ok {
		return false, v.mustBe("true or false")
	}
	return truth, nil
}

// text accepts nothing as "".
func (v value) text() (string, error) {
	text, ok := v.raw.(string)
	if v.raw != nil && !ok {
		return "", v.mustBe("text")
	}
	return text, nil
}

func (v value) paths() (Paths, error) {
	var paths Paths
	items, err := v.items("of paths, such as [internal/legacy]")
	for _, item := range items {
		pattern, isText := item.raw.(string)
		if !isText {
			return paths, item.errorf("a path under %s must be text, not %s; put it in quotes", v.key(), item.describe())
		}
		if err := paths.add(pattern); err != nil {
			return paths, item.errorf("the path %q under %s %v", pattern, v.key(), err)
		}
	}
	return paths, err
}

func (v value) describe() string {
	switch raw := v.raw.(type) {
	case nil:
		return "nothing"
	case string:
		return fmt.Sprintf("%.60q", raw)
	case []any:
		return "a list"
	case map[string]any, map[any]any:
		return "keys with values"
	}
	return fmt.Sprint(v.raw)
}
