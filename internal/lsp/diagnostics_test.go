package lsp_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/lsp/lsptest"
)

const apiFile, storeFile = "api/api.go", "store/store.go"

func TestDiagnosticsEqualTheCommands(t *testing.T) {
	p := newProject(t, nil)
	p.dir = p.path("example")
	p.must(os.CopyFS(p.dir, os.DirFS(linttest.ModuleDir(t, "example"))))
	names := []string{"chef/chef.go", "flows.go", "harm_test.go", "main.go", "menu/menu.go", "tools.go"}
	e := p.start(capable)
	e.open(names...)

	counts := map[int]bool{}
	for _, settings := range []string{
		"",
		"checks: {retry: warn, outcome: false}\noptions: {wrapverb: {all: true}}\n",
		"exclude: [chef]\noverrides: [{paths: [flows.go], checks: {wrapverb: false, sentinel: warn}}]\n",
		"baseline: known.json\n",
	} {
		p.write(".statuslint.yaml", "")
		p.must(p.command("-reclassify", "-write-baseline", "known.json").Run())
		p.write(".statuslint.yaml", settings)
		output, _ := p.command("-format=json").Output() // it exits 1
		var report struct {
			Findings []struct {
				Check, File, Message, Level string
				Line, Column                int
				Related                     []struct{ Message string }
			}
		}
		p.must(json.Unmarshal(output, &report))
		var got, want []string
		for _, f := range report.Findings {
			want = append(want, fmt.Sprintln(f.File, f.Line, f.Column, f.Check, f.Level == "warning", f.Message, len(f.Related)))
		}
		e.changedOnDisk()
		for _, name := range names {
			for _, d := range e.diagnostics(name) {
				isWarning := d.Severity == protocol.DiagnosticSeverityWarning
				got = append(got, fmt.Sprintln(name, d.Range.Start.Line+1, d.Range.Start.Character+1, d.Code, isWarning, d.Message, len(d.RelatedInformation)))
			}
		}
		p.equal("the diagnostics with "+settings, got, want)
		counts[len(want)] = true
	}
	if len(counts) < 3 || counts[0] {
		t.Errorf("the settings make too little difference: they give %v findings", counts)
	}
}

func TestFlagsCountAsForTheCommand(t *testing.T) {
	p := newProject(t, files{apiFile: "//go:build extra\n" + strings.Replace(api, "\n\n", "\n", 1)})
	p.must(p.command("-tags=extra", "-write-baseline", "known.json").Run())
	for flags, want := range map[string][]string{
		"": nil, "-tags=extra": {flattened}, "-tags=extra -wrapverb=false": nil, "-tags=extra -baseline known.json": nil,
	} {
		e := p.start(capable, strings.Fields(flags)...)
		e.open(apiFile)
		e.expect(apiFile, want...)
	}
}

func TestRangesAreUTF16(t *testing.T) {
	for name, spell := range map[string]func(string) string{
		"LF":      func(text string) string { return text },
		"CRLF":    strings.NewReplacer("\n", "\r\n").Replace,
		"BOM":     func(text string) string { return "\uFEFF" + text },
		"oneLine": strings.NewReplacer("{\n\t", "{ /* 🍽 é */ ").Replace,
	} {
		t.Run(name, func(t *testing.T) {
			e := newProject(t, files{apiFile: spell(api), storeFile: spell(store)}).start(capable)
			e.open(apiFile)
			diagnostics := e.diagnostics(apiFile)
			if len(diagnostics) != 1 || len(diagnostics[0].RelatedInformation) == 0 {
				t.Fatalf("want one diagnostic with a path, got %+v", diagnostics)
			}
			e.equal("the range", diagnostics[0].Range, e.find(apiFile, "%v"))
			origin := diagnostics[0].RelatedInformation[0].Location
			e.equal("the origin's file", origin.URI, e.uri(storeFile))
			e.texts[storeFile] = e.read(storeFile)
			e.equal("the origin", origin.Range.Start, e.find(storeFile, "status.Errorf").Start)
			e.replace(apiFile, "%v", "%w")
			e.expect(apiFile)
		})
	}
}

func TestAnEditChangesOtherFiles(t *testing.T) {
	e := newProject(t, nil).start(capable)
	e.open(apiFile, storeFile)
	e.expect(apiFile, flattened)
	e.set(storeFile, "package store\n\nfunc Find() error { return nil }\n")
	e.expect(apiFile)
	e.close(storeFile) // without saving
	e.expect(apiFile, flattened)

	e.close(apiFile)
	e.must(e.Await(e.ctx, func(told lsptest.Told) bool { return len(told.Diagnostics[e.uri(apiFile)].Diagnostics) == 0 }))
	e.equal("the file on disk", e.read(storeFile), store)
}

