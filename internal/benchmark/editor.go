package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"go.lsp.dev/protocol"

	"github.com/statuslint/statuslint/internal/lsp/lsptest"
)

// The lengths of the two editing sessions whose memory is compared.
const fewEdits, manyEdits = 100, 1000

// editor measures the language server against the go command, and against itself in a shorter session.
func (b *bench) editor() {
	list := b.lint("app", "warm", "go", "list", "-deps")
	// This fills the caches, whose first filling would otherwise be the peak.
	_, listing := b.compareWarm(b.quickRuns, func() {}, b.lint("app", "warm", "statuslint"), list)
	short, long := b.typeInEditor(fewEdits), b.typeInEditor(manyEdits)
	b.addTime("An edit in an editor", "go list -deps", 1, long, listing)
	b.addMemory("Peak memory, 1,000 edits", "100 edits", 1.1, long, short)
}

// typeInEditor returns the median time from an edit to its diagnostics, and the
// server's peak memory. Each edit gives the package a new exported function.
func (b *bench) typeInEditor(edits int) usage {
	original, err := os.ReadFile(b.edited)
	b.must(err)
	server := b.lint("app", "warm", "statuslint")
	server.args = []string{server.args[0], "lsp"}
	cmd := b.command(server)
	editor, err := lsptest.Start(b.ctx, cmd, protocol.ClientCapabilities{})
	b.must(err)
	samples, err := b.timeEdits(editor, string(original), edits)
	b.must(errors.Join(err, editor.Quit(b.ctx)))
	return usage{median(samples).seconds, float64(peakBytes(cmd.ProcessState)) / 1e6}
}

// timeEdits returns its error, since the server must end before the folder goes.
func (b *bench) timeEdits(editor *lsptest.Editor, original string, edits int) (samples []usage, err error) {
	if err := editor.Open(b.ctx, b.edited, original); err != nil {
		return nil, err
	}
	before, err := editor.Diagnostics(b.ctx, b.edited)
	if err != nil {
		return nil, err
	}
	for i := range edits {
		// Every other edit has a faulty directive, which shows that the answer is a new one.
		faults := i % 2
		text := fmt.Sprintf("%s\nfunc Edit%d(err error) error { return err } %s\n", original, i, []string{"", "//statuslint:ignore"}[faults])
		start := time.Now()
		if err := editor.Change(b.ctx, b.edited, &protocol.TextDocumentContentChangeWholeDocument{Text: text}); err != nil {
			return nil, err
		}
		after, err := editor.Diagnostics(b.ctx, b.edited)
		samples = append(samples, usage{seconds: time.Since(start).Seconds()})
		if err != nil {
			return nil, err
		}
		if len(after) != len(before)+faults {
			return nil, fmt.Errorf("edit %d gave %d diagnostics, not %d", i, len(after), len(before)+faults)
		}
	}
	return samples, nil
}
