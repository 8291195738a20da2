package check

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/proof"
)

// IsCallOf reports whether call calls one of the named functions of a package.
func (p *Pass) IsCallOf(call *ast.CallExpr, pkgPath string, names ...string) bool {
	fn := typeutil.StaticCallee(p.TypesInfo, call)
	return fn != nil && fn.Pkg() != nil && fn.Pkg().Path() == pkgPath && fn.Signature().Recv() == nil && slices.Contains(names, fn.Name())
}

// ErrorOfText returns err for the expression err.Error(), and otherwise nil.
func (p *Pass) ErrorOfText(expr ast.Expr) ast.Expr {
	if call, ok := ast.Unparen(expr).(*ast.CallExpr); ok && len(call.Args) == 0 {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Error" && proof.IsError(p.TypesInfo.TypeOf(method.X)) &&
			!p.TypesInfo.Types[method.X].IsType() {
			return method.X
		}
	}
	return nil
}

// IsPlainBool reports whether a call could stand in the place of a comparison,
// which is untyped and so also fits a named boolean type.
func (p *Pass) IsPlainBool(comparison *ast.BinaryExpr) bool {
	// In a == b || c, the context gives its type to the whole.
	whole := p.Cursor(comparison)
	for {
		switch parent := whole.Parent().Node().(type) {
		case *ast.ParenExpr, *ast.UnaryExpr, *ast.BinaryExpr:
			if !isBool(p.TypesInfo.TypeOf(parent.(ast.Expr))) {
				return false
			}
			whole = whole.Parent()
		default:
			return isBool(p.TypesInfo.TypeOf(comparison))
		}
	}
}

func isBool(t types.Type) bool {
	return t != nil && types.Identical(types.Default(t), types.Typ[types.Bool])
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
		if results := gosyntax.EnclosingSignature(p.TypesInfo, cursor).Results(); results.Len() == len(cursor.Parent().Node().(*ast.ReturnStmt).Results) {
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

// An Operand is an argument of a call that formats.
type Operand struct {
	Call *ast.CallExpr
	// Format is the call's format argument, and Parsed what is known of its text.
	Format ast.Expr
	Parsed fmtverb.Format
	Expr   ast.Expr
	// Verbs are the directives that print it.
	Verbs []fmtverb.Verb
}

// Wrap returns the edits that put an operand under %w, or nil if there are none,
// and whether they are sure to leave the message as it is.
func (p *Pass) Wrap(o Operand) (edits []analysis.TextEdit, sameText bool) {
	if o.Expr == nil || len(o.Verbs) != 1 || !o.Parsed.WellFormed || strings.Contains(o.Verbs[0].Flags, "*") {
		return nil, false
	}
	verb, err := o.Verbs[0], o.Expr
	sameText = verb.Char == 'v' || verb.Char == 's' && p.PrintsItsText(err)
	if inner := p.ErrorOfText(o.Expr); inner != nil {
		call := ast.Unparen(o.Expr)
		if edit.HasComment(p.File(call), inner.End(), call.End()) {
			return nil, false
		}
		err, sameText = inner, (verb.Char == 'v' || verb.Char == 's') && p.CanDropErrorCall(o.Expr, o.Call)
		edits = append(edits, edit.Delete(inner.End(), call.End()))
	}
	start, text := verb.End-1, "w"
	if verb.Flags != "" {
		start, text = verb.Start, "%"+verbIndex(o.Parsed.Text[verb.Start:verb.End])+"w"
	}
	pos, end, ok := fmtverb.Locate(p.Pass, o.Format, start, verb.End)
	if !ok || !proof.IsError(p.TypesInfo.TypeOf(err)) || verb.Char > 'z' {
		return nil, false
	}
	_, exact := fmtverb.Evaluate(p.TypesInfo, o.Format)
	// %w spells nil as %!w(<nil>).
	return append(edits, edit.ReplaceRange(pos, end, text)), sameText && exact && verb.Flags == "" && p.Proof.NonNil(err)
}

// PrintsItsText reports whether %w is sure to give what err.Error() and %s give.
func (p *Pass) PrintsItsText(err ast.Expr) bool {
	return p.Proof.PrintsItsText(err, p.ResultOf[proof.Formatters].(bool))
}

// CanDropErrorCall reports whether err under %w gives the same as text, an
// operand of call that has the form err.Error().
func (p *Pass) CanDropErrorCall(text ast.Expr, call *ast.CallExpr) bool {
	// Without .Error() the text is taken last, when a later call may have changed it.
	for n := range ast.Preorder(call) {
		if later, ok := n.(*ast.CallExpr); ok && later.Pos() >= text.End() && !p.Proof.IsHarmless(later) {
			return false
		}
	}
	err := p.ErrorOfText(text)
	return p.Proof.NonNil(err) && p.PrintsItsText(err)
}

// verbIndex returns the "[2]" of a directive such as "%+[2]v", or "".
func verbIndex(directive string) string {
	if open, end := strings.Index(directive, "["), strings.Index(directive, "]"); 0 <= open && open < end {
		return directive[open : end+1]
	}
	return ""
}

// FreeName returns a name like the wanted one that a fix can declare before a statement. It
// is another for each statement of a block, since their fixes may be applied together.
func (p *Pass) FreeName(stmt ast.Node, wanted string) string {
	block := p.Cursor(stmt).Parent().Node()
	if p.names[block] == nil {
		p.names[block] = map[string]ast.Node{}
		for at := range p.Cursor(block).Preorder((*ast.Ident)(nil)) {
			if at.ParentEdgeKind() != edge.SelectorExpr_Sel {
				p.names[block][at.Node().(*ast.Ident).Name] = block
			}
		}
	}
	name := wanted
	for n := 2; cmp.Or(p.names[block][name], stmt) != stmt || edit.Lookup(p.Pass, stmt.Pos(), name) != nil; n++ {
		name = wanted + strconv.Itoa(n)
	}
	p.names[block][name] = stmt
	return name
}
