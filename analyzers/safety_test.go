package analyzers_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/analyzers/deprecated"
	"github.com/statuslint/statuslint/analyzers/sentinel"
	"github.com/statuslint/statuslint/analyzers/wrapverb"
	"github.com/statuslint/statuslint/internal/fix"
	"github.com/statuslint/statuslint/internal/linttest"
)

// The bodies of a function that fails, each with a fix.
const (
	flattens = `if err := find(); err != nil { return fmt.Errorf("menu: %v", err) }; return nil`
	public   = `return core.NewPublicError(core.NOT_FOUND, "no dish", nil)`
	old      = `return core.NewError(core.NOT_FOUND, "no dish")`
)

// A receiver returns what it makes of err, which comes from fail. Declarations follow a blank line.
type receiver struct {
	fail, find, body string
	// isSafe is whether the fix is, and so whether the receiver's result stays the same under it.
	isSafe bool
}

const (
	own      = `status.Errorf(status.ErrNotFound, "no dish")`
	ask      = `func ask() error { _, err := genkit.Generate(context.Background(), genkit.Init(context.Background()), ai.WithModelName("no/model")); return err }`
	either   = "func either(set func(*error)) (err error) { defer set(&err); return " + own + " }\n"
	reader   = "type reader interface{ Read([]byte) (int, error) }\ntype own struct{}\nfunc (own) Read([]byte) (int, error) { return 0, aborted }\nfunc read(r reader) error { _, err := r.Read(nil); return err }\n"
	asStatus = "var e *status.Error; errors.As(err, &e); "
)

