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

func decodeRoles(v value) (declared models.Declarations) {
	const example = "function: example.com/try.Do, role: retries"
	for _, item := range v.items("such as [{" + example + "}]") {
		d := decodeKeys(item.entries(example), roleKeys(), nil)
		switch {
		case d.Name == "" || d.Role == models.NoRole:
			item.errorf("an entry of roles needs a function and a role, as in {%s}", example)
		case slices.ContainsFunc(declared, func(earlier models.Declaration) bool { return earlier.Name == d.Name }):
			item.errorf("%q is under roles twice; a function has one role", d.Name)
		}
		declared = append(declared, d)
	}
	return declared
}

func decodeFunction(d *models.Declaration, v value) {
	text, _ := v.raw.(string)
	if parts := functionName.FindStringSubmatch(text); parts != nil {
		d.Name = parts[1] + parts[2] + parts[3]
	} else {
		v.mustBe("an import path and a name, such as example.com/web.Reply or example.com/web.Context.Reply")
	}
}

func decodeRole(d *models.Declaration, v value) {
	word := v.text()
	if d.Role = roles[word]; d.Role == models.NoRole {
		v.errorf("unknown role %q; %s", word, Advice(word, roleWords()))
	}
}

func decodeArgument(d *models.Declaration, v value) {
	_, isText := v.raw.(string)
	number, err := strconv.Atoi(fmt.Sprint(v.raw))
	if isText || err != nil || number < 1 {
		v.mustBe("a number from 1")
	}
	d.Argument = number
}
