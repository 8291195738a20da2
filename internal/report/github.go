package report

import (
	"fmt"
	"io"
	"strings"
)

// The runner undoes these escapes: the first in a message, the second in a property.
var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes one workflow command for each finding, which GitHub Actions
// shows as an annotation. Dir should be the root of the repository.
func (r Report) GitHub(w io.Writer) error {
	files := sources{}
	for _, f := range r.Findings {
		s := f.Span
		place := fmt.Sprintf("file=%s,line=%d", githubProperty.Replace(Path(r.Dir, s.File)), s.Line)
		switch {
		case s.EndLine > s.Line: // GitHub takes columns only within one line
			place += fmt.Sprintf(",endLine=%d", s.EndLine)
		case s.Column > 0:
			place += fmt.Sprintf(",col=%d,endColumn=%d",
				files.utf16Column(s.File, s.Line, s.Column), files.utf16Column(s.File, s.Line, max(s.Column, s.EndColumn)))
		}
		if _, err := fmt.Fprintf(w, "::error %s,title=statuslint (%s)::%s\n", place, f.Check, githubData.Replace(f.Message)); err != nil {
			return err
		}
	}
	return nil
}
