package oracle_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A piece is a part of a program. Its code reads and sets err. In it and in its declarations, # stands for a number of its own.
type piece struct{ code, declarations string }

// sources set err.
var sources = []piece{
	{code: `err = status.Errorf(status.ErrNotFound, "hidden #")`},
	{code: `err = status.PublicErrorf(status.ErrInvalidArgument, "public #")`},
	{code: `err = status.PublicErrorf(gone#, "public #")`, declarations: `var gone# = status.ErrNotFound.Subtype("gone")`},
	{code: `err = status.ErrUnavailable`},
	{code: `err = status.Errorf(status.ErrPermissionDenied, "hidden #").WithCause(io.EOF)`},
	{code: `err = errors.New("plain #")`},
	{code: `err = io.EOF`},
	{code: `err = context.Canceled`},
	{code: `err = context.DeadlineExceeded`},
	{code: `_, err = strconv.Atoi("x")`},
	{code: `err = quota#{}`, declarations: `type quota# struct{}
		func (quota#) Error() string { return "quota" }
		func (quota#) Unwrap() error { return status.ErrResourceExhausted }`},
	{code: `err = make#(status.ErrAborted)`, declarations: `func make#(s *status.Sentinel) error { return status.Errorf(s, "hidden #") }`},
}

// carriers leave err as it is.
var carriers = []piece{
	{code: `err = port#.get(err)`, declarations: `type getter# interface{ get(error) error }
		type impl# struct{}
		func (impl#) get(err error) error { return err }
		var port# getter# = impl#{}`},
	{code: `{ var h interface{ held#() error } = holder#{err}; err = h.held#() }`, declarations: `type holder# struct{ err error }
		func (h holder#) held#() error { return h.err }`},
	{code: `{ b := box#{err: err}; err = b.err }`, declarations: `type box# struct{ err error }`},
	{code: `{ b := new(box#); b.set(err); err = b.err }`, declarations: `type box# struct{ err error }
		func (b *box#) set(err error) { b.err = err }`},
	{code: `{ c := make(chan error, 1); c <- err; err = <-c }`},
	{code: `{ c, e := make(chan error), err; go func() { c <- e }(); err = <-c }`},
	{code: `{ c := make(chan error, 1); send#(c, err); err = <-c }`, declarations: `func send#(c chan<- error, err error) { c <- err }`},
	{code: `{ e := err; get := func() error { return e }; err = get() }`},
	{code: `{ var e error; set := func(to error) { e = to }; set(err); err = e }`},
	{code: `{ e := err; err = call#(func() error { return e }) }`, declarations: `func call#(f func() error) error { return f() }`},
	{code: `err = same#(err)`, declarations: `func same#[T any](v T) T { return v }`},
	{code: `{ var e error; p := &e; *p = err; err = e }`},
	{code: `{ var e error; put#(&e, err); err = e }`, declarations: `func put#(to *error, err error) { *to = err }`},
	{code: `{ e := err; p := &e; err = *p }`},
	{code: `{ var v any = err; err, _ = v.(error) }`},
	{code: `{ m := map[int]error{}; m[n] = err; err = m[n] }`},
	{code: `{ var all []error; all = append(all, err); for _, e := range all { err = e } }`},
	{code: `last# = err; err = last#`, declarations: `var last# error`},
	{code: `{ e := err; _, err = genkit.Run(ctx, "step", func() (int, error) { return 0, e }) }`},
	{code: `err = down#(err, 2)`, declarations: `func down#(err error, n int) error { if n == 0 { return err }; return down#(err, n-1) }`},
}

// tests are conditions on err, which may be nil.
var tests = []piece{
	{code: `err != nil`},
	{code: `nil != err && n > 1`},
	{code: `errors.Is(err, status.ErrNotFound)`},
	{code: `errors.Is(err, context.Canceled) || errors.Is(err, io.EOF)`},
	{code: `err != nil && !errors.Is(err, status.ErrUnavailable)`},
	{code: `status.Of(err) == status.InvalidArgument`},
	{code: `500 <= status.Of(err).HTTPCode()`},
	{code: `errors.As(err, new(*status.Error))`},
	{code: `err == io.EOF`},
	{code: `theirs#(err)`, declarations: `func theirs#(err error) bool {
		switch status.Of(err) { case status.NotFound, status.InvalidArgument: return true }
		return false }`},
}

// branches run $ if ? holds.
var branches = []string{
	`if ? { $ }`,
	`if !(?) {} else { $ }`,
	`{ b := ?; if b { $ } }`,
	`{ b := false; if ? { b = true }; if b { $ } }`,
	`switch { case ?: $ }`,
	`for ? { $; break }`,
	`if !(?) { goto next# }; $; next#: _ = n`,
	`func() { if ? { $ } }()`,
}

