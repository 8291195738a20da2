package integration

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// codeBlocks returns a page's fenced blocks in a language. There must be one.
func codeBlocks(t *testing.T, page, language string) (blocks []string) {
	t.Helper()
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(read(t, checkout, page), -1) {
		blocks = append(blocks, match[1])
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no block of %s", page, language)
	}
	return blocks
}

func TestReadmeShowsRealOutput(t *testing.T) {
	output := in(t, copyOf(t, "example")).run(1, statuslint(t), "-format=full").stdout
	contains(t, "output", output, "\n12 findings: ")
	contains(t, "the README", read(t, checkout, "README.md"), " 12 findings")
	for _, page := range []string{"README.md", "docs/getting-started.md"} {
		for _, finding := range codeBlocks(t, page, "text") {
			contains(t, "output", "\n\n"+output, "\n\n"+finding+"\n")
		}
	}
}

// In these blocks the first line is the command, and a line of "…" stands for lines that are left out.
func TestManualShowsRealOutput(t *testing.T) {
	for _, page := range []string{"docs/command.md", "docs/flows.md", "docs/migrating.md"} {
		for _, block := range codeBlocks(t, page, "console") {
			command, shown, _ := strings.Cut(block, "\n")
			args := strings.Fields(strings.TrimPrefix(command, "$ statuslint"))
			output := in(t, checkout).try(append([]string{statuslint(t)}, args...)...).stdout
			for part := range strings.SplitSeq("\n"+shown, "\n…") {
				contains(t, command, "\n"+output, part)
			}
		}
	}
}

// The page's go and git commands, which install and upgrade, are left to TestInstall and the tests of upgrade.
func TestGettingStartedEndsInAGateThatPasses(t *testing.T) {
	needProgram(t, "bash")
	const page = "docs/getting-started.md"
	s := in(t, copyOf(t, "example")).with("PATH=" + filepath.Dir(statuslint(t)) + string(os.PathListSeparator) + os.Getenv("PATH"))

	silenced := codeBlocks(t, page, "go")[0]
	_, statement, _ := strings.Cut(silenced, "\n")
	files{"main.go": strings.Replace(read(t, s.dir, "main.go"), statement, silenced, 1)}.writeTo(t, s.dir)
	s.run(0, statuslint(t), "-msgmatch", "-ignore")

	isRecorded := false
	for line := range strings.Lines(strings.Join(codeBlocks(t, page, "sh"), "")) {
		if !strings.HasPrefix(line, "statuslint ") && !strings.HasPrefix(line, "echo ") {
			continue
		}
		if isRecorded = isRecorded || strings.Contains(line, "-write-baseline"); isRecorded {
			s.run(0, "bash", "-c", line)
		} else if out := s.try("bash", "-c", line); out.exitCode > 1 {
			t.Fatalf("%s%s", line, out.stderr)
		}
	}

	// The gate fails on a new finding, and reads the files that the page has made.
	files{"a/a.go": flattening("a", "")}.writeTo(t, s.dir)
	s.run(1, statuslint(t), "./...")
	contract := regexp.MustCompile(`contract: (\S+)`).FindStringSubmatch(recipes(t, "getting-started.md", "jobs")[0])
	s.run(0, statuslint(t), "contract", "-against", contract[1])
}
