package check

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/wiring/escape"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/proof"
)

// linker does for go vet and golangci-lint what the command does at the end of a run.
//
// There, facts only flow from imports to importers. So each package passes on its part of
// the program and the questions that are still open, with those of its imports. The first
// package whose imports answer a question reports it, at the line where it was asked.
var linker = &analysis.Analyzer{
	Name:       "linker",
	Doc:        "carry possible findings to the package whose imports decide them",
	Requires:   []*analysis.Analyzer{errflow.Analyzer, proof.Formatters},
	FactTypes:  []analysis.Fact{new(programFact)},
	ResultType: reflect.TypeFor[*linked](),
	Run:        runLinker,
}

// deferring lists the checks that have subjects. An analyzer with facts of its own
// would run on every dependency, so the linker asks their questions for them.
var deferring []deferringCheck

type deferringCheck struct {
	analyzer *analysis.Analyzer
	run      func(*Pass)
}

// A programFact holds the parts of a package and of all below it, by path, and the questions that any of them has answered.
type programFact struct {
	Parts    []part
	Answered []questionID
}

// A part is what one package adds. It is only decoded where it is needed.
type part struct {
	Path            string
	Unit, Questions []byte
	Home            home
}

// A sharedUnit has its traffic unpacked, since what is packed depends on the order in which a process has used gob.
type sharedUnit struct {
	Unit    link.Unit
	Traffic *link.Traffic
}

func encodeUnit(unit link.Unit) []byte {
	traffic := unit.Traffic.Unpack()
	unit.Traffic = nil
	return encode(sharedUnit{unit, traffic})
}

func decodeUnit(data []byte) *link.Unit {
	shared := decode[sharedUnit](data)
	if shared.Traffic != nil {
		shared.Unit.Traffic = codec.Pack(*shared.Traffic)
	}
	return &shared.Unit
}

// A home is a module, and the folder that it was in when a package was analysed.
type home struct{ Module, Dir string }

func homeOf(pass *analysis.Pass) home {
	if pass.Module == nil {
		return home{}
	}
	return home{pass.Module.Path, pass.Module.Dir}
}

// adopt returns where a file of another home is now. The checkouts of one module share golangci-lint's cache of facts.
func (h home) adopt(file string, from home) string {
	if rest, ok := strings.CutPrefix(file, from.Dir); ok && from.Module == h.Module && from.Dir != "" {
		return h.Dir + rest
	}
	return file
}

type questionID struct {
	Package string
	Index   int
}

func (*programFact) AFact() {}

func (f *programFact) String() string { return fmt.Sprintf("%d packages", len(f.Parts)) }

// linked is the linker's result. The checks of a package run side by side, so nothing in it may change.
type linked struct {
	// units returns the package and its imports.
	units  func() []*link.Unit
	extent link.Extent
	// imported holds the questions of imported packages that this one is the first to answer, and those in their helpers.
	imported []importedQuestion
}

type importedQuestion struct {
	finding.Finding
	// wasAnswered is whether a package below has reported it.
	wasAnswered bool
}

// program returns a program for one goroutine, which is linked when it is first needed.
func (l *linked) program() func() *link.Program {
	return sync.OnceValue(func() *link.Program { return link.New(l.units(), l.extent) })
}

func runLinker(pass *analysis.Pass) (any, error) {
	flow := ResultOf[*errflow.Result](pass.ResultOf)
	// golangci-lint cannot store the fact of a folder that has only external tests.
	if !flow.IsRead || len(pass.Files) == 0 {
		return &linked{units: func() []*link.Unit { return nil }}, nil
	}
	unit := new(*flow.Unit())
	for _, name := range pass.IgnoredFiles {
		if content, err := pass.ReadFile(name); err == nil && flow.IsOwn && strings.HasSuffix(name, ".go") {
			unit.Unread = append(unit.Unread, escape.Skim(name, content))
		}
	}
	parts, answered := importParts(pass, unit.Imports)
	result := &linked{units: sync.OnceValue(func() []*link.Unit { return unitsOf(parts, unit) })}
	if unit.IsCommand {
		result.extent = link.Command
	}
	own := part{Path: unit.Path, Home: homeOf(pass)}
	if flow.IsOwn {
		var questions []finding.Finding
		if result.imported, questions = answerAll(pass, parts, answered, result.program()); len(questions) > 0 {
			own.Questions = encode(questions)
		}
		own.Unit = encodeUnit(*unit)
	} else {
		own.Unit = encodeUnit(*unit.AsDependency())
	}
	byOrder := func(a, b questionID) int { return cmp.Or(cmp.Compare(a.Package, b.Package), a.Index-b.Index) }
	pass.ExportPackageFact(&programFact{append(slices.Clip(parts), own), slices.SortedFunc(maps.Keys(answered), byOrder)})
	return result, nil
}