// transformations change an err that is not nil.
var transformations = []piece{
	{code: `err = fmt.Errorf("wrapped: %w", err)`},
	{code: `err = fmt.Errorf("flattened: %v", err)`},
	{code: `err = errors.New("text: " + err.Error())`},
	{code: `err = status.Errorf(status.ErrFailedPrecondition, "relabelled: %w", err)`},
	{code: `err = status.PublicErrorf(status.ErrUnauthenticated, "public #").WithCause(err)`},
	{code: `err = errors.Join(err, io.ErrClosedPipe)`},
	{code: `err = errors.Join(status.ErrAlreadyExists, err)`},
	{code: `err = fmt.Errorf("%w: %w", err, status.Errorf(status.ErrOutOfRange, "hidden #"))`},
	{code: `err = status.Convert(err)`},
	{code: `err = nil`},
	{code: `err = wrapper#{err}`, declarations: `type wrapper# struct{ err error }
		func (w wrapper#) Error() string { return w.err.Error() }
		func (w wrapper#) Unwrap() error { return w.err }`},
	{code: `err = opaque#{err}`, declarations: `type opaque# struct{ err error }
		func (o opaque#) Error() string { return o.err.Error() }`},
	{code: `err = wrap#(err)`, declarations: `func wrap#(err error) error { return fmt.Errorf("helper: %w", err) }`},
}

// receivers serve the function run@ as the flow named @.
var receivers = []string{
	`serve(genkit.DefineFlow(g, "@", run@))`,
	`serve(genkit.DefineFlow(g, "@", func(ctx context.Context, n int) (string, error) { return run@(ctx, n) }))`,
	`serve(genkit.DefineFlow(g, "@", func(ctx context.Context, n int) (text string, err error) {
		defer func() { if err != nil { err = fmt.Errorf("deferred: %w", err) } }()
		return run@(ctx, n) }))`,
	`serve(genkit.DefineFlow(g, "@", func(ctx context.Context, n int) (text string, err error) {
		defer func() { if errors.Is(err, status.ErrNotFound) { err = status.Errorf(status.ErrDataLoss, "deferred") } }()
		return run@(ctx, n) }))`,
	`serve(genkit.DefineStreamingFlow(g, "@", func(ctx context.Context, n int, _ func(context.Context, string) error) (string, error) { return run@(ctx, n) }))`,
}

// inputs counts the inputs of a flow. With 0 it has no source, and with each other a different one.
const inputs = 4

// A generator writes programs. Each is a served flow that shares nothing with the others.
type generator struct {
	*rand.Rand
	pieces       int
	declarations strings.Builder
}

func (g *generator) pick(pieces []piece) string {
	p := pieces[g.IntN(len(pieces))]
	g.declarations.WriteString(g.numbered(p.declarations) + "\n")
	defer func() { g.pieces++ }()
	return g.numbered(p.code)
}

func (g *generator) numbered(code string) string {
	return strings.ReplaceAll(code, "#", fmt.Sprint(g.pieces))
}

// program returns the declarations of a flow, and the statement that serves it.
func (g *generator) program(name string) (declarations, serving string) {
	g.declarations.Reset()
	body := "var err error\nswitch n {\n"
	for n := 1; n < inputs; n++ {
		body += fmt.Sprintf("case %d: %s\n", n, g.pick(sources))
	}
	body += "}\n"
	for range 1 + g.IntN(4) {
		if g.IntN(2) == 0 {
			body += g.pick(carriers) + "\n"
			continue
		}
		branch := g.numbered(branches[g.IntN(len(branches))])
		body += strings.NewReplacer("?", g.pick(tests), "$", g.pick(transformations)).Replace(branch) + "\n"
	}
	declarations = fmt.Sprintf("%sfunc run%s(ctx context.Context, n int) (string, error) {\n%sreturn \"done\", err\n}\n", &g.declarations, name, body)
	return declarations, strings.ReplaceAll(receivers[g.IntN(len(receivers))], "@", name)
}

// command is a main package. It takes the number of inputs, the declarations, and the statements that serve the flows.
const command = `package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"

	"github.com/firebase/genkit/go/core/api"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func serve(flow api.Action) {
	http.Handle("POST /"+flow.Name(), genkit.Handler(flow))
	for n := range %d {
		request, response := httptest.NewRequest("POST", "/", strings.NewReader(fmt.Sprint("{\"data\":", n, "}"))), httptest.NewRecorder()
		genkit.Handler(flow)(response, request)
		json.NewEncoder(os.Stdout).Encode(map[string]any{"Flow": flow.Name(), "Input": n, "Code": response.Code, "Body": strings.TrimSpace(response.Body.String())})
	}
}

%s
func main() {
	g := genkit.Init(context.Background())
	slog.SetDefault(slog.New(slog.DiscardHandler))
%s}
`
