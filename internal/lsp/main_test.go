package lsp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/statuslint/statuslint/internal/cli"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/lsp/lsptest"
)

// asCommand, in its environment, makes the test binary be the statuslint command.
const asCommand = "STATUSLINT_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
	}
	m.Run()
}

type files = map[string]string

const (
	// store has a function that fails with NOT_FOUND, on line 6.
	store = `package store

import "github.com/firebase/genkit/go/core/status"

func Find() error {
	return status.Errorf(status.ErrNotFound, "no such dish")
}
`
	// api flattens that error on line 10, after characters of two and four bytes.
	api = `package api

import (
	"fmt"

	"example.com/current/store"
)

func Get() error {
	return fmt.Errorf("café 🍽: %v", store.Find())
}
`
	flattened = "10 wrapverb"
)

// A project is a folder of the test's own.
type project struct {
	*testing.T
	// ctx ends a test that would wait for ever.
	ctx context.Context
	dir string
}

// newProject writes files into a module that requires Genkit, and has store and api.
func newProject(t *testing.T, contents files) project {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 3*time.Minute)
	t.Cleanup(cancel)
	p := project{t, ctx, filepath.Join(t.TempDir(), "café app #1")}
	p.addModule(".", "example.com/current")
	p.write("store/store.go", store)
	p.write("api/api.go", api)
	for name, content := range contents {
		p.write(name, content)
	}
	return p
}

func (p project) addModule(dir, path string) {
	fixtures := project{T: p.T, dir: linttest.ModuleDir(p, "current")}
	p.write(dir+"/go.mod", strings.Replace(fixtures.read("go.mod"), "example.com/current", path, 1))
	p.write(dir+"/go.sum", fixtures.read("go.sum"))
}

func (p project) path(name string) string { return filepath.Join(p.dir, name) }
func (p project) uri(name string) uri.URI { return uri.File(p.path(name)) }

func (p project) write(name, content string) { linttest.Write(p, p.path(name), content) }

func (p project) read(name string) string {
	content, err := os.ReadFile(p.path(name))
	p.must(err)
	return string(content)
}

func (p project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p project) equal(what string, got, want any) {
	p.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		p.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (p project) command(args ...string) *exec.Cmd {
	self, err := os.Executable()
	p.must(err)
	cmd := exec.CommandContext(p.ctx, self, args...)
	cmd.Dir, cmd.Stderr = p.dir, p.Output()
	cmd.Env = append(cmd.Environ(), asCommand+"=1", "STATUSLINT_CACHE="+linttest.CacheDir())
	return cmd
}

// An editor has a server and some open files.
type editor struct {
	project
	*lsptest.Editor
	texts files
}

const (
	// capable are the capabilities of an editor that knows all optional parts of the protocol.
	capable = `{
		"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}, "workspaceEdit": {"documentChanges": true}},
		"textDocument": {
			"codeAction": {` + literals + `, "dataSupport": true, "resolveSupport": {"properties": ["edit"]}},
			"hover": {"contentFormat": ["markdown"]}
		}
	}`
	// plain ones know code actions and no more, and commanding ones only commands.
	plain      = `{"textDocument": {"codeAction": {` + literals + `}}}`
	commanding = `{"workspace": {"applyEdit": true}}`

	literals = `"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}`
)

func (p project) start(capabilities string, flags ...string) editor {
	var decoded protocol.ClientCapabilities
	p.must(protocol.Unmarshal(json.RawMessage(capabilities), &decoded))
	started, err := lsptest.Start(p.ctx, p.command(append([]string{"lsp"}, flags...)...), decoded)
	p.must(err)
	p.Cleanup(func() { p.must(started.Quit(p.ctx)) })
	return editor{p, started, files{}}
}

func (e editor) open(names ...string) {
	for _, name := range names {
		e.openWith(name, e.read(name))
	}
}

func (e editor) openWith(name, text string) {
	e.texts[name] = text
	e.must(e.Open(e.ctx, e.path(name), text))
}

func (e editor) close(name string) {
	e.must(e.Notify(e.ctx, protocol.MethodTextDocumentDidClose, &protocol.DidCloseTextDocumentParams{TextDocument: e.document(name)}))
}

func (e editor) document(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: e.uri(name)}
}

