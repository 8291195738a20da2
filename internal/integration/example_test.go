package integration

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// observe serves the example through genkit.Handler, drives it into each failure, and returns what happened.
func observe(t *testing.T, dir string) map[string]string {
	return observations(in(t, dir).run(0, "go", "test", "-v", ".").stdout)
}

// observations reads the lines "observed name: value".
func observations(output string) map[string]string {
	observed := map[string]string{}
	for _, m := range regexp.MustCompile(`observed ([^:]+): (.*)`).FindAllStringSubmatch(output, -1) {
		observed[m[1]] = strings.TrimSpace(m[2])
	}
	return observed
}

// TestMessagesTellTheTruth compares what each finding claims with what real
// Genkit does, before the fixes and after them.
func TestMessagesTellTheTruth(t *testing.T) {
	dir := copyOf(t, "example")
	findings := strings.Split(strings.TrimSpace(in(t, dir).run(1, statuslint(t), "./...").stdout), "\n")
	before := observe(t, dir)
	in(t, dir).run(0, statuslint(t), "-fix", "-unsafe", "./...")
	after := observe(t, dir)

	claims := []struct{ check, claim, observation, before, after string }{
		{"wrapverb", "clients get 500 instead of 404", "describe unknown dish", "500 internal", `404 we do not serve "pizza"`},
		{"reclassify", "clients get 500 instead of 400", "order too much", "500 internal", "400 failed precondition"},
		{"unclassified", `clients get 500 "internal" instead of 400`, "order nothing", "500 internal", "400 invalid argument"},
		{"unclassified", "Retry repeats a 400", "calls of Retry after a 400", "4", "1"},
		{"unclassified", "Fallback ignores a 429", "Fallback helps after a 429", "false", "true"},
		{"sentinel", "no error that status.Errorf made from it", "pair unknown dish", "404", `200 {"result":"the house wine"}`},
		{"msgmatch", "breaks silently", "stock of unknown dish", "400", "404"},
		{"dropped", "passes for a whole one", "special after a 429", `200 {"result":""}`, "429"},
		{"outcome", "this panics", "pair with no answer", "runtime error: invalid memory address", "500 internal"},
		{"retry", "again after INVALID_ARGUMENT", "calls of our loop after a 400", "3", "1"},
		{"fatal", "can end the server", "the server after an unknown zone", "exit status 1", "<nil>"},
		{"leak", "clients read internal details", "stock sold out", "400 table stock has 0 of Tarte Tatin", "400 failed precondition"},
	}
	for _, c := range claims {
		if !slices.ContainsFunc(findings, func(f string) bool { return strings.Contains(f, c.claim) && strings.HasSuffix(f, "("+c.check+")") }) {
			t.Errorf("no finding of %s says %q", c.check, c.claim)
		}
		if !strings.HasPrefix(before[c.observation], c.before) || !strings.HasPrefix(after[c.observation], c.after) {
			t.Errorf("%s: got %q and then %q, want %q and then %q", c.observation, before[c.observation], after[c.observation], c.before, c.after)
		}
	}
}

// TestFlowsReportIsWhatClientsGet checks both ways: each answer is in the
// report, and each line of the report is an answer that a client got.
func TestFlowsReportIsWhatClientsGet(t *testing.T) {
	dir := copyOf(t, "example")
	compareFlows(t, dir, 4)
	in(t, dir).run(0, statuslint(t), "-fix", "-unsafe", "./...")
	compareFlows(t, dir, 4)
}

func compareFlows(t *testing.T, dir string, flows int, patterns ...string) {
	var contract struct {
		Flows []struct {
			Name   string
			Errors []struct {
				Kind, Status, Message string
				HTTPCode              int `json:"http_code"`
				Public                bool
			}
		}
	}
	must(t, json.Unmarshal([]byte(in(t, dir).run(0, append([]string{statuslint(t), "flows", "-format=json"}, patterns...)...).stdout), &contract))
	equal(t, "flows", len(contract.Flows), flows)
	observed := observe(t, dir)
	for _, flow := range contract.Flows {
		answers := map[string]string{}
		for name, answer := range observed {
			if strings.HasPrefix(name, flow.Name+" ") && regexp.MustCompile(`^[45]\d\d `).MatchString(answer) {
				answers[name] = answer
			}
		}
		explained := map[string]bool{}
		for _, e := range flow.Errors {
			body := strings.ToLower(strings.ReplaceAll(e.Status, "_", " "))
			if e.Public {
				body, _, _ = strings.Cut(e.Message, "%")
			}
			met := false
			for name, answer := range answers {
				// The provider's refusal and its rate limit are the failures that the flow's own code does not decide.
				if byProvider := strings.HasSuffix(name, " refused") || strings.HasSuffix(name, " 429"); byProvider == (e.Kind == "run_time") &&
					(byProvider || strings.HasPrefix(answer, fmt.Sprint(e.HTTPCode, " ", body))) {
					met, explained[name] = true, true
				}
			}
			if !met {
				t.Errorf("%s: no client got %+v", flow.Name, e)
			}
		}
		for name, answer := range answers {
			if !explained[name] {
				t.Errorf("%s: the report lacks %q", name, answer)
			}
		}
	}
}