var receivers = map[string]receiver{
	"wrapText":       {flattens, own, "return err.Error()", true},
	"wrapCompared":   {flattens, own, "return err == io.EOF", true},
	"wrapCancelled":  {flattens, "context.Canceled", `return fmt.Errorf("outer: %w", err).Error()`, true},
	"wrapIs":         {flattens, own, "return errors.Is(err, status.ErrNotFound)", false},
	"wrapBranch":     {flattens, own, "return status.Of(err) == status.NotFound", false},
	"wrapCause":      {flattens, own + ".WithCause(io.EOF)", "return errors.Is(err, io.EOF)", false},
	"wrapUnwrap":     {flattens, own, "return errors.Unwrap(err) == nil", false},
	"wrapType":       {flattens, own, `return fmt.Sprintf("%T", err)`, false},
	"wrapJoin":       {flattens, own, "return shown(errors.Join(err, aborted))", false},
	"wrapTwice":      {flattens, own, `return shown(fmt.Errorf("%w, %w", err, aborted))`, false},
	"wrapJoinField":  {flattens, own, "b := box{err}; return shown(errors.Join(b.err, aborted))\n\ntype box struct{ err error }", false},
	"wrapOwnJoin":    {flattens, own, "return shown(all{[]error{err, aborted}})\n\ntype all struct{ list []error }\nfunc (all) Error() string { return \"\" }\nfunc (a all) Unwrap() []error { return a.list }", false},
	"wrapUnknown":    {flattens, own, "var p atomic.Value; p.Store(err); return errors.Is(p.Load().(error), status.ErrNotFound)", false},
	"wrapProvider":   {flattens, "ask()", "return shown(err)\n\n" + ask, false},
	"wrapRelayed":    {flattens, "ask(&http.Response{StatusCode: 401})", "return shown(err)\n\nfunc ask(r *http.Response) error { if r.StatusCode == 401 { return status.Errorf(status.ErrUnauthenticated, \"bad key\") }; return nil }", false},
	"wrapRelayedVar": {flattens, "ask(&http.Response{StatusCode: 401})", "return shown(err)\n\nfunc ask(r *http.Response) error { if r.StatusCode == 401 { return aborted }; return nil }", false},
	"wrapChanged":    {flattens, "change(401)", "return shown(err)\n\nfunc change(code int) error { e := " + own + "; e.Status = status.FromHTTPCode(code); return e }", false},
	"wrapOwnPointer": {flattens, "either(func(p *error) { *p = aborted })", "return err.Error()\n\n" + either, true},
	"wrapViaPointer": {flattens, "either(func(p *error) { *p = ask() })", "return shown(err)\n\n" + either + ask, false},
	"wrapViaPipe":    {flattens, "either(func(p *error) { r, w := io.Pipe(); w.CloseWithError(ask()); _, *p = io.ReadAll(r) })", "return shown(err)\n\n" + either + ask, false},
	"wrapViaCause":   {flattens, "ended()", "return shown(err)\n\nfunc ended() error { ctx, cancel := context.WithCancelCause(context.Background()); cancel(ask()); return context.Cause(ctx) }\n" + ask, false},
	"wrapViaField":   {flattens, "work()", "return shown(err)\n\ntype job struct{ err error }\nfunc (j *job) do() { j.err = ask() }\nfunc work() error { j := &job{aborted}; j.do(); return j.err }\n" + ask, false},
	"wrapBesideLoss": {flattens, own, "var p atomic.Value; p.Store(ask()); return err.Error()\n\n" + ask, true},
	"wrapOwnReader":  {flattens, "read(own{})", "var p atomic.Value; p.Store(ask()); return err.Error()\n\n" + reader + ask, true},
	"wrapPipeReader": {flattens, "read(pipe())", "return shown(err)\n\nfunc pipe() reader { r, w := io.Pipe(); w.CloseWithError(ask()); _ = reader(own{}); return r }\n" + reader + ask, false},
	"wrapListJoin":   {flattens, own, "return shown(all{err, aborted})\n\ntype all []error\nfunc (all) Error() string { return \"\" }\nfunc (a all) Unwrap() []error { return a }", false},
	"wrapHidden":     {flattens, own, "_, public := status.PublicMessage(err); return public", true},
	"wrapPublic":     {flattens, `status.PublicErrorf(status.ErrNotFound, "no dish")`, "_, public := status.PublicMessage(err); return public", false},
	"wrapCodeKept":   {flattens, own, "code := status.Of(err).HTTPCode(); log.Print(code); return nil", true},
	"wrapCodeTested": {flattens, own, "code := status.Of(err).HTTPCode(); return code < 500", false},
	"wrapQuoted":     {flattens, `status.PublicErrorf(status.ErrUnavailable, "store: %w", os.Remove(""))`, "return shown(err)", false},
	"wrapOtherwise":  {"err := find(); if errors.Is(err, status.ErrAborted) { return err }; if err != nil { return fmt.Errorf(\"menu: %v\", err) }; return nil", own, "return shown(err)", false},
	"wrapInCaller":   {"if err := find(); status.Of(err) != status.Aborted { return hide(err) }; return nil", own, "return shown(err)\n\nfunc hide(err error) error { if err != nil { return fmt.Errorf(\"menu: %v\", err) }; return nil }", false},

	"compared": {"return find()", own, "return err == status.ErrNotFound", false},

	"publicAnswered": {public, "nil", "return shown(err)", true},
	"publicIs":       {public, "nil", `return errors.Is(fmt.Errorf("outer: %w", err), status.ErrNotFound)`, true},
	"publicBeside":   {public, "nil", "other := errors.Join(find(), aborted); log.Print(other.Error(), errors.As(other, new(*status.Error))); return shown(err)", true},
	"publicText":     {public, "nil", "return err.Error()", false},
	"publicPrinted":  {public, "nil", "return fmt.Sprint(err)", false},
	"publicJSON":     {public, "nil", "text, _ := json.Marshal(reply{err}); return string(text)\n\ntype reply struct{ Err error }", false},
	"publicEvent":    {public, "nil", "var e event = reply{err}; text, _ := json.Marshal(e); return string(text)\n\ntype event interface{ kind() }\ntype reply struct{ Err error }\nfunc (reply) kind() {}", false},
	"publicType":     {public, "nil", "return errors.As(err, new(*status.Error))", false},
	"publicConvert":  {public, "nil", "return status.Convert(err).Public", false},
	"publicUnwrap":   {public, "nil", "return errors.Unwrap(err) == nil", false},
	"publicJoin":     {public, "nil", "return shown(errors.Join(err, aborted))", false},
	"publicUnknown":  {public, "nil", "return reflect.TypeOf(err).String()", false},

	"oldText":       {old, "nil", "return err.Error()", true},
	"oldEncoded":    {old, "nil", "text, _ := json.Marshal(err); return string(text)", true},
	"oldEntry":      {old, "nil", asStatus + `return e.Details["dish"]`, true},
	"oldWrite":      {old, "nil", asStatus + `e.Details["dish"] = 1; return e.Details["dish"]`, true},
	"oldNilTest":    {old, "nil", asStatus + "return e.Details == nil", true},
	"oldGetter":     {old, "nil", asStatus + "of(e)[\"dish\"] = 1; return of(e)[\"dish\"]\n\nfunc of(e *status.Error) map[string]any { return e.Details }", true},
	"oldLostWrite":  {old, "nil", `var p atomic.Value; p.Store(err); e := p.Load().(*status.Error); if e.Details != nil { e.Details["dish"] = 1 }; return e.Details["dish"]`, true},
	"oldShadowed":   {old, "nil", "e, all := &status.Error{}, []*status.Error{status.Convert(err)}; e.Details = map[string]any{}; for _, e := range all { e.Details[\"k\"] = 1 }; return len(all)", true},
	"oldNextTurn":   {old, "nil", `e := &status.Error{}; e.Details = map[string]any{}; for range 2 { e.Details["k"] = 1; errors.As(err, &e) }; return e.Details["k"]`, true},
	"oldWrongGuard": {old, "nil", asStatus + `if e.Details == nil || e.Details["k"] == nil { e.Details["k"] = 1 }; return e.Details["k"]`, true},
	"oldDefault":    {old, "nil", asStatus + `if e.Details == nil { e.Details = map[string]any{"k": 1} }; return e.Details["k"]`, true},
	"oldStack":      {old, "nil", asStatus + `_, ok := e.Details["stack"]; return ok`, false},
	"oldLength":     {old, "nil", asStatus + "return len(e.Details)", false},
	"oldMapJSON":    {old, "nil", asStatus + "text, _ := json.Marshal(e.Details); return len(text) > 2", false},
	"oldLostStack":  {old, "nil", `var p atomic.Value; p.Store(err); return p.Load().(*status.Error).Details["stack"] == nil`, false},
}

