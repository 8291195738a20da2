package cli_test

import (
	"strings"
	"testing"
)

// addModule makes the folder a module that requires Genkit. The lines end its go.mod.
func (p project) addModule(folder, lines string) {
	p.t.Helper()
	fixtures := newModule(p.t, nil)
	p.write(folder+"/go.mod", strings.Replace(fixtures.read("go.mod"), "example.com/current", "example.com/"+folder, 1)+lines)
	p.write(folder+"/go.sum", fixtures.read("go.sum"))
}

// newMonorepo has findings in its own module and in api and jobs/mail, and in others that are of no interest.
func newMonorepo(t *testing.T) project {
	p := newModule(t, files{
		"a.go": withSafeFix, "api/a.go": withSafeFix, "jobs/mail/a.go": withSafeFix,
		"tools/go.mod": "module tools\n", "tools/a.go": withNoFix, "testdata/app/a.go": withSafeFix,
	})
	for _, folder := range []string{"api", "jobs/mail", "testdata/app", "cache/lib@v1.0.0"} {
		p.addModule(folder, "")
	}
	return p
}

const inTop, inAPI, inMail = "a.go:5 deprecated", "api/a.go:5 deprecated", "jobs/mail/a.go:5 deprecated"

func TestNestedModulesAreNamed(t *testing.T) {
	p := newMonorepo(t)
	const both = "^statuslint: passed over 2 nested modules that require Genkit: api, jobs/mail; add -modules$"
	p.run().exits(1).finds(inTop).says(both)
	p.run("flows").exits(0).says(both, "no flow")
	p.run(".").finds(inTop).says()
	p.write(".statuslint.yaml", "exclude: [jobs]")
	p.run("-diff").says("passed over 1 nested module that requires Genkit: api;", "the patch has 1 fix")
	p.run("-modules").finds(inTop, inAPI).says()
}

func TestModulesShareOutThePatterns(t *testing.T) {
	p := newMonorepo(t)
	p.run("-modules").exits(1).says().finds(inTop, inAPI, inMail)
	p.run("-modules", "./jobs/...").exits(1).says().finds(inMail)
	p.run("-modules", "./api", "./api/...", "example.com/current").says().finds(inTop, inAPI)
	p.in("api").run("-modules", "../...").says().finds("../a.go:5 deprecated", "a.go:5 deprecated", "../jobs/mail/a.go:5 deprecated")
	p.run("-modules", "./api/none/...", ".").exits(2).finds(inTop)
}

func TestModulesWithNoneAtTheTop(t *testing.T) {
	p := newFolder(t, files{"api/a.go": withSafeFix})
	p.addModule("api", "")
	p.addModule("empty", "")
	for _, flag := range []string{"-fix=false", "-fix"} {
		p.run(flag).exits(2).finds().says("passed over 2 nested modules", "no go.mod in ")
	}
	p.run("-modules").exits(1).says().finds(inAPI)
	p.write("api/a.go", "//go:build never\n\npackage p\n")
	p.run("-modules").exits(2).says("match no packages in any module")
}

func TestModulesHaveTheirOwnSettingsAndOneBaseline(t *testing.T) {
	p := newMonorepo(t)
	p.run("-modules", "-write-baseline", "known.json").exits(0).says("wrote 3 findings")
	p.write(".statuslint.yaml", "baseline: known.json")
	p.write("api/b.go", withAlias)
	p.run("-modules").exits(1).says().finds("api/b.go:5 deprecated")

	p.write("api/.statuslint.yaml", "checks: {deprecated: false}\nbaseline: own.json")
	p.run("-modules").exits(0).finds().says("^api/.statuslint.yaml: its baseline is not read")
	p.run("-modules", "-baseline=").exits(1).says().finds(inTop, inMail)
	p.run("-modules", "-write-baseline", "known.json").says("wrote 2 findings to known.json, and kept 1 ")
}

func TestBrokenModuleDoesNotStopTheOthers(t *testing.T) {
	p := newMonorepo(t)
	p.addModule("api", "<<<<<<< HEAD\n")
	o := p.run("-modules").exits(2).finds(inTop, inMail)
	o.check(strings.HasPrefix(o.stderr, "api/go.mod: the module was not analysed: "), "the module named")
	p.run("-modules", "-fix").exits(2).finds()
}

func TestModulesInAndOutsideAWorkspace(t *testing.T) {
	t.Setenv("GOFLAGS", "")
	p := newMonorepo(t)
	p.write("go.work", "go 1.26.0\n\nuse (\n.\n./api\n)\n")
	p.run().finds(inTop).says("api, jobs/mail;")
	p.run("./...", "./api").finds(inTop, inAPI).says("Genkit: jobs/mail;")
	p.run("-modules").exits(1).says().finds(inTop, inAPI, inMail)
	p.run("-modules", "-fix").exits(0).finds().says("applied 3 fixes in 3 files")
}

// The fix in store lets a status through to api, which comes first and has nothing to fix until then.
func TestFixInOneModuleReachesAnother(t *testing.T) {
	const imports = "import (\n\t\"fmt\"\n\n\t\"%s\"\n)\n\n"
	api := "package api\n\n" + strings.Replace(imports, "%s", "example.com/store", 1) + "func Get() error { return fmt.Errorf(\"get: %v\", store.Find()) }\n"
	store := "package store\n\n" + strings.Replace(imports, "%s", "github.com/firebase/genkit/go/core/status", 1) +
		"func Find() error { return fmt.Errorf(\"find: %v\", status.Errorf(status.ErrNotFound, \"none\")) }\n"
	p := newFolder(t, files{"api/a.go": api, "store/a.go": store})
	p.addModule("api", "\nrequire example.com/store v0.0.0\n\nreplace example.com/store => ../store\n")
	p.addModule("store", "")

	p.run("-modules").finds("store/a.go:9 wrapverb")
	p.run("-modules", "-diff", "-unsafe").exits(1).prints("+++ b/api/a.go", "+++ b/store/a.go")
	p.run("-modules", "-fix", "-unsafe").exits(0).finds().says("applied 2 fixes in 2 files")
	p.expectFile("api/a.go", strings.Replace(api, "%v", "%w", 1))
	p.expectFile("store/a.go", strings.Replace(store, "%v", "%w", 1))
}

func TestAModulesFolderMayHaveAnAtSign(t *testing.T) {
	p := newModule(t, files{"a.go": withNothing, "svc@v2/api/a.go": withSafeFix})
	p.write("svc@v2/go.mod", p.read("go.mod"))
	p.write("svc@v2/go.sum", p.read("go.sum"))
	p.run("-modules").exits(1).says().finds("svc@v2/api/a.go:5 deprecated")
	p.in("svc@v2").run("./api").exits(1).says().finds("api/a.go:5 deprecated")
}
