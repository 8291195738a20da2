package analyzers_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/analyzers/unclassified"
	"github.com/statuslint/statuslint/analyzers/wrapverb"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/linttest"
)

// A trail is code that gets a flow, or its error err, to the function end. Declarations follow a blank line.
type trail = string

// followed are the trails that the analysis sees to their end.
var followed = map[string]trail{
	"direct":       `end(err)`,
	"wrapped":      `end(fmt.Errorf("run: %w", err))`,
	"retold":       `end(errors.New("run: " + err.Error()))`,
	"joined":       `end(errors.Join(err, os.ErrClosed))`,
	"spread":       "second(flow.Run(ctx, name))\n\nfunc second(_ string, err error) { end(err) }",
	"variadic":     "all(nil, err)\n\nfunc all(list ...error) { for _, err := range list { end(err) } }",
	"methodValue":  `run := flow.Run; _, err = run(ctx, name); end(err)`,
	"mapOfFuncs":   `m := map[string]func(context.Context, string) (string, error){"a": flow.Run}; _, err = m[name](ctx, name); end(err)`,
	"filledMap":    `m := make(map[string]error); m[name] = err; end(m["a"])`,
	"channel":      `c := make(chan error, 1); go func() { c <- err }(); end(<-c)`,
	"any":          `var boxed any = err; end(boxed.(error))`,
	"typeSwitch":   `switch e := any(err).(type) { case string: case error: end(e) }`,
	"field":        "b := &box{}; b.err = err; end(b.err)\n\ntype box struct{ err error }",
	"global":       "last = err; end(last)\n\nvar last error",
	"pointerRead":  "read(&err)\n\nfunc read(p *error) { end(*p) }",
	"generic":      "end(same(err))\n\nfunc same[T any](v T) T { return v }",
	"closure":      `report := func(e error) { end(e) }; report(err)`,
	"deferred":     "_ = run(err)\n\nfunc run(e error) (err error) { defer func() { end(err) }(); return e }",
	"loop":         `var last error; for range 2 { end(last); last = err }`,
	"goto":         "var last error\nagain:\n\tend(last); if last == nil { last = err; goto again }",
	"stream":       `for _, err := range flow.Stream(ctx, name) { end(err) }`,
	"listed":       `_, err = genkit.ListFlows(g)[0].RunJSON(ctx, nil, nil); end(err)`,
	"errgroup":     `var group errgroup.Group; group.Go(func() error { return err }); end(group.Wait())`,
	"groupContext": `group, inner := errgroup.WithContext(ctx); group.Go(func() error { return err }); end(context.Cause(inner))`,
	"interface":    "var j job = step{err}; end(j.do())\n\ntype job interface{ do() error }\ntype step struct{ err error }\nfunc (s step) do() error { return s.err }",
	"ownLogger":    "var l logger = sink{}; l.Error(err)\n\ntype logger interface{ Error(error) }\ntype sink struct{}\nfunc (sink) Error(err error) { end(err) }",
	"slogHandler":  `slog.Error("", "err", err); _ = func(a slog.Attr) { end(a.Value.Any().(error)) }`,
	"listMethod":   "var l list; defer l.report(); l = append(l, err)\n\ntype list []error\nfunc (l *list) report() { end((*l)[0]) }",
	"arraySlice":   `var array [1]error; slice := array[:]; array[0] = err; end(slice[0])`,
	"funcType":     "var h http.Handler = handler(func() error { return err }); _ = h\n\ntype handler func() error\nfunc (h handler) ServeHTTP(http.ResponseWriter, *http.Request) { end(h()) }",
	"firstResult":  "failed, _ := pair(err); end(failed)\n\nfunc pair(err error) (error, error) { return err, nil }",
	"middleware":   `genkit.DefineTool(g, "t", "", func(*ai.ToolContext, int) (int, error) { return 0, err }); _ = func(next ai.ToolNext) { _, err := next(ctx, nil); end(err) }`,
	"ownWrapper":   "end(outer{err})\n\ntype outer struct{ cause error }\nfunc (outer) Error() string { return \"\" }\nfunc (o outer) Unwrap() error { return o.cause }",
}

