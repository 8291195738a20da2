package cli_test

import (
	"strings"
	"testing"
)

func TestFlagsWinOverTheFile(t *testing.T) {
	const alias, constant, directive = "alias.go:5 deprecated", "constant.go:5 deprecated", "directive.go:5 ignore"
	const noAliases = "options:\n  deprecated:\n    aliases: false\n"
	p := newModule(t, files{"alias.go": withAlias, "constant.go": withSafeFix, "directive.go": withNoFix})
	for _, test := range []struct {
		file, flags string
		want        []string
	}{
		{"", "-deprecated=false", []string{directive}},
		{"", "-deprecated", []string{alias, constant}},
		{"", "-deprecated -ignore", []string{alias, constant, directive}},
		{"", "-deprecated -deprecated=false", []string{directive}},
		{"", "-deprecated.aliases=false", []string{constant, directive}},
		{"checks: {ignore: true}", "", []string{alias, constant, directive}},
		{"checks: {ignore: false}", "", []string{alias, constant}},
		{"checks: {ignore: false}", "-ignore", []string{directive}},
		{"checks: {ignore: false}", "-deprecated=false", nil},
		{noAliases, "", []string{constant, directive}},
		{noAliases, "-deprecated", []string{constant}},
		{noAliases, "-deprecated.aliases", []string{alias, constant, directive}},
	} {
		p.write(".statuslint.yaml", test.file)
		p.run(strings.Fields(test.flags)...).exits(min(1, len(test.want))).says().finds(test.want...)
	}
}

func TestExcludedPathsStartAtTheFile(t *testing.T) {
	p := newModule(t, files{"a/old/a.go": withSafeFix, "a/new/a.go": withSafeFix, "../.statuslint.yaml": "exclude: [café app/a/old]"})
	p.run().finds("a/new/a.go:5 deprecated")
	p.in("a/old").run().exits(0).finds().says()
	p.run("-fix").exits(0).says("applied 1 fix in 1 file")
	p.expectFile("a/old/a.go", withSafeFix)
}

func TestWarningsDoNotFailTheRun(t *testing.T) {
	p := newModule(t, files{"a/a.go": withSafeFix, "b/b.go": withNoFix, ".statuslint.yaml": "checks: {deprecated: warn}"})
	p.run().exits(1).finds("a/a.go:5 deprecated", "b/b.go:5 ignore").prints("15: warning: core.NOT_FOUND", "5:1: //statuslint")
	p.run("./a").exits(0).finds("a/a.go:5 deprecated")
	p.run("-deprecated").exits(0).finds("a/a.go:5 deprecated")
	p.run("-format=json").prints(`"level": "warning"`, `"level": "error"`)
	p.run("-format=sarif", "./a").exits(0).prints(`"level": "warning"`)
	p.run("-format=github").prints("::warning file=a/a.go", "::error file=b/b.go")
	p.run("-fix", "./a").exits(0).finds().says("applied 1 fix")
}

func TestOverrides(t *testing.T) {
	// The files are of one package, and each run may find the one before in the cache.
	p := newModule(t, files{"new.go": withAlias, "old.go": strings.Replace(withAlias, "Last", "First", 1)})
	const inNew, inOld = "new.go:5 deprecated", "old.go:5 deprecated"
	const noAliases = "options: {deprecated: {aliases: false}}"
	for _, test := range []struct {
		file, flags string
		code        int
		want        []string
	}{
		{"overrides: [{paths: [old.go], checks: {deprecated: false}}]", "", 1, []string{inNew}},
		{"overrides: [{paths: [old.go], checks: {deprecated: false}}]", "-deprecated", 1, []string{inNew, inOld}},
		{"overrides: [{paths: ['*.go'], checks: {deprecated: false}}, {paths: [old.go], checks: {deprecated: warn}}]", "", 0, []string{inOld}},
		{"checks: {deprecated: false}\noverrides: [{paths: [new.go], checks: {deprecated: true}}]", "", 1, []string{inNew}},
		{"overrides: [{paths: [new.go], checks: {deprecated: true}}]", "-deprecated=false", 0, nil},
		{"exclude: [new.go]\noverrides: [{paths: [new.go], checks: {deprecated: true}}]", "", 1, []string{inOld}},
		{"overrides: [{paths: [old.go], " + noAliases + "}]", "", 1, []string{inNew}},
		{"overrides: [{paths: [new.go], " + noAliases + "}]", "", 1, []string{inOld}},
		{"overrides: [{paths: [new.go], " + noAliases + "}]", "-deprecated.aliases", 1, []string{inNew, inOld}},
		{noAliases + "\noverrides: [{paths: [new.go], options: {deprecated: {aliases: true}}}]", "", 1, []string{inNew}},
	} {
		p.write(".statuslint.yaml", test.file)
		p.run(strings.Fields(test.flags)...).exits(test.code).says().finds(test.want...)
	}
}

func TestBaselineInTheSettings(t *testing.T) {
	p := newModule(t, files{"a/a.go": withSafeFix, "ci/none.json": `{"version": 1, "findings": []}`, ".statuslint.yaml": "baseline: ci/known.json"})
	p.run().exits(2).says("^ci/known.json: no such file; make the baseline with -write-baseline$")
	p.run("-write-baseline", "ci/known.json").exits(0).says("wrote 1 finding")
	p.in("a").run().exits(0).finds().says()
	p.run("-baseline=").exits(1).finds("a/a.go:5 deprecated")
	p.run("-baseline=ci/none.json").exits(1).finds("a/a.go:5 deprecated")
	p.write("a/a.go", withNothing)
	p.in("a").run().exits(0).says("stale entry", "update it with -write-baseline ../ci/known.json$")
}

func TestMisspeltKey(t *testing.T) {
	p := newModule(t, files{"a/a.go": withSafeFix, ".statuslint.yaml": "checks:\n  ignore: true\n  deprecate: false\n"})
	p.in("a").run("-fix").exits(2).finds().says(`^\.\./\.statuslint\.yaml:3: unknown check "deprecate" under checks; did you mean "deprecated"\?$`)
	p.expectFile("a/a.go", withSafeFix)
}

func TestWorkspaceHasOneSetOfSettings(t *testing.T) {
	t.Setenv("GOFLAGS", "")
	p := newFolder(t, files{
		"go.work": "go 1.26\nuse (\n./a\n./b\n)\n", ".statuslint.yaml": "exclude: [a/old.go]",
		"a/go.mod": "module a\n", "a/old.go": withNoFix,
		"b/go.mod": "module b\n", "b/b.go": withNoFix, "b/.statuslint.yaml": "exclude: [b.go]",
	})
	p.run().finds("b/b.go:5 ignore").says("Genkit", `^b/\.statuslint\.yaml: not read, .* use -modules, or -C b$`)
	p.in("a").run().finds().says("Genkit")
	p.in("b").run().finds().says("Genkit")
}

func TestRoleThatMatchesNothingGetsAHint(t *testing.T) {
	const again = "package try\n\nfunc Again(operation func() error) error { return operation() }\n"
	p := newModule(t, files{"try/try.go": again, "a/a.go": withSafeFix, ".statuslint.yaml": "roles: [{function: try.Again, role: retries}]"})
	p.run().exits(1).says(`\.statuslint\.yaml: .*"try\.Again" under roles matches no function; did you mean ".*/try\.Again"\?`)
	p.run("./a").exits(1).says()
}
