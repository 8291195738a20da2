package library

import (
	"go/ast"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// noteRandomBytes marks the buffer of rand.Read(buffer[:]) or io.ReadFull(rand.Reader, buffer).
func (l *Library) noteRandomBytes(c *event.Call) {
	if c.Model.Role == models.ReadInto && !models.IsRandomSource(gotype.GlobalVariable(l.Info, l.Source(c.Args[0].Expr))) {
		return
	}
	buffer := c.Args[len(c.Args)-1].Expr
	if slice, ok := l.Source(buffer).(*ast.SliceExpr); ok {
		buffer = slice.X
	}
	if ref, ok := l.RefTo(buffer); ok {
		mark := domain.Mark{Kind: domain.Fresh, Name: c.Name, Step: l.Step(c.Node, "the key comes from "+c.Name)}
		l.Update(ref, func(v *domain.Value) *domain.Value { return v.Marked(mark) })
	}
}
