package report

import (
	"crypto/sha256"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// The runner undoes these escapes: the first in a message, the second in a property.
var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

var notLineBreaks = regexp.MustCompile(`[^\r\n]+`)

// githubText spells out the control characters that the runner has no escape for.
func githubText(text string) string { return notLineBreaks.ReplaceAllStringFunc(text, Printable) }

// GitHub writes one workflow command for each finding, which GitHub Actions
// shows as an annotation. Dir should be the root of the repository.
// The job's log shows only the message, so that is the finding's whole line of text.
func (r Report) GitHub(w io.Writer) error {
	files := r.sources()
	for _, f := range r.Findings {
		s := f.Span
		place := fmt.Sprintf("file=%s,line=%d", githubProperty.Replace(githubText(Path(r.Dir, s.File))), s.Line)
		switch {
		case s.EndLine > s.Line: // GitHub takes columns only within one line
			place += fmt.Sprintf(",endLine=%d", s.EndLine)
		case s.Column > 0:
			place += fmt.Sprintf(",col=%d,endColumn=%d",
				files.utf16Column(s.File, s.Line, s.Column), files.utf16Column(s.File, s.Line, max(s.Column, s.EndColumn)))
		}
		if _, err := fmt.Fprintf(w, "::%s %s,title=statuslint (%s)::%s\n", level(f), place, f.Check, githubData.Replace(r.line(f))); err != nil {
			return err
		}
	}
	return nil
}

// GitHub Actions runs a line of a step's output as a workflow command if it starts
// with "::" after any white space, or has "##[" anywhere. Users' text must do neither.

const space = `[\s\v\x{85}\pZ]*`

var (
	leadingColon = regexp.MustCompile(`^(` + space + `):`)
	anyCommand   = regexp.MustCompile(`(?:^|[\r\n])` + space + `::|##\[`)

	commandInText = strings.NewReplacer("##[", `##\x5b`)
	commandInJSON = strings.NewReplacer("##[", `##\u005b`)
)

// LineStart is [Printable] for text that starts a line.
func LineStart(text string) string { return leadingColon.ReplaceAllString(Printable(text), `${1}\x3a`) }

// Verbatim is for lines that must not change, as those of a patch. If any could be a workflow
// command, it turns commands off around them, with a token that they cannot contain.
func Verbatim(lines string) string {
	if !anyCommand.MatchString(lines) {
		return lines
	}
	return fmt.Sprintf("::stop-commands::%[1]x\n%[2]s::%[1]x::\n", sha256.Sum256([]byte(lines)), lines)
}
