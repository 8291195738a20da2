package integration

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/statuslint/statuslint/internal/lsp/lsptest"
)

// editorRecipe returns the code block of docs/editors.md in a language.
func editorRecipe(t *testing.T, language string) string {
	t.Helper()
	match := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(read(t, checkout, "docs/editors.md"))
	if match == nil {
		t.Fatalf("no recipe is in %s", language)
	}
	return match[1]
}

// TestNeovim runs testdata/neovim.lua, which works in a.go as a user would.
func TestNeovim(t *testing.T) {
	nvim := need(t, "STATUSLINT_TEST_NVIM")
	home := files{"init.lua": editorRecipe(t, "lua")}.writeTo(t, t.TempDir())
	source := strings.NewReplacer("find: %v", "trouvé 🍽: %v", "\n", "\r\n").Replace(flattening("a", ""))
	dir := snapshot(t, moduleWith(t, files{"a.go": source})).writeTo(t, filepath.Join(t.TempDir(), "café & thé"))
	script, err := filepath.Abs("testdata/neovim.lua")
	must(t, err)

	s := in(t, dir).with("PATH="+filepath.Dir(statuslint(t))+string(os.PathListSeparator)+os.Getenv("PATH"), "XDG_STATE_HOME="+home, "XDG_DATA_HOME="+home)
	out := s.run(0, nvim, "--clean", "--headless", "-u", filepath.Join(home, "init.lua"), "-l", script, "a.go")
	var seen map[string]string
	if err := json.Unmarshal([]byte(out.stdout), &seen); err != nil {
		t.Fatalf("%v\n%s%s", err, out.stdout, out.stderr)
	}
	contains(t, "the hover", seen["hover"], "404   NOT_FOUND  status.ErrNotFound  hidden   a.go:10")
	delete(seen, "hover")
	equal(t, "what Neovim showed", seen, map[string]string{
		"opened":  "11 wrapverb %v",
		"broken":  "13 wrapverb %v",
		"actions": "Wrap the error with %w, Ignore this wrapverb finding, Apply all safe statuslint fixes",
		"ignored": "11 ignore //statuslint:ignore wrapverb TODO: say why",
		"undone":  "11 wrapverb %v",
		"fixed":   "",
	})
	equal(t, "the saved file", read(t, dir, "a.go"), strings.Replace(source, "%v", "%w", 1))
}

// The Go extension of VS Code drops the findings of a tool that both fails and prints a note.
func TestVSCodeRecipeOutlivesANote(t *testing.T) {
	var settings struct {
		Flags []string `json:"go.lintFlags"`
	}
	must(t, json.Unmarshal([]byte(editorRecipe(t, "json")), &settings))
	dir := moduleWith(t, files{"a/a.go": flattening("a", ""), "nested/go.mod": read(t, checkout, "testdata/current/go.mod")})
	out := in(t, dir).run(0, append(append([]string{statuslint(t)}, settings.Flags...), "./...")...)
	contains(t, "the findings", out.stdout, "a/a.go:11:27: ")
	contains(t, "the notes", out.stderr, "passed over")
}

func TestTheServerSharesTheCommandsCache(t *testing.T) {
	cache, dir := t.TempDir(), moduleWith(t, files{"a.go": flattening("a", "")})
	entries := func() int {
		paths, err := filepath.Glob(filepath.Join(cache, "*", "*.entry"))
		must(t, err)
		return len(paths)
	}
	s := in(t, dir).with("STATUSLINT_CACHE=" + cache)
	s.run(1, statuslint(t), "./...")
	stored := entries()

	server := exec.CommandContext(t.Context(), statuslint(t), "lsp")
	server.Dir, server.Env = dir, append(os.Environ(), s.env...)
	editor, err := lsptest.Start(t.Context(), server, protocol.ClientCapabilities{})
	must(t, err)
	must(t, editor.Open(t.Context(), filepath.Join(dir, "a.go"), read(t, dir, "a.go")))
	diagnostics, err := editor.Diagnostics(t.Context(), filepath.Join(dir, "a.go"))
	must(t, errors.Join(err, editor.Quit(t.Context())))
	if got := entries(); len(diagnostics) != 1 || stored == 0 || got != stored {
		t.Errorf("%d diagnostics; the command stored %d entries, and now there are %d", len(diagnostics), stored, got)
	}
}

func TestOnlyTheCommandImportsTheProtocol(t *testing.T) {
	s := in(t, checkout)
	contains(t, "the command's imports", s.run(0, "go", "list", "-deps", "./cmd/statuslint").stdout, "go.lsp.dev")
	if imports := s.run(0, "go", "list", "-deps", "./analyzers/...", "./golangci").stdout; strings.Contains(imports, "go.lsp.dev") {
		t.Errorf("the analyzers or the plugin import the protocol:\n%s", imports)
	}
}
