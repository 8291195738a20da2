// Package oracle_test runs generated programs on the real Genkit, and compares what clients get with what statuslint predicts.
package oracle_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/analyzers/wrapverb"
	"github.com/statuslint/statuslint/internal/endpoints"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/fix"
	"github.com/statuslint/statuslint/internal/flows"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

var seed = flag.Uint64("seed", 1, "seed of the programs")

// An answer is what a client got.
type answer struct {
	Flow, Body  string
	Input, Code int
}

func TestEveryAnswerIsPredicted(t *testing.T) {
	count := 200
	if linttest.IsSlow() {
		count = 2000
	}
	config, sources := write(t, count)
	config.WithSources = true
	result, answers := linttest.Run(t, config), run(t, config.Dir)
	t.Run("contract", func(t *testing.T) { compareContract(t, result, answers, sources) })
	t.Run("flows", func(t *testing.T) { compareFlows(t, result, answers, sources) })
}

func compareContract(t *testing.T, result *load.Result, answers map[string][]answer, sources map[string]string) {
	lists, limits := endpoints.NewProgram(result.Sources(), nil).Endpoints(result.Genkit)
	all := lists[0]
	var exact, unmet, vague int
	for _, e := range all {
		name, replies := strings.TrimPrefix(e.Path, "/"), e.Replies()
		for _, a := range answers[name] {
			if a.Code != http.StatusOK && !slices.ContainsFunc(replies, a.is) {
				t.Errorf("%+v is not among %+v in\n%s", a, replies, sources[name])
			}
		}
		if slices.ContainsFunc(replies, func(r endpoints.Reply) bool { return r.Default != "" }) {
			vague++
		}
		e.Answers = slices.DeleteFunc(e.Answers, func(a endpoints.Answer) bool { return a.Code < http.StatusBadRequest || a.IsGenkits })
		for _, r := range e.Replies() {
			if exact++; !slices.ContainsFunc(answers[name], func(a answer) bool { return a.is(r) }) {
				unmet++
			}
		}
	}
	t.Logf("%d of %d predicted answers never occur, and %d programs have a default", unmet, exact, vague)
	if len(all) != len(answers) || len(limits) > 0 || unmet > exact/5 || vague > len(all)/10 {
		t.Errorf("the %d endpoints say too little of %d programs; limits: %v", len(all), len(answers), limits)
	}
}

func (a answer) is(r endpoints.Reply) bool {
	start, _, hasHole := strings.Cut(r.Message, endpoints.Hole)
	return r.Default != "" || a.Code == r.Code && (a.Body == r.Message || hasHole && strings.HasPrefix(a.Body, start))
}

func compareFlows(t *testing.T, result *load.Result, answers map[string][]answer, sources map[string]string) {
	count := len(answers)
	var exact, unmet, vague int
	ran := endpoints.NewProgram(result.Sources(), nil).FlowAnswers(result.Genkit)
	for _, flow := range flows.Of(result.Program(), result.Packages[0].Path) {
		flow = flow.Feasible(ran[flow.Name])
		for _, a := range answers[flow.Name] {
			if a.Code != http.StatusOK && !slices.ContainsFunc(flow.Failures, a.fits) {
				t.Errorf("%+v is not among %+v in\n%s", a, flow.Failures, sources[flow.Name])
			}
		}
		if slices.ContainsFunc(flow.Failures, isVague) {
			vague++
		}
		for _, f := range distinct(flow.Failures) {
			if exact++; !slices.ContainsFunc(answers[flow.Name], func(a answer) bool { return a.fits(f) }) {
				unmet++
			}
		}
		delete(answers, flow.Name)
	}
	t.Logf("%d programs: %d of %d predicted answers never occur, and %d programs have an error that is not followed", count, unmet, exact, vague)
	// To predict everything would be no feat.
	if len(answers) > 0 || unmet > exact/8 || vague > count/4 {
		t.Errorf("the predictions say too little, and %d flows have none", len(answers))
	}
}

