package baseline_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/statuslint/statuslint/internal/baseline"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/userfile"
)

// A project is a folder with the files a.go and b.go.
type project string

func newProject(t *testing.T) project {
	p := project(t.TempDir())
	p.write(t, "a.go", "")
	p.write(t, "b.go", "")
	return p
}

func (p project) path(name string) string { return filepath.Join(string(p), name) }

func (p project) write(t *testing.T, name, text string) string {
	t.Helper()
	if err := os.WriteFile(p.path(name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return p.path(name)
}

// findings makes a finding of each "file check scope code", on successive lines.
func (p project) findings(specs ...string) []finding.Finding {
	var findings []finding.Finding
	for i, spec := range specs {
		parts := strings.SplitN(spec, " ", 4)
		findings = append(findings, finding.Finding{
			Span: finding.Span{File: p.path(parts[0]), Line: i + 1}, Check: parts[1], Scope: parts[2], Code: parts[3],
		})
	}
	return findings
}

// saved writes a baseline and reads it again.
func (p project) saved(t *testing.T, specs ...string) *baseline.Baseline {
	t.Helper()
	b := baseline.New(p.path("baseline.json"))
	b.Update(p.findings(specs...), baseline.Coverage{})
	if err := b.Write(); err != nil {
		t.Fatal(err)
	}
	b, err := baseline.Read(b.Path)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestFileIsSortedWithAnEntryOnEachLine(t *testing.T) {
	b := newProject(t).saved(t, "b.go leak F x", `a.go retry T.M "<é> & %v\n"`, "b.go leak F x", "a.go leak G y")
	const want = `{
  "version": 1,
  "findings": [
    {"file":"a.go","check":"leak","scope":"G","code":"y","count":1},
    {"file":"a.go","check":"retry","scope":"T.M","code":"\"<é> & %v\\n\"","count":1},
    {"file":"b.go","check":"leak","scope":"F","code":"x","count":2}
  ]
}
`
	if got, err := os.ReadFile(b.Path); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestFilter(t *testing.T) {
	p := newProject(t)
	b := p.saved(t, "a.go leak F x", "a.go leak F x")
	findings := p.findings("a.go leak F y", "a.go leak G x", "a.go retry F x", "b.go leak F x", "a.go leak F x", "a.go leak F x", "a.go leak F x")
	findings[4].Message = "reworded"
	want := append(findings[:4:4], findings[6])
	for range 2 { // -fix filters in every round
		if diff := cmp.Diff(want, b.Filter(findings)); diff != "" {
			t.Error(diff)
		}
	}
	if diff := cmp.Diff(findings, p.saved(t).Filter(findings)); diff != "" {
		t.Errorf("an empty baseline: %s", diff)
	}
}

func TestOnlyCoveredEntriesGoStaleOrAreDropped(t *testing.T) {
	p := newProject(t)
	b := p.saved(t, "a.go leak F x", "a.go leak F x", "a.go leak F x", "a.go retry F x", "b.go leak F x", "gone.go leak F x")
	run, now := baseline.Coverage{Files: []string{p.path("a.go")}, Checks: []string{"leak"}}, p.findings("a.go leak F x")

	want := []baseline.Entry{
		{Key: baseline.Key{File: "a.go", Check: "leak", Scope: "F", Code: "x"}, Count: 2, Line: 4},
		{Key: baseline.Key{File: "gone.go", Check: "leak", Scope: "F", Code: "x"}, Count: 1, Line: 7},
	}
	if diff := cmp.Diff(want, b.Stale(now, run)); diff != "" {
		t.Error(diff)
	}
	if kept := b.Update(now, run); kept != 2 || b.Stale(now, run) != nil {
		t.Errorf("kept %d findings, and %v is stale", kept, b.Stale(now, run))
	}
	if fresh := b.Filter(p.findings("a.go leak F x", "a.go retry F x", "b.go leak F x")); fresh != nil {
		t.Errorf("the update lost %v", fresh)
	}
}

func TestLinksMakeNoDifference(t *testing.T) {
	p, link := newProject(t), project(filepath.Join(t.TempDir(), "link"))
	if err := os.Symlink(string(p), string(link)); err != nil {
		t.Skip(err)
	}
	if fresh := p.saved(t, "a.go leak F x").Filter(link.findings("a.go leak F x")); fresh != nil {
		t.Errorf("through a link, %v is new", fresh)
	}
}

func TestWriteKeepsTheModeAndRespectsIt(t *testing.T) {
	p := newProject(t)
	b := p.saved(t)
	for mode, wantErr := range map[os.FileMode]error{0o666: nil, 0o444: os.ErrPermission} {
		if err := os.Chmod(b.Path, mode); err != nil {
			t.Fatal(err)
		}
		if err := b.Write(); !errors.Is(err, wantErr) {
			t.Errorf("writing a file of mode %v gives %v", mode, err)
		}
		if info, err := os.Stat(b.Path); err != nil || info.Mode() != mode {
			t.Errorf("mode %v became %v, %v", mode, info, err)
		}
	}
	if entries, _ := os.ReadDir(string(p)); len(entries) != 3 {
		t.Errorf("files left behind: %v", entries)
	}
}

func TestRepeatedEntriesDoNotAddUp(t *testing.T) {
	p := newProject(t)
	const entry = `{"file":"a.go","check":"leak","scope":"F","code":"x","count":1}`
	b, err := baseline.Read(p.write(t, "b.json", `{"findings":[`+entry+`,`+entry+`],"version":1}`))
	if err != nil {
		t.Fatal(err)
	}
	if fresh := b.Filter(p.findings("a.go leak F x", "a.go leak F x")); len(fresh) != 1 {
		t.Errorf("new findings: %v", fresh)
	}
}

func TestReadNamesTheLine(t *testing.T) {
	const head = "{\n\"version\": 1,\n\"findings\": [\n{\"file\":\"a.go\",\"check\":\"leak\",\"count\":1},\n"
	for _, test := range []struct {
		text    string
		line    int
		message string
	}{
		{"", 1, "unexpected end"},
		{head + `{"file":"a.`, 5, "unexpected end"},
		{head + "]}", 5, "invalid character ']'"},
		{head + "<<<<<<< HEAD\n=======\n", 5, "merge conflict"},
		{head + "7]}", 5, "must be an object"},
		{head + `{"file":"a.go","check":"leak","cuont":1}]}`, 5, `unknown field "cuont"`},
		{head + `{"file":7}]}`, 5, `"file" cannot be a JSON number`},
		{head + `{"file":"a.go","count":1}]}`, 5, `needs a "file" and a "check"`},
		{head + `{"file":"a.go","check":"leak","count":-1}]}`, 5, `"count" of 1 or more`},
		{"{\"version\": 1,\n\"findings\": []}\n{}", 3, "after top-level value"},
		{"[]", 1, `no "version"`},
		{`{"version": 1}`, 1, `no "findings"`},
		{"{\"version\": 1,\n\"findings\": null}", 2, "must be one list"},
		{"{\"version\": 1,\n\"entries\": []}", 2, `unknown key "entries"`},
		{"{\n\"version\": \"1\"}", 2, "must be a number"},
		{"{\"entries\": [],\n\"version\": 2}", 2, "upgrade statuslint"},
		{strings.Repeat("[", 20_000), 1, "max depth"},
	} {
		_, err := baseline.Read(newProject(t).write(t, "b.json", test.text))
		got, ok := errors.AsType[*userfile.Error](err)
		if !ok || got.Line != test.line || !strings.Contains(got.Error(), test.message) {
			t.Errorf("%.200q gives %v; want %q at line %d", test.text, err, test.message, test.line)
		}
		if isNewer := strings.Contains(test.message, "upgrade"); errors.Is(err, baseline.ErrDamaged) == isNewer {
			t.Errorf("%.200q: damaged is %v", test.text, isNewer)
		}
	}
}
