package cli_test

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
)

// workflowCommands returns the lines that the runner of GitHub Actions would take for commands.
func workflowCommands(output string) (commands []string) {
	resume := ""
	for _, line := range strings.FieldsFunc(output, func(r rune) bool { return r == '\r' || r == '\n' }) {
		line = strings.TrimSpace(line)
		token, stops := strings.CutPrefix(line, "::stop-commands::")
		switch {
		case resume != "":
			if strings.HasPrefix(line, resume) {
				resume = ""
			}
		case stops:
			resume = "::" + token + "::"
		case strings.HasPrefix(line, "::") || strings.Contains(line, "##["):
			commands = append(commands, line)
		}
	}
	if resume != "" {
		commands = append(commands, "commands stay off")
	}
	return commands
}

func (o outcome) runsNoCommand() outcome {
	o.t.Helper()
	commands := append(workflowCommands(o.stdout), workflowCommands(o.stderr)...)
	return o.check(len(commands) == 0, "no workflow command, got %q", commands)
}

func TestAFlowsNameIsNoWorkflowCommand(t *testing.T) {
	for _, name := range []string{"::error::x", " \u00a0::error::x", "a ##[error]x"} {
		p := newModule(t, files{"a.go": strings.Replace(flowFile, "find", name, 1)})
		p.run("flows").exits(0).prints("error").runsNoCommand()
		var contract struct{ Flows []struct{ Name string } }
		o := p.run("flows", "-format=json").exits(0).runsNoCommand()
		p.must(json.Unmarshal([]byte(o.stdout), &contract))
		o.check(contract.Flows[0].Name == name, "the name %q", name)
	}
}

func TestFindingsAndNotesAreNoWorkflowCommands(t *testing.T) {
	p := newModule(t, files{
		"a.go":          "package p\n\n//line ::error::a.go:1\n//statuslint:ignore\n",
		"b.go":          "package p\n\n//statuslint:ignore ##[error]x why\n",
		"::error::json": `{"version": 1, "findings": [{"file": "b.go", "check": "leak", "scope": "##[error]x", "code": "x", "count": 1}]}`,
	})
	for _, format := range []string{"-format=text", "-format=full", "-format=json", "-format=sarif"} {
		o := p.run(format, "-baseline=::error::json").exits(1).prints("error]x").says("imports Genkit", "stale entry", "1 stale entry").runsNoCommand()
		o.check(format == "-format=text" || format == "-format=full" || json.Valid([]byte(o.stdout)), "JSON")
	}
	p.run("-a\n::error::x").exits(2).runsNoCommand()
}

func TestSourceLinesAreNoWorkflowCommands(t *testing.T) {
	source := "package p\n\n" + importCore + "var _, _ = `\n::error::x ##[error]y \x1b[2J\r::error::z`, core.NOT_FOUND\n"
	const shown = `::error::x ##\x5berror]y \x1b[2J\r::error::z`
	o := newModule(t, files{"a.go": source}).run("-format=full").exits(1).runsNoCommand().prints("   6 | "+shown, "     + "+shown)
	o.check(!strings.ContainsAny(o.stdout, "\x1b\r"), "no control characters")
}

func TestAPatchRunsNoWorkflowCommand(t *testing.T) {
	for _, text := range []string{"\n::error::x", "\n\t\u00a0::stop-commands::x", "##[error]x"} {
		tail := "var _ = `" + text + "`"
		p := newModule(t, files{"a.go": withSafeFix + tail})
		o := p.run("-diff").exits(1).prints(strings.TrimPrefix(text, "\n")).runsNoCommand()
		apply := exec.Command("git", "apply")
		apply.Dir, apply.Stdin = p.dir, strings.NewReader(o.stdout)
		if out, err := apply.CombinedOutput(); err != nil {
			t.Fatalf("git apply: %v: %s", err, out)
		}
		p.expectFile("a.go", afterSafeFix+tail)
	}
}