// A safe fix may give a client the status that was dropped, and nothing else.
func TestSafeFixesOnlyRestore(t *testing.T) {
	config, sources := write(t, 1000) // few programs have a safe fix
	before, restored := run(t, config.Dir), 0
	linttest.Apply(t, fix.Options{Load: config})
	for flow, answers := range run(t, config.Dir) {
		for i, after := range answers {
			switch was := before[flow][i]; {
			case after == was:
			case was.Code == http.StatusInternalServerError && after.Code != http.StatusOK:
				restored++
			default:
				t.Errorf("%+v became %+v in\n%s", was, after, sources[flow])
			}
		}
	}
	if t.Logf("%d answers are restored", restored); restored == 0 {
		t.Error("no fix has changed an answer")
	}
}

// The unsafe fixes may change any failure. They must keep each success, and end their findings without bringing others.
func TestUnsafeFixesKeepTheSuccesses(t *testing.T) {
	config, sources := write(t, 300)
	before, unmended := run(t, config.Dir), map[string]int{}
	for _, f := range linttest.Run(t, config).Findings() {
		if f.Fix == nil {
			unmended[f.Scope+" "+f.Check]++
		}
	}
	for _, f := range linttest.Apply(t, fix.Options{Load: config, Unsafe: true}).Findings() {
		if unmended[f.Scope+" "+f.Check]--; unmended[f.Scope+" "+f.Check] < 0 {
			t.Errorf("%s has a finding after the fixes: %s", f.Scope, f.Message)
		}
	}
	changed := 0
	for flow, answers := range run(t, config.Dir) {
		for i, after := range answers {
			if was := before[flow][i]; after != was && was.Code == http.StatusOK {
				t.Errorf("%+v became %+v in\n%s", was, after, sources[flow])
			} else if after != was {
				changed++
			}
		}
	}
	if t.Logf("%d failures are changed", changed); changed == 0 {
		t.Error("no fix has changed an answer")
	}
}

func isVague(f flows.Failure) bool { return f.Status == "" }

// distinct lists the exact predictions that a client could tell apart.
func distinct(failures []flows.Failure) (all []flows.Failure) {
	for _, f := range failures {
		if !isVague(f) && !slices.ContainsFunc(all, func(g flows.Failure) bool { return g.HTTPCode == f.HTTPCode && bodyOf(g) == bodyOf(f) }) {
			all = append(all, f)
		}
	}
	return all
}

func bodyOf(f flows.Failure) string {
	if f.Public {
		return f.Format
	}
	s, _ := codes.ParseStatus(f.Status)
	return s.Label()
}

func (a answer) fits(f flows.Failure) bool {
	if !isVague(f) {
		return a.Code == f.HTTPCode && a.Body == bodyOf(f)
	}
	for s := codes.Cancelled; s < codes.StatusCount; s++ {
		if s.HTTPCode() == a.Code && !slices.Contains(f.Handled, s.String()) {
			return true
		}
	}
	return false
}

// write generates a command with some programs, and returns the source of each.
func write(t *testing.T, count int) (config load.Config, sources map[string]string) {
	t.Helper()
	config = linttest.Case{Module: "example", Patterns: []string{"./generated"}, Analyzer: wrapverb.Analyzer}.Copy(t)
	config.Analyzers, sources = analyzers.All(), map[string]string{}
	g := &generator{Rand: rand.New(rand.NewPCG(*seed, 0))}
	var declarations, main strings.Builder
	for i := range count {
		name := fmt.Sprint("p", i)
		source, serving := g.program(name)
		sources[name] = source + serving
		fmt.Fprintf(&declarations, "%sfunc serve%s(g *genkit.Genkit) { %s }\n", source, name, serving)
		fmt.Fprintf(&main, "serve%s(g)\n", name)
	}
	linttest.Write(t, filepath.Join(config.Dir, "generated", "main.go"), fmt.Sprintf(command, inputs, &declarations, &main))
	return config, sources
}

// run returns the answers of each flow.
func run(t *testing.T, dir string) map[string][]answer {
	t.Helper()
	answers := map[string][]answer{}
	for decoder := json.NewDecoder(strings.NewReader(linttest.Go(t, dir, "run", "./generated"))); decoder.More(); {
		var a answer
		if err := decoder.Decode(&a); err != nil {
			t.Fatal(err)
		}
		answers[a.Flow] = append(answers[a.Flow], a)
	}
	return answers
}