const receiverPackage = `package %s

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"reflect"
	"strings"
	"sync/atomic"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

var _ struct { a context.Context; b json.Number; c io.Reader; d *log.Logger; e http.Header; f os.Signal; g reflect.Kind; h atomic.Value; i ai.Role; j core.ActionContext; k *genkit.Genkit }
var _ = errors.New

var aborted error = status.Errorf(status.ErrAborted, "busy")

// shown is what a client gets.
func shown(err error) string {
	var text strings.Builder
	message, _ := status.PublicMessage(err)
	fmt.Fprint(&text, message, status.Of(err).HTTPCode())
	return text.String()
}

func find() error { return %s }

func fail() error { %s }

func Receive() any { err := fail(); %s }
%s
`

// TestAFixIsSafeOnlyIfNoReceiverCanTell runs each receiver on Genkit. One that holds a fix back must be one that the fix would change.
func TestAFixIsSafeOnlyIfNoReceiverCanTell(t *testing.T) {
	config := linttest.Case{Module: "example", Analyzer: wrapverb.Analyzer}.Copy(t)
	config.Analyzers, config.Patterns = append(config.Analyzers, deprecated.Analyzer, sentinel.Analyzer), []string{"./receivers/..."}
	names := slices.Sorted(maps.Keys(receivers))
	var imports, calls string
	for _, name := range names {
		r := receivers[name]
		body, declarations, _ := strings.Cut(r.body, "\n\n")
		source := fmt.Sprintf(receiverPackage, name, r.find, r.fail, body, declarations)
		linttest.Write(t, filepath.Join(config.Dir, "receivers", name, "receiver.go"), source)
		imports += fmt.Sprintf("import \"example.com/bistro/receivers/%s\"\n", name)
		calls += fmt.Sprintf("fmt.Println(%s.Receive())\n", name)
	}
	// The program lies in testdata, where it is no receiver itself.
	linttest.Write(t, filepath.Join(config.Dir, "testdata", "main.go"), "package main\n\nimport \"fmt\"\n"+imports+"func main() {\n"+calls+"}\n")
	run := func() []string { return strings.Split(linttest.Go(t, config.Dir, "run", "./testdata"), "\n") }

	before := run()
	unfixed := map[string]bool{}
	for _, f := range linttest.Apply(t, fix.Options{Load: config}).Findings() {
		unfixed[filepath.Base(filepath.Dir(f.Span.File))] = true
	}
	afterSafe := run()
	linttest.Apply(t, fix.Options{Load: config, Unsafe: true})
	afterUnsafe := run()

	for i, name := range names {
		isSafe := receivers[name].isSafe
		if unfixed[name] == isSafe || afterSafe[i] != before[i] || (afterUnsafe[i] == before[i]) != isSafe {
			t.Errorf("%s: want safe %t; left by -fix: %t; %q, then %q, and with -unsafe %q", name, isSafe, unfixed[name], before[i], afterSafe[i], afterUnsafe[i])
		}
	}
}
