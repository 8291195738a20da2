// Package linttest runs a check on fixtures that use the real Genkit, and
// compares its findings and fixes with what the fixtures expect.
package linttest

import (
	"fmt"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/load"
)

// Tests analyse much and keep little, so they can spare the time of most collections.
func init() { debug.SetGCPercent(400) }

// A Case is one check on some fixtures.
type Case struct {
	// Module is a folder of testdata, such as "current" or "legacy".
	Module   string
	Patterns []string
	Analyzer *analysis.Analyzer
	// Options are those that differ from their defaults.
	Options map[string]bool
}

// Config returns the configuration that runs the case, with its tests.
func (c Case) Config(t testing.TB) load.Config {
	t.Helper()
	analyzer := check.Clone(c.Analyzer)
	for name, value := range c.Options {
		if err := analyzer.Flags.Set(name, strconv.FormatBool(value)); err != nil {
			t.Fatalf("option of %s: %v", analyzer.Name, err)
		}
	}
	return load.Config{
		Dir:       ModuleDir(t, c.Module),
		Patterns:  c.Patterns,
		Tests:     true,
		Analyzers: []*analysis.Analyzer{analyzer},
		CacheDir:  CacheDir(),
	}
}

// ModuleDir returns the absolute path of a module in testdata.
func ModuleDir(t testing.TB, module string) string {
	t.Helper()
	for dir := startDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		path := filepath.Join(dir, "testdata", module)
		if _, err := os.Stat(filepath.Join(path, "go.mod")); err == nil {
			return path
		}
	}
	t.Fatalf("no module testdata/%s above %s", module, startDir)
	return ""
}

// startDir is the folder of the package under test, wherever a test goes later.
var startDir, _ = os.Getwd()

// CacheDir returns a cache that all tests share, so that a test binary analyses
// Genkit once. It is not the cache of the user's own runs.
func CacheDir() string {
	return filepath.Join(os.TempDir(), "statuslint-test-cache-"+strconv.Itoa(os.Getuid()))
}

// Findings runs the case and compares its findings with the fixtures' comments.
// A comment of the form
//
//	// want "regexp" `regexp`
//
// expects one finding on its line for each pattern, a latent one if that starts with "latent: ". One that starts with
// "call: " expects a call that is merged into the finding of its helper. It may follow other text in the comment,
// and be a /* want "regexp" */ comment. The findings are returned for any further assertions.
func Findings(t testing.TB, c Case) []finding.Finding {
	t.Helper()
	return Expect(t, Run(t, c.Config(t)))
}

// Run analyses packages that must all compile.
func Run(t testing.TB, config load.Config) *load.Result {
	t.Helper()
	result, err := load.Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	for _, err := range result.Errors {
		t.Error(err)
	}
	if len(result.Errors) > 0 {
		t.FailNow()
	}
	return result
}

// Expect compares a result's findings with the want comments of its files, and returns them.
func Expect(t testing.TB, result *load.Result) []finding.Finding {
	t.Helper()
	var wanted []expectation
	isNamed := map[string]bool{}
	for _, pkg := range result.Packages {
		for _, file := range pkg.Files {
			isNamed[file.Path] = true
			inFile, err := expectations(file.Path)
			if err != nil {
				t.Fatal(err)
			}
			wanted = append(wanted, inFile...)
		}
	}
	findings, seen := result.Findings(), map[string]bool{}
	expect := func(f finding.Finding, isCall bool) {
		text := fmt.Sprintf("%s:%d:%d: unexpected finding: %s", f.Span.File, f.Span.Line, f.Span.Column, f.Message)
		if !isNamed[f.Span.File] || seen[text] {
			return
		}
		seen[text] = true
		if i := slices.IndexFunc(wanted, func(e expectation) bool { return e.isCall == isCall && e.matches(f) }); i >= 0 {
			wanted = slices.Delete(wanted, i, i+1)
		} else {
			t.Error(text)
		}
	}
	for _, f := range findings {
		expect(f, false)
		for _, call := range f.Calls {
			expect(call, true)
		}
	}
	for _, e := range wanted {
		t.Errorf("%s:%d: no finding matches %#q", e.at.Filename, e.at.Line, e.message)
	}
	return findings
}

type expectation struct {
	at      token.Position
	message *regexp.Regexp
	isCall  bool
}

func (e expectation) matches(f finding.Finding) bool {
	text := f.Message
	if f.Latent {
		text = "latent: " + text
	}
	return f.Latent == strings.HasPrefix(e.message.String(), "latent: ") && e.at.Filename == f.Span.File && e.at.Line == f.Span.Line && e.message.MatchString(text)
}

var wantComment = regexp.MustCompile("(?://|/\\*)\\s*want\\s+([\"`].*?)\\s*(?:\\*/)?$")

func expectations(path string) ([]expectation, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file := token.NewFileSet().AddFile(path, -1, len(content))
	var s scanner.Scanner
	s.Init(file, content, nil, scanner.ScanComments)

	var wanted []expectation
	for pos, tok, text := s.Scan(); tok != token.EOF; pos, tok, text = s.Scan() {
		match := wantComment.FindStringSubmatch(text)
		if tok != token.COMMENT || match == nil {
			continue
		}
		at := file.Position(pos)
		for rest := match[1]; rest != ""; {
			quoted, err := strconv.QuotedPrefix(rest)
			if err != nil {
				return nil, fmt.Errorf("%s: want a quoted pattern at %s", at, rest)
			}
			pattern, _ := strconv.Unquote(quoted)
			pattern, isCall := strings.CutPrefix(pattern, "call: ")
			message, err := regexp.Compile(pattern)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", at, err)
			}
			wanted = append(wanted, expectation{at, message, isCall})
			rest = strings.TrimSpace(rest[len(quoted):])
		}
	}
	return wanted, nil
}
