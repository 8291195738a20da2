package integration

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/linttest"
)

func TestLayeredFlowsReportIsWhatClientsGet(t *testing.T) {
	dir := copyOf(t, "layered")
	if report := in(t, dir).run(0, statuslint(t), "flows").stdout; strings.Contains(report, "could not be followed") {
		t.Errorf("the report has a gap:\n%s", report)
	}
	compareFlows(t, dir, 3, ".")
}

func TestFlowsFollowAChangeBehindAPort(t *testing.T) {
	s := in(t, copyOf(t, "layered"))
	contains(t, "the report", s.run(0, statuslint(t), "flows", ".").stdout, "404   NOT_FOUND")
	s.replace("memory/memory.go", "status.ErrNotFound", "status.ErrUnavailable")
	report := s.run(0, statuslint(t), "flows", ".").stdout
	contains(t, "the report", report, "503   UNAVAILABLE")
	equal(t, "mentions of NOT_FOUND", strings.Count(report, "NOT_FOUND"), 0)
}

func TestOnePackageGetsTheFindingsOfAll(t *testing.T) {
	s := in(t, copyOf(t, "layered"))
	all := s.commandFindings("./...")
	for _, pkg := range []string{"service", "llm", "web", "guarded"} {
		want := slices.DeleteFunc(slices.Clone(all), func(f string) bool { return !strings.HasPrefix(f, pkg+"/") })
		equal(t, "findings of "+pkg, strings.Join(s.commandFindings("./"+pkg), "\n"), strings.Join(want, "\n"))
	}
	equal(t, "notes on a package that does not import Genkit", s.run(1, statuslint(t), "./service").stderr, "")
}

func TestLatentFindingsAreCountedAndDoNotGate(t *testing.T) {
	s := in(t, copyOf(t, "layered"))
	command := []string{statuslint(t), "./cmd/report"}
	out := s.run(0, command...)
	equal(t, "output", out.stdout, "")
	equal(t, "notes", out.stderr, "statuslint: 2 latent findings harm nobody in this program yet; see with -latent\n")
	equal(t, "marked findings", strings.Count(s.run(1, append(command, "-latent", "-format=json")...).stdout, `"latent": true`), 2)

	files{".statuslint.yaml": "latent: true\n"}.writeTo(t, s.dir)
	contains(t, "output", s.run(1, command...).stdout, `: latent: flow "count"`)
	s.run(0, append(command, "-latent=false")...)

	// An entry or a directive for a latent finding still has something to hide.
	s.run(0, append(command, "-write-baseline=baseline.json")...)
	must(t, os.Remove(s.dir+"/.statuslint.yaml"))
	equal(t, "mentions of stale entries", strings.Count(s.run(0, append(command, "-baseline=baseline.json")...).stderr, "stale"), 0)
	s.replace("cmd/report/main.go", `errors.New("no shelf")`, `errors.New("no shelf") //statuslint:ignore unclassified nothing serves it`)
	contains(t, "notes", s.run(0, command...).stderr, "1 latent finding harms")
}

func TestDirectiveThatNeedsTheWiringIsStaleInNoDriver(t *testing.T) {
	s := in(t, copyOf(t, "layered"))
	s.replace("service/service.go", `fmt.Errorf("lend: %v", err)`, `fmt.Errorf("lend: %v", err) //statuslint:ignore wrapverb members must not learn what we own`)
	for driver, findings := range s.findingsOfEveryDriver() {
		if slices.ContainsFunc(findings, func(f string) bool { return strings.HasPrefix(f, "service/service.go:64:") }) {
			t.Errorf("%s reports the silenced line:\n%s", driver, strings.Join(findings, "\n"))
		}
	}
}

// findingsOfEveryDriver leaves golangci-lint out if its tests are off.
func (s shell) findingsOfEveryDriver() map[string][]string {
	all := map[string][]string{"the command": s.commandFindings("-latent"), "go vet": s.vetFindings("./...")}
	if os.Getenv("STATUSLINT_TEST_GOLANGCI") != "" {
		s.configure("{}")
		all["golangci-lint"] = s.golangciFindings()
	}
	return all
}

