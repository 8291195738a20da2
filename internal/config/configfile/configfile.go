// Package configfile finds and reads .statuslint.yaml.
package configfile

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/config"
	"github.com/statuslint/statuslint/internal/userfile"
)

const (
	name      = ".statuslint.yaml"
	shortName = ".statuslint.yml"
	maxBytes  = 1 << 20
)

// Find returns the file that applies in the absolute folder dir, or "". The
// search starts at dir's module, so all folders of a module get the same answer.
func Find(dir string) (string, error) {
	for folder := range upwards(dir) {
		if exists(filepath.Join(folder, "go.mod")) {
			dir = folder
			break
		}
	}
	for folder := range upwards(dir) {
		path, short := filepath.Join(folder, name), filepath.Join(folder, shortName)
		switch {
		case exists(path) && exists(short):
			return "", &userfile.Error{Path: short, Err: errors.New(name + " is in the same folder; keep one of them")}
		case exists(path):
			return path, nil
		case exists(short):
			return short, nil
		}
	}
	return "", nil
}

func upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Read reads the settings of checks from a file. Its error is a [*userfile.Error].
func Read(path string, checks []*analysis.Analyzer) (config.Settings, error) {
	text, err := userfile.Read(path, maxBytes)
	if err != nil {
		return config.Settings{}, err
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	switch err := decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		return config.Settings{}, nil
	case err != nil:
		return config.Settings{}, syntaxError(path, text, err)
	}
	switch err := decoder.Decode(&second); {
	case err == nil && second.Content[0].ShortTag() != "!!null":
		return config.Settings{}, &userfile.Error{Path: path, Line: second.Line, Err: errors.New("a second YAML document starts here; put all settings in one")}
	case err != nil && !errors.Is(err, io.EOF):
		return config.Settings{}, syntaxError(path, text, err)
	}

	var raw any
	if err := document.Decode(&raw); err != nil {
		return config.Settings{}, syntaxError(path, text, err)
	}
	settings, err := config.Decode(raw, checks)
	if bad, ok := errors.AsType[*config.Error](err); ok {
		return config.Settings{}, &userfile.Error{Path: path, Line: lineOf(document.Content[0], bad.Path), Err: bad}
	}
	return settings, err
}

// yamlMessage takes apart the YAML library's errors, which hold their line only as text.
var yamlMessage = regexp.MustCompile(`^yaml: (?:unmarshal errors:\s+)?(?:line (\d+): )?(.*)`)

// bareGlob is a value that starts with a star, which YAML takes for an alias.
var bareGlob = regexp.MustCompile(`(?m)^[^#"'\n]*[-:,\[][ \t]*\*`)

func syntaxError(path string, text []byte, err error) error {
	line, message := 1, err.Error() // the library leaves out line 1
	if parts := yamlMessage.FindStringSubmatch(message); parts != nil {
		number, _ := strconv.Atoi(parts[1])
		line, message = max(line, number), parts[2]
	}
	isAlias := strings.HasPrefix(message, "unknown anchor") || strings.Contains(message, "alphabetic or numeric")
	if at := bareGlob.FindIndex(text); at != nil && isAlias {
		line, message = bytes.Count(text[:at[0]], []byte("\n"))+1, "a path starts with *; put it in quotes"
	}
	return &userfile.Error{Path: path, Line: line, Err: errors.New("not valid YAML: " + message)}
}

// lineOf follows path from node as far as it leads, and returns that key's or item's line.
func lineOf(node *yaml.Node, path []string) int {
	line := node.Line
	for _, step := range path {
		label, value := child(node, step)
		if label == nil {
			break
		}
		line, node = label.Line, value
	}
	return line
}

func child(node *yaml.Node, step string) (label, value *yaml.Node) {
	for i, item := range node.Content {
		switch {
		case node.Kind == yaml.SequenceNode && step == strconv.Itoa(i):
			return item, item
		case node.Kind == yaml.MappingNode && i%2 == 0 && item.Value == step:
			return item, node.Content[i+1]
		}
	}
	return nil, nil
}
