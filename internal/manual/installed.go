package manual

import (
	"flag"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/genkit"
)

// forOldAPI ends the heading of a section that takes the place of another on the old API.
const forOldAPI = ", before Genkit v1.12"

var sentences = regexp.MustCompile(`(?s).+?(\.\s+|$)`)

// For returns the page of a check for one Genkit. It leaves out each example, sentence and option that names what that Genkit lacks.
func For(a *analysis.Analyzer, in genkit.Installed) *analysis.Analyzer {
	lacks := func(text string) bool { return len(in.Lacks(text)) > 0 }
	var kept []string
	for i, section := range strings.Split(a.Doc, "\n\n# ") {
		heading, body, _ := strings.Cut(section, "\n\n")
		heading, isOld := strings.CutSuffix(heading, forOldAPI)
		switch isExample := strings.HasPrefix(body, "\t"); {
		case i == 0:
			kept = append(kept, section)
		case isOld && in.HasStatus(), isExample && lacks(body):
		case isExample:
			kept = append(kept, heading+"\n\n"+body)
		default:
			if body = without(body, lacks); body != "" {
				kept = append(kept, heading+"\n\n"+body)
			}
		}
	}
	page := &analysis.Analyzer{Name: a.Name, Doc: strings.Join(kept, "\n\n# ")}
	a.Flags.VisitAll(func(f *flag.Flag) {
		if !lacks(f.Usage) {
			page.Flags.Var(f.Value, f.Name, f.Usage)
		}
	})
	return page
}

// without drops sentences from paragraphs and lists. One that follows a dropped one goes too, since it may refer to that.
// Code, which must have no blank line, stays or goes as a whole.
func without(text string, drops func(string) bool) string {
	const bullet = "  - "
	var blocks []string
	for block := range strings.SplitSeq(text, "\n\n") {
		if strings.HasPrefix(block, "\t") {
			if !drops(block) {
				blocks = append(blocks, block)
			}
			continue
		}
		var items []string
		for item := range strings.SplitSeq("\n"+block, "\n"+bullet) {
			all := sentences.FindAllString(strings.TrimSpace(item), -1)
			if i := slices.IndexFunc(all, drops); i >= 0 {
				all = all[:i]
			}
			if item = strings.TrimSpace(strings.Join(all, "")); item != "" && strings.HasPrefix(block, bullet) {
				item = bullet + item
			}
			if item != "" {
				items = append(items, item)
			}
		}
		if len(items) > 0 {
			blocks = append(blocks, strings.Join(items, "\n"))
		}
	}
	return strings.Join(blocks, "\n\n")
}
