package contract

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/statuslint/statuslint/internal/endpoints"
	"github.com/statuslint/statuslint/internal/userfile"
)

const maxBytes = 64 << 20

const rewrite = "write it with statuslint contract -format=openapi"

// Stored holds the replies in a file, by the name of their endpoint.
type Stored map[string][]endpoints.Reply

// Read reads the contract at a path. Its error is a [*userfile.Error].
func Read(path string) (Stored, error) {
	text, err := userfile.Read(path, maxBytes)
	if err != nil {
		return nil, err
	}
	stored, err := parse(text)
	if err == nil {
		return stored, nil
	}
	fault := &userfile.Error{Path: path, Err: err}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		fault.Line = 1 + bytes.Count(text[:max(0, syntax.Offset-1)], []byte("\n"))
	}
	return nil, fault
}

func parse(text []byte) (Stored, error) {
	damaged := func(cause error) error { return fmt.Errorf("damaged contract: %w; restore it, or %s", cause, rewrite) }
	// The version goes first: a newer one explains any other fault.
	var head struct {
		Version any `json:"x-statuslint-version"`
	}
	err := json.Unmarshal(text, &head)
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch number, _ := head.Version.(float64); {
	case isSyntax && bytes.Contains(text, []byte("\n<<<<<<<")):
		return nil, damaged(errors.New("it has an unresolved merge conflict"))
	case isSyntax:
		return nil, damaged(err)
	case head.Version == nil:
		return nil, fmt.Errorf("not a contract of statuslint's, since it has no x-statuslint-version; %s", rewrite)
	case number > version:
		return nil, fmt.Errorf("the contract has version %v, and this statuslint reads up to %d; upgrade statuslint", number, version)
	case number != version:
		return nil, damaged(fmt.Errorf("x-statuslint-version must be the number %d", version))
	}
	var d document
	if err := json.Unmarshal(text, &d); err != nil {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%s has a JSON %s in the wrong place", mismatch.Field, mismatch.Value)
		}
		return nil, damaged(err)
	}
	stored, err := d.stored()
	if err != nil {
		return nil, damaged(err)
	}
	return stored, nil
}

func (d document) stored() (Stored, error) {
	if d.Paths == nil {
		return nil, errors.New("it has no paths")
	}
	operations := d.Others
	for _, path := range slices.Sorted(maps.Keys(d.Paths)) {
		if d.Paths[path] == nil {
			return nil, fmt.Errorf("the path %q is null", path)
		}
		for _, op := range d.Paths[path].operations() {
			if *op != nil {
				operations = append(operations, *op)
			}
		}
	}
	stored := Stored{}
	for _, op := range operations {
		if op == nil || op.Endpoint == "" || op.Responses == nil {
			return nil, errors.New("an operation lacks x-statuslint-endpoint or responses")
		}
		replies := stored[op.Endpoint]
		for _, key := range slices.Sorted(maps.Keys(op.Responses)) {
			r := op.Responses[key]
			code, _ := strconv.Atoi(key)
			if r == nil || key != defaultKey && (code < 100 || code > 999) {
				return nil, fmt.Errorf("%s has the faulty response %q", op.Endpoint, key)
			}
			if r.Answers == nil {
				r.Answers = []reply{{}}
			}
			for i, a := range slices.Concat(r.Answers, r.Events) {
				replies = append(replies, endpoints.Reply{Code: code, Default: a.Default, Status: a.Status, Message: a.Message, IsEvent: i >= len(r.Answers)})
			}
		}
		stored[op.Endpoint] = replies
	}
	return stored, nil
}
