package integration

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers/leak"
	"github.com/statuslint/statuslint/analyzers/reclassify"
	"github.com/statuslint/statuslint/analyzers/unclassified"
	"github.com/statuslint/statuslint/analyzers/wrapverb"
	"github.com/statuslint/statuslint/internal/linttest"
)

// TestWebFindings lints each package with the checks that it has fixtures for.
func TestWebFindings(t *testing.T) {
	linttest.Slow(t)
	for pattern, others := range map[string][]*analysis.Analyzer{
		"./frameworks": {reclassify.Analyzer}, "./hooked": nil, "./flows": {reclassify.Analyzer, wrapverb.Analyzer},
		"./senders/...": nil, "./exposed": nil, "./causes": {wrapverb.Analyzer, unclassified.Analyzer},
	} {
		config := linttest.Case{Module: "web", Patterns: []string{pattern}, Analyzer: leak.Analyzer}.Config(t)
		config.Analyzers = slices.Concat(config.Analyzers, others)
		linttest.Expect(t, linttest.Run(t, config))
	}
}

// TestWebClientsGetWhatFindingsSay runs each handler on the real framework.
func TestWebClientsGetWhatFindingsSay(t *testing.T) {
	linttest.Slow(t)
	in(t, linttest.ModuleDir(t, "web")).run(0, "go", "test", "./frameworks", "./senders", "./exposed", "./causes")
}

// TestNewerStandardLibrary lints and runs a program with the packages that came with Go 1.27.
func TestNewerStandardLibrary(t *testing.T) {
	const program = `package main

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"net/http"
	"net/http/httptest"
	"time"
	"uuid"

	"github.com/firebase/genkit/go/core/status"
)

func cook() error { return status.Errorf(status.ErrUnavailable, "private") }

func answer(w http.ResponseWriter) {
	json.MarshalWrite(w, cook().Error())                       // reported
	json.MarshalEncode(jsontext.NewEncoder(w), cook().Error()) // reported
	json.MarshalWrite(w, "sorry")
}

func order(url string) {
	fixed := uuid.New().String()
	for range 3 {
		req, _ := http.NewRequest("POST", url, nil)
		req.Header.Set("Idempotency-Key", fixed)
		req.Header.Set("Idempotency-Key", uuid.New().String()) // reported
		if resp, err := http.DefaultClient.Do(req); err == nil && resp.StatusCode < 500 {
			return
		}
		time.Sleep(time.Second)
	}
}

func main() {
	w := httptest.NewRecorder()
	answer(w)
	fmt.Print(w.Body)
}
`
	sh := underNewerGo(t, moduleWith(t, files{"main.go": program}))
	sh.run(0, "go", "mod", "edit", "-go=1.27.0")
	equal(t, "the private texts that are sent", strings.Count(sh.run(0, "go", "run", ".").stdout, "private"), 2)
	findings := sh.run(1, statuslint(t), ".").stdout
	for i, line := range strings.Split(program, "\n") {
		equal(t, line, strings.Contains(findings, "main.go:"+strconv.Itoa(i+1)+":"), strings.HasSuffix(line, "// reported"))
	}
}

// TestBoundaryMessagesTellTheTruth shows on real Genkit the costs that the findings in testdata/web/flows claim, and what the fixes mend.
func TestBoundaryMessagesTellTheTruth(t *testing.T) {
	linttest.Slow(t)
	dir := copyOf(t, "web")
	flows := filepath.Join(dir, "flows")
	before := observe(t, flows)
	in(t, flows).run(1, statuslint(t), "-fix", "-unsafe", ".")
	after := observe(t, flows)
	for _, c := range []struct{ observation, before, after string }{
		{"sealed", "500, private false", "404, private false"},
		{"guarded", "500, private false", "404, private false"},
		{"ended", "500, private false", "499, private false"},
		{"interrupt", "fails true, pauses false", "fails false, pauses true"},
		{"key", "in the error true, in its Err false", "in the error false, in its Err false"},
		// These have no fix.
		{"result", "200, private true", ""},
		{"chunk?stream=true", "200, private true", ""},
		{"template", "200, private true", ""},
		{"stack", "500, private true", ""},
	} {
		equal(t, c.observation, before[c.observation], c.before)
		equal(t, c.observation+" after the fixes", after[c.observation], cmp.Or(c.after, c.before))
	}
}

// TestNewErrorWrapsOnlyWhereItCan lints one program on a Genkit whose GenkitError has Unwrap, and on one whose has none.
func TestNewErrorWrapsOnlyWhereItCan(t *testing.T) {
	linttest.Slow(t)
	const program = `package main

import (
	"errors"
	"fmt"

	"github.com/firebase/genkit/go/core"
)

func main() {
	first, last := core.NewError(core.NOT_FOUND, "first"), core.NewError(core.NOT_FOUND, "last")
	fmt.Print(errors.Is(core.NewError(core.NOT_FOUND, "%v, %v", first, last), last))
}
`
	for version, wraps := range map[string]bool{"v1.4.0": false, "v1.11.0": true} {
		sh := in(t, files{"go.mod": "module example.com/wraps\n", "main.go": program}.writeTo(t, t.TempDir()))
		sh.useGenkit(version)
		equal(t, version+" wraps", sh.run(0, "go", "run", ".").stdout, strconv.FormatBool(wraps))
		equal(t, version+" is said to wrap", strings.Contains(sh.try(statuslint(t), ".").stdout, "the one that is wrapped"), wraps)
	}
}