// lost are the trails that it cannot follow, whatever is at their end.
var lost = map[string]trail{
	"pointerWrite":   "var out error; set(&out, err); end(out)\n\nfunc set(p *error, err error) { *p = err }",
	"sharedMap":      "m := map[string]error{}; put(m, err); end(m[name])\n\nfunc put(m map[string]error, err error) { m[\"a\"] = err }",
	"sharedChannel":  "failures <- err; end(<-failures)\n\nvar failures = make(chan error, 1)",
	"callback":       "each(err, end)\n\nfunc each(err error, do func(error)) { do(err) }",
	"methodArgument": "var r reporter; r.Error(err)\n\ntype reporter interface{ Error(error) }",
	"cause":          `inner, cancel := context.WithCancelCause(ctx); cancel(err); end(context.Cause(inner))`,
	"contextValue":   `end(context.WithValue(ctx, "err", err).Value("err").(error))`,
	"panic":          `defer func() { end(recover().(error)) }(); panic(err)`,
	"syncMap":        `var m sync.Map; m.Store(name, flow)`,
	"foreignField":   `_ = &os.PathError{Err: err}`,
	"embedded":       "end(outer{err})\n\ntype outer struct{ error }",
	"iterator":       `flow.Stream(ctx, name)(nil)`,
	"ownInterface":   "var n named = flow; _ = n\n\ntype named interface{ Name() string }",
	"handlerValue":   "mount(genkit.Handler, flow)\n\nfunc mount(serve func(api.Action, ...genkit.HandlerOption) http.HandlerFunc, a api.Action) { http.Handle(\"/\", serve(a)) }",
	"routes":         `for _, route := range exp.AllFlowRoutes(g) { http.Handle(route.Pattern(), route.Handler()) }`,
	"oneRoute":       `_ = exp.FlowRoutes(flow)`,
	"lookedUp":       `_ = genkit.LookupAction(g, name)`,
	"reflection":     "_ = reflect.ValueOf(service{err})\n\ntype service struct{ err error }\nfunc (s service) Greet() error { return s.err }",
	"foreignCaller":  "_, _ = io.ReadAll(source{err})\n\ntype source struct{ err error }\nfunc (s source) Read([]byte) (int, error) { return 0, s.err }",
	"decoder":        "kept = err\n\nvar kept error\ntype input struct{}\nfunc (*input) UnmarshalJSON([]byte) error { return kept }",
}

// ended are the trails that stop short of what they seem to reach.
var ended = map[string]trail{
	"overwritten":  `log.Print(err); err = os.Remove(name); end(err)`,
	"otherResult":  "value, err := pair(err); log.Print(err); end(value.(error))\n\nfunc pair(err error) (any, error) { return os.ErrClosed, err }",
	"otherTest":    `if errors.Is(err, os.ErrClosed) || err == io.EOF { return }`,
	"panicInMain":  `panic(err)`,
	"unseenLogger": "var l logger; l.Error(err)\n\ntype logger interface{ Error(error) }",
	"nameOfFlow":   `log.Print(flow.Name())`,
	"otherProgram": ``,
}

const trailProgram = `package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net/http"
	"os"
	"reflect"
	"sync"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/api"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	"github.com/firebase/genkit/go/genkit/exp"
	"golang.org/x/sync/errgroup"
)

var _ struct { a io.Reader; b *log.Logger; c http.Header; d reflect.Kind; e sync.Once; f api.ActionType; g status.Name; h exp.Route; i errgroup.Group; j fmt.State; k slog.Level; l ai.Role }

func greet(_ context.Context, name string) (string, error) {
	if name == "" {
		return "", errors.New("no name")
	}
	return name, nil
}

func end(err error) { %s }

func main() {
	ctx, name := context.Background(), os.Args[0]
	g := genkit.Init(ctx)
	flow := genkit.DefineFlow(g, "greet", greet)
	_, err := flow.Run(ctx, name)
	_ = err
	%s
}
%s
`

const (
	logs        = "log.Print(err)"
	readsStatus = "log.Print(status.Of(err))"
)

func programOf(t trail, end string) string {
	body, declarations, _ := strings.Cut(t, "\n\n")
	return fmt.Sprintf(trailProgram, end, body, declarations)
}

// lintPrograms lints a module with the files, and returns the findings by the top folder that they are in.
func lintPrograms(t *testing.T, c linttest.Case, files map[string]string) map[string][]finding.Finding {
	t.Helper()
	c.Module = "current"
	config := c.Copy(t)
	for name, content := range files {
		linttest.Write(t, filepath.Join(config.Dir, "programs", name), content)
	}
	config.Patterns = []string{"./programs/..."}
	found := map[string][]finding.Finding{}
	for _, f := range linttest.Run(t, config).Findings() {
		rel, _ := filepath.Rel(filepath.Join(config.Dir, "programs"), f.Span.File)
		program, _, _ := strings.Cut(filepath.ToSlash(rel), "/")
		found[program] = append(found[program], f)
	}
	return found
}

func wantLatent(t *testing.T, files map[string]string, isLatent map[string]bool) {
	t.Helper()
	found := lintPrograms(t, linttest.Case{Analyzer: unclassified.Analyzer}, files)
	for _, name := range slices.Sorted(maps.Keys(isLatent)) {
		if len(found[name]) != 1 || found[name][0].Latent != isLatent[name] {
			t.Errorf("%s: want one finding with Latent %t, got %+v", name, isLatent[name], found[name])
		}
	}
}

