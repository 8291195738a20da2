package outcomes

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
)

// A witness is a variable that is set where a result is known not to be nil. A test
// of it may stand for the test of the result, so that counts as checked from there on.
//
//	if list != nil {
//		count = len(*list)
//	}
//	if count != wanted {

func (t *tracker) noteWitness(id *ast.Ident, x interpreter.Operand) {
	variable := t.in.LocalVariable(id)
	if x.HasMark(unchecked) {
		if t.pointers == nil {
			t.pointers, t.witnesses = map[domain.Cell]bool{}, map[*types.Var][]domain.Ref{}
		}
		t.pointers[t.in.Hidden(variable).Cell] = true
		return
	}
	for _, ref := range t.in.Guard.Subjects {
		if v := t.in.Read(ref); t.pointers[ref.Cell] && v != nil && v.Nil == domain.NotNil {
			t.witnesses[variable] = domain.Union(t.witnesses[variable], []domain.Ref{ref}, domain.MaxAliases)
		}
	}
}

func (t *tracker) Assumed(cond ast.Expr, _ bool) {
	if len(t.witnesses) == 0 {
		return
	}
	for n := range ast.Preorder(cond) {
		if id, ok := n.(*ast.Ident); ok {
			for _, ref := range t.witnesses[t.in.LocalVariable(id)] {
				t.in.Update(ref, func(v *domain.Value) *domain.Value { return v.Unmarked(domain.UntilNilTest) })
			}
		}
	}
}
