package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/cli"
)

var allFormats = []string{"-format=text", "-format=json", "-format=sarif", "-format=github"}

func TestFindingsAreSortedAndRelativeToTheWorkingDirectory(t *testing.T) {
	p := newModule(t, files{"z.go": withNoFix, "b/b.go": withSafeFix, "a/a.go": withAlias})
	p.run().exits(1).says().finds("a/a.go:5 deprecated", "b/b.go:5 deprecated", "z.go:5 ignore")

	t.Chdir(p.path("b"))
	run(t).exits(1).says().finds("b.go:5 deprecated")
	run(t, "../a", "-test=false", ".").exits(1).finds("../a/a.go:5 deprecated", "b.go:5 deprecated")
	run(t, "-C", "../a").exits(1).finds("a.go:5 deprecated")
}

func TestPathFromAnOriginInAnotherPackage(t *testing.T) {
	p := newModule(t, files{
		"store/store.go": "package store\n\nimport \"github.com/firebase/genkit/go/core/status\"\n\n" +
			"func Find() error { return status.Errorf(status.ErrNotFound, \"none\") }\n",
		"app/app.go": "package app\n\nimport (\n\t\"example.com/current/store\"\n\t\"fmt\"\n)\n\n" +
			"func Get() error { return fmt.Errorf(\"get: %v\", store.Find()) }\n",
	})
	p.in("app").run().exits(1).finds("app.go:8 wrapverb")
	p.in("app").run("-format=json").prints(`"related"`, `"file": "../store/store.go"`)
	p.run("-format=sarif").prints(`"relatedLocations"`, `"codeFlows"`, `"uri": "store/store.go"`)
	p.run("-format=github").prints("::app/app.go:8:44: %25v drops NOT_FOUND")
}

func TestTestsAndTags(t *testing.T) {
	p := newModule(t, files{"a.go": withNothing, "a_test.go": withNoFix, "pro.go": "//go:build pro\n\n" + withNoFix})
	p.run().finds("a_test.go:5 ignore")
	p.run("-test=false").exits(0).finds().says()
	p.run("-tags", "other,pro").finds("a_test.go:5 ignore", "pro.go:7 ignore")
}

func TestExitCodesInEveryFormat(t *testing.T) {
	p := newModule(t, files{"clean/a.go": withNothing, "dirty/a.go": withSafeFix, "broken/a.go": "package p\n\nvar x int = \"\"\n"})
	for _, format := range allFormats {
		clean := p.run(format, "./clean").exits(0).says("^statuslint: other packages of the module do not load")
		p.run(format, "./dirty").exits(1).says("may be missing").prints("dirty/a.go")
		broken := p.run(format).exits(2).says(`^broken/a.go:3:13: cannot use ""`, "^statuslint: analysed 2 of 3 packages$").prints("dirty/a.go")
		switch format {
		case "-format=json":
			clean.prints(`"version": 1`, `"findings": []`)
			broken.check(json.Valid([]byte(broken.stdout)), "JSON")
		case "-format=sarif":
			clean.prints(`"results": []`, `"executionSuccessful": true`, `"id": "deprecated"`)
			broken.prints(`"executionSuccessful": false`, "broken/a.go")
		default:
			clean.finds()
		}
	}
}

func TestGitHubGetsPathsFromTheRepository(t *testing.T) {
	p := newModule(t, files{"svc/api/a.go": withSafeFix})
	p.in("svc").run("-format=github").prints("::error file=api/a.go,line=5,")

	t.Setenv("GITHUB_WORKSPACE", p.dir)
	p.in("svc").run("-format=github").prints("::error file=svc/api/a.go,line=5,", "::svc/api/a.go:5:15: ")
	p.in("svc").run("-format=sarif").prints(`"uri": "svc/api/a.go"`)
	p.in("svc").run().finds("api/a.go:5 deprecated")

	p.must(os.Mkdir(p.path("svc/.git"), 0o755))
	p.in("svc/api").run("-format=github").prints("::error file=api/a.go,line=5,")
}

