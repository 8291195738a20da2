package manual

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/genkit"
)

// forOldAPI ends the heading of a section that takes the place of another on the old API.
const forOldAPI = ", before Genkit v1.12"

var sentences = regexp.MustCompile(`(?s).+?(\.\s+|$)`)

// For returns a check whose page is true for one Genkit. It leaves out each example and each sentence that names what that Genkit lacks.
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
	page := *a
	page.Doc = strings.Join(kept, "\n\n# ")
	return &page
}

// without drops sentences from paragraphs and lists. One that follows a dropped one goes too, since it may refer to that.
func without(text string, drops func(string) bool) string {
	const bullet = "  - "
	var blocks []string
	for block := range strings.SplitSeq(text, "\n\n") {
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
