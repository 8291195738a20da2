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
	p.run().finds("b/b.go:5 ignore").says("Genkit", `^b/\.statuslint\.yaml: not read, .* use -C b$`)
	p.in("a").run().finds().says("Genkit")
	p.in("b").run().finds().says("Genkit")
}
