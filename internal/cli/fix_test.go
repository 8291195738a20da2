package cli_test

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const afterSafeFix = "package p\n\nimport \"github.com/firebase/genkit/go/core/status\"\n\nvar Missing = status.NotFound\n"

func TestFixPrintsWhatRemains(t *testing.T) {
	p := newModule(t, files{"a.go": withSafeFix, "b.go": withUnsafeFix, "c.go": withNoFix})
	p.run("-fix").exits(1).finds("b.go:5 deprecated", "c.go:5 ignore").says(`^statuslint: applied 1 fix in 1 file; 1 unsafe fix withheld \(add -unsafe`)
	p.expectFile("a.go", afterSafeFix)
	p.expectFile("b.go", withUnsafeFix)

	p.run(".", "-fix", "-unsafe").exits(1).finds("c.go:5 ignore").says("^statuslint: applied 1 fix in 1 file$")
	p.run("-fix", "-ignore=false", "-format=json").exits(0).prints(`"findings": []`).says("applied 0 fixes in 0 files; 0 unsafe fixes withheld$")
}

func TestDiffIsAPatch(t *testing.T) {
	p := newModule(t, files{"a/a.go": withSafeFix, "b/b.go": withUnsafeFix})
	o := p.run("-diff").exits(1).says("the patch has 1 fix in 1 file, and leaves 1 finding; 1 unsafe fix withheld")
	p.run("-fix", "-diff").exits(1).prints(o.stdout)
	p.expectFile("a/a.go", withSafeFix)

	apply := exec.Command("git", "apply")
	apply.Dir, apply.Stdin = p.dir, strings.NewReader(o.stdout)
	if out, err := apply.CombinedOutput(); err != nil {
		t.Fatalf("git apply: %v: %s", err, out)
	}
	p.expectFile("a/a.go", afterSafeFix)
	p.run("-diff").exits(0).finds()
	p.run("-diff", "-unsafe").exits(1).prints("+++ b/b/b.go")
}

func TestFailedFixReportsTheCodeOnDisk(t *testing.T) {
	p := newModule(t, files{"a/a.go": withSafeFix, "b/b.go": withSafeFix})
	p.must(os.Chmod(p.path("b/b.go"), 0o444))
	p.run("-fix").exits(2).finds("a/a.go:5 deprecated", "b/b.go:5 deprecated").says("^statuslint: cannot fix b/b.go: .*read-only", "no file was changed")
	p.expectFile("a/a.go", withSafeFix)
}

func TestJSONEditsApplyToTheFileAsSaved(t *testing.T) {
	saved := "\uFEFF" + strings.ReplaceAll("// é\n"+withSafeFix+"var _ *core.Flow[int, int, int]\n", "\n", "\r\n")
	p := newModule(t, files{"a.go": saved})
	type edit struct {
		Start, End int
		NewText    string `json:"new_text"`
	}
	var output struct {
		Findings []struct{ Fix struct{ Edits []edit } }
	}
	p.must(json.Unmarshal([]byte(p.run("-format=json").exits(1).stdout), &output))

	edits := output.Findings[0].Fix.Edits
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	for _, e := range slices.Backward(edits) {
		saved = saved[:e.Start] + e.NewText + saved[e.End:]
	}
	if strings.Count(saved, "\n") != strings.Count(saved, "\r\n") {
		t.Errorf("mixed line ends in %q", saved)
	}
	p.write("a.go", saved)
	p.run().exits(0).finds().says()
}

func TestUnsafeFixesInJSONAndSARIF(t *testing.T) {
	p := newModule(t, files{"a.go": withUnsafeFix})
	p.run("-format=json").prints(`"safe": false`)
	p.run("-format=sarif", "-unsafe").prints(`"fixes"`, `"safe": false`)
	o := p.run("-format=sarif").exits(1)
	o.check(!strings.Contains(o.stdout, `"fixes"`), "no fix")
}

func TestFixIsSafeOnceTheWholeModuleIsSeen(t *testing.T) {
	p := newModule(t, files{"a/a.go": "package p\n\n" + importCore + "func F() error { return core.NewPublicError(core.NOT_FOUND, \"gone\", nil) }\n"})
	p.run("-format=json", "./a").prints(`"safe": true`)
	p.write("b/b.go", "package p\n\n"+importCore+"var _ *core.UserFacingError\n")
	p.run("-format=json", "./a").prints(`"safe": true`)
	p.write("c/c.go", "package c\n\nimport p \"example.com/current/a\"\n\nvar Text = p.F().Error()\n")
	p.run("-format=json", "./a").prints(`"safe": false`).prints("first check c.go:5")
}

func TestUnsafeFixesInTheSettings(t *testing.T) {
	p := newModule(t, files{"a.go": withUnsafeFix, ".statuslint.yaml": "unsafe: true\n"})
	p.run("-diff", "-unsafe=false").exits(0).says("1 unsafe fix withheld")
	p.run("-fix").exits(0).says("^statuslint: applied 1 fix in 1 file$")
}
