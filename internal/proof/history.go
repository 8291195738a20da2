package proof

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A history is what the package does to one variable or field.
type history struct {
	// guards are ordered by their start, and writes by the place where they take effect.
	guards []guard
	writes []token.Pos
	// isShared is whether a call may change it.
	isShared bool
	// hidesPointer is whether it is an interface that is given a pointer which may be nil.
	hidesPointer bool
	// isReassigned is whether anything but its declaration sets it.
	isReassigned bool
	// isHandedIn is whether it may hold anything but the result of a named function.
	isHandedIn bool
}

func (x *Index) historyOf(v *types.Var) *history {
	if h := x.histories[v]; h != nil {
		return h
	}
	h := &history{isShared: v.IsField() || gotype.IsGlobal(v), isReassigned: v.Kind() == types.ResultVar}
	x.histories[v] = h
	for _, at := range x.mentions()[v] {
		subject, ok := at.Node().(ast.Expr)
		if !ok {
			continue
		}
		add := func(since, from, to token.Pos) { h.guards = append(h.guards, guard{subject, since, from, to}) }
		at = gosyntax.OutsideParens(at)
		if !gosyntax.IsWritten(at) && at.ParentEdgeKind() != edge.ValueSpec_Names {
			x.findGuards(at, add)
			continue
		}
		write := at.Parent()
		if loop, ok := write.Node().(*ast.RangeStmt); ok {
			h.writes = append(h.writes, loop.Body.Pos())
		} else {
			h.writes = append(h.writes, write.Node().End())
		}
		h.isShared = h.isShared || isWrittenFromAfar(v, at)
		h.isReassigned = h.isReassigned || subject.Pos() != v.Pos()
		h.isHandedIn = h.isHandedIn || !x.assignsResult(write.Node())
		switch value := gosyntax.AssignedValue(at); {
		case value == nil:
		case x.isMade(value) || genkit.IsSentinel(x.info.TypeOf(value)) && gotype.IsGlobal(x.Object(value)):
			restOfBlock(write, write.Node().End(), add)
		case types.IsInterface(v.Type()) && isPointer(x.info.TypeOf(value)):
			h.hidesPointer = true
		}
	}
	slices.Sort(h.writes)
	slices.SortStableFunc(h.guards, func(a, b guard) int { return int(a.from - b.from) })
	return h
}

// isWrittenFromAfar reports whether a write lets other code change a local
// variable. A deferred call runs too late for that.
func isWrittenFromAfar(v *types.Var, write inspector.Cursor) bool {
	means := gosyntax.EnclosingFunc(write)
	if gosyntax.IsAddressed(write) {
		means = write.Parent()
	} else if means.Node().Pos() <= v.Pos() {
		return false
	}
	return means.Parent().ParentEdgeKind() != edge.DeferStmt_Call || gosyntax.EnclosingFunc(means.Parent()).Node().Pos() > v.Pos()
}

// LastWrite returns the end of the last assignment to a variable, in source order.
func (x *Index) LastWrite(obj types.Object) token.Pos {
	v, ok := obj.(*types.Var)
	if !ok || len(x.historyOf(v).writes) == 0 {
		return token.NoPos
	}
	writes := x.historyOf(v).writes
	return writes[len(writes)-1]
}
