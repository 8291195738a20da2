package check

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

const directivePrefix = "//statuslint:ignore"

// A Directive is a comment of the form //statuslint:ignore check[,check] reason.
type Directive struct {
	Comment *ast.Comment
	Checks  []string
	Reason  string
}

// A directive is a Directive during one check's pass.
type directive struct {
	Directive
	// from and to bound the code that it covers.
	from, to token.Pos
	used     bool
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

func parseDirectives(file *ast.File, tokens *token.File) []*directive {
	var directives []*directive
	var layout *lineLayout
	for _, group := range file.Comments {
		for _, comment := range group.List {
			rest, ok := strings.CutPrefix(comment.Text, directivePrefix)
			if !ok || (rest != "" && rest[0] != ' ' && rest[0] != '\t') {
				continue
			}
			if layout == nil {
				layout = newLineLayout(file, tokens)
			}
			d := &directive{Directive: parseDirective(comment, rest)}
			d.from, d.to = layout.covered(comment, group)
			directives = append(directives, d)
		}
	}
	return directives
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
	return d
}

// A lineLayout tells which lines have code, and what starts on each.
type lineLayout struct {
	tokens  *token.File
	hasCode map[int]bool
	// ends holds the end of the longest construct that starts on a line.
	ends map[int]token.Pos
}

func newLineLayout(file *ast.File, tokens *token.File) *lineLayout {
	l := &lineLayout{tokens: tokens, hasCode: map[int]bool{}, ends: map[int]token.Pos{}}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n.(type) {
		case nil, *ast.CommentGroup:
			return false
		case *ast.File:
			return true
		}
		line := l.line(n.Pos())
		l.hasCode[line], l.hasCode[l.line(n.End())] = true, true
		l.ends[line] = max(l.ends[line], n.End())
		return true
	})
	return l
}

func (l *lineLayout) line(pos token.Pos) int { return l.tokens.PositionFor(pos, false).Line }

// covered returns the directive's own line if code precedes it, and otherwise
// the statement or declaration below its comment group.
func (l *lineLayout) covered(comment *ast.Comment, group *ast.CommentGroup) (from, to token.Pos) {
	line := l.line(comment.Pos())
	if l.hasCode[line] {
		return l.tokens.LineStart(line), comment.Pos()
	}
	return group.End(), l.ends[l.line(group.End())+1]
}

// suppress reports whether a directive for the check covers pos.
func (f *sourceFile) suppress(check string, pos token.Pos) bool {
	covered := false
	for _, d := range f.directives {
		if d.from <= pos && pos < d.to && slices.Contains(d.Checks, check) {
			d.used, covered = true, true
		}
	}
	return covered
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
