package retries

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// This file follows what may change into the body of a request.

const intoBody = domain.IntoText | domain.IntoDerived | domain.IntoElements

var (
	// changing marks what holds the time or a random value, and stepping what a loop changes at the mark's step.
	changing = domain.MarkKind{Name: "changing", Spread: intoBody | domain.PlacedAtCall}
	stepping = domain.MarkKind{Name: "stepping", Spread: intoBody | domain.UntilReturn}
	// holdsParam marks a body that is made from a parameter.
	holdsParam = domain.MarkKind{Name: "holds a parameter", Spread: intoBody | domain.UntilReturn}
	// encodesParam marks a function that returns such a body, or a request with it.
	encodesParam = domain.MarkKind{Name: "encodes a parameter"}
)

func (t *tracker) noteBodies(c *event.Call) {
	operands := c.Operands()
	for _, m := range c.Marks(encodesParam) {
		c.Results[0] = c.Results[0].Marked(t.here().bodyMarks(c.At, c.Argument(m.Param))...)
	}
	if c.Summary != nil || len(c.Results) == 0 || len(operands) == 0 {
		return
	}
	switch f := t.here(); {
	case c.Model.Has(models.KeepsContext) && c.Gives(models.Request):
		c.Results[0] = c.Results[0].Marked(f.bodyMarks(c.At, operands[len(operands)-1])...)
	case c.Model.Role == models.Marshal || c.Model.Has(models.Reads):
		c.Results[0] = c.Results[0].Marked(f.bodyMarks(c.At, operands[0])...)
	case c.Receiver != nil && (c.Gives(models.Time) || c.Gives(models.Request)):
		c.Results[0] = c.Results[0].Marked(c.Receiver.MarksOf(changing, stepping, holdsParam, readOnly)...)
	case c.Model.Role == models.Write && c.Model.Has(models.Encodes) && len(operands) == 2:
		// json.NewEncoder(&buffer).Encode(x)
		if f.encoded == nil {
			f.encoded = map[ast.Node][]domain.Mark{}
		}
		f.encoded[c.At.Term(operands[0].Expr).Node()] = f.bodyMarks(c.At, operands[1])
	}
}

// Read lets the headers of a request stand for its body.
func (t *tracker) Read(at ast.Expr, x, _ source.Operand, v *domain.Value) *domain.Value {
	if len(x.Marks) > 0 && x.Is(models.Request) && models.HasRole(t.Info.TypeOf(at), models.Header) {
		return v.Marked(x.MarksOf(changing, stepping, holdsParam)...)
	}
	return v
}

// bodyMarks returns what may make the encoding of x differ between attempts.
func (f *function) bodyMarks(p state.Point, x source.Operand) []domain.Mark {
	marks := marksIn(x.Value)
	if t := p.Term(x.Expr); t.Op == cond.Filled {
		return append(marks, f.encoded[t.Args[0].Node()]...)
	}
	// A buffer is reused, and so says nothing by being assigned to itself.
	if p.Block.Loop == nil || gotype.IsBasic(gotype.Element(x.Type), types.IsInteger) {
		return marks
	}
	isEncoded := func(t *cond.Term) bool {
		return !isPerAttempt(t) && t.Op != cond.Result && t.Op != cond.Index && (t.Op != cond.Member || t.Name == "" || token.IsExported(t.Name))
	}
	for part := range p.Term(x.Expr).Parts(isEncoded) {
		for l := p.Block.Loop; l != nil; l = l.Outer {
			if isEncoded(part) && part.Role != models.Request && l.Steps(part) && (part.Op == cond.Merge || l.Counts(part)) {
				marks = append(marks, domain.Mark{Kind: stepping, Step: f.Step(stepOf(l, part), "the body changes here")})
			}
		}
	}
	return marks
}

// stepOf returns the place at which a loop builds on a term.
func stepOf(l *cond.Loop, t *cond.Term) ast.Node {
	for part := range t.Parts(nil) {
		if part.Node() != nil && l.Contains(part.Block()) {
			return part.Node()
		}
	}
	return l.Head.Func.Syntax
}

func marksIn(v *domain.Value) (marks []domain.Mark) {
	for _, m := range v.MarksOf(changing, stepping, holdsParam, domain.ParamMark) {
		if m.Kind == domain.ParamMark {
			m.Kind = holdsParam
		}
		marks = append(marks, m)
	}
	for _, f := range v.Fields {
		if token.IsExported(f.Name) {
			marks = domain.Union(marks, marksIn(f.Value), domain.MaxMarks)
		}
	}
	return marks
}

func (f *function) noteReturnedBodies() {
	for _, r := range f.Returns {
		for _, x := range r.Results[:min(1, len(r.Results))] {
			for _, m := range x.MarksOf(holdsParam) {
				f.add(domain.Mark{Kind: encodesParam, Param: m.Param})
			}
		}
	}
}
