package check

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

// IsCallOf reports whether call calls one of the named functions of a package.
func (p *Pass) IsCallOf(call *ast.CallExpr, pkgPath string, names ...string) bool {
	fn := typeutil.StaticCallee(p.TypesInfo, call)
	return fn != nil && fn.Pkg() != nil && fn.Pkg().Path() == pkgPath && fn.Signature().Recv() == nil && slices.Contains(names, fn.Name())
}

// ErrorOfText returns err for the expression err.Error(), and otherwise nil.
func (p *Pass) ErrorOfText(expr ast.Expr) ast.Expr {
	if call, ok := ast.Unparen(expr).(*ast.CallExpr); ok && len(call.Args) == 0 {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Error" && errflow.IsError(p.TypesInfo.TypeOf(method.X)) &&
			!p.TypesInfo.Types[method.X].IsType() {
			return method.X
		}
	}
	return nil
}

// BecomesError reports whether expr is returned or assigned as an interface,
// so that any other type of error could stand in its place.
func (p *Pass) BecomesError(expr ast.Expr) bool {
	cursor := p.Cursor(expr)
	var wanted types.Type
	switch kind, i := cursor.ParentEdge(); kind {
	case edge.ParenExpr_X:
		return p.BecomesError(cursor.Parent().Node().(ast.Expr))
	case edge.ReturnStmt_Results:
		if results := p.EnclosingSignature(expr).Results(); results.Len() == len(cursor.Parent().Node().(*ast.ReturnStmt).Results) {
			wanted = results.At(i).Type()
		}
	case edge.AssignStmt_Rhs:
		assignment := cursor.Parent().Node().(*ast.AssignStmt)
		if id, _ := assignment.Lhs[i].(*ast.Ident); len(assignment.Lhs) == len(assignment.Rhs) && p.TypesInfo.Defs[id] == nil {
			wanted = p.TypesInfo.TypeOf(assignment.Lhs[i])
		}
	case edge.ValueSpec_Values:
		wanted = p.TypesInfo.TypeOf(cursor.Parent().Node().(*ast.ValueSpec).Type)
	}
	return wanted != nil && types.Identical(wanted, types.Universe.Lookup("error").Type())
}

// EnclosingSignature is that of the innermost function around node, or nil.
func (p *Pass) EnclosingSignature(node ast.Node) *types.Signature {
	for cursor := range p.Cursor(node).Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		var t types.Type
		switch fn := cursor.Node().(type) {
		case *ast.FuncDecl:
			t = p.TypesInfo.TypeOf(fn.Name)
		case *ast.FuncLit:
			t = p.TypesInfo.TypeOf(fn)
		}
		if signature, ok := t.(*types.Signature); ok {
			return signature
		}
	}
	return types.NewSignatureType(nil, nil, nil, nil, nil, false)
}

// WrapOperand returns the edits that put an operand under %w, or nil if there
// are none, and whether they leave the message as it is.
func (p *Pass) WrapOperand(c *errflow.Construction, o errflow.Operand) (edits []analysis.TextEdit, sameText bool) {
	if o.Expr == nil || len(o.Verbs) != 1 || !c.Format.WellFormed || strings.Contains(o.Verbs[0].Flags, "*") {
		return nil, false
	}
	verb, err := o.Verbs[0], o.Expr
	isNil := p.Flow.At(err).Nil == errflow.MaybeNil // %w spells nil as %!w(<nil>)
	if inner := p.ErrorOfText(o.Expr); inner != nil {
		call := ast.Unparen(o.Expr)
		if edit.HasComment(p.File(call), inner.End(), call.End()) {
			return nil, false
		}
		err, isNil = inner, false // it would have panicked
		edits = append(edits, edit.Delete(inner.End(), call.End()))
	}
	t := p.TypesInfo.TypeOf(err)
	start, text := verb.End-1, "w"
	if verb.Flags != "" {
		start, text = verb.Start, "%"+verbIndex(c.Format.Text[verb.Start:verb.End])+"w"
	}
	pos, end, ok := fmtverb.Locate(p.Pass, c.Message.Expr, start, verb.End)
	if !ok || !errflow.IsError(t) || verb.Char > 'z' {
		return nil, false
	}
	printsAlike := (verb.Char == 'v' && err == o.Expr) ||
		((verb.Char == 'v' || verb.Char == 's') && p.PrintsItsText(err) && (err == o.Expr || !p.CallsAfter(o.Expr, c.Call)))
	return append(edits, edit.ReplaceRange(pos, end, text)), printsAlike && verb.Flags == "" && !isNil && c.Exact && !c.SharesFormat
}

// PrintsItsText reports whether %w gives what err.Error() and %s give, as it
// does unless the error has a Format method.
func (p *Pass) PrintsItsText(err ast.Expr) bool {
	return !slices.ContainsFunc([]types.Type{p.TypesInfo.TypeOf(err), p.Flow.At(err).DynamicType()}, func(t types.Type) bool {
		return t != nil && errflow.HasMethod(t, "Format")
	})
}

// CallsAfter reports whether call makes another call after its operand. Without
// .Error() the text is taken last, when that call may have changed it.
func (p *Pass) CallsAfter(operand ast.Expr, call *ast.CallExpr) bool {
	for n := range ast.Preorder(call) {
		if later, ok := n.(*ast.CallExpr); ok && later.Pos() >= operand.End() {
			if fun := p.TypesInfo.Types[later.Fun]; !fun.IsType() && !fun.IsBuiltin() {
				return true
			}
		}
	}
	return false
}

// verbIndex returns the "[2]" of a directive such as "%+[2]v", or "".
func verbIndex(directive string) string {
	if open, end := strings.Index(directive, "["), strings.Index(directive, "]"); 0 <= open && open < end {
		return directive[open : end+1]
	}
	return ""
}
