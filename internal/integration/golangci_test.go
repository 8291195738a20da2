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
		got := s.golangciFindings()
		equal(s.T, "findings", onceInHelpers(places(got)), onceInHelpers(s.sharedPlaces()))
		equal(s.T, "findings from the cache", s.golangciFindings(), got)
	})
}

func TestGolangciReadsTheFactsOfAnEarlierRun(t *testing.T) {
	s := in(t, copyOf(t, "current")).with("GOLANGCI_LINT_CACHE=" + t.TempDir())
	s.configure("{}")
	want := s.golangciFindings("./fatal/served/...")
	if len(want) == 0 {
		t.Fatal("no findings")
	}
	s.replace("fatal/served/main.go", "\nfunc main() {", "\nfunc main() { // only this package is analysed again")
	equal(t, "findings", s.golangciFindings("./fatal/served/..."), want)
}

// There is no formatter here to mend the imports.
func TestGolangciFixesCompile(t *testing.T) {
	for _, settings := range []string{"{}", "{unsafe: true}"} {
		fixtureModules(t, func(s shell) {
			s.configure(settings)
			s.wantCompilingFix(func() { s.golangciFindings("--fix") })
		})
	}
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

var First error = core.NewError(core.NOT_FOUND, "first")

var Second error = core.NewError(core.INTERNAL, "second")
`
	for name, c := range map[string]struct {
		excluded, stays string
	}{
		"all":             {},
		"first excluded":  {excluded: "First", stays: "core.NOT_FOUND"},
		"second excluded": {excluded: "Second"},
	} {
		t.Run(name, func(t *testing.T) {
			s := in(t, moduleWith(t, files{"a/a.go": source}))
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

func TestGolangciFixesAFileOfOneLine(t *testing.T) {
	s := in(t, moduleWith(t, files{
		"a/a.go": `package a; import "github.com/firebase/genkit/go/core"; var Err error = core.NewError(core.NOT_FOUND, "gone")`,
	}))
	s.configure("{}")
	s.wantCompilingFix(func() { equal(t, "findings after --fix", s.golangciFindings("--fix"), nil) })
}

// A //nolint withholds the fixes that share the last uses of an import.
func TestGolangciWithholdsFixesBesideNolint(t *testing.T) {
	const source = `package a

import "github.com/firebase/genkit/go/core"

var First error = core.NewError(core.NOT_FOUND, "first")

var Second error = core.NewError(core.INTERNAL, "second") //nolint:statuslint
`
	s := in(t, moduleWith(t, files{"a/a.go": source}))
	s.configure("{}")
	equal(t, "number of findings after --fix", len(s.golangciFindings("--fix")), 1)
	equal(t, "a.go", read(t, s.dir, "a/a.go"), source)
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
