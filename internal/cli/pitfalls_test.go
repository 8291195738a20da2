package cli_test

import (
	"os/exec"
	"strings"
	"testing"
)

// Offsets in these files do not belong to the file that a finding names.
func TestNoFixWherePositionsAreMapped(t *testing.T) {
	const body = "import \"fmt\"\n" + importCore + "var _ core.ActionContext\nfunc f(err error) error { return fmt.Errorf(\"%v\", err) }\n"
	sources := files{"line/a.go": "package p\n" + strings.Replace(body, "func f", "//line grammar.y:40\nfunc f", 1)}
	want := []string{"line/grammar.y:40"}
	if enabled, _ := exec.Command("go", "env", "CGO_ENABLED").Output(); strings.TrimSpace(string(enabled)) == "1" {
		sources["cgo/a.go"] = "package p\nimport \"C\"\n" + body
		want = append(want, "cgo/a.go:")
	}
	p := newModule(t, sources)
	p.run("-fix", "-unsafe").exits(1).prints(want...)
	for name, source := range sources {
		p.expectFile(name, source)
	}
}

func TestSecondWrapNeedsGo120(t *testing.T) {
	const source = "package p\n\nimport (\n\t\"fmt\"\n\t\"io\"\n)\n\nvar _ = fmt.Errorf(\"%v, %v\", io.EOF, io.ErrClosedPipe)\n"
	for version, want := range map[string]string{"1.19": `"%w, %v"`, "1.20": `"%w, %w"`} {
		p := newFolder(t, files{"go.mod": "module old\n\ngo " + version + "\n", "a.go": source})
		p.run("-wrapverb.all", "-fix", "-unsafe").exits(0)
		p.expectFile("a.go", strings.Replace(source, `"%v, %v"`, want, 1))
	}
}