func TestSummaryIsAppended(t *testing.T) {
	p := newModule(t, files{"a.go": withSafeFix, "summary.md": "before\n"})
	p.run("-summary", "summary.md").exits(1).says().finds("a.go:5 deprecated")
	p.expectFile("summary.md", "before\n\n### statuslint\n\n1 finding: 1 safe fix (-fix), 0 unsafe fixes.\n\n"+
		"- ` a.go:5:15 ` **deprecated**<br>` core.NOT_FOUND is deprecated; use status.NotFound `\n")
	p.run("-summary", "none/summary.md").exits(2).finds("a.go:5 deprecated").says("^none/summary.md: cannot be written")
}

func TestNoGoMod(t *testing.T) {
	for _, flag := range append([]string{"-fix", "-diff"}, allFormats...) {
		newFolder(t, files{"a.go": withNoFix}).run(flag).exits(2).finds().says("^statuslint: no go.mod in ")
	}
}

func TestOtherPackagesAreStillReported(t *testing.T) {
	t.Setenv("GOFLAGS", "")
	p := newModule(t, files{
		"ok/a.go":      withSafeFix,
		"syntax/a.go":  "package p\n\nfunc {\n",
		"missing/a.go": "package p\n\nimport _ \"example.com/absent\"\n",
		"removed/a.go": "package p\n\n" + importCore + "var _ *core.SchemaValidationError\n",
	})
	for pattern, want := range map[string]string{
		"./syntax":   "syntax/a.go:3:6: expected",
		"./missing":  "missing/a.go:3:10: no required module provides package example.com/absent",
		"./removed":  "removed/a.go:5:13: undefined: core.SchemaValidationError: core.SchemaValidationError was removed in Genkit v1.12.0",
		"./none":     "none",
		"./none/...": "./none/...",
		"ok":         "for the folder, write ./ok",
		"explian":    "did you mean statuslint explain?",
	} {
		o := p.run(pattern, "./ok").exits(2).finds("ok/a.go:5 deprecated")
		o.check(strings.Contains(o.stderr, want), "%q on stderr", want)
	}
}

func TestEachCauseIsGivenOnce(t *testing.T) {
	t.Setenv("GOFLAGS", "")
	p := newModule(t, files{"ok/a.go": withSafeFix, "ok/a_test.go": "package p_test\n", "own/a.go": "package p\n\nvar _ int = \"\"\n"})
	for i := range 8 {
		p.write(fmt.Sprintf("absent%d/a.go", i), fmt.Sprintf("package p\n\nimport _ \"example.com/absent\"\nimport _ \"example.com/absent/v%d\"\n", i+2))
		p.write(fmt.Sprintf("stub/a%d.go", i), "package p\n\nvar _ NotGenerated\n")
	}
	p.run().exits(2).finds("ok/a.go:5 deprecated").says(
		`^absent0/a.go:3:10: no required module provides package example.com/absent;.* \(likewise example.com/absent/v2, .*/v6 and 3 more\)$`,
		`^own/a.go:3:13: cannot use "" [^(]*\(untyped string constant\) [^(]*$`,
		`^stub/a0.go:3:7: undefined: NotGenerated \(and 7 more places\)$`,
		`^statuslint: analysed 1 of 11 packages$`)
}

func TestRefusedPackageCountsAsNotAnalysed(t *testing.T) {
	p := newModule(t, files{"a.go": withNothing, "thé/a.go": withSafeFix})
	p.run().exits(2).finds().says("malformed import path", "analysed 1 of 2 packages$")
}

func TestTheCountDoesNotPassForSuccess(t *testing.T) {
	const (
		incomplete = "^statuslint: analysed 1 package, but the result may be incomplete because of the errors above$"
		importer   = withNothing + "import _ \"example.com/current/dep/internal\"\n"
	)
	p := newModule(t, files{"dep/a.go": importer, "dep/internal/a.go": "package p\n", "empty/a.txt": "", "nested/go.mod": "nonsense\n"})
	p.run("./dep", "./empty/...").exits(2).says("matches no packages", incomplete)
	p.run("-modules", "./dep", "./nested").exits(2).says("the module was not analysed", "nonsense", incomplete)

	p.write("dep/internal/a.go", "package p\n\nfunc f() int { return \"\" }\n")
	p.run("./dep").exits(2).says("^dep/internal/a.go:3:", incomplete)
	p.run("-modules", "./dep/...", "./nested").exits(2).says("the module was not analysed", "nonsense", "^dep/internal/a.go:3:",
		"^statuslint: analysed 1 of 2 packages, not counting 1 module that did not load$")

	p.write("dep/internal/a.go", "package p\n")
	p.write("outsider/a.go", importer)
	p.run("./outsider").exits(2).says("use of internal package", incomplete)
}

