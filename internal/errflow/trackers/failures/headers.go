package failures

import (
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// A LateCode is the use that answers a failure with an HTTP code, although the header has been sent.
//
//	w.WriteHeader(http.StatusOK)
//	if err := generate(); err != nil {
//		http.Error(w, "sorry", http.StatusBadGateway)
type LateCode struct{ event.InPackage }

// These mark a helper that always sends the header, and one that always does so with a code that is not 200.
var sendsHeader, sendsCode = domain.MarkKind{Name: "sends the header"}, domain.MarkKind{Name: "sends an HTTP code"}

// lateCodes records such uses, and returns the function's marks.
func (f function) lateCodes() (marks []domain.Mark) {
	var sent []*event.Call
	for _, c := range f.Calls {
		if !f.IsHandler || c.IsDeferred || !f.writesHeader(c) {
			continue
		}
		if !slices.ContainsFunc(f.Returns, func(r *event.Return) bool { return !c.At.Block.Dominates(r.At.Block) }) {
			if marks = append(marks, domain.Mark{Kind: sendsHeader}); writesCode(c) {
				marks = append(marks, domain.Mark{Kind: sendsCode})
			}
		}
		for _, first := range sent {
			if failed := state.FirstFailed(c.At.Tested()); failed != nil && writesCode(c) && f.startsAnswer(first, c) {
				f.Emit(event.NewUse(c.Node, LateCode{}, failed.Origins))
				break
			}
		}
		sent = append(sent, c)
	}
	return marks
}

// startsAnswer reports whether a call runs on every way to another, on the same writer, and before anything has failed.
func (f function) startsAnswer(first, c *event.Call) bool {
	sameWriter := slices.ContainsFunc(c.Operands(), func(x source.Operand) bool {
		return isPlainWriter(x) && slices.ContainsFunc(first.Operands(), func(y source.Operand) bool { return f.Term(y.Expr).DependsOn(f.Term(x.Expr)) })
	})
	return sameWriter && first.At.Block != c.At.Block && first.At.Block.Dominates(c.At.Block) && state.FirstFailed(first.At.Tested()) == nil
}

// isPlainWriter is false for a framework's writer, which may keep the header back.
func isPlainWriter(x source.Operand) bool {
	return models.IsResponseWriter(x.Type) && models.IsStandardType(x.Type)
}

func (f function) writesHeader(c *event.Call) bool {
	operands := c.Operands()
	if c.Receiver != nil && c.Model.Has(models.Encodes) {
		// An encoder keeps nothing back from its writer.
		if made := f.CallOf(f.Term(c.Receiver.Expr)); made != nil && made.Model.Role == models.WrapWriter {
			operands = made.Args
		}
	}
	writes := len(operands) > 0 && isPlainWriter(operands[0]) && (c.Model.Role == models.Write || c.Model.Has(models.TakesCode))
	return writes || c.Model.Role == models.Flush && c.IsStandard() || c.HasMark(sendsHeader)
}

func writesCode(c *event.Call) bool {
	isFailure := func(x source.Operand) bool {
		code, isConstant := x.Int()
		return gotype.IsBasic(x.Type, types.IsInteger) && (!isConstant || code >= 400)
	}
	return c.HasMark(sendsCode) || c.Model.Has(models.TakesCode) && slices.ContainsFunc(c.Args, isFailure)
}