func TestLatentFindingsFollowTheProgram(t *testing.T) {
	const (
		flow = `package api

import (
	"context"
	"errors"

	"github.com/firebase/genkit/go/genkit"
)

func Define(g *genkit.Genkit) {
	genkit.DefineFlow(g, "order", func(_ context.Context, dish string) (string, error) {
		if dish == "" {
			return "", errors.New("a dish is required")
		}
		return dish, nil
	})
}
`
		program = `package main

import (
	"example.com/current/api"
	"github.com/firebase/genkit/go/genkit"
)

func main() {
	g := genkit.Init(nil)
	api.Define(g)
	// serve
}
`
		rejected = "13 unclassified"
	)
	p := newProject(t, files{apiFile: flow, "main.go": program})
	all := p.start(capable, "-latent")
	all.open(apiFile)
	all.expect(apiFile, rejected)

	e := p.start(capable)
	e.open(apiFile, "main.go")
	e.expect(apiFile)
	e.replace("main.go", "// serve", "genkit.Handler(")
	e.expect(apiFile) // with main broken, the command could not tell that it is latent
	e.replace("main.go", "Handler(", "Handler(genkit.ListFlows(g)[0])")
	e.expect(apiFile, rejected)
}

func TestFindingsMoveWhileCodeDoesNotCompile(t *testing.T) {
	e := newProject(t, nil).start(capable)
	e.open(apiFile, storeFile)
	e.expect(apiFile, flattened)
	for _, edit := range []func(){
		func() { e.replace(apiFile, "func Get", "func (\n\nfunc Get") },
		func() { e.replace(apiFile, "café", "🍷 thé") },
		func() { e.replace(apiFile, ": %v", ": x%v") },
		func() { e.replace(apiFile, "%v", "%vy") },
		func() {
			e.set(apiFile, strings.NewReplacer("func (\n", "var _ int = ``\n\n\n", "return", "return ").Replace(e.texts[apiFile]))
		},
		func() { e.replace(apiFile, "package api", "pack") },
		func() { e.replace(apiFile, "pack", "package other\n\nimport \"absent/pkg\"") },
		func() { e.set(apiFile, api) },
		func() { e.replace(storeFile, "func Find() error", "\n\nfunc Find() erro") },
	} {
		edit()
		diagnostics := e.diagnostics(apiFile)
		if len(diagnostics) != 1 {
			t.Fatalf("got %+v for:\n%s", diagnostics, e.texts[apiFile])
		}
		e.equal("the range", diagnostics[0].Range, e.find(apiFile, "%v"))
		e.equal("the origin", diagnostics[0].RelatedInformation[0].Location.Range.Start, e.find(storeFile, "status.Errorf").Start)
	}
	e.equal("the actions for an old finding", len(e.actions(apiFile, e.find(apiFile, "%v"))), 0)

	e.replace(apiFile, "\treturn fmt.Errorf(\"café 🍽: %v\", store.Find())\n", "")
	e.expect(apiFile)
	e.set(apiFile, api)
	e.set(storeFile, store)
	e.expect(apiFile, flattened)
}

func TestABrokenTestHidesNothing(t *testing.T) {
	e := newProject(t, files{"api/api_test.go": "package api\n\nvar _ = missing\n"}).start(capable)
	e.open(apiFile)
	e.expect(apiFile, flattened)
	e.replace(apiFile, "%v", "%w")
	e.expect(apiFile)
}

func TestOnlyTheLastOfQuickEditsCounts(t *testing.T) {
	e := newProject(t, nil).start(capable)
	e.open(apiFile)
	for range 100 {
		e.replace(apiFile, "%v", "%w")
		e.replace(apiFile, "func Get", "\nfunc Get")
		e.replace(apiFile, "%w", "%v")
	}
	e.expect(apiFile, "110 wrapverb")
}

func TestNewAndDeletedFiles(t *testing.T) {
	const wrapper = "package store\n\nfunc Find() error { return find() }\n"
	e := newProject(t, files{storeFile: wrapper, "store/a.go": strings.Replace(store, "Find", "find", 1)}).start(capable)
	e.must(e.Await(e.ctx, func(told lsptest.Told) bool { return len(told.Registrations) == 1 }))
	e.open(apiFile)
	e.openWith("unsaved/new.go", "")
	e.expect("unsaved/new.go")
	e.set("unsaved/new.go", api)
	e.expect("unsaved/new.go", flattened)

	e.must(os.Remove(e.path("store/a.go")))
	e.write("store/b.go", "package store\n\nfunc find() error { return nil }\n")
	e.changedOnDisk()
	e.expect(apiFile)
	e.expect("unsaved/new.go")

	// An editor that watches no files gets the news with its next edit.
	e.write("store/b.go", strings.Replace(store, "Find", "find", 1))
	e.replace(apiFile, "Get", "Got")
	e.expect(apiFile, flattened)
}

