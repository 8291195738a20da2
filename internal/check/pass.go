package check

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/finding"
)

// A Pass is one check's run over one package.
type Pass struct {
	*analysis.Pass
	// Flow answers what errors carry.
	Flow *errflow.Result
	// Root is the cursor above the package's files.
	Root inspector.Cursor

	files   map[*token.File]*sourceFile
	reports []report
}

// A Finding is what a check reports.
type Finding struct {
	Range analysis.Range
	// Message is one line: what happens, what it costs, what to do.
	Message string
	// Path leads from the status's origin to the finding.
	Path []errflow.Step
	Fix  *Fix
}

// A Fix is the one remedy of a finding. Its edits lie in the finding's file.
type Fix struct {
	Message string
	// Safe promises that the result compiles and behaves as before, but for
	// the classification or cause that the fix restores.
	Safe bool
	// SafeUnlessNamed is described at [finding.Fix].
	SafeUnlessNamed string
	Edits           []analysis.TextEdit
}

type report struct {
	finding    finding.Finding
	diagnostic analysis.Diagnostic
}

func newPass(pass *analysis.Pass) *Pass {
	p := &Pass{
		Pass:  withCachedFiles(pass),
		Flow:  pass.ResultOf[errflow.Analyzer].(*errflow.Result),
		Root:  pass.ResultOf[inspect.Analyzer].(*inspector.Inspector).Root(),
		files: make(map[*token.File]*sourceFile, len(pass.Files)),
	}
	for _, file := range pass.Files {
		p.files[pass.Fset.File(file.FileStart)] = newSourceFile(p.Pass, file)
	}
	return p
}

// withCachedFiles returns a pass that reads each file once, however many fixes quote it.
func withCachedFiles(pass *analysis.Pass) *analysis.Pass {
	cached, reads := *pass, map[string]func() ([]byte, error){}
	cached.ReadFile = func(name string) ([]byte, error) {
		if reads[name] == nil {
			reads[name] = sync.OnceValues(func() ([]byte, error) { return pass.ReadFile(name) })
		}
		return reads[name]()
	}
	return &cached
}

// Option returns the value of one of the check's options.
func (p *Pass) Option(name string) bool {
	return p.Analyzer.Flags.Lookup(name).Value.String() == strconv.FormatBool(true)
}

// InTest reports whether node lies in a test file.
func (p *Pass) InTest(node analysis.Range) bool {
	return strings.HasSuffix(p.Fset.Position(node.Pos()).Filename, "_test.go")
}

// File returns the file that holds node.
func (p *Pass) File(node analysis.Range) *ast.File {
	return p.files[p.Fset.File(node.Pos())].syntax
}

// Cursor returns the cursor of a node of this package.
func (p *Pass) Cursor(node ast.Node) inspector.Cursor {
	return p.Flow.Cursor(node)
}

// Report records a finding, unless its file is generated or a directive covers it.
func (p *Pass) Report(f Finding) {
	file := p.files[p.Fset.File(f.Range.Pos())]
	if file == nil || file.generated || file.suppress(p.Analyzer.Name, f.Range.Pos()) {
		return
	}
	p.record(file, f)
}

func (p *Pass) record(file *sourceFile, f Finding) {
	message := oneLine(f.Message)
	r := report{
		finding: finding.Finding{
			Check:   p.Analyzer.Name,
			Span:    p.span(f.Range.Pos(), f.Range.End()),
			Message: message,
			Scope:   file.scopeAt(f.Range.Pos()),
			Code:    file.codeAt(p.Pass, p.distinctive(f.Range)),
		},
		diagnostic: analysis.Diagnostic{Pos: f.Range.Pos(), End: f.Range.End(), Message: message},
	}
	for _, step := range f.Path {
		note := oneLine(step.Note)
		at := step.Place
		r.finding.Related = append(r.finding.Related, finding.Related{
			Span:    finding.Span{File: at.File, Line: at.Line, Column: at.Column, EndLine: at.Line, EndColumn: at.Column},
			Message: note,
		})
		if node := step.Node(); node != nil {
			r.diagnostic.Related = append(r.diagnostic.Related, analysis.RelatedInformation{Pos: node.Pos(), Message: note})
		}
	}
	if f.Fix != nil && len(f.Fix.Edits) > 0 && file.editable() {
		f.Fix.Edits = edit.Unique(f.Fix.Edits)
		r.finding.Fix = p.resolveFix(file, f.Fix)
		if f.Fix.Safe {
			r.diagnostic.SuggestedFixes = []analysis.SuggestedFix{{Message: f.Fix.Message, TextEdits: f.Fix.Edits}}
		}
	}
	p.reports = append(p.reports, r)
}

// distinctive widens a range that would read the same for many findings: a verb
// to its literal, and a callee to its call.
func (p *Pass) distinctive(r analysis.Range) analysis.Range {
	node, ok := r.(ast.Node)
	if span, isSpan := r.(Span); isSpan && span.In != nil {
		return span.In
	}
	if cursor := p.Cursor(node); ok && cursor.Valid() && cursor.ParentEdgeKind() == edge.CallExpr_Fun {
		return cursor.Parent().Node()
	}
	return r
}

func (p *Pass) resolveFix(file *sourceFile, fix *Fix) *finding.Fix {
	resolved := &finding.Fix{Message: fix.Message, Safe: fix.Safe, SafeUnlessNamed: fix.SafeUnlessNamed}
	for _, e := range fix.Edits {
		end := max(e.End, e.Pos)
		resolved.Edits = append(resolved.Edits, finding.Edit{
			Span:    p.span(e.Pos, end),
			Start:   file.tokens.Offset(e.Pos),
			End:     file.tokens.Offset(end),
			NewText: string(e.NewText),
		})
	}
	return resolved
}

func (p *Pass) span(pos, end token.Pos) finding.Span {
	from, to := p.Fset.Position(pos), p.Fset.Position(end)
	return finding.Span{File: from.Filename, Line: from.Line, Column: from.Column, EndLine: to.Line, EndColumn: to.Column}
}

// oneLine spells out control characters: messages quote users' code, and go vet
// and golangci-lint print them as they are.
func oneLine(message string) string {
	var line strings.Builder
	for _, r := range message {
		if strconv.IsGraphic(r) {
			line.WriteRune(r)
		} else {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return line.String()
}

// A Span is a range that is no node, such as a verb inside a format.
type Span struct {
	From, To token.Pos
	// In, if set, is the code that identifies the finding in a baseline.
	In ast.Node
}

// Pos is where the span starts.
func (s Span) Pos() token.Pos { return s.From }

// End is just past the span.
func (s Span) End() token.Pos { return s.To }

// Step makes a step of a finding's path.
func (p *Pass) Step(node ast.Node, note string) errflow.Step {
	return errflow.NewStep(p.Fset, node, note)
}
