package integration

import (
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/driver"
	"github.com/statuslint/statuslint/internal/linttest"
)

// newerGo has generic methods, in its standard library too.
const newerGo = "go1.27.3"

// underNewerGo returns a shell whose go command is newer than the one that built statuslint.
func underNewerGo(t *testing.T, dir string) shell {
	linttest.Slow(t)
	if !driver.IsNewer(newerGo) {
		t.Skipf("the tests are built with %s", driver.Language)
	}
	return in(t, dir).with("GOTOOLCHAIN=" + newerGo)
}

func TestNewerToolchainGivesTheSameFindings(t *testing.T) {
	s := underNewerGo(t, copyOf(t, "example"))
	want := in(t, s.dir).commandFindings()
	equal(t, "findings", s.commandFindings(), want)
	s.run(0, "go", "mod", "edit", "-go=1.27.0")
	equal(t, "findings with a newer go line", s.commandFindings(), want)
}

func TestNewerCodeAsksOnceForAReinstall(t *testing.T) {
	s := underNewerGo(t, moduleWith(t, files{
		"a/a.go":       flattening("a", ""),
		"calls/a.go":   "package calls\n\nimport \"math/rand/v2\"\n\nfunc Roll(r *rand.Rand) int { return r.N(6) }\n",
		"defines/a.go": "//go:build go1.27\n\npackage defines\n\ntype T struct{}\n\nfunc (T) Same[V any](v V) V { return v }\n",
		"typo/a.go":    "package typo\n\nvar _ = nothing\n",
	}))
	out := s.run(2, statuslint(t))
	contains(t, "the findings", out.stdout, "a/a.go:11:")
	equal(t, "standard error", strings.Split(out.stderr, "\n"), []string{
		"calls/a.go:5:40: r.N undefined (type *rand.Rand has no field or method N) (and 1 more place); " + driver.Reinstall(newerGo),
		"typo/a.go:3:9: undefined: nothing",
		"statuslint: analysed 1 of 4 packages",
		"",
	})
}

func TestVettoolAsksOnceForAReinstall(t *testing.T) {
	s := underNewerGo(t, files{"go.mod": "module m\n", "a/a.go": "package a\n", "b/b.go": "package b\n"}.writeTo(t, t.TempDir()))
	out := s.run(1, "go", "vet", "-vettool="+statuslint(t), "./...")
	equal(t, "times that it asks in "+out.stderr, strings.Count(out.stderr, driver.Reinstall(newerGo)), 1)
}
