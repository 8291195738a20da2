package lsp

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/fix"
)

const fixAllKind = protocol.CodeActionKindSourceFixAll + "." + name

// applyCommand stands for any action in an editor that knows only commands. Its argument is a fixRequest.
const applyCommand = name + ".apply"

// requestFailed is the protocol's code for a sound request that cannot be met.
const requestFailed = jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed)

// A fixRequest names a fix to work out. It goes to the editor and back as an action's data, or a command's argument.
type fixRequest struct {
	URI     uri.URI
	Version int32
	// Finding is nil for all safe fixes of the file.
	Finding *findingID
	// Ignore asks for a directive in place of the finding's fix.
	Ignore bool
}

// A findingID tells the findings of one file apart.
type findingID struct {
	Line, Column   int
	Check, Message string
}

func idOf(f finding.Finding) findingID {
	return findingID{f.Span.Line, f.Span.Column, f.Check, f.Message}
}

func (s *server) codeActions(ctx context.Context, r *round, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	b, a, err := s.await(ctx, r, params.TextDocument.URI)
	if a == nil || !s.editor.knowsActions && !s.editor.appliesEdits {
		return nil, err
	}
	var actions []protocol.CommandOrCodeAction
	offer := func(action protocol.CodeAction, request fixRequest) {
		if offered, err := s.offer(ctx, action, b, a, request); err == nil {
			actions = append(actions, offered)
		} else if ctx.Err() == nil {
			s.log(err)
		}
	}
	findings, sources := inFile(b.path, a.findings), files(maps.Clone(r.buffers))
	for _, f := range findings {
		if !asksFor(params.Context.Only, protocol.CodeActionKindQuickFix) || !touch(b.rangeOf(f.Span), params.Range) {
			continue
		}
		quickFix := protocol.CodeAction{Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{sources.diagnostic(f)}}
		if f.Fix != nil {
			action := quickFix
			action.Title, action.IsPreferred = fixTitle(f.Fix), new(f.Fix.Safe)
			offer(action, fixRequest{Finding: new(idOf(f))})
		}
		if _, ok := b.ignoring(idOf(f)); ok {
			quickFix.Title = "Ignore this " + f.Check + " finding"
			offer(quickFix, fixRequest{Finding: new(idOf(f)), Ignore: true})
		}
	}
	hasSafeFix := func(f finding.Finding) bool { return f.Fix != nil && f.Fix.Safe }
	if asksFor(params.Context.Only, fixAllKind) && slices.ContainsFunc(findings, hasSafeFix) {
		offer(protocol.CodeAction{Title: "Apply all safe statuslint fixes", Kind: new(fixAllKind)}, fixRequest{})
	}
	return actions, ctx.Err()
}

// asksFor reports whether a kind of action is one of those listed, or a sort of one. No list means all.
func asksFor(only []protocol.CodeActionKind, kind protocol.CodeActionKind) bool {
	includes := func(asked protocol.CodeActionKind) bool {
		return strings.HasPrefix(string(kind)+".", string(asked)+".")
	}
	return len(only) == 0 || slices.ContainsFunc(only, includes)
}

func fixTitle(f *finding.Fix) string {
	if f.Safe {
		return f.Message
	}
	return f.Message + " (unsafe: may change behaviour)"
}

// offer completes an action in the form that the editor knows. Editors ask for actions
// at each move of the cursor, so the work on a fix waits until it is chosen, if it can.
func (s *server) offer(ctx context.Context, action protocol.CodeAction, b buffer, a *analysis, request fixRequest) (protocol.CommandOrCodeAction, error) {
	request.URI, request.Version = b.uri, b.version
	data, err := json.Marshal(request)
	switch {
	case !s.editor.knowsActions:
		return &protocol.Command{Title: action.Title, Command: applyCommand, Arguments: []protocol.LSPAny{data}}, err
	case s.editor.resolvesEdits && !request.Ignore:
		action.Data = data
	default:
		action.Edit, err = s.edit(ctx, b, a, request)
	}
	return &action, err
}