// replace edits a file, which must hold the old text.
func (s shell) replace(name, old, changed string) {
	s.Helper()
	content := read(s.T, s.dir, name)
	contains(s.T, name, content, old)
	files{name: strings.Replace(content, old, changed, 1)}.writeTo(s.T, s.dir)
}

// A toggle is an edit that can be undone. The first ones change only main.
type toggle struct{ file, from, to string }

var toggles = []toggle{
	{"main.go", `guarded.Logged[port.Book](memory.Books{"1": {ID: "1", Title: "Emma"}})`, "guarded.Logged[port.Book](blank[port.Book]{})"},
	{"main.go", "Writer: llm.New(g, books)", "Writer: mute{llm.New(g, books)}"},
	{"main.go", "guarded.Logged[port.Member](memory.Members{Offline: offline})", "strict{memory.Members{Offline: offline}}"},
	{"main.go", `genkit.DefineFlow(g, "add", library.Add)`, "_ = library.Add"},
	{"memory/memory.go", `status.PublicErrorf(status.ErrNotFound, "no book %q", id)`, `errors.New("no book" + id)`},
	{"guarded/guarded.go", `"get %s: %w"`, `"get %s: %v"`},
	{"service/service.go", `"lend: %v"`, `"lend: %w"`},
	{"service/service.go", "type Service struct", "\n\ntype  Service struct"},
}

const otherAdapters = `package main

import (
	"context"
	"io"

	"example.com/library/llm"
	"example.com/library/memory"
	"example.com/library/port"
	"github.com/firebase/genkit/go/core/status"
)

type blank[T any] struct{}

func (blank[T]) Get(context.Context, string) (value T, err error) { return value, io.EOF }
func (blank[T]) Put(context.Context, string, T) error             { return io.EOF }

type mute struct{ *llm.Writer }

func (mute) Blurb(context.Context, string) (string, error) { return "", io.EOF }

type strict struct{ memory.Members }

func (strict) Get(context.Context, string) (port.Member, error) { return port.Member{}, status.ErrUnauthenticated }
`

// TestNoCacheGivesAStaleAnswer edits at random, and compares each driver, with its cache, to the command with none.
func TestNoCacheGivesAStaleAnswer(t *testing.T) {
	linttest.Slow(t)
	s := in(t, copyOf(t, "layered"))
	files{"adapters.go": otherAdapters}.writeTo(t, s.dir)
	edits, random := slices.Clone(toggles), rand.New(rand.NewPCG(1, 2))
	order := append(random.Perm(len(edits)), random.Perm(len(edits))[:4]...)
	distinct := map[string]bool{}
	for _, i := range order {
		e := &edits[i]
		s.replace(e.file, e.from, e.to)
		e.from, e.to = e.to, e.from
		want := s.with("STATUSLINT_CACHE=" + t.TempDir()).commandFindings("-latent")
		distinct[strings.Join(want, "\n")] = true
		for driver, got := range s.findingsOfEveryDriver() {
			what := fmt.Sprintf("findings of %s after writing %q", driver, e.from)
			if driver == "the command" {
				equal(t, what, got, want)
			} else {
				equal(t, what, places(got), places(want))
			}
		}
	}
	if len(distinct) < len(toggles) {
		t.Errorf("%d edits gave only %d different results", len(order), len(distinct))
	}
}

func TestWiringFindingsAreInTheCheckoutThatIsLinted(t *testing.T) {
	linttest.Slow(t)
	first, second := in(t, copyOf(t, "layered")), in(t, copyOf(t, "layered"))
	want := first.findingsOfEveryDriver()
	must(t, os.RemoveAll(first.dir))
	second.replace("main.go", "\nfunc main() {", "\nfunc main() { // only this package differs")
	equal(t, "findings", second.findingsOfEveryDriver(), want)
}
