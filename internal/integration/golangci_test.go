package integration

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// golangci runs golangci-lint with statuslint alone, and the configuration in the folder.
func (s shell) golangci(args ...string) output {
	s.Helper()
	return s.try(slices.Concat([]string{
		need(s.T, "STATUSLINT_TEST_GOLANGCI"), "run", "--allow-parallel-runners", "--enable-only=statuslint",
		"--max-same-issues=0", "--max-issues-per-linter=0", "--uniq-by-line=false",
		"--output.json.path=stdout", "--show-stats=false", "--path-mode=abs",
	}, args)...)
}

func (s shell) golangciFindings(args ...string) []string {
	s.Helper()
	out := s.golangci(args...)
	var report struct {
		Issues []struct {
			Text string
			Pos  struct {
				Filename     string
				Line, Column int
			}
		}
	}
	if err := json.Unmarshal([]byte(out.stdout), &report); err != nil || out.exitCode > 1 || out.stderr != "" {
		s.Fatalf("golangci-lint exited with %d: %v\n%s", out.exitCode, err, out.stderr)
	}
	var lines []string
	for _, issue := range report.Issues {
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", s.relative(issue.Pos.Filename), issue.Pos.Line, issue.Pos.Column, issue.Text))
	}
	return sorted(lines)
}

// configure writes the smallest configuration that has the plugin, with settings in one line of YAML.
func (s shell) configure(settings string) {
	s.Helper()
	files{".golangci.yml": fmt.Sprintf(
		"version: \"2\"\nlinters:\n  settings:\n    custom:\n      statuslint:\n        type: module\n        settings: %s\n", settings,
	)}.writeTo(s.T, s.dir)
}

func TestGolangciFindsWhatTheCommandFinds(t *testing.T) {
	fixtureModules(t, func(s shell) {
		files{".golangci.yml": read(s.T, checkout, "golangci/.golangci.yml")}.writeTo(s.T, s.dir)
		want := s.commandFindings()
		equal(s.T, "findings", s.golangciFindings(), want)
		equal(s.T, "findings from the cache", s.golangciFindings(), want)
	})
}

// There is no formatter here to mend the imports.
func TestGolangciFixesCompile(t *testing.T) {
	fixtureModules(t, func(s shell) {
		s.configure("{}")
		s.wantCompilingFix(func() { s.golangciFindings("--fix") })
	})
}

func TestGolangciNolint(t *testing.T) {
	content := files{
		"a/a.go": flattening("a", " //nolint:statuslint // on purpose"),
		"b/b.go": flattening("b", " //statuslint:ignore wrapverb on purpose"),
		"c/c.go": flattening("c", " //nolint:errcheck"),
	}
	s := in(t, moduleWith(t, content))
	s.configure("{}")
	equal(t, "findings", s.golangciFindings(), s.commandFindings("./c"))

	equal(t, "findings after --fix", s.golangciFindings("--fix"), nil)
	content["c/c.go"] = strings.Replace(content["c/c.go"], "%v", "%w", 1)
	for name, want := range content {
		equal(t, name, read(t, s.dir, name), want)
	}
}

// Whichever findings golangci-lint filters out, the fixes of the others must compile.
func TestGolangciFixesSomeOfAFile(t *testing.T) {
	const source = `package a

import "github.com/firebase/genkit/go/core"

var First error = core.NewError(core.NOT_FOUND, "first")%s

var Second error = core.NewError(core.INTERNAL, "second")%s
`
	const nolint = " //nolint:statuslint"
	for name, c := range map[string]struct {
		first, second, excluded string
		stays                   string
	}{
		"all":                 {},
		"first under nolint":  {first: nolint, stays: "core.NOT_FOUND"},
		"second under nolint": {second: nolint, stays: "core.INTERNAL"},
		"first excluded":      {excluded: "First", stays: "core.NOT_FOUND"},
		"second excluded":     {excluded: "Second"},
	} {
		t.Run(name, func(t *testing.T) {
			s := in(t, moduleWith(t, files{"a/a.go": fmt.Sprintf(source, c.first, c.second)}))
			s.configure("{}")
			if c.excluded != "" {
				rule := "  exclusions: {rules: [{linters: [statuslint], source: " + c.excluded + "}]}\n"
				files{".golangci.yml": read(t, s.dir, ".golangci.yml") + rule}.writeTo(t, s.dir)
			}
			s.wantCompilingFix(func() { equal(t, "findings after --fix", s.golangciFindings("--fix"), nil) })
			contains(t, "a.go", read(t, s.dir, "a/a.go"), c.stays)
		})
	}
}

// A //nolint on no finding holds one fix back. Each run must compile, and the second ends the work.
func TestFixesBesideAnIdleNolint(t *testing.T) {
	const source = `package a

import %s "github.com/firebase/genkit/go/core"

var Idle int //nolint:statuslint

var First error = %[2]sNewError(%[2]sNOT_FOUND, "first")

var Second error = %[2]sNewError(%[2]sINTERNAL, "second")
`
	fixers := map[string]func(shell){"golangci-lint": func(s shell) { s.golangciFindings("--fix") }}
	for fixer := range vetFixers {
		fixers[fixer] = func(s shell) { s.vetFix(fixer, "./...") }
	}
	for fixer, fix := range fixers {
		for name, qualifier := range map[string]string{"core": "core.", ".": ""} {
			t.Run(fixer+" import "+name, func(t *testing.T) {
				s := in(t, moduleWith(t, files{"a/a.go": fmt.Sprintf(source, name, qualifier)}))
				s.configure("{}")
				for range 2 {
					s.wantCompilingFix(func() { fix(s) })
				}
				equal(t, "findings after two runs", s.commandFindings(), nil)
			})
		}
	}
}

func TestGolangciSettings(t *testing.T) {
	s := in(t, moduleWith(t, files{
		"a/a.go":       flattening("a", ""),
		"old/b/b.go":   flattening("b", ""),
		"plain/any.go": "package plain\n\nimport (\n\t\"fmt\"\n\t\"os\"\n)\n\nvar Err = fmt.Errorf(\"remove: %v\", os.Remove(\"x\"))\n",
	}))
	for settings, count := range map[string]int{
		"null":                               2,
		"{checks: {wrapverb: false}}":        0,
		"{options: {wrapverb: {all: true}}}": 3,
		"{version: 1, exclude: [/old]}":      1,
	} {
		s.configure(settings)
		files{".statuslint.yaml": settings}.writeTo(t, s.dir)
		got := s.golangciFindings()
		equal(t, "findings with "+settings, got, s.commandFindings())
		equal(t, "number of findings with "+settings, len(got), count)
		must(t, os.Remove(filepath.Join(s.dir, ".statuslint.yaml")))
	}

	for settings, culprit := range map[string]string{
		"{check: {wrapverb: false}}":           `"check"`,
		"{checks: {wrapverbs: false}}":         `"wrapverbs"`,
		"{options: {wrapverb: {every: true}}}": `"every"`,
	} {
		s.configure(settings)
		out := s.golangci()
		equal(t, "exit code with "+settings, out.exitCode, 3)
		contains(t, "the error for "+settings, out.stderr, culprit)
	}
}
