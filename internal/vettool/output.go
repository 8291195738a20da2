package vettool

import (
	"encoding/json"
	"go/token"
	"os"

	"golang.org/x/tools/go/analysis"
)

// These types are the JSON that the go command expects of a vettool.
type (
	jsonDiagnostic struct {
		jsonMessage
		SuggestedFixes []jsonFix     `json:"suggested_fixes,omitempty"`
		Related        []jsonMessage `json:"related,omitempty"`
	}
	jsonMessage struct {
		Posn    string `json:"posn"`
		End     string `json:"end"`
		Message string `json:"message"`
	}
	jsonFix struct {
		Message string     `json:"message"`
		Edits   []jsonEdit `json:"edits"`
	}
	jsonEdit struct {
		Filename string `json:"filename"`
		Start    int    `json:"start"`
		End      int    `json:"end"`
		New      string `json:"new"`
	}
)

func (u *unit) writeDiagnostics(fset *token.FileSet, diagnostics map[*analysis.Analyzer][]analysis.Diagnostic) error {
	if len(diagnostics) == 0 {
		return nil // no file is one less for the go command to cache
	}
	byCheck := map[string][]jsonDiagnostic{}
	for a, list := range diagnostics {
		for _, d := range list {
			byCheck[a.Name] = append(byCheck[a.Name], newJSONDiagnostic(fset, d))
		}
	}
	data, err := json.MarshalIndent(map[string]any{u.ID: byCheck}, "", "\t")
	if err != nil {
		return err
	}
	data = append(data, '\n')
	if u.Stdout == "" {
		_, err := os.Stdout.Write(data)
		return err
	}
	return os.WriteFile(u.Stdout, data, 0o666)
}

func newJSONDiagnostic(fset *token.FileSet, d analysis.Diagnostic) jsonDiagnostic {
	message := func(pos, end token.Pos, text string) jsonMessage {
		return jsonMessage{fset.Position(pos).String(), fset.Position(max(pos, end)).String(), text}
	}
	j := jsonDiagnostic{jsonMessage: message(d.Pos, d.End, d.Message)}
	for _, related := range d.Related {
		j.Related = append(j.Related, message(related.Pos, related.End, related.Message))
	}
	for _, fix := range d.SuggestedFixes {
		f := jsonFix{Message: fix.Message}
		for _, edit := range fix.TextEdits {
			start, end := fset.Position(edit.Pos), fset.Position(max(edit.Pos, edit.End))
			f.Edits = append(f.Edits, jsonEdit{start.Filename, start.Offset, end.Offset, string(edit.NewText)})
		}
		j.SuggestedFixes = append(j.SuggestedFixes, f)
	}
	return j
}
