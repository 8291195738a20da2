package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []struct {
			Run string
			Env map[string]string
		}
	}
}

var inputExpression = regexp.MustCompile(`^\$\{\{ inputs\.(\S+) \}\}$`)

// runStep runs a step of action.yml as a runner does, and returns its outputs too.
func (s shell) runStep(a action, step int, runnerTemp string, inputs map[string]string) (out output, outputs string) {
	s.Helper()
	outputFile := filepath.Join(files{"outputs": ""}.writeTo(s.T, s.TempDir()), "outputs")
	s = s.with("GITHUB_ACTION_PATH="+checkout, "GITHUB_WORKSPACE="+s.dir, "RUNNER_TEMP="+runnerTemp, "GITHUB_OUTPUT="+outputFile,
		"GITHUB_STEP_SUMMARY="+filepath.Join(s.dir, "summary.md"))
	for name, value := range a.Runs.Steps[step].Env {
		if match := inputExpression.FindStringSubmatch(value); match != nil {
			given, ok := inputs[match[1]]
			if value = given; !ok {
				value = a.Inputs[match[1]].Default
			}
		}
		s = s.with(name + "=" + value)
	}
	script := a.Runs.Steps[step].Run
	if strings.Contains(script, "${{") {
		s.Fatalf("an expression is pasted into a script:\n%s", script)
	}
	return s.try("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script), read(s.T, outputFile)
}

func TestAction(t *testing.T) {
	needProgram(t, "bash")
	var a action
	must(t, yaml.Unmarshal([]byte(read(t, checkout, "action.yml")), &a))
	runnerTemp := t.TempDir()
	if out, _ := in(t, t.TempDir()).with("GOFLAGS=-mod=vendor", "GOOS=plan9").runStep(a, 0, runnerTemp, nil); out.exitCode != 0 {
		t.Fatalf("the build failed:\n%s", out.stderr)
	}

	type inputs = map[string]string
	for name, c := range map[string]struct {
		inputs            inputs
		exitCode          int
		outputs, log      string
		file, fileContent string
	}{
		"defaults":           {exitCode: 1, outputs: "exit-code=1\n", log: "file=a/a.go,line=11"},
		"summary":            {inputs: inputs{"working-directory": "a"}, exitCode: 1, outputs: "exit-code=1\n", file: "summary.md", fileContent: "` a/a.go:11:27 ` **wrapverb**"},
		"no summary":         {inputs: inputs{"summary": "false"}, exitCode: 1, outputs: "exit-code=1\n"},
		"modules":            {inputs: inputs{"modules": "true"}, exitCode: 1, outputs: "exit-code=1\n", log: "file=nested/n.go,line=11"},
		"subfolder":          {inputs: inputs{"working-directory": "a"}, exitCode: 1, outputs: "exit-code=1\n", log: "file=a/a.go,line=11"},
		"several patterns":   {inputs: inputs{"packages": "./clean\n./a\n", "format": "text"}, exitCode: 1, outputs: "exit-code=1\n", log: "(wrapverb)"},
		"source lines":       {inputs: inputs{"format": "full"}, exitCode: 1, outputs: "exit-code=1\n", log: `  11 | return fmt.Errorf("find: %v", err)`},
		"flags":              {inputs: inputs{"args": "-test=false -wrapverb=false"}, outputs: "exit-code=0\n"},
		"baseline":           {inputs: inputs{"baseline": "known $HOME *.json"}, outputs: "exit-code=0\n"},
		"fix":                {inputs: inputs{"fix": "true"}, outputs: "exit-code=0\n", file: "a/a.go", fileContent: "find: %w"},
		"SARIF":              {inputs: inputs{"format": "sarif", "output": "my report", "fail-on-findings": "false"}, outputs: "exit-code=1\n", file: "my report", fileContent: `"2.1.0"`},
		"errors always fail": {inputs: inputs{"packages": "./$HOME*", "fail-on-findings": "false"}, exitCode: 2, outputs: "exit-code=2\n", log: "$HOME*"},
		"same contract":      {inputs: inputs{"contract": "my errors.json", "packages": "./clean"}, outputs: "exit-code=0\n", file: "summary.md", fileContent: "No answer has changed."},
		"changed contract": {
			inputs: inputs{"contract": "my errors.json", "packages": "./clean", "args": "-retry=false -tags strict", "output": "findings"}, exitCode: 1, outputs: "exit-code=1\n",
			log: "+ ANY /strict  404", file: "summary.md", fileContent: "| new | `ANY /strict` | `404: …` | `clean/strict.go:7` |",
		},
		"no contract":   {inputs: inputs{"contract": "missing.json", "fail-on-findings": "false"}, exitCode: 2, outputs: "exit-code=2\n", log: "missing.json: cannot be read"},
		"not a boolean": {inputs: inputs{"fail-on-findings": "no"}, exitCode: 2, log: "true or false"},
	} {
		t.Run(name, func(t *testing.T) {
			s := in(t, moduleWith(t, files{"a/a.go": flattening("a", ""), "clean/clean.go": "package clean\n"}))
			snapshot(t, moduleWith(t, files{"n.go": flattening("n", "")})).writeTo(t, filepath.Join(s.dir, "nested"))
			if baseline := c.inputs["baseline"]; baseline != "" {
				s.run(0, statuslint(t), "-write-baseline", baseline)
			}
			files{
				"clean/strict.go": "//go:build strict\n\npackage clean\n\nimport \"net/http\"\n\nfunc Route() { http.Handle(\"/strict\", http.NotFoundHandler()) }\n",
				"my errors.json":  `{"x-statuslint-version": 1, "paths": {}}`,
			}.writeTo(t, s.dir)
			out, outputs := s.runStep(a, 1, runnerTemp, c.inputs)
			equal(t, "exit code", out.exitCode, c.exitCode)
			equal(t, "outputs", outputs, c.outputs)
			contains(t, "the log", out.stdout+out.stderr, c.log)
			if c.inputs["summary"] == "false" {
				equal(t, "the summary", snapshot(t, s.dir)["summary.md"], "")
			}
			if c.file != "" {
				contains(t, c.file, read(t, s.dir, c.file), c.fileContent)
			}
		})
	}
}

func TestPreCommitHooks(t *testing.T) {
	var hooks []struct{ ID, Entry, Files string }
	must(t, yaml.Unmarshal([]byte(read(t, checkout, ".pre-commit-hooks.yaml")), &hooks))
	exitCodes := map[string]int{}
	for _, hook := range hooks {
		for file, want := range map[string]bool{"a/a.go": true, "go.mod": true, "api/.statuslint.yaml": true, "logo.mod": false, "README.md": false} {
			equal(t, hook.ID+" runs for "+file, regexp.MustCompile(hook.Files).MatchString(file), want)
		}
		command := strings.Fields(hook.Entry)
		command[0] = filepath.Join(filepath.Dir(statuslint(t)), command[0])
		exitCodes[hook.ID] = in(t, moduleWith(t, files{"a/a.go": flattening("a", "")})).try(command...).exitCode
	}
	equal(t, "exit codes", exitCodes, map[string]int{"statuslint": 1, "statuslint-fix": 0})
}

// recipes returns the YAML blocks of a page of docs that have the given key at their top.
func recipes(t *testing.T, page, key string) []string {
	t.Helper()
	var blocks []string
	for _, block := range codeBlocks(t, "docs/"+page, "yaml") {
		if strings.Contains("\n"+block, "\n"+key+":") {
			blocks = append(blocks, block)
		}
	}
	if len(blocks) == 0 {
		t.Fatalf("no recipe in %s has %s", page, key)
	}
	return blocks
}

func TestWorkflowsPassActionlint(t *testing.T) {
	actionlint := need(t, "STATUSLINT_TEST_ACTIONLINT")
	// As a local action, ours has its inputs checked too.
	repo := files{"action.yml": read(t, checkout, "action.yml")}
	for name, content := range snapshot(t, filepath.Join(checkout, ".github")) {
		repo[".github/"+name] = content
	}
	for i, recipe := range append(recipes(t, "ci.md", "jobs"), recipes(t, "getting-started.md", "jobs")...) {
		repo[fmt.Sprintf(".github/workflows/recipe%d.yml", i+1)] = strings.ReplaceAll(recipe, "your-org/statuslint@main", "./")
	}
	dir := repo.writeTo(t, t.TempDir())
	must(t, os.Mkdir(filepath.Join(dir, ".git"), 0o777))
	in(t, dir).run(0, actionlint)
}

func TestGolangciRecipe(t *testing.T) {
	s := in(t, moduleWith(t, files{
		".golangci.yml":        recipes(t, "ci.md", "linters")[0],
		"a/a.go":               flattening("a", ""),
		"internal/legacy/b.go": flattening("b", ""),
	}))
	equal(t, "findings", s.golangciFindings(), s.commandFindings("./a"))
}

func TestGolangciFollowsOverrides(t *testing.T) {
	s := in(t, moduleWith(t, files{
		".golangci.yml": `
version: "2"
linters:
  default: none
  enable: [statuslint]
  settings:
    custom:
      statuslint:
        type: module
        settings:
          overrides:
            - {paths: [soft], checks: {wrapverb: warn}}
            - {paths: [quiet], checks: {wrapverb: false}}
`,
		"hard/a.go": flattening("a", ""), "soft/a.go": flattening("a", ""), "quiet/a.go": flattening("a", ""),
	}))
	want := s.commandFindings("./hard", "./soft")
	want[1] = strings.Replace(want[1], "wrapverb: ", "wrapverb: warning: ", 1)
	equal(t, "findings", s.golangciFindings(), want)
}