func TestModuleAndSettingsTrouble(t *testing.T) {
	p := newProject(t, nil)
	goMod := p.read("go.mod")
	p.write("go.mod", "module example.com/current\n\ngo 1.26\n")
	e := p.start(capable)
	e.open(apiFile)
	e.expect(apiFile)
	p.write("go.mod", goMod)
	e.must(e.Notify(e.ctx, protocol.MethodTextDocumentDidSave, &protocol.DidSaveTextDocumentParams{TextDocument: e.document("go.mod")}))
	e.expect(apiFile, flattened)

	for i, fault := range []struct{ file, content, mended, says string }{
		{"go.mod", goMod + "nonsense\n", goMod, "unknown directive: nonsense"},
		{".statuslint.yaml", "checks: {wrapverbs: false}\n", "", ".statuslint.yaml:1:"},
		{".statuslint.yaml", "baseline: absent.json\n", "", "absent.json: no such file"},
	} {
		p.write(fault.file, fault.content)
		for range 2 {
			e.replace(apiFile, "Get", "Get")
			e.expect(apiFile, flattened)
		}
		if shown := e.told().Shown; len(shown) != i+1 || !strings.Contains(shown[i], fault.says) {
			t.Fatalf("want one more message, with %q; got %q", fault.says, shown)
		}
		p.write(fault.file, fault.mended)
	}
	e.replace(apiFile, "%v", "%w")
	e.expect(apiFile)
}

func TestSeveralModules(t *testing.T) {
	for name, workspace := range map[string]string{"replaced": "", "in a workspace": "use .\nuse ./second\n", "beside a workspace": "use .\n"} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, files{"second/api.go": api, "second/.statuslint.yaml": "checks: {wrapverb: warn}\n"})
			p.addModule("second", "example.com/second")
			p.write("second/go.mod", p.read("second/go.mod")+"\nrequire example.com/current v0.0.0\n\nreplace example.com/current => ../\n")
			if workspace != "" {
				p.write("go.work", "go 1.26.0\n\n"+workspace)
			}
			e := p.start(capable)
			e.open(apiFile, storeFile, "second/api.go")
			e.expect("second/api.go", flattened)
			e.equal("the severity in the first", e.diagnostics(apiFile)[0].Severity, protocol.DiagnosticSeverityError)
			e.equal("the severity in the second", e.diagnostics("second/api.go")[0].Severity, protocol.DiagnosticSeverityWarning)
			e.set(storeFile, "package store\n\nfunc Find() error { return nil }\n")
			e.expect("second/api.go")
			e.equal("the messages", e.told().Shown, []string(nil))
		})
	}
}

func TestAModuleReachedByALink(t *testing.T) {
	p := newProject(t, nil)
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(p.dir, link); err != nil {
		t.Skip(err)
	}
	p.dir = link
	e := p.start(capable)
	e.open(apiFile)
	e.expect(apiFile, flattened)
	e.apply(apiFile, e.actions(apiFile, e.find(apiFile, "%v"))[0])
	e.expect(apiFile)
}

func TestAFolderMayHaveAVersionInItsName(t *testing.T) {
	for _, folder := range []string{"svc@v2", "svc@v2.0.0", "me@vienna"} {
		p := newProject(t, files{folder + "/api/api.go": api, folder + "/store/store.go": store, folder + "/go.work": "go 1.26.0\n\nuse .\n"})
		p.addModule(folder, "example.com/current")
		e := p.start(capable)
		e.open(folder + "/api/api.go")
		e.expect(folder+"/api/api.go", flattened)
	}
}

func TestOtherPeoplesFilesAreLeftAlone(t *testing.T) {
	e := newProject(t, files{"cache/cache/download/list": ""}).start(capable)
	folders := linttest.Go(t, e.dir, "list", "-f={{.Dir}}", "errors", "github.com/firebase/genkit/go/core/status")
	for folder := range strings.Lines(folders + t.TempDir() + "\n" + e.path("cache/old@v1.0.0/pkg")) {
		path := filepath.Join(strings.TrimSpace(folder), "errors.go")
		e.must(e.Open(e.ctx, path, api))
		diagnostics, err := e.Diagnostics(e.ctx, path)
		e.must(err)
		e.equal("the diagnostics of "+path, len(diagnostics), 0)
	}
	e.open(apiFile, "go.mod")
	e.expect(apiFile, flattened)
	e.equal("the messages", e.told().Shown, []string(nil))
}
