package lsp_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/statuslint/statuslint/internal/lsp/lsptest"
)

// legacy has two findings whose safe fixes change the imports, and one whose fix is unsafe.
const legacy = `package api

import "github.com/firebase/genkit/go/core"

var Missing = core.NOT_FOUND

var Denied = core.PERMISSION_DENIED

func Fine() error { return core.NewError("FINE", "fine") }
`

func titles(actions []protocol.CodeAction) (titles []string) {
	for _, a := range actions {
		titles = append(titles, a.Title)
	}
	return titles
}

// inEveryEditor runs a test with and without the optional parts of the protocol, and with both line breaks.
func inEveryEditor(t *testing.T, test func(e editor, spell func(string) string)) {
	t.Run("capable", func(t *testing.T) { test(newProject(t, nil).start(capable), strings.Clone) })
	t.Run("plain with CRLF", func(t *testing.T) { test(newProject(t, nil).start(plain), strings.NewReplacer("\n", "\r\n").Replace) })
}

func TestAFixMendsItsImports(t *testing.T) {
	inEveryEditor(t, func(e editor, spell func(string) string) {
		const name = "api/unsaved.go"
		text, _, _ := strings.Cut(legacy, "\nfunc")
		e.openWith(name, spell(text))
		for _, old := range []string{"core.PERMISSION_DENIED", "core.NOT_FOUND"} {
			actions := e.actions(name, e.find(name, old), protocol.CodeActionKindQuickFix)
			if len(actions) != 2 || !*actions[0].IsPreferred || strings.Contains(actions[0].Title, "unsafe") {
				e.Fatalf("want a safe fix and a directive, got %q", titles(actions))
			}
			e.apply(name, actions[0])
		}
		e.equal("the text", e.texts[name], spell(`package api

import (
	"github.com/firebase/genkit/go/core/status"
)

var Missing = status.NotFound

var Denied = status.PermissionDenied
`))
		e.expect(name)
	})
}

// The fix declares a helper and imports its packages.
func TestAFixThatAddsCodeIsOfferedAsUnsafe(t *testing.T) {
	inEveryEditor(t, func(e editor, spell func(string) string) {
		const name = "api/unsaved.go"
		e.openWith(name, spell(`package api

import (
	"context"
	"time"

	"github.com/firebase/genkit/go/genkit"
)

func Ask(ctx context.Context, g *genkit.Genkit) (err error) {
	for range 3 {
		if _, err = genkit.Generate(ctx, g); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}
`))
		action := e.actions(name, e.find(name, "genkit.Generate"), protocol.CodeActionKindQuickFix)[0]
		if *action.IsPreferred || !strings.Contains(action.Title, "unsafe") {
			e.Errorf("%q is not marked as unsafe", action.Title)
		}
		e.apply(name, action)
		if text := e.texts[name]; !strings.Contains(text, spell("\t\tif !isTransient(err) {\n\t\t\tbreak\n")) || !strings.Contains(text, spell("\n\treturn false\n}\n")) {
			e.Errorf("want a guard and its helper, got:\n%s", text)
		}
		e.expect(name)
	})
}

func TestAnUnsafeFixIsMarked(t *testing.T) {
	e := newProject(t, nil).start(capable)
	e.openWith(apiFile, legacy)
	action := e.actions(apiFile, e.find(apiFile, "core.NewError"))[0]
	if *action.IsPreferred || !strings.Contains(action.Title, "unsafe") {
		t.Errorf("%q is not marked as unsafe", action.Title)
	}
	e.apply(apiFile, action)
	if text := e.texts[apiFile]; strings.Contains(text, "core.NewError") || !strings.Contains(text, "core.NOT_FOUND") {
		t.Errorf("want just that fix, got:\n%s", text)
	}
}

func TestFixAllEqualsTheCommands(t *testing.T) {
	inEveryEditor(t, func(e editor, spell func(string) string) {
		const name = "api/legacy.go"
		e.write(name, spell(legacy))
		e.open(name, apiFile)
		for _, only := range []protocol.CodeActionKind{"source", "source.fixAll", "source.fixAll.statuslint"} {
			e.equal("the actions", titles(e.actions(name, protocol.Range{}, only)), []string{"Apply all safe statuslint fixes"})
		}
		e.equal("the actions of another tool", len(e.actions(name, protocol.Range{}, "source.fixAll.status")), 0)
		e.apply(name, e.actions(name, protocol.Range{}, "source.fixAll")[0])
		e.equal("the actions afterwards", len(e.actions(name, protocol.Range{}, "source.fixAll")), 0)
		e.expect(apiFile, flattened)

		e.equal("the file on disk", e.read(name), spell(legacy))
		_ = e.command("-fix").Run() // the unsafe fix remains
		e.equal("the text", e.texts[name], e.read(name))
	})
}

