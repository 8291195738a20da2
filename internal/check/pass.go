package check

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/proof"
)

// A Pass is one check's run over one package.
type Pass struct {
	*analysis.Pass
	// Flow answers what errors carry.
	Flow *errflow.Result
	// Proof answers what makes a fix safe.
	Proof *proof.Index

	files   map[*token.File]*sourceFile
	reports []report
	// names holds those that each block uses, and those that a fix declares before one of its statements.
	names map[ast.Node]map[string]ast.Node
	// declared holds the functions that the fixes handed to the driver add.
	declared finding.Declarations
	// onlyAsks is set when only the questions are wanted, without their fixes.
	onlyAsks bool
}

// A Finding is what a check reports.
type Finding struct {
	Range analysis.Range
	// Message is one line: what happens, what it costs, what to do.
	Message string
	// Path leads from the status's origin to the finding.
	Path []domain.Step
	// Latent is described at [finding.Finding].
	Latent bool
	Fix    *Fix
}

// A Fix is the one remedy of a finding. Its edits lie in the finding's file.
type Fix struct {
	Message string
	// Safe promises that the result compiles and behaves as before, but for the classification or cause
	// that the fix restores. Where receivers could tell the difference, a [Verdict] must withdraw it.
	Safe  bool
	Edits []analysis.TextEdit
	// KeepsUses promises that each variable which the edits stop using has a use that no fix removes.
	KeepsUses bool
	// These are described at [finding.Fix].
	Declares   []string
	Precaution []analysis.TextEdit
	Needs      []Need
	Else       *Fix
}

// A Need is what the whole program must be like for a fix to be right. Its type must be registered with package codec.
type Need interface{ IsMet(*Case) bool }

type report struct {
	finding  finding.Finding
	pos, end token.Pos
}

func newPass(pass *analysis.Pass) *Pass {
	p := &Pass{
		Pass:  withCachedFiles(pass),
		Flow:  ResultOf[*errflow.Result](pass.ResultOf),
		files: make(map[*token.File]*sourceFile, len(pass.Files)),
		names: map[ast.Node]map[string]ast.Node{},

		declared: finding.Declarations{},
	}
	p.Proof = proof.NewIndex(pass.Pkg, pass.TypesInfo, p.Flow.Root, p.Cursor)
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
	return isTestFile(p.Fset.Position(node.Pos()).Filename)
}

func isTestFile(name string) bool { return strings.HasSuffix(name, "_test.go") }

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
	if !p.onlyAsks {
		p.record(file, f)
	}
}

// Excuse keeps a directive at r from being called needless: the check could have a finding there.
func (p *Pass) Excuse(r analysis.Range) {
	if file := p.files[p.Fset.File(r.Pos())]; file != nil {
		file.suppress(p.Analyzer.Name, r.Pos())
	}
}

// IsSilenced reports whether a directive covers r.
func (p *Pass) IsSilenced(r analysis.Range) bool {
	return len(p.files[p.Fset.File(r.Pos())].covering(p.Analyzer.Name, r.Pos())) > 0
}

func (p *Pass) record(file *sourceFile, f Finding) *report {
	r := report{pos: f.Range.Pos(), end: f.Range.End(), finding: finding.Finding{
		Check:   p.Analyzer.Name,
		Span:    p.span(f.Range.Pos(), f.Range.End()),
		Message: oneLine(f.Message),
		Latent:  f.Latent,
		Related: related(f.Path),
		Scope:   file.scopeAt(f.Range.Pos()),
		Code:    file.codeAt(p.Pass, p.distinctive(f.Range)),
		Fix:     p.resolveFix(file, f.Fix),
	}}
	p.reports = append(p.reports, r)
	return &p.reports[len(p.reports)-1]
}

func related(path []domain.Step) (steps []finding.Related) {
	for _, step := range path {
		at := step.Place
		steps = append(steps, finding.Related{
			Span:    finding.Span{File: at.File, Line: at.Line, Column: at.Column, EndLine: at.Line, EndColumn: at.Column},
			Message: oneLine(step.Note),
		})
	}
	return steps
}

// diagnostic is a finding as other drivers get it: with its fix if that is safe or asked for, and the steps that lie in this package.
func (p *Pass) diagnostic(r report) analysis.Diagnostic {
	d := analysis.Diagnostic{Pos: r.pos, End: r.end, Message: r.finding.Message}
	for _, step := range r.finding.Related {
		if pos := p.ownPos(step.Span); pos.IsValid() && pos != r.pos {
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: pos, Message: step.Message})
		}
	}
	if fix := r.finding.Fix; fix != nil && (fix.Safe || bool(ResultOf[wantsUnsafe](p.ResultOf))) && p.declared.Admit(r.finding) {
		d.SuggestedFixes = []analysis.SuggestedFix{{Message: fix.Message}}
		file := p.Fset.File(r.pos)
		for _, e := range fix.Edits {
			d.SuggestedFixes[0].TextEdits = append(d.SuggestedFixes[0].TextEdits, edit.ReplaceRange(file.Pos(e.Start), file.Pos(e.End), e.NewText))
		}
	}
	return d
}

// ownPos returns where a span starts in the package's files, or NoPos.
func (p *Pass) ownPos(span finding.Span) token.Pos {
	for tokens, file := range p.files {
		if tokens.Name() == span.File && span.Line <= tokens.LineCount() && file.editable() {
			return tokens.LineStart(span.Line) + token.Pos(span.Column-1)
		}
	}
	return token.NoPos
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
	edits := p.offer(file, fix)
	if len(edits) == 0 {
		return nil
	}
	resolved := &finding.Fix{
		Message: fix.Message, Safe: fix.Safe, Edits: p.resolveEdits(file, edits), Declares: fix.Declares,
		Precaution: p.resolveEdits(file, fix.Precaution), Else: p.resolveFix(file, fix.Else),
	}
	for _, need := range fix.Needs {
		resolved.Needs = append(resolved.Needs, need)
	}
	return resolved
}

func (p *Pass) resolveEdits(file *sourceFile, edits []analysis.TextEdit) (resolved []finding.Edit) {
	for _, e := range edits {
		end := max(e.End, e.Pos)
		resolved = append(resolved, finding.Edit{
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

// oneLine spells out control characters, and what GitHub Actions would run as a command:
// messages quote users' code, and go vet and golangci-lint print them as they are.
func oneLine(message string) string {
	var line strings.Builder
	for _, r := range message {
		if strconv.IsGraphic(r) {
			line.WriteRune(r)
		} else {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return strings.ReplaceAll(line.String(), "##[", `##\x5b`)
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
func (p *Pass) Step(node ast.Node, note string) domain.Step {
	return source.NewStep(p.Fset, node, note)
}

// PortableStep makes a step for a [Subject].
func (p *Pass) PortableStep(node ast.Node, note string) domain.Step {
	return domain.Step{Place: p.Step(node, note).Place, Note: note}
}

// Statement returns the innermost statement around a node, or else the node, as the range of a finding.
func (p *Pass) Statement(node ast.Node) ast.Node {
	for around := range p.Cursor(node).Enclosing() {
		if stmt, ok := around.Node().(ast.Stmt); ok {
			return stmt
		}
	}
	return node
}
