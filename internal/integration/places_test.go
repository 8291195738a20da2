package integration

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

func TestAHelperHasItsMistakeWithItsCalls(t *testing.T) {
	config := load.Config{Dir: linttest.ModuleDir(t, "places"), Patterns: []string{"./..."}, Analyzers: analyzers.All(), CacheDir: linttest.CacheDir()}
	for _, f := range linttest.Expect(t, linttest.Run(t, config)) {
		for _, call := range f.Calls {
			if !strings.Contains(fmt.Sprint(f.Related), fmt.Sprint(call.Span.File, " ", call.Span.Line, " ")) {
				t.Errorf("the path of %q lacks the call at %v", f.Message, call.Span)
			}
		}
		if f.Fix == nil {
			t.Errorf("%q has no fix", f.Message)
		}
	}
}

func TestEveryDriverReportsAHelperOnce(t *testing.T) {
	s := in(t, copyOf(t, "places"))
	want := places(s.commandFindings())
	equal(t, "findings", len(want), 6)
	for driver, findings := range s.findingsOfEveryDriver() {
		equal(t, "places in "+driver, places(findings), want)
	}
}

func TestAHelpersFindingComesWithItsPackageOrACallers(t *testing.T) {
	s := in(t, copyOf(t, "places"))
	for _, pattern := range []string{"./web", "./orders"} {
		contains(t, "findings of "+pattern, strings.Join(s.commandFindings(pattern), "\n"), "web/web.go:8:2: leak")
	}
	before := read(t, s.dir, "web/web.go")
	s.try(statuslint(t), "-fix", "-unsafe", "./orders")
	equal(t, "a package that is not named", read(t, s.dir, "web/web.go"), before)
}

// calls matches the lines that had a finding while it stood at the calls.
var calls = regexp.MustCompile("(?m)// want `(call: )?\\^(web|again\\.Once|again\\.Thrice|this HTTP).*$")

func TestDirectivesAtTheCallsSilenceAHelper(t *testing.T) {
	s := in(t, copyOf(t, "places"))
	checks := map[string]string{"web": "leak", "again.Once": "wrapverb", "again.Thrice": "retry", "this HTTP": "unclassified"}
	for _, name := range []string{"main.go", "orders/orders.go"} {
		files{name: calls.ReplaceAllStringFunc(read(t, s.dir, name), func(want string) string {
			return "//statuslint:ignore " + checks[calls.FindStringSubmatch(want)[2]] + " it is known"
		})}.writeTo(t, s.dir)
	}
	for driver, findings := range s.findingsOfEveryDriver() {
		equal(t, "findings of "+driver, findings, nil)
	}

	// The fix would change the call that is still silenced.
	s.replace("main.go", "web.Fail(w, err) //statuslint:ignore leak it is known", "web.Fail(w, err)")
	equal(t, "findings", places(s.commandFindings("-fix", "-unsafe")), []string{"web/web.go:8:2: leak"})

	s.replace("web/web.go", "// want `^this sends the non-public text`", "//statuslint:ignore leak it is known")
	for driver, findings := range s.findingsOfEveryDriver() {
		equal(t, "findings of "+driver+" with a directive in the helper", findings, nil)
	}
}

// The baseline was written by fe410dc.
func TestABaselineOfTheCallsSilencesAHelper(t *testing.T) {
	s := in(t, copyOf(t, "places"))
	wantClean := func(when string) {
		t.Helper()
		if out := s.run(0, statuslint(t), "-baseline", "baseline.json"); strings.Contains(out.stderr, "stale") {
			t.Errorf("%s: %s", when, out.stderr)
		}
	}
	wantClean("as it is")
	s.replace("main.go", `"A dish"`, `"A dish for two"`)
	wantClean("after an edit in a closure")

	s.replace("main.go", "orders.Take(g, w, r)", "orders.Take(g, w, r); if _, failure := genkit.Generate(r.Context(), g); failure != nil { web.Fail(w, failure) }")
	equal(t, "findings after a further call", places(s.commandFindings("-baseline", "baseline.json")), []string{"web/web.go:8:2: leak"})
	s.run(0, statuslint(t), "-write-baseline", "baseline.json")
	wantClean("once it is written again")
}

func TestSettingsOfTheCallsHoldForAHelper(t *testing.T) {
	s := in(t, copyOf(t, "places"))
	for excluded, want := range map[string][]string{
		"[web]":             {"main.go:38:4: leak", "orders/orders.go:20:3: leak", "orders/orders.go:21:3: leak", "orders/orders.go:22:3: leak"},
		"[main.go, orders]": nil,
	} {
		files{".statuslint.yaml": "exclude: " + excluded + "\n"}.writeTo(t, s.dir)
		equal(t, "findings without "+excluded, places(s.commandFindings("-leak")), want)
	}
}