func TestOnlyATrailThatIsSeenToItsEndIsLatent(t *testing.T) {
	files, isLatent := map[string]string{}, map[string]bool{}
	add := func(name string, t trail, end string, latent bool) {
		files[name+"/main.go"], isLatent[name] = programOf(t, end), latent
	}
	for name, t := range followed {
		add(name+"Logged", t, logs, true)
		add(name+"Read", t, readsStatus, false)
	}
	for name, t := range lost {
		add(name, t, logs, false)
	}
	for name, t := range ended {
		add(name, t, readsStatus, true)
	}
	wantLatent(t, files, isLatent)
}

func TestFilesOfOtherBuildsAreUnknownReceivers(t *testing.T) {
	const (
		other  = "//go:build other\n\npackage main\n\n"
		keeps  = "last = err\n\nvar last error"
		genkit = "import \"github.com/firebase/genkit/go/genkit\"\n\n"
	)
	wantLatent(t, map[string]string{
		"names/main.go": programOf(keeps, logs), "names/other.go": other + "func init() { answer(last) }",
		"namesNot/main.go": programOf(keeps, logs), "namesNot/other.go": other + "func init() { answer(first) }",
		"lists/main.go": programOf("", logs), "lists/other.go": other + genkit + "func init() { serve(genkit.ListFlows(app)) }",
		"otherBody/main.go": programOf("report(err)", logs), "otherBody/other.go": other + "func report(err error) { answer(err) }",
		"otherBody/this.go": "//go:build !other\n\npackage main\n\nfunc report(error) {}",
		"test/main.go":      programOf(keeps, logs), "test/main_test.go": "package main\n\nfunc init() { panic(last) }",
	}, map[string]bool{"names": false, "namesNot": true, "lists": false, "otherBody": false, "test": true})
}

func TestAPackageOfAnotherBuildIsAnUnknownReceiver(t *testing.T) {
	program := programOf("shared.Last = err", logs)
	for importer, latent := range map[string]bool{"shared.Last": false, "shared.First": true} {
		wantLatent(t, map[string]string{
			"app/main.go":      withShared(program),
			"shared/shared.go": "package shared\n\nvar First, Last error",
			"prod/main.go":     "//go:build prod\n\npackage main\n\nimport \"example.com/current/programs/shared\"\n\nfunc main() { answer(" + importer + ") }",
		}, map[string]bool{"app": latent})
	}
}

func TestAConvertedStructKeepsItsErrors(t *testing.T) {
	const shared = "package shared\n\ntype Reply struct{ Err error }"
	for end, latent := range map[string]bool{logs: true, readsStatus: false} {
		program := programOf("end(shared.Reply(result{err}).Err)\n\ntype result struct{ Err error }", end)
		wantLatent(t, map[string]string{"app/main.go": withShared(program), "shared/shared.go": shared}, map[string]bool{"app": latent})
	}
}

func withShared(program string) string {
	return strings.Replace(program, `"sync"`, "\"sync\"\n\"example.com/current/programs/shared\"", 1)
}

// An error that is made only to be logged is no finding, so what counts as a log must be one.
func TestAFlatteningIsQuietOnlyWhereNothingReadsItsStatus(t *testing.T) {
	const program = `package main

import (
	"fmt"
	"log"

	"github.com/firebase/genkit/go/core/status"
)

var _ *log.Logger

func find() error { return status.Errorf(status.ErrNotFound, "no dish") }

func show(err error) { %s }

func main() { run() }

func run() {
	if err := find(); err != nil {
		%s(fmt.Errorf("menu: %%v", err))
	}
}
`
	const recovers = "defer func() { show(recover().(error)) }(); panic"
	files, counts := map[string]string{}, map[string]int{}
	for name, c := range map[string]struct {
		show, call string
		count      int
	}{
		"printed":         {"fmt.Println(err)", "show", 0},
		"printedInText":   {`log.Print(fmt.Sprint("failed: ", err))`, "show", 0},
		"statusPrinted":   {"fmt.Println(status.Of(err))", "show", 1},
		"panicked":        {"fmt.Println(status.Of(err))", "panic", 0},
		"recoveredToLog":  {"fmt.Println(err)", recovers, 0},
		"recoveredToRead": {"fmt.Println(status.Of(err))", recovers, 1},
		"logger":          {"", "type logger interface{ Error(error) }; var l logger; l.Error", 0},
		"noLogger":        {"", "type reply interface{ Error(error) }; var r reply; r.Error", 1},
	} {
		files[name+"/main.go"], counts[name] = fmt.Sprintf(program, c.show, c.call), c.count
	}
	found := lintPrograms(t, linttest.Case{Analyzer: wrapverb.Analyzer}, files)
	for name, count := range counts {
		if len(found[name]) != count {
			t.Errorf("%s: want %d findings, got %+v", name, count, found[name])
		}
	}
}