func TestSafetyDependsOnUnsavedFiles(t *testing.T) {
	const header = "package api\n\nimport \"github.com/firebase/genkit/go/core\"\n\n"
	e := newProject(t, files{"other/other.go": "package other\n"}).start(capable)
	e.openWith(apiFile, header+"func Get() error { return core.NewPublicError(core.NOT_FOUND, \"no dish\", nil) }\n")
	isSafe := func() bool { return *e.actions(apiFile, e.find(apiFile, "core.NewPublicError"))[0].IsPreferred }
	e.equal("safe by itself", isSafe(), true)
	e.openWith("other/other.go", "package other\n\nimport \"example.com/current/api\"\n\nvar Text = api.Get().Error()\n")
	e.equal("safe beside code that reads its text", isSafe(), false)
}

func TestAFixForAnOlderTextIsRefused(t *testing.T) {
	e := newProject(t, nil).start(capable)
	e.open(apiFile)
	action := e.actions(apiFile, e.find(apiFile, "%v"))[0]
	e.replace(apiFile, "\treturn", "\n\treturn")
	if err := e.Call(e.ctx, protocol.MethodCodeActionResolve, &action, nil); !errors.Is(err, protocol.ErrContentModified) {
		t.Errorf("got %v", err)
	}
}

func TestADirectiveSilencesItsFinding(t *testing.T) {
	const (
		call      = `fmt.Errorf("café 🍽: %v", store.Find())`
		directive = "//statuslint:ignore wrapverb TODO: say why"
	)
	inEveryEditor(t, func(e editor, spell func(string) string) {
		e.open(apiFile)
		for _, c := range []struct{ code, want string }{
			{call, call + " " + directive + "\n"},
			{call + " /* closed */", "*/ " + directive + "\n"},
			{call + " // a comment", "\t" + directive + "\n\treturn"},
			{call + " /* open\n*/", "\t" + directive + "\n\treturn"},
			{"fmt.Errorf(`%v\n`, store.Find())", "\t" + directive + "\n\treturn"},
			{"fmt.Errorf(`a\n%v\n`, store.Find())", "\t" + directive + "\n\treturn"},
			{"fmt.Errorf(\n\t\t\"%v\", // why\n\t\tstore.Find())", "\t\t" + directive + "\n\t\t\""},
		} {
			e.set(apiFile, spell(strings.Replace(api, call, c.code, 1)))
			actions := e.actions(apiFile, e.diagnostics(apiFile)[0].Range, protocol.CodeActionKindQuickFix)
			e.apply(apiFile, actions[len(actions)-1])
			if !strings.Contains(e.texts[apiFile], spell(c.want)) {
				e.Errorf("want %q in:\n%s", c.want, e.texts[apiFile])
			}
			e.expect(apiFile, fmt.Sprint(e.find(apiFile, directive).Start.Line+1, " ignore"))
			e.replace(apiFile, "TODO: say why", "a reason")
			e.expect(apiFile)
		}

		e.set(apiFile, strings.Replace(api, `%v", store.Find())`, `%w", store.Find()) //statuslint:ignore wrapverb a reason`, 1))
		e.expect(apiFile, flattened)
		e.equal("the actions for an unused directive", titles(e.actions(apiFile, e.find(apiFile, "//statuslint"))), []string(nil))
	})
}

func (e editor) commands(name string, at protocol.Range) (commands []protocol.Command) {
	e.Helper()
	e.must(e.Call(e.ctx, protocol.MethodTextDocumentCodeAction, &protocol.CodeActionParams{TextDocument: e.document(name), Range: at}, &commands))
	return commands
}

func (e editor) execute(c protocol.Command) error {
	return e.Call(e.ctx, protocol.MethodWorkspaceExecuteCommand, &protocol.ExecuteCommandParams{Command: c.Command, Arguments: c.Arguments}, nil)
}

func TestAnEditorWithoutLiteralsGetsCommands(t *testing.T) {
	e := newProject(t, nil).start(commanding)
	const name, call = "api/legacy.go", "core.NewError"
	e.openWith(name, legacy)
	for i, want := range []string{"status.Errorf", `"fine") } //statuslint:ignore deprecated`, "status.PermissionDenied"} {
		e.set(name, legacy)
		commands := e.commands(name, e.find(name, call))
		if len(commands) != 3 || commands[i].Command == "" {
			t.Fatalf("want commands for the fix, a directive and all safe fixes, got %+v", commands)
		}
		e.must(e.execute(commands[i]))
		e.must(e.Await(e.ctx, func(told lsptest.Told) bool { return len(told.Edits) > i }))
		if e.apply(name, protocol.CodeAction{Edit: &e.told().Edits[i]}); !strings.Contains(e.texts[name], want) {
			t.Errorf("%s: want %q in:\n%s", commands[i].Title, want, e.texts[name])
		}
		if err := e.execute(commands[i]); !errors.Is(err, protocol.ErrContentModified) {
			t.Errorf("%s, for an older text: got %v", commands[i].Title, err)
		}
	}
}

func TestAnEditorThatAppliesNoEditsGetsNoActions(t *testing.T) {
	e := newProject(t, nil).start("{}")
	e.open(apiFile)
	e.expect(apiFile, flattened)
	e.equal("the commands", e.commands(apiFile, e.find(apiFile, "%v")), []protocol.Command(nil))
}
