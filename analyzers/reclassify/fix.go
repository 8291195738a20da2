package reclassify

import (
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// fix rewrites
//
//	status.Errorf(status.ErrInternal, "load: %v", err)
//	fmt.Errorf("load: %w", err)
func fix(pass *check.Pass, c *event.Construction) *check.Fix {
	if c == nil || !slices.Contains([]models.Role{models.Errorf, models.PublicErrorf, models.NewError}, models.RoleOf(c.Func)) ||
		c.Message.Expr == nil || !pass.BecomesError(c.Call) || edit.HasComment(pass.File(c.Call), c.Call.Pos(), c.Message.Expr.Pos()) {
		return nil
	}
	i := slices.IndexFunc(c.Operands, func(o event.Part) bool {
		return slices.ContainsFunc(slices.Concat(o.Value.Origins, o.Dropped), func(o *domain.Origin) bool { return o.Kind() >= domain.Context || o.Symbol != "" && o.IsError() })
	})
	if i < 0 {
		return nil
	}
	prefix, edits := edit.Qualify(pass.Pass, c.Call.Pos(), "fmt", "Errorf")
	edits = append(edits, edit.Replace(c.Call.Fun, prefix+"Errorf"), edit.Delete(c.Call.Args[0].Pos(), c.Message.Expr.Pos()))
	if operand := c.Operands[i]; len(operand.Verbs) != 1 || operand.Verbs[0].Char != 'w' {
		wrap, _ := pass.Wrap(check.Operand{Call: c.Call, Format: c.Message.Expr, Parsed: c.Format, Expr: operand.Expr, Verbs: operand.Verbs})
		if wrap == nil {
			return nil
		}
		edits = append(edits, wrap...)
	}
	return &check.Fix{Message: "Keep the status, with fmt.Errorf and %w", Edits: edits}
}
