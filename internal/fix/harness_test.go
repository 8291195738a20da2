package fix_test

import (
	"go/ast"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/fix"
	"github.com/statuslint/statuslint/internal/load"
)

// files holds contents by slash-separated path.
type files map[string]string

// module writes the files into a new folder, with a go.mod for example.com/m unless they have a go.work.
func module(t *testing.T, content files) string {
	t.Helper()
	dir := t.TempDir()
	if _, ok := content["go.work"]; !ok {
		write(t, dir, files{"go.mod": "module example.com/m\n\ngo 1.26\n"})
	}
	write(t, dir, content)
	return dir
}

func write(t *testing.T, dir string, content files) {
	t.Helper()
	for name, text := range content {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(text), 0o666))
	}
}

// snapshot reads all files below dir.
func snapshot(t *testing.T, dir string) files {
	t.Helper()
	all := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		all[name] = string(content)
		return err
	}))
	return all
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

func run(t *testing.T, dir string, command ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}

// A rule is a small check. It offers a fix for each match of a pattern.
type rule struct {
	pattern string
	// groups holds the new text for each group of the pattern. An empty group is an insertion.
	groups []string
	// imports are added as a check would: with three insertions if the file has a lone import.
	imports []string
	unsafe  bool
}

// rename replaces a word.
func rename(old, replacement string, imports ...string) rule {
	return rule{pattern: `\b(` + regexp.QuoteMeta(old) + `)\b`, groups: []string{replacement}, imports: imports}
}

func analyzer(rules ...rule) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "rules",
		Doc:        "offers the fixes of a test",
		ResultType: reflect.TypeFor[[]finding.Finding](),
		Run: func(pass *analysis.Pass) (any, error) {
			var findings []finding.Finding
			for _, file := range pass.Files {
				tokens := pass.Fset.File(file.FileStart)
				content, err := pass.ReadFile(tokens.Name())
				if err != nil {
					return nil, err
				}
				for _, r := range rules {
					for _, match := range regexp.MustCompile(r.pattern).FindAllSubmatchIndex(content, -1) {
						findings = append(findings, r.finding(file, tokens, match))
					}
				}
			}
			return findings, nil
		},
	}
}

func (r rule) finding(file *ast.File, tokens *token.File, match []int) finding.Finding {
	f := &finding.Fix{Message: r.pattern, Safe: !r.unsafe}
	for i, text := range r.groups {
		f.Edits = append(f.Edits, finding.Edit{Start: match[2*i+2], End: match[2*i+3], NewText: text})
	}
	insert := func(pos token.Pos, text string) {
		f.Edits = append(f.Edits, finding.Edit{Start: tokens.Offset(pos), End: tokens.Offset(pos), NewText: text})
	}
	for _, path := range r.imports {
		switch decl, _ := file.Decls[0].(*ast.GenDecl); {
		case len(file.Imports) == 0:
			insert(file.Name.End(), "\n\nimport \""+path+`"`)
		case decl.Lparen.IsValid():
			insert(decl.Rparen, "\t\""+path+"\"\n")
		default:
			insert(decl.Specs[0].Pos(), "(\n\t")
			insert(decl.End(), "\n\t\""+path+`"`)
			insert(decl.End(), "\n)")
		}
	}
	at := tokens.Position(tokens.Pos(match[0]))
	return finding.Finding{Check: "rules", Span: finding.Span{File: at.Filename, Line: at.Line, Column: at.Column}, Message: r.pattern, Fix: f}
}

func options(dir string, rules ...rule) fix.Options {
	return fix.Options{Load: load.Config{Dir: dir, Tests: true, Analyzers: []*analysis.Analyzer{analyzer(rules...)}}}
}

func plan(t *testing.T, opts fix.Options) *fix.Outcome {
	t.Helper()
	outcome, err := fix.Plan(t.Context(), opts)
	must(t, err)
	return outcome
}

// fixAndCompare fixes on disk, and expects the given files to change and no others.
func fixAndCompare(t *testing.T, root string, opts fix.Options, changed files) *fix.Outcome {
	t.Helper()
	want := snapshot(t, root)
	outcome := plan(t, opts)
	equal(t, "files before writing", snapshot(t, root), want)
	must(t, outcome.Write(t.Context()))
	for name, content := range changed {
		want[name] = content
	}
	equal(t, "files", snapshot(t, root), want)
	if again := plan(t, opts); len(again.Changes) > 0 {
		t.Errorf("a second run changes %s to:\n%s", again.Changes[0].Path, again.Changes[0].After)
	}
	return outcome
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}