func TestMissingSumsAreOneCause(t *testing.T) {
	t.Setenv("GOFLAGS", "")
	p := newModule(t, files{"a/a.go": withSafeFix, "b/b.go": withNothing, "c/c.go": "package c\n"})
	p.write("go.sum", regexp.MustCompile(`(?m)^github.com/firebase/genkit/go v[^/ ]+ .*\n`).ReplaceAllString(p.read("go.sum"), ""))
	p.run().exits(2).finds().says(`^a/a.go:3:8: missing go.sum entry .*likewise .*/core/status\)$`, "analysed 1 of 3 packages$")
}

func TestOverlayOfGOFLAGS(t *testing.T) {
	p := newModule(t, files{
		"a.go": withNothing, "gone.go": withNoFix, "plain.go": withAlias, "_edits/a.txt": withSafeFix, "_edits/new.txt": withNoFix,
		"my overlay.json": `{"Replace": {"a.go": "_edits/a.txt", "new.go": "_edits/new.txt", "gone.go": ""}}`,
	})
	p.run().finds("gone.go:5 ignore", "plain.go:5 deprecated")
	t.Setenv("GOFLAGS", "-buildvcs=false '-overlay=my overlay.json'")
	p.run().exits(1).says().finds("a.go:5 deprecated", "new.go:5 ignore", "plain.go:5 deprecated")
	p.run("-fix").exits(1).finds("a.go:5 deprecated", "new.go:5 ignore").
		says("^a.go: not fixed: the -overlay of GOFLAGS replaces it$", "applied 1 fix in 1 file")
	p.expectFile("a.go", withNothing)

	p.must(os.Remove(p.path("_edits/a.txt")))
	p.run().exits(2).finds().says("^statuslint: the -overlay of GOFLAGS: open _edits.a.txt: ")
}

func TestWithoutGenkit(t *testing.T) {
	p := newFolder(t, files{"go.mod": "module m\n", "a/a.go": "package a\n", "b/b.go": withNoFix})
	p.run("./a").exits(0).finds().says("^statuslint: no package imports Genkit")
	p.run().exits(1).finds("b/b.go:5 ignore").says("^statuslint: no package imports Genkit")
}

func TestClosedOutput(t *testing.T) {
	p := newModule(t, files{"a.go": withSafeFix})
	closed, err := os.Create(p.path("out"))
	p.must(err)
	p.must(closed.Close())
	calls := [][]string{{"explain"}, {"-h"}, {"-C", p.dir, "-diff"}}
	for _, format := range allFormats {
		calls = append(calls, []string{"-C", p.dir, format})
	}
	for _, args := range calls {
		var stderr strings.Builder
		code := cli.Main(t.Context(), args, closed, &stderr)
		outcome{t, args, code, "", stderr.String()}.exits(2).says("^statuslint: cannot write the output: ")
	}
}

func TestInterrupt(t *testing.T) {
	p := newModule(t, files{"a.go": withSafeFix})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stdout, stderr strings.Builder
	args := []string{"-C", p.dir, "-fix"}
	code := cli.Main(ctx, args, &stdout, &stderr)
	outcome{t, args, code, stdout.String(), stderr.String()}.exits(2).finds().says("^statuslint: interrupted$")
	p.expectFile("a.go", withSafeFix)
}

func TestExitZeroCoversFindingsOnly(t *testing.T) {
	p := newModule(t, files{"p.go": withSafeFix})
	p.run("-exit-zero").exits(0).finds("p.go:5 deprecated")
	p.run("-exit-zero", ".", "./absent").exits(2)
}
