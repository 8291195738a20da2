package retries

import (
	"go/ast"
	"go/token"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// This file follows random bytes from their buffer into a text.
//
//	rand.Read(buffer)
//	key := hex.EncodeToString(buffer)

// fillsParam marks a function that fills a parameter with random bytes.
var fillsParam = domain.MarkKind{Name: "fills a parameter"}

// noteBuffers marks a text that a call makes of a buffer with random bytes, and the function at hand for the buffers that it fills.
func (f *function) noteBuffers(c *event.Call) {
	if len(f.encoded) > 0 && len(c.Results) > 0 && gotype.IsText(c.Signature.Results().At(0).Type()) {
		for _, x := range c.Operands() {
			c.Results[0] = c.Results[0].Marked(f.randomIn(c.At, x)...)
		}
	}
	for _, x := range filledBy(c) {
		if param := c.At.ParamOf(bufferOf(c.At.Term(x.Expr))); param != 0 {
			f.add(domain.Mark{Kind: fillsParam, Param: param})
		}
		if f.encoded == nil {
			f.encoded = map[ast.Node][]domain.Mark{}
		}
		f.encoded[x.Expr] = []domain.Mark{{Kind: fresh, Name: c.Name, Step: f.Step(c.Node, "the key comes from "+c.Name)}}
	}
}

// randomIn returns the marks of the last call that has filled x.
func (f *function) randomIn(p state.Point, x source.Operand) (marks []domain.Mark) {
	last := token.NoPos
	for node, given := range f.encoded {
		if domain.HasMark(given, fresh) && node.Pos() > last && bufferOf(p.Term(node.(ast.Expr))) == bufferOf(p.Term(x.Expr)) {
			last, marks = node.Pos(), given
		}
	}
	return marks
}

// filledBy returns the arguments that a call fills with random bytes, unless it does so only while something is not set yet.
func filledBy(c *event.Call) (filled []source.Operand) {
	readsRandom := c.Model.Role == models.ReadInto && len(c.Args) == 2 && c.Args[0].Expr != nil && c.At.Term(c.Args[0].Expr).Plain().Value == models.RandomSourceID
	if (readsRandom || c.Model.Role == models.ReadRandom) && len(c.Args) > 0 {
		filled = append(filled, c.Args[len(c.Args)-1])
	}
	for _, m := range c.Marks(fillsParam) {
		filled = append(filled, c.Argument(m.Param))
	}
	if filled = domain.Filter(filled, func(x source.Operand) bool { return x.Expr != nil }); len(filled) == 0 || isLazy(c.At) {
		return nil
	}
	return filled
}

// bufferOf returns what a term is a slice of, or what it was before some of its elements were set.
func bufferOf(t *cond.Term) *cond.Term {
	for t = t.Plain(); ; t = t.Args[0].Plain() {
		if _, isSlice := t.Node().(*ast.SliceExpr); t.Op != cond.Update && (t.Op != cond.Computed || !isSlice) {
			return t
		}
	}
}
