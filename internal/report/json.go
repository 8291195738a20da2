package report

import (
	"io"

	"github.com/statuslint/statuslint/internal/finding"
)

// jsonVersion changes only if a field is removed or changes its meaning.
const jsonVersion = 1

type jsonReport struct {
	Version  int           `json:"version"`
	Findings []jsonFinding `json:"findings"`
}

type jsonFinding struct {
	Check  string `json:"check"`
	Level  string `json:"level"`
	Latent bool   `json:"latent,omitempty"`
	jsonSpan
	Message string        `json:"message"`
	Related []jsonRelated `json:"related,omitempty"`
	Fix     *jsonFix      `json:"fix,omitempty"`
}

type jsonSpan struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
}

type jsonRelated struct {
	jsonSpan
	Message string `json:"message"`
}

type jsonFix struct {
	Message string     `json:"message"`
	Safe    bool       `json:"safe"`
	Edits   []jsonEdit `json:"edits"`
}

type jsonEdit struct {
	jsonSpan
	Start   int    `json:"start"`
	End     int    `json:"end"`
	NewText string `json:"new_text"`
}

// JSON writes the findings with all their fixes, each marked safe or not.
func (r Report) JSON(w io.Writer) error {
	files := r.sources()
	out := jsonReport{Version: jsonVersion, Findings: []jsonFinding{}}
	for _, f := range r.Findings {
		entry := jsonFinding{Check: f.Check, Level: level(f), Latent: f.Latent, jsonSpan: r.jsonSpan(f.Span), Message: f.Message}
		for _, step := range f.Related {
			entry.Related = append(entry.Related, jsonRelated{r.jsonSpan(step.Span), step.Message})
		}
		if f.Fix != nil {
			entry.Fix = &jsonFix{Message: f.Fix.Message, Safe: f.Fix.Safe}
			for _, edit := range f.Fix.Edits {
				entry.Fix.Edits = append(entry.Fix.Edits, jsonEdit{r.jsonSpan(edit.Span), edit.Start, edit.End, files.newText(edit)})
			}
		}
		out.Findings = append(out.Findings, entry)
	}
	return WriteJSON(w, out)
}

func (r Report) jsonSpan(s finding.Span) jsonSpan {
	return jsonSpan{Path(r.Dir, s.File), s.Line, s.Column, s.EndLine, s.EndColumn}
}
