package check

import (
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

const directivePrefix = "//statuslint:ignore"

// ReasonPlaceholder is what an editor writes for the user to replace. It counts as no reason.
const ReasonPlaceholder = "TODO: say why"

// A Directive is a comment of the form //statuslint:ignore check[,check] reason.
type Directive struct {
	Comment *ast.Comment
	Checks  []string
	Reason  string
}

// A directive is a Directive during one check's pass.
type directive struct {
	Directive
	covered []Span
	used    bool
}

// Directives lists the directives of the package.
func (p *Pass) Directives() []Directive {
	var all []Directive
	for _, file := range p.Files {
		for _, d := range p.files[p.Fset.File(file.FileStart)].directives {
			all = append(all, d.Directive)
		}
	}
	return all
}

const directiveWords = `statuslint: ?ignore([\t\pZ].*)?$`

var (
	// directiveComment matches a directive that starts a comment, or a line of a block comment.
	// A tab after the slashes marks an example in a doc comment.
	directiveComment = regexp.MustCompile(`(?m)(?:\A//\pZ*|^(?:/\*)?[* \t]*)` + directiveWords)
	// laterDirective matches one that follows other text, as in //nolint:errcheck //statuslint:ignore.
	laterDirective = regexp.MustCompile(`[ \t](?:// *)?` + directiveWords)
	// toolComment matches the start of a comment that is meant for another tool.
	toolComment = regexp.MustCompile(`^//(?: *nolint\b| *#nosec\b|[a-z]+:[a-z])`)
)

func parseDirectives(file *ast.File, tokens *token.File) []*directive {
	var directives []*directive
	layout := sync.OnceValue(func() *lineLayout { return newLineLayout(file, tokens) })
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if !strings.Contains(comment.Text, "statuslint:") {
				continue
			}
			text, ok := directiveText(comment, layout().besideCode(comment))
			if ok {
				directives = append(directives, &directive{Directive: parseDirective(comment, text), covered: layout().covered(comment, group)})
			}
		}
	}
	return directives
}

// directiveText returns what follows statuslint:ignore, if the comment holds a directive.
// Prose on a line of its own may mention one, and so may code in a block comment.
func directiveText(comment *ast.Comment, besideCode bool) (text string, ok bool) {
	text, isBlock := comment.Text, strings.HasPrefix(comment.Text, "/*")
	if isBlock {
		text = strings.TrimSuffix(text, "*/")
	}
	match := directiveComment.FindStringSubmatch(text)
	if match == nil && !isBlock && (toolComment.MatchString(text) || besideCode && strings.Contains(text, " "+directivePrefix)) {
		match = laterDirective.FindStringSubmatch(text)
	}
	if match == nil {
		return "", false
	}
	return match[1], true
}

func parseDirective(comment *ast.Comment, text string) Directive {
	// A further comment on the line, such as //nolint, is not a reason.
	if words, _, _ := strings.Cut(text, " //"); len(strings.Fields(words)) <= 1 {
		text = words
	}
	words := strings.Fields(text)
	d := Directive{Comment: comment}
	for more := true; more && len(words) > 0; words = words[1:] {
		d.Checks = append(d.Checks, strings.FieldsFunc(words[0], func(r rune) bool { return r == ',' })...)
		more = strings.HasSuffix(words[0], ",")
	}
	d.Reason = strings.Join(words, " ")
	if reason, _, _ := strings.Cut(d.Reason, " //"); reason == ReasonPlaceholder {
		d.Reason = ""
	}
	return d
}

// covering returns the directives for a check that cover pos.
func (f *sourceFile) covering(check string, pos token.Pos) []*directive {
	holdsPos := func(s Span) bool { return s.From <= pos && pos < s.To }
	return domain.Filter(f.directives, func(d *directive) bool {
		return slices.ContainsFunc(d.covered, holdsPos) && slices.Contains(d.Checks, check)
	})
}

// suppress reports whether there are any, and notes that they are needed.
func (f *sourceFile) suppress(check string, pos token.Pos) bool {
	covering := f.covering(check, pos)
	for _, d := range covering {
		d.used = true
	}
	return len(covering) > 0
}

// reportUnusedDirectives is part of every check, since only the check knows
// whether it had anything to say.
func (p *Pass) reportUnusedDirectives() {
	name := p.Analyzer.Name
	for _, file := range p.files {
		for _, d := range file.directives {
			// A directive with no reason has a finding already.
			if !file.generated && !d.used && d.Reason != "" && slices.Contains(d.Checks, name) {
				p.record(file, Finding{
					Range:   d.Comment,
					Message: fmt.Sprintf("%s has nothing to suppress for %s here, and would hide a later mistake; remove it", directivePrefix, name),
				})
			}
		}
	}
}
