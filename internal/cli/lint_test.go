package cli_test

import (
	"context"
	"encoding/json"
	"os"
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
	p.run("-format=sarif").prints(`"relatedLocations"`, `"uri": "store/store.go"`)
	p.run("-format=github").prints("::%25v drops NOT_FOUND")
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
		clean := p.run(format, "./clean").exits(0).says()
		p.run(format, "./dirty").exits(1).says().prints("dirty/a.go")
		broken := p.run(format).exits(2).says(`^broken/a.go:3:13: cannot use ""`).prints("dirty/a.go")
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
	p.in("svc").run("-format=github").prints("::error file=svc/api/a.go,line=5,")
	p.in("svc").run("-format=sarif").prints(`"uri": "svc/api/a.go"`)
	p.in("svc").run().finds("api/a.go:5 deprecated")

	p.must(os.Mkdir(p.path("svc/.git"), 0o755))
	p.in("svc/api").run("-format=github").prints("::error file=api/a.go,line=5,")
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
