package proof

import (
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// isHandedOver reports whether other code may have put an error where it is read, as in a parameter, a field, an element or a channel.
func isHandedOver(t *cond.Term) bool {
	op := t.Callee().Op
	return !t.IsPointer && op != cond.Call && op != cond.Literal && op != cond.Const
}

// findHiddenNilPointer reports whether the package stores or passes, as an error, a pointer that may be nil. Where that goes is not followed.
//
//	var missing *status.Error
//	job.err = missing
func (x *Index) findHiddenNilPointer(root inspector.Cursor) bool {
	for at := range root.Preorder() {
		value := asExpr(at.Node())
		if value == nil || at.ParentEdgeKind() == edge.ReturnStmt_Results {
			continue
		}
		hides := func(t types.Type, result int) bool {
			if !gotype.IsPointer(t) || !IsError(t) {
				return false
			}
			into, fn := gosyntax.Destination(x.info, at, result), x.callee(asExpr(at.Parent().Node()))
			isOnlyRead := fn != nil && (models.IsStandard(fn.Pkg()) || models.IsFrameworkCore(fn.Pkg()))
			return into != nil && IsInterface(into) && IsError(into) && !isOnlyRead && !x.NonNil(value)
		}
		t := x.info.TypeOf(value)
		results, _ := t.(*types.Tuple)
		for i := range results.Len() {
			if hides(results.At(i).Type(), i) {
				return true
			}
		}
		if hides(t, 0) {
			return true
		}
	}
	return false
}
