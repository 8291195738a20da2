package integration

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	// The tests run these in a binary. The imports let go test's cache see when they change.
	_ "github.com/statuslint/statuslint/golangci"
	_ "github.com/statuslint/statuslint/internal/cli"
	_ "github.com/statuslint/statuslint/internal/vettool"
)

var (
	// checkout is the top of the repository.
	checkout string
	// shared holds the binary and the caches of all tests.
	shared string
)

func TestMain(m *testing.M) {
	var err error
	if checkout, err = filepath.Abs("../.."); err == nil {
		shared, err = os.MkdirTemp("", "statuslint-integration-")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(shared) //nolint:errcheck // a leftover temporary folder harms nothing
	m.Run()
}

// build gives the command the race detector if the tests have it.
var build = sync.OnceValues(func() (string, error) {
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	output, err := exec.Command("go", "build", "-C", checkout, "-race="+strconv.FormatBool(race), "-o", shared+"/bin/", "./cmd/statuslint").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return exec.LookPath(filepath.Join(shared, "bin", "statuslint"))
})

// statuslint returns the path of the command, built from the checkout.
func statuslint(t *testing.T) string {
	t.Helper()
	path, err := build()
	must(t, err)
	return path
}

// need returns a variable that switches tests on, or skips the test.
func need(t *testing.T, variable string) string {
	t.Helper()
	if os.Getenv(variable) == "" {
		t.Skipf("%s is not set; .ci/run sets it", variable)
	}
	return os.Getenv(variable)
}

func needProgram(t *testing.T, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		t.Skipf("needs %s", name)
	}
}

// A shell runs commands in a folder, with some variables added.
type shell struct {
	*testing.T
	dir string
	env []string
}

func in(t *testing.T, dir string) shell {
	return shell{t, dir, []string{
		"STATUSLINT_CACHE=" + filepath.Join(shared, "cache"),
		"GOLANGCI_LINT_CACHE=" + filepath.Join(shared, "golangci-cache"),
		"GITHUB_WORKSPACE=",
		"GORACE=halt_on_error=1 atexit_sleep_ms=0", // go vet starts the tool for each of hundreds of packages
	}}
}

func (s shell) with(env ...string) shell {
	s.env = slices.Concat(s.env, env)
	return s
}

type output struct {
	stdout, stderr string
	exitCode       int
}

func (s shell) try(command ...string) output {
	s.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(s.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, &stdout, &stderr
	if cmd.Env = append(cmd.Environ(), s.env...); command[0] == "go" {
		cmd.Env = append(cmd.Env, "GOGC=400") // it compiles faster
	}
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		must(s.T, err)
	}
	return output{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// run ends the test unless the command exits with the given code.
func (s shell) run(exitCode int, command ...string) output {
	s.Helper()
	out := s.try(command...)
	if out.exitCode != exitCode {
		s.Fatalf("%s exited with %d, want %d\n%s%s", command, out.exitCode, exitCode, out.stdout, out.stderr)
	}
	return out
}

// files holds contents by slash-separated path.
type files map[string]string

func (f files) writeTo(t *testing.T, dir string) string {
	t.Helper()
	for name, content := range f {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(content), 0o666))
	}
	return dir
}

// snapshot reads the files below dir, but for what git and builds keep at its top.
func snapshot(t *testing.T, dir string) files {
	t.Helper()
	all := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		ignored := name == ".git" || name == "bin" || name == "statuslint"
		if err == nil && ignored && entry.IsDir() {
			return fs.SkipDir
		}
		if err == nil && !ignored && entry.Type().IsRegular() {
			all[name] = read(t, dir, name)
		}
		return err
	}))
	return all
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(content)
}

// copyOf copies a module of testdata to a folder outside the checkout.
func copyOf(t *testing.T, module string) string {
	t.Helper()
	return snapshot(t, filepath.Join(checkout, "testdata", module)).writeTo(t, t.TempDir())
}

// moduleWith writes files into a new module, example.com/current, that requires the real Genkit.
func moduleWith(t *testing.T, content files) string {
	t.Helper()
	dir := files{
		"go.mod": read(t, checkout, "testdata/current/go.mod"),
		"go.sum": read(t, checkout, "testdata/current/go.sum"),
	}.writeTo(t, t.TempDir())
	return content.writeTo(t, dir)
}

// useGenkit moves the shell's module to a release of Genkit that testdata/releases has.
func (s shell) useGenkit(version string) {
	s.Helper()
	module, _, _ := strings.Cut(read(s.T, s.dir, "go.mod"), "\n")
	_, rest, _ := strings.Cut(read(s.T, checkout, "testdata/releases", version+".mod"), "\n")
	files{"go.mod": module + "\n" + rest, "go.sum": read(s.T, checkout, "testdata/releases", version+".sum")}.writeTo(s.T, s.dir)
}

// flattening returns a package that has one finding, of wrapverb, with a safe fix.
// The suffix ends the finding's line.
func flattening(pkg, suffix string) string {
	return "package " + pkg + `

import (
	"fmt"

	"github.com/firebase/genkit/go/core/status"
)

func Find() error {
	err := status.Errorf(status.ErrNotFound, "no dish")
	return fmt.Errorf("find: %v", err)` + suffix + `
}
`
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func contains(t *testing.T, what, got, part string) {
	t.Helper()
	if !strings.Contains(got, part) {
		t.Errorf("%s lacks %q:\n%s", what, part, got)
	}
}
