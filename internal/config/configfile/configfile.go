// Package configfile finds and reads .statuslint.yaml.
package configfile

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sort"
	"strconv"

	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/config"
	"github.com/statuslint/statuslint/internal/modules"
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
	for folder := cmp.Or(modules.Root(dir), dir); ; folder = filepath.Dir(folder) {
		path, short := filepath.Join(folder, name), filepath.Join(folder, shortName)
		switch {
		case exists(path) && exists(short):
			return "", &userfile.Error{Path: short, Err: errors.New(name + " is in the same folder; keep one of them")}
		case exists(path):
			return path, nil
		case exists(short):
			return short, nil
		case folder == filepath.Dir(folder):
			return "", nil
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
	document, raw, err := parse(text)
	if err != nil {
		line, problem := locate(text, err)
		return config.Settings{}, &userfile.Error{Path: path, Line: line, Err: errors.New("not valid YAML: " + problem)}
	}
	settings, err := config.Decode(raw, checks)
	if bad, ok := errors.AsType[*config.Error](err); ok {
		return config.Settings{}, &userfile.Error{Path: path, Line: lineOf(document.Content[0], bad.Path), Err: bad}
	}
	settings.Root = filepath.Dir(path)
	return settings, err
}

// parse returns the text's document as nodes, which know their lines, and as plain values.
func parse(text []byte) (document yaml.Node, raw any, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err = decoder.Decode(&document); err == nil {
		err = document.Decode(&raw)
	}
	for err == nil {
		var further any
		if err = decoder.Decode(&further); further != nil {
			err = errors.New("a second document follows ---; put all settings in one")
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return document, raw, err
}

var (
	yamlProblem           = regexp.MustCompile(`^(?:yaml: )?(?:unmarshal errors:\s+)?(?:line \d+: )?(.*)`)
	keyBeforeNoBreakSpace = regexp.MustCompile(`^[ -]*\w+:\x{a0}`)
	// bareGlob is a value that starts with a star, which YAML takes for an alias.
	bareGlob = regexp.MustCompile(`^[^#"']*[-:,\[]\s*\*`)
)

// locate finds the first line that brings on a syntax error. The library's own
// number is often that of the enclosing block, one too low, or missing.
func locate(text []byte, syntaxErr error) (line int, problem string) {
	problemOf := func(err error) string { return yamlProblem.FindStringSubmatch(err.Error())[1] }
	problem = problemOf(syntaxErr)
	lines := bytes.SplitAfter(text, []byte("\n"))
	i := sort.Search(len(lines)-1, func(i int) bool {
		_, _, err := parse(bytes.Join(lines[:i+1], nil))
		return err != nil && problemOf(err) == problem
	})
	// YAML takes such a key for the start of a text, and fails only further down.
	if key := slices.IndexFunc(lines[:i], keyBeforeNoBreakSpace.Match); key >= 0 {
		i = key
	}
	switch {
	case bytes.HasPrefix(bytes.TrimLeft(lines[i], " "), []byte("\t")):
		problem += "; indent with spaces, not tabs"
	case bytes.ContainsRune(lines[i], '\u00a0'):
		problem += "; the line has a no-break space"
	case bareGlob.Match(lines[i]):
		problem = "a path starts with *; put it in quotes"
	}
	return i + 1, problem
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
