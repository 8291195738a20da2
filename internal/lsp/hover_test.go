package lsp_test

import (
	"regexp"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

// service gets errors from a function, an interface that main wires, a parameter and a model.
const service = `package api

import (
	"context"
	"errors"

	"example.com/current/store"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

var ErrBusy = status.ErrUnavailable.Subtype("busy")

type Stock interface{ Take() (int, error) }

type Fault struct{}

func (*Fault) Error() string { return "fault" }

func Order(stock Stock, portions int) error {
	if portions < 1 {
		return status.PublicErrorf(status.ErrInvalidArgument, "order something")
	}
	left, taken := stock.Take()
	if left > 1 {
		return &Fault{}
	}
	if errors.Is(taken, ErrBusy) {
		return explain(taken /* busy */)
	}
	return /* 🍽 */ store.Find()
}

func explain(cause error) error { return cause /* passed */ }

func never[T any]() error { return nil }

func Define(g *genkit.Genkit, stock Stock) {
	genkit.DefineFlow(g, "order", func(ctx context.Context, portions int) (string, error) {
		_ = never[int]()
		return "", Order(stock, portions)
	})
	_, _ = genkit.GenerateText(context.Background(), g)
}
`

const wiring = `package main

import (
	"example.com/current/api"
	"github.com/firebase/genkit/go/core/status"
)

type shelf struct{}

func (shelf) Take() (int, error) { return 0, status.Errorf(api.ErrBusy, "counting") }

func main() { api.Define(nil, shelf{}) }
`

// hover returns the content for the start of some text, or nil.
func (e editor) hover(name, at string) *protocol.MarkupContent {
	e.Helper()
	params := new(protocol.HoverParams)
	params.TextDocument, params.Position = e.document(name), e.find(name, at).Start
	var hover *protocol.Hover
	e.must(e.Call(e.ctx, protocol.MethodTextDocumentHover, params, &hover))
	if hover == nil {
		return nil
	}
	e.equal("the start of the range for "+at, hover.Range.Start, params.Position)
	return hover.Contents.(*protocol.MarkupContent)
}

var (
	tableHead = regexp.MustCompile(`(?m)^  HTTP .*\n| via .*`)
	padding   = regexp.MustCompile(`(?m)^ +| ( )+`)
)

// expectHover compares the lines of a plain hover, without the table's head, padding and sources.
func (e editor) expectHover(name, at string, want ...string) {
	e.Helper()
	var got []string
	if content := e.hover(name, at); content != nil {
		got = strings.Split(padding.ReplaceAllString(tableHead.ReplaceAllString(content.Value, ""), "$1"), "\n")
	}
	e.equal("the hover on "+at, got, want)
}

const (
	anError, aCall, aFlow = "This error can be:", "The error of this call can be:", "The flow order can fail with:"

	invalid  = "400 INVALID_ARGUMENT status.ErrInvalidArgument public api/api.go:22"
	notFound = "404 NOT_FOUND status.ErrNotFound hidden store/store.go:6"
	busy     = "503 UNAVAILABLE api.ErrBusy hidden main.go:10"
	fault    = "500 INTERNAL (unclassified) - hidden api/api.go:26"
)

func TestHover(t *testing.T) {
	e := newProject(t, files{apiFile: service, "main.go": wiring}).start("{}")
	e.open(apiFile)
	for at, want := range map[string][]string{
		"store.Find":       {aCall, notFound},
		"Find()":           {aCall, notFound},
		"PublicErrorf":     {aCall, invalid},
		"Take()\n":         {aCall, busy},
		"taken :=":         {anError, busy},
		"taken /* busy":    {anError, busy},
		"cause /* passed":  {anError, busy},
		"Fault{}\n\t}":     {anError, fault},
		"ErrBusy) {":       {anError, "503 UNAVAILABLE api.ErrBusy hidden api/api.go:28"},
		"never[int]":       {aCall, "nothing; the error is always nil"},
		"GenerateText":     {aCall, "any picked at run time - - api/api.go:43"},
		"Order(stock, por": {aCall, invalid, notFound, busy, fault},
		"DefineFlow":       {aFlow, invalid, notFound, busy, fault},
		`"order",`:         {aFlow, invalid, notFound, busy, fault},
		"left, ":           nil,
		"stock.Take":       nil,
		"portions)\n":      nil,
		"errors.Is":        nil,
		"package":          nil,
		"/* 🍽":             nil,
	} {
		e.expectHover(apiFile, at, want...)
	}
}

func TestHoverFollowsEdits(t *testing.T) {
	e := newProject(t, files{apiFile: service, "main.go": wiring}).start("{}")
	e.open(apiFile, "main.go")
	e.replace("main.go", "api.ErrBusy", "status.ErrAborted")
	e.expectHover(apiFile, "Take()\n", aCall, "409 ABORTED status.ErrAborted hidden main.go:10")

	e.replace(apiFile, "return nil", "return 1")
	e.expectHover(apiFile, "Find()", aCall, notFound)
	e.replace(apiFile, "return 1", "return (")
	e.expectHover(apiFile, "Find()")
	e.set(apiFile, "")
	e.expectHover(apiFile, "")
}

func TestHoverOnAFlowListsItsFailures(t *testing.T) {
	// If the shelf is not always busy, each row can occur, so flows leaves none out.
	anyStock := strings.NewReplacer("import (", `import ("os"`, "{ return 0,", "{ if len(os.Args) > 1 { return 1, nil }; return 0,").Replace(wiring)
	p := newProject(t, files{apiFile: strings.Replace(service, `"order",`, "\"a\\n```\\n<b>\",", 1), "main.go": anyStock})
	e := p.start(capable)
	e.open(apiFile)
	listing, err := p.command("flows").Output()
	p.must(err)
	_, table, _ := strings.Cut(string(listing), "\n")
	e.equal("the hover", e.hover(apiFile, "DefineFlow"), &protocol.MarkupContent{
		Kind: protocol.MarkupKindMarkdown, Value: "```text\nThe flow a\\n```\\n<b> can fail with:\n" + table + "```",
	})
}

func TestHoverHeedsDeclaredRoles(t *testing.T) {
	const source = `package api

import "example.com/current/store"

func tag(err error) error { return nil }

func Order() error { return tag(store.Find()) }
`
	const roles = "version: 1\nroles:\n  - function: example.com/current/api.tag\n    role: wraps\n"
	e := newProject(t, files{apiFile: source, ".statuslint.yaml": roles}).start("{}")
	e.open(apiFile)
	e.expectHover(apiFile, "tag(store", aCall, notFound)
}