// resolveAction adds the edit, and leaves the rest undecoded so that its URIs keep their spelling.
func (s *server) resolveAction(ctx context.Context, r *round, params *protocol.LSPObject) (protocol.LSPObject, error) {
	action := *params
	if action["edit"] != nil {
		return action, nil
	}
	edit, err := s.chosenEdit(ctx, r, action["data"])
	if err == nil {
		action["edit"], err = protocol.Marshal(edit)
	}
	return action, err
}

func (s *server) executeCommand(ctx context.Context, r *round, params *protocol.ExecuteCommandParams) (any, error) {
	if params.Command != applyCommand || len(params.Arguments) != 1 {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "the only command is %s, with one argument", applyCommand)
	}
	edit, err := s.chosenEdit(ctx, r, params.Arguments[0])
	if err == nil {
		s.stream.ask(protocol.MethodWorkspaceApplyEdit, &protocol.ApplyWorkspaceEditParams{Edit: *edit})
	}
	return nil, err
}

// chosenEdit meets a fixRequest that has come back from the editor.
func (s *server) chosenEdit(ctx context.Context, r *round, data []byte) (*protocol.WorkspaceEdit, error) {
	request, err := decode[fixRequest](data)
	if err != nil {
		return nil, err
	}
	b, a, err := s.await(ctx, r, request.URI)
	switch {
	case err != nil:
		return nil, err
	case a == nil || b.version != request.Version:
		return nil, protocol.ErrContentModified
	}
	return s.edit(ctx, b, a, *request)
}

func (s *server) edit(ctx context.Context, b buffer, a *analysis, request fixRequest) (*protocol.WorkspaceEdit, error) {
	if request.Ignore && request.Finding != nil {
		edit, _ := b.ignoring(*request.Finding) // it was offered for this text
		return s.workspaceEdit(b, []protocol.TextEdit{edit}), nil
	}
	return s.plan(ctx, b, a, request.Finding)
}

// plan makes one fix, or all safe ones, as -fix does: it mends the imports and checks that the result compiles.
func (s *server) plan(ctx context.Context, b buffer, a *analysis, only *findingID) (*protocol.WorkspaceEdit, error) {
	command, err := s.command(a.module, a.overlay)
	if err != nil {
		return nil, err
	}
	rounds := 0
	keep := func(findings []finding.Finding) []finding.Finding {
		rounds++
		isOther := func(f finding.Finding) bool { return only != nil && (rounds > 1 || idOf(f) != *only) }
		return slices.DeleteFunc(inFile(b.path, command.Wanted(findings)), isOther)
	}
	outcome, err := fix.Plan(command.Context(ctx), fix.Options{Load: command.Load, Unsafe: only != nil, Keep: keep})
	switch {
	case err != nil:
		return nil, err
	case len(outcome.Changes) > 0:
		return s.workspaceEdit(b, b.editsTo(string(outcome.Changes[0].After))), nil
	case len(outcome.Skipped) > 0:
		return nil, jsonrpc2.Errorf(requestFailed, "%s was not fixed: %s", b.path, outcome.Skipped[0].Reason)
	case len(outcome.Dropped) > 0:
		return nil, jsonrpc2.Errorf(requestFailed, "dropped the fix: %v", bug(outcome.Dropped[0].Reason))
	}
	return nil, protocol.ErrContentModified
}

// workspaceEdit names the buffer's version if it can, so that the editor refuses edits for an older text.
func (s *server) workspaceEdit(b buffer, edits []protocol.TextEdit) *protocol.WorkspaceEdit {
	if !s.editor.versionsEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{b.uri: edits}}
	}
	change := new(protocol.TextDocumentEdit)
	change.TextDocument.URI, change.TextDocument.Version = b.uri, &b.version
	for i := range edits {
		change.Edits = append(change.Edits, &edits[i])
	}
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{change}}
}
