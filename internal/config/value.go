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
// A wrong one reads as empty, and decoding goes on.
type value struct {
	raw  any
	path []string
	// fault is shared by all values of the settings, and keeps the first error.
	fault *error
}

func (v value) child(step string, raw any) value {
	return value{raw, append(slices.Clip(v.path), step), v.fault}
}

// key is the last step of the path.
func (v value) key() string { return v.path[len(v.path)-1] }

func (v value) name() string { return cmp.Or(strings.Join(v.path, "."), "the settings") }

func (v value) errorf(format string, args ...any) {
	if *v.fault == nil {
		*v.fault = &Error{Path: v.path, Message: fmt.Sprintf(format, args...)}
	}
}

func (v value) mustBe(wanted string) {
	v.errorf("%s must be %s, not %s", v.name(), wanted, v.describe())
}

// entries returns a mapping's values, sorted by key. It accepts nothing as an
// empty mapping: that is a key whose entries are commented out.
func (v value) entries(example string) []value {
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
		v.mustBe("keys with values, such as {" + example + "}")
	}
	var entries []value
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		entries = append(entries, v.child(key, byKey[key]))
	}
	return entries
}

// items returns a list's values. It accepts nothing as an empty list.
func (v value) items(description string) []value {
	list, isList := v.raw.([]any)
	if v.raw != nil && !isList {
		v.mustBe("a list " + description)
	}
	var items []value
	for i, item := range list {
		items = append(items, v.child(strconv.Itoa(i), item))
	}
	return items
}

func (v value) boolean() bool {
	truth, ok := v.raw.(bool)
	if !ok {
		v.mustBe("true or false")
	}
	return truth
}

// text accepts nothing as "".
func (v value) text() string {
	text, ok := v.raw.(string)
	if v.raw != nil && !ok {
		v.mustBe("text")
	}
	return text
}

func (v value) paths() Paths {
	var paths Paths
	for _, item := range v.items("of paths, such as [internal/legacy]") {
		if pattern, isText := item.raw.(string); !isText {
			item.errorf("a path under %s must be text, not %s; put it in quotes", v.key(), item.describe())
		} else if err := paths.add(pattern); err != nil {
			item.errorf("the path %q under %s %v", pattern, v.key(), err)
		}
	}
	return paths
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
