package cli_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/cli"
	"github.com/statuslint/statuslint/internal/linttest"
)

func TestMain(m *testing.M) {
	// The tests may themselves run in a GitHub job, or with colour off.
	for name, value := range map[string]string{"STATUSLINT_CACHE": linttest.CacheDir(), "GITHUB_WORKSPACE": "", "NO_COLOR": "", "TERM": "xterm"} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

const (
	importCore = "import \"github.com/firebase/genkit/go/core\"\n\n"
	// These files each have one finding, on line 5.
	withSafeFix   = "package p\n\n" + importCore + "var Missing = core.NOT_FOUND\n"
	withUnsafeFix = "package p\n\n" + importCore + "func Fine() error { return core.NewError(\"FINE\", \"fine\") }\n"
	withAlias     = "package p\n\n" + importCore + "var Last *core.GenkitError\n"
	withNoFix     = "package p\n\nvar _ = 0\n\n//statuslint:ignore\n"

	withNothing = "package p\n\nimport _ \"github.com/firebase/genkit/go/core/status\"\n"
)

// A project is a folder of the test's own.
type project struct {
	t   *testing.T
	dir string
}

type files = map[string]string

func newFolder(t *testing.T, contents files) project {
	p := project{t, filepath.Join(t.TempDir(), "café app")}
	for name, text := range contents {
		p.write(name, text)
	}
	return p
}

// newModule makes a module that requires Genkit.
func newModule(t *testing.T, contents files) project {
	p, fixtures := newFolder(t, contents), project{t, linttest.ModuleDir(t, "current")}
	p.write("go.mod", fixtures.read("go.mod"))
	p.write("go.sum", fixtures.read("go.sum"))
	return p
}

func (p project) path(name string) string  { return filepath.Join(p.dir, name) }
func (p project) in(folder string) project { return project{p.t, p.path(folder)} }

func (p project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p project) write(name, text string) {
	p.t.Helper()
	p.must(errors.Join(os.MkdirAll(filepath.Dir(p.path(name)), 0o755), os.WriteFile(p.path(name), []byte(text), 0o644)))
}

func (p project) read(name string) string {
	p.t.Helper()
	text, err := os.ReadFile(p.path(name))
	p.must(err)
	return string(text)
}

func (p project) expectFile(name, want string) {
	p.t.Helper()
	if got := p.read(name); got != want {
		p.t.Errorf("%s holds:\n%s\nwant:\n%s", name, got, want)
	}
}

func (p project) run(args ...string) outcome {
	return run(p.t, append([]string{"-C", p.dir}, args...)...)
}

// An outcome is what a user sees of a run.
type outcome struct {
	t              *testing.T
	args           []string
	code           int
	stdout, stderr string
}

func run(t *testing.T, args ...string) outcome {
	var stdout, stderr strings.Builder
	code := cli.Main(t.Context(), args, &stdout, &stderr)
	return outcome{t, args, code, stdout.String(), stderr.String()}
}

func (o outcome) check(ok bool, format string, args ...any) outcome {
	o.t.Helper()
	if !ok {
		o.t.Errorf("statuslint %q: want %s\nexit code %d\nstdout:\n%s\nstderr:\n%s", o.args, fmt.Sprintf(format, args...), o.code, o.stdout, o.stderr)
	}
	return o
}

func (o outcome) exits(code int) outcome {
	o.t.Helper()
	return o.check(o.code == code, "exit code %d", code)
}

var findingLine = regexp.MustCompile(`(?m)^(.+:\d+):\d+: .+ \((\w+)\)$`)

// finds expects stdout to be just these findings, each given as "file:line check".
func (o outcome) finds(want ...string) outcome {
	o.t.Helper()
	got := slices.Collect(strings.Lines(findingLine.ReplaceAllString(o.stdout, "$1 $2")))
	return o.check(slices.EqualFunc(got, want, func(got, want string) bool { return got == want+"\n" }), "the findings %q", want)
}

func (o outcome) prints(want ...string) outcome {
	o.t.Helper()
	for _, text := range want {
		o.check(strings.Contains(o.stdout, text), "%q on stdout", text)
	}
	return o
}

// says expects one line on stderr for each pattern, and no others.
func (o outcome) says(patterns ...string) outcome {
	o.t.Helper()
	matches := func(line, pattern string) bool {
		return regexp.MustCompile(pattern).MatchString(strings.TrimSuffix(line, "\n"))
	}
	return o.check(slices.EqualFunc(slices.Collect(strings.Lines(o.stderr)), patterns, matches), "the lines %q on stderr", patterns)
}
