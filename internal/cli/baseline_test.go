package cli_test

import (
	"os"
	"strings"
	"testing"
)

const baselineFile = "baseline.json"

func withBaseline(t *testing.T, contents files) project {
	t.Helper()
	p := newModule(t, contents)
	p.run("-write-baseline", baselineFile).exits(0).finds().says(`^statuslint: wrote \d findings? to baseline.json$`)
	return p
}

func TestBaselineGatesOnNewFindingsOnly(t *testing.T) {
	const pair = "package p\n\n" + importCore + "func f() {\n\t_ = core.NOT_FOUND\n\t_ = core.NOT_FOUND\n"
	p := withBaseline(t, files{"a/a.go": pair + "}\n"})
	p.run("-baseline", baselineFile).exits(0).finds().says()

	p.write("a/a.go", "// Moved.\r\n\r\n"+strings.ReplaceAll(pair+"}\n", "\n", "\r\n"))
	p.in("a").run("-baseline", "../"+baselineFile).exits(0).finds().says()

	p.write("a/a.go", pair+"\t_ = core.NOT_FOUND\n}\n")
	p.run("-baseline", p.path(baselineFile)).exits(1).finds("a/a.go:8 deprecated").says()
	o := p.run("-baseline", baselineFile, "-format=json").exits(1)
	o.check(strings.Count(o.stdout, `"check"`) == 1, "one finding")
}

func TestNewFindingAboveAKnownOneOfItsKind(t *testing.T) {
	const head = "package p\n\nimport \"fmt\"\n" + importCore + "func f(err error) {\n"
	const known = "\t_ = fmt.Errorf(\"known: %v\", err)\n\t_ = core.NewError(core.ABORTED, \"known\")\n"
	p := withBaseline(t, files{"a.go": head + known + "}\n"})
	p.write("a.go", head+strings.ReplaceAll(known, "known", "new")+known+"}\n")
	p.run("-baseline", baselineFile).exits(1).finds("a.go:7 wrapverb", "a.go:8 deprecated").says()
}

func TestStaleEntries(t *testing.T) {
	p := withBaseline(t, files{"a/a.go": withSafeFix, "b/b.go": withSafeFix})
	p.write("a/a.go", withNothing)
	p.run("-baseline", baselineFile).exits(0).finds().says(
		"^baseline.json:4: stale entry: 1 deprecated finding is gone from a/a.go, Missing$",
		"has 1 stale entry.*-write-baseline baseline.json$")
	p.run("-baseline", baselineFile, "./b").exits(0).says()
	p.run("-baseline", baselineFile, "-deprecated=false").exits(0).says()

	p.write("a/a.go", withSafeFix+"var x int = \"\"\n")
	p.run("-baseline", baselineFile).exits(2).says("^a/a.go:6:13: ", "analysed 1 of 2")
}

func TestPartialRunKeepsTheOtherEntries(t *testing.T) {
	p := withBaseline(t, files{"a/a.go": withSafeFix, "b/b.go": withSafeFix})
	p.write("a/a.go", withNothing)
	p.in("a").run("-write-baseline", "../"+baselineFile).exits(0).says("wrote 0 findings to ../baseline.json, and kept 1 ")
	p.run("-baseline", baselineFile).exits(0).says()
}

func TestBaselineIsNotWrittenAfterErrors(t *testing.T) {
	p := withBaseline(t, files{"a/a.go": withSafeFix, "b/b.go": withSafeFix})
	before := p.read(baselineFile)
	p.write("a/a.go", "package p\n\nvar x int = \"\"\n")
	p.run("-write-baseline", baselineFile).exits(2).finds("b/b.go:5 deprecated").says("^a/a.go:3:13: ", "analysed 1 of 2", "baseline.json was not written")
	p.expectFile(baselineFile, before)
}

func TestUnusableBaselines(t *testing.T) {
	p := withBaseline(t, files{"a.go": withSafeFix})
	good := p.read(baselineFile)

	p.write(baselineFile, strings.Replace(good, `"count":1`, `"count":`, 1))
	p.run("-baseline", baselineFile).exits(2).finds().says("^baseline.json:4: damaged baseline: ")
	p.run("-write-baseline", baselineFile).exits(0).says("nothing in it will be kept", "wrote 1 finding")
	p.expectFile(baselineFile, good)

	p.write(baselineFile, strings.Replace(good, "deprecated", "future", 1))
	p.run("-baseline", baselineFile).exits(1).finds("a.go:5 deprecated").says(`^baseline.json:4: this statuslint has no check "future"`)

	newer := strings.Replace(good, `"version": 1`, `"version": 2`, 1)
	p.write(baselineFile, newer)
	for _, flag := range []string{"-baseline", "-write-baseline"} {
		p.run(flag, baselineFile).exits(2).finds().says("^baseline.json:2: the baseline has version 2.*upgrade statuslint$")
	}
	p.expectFile(baselineFile, newer)

	p.write(baselineFile, good)
	p.must(os.Chmod(p.path(baselineFile), 0o444))
	p.run("-write-baseline", baselineFile).exits(2).says("^baseline.json: cannot be written: permission denied$")
}

func TestFixLeavesKnownFindingsAlone(t *testing.T) {
	p := withBaseline(t, files{"old/a.go": withSafeFix})
	p.write("new/a.go", withSafeFix)
	p.run("-fix", "-baseline", baselineFile).exits(0).finds().says("applied 1 fix in 1 file")
	p.expectFile("old/a.go", withSafeFix)
}

func TestFixThenRecordWhatRemains(t *testing.T) {
	p := newModule(t, files{"a.go": withSafeFix, "b.go": withUnsafeFix})
	p.run("-fix", "-write-baseline", baselineFile).exits(0).finds().says("wrote 1 finding", "applied 1 fix in 1 file; 1 unsafe fix withheld")
	p.run("-baseline", baselineFile).exits(0).says()
}

func TestBaselineMatchesAccentsHoweverTheyAreSpelt(t *testing.T) {
	const composed, decomposed = "th\u00e9.go", "the\u0301.go"
	for onDisk, inBaseline := range map[string]string{composed: decomposed, decomposed: composed} {
		p := newModule(t, files{"a/" + onDisk: withSafeFix, "b/b.go": withNothing})
		p.run("-write-baseline", "known.json").exits(0)
		p.write("known.json", strings.Replace(p.read("known.json"), onDisk, inBaseline, 1))
		p.run("-baseline", "known.json").exits(0).finds().says()
		p.run("-baseline", "known.json", "./b").exits(0).says()
	}
}