// importParts merges the facts of the imports that are listed, which leaves out those of tests.
func importParts(pass *analysis.Pass, paths []string) (parts []part, answered map[questionID]bool) {
	answered = map[questionID]bool{}
	for _, imported := range pass.Pkg.Imports() {
		var fact programFact
		if slices.Contains(paths, imported.Path()) && pass.ImportPackageFact(imported, &fact) {
			parts = append(parts, fact.Parts...)
			for _, id := range fact.Answered {
				answered[id] = true
			}
		}
	}
	slices.SortFunc(parts, func(a, b part) int { return cmp.Compare(a.Path, b.Path) })
	return slices.CompactFunc(parts, func(a, b part) bool { return a.Path == b.Path }), answered
}

func unitsOf(parts []part, own *link.Unit) []*link.Unit {
	units := []*link.Unit{own}
	for _, p := range parts {
		units = append(units, decodeUnit(p.Unit))
	}
	return units
}

// answerAll judges the questions of the parts and of the package, and adds those with a verdict to answered.
// It returns the imported ones that bear on this package, and those of its own that importers need.
func answerAll(pass *analysis.Pass, parts []part, answered map[questionID]bool, program func() *link.Program) (imported []importedQuestion, open []finding.Finding) {
	d := newDecider(program)
	for _, p := range parts {
		for i, f := range decode[[]finding.Finding](p.Questions) {
			id, q := questionID{p.Path, i}, f.Question.(question)
			if !q.isInHelper() && (answered[id] || q.judge(program()) == nil) {
				continue
			}
			f.Span.File = homeOf(pass).adopt(f.Span.File, p.Home)
			imported = append(imported, importedQuestion{f, answered[id]})
			answered[id] = answered[id] || !q.isInHelper()
			d.Add(f, func(finding.Finding) { answered[id] = true })
		}
	}
	for _, f := range ask(pass) {
		id, q := questionID{pass.Pkg.Path(), len(open)}, f.Question.(question)
		if q.isInHelper() || !q.Subject.IsSettled() && q.judge(program()) == nil {
			open = append(open, f)
		}
		if q.isInHelper() {
			d.Add(f, func(finding.Finding) { answered[id] = true })
		} else {
			d.Add(f, nil)
		}
	}
	d.Finish()
	maps.DeleteFunc(answered, func(_ questionID, isAnswered bool) bool { return !isAnswered })
	return imported, open
}

// ask returns the questions of all checks about the package, without its tests.
func ask(pass *analysis.Pass) (asked []finding.Finding) {
	for _, c := range deferring {
		asking := *pass
		asking.Analyzer = Clone(c.analyzer)
		p := newPass(&asking)
		p.onlyAsks = true
		c.run(p)
		for _, r := range p.reports {
			if !isTestFile(r.finding.Span.File) {
				asked = append(asked, r.finding)
			}
		}
	}
	return asked
}

// decide answers the pass's own questions, and adds those of imported packages that fall to it.
func (p *Pass) decide(l *linked) {
	asked, d := p.reports, newDecider(l.program())
	p.reports = nil
	for _, r := range asked {
		d.Add(r.finding, func(f finding.Finding) { p.reports = append(p.reports, report{f, r.pos, r.end}) })
	}
	for _, imported := range l.imported {
		if imported.Check != p.Analyzer.Name {
			continue
		}
		q := imported.Question.(question)
		q.Options = p.options()
		imported.Question = q
		d.Add(imported.Finding, func(f finding.Finding) {
			// With these options, its own package may have had the verdict.
			if !imported.wasAnswered && q.judge(link.New(nil, link.Partial)) == nil {
				pos := p.importedPos(f.Span)
				p.reports = append(p.reports, report{f, pos, pos})
			}
		})
	}
	d.Finish()
}

// importedPos makes a position in a file that the driver may never have parsed.
func (p *Pass) importedPos(span finding.Span) token.Pos {
	file := p.Fset.AddFile(span.File, -1, span.Line+span.Column)
	starts := make([]int, span.Line)
	for i := range starts {
		starts[i] = i
	}
	file.SetLines(starts)
	return file.LineStart(span.Line) + token.Pos(max(span.Column, 1)-1)
}

// encode gives bytes that describe their own types, since other processes read them.
func encode(value any) []byte {
	var data bytes.Buffer
	must(gob.NewEncoder(&data).Encode(value))
	return data.Bytes()
}

func decode[T any](data []byte) (value T) {
	if len(data) > 0 {
		must(gob.NewDecoder(bytes.NewReader(data)).Decode(&value))
	}
	return value
}

// must is for what only a bug of ours can make fail. go vet would cache a returned error as success.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
