package config

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/statuslint/statuslint/internal/errflow/models"
)

// roles are those that the settings can declare, by their word.
var roles = map[string]models.Role{"retries": models.Retry, "sends": models.Respond, "wraps": models.Wrap}

func roleWords() []string { return slices.Sorted(maps.Keys(roles)) }

// functionName matches "path.Name", "path.Type.Name", and "(*path.Type).Name" as go/types writes it.
var functionName = regexp.MustCompile(`^(?:\(\*?([^\s()*\[\]]+\.[^\s()*\[\]./]+)\)|([^\s()*\[\]]+))(\.[^\s()*\[\]./]+)$`)

// roleKeys are those of an entry of roles. It is a list, since golangci-lint would rewrite a name that is a key.
func roleKeys() []key[models.Declaration] {
	return []key[models.Declaration]{
		{
			"function", "The import path and the name, as in example.com/web.Reply or example.com/web.Context.Reply.",
			schema{"type": "string", "pattern": functionName.String()}, decodeFunction,
		},
		{
			"role", "retries calls a function again when it fails, sends writes to a client, and wraps returns an error that wraps another.",
			schema{"enum": roleWords()}, decodeRole,
		},
		{
			"argument", "The one argument that the role applies to, counted from 1 without the receiver.",
			schema{"type": "integer", "minimum": 1}, decodeArgument,
		},
	}
}

func roleSchema() schema {
	s := keysSchema(roleKeys())
	s["type"], s["required"] = "object", []string{"function", "role"}
	return s
}

func decodeRoles(v value) (declared models.Declarations, err error) {
	const example = "function: example.com/try.Do, role: retries"
	items, err := v.items("such as [{" + example + "}]")
	if err != nil {
		return nil, err
	}
	for _, item := range items {
		entries, err := item.entries(example)
		if err != nil {
			return nil, err
		}
		d, err := decodeKeys(entries, roleKeys(), nil)
		switch {
		case err != nil:
			return nil, err
		case d.Name == "" || d.Role == models.NoRole:
			return nil, item.errorf("an entry of roles needs a function and a role, as in {%s}", example)
		case slices.ContainsFunc(declared, func(earlier models.Declaration) bool { return earlier.Name == d.Name }):
			return nil, item.errorf("%q is under roles twice; a function has one role", d.Name)
		}
		declared = append(declared, d)
	}
	return declared, nil
}

func decodeFunction(d *models.Declaration, v value) error {
	text, _ := v.raw.(string)
	parts := functionName.FindStringSubmatch(text)
	if parts == nil {
		return v.mustBe("an import path and a name, such as example.com/web.Reply or example.com/web.Context.Reply")
	}
	d.Name = parts[1] + parts[2] + parts[3]
	return nil
}

func decodeRole(d *models.Declaration, v value) error {
	word, err := v.text()
	if err != nil {
		return err
	}
	if d.Role = roles[word]; d.Role == models.NoRole {
		return v.errorf("unknown role %q; %s", word, Advice(word, roleWords()))
	}
	return nil
}

func decodeArgument(d *models.Declaration, v value) (err error) {
	_, isText := v.raw.(string)
	d.Argument, err = strconv.Atoi(fmt.Sprint(v.raw))
	if isText || err != nil || d.Argument < 1 {
		return v.mustBe("a number from 1")
	}
	return nil
}
