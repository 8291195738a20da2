package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/userfile"
)

const (
	// version must rise with any change to the file's layout, or to how a
	// finding's scope and code are spelt. Older versions must stay readable.
	version  = 1
	maxBytes = 64 << 20
)

// ErrDamaged marks a file that is no baseline of any version.
var ErrDamaged = errors.New("damaged baseline")

// Read reads the baseline at an absolute path. Its error is a [*userfile.Error].
func Read(path string) (*Baseline, error) {
	text, err := userfile.Read(path, maxBytes)
	if err != nil {
		return nil, err
	}
	p := parser{path: path}
	for offset, b := range text {
		if b == '\n' {
			p.lineEnds = append(p.lineEnds, offset)
		}
	}
	list, err := p.findingsOf(text)
	if err != nil {
		return nil, err
	}
	b := New(path)
	for _, item := range list.members() {
		entry, err := p.entry(item)
		if err != nil {
			return nil, err
		}
		// A merge can repeat an entry. Adding the counts would hide new findings.
		if entry.Count > b.entries[entry.composed()].Count {
			b.entries[entry.composed()] = entry
		}
	}
	return b, nil
}

// A value is valid JSON at an offset of the file, with its key if it has one.
type value struct {
	key    string
	raw    json.RawMessage
	offset int
}

// members lists the values in an object or array.
func (v value) members() []value {
	var members []value
	decoder := json.NewDecoder(bytes.NewReader(v.raw))
	open, _ := decoder.Token() // valid JSON gives no errors
	for decoder.More() {
		var member value
		if open == json.Delim('{') {
			key, _ := decoder.Token()
			member.key, _ = key.(string)
		}
		_ = decoder.Decode(&member.raw)
		member.offset = v.offset + int(decoder.InputOffset()) - len(member.raw)
		members = append(members, member)
	}
	return members
}

type parser struct {
	path     string
	lineEnds []int
}

func (p parser) line(offset int) int {
	before, _ := slices.BinarySearch(p.lineEnds, offset)
	return before + 1
}

func (p parser) damaged(offset int, format string, args ...any) error {
	return &userfile.Error{Path: p.path, Line: p.line(offset), Err: fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))}
}

var conflictMarker = regexp.MustCompile(`(?m)^<{7}`)

// findingsOf checks all that surrounds the list of entries, and returns the list.
func (p parser) findingsOf(text []byte) (value, error) {
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		if at := conflictMarker.FindIndex(text); at != nil {
			return value{}, p.damaged(at[0], "it has an unresolved merge conflict")
		}
		return value{}, p.damaged(int(syntax.Offset)-1, "%v", syntax)
	}
	var members []value
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		members = value{raw: text}.members()
	}
	// The version goes first: a newer one explains any unknown key.
	if err := p.checkVersion(members); err != nil {
		return value{}, err
	}
	var list value
	for _, member := range members {
		switch {
		case member.key == "version":
		case member.key != "findings":
			return value{}, p.damaged(member.offset, "unknown key %q", member.key)
		case list.raw != nil || member.raw[0] != '[':
			return value{}, p.damaged(member.offset, `"findings" must be one list`)
		default:
			list = member
		}
	}
	if list.raw == nil {
		return value{}, p.damaged(0, `it has no "findings"`)
	}
	return list, nil
}

func (p parser) checkVersion(members []value) error {
	i := slices.IndexFunc(members, func(member value) bool { return member.key == "version" })
	if i < 0 {
		return p.damaged(0, `it has no "version"`)
	}
	var found int
	switch err := json.Unmarshal(members[i].raw, &found); {
	case err != nil || found < 1:
		return p.damaged(members[i].offset, `"version" must be a number from 1, not %.40s`, members[i].raw)
	case found > version:
		return &userfile.Error{Path: p.path, Line: p.line(members[i].offset), Err: fmt.Errorf(
			"the baseline has version %d, and this statuslint reads up to version %d; upgrade statuslint", found, version)}
	}
	return nil
}

func (p parser) entry(item value) (Entry, error) {
	entry := Entry{Line: p.line(item.offset)}
	decoder := json.NewDecoder(bytes.NewReader(item.raw))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&entry)
	wrongType, isWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case item.raw[0] != '{':
		return entry, p.damaged(item.offset, "an entry must be an object, not %.40s", item.raw)
	case isWrongType:
		return entry, p.damaged(item.offset, "%q cannot be a JSON %s", strings.TrimPrefix(wrongType.Field, "Key."), wrongType.Value)
	case err != nil:
		return entry, p.damaged(item.offset, "%s", strings.TrimPrefix(err.Error(), "json: "))
	case entry.File == "" || entry.Check == "":
		return entry, p.damaged(item.offset, `an entry needs a "file" and a "check"`)
	case entry.Count < 1:
		return entry, p.damaged(item.offset, `an entry needs a "count" of 1 or more`)
	}
	return entry, nil
}
