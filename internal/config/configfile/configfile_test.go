package configfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/config/configfile"
	"github.com/statuslint/statuslint/internal/userfile"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFind(t *testing.T) {
	for name, test := range map[string]struct{ files, from, want string }{
		"none":                  {"m/go.mod", "m", ""},
		"in the module":         {".statuslint.yaml m/go.mod m/.statuslint.yaml", "m/p", "m/.statuslint.yaml"},
		"above the module":      {".statuslint.yaml x/m/go.mod", "x/m", ".statuslint.yaml"},
		"not below the module":  {"m/go.mod m/.statuslint.yaml m/p/.statuslint.yaml", "m/p", "m/.statuslint.yaml"},
		"in a workspace's root": {"w/go.work w/.statuslint.yaml", "w", "w/.statuslint.yaml"},
		"with the short ending": {".statuslint.yaml m/go.mod m/.statuslint.yml", "m", "m/.statuslint.yml"},
	} {
		root := t.TempDir()
		for file := range strings.FieldsSeq(test.files) {
			write(t, filepath.Join(root, file), "")
		}
		got, err := configfile.Find(filepath.Join(root, test.from))
		if got = strings.TrimPrefix(filepath.ToSlash(got), filepath.ToSlash(root)+"/"); err != nil || got != test.want {
			t.Errorf("%s: found %q, %v; want %q", name, got, err, test.want)
		}
	}
}

func TestFindRefusesTwoFiles(t *testing.T) {
	root := t.TempDir()
	write(t, filepath.Join(root, ".statuslint.yaml"), "")
	write(t, filepath.Join(root, ".statuslint.yml"), "")
	if _, err := configfile.Find(root); err == nil || !strings.Contains(err.Error(), "keep one") {
		t.Errorf("got %v", err)
	}
}

func TestReadAcceptsFilesThatSetNothing(t *testing.T) {
	for _, text := range []string{"", "\n", "# nothing yet\n", "---\n", "{}", "checks:\n  # ignore: false\n", "---\nexclude: []\n---\n"} {
		settings, err := configfile.Read(write(t, filepath.Join(t.TempDir(), "c.yaml"), text), analyzers.All())
		if got := len(settings.Analyzers(analyzers.All())); err != nil || got != len(analyzers.All()) {
			t.Errorf("%q leaves %d checks, %v", text, got, err)
		}
	}
}

func TestReadNamesTheLine(t *testing.T) {
	for _, test := range []struct {
		text    string
		line    int
		message string
	}{
		{"# ours\n\nexclud:\n  - a\n", 3, `did you mean "exclude"?`},
		{"checks:\r\n  ignore: true\r\n  ignor: false\r\n", 3, `did you mean "ignore"?`},
		{"checks: {\n  ignore: 3}\n", 2, "true, false or warn"},
		{"checks:\n  7: false\n", 2, `unknown check "7"`},
		{"exclude:\n  - a\n  - b[\n", 3, "not a valid glob"},
		{"exclude:\n  - a\n  - *_gen.go\n", 3, "put it in quotes"},
		{"exclude:\n  - a\n  - **/gen\n", 3, "put it in quotes"},
		{"exclude:\n  - a\n  - *mocks\n", 3, "put it in quotes"},
		{"\n- checks\n", 2, "must be keys with values"},
		{"checks:\n\tignore: false\n", 2, "indent with spaces"},
		{"checks:\n  ignore: true\n retry: false\n", 3, "not valid YAML"},
		{"exclude:\n  - a\n  - b\n  c: d\nchecks:\n", 4, "not valid YAML"},
		{"\n\nexclude: [\x01]\n\n", 3, "control characters"},
		{"version:\u00a01\nchecks:\u00a0{ignore: false}\n", 1, "no-break space"},
		{"# ours\nversion:\u00a01\nchecks:\n  ignore: false\n", 2, "no-break space"},
		{"checks: a: b\n", 1, "not valid YAML"},
		{"exclude: []\nchecks:\nexclude: []\n", 3, "already defined at line 1"},
		{"exclude: []\n---\nchecks:\n", 3, "a second document"},
		{"exclude: " + strings.Repeat("[", 20_000), 1, "not valid YAML"},
		{strings.Repeat("# padding\n", 200_000), 0, "over the limit of 1 MiB"},
	} {
		path := write(t, filepath.Join(t.TempDir(), "c.yaml"), test.text)
		_, err := configfile.Read(path, analyzers.All())
		got, ok := errors.AsType[*userfile.Error](err)
		if !ok || got.Path != path || got.Line != test.line || !strings.Contains(got.Error(), test.message) {
			t.Errorf("%.60q gives %v; want %q at line %d", test.text, err, test.message, test.line)
		}
	}
}