// find returns the range of the first occurrence of part in an open file.
func (e editor) find(name, part string) protocol.Range {
	e.Helper()
	before, _, found := strings.Cut(e.texts[name], part)
	if !found {
		e.Fatalf("%s lacks %q:\n%s", name, part, e.texts[name])
	}
	end := func(text string) protocol.Position {
		last := text[strings.LastIndex(text, "\n")+1:]
		return protocol.Position{Line: uint32(strings.Count(text, "\n")), Character: uint32(len(utf16.Encode([]rune(last))))}
	}
	return protocol.Range{Start: end(before), End: end(before + part)}
}

func offsetOf(text string, p protocol.Position) int {
	lines := strings.SplitAfter(text, "\n")
	return len(strings.Join(lines[:p.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[p.Line]))[:p.Character])))
}

// replace edits the first occurrence of old.
func (e editor) replace(name, old, with string) {
	e.Helper()
	change := &protocol.TextDocumentContentChangePartial{Range: e.find(name, old), Text: with}
	e.texts[name] = strings.Replace(e.texts[name], old, with, 1)
	e.must(e.Change(e.ctx, e.path(name), change))
}

func (e editor) set(name, text string) {
	e.texts[name] = text
	e.must(e.Change(e.ctx, e.path(name), &protocol.TextDocumentContentChangeWholeDocument{Text: text}))
}

// changedOnDisk says that some file has changed. The server looks for itself which.
func (e editor) changedOnDisk() {
	e.must(e.Notify(e.ctx, protocol.MethodWorkspaceDidChangeWatchedFiles, &protocol.DidChangeWatchedFilesParams{}))
}

// diagnostics returns those of an open file, once the server has dealt with all that it was told.
func (e editor) diagnostics(name string) []protocol.Diagnostic {
	e.Helper()
	e.actions(name, protocol.Range{}, "none") // an answer comes after the diagnostics
	diagnostics, err := e.Diagnostics(e.ctx, e.path(name))
	e.must(err)
	return diagnostics
}

// expect compares the diagnostics of a file with some "line check".
func (e editor) expect(name string, want ...string) {
	e.Helper()
	var got []string
	for _, d := range e.diagnostics(name) {
		got = append(got, fmt.Sprint(d.Range.Start.Line+1, " ", d.Code))
	}
	e.equal("the diagnostics of "+name, got, want)
}

func (e editor) actions(name string, at protocol.Range, only ...protocol.CodeActionKind) (actions []protocol.CodeAction) {
	e.Helper()
	params := &protocol.CodeActionParams{TextDocument: e.document(name), Range: at, Context: protocol.CodeActionContext{Only: only}}
	e.must(e.Call(e.ctx, protocol.MethodTextDocumentCodeAction, params, &actions))
	return actions
}

// apply resolves an action if need be, and makes its edits.
func (e editor) apply(name string, action protocol.CodeAction) {
	e.Helper()
	if action.Edit == nil {
		e.must(e.Call(e.ctx, protocol.MethodCodeActionResolve, &action, &action))
	}
	edits := action.Edit.Changes[e.uri(name)]
	for _, change := range action.Edit.DocumentChanges {
		for _, edit := range change.(*protocol.TextDocumentEdit).Edits {
			edits = append(edits, *edit.(*protocol.TextEdit))
		}
	}
	text := e.texts[name]
	for _, edit := range slices.Backward(edits) {
		text = text[:offsetOf(text, edit.Range.Start)] + edit.NewText + text[offsetOf(text, edit.Range.End):]
	}
	e.set(name, text)
}

// told returns what the server has said so far.
func (e editor) told() (told lsptest.Told) {
	e.must(e.Await(e.ctx, func(now lsptest.Told) bool { told = now; return true }))
	return told
}
