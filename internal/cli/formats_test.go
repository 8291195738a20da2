package cli_test

import (
	"strings"
	"testing"
)

func TestFullFormatInAPipe(t *testing.T) {
	const want = "   5 | var Missing = core.NOT_FOUND\n" +
		"     |               ^^^^^^^^^^^^^^\n" +
		"     = safe fix: Replace core.NOT_FOUND\n" +
		"     + var Missing = status.NotFound\n" +
		"\n1 finding: 1 safe fix (-fix), 0 unsafe fixes.\n"
	for _, source := range []string{withSafeFix, "\uFEFF" + strings.ReplaceAll(withSafeFix, "\n", "\r\n")} {
		p := newModule(t, files{"a.go": source})
		line := p.run().exits(1).says().finds("a.go:5 deprecated").stdout
		o := p.run("-format=full").exits(1).says()
		o.check(o.stdout == line+want, "the output\n%s", line+want)
	}
}

func TestFullFormatOfALongFirstLineWithAByteOrderMark(t *testing.T) {
	const code = `package p; import "github.com/firebase/genkit/go/core"; var _ = core.NOT_FOUND // `
	p := newModule(t, files{"a.go": "\uFEFF" + code + strings.Repeat("long ", 100) + "\r\n"})
	o := p.run("-format=full").exits(1).prints("\n   1 | ", "...\n")
	lines := strings.Split(o.stdout, "\n")
	o.check(len(lines[1]) == 120, "code that is cut to 120 columns")
	o.check(strings.Index(lines[1], "core.NOT_FOUND") == strings.Index(lines[2], "^"), "a mark under the name")
}

func TestFullFormatClosesWithASummary(t *testing.T) {
	p := newModule(t, files{"a.go": withSafeFix, "b.go": withUnsafeFix})
	p.run("-format=full", "-fix").exits(1).says("applied 1 fix").prints("   5 | func Fine()", "\n1 finding: 0 safe fixes, 1 unsafe fix (-fix -unsafe). Run")
	p.run("-format=full", "-write-baseline", baselineFile).exits(0).says("wrote 1 finding").finds()
	p.run("-format=full", "-baseline", baselineFile).exits(0).says().prints("No findings. The baseline hides 1.\n")
	p.run("-format=full", ".", "./none").exits(2).prints("the result is incomplete.\n")
}

func TestTheSummaryPutsTheUpgradeBeforeTheFix(t *testing.T) {
	const header = "package p\n\nimport \"github.com/firebase/genkit/go/core\"\n\n"
	p := newModule(t, files{"a.go": header + `func F() error { return core.NewError(core.NOT_FOUND, "gone") }`})
	p.run("-format=full").exits(1).prints(". Run statuslint upgrade -fix first")
	p.write("a.go", header+`func F() any { return core.NOT_FOUND }`)
	p.run("-format=full").exits(1).prints("0 unsafe fixes.\n")
}
