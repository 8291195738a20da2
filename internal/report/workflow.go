package report

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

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
