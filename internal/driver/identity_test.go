package driver

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestIdentityIsTheBuildID(t *testing.T) {
	executable, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	want, err := exec.Command("go", "tool", "buildid", executable).Output()
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Identity(); err != nil || got != strings.TrimSpace(string(want)) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestExecutablesWithAMadeUpBuildIDDifferByContent(t *testing.T) {
	head := "Go\x00\x00redacted" + strings.Repeat(" ", buildIDWithin)
	a, errA := identify(strings.NewReader(head + "a"))
	b, errB := identify(strings.NewReader(head + "b"))
	if a == b || errA != nil || errB != nil {
		t.Errorf("got %q, %v and %q, %v", a, errA, b, errB)
	}
}
