package cond

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// A termKey is an expression or an edge, and for an expression with several values, which one, counted from 1.
type termKey struct {
	of     any
	result int
}

func (f *Func) remember(key termKey, build func() *Term) *Term {
	if f.terms == nil {
		f.terms = map[termKey]*Term{}
	}
	t := f.terms[key]
	if t == nil {
		// A loop can lead back here, and the term that is made first counts.
		if t = build(); f.terms[key] != nil {
			return f.terms[key]
		}
		f.terms[key] = t
	}
	return t
}

// Term returns what an expression of the function computes. expr may be nil.
func (f *Func) Term(expr ast.Expr) *Term {
	if expr = ast.Unparen(expr); expr == nil {
		return new(Term)
	}
	return f.remember(termKey{of: expr}, func() *Term { return f.build(expr) })
}

// newTerm makes the term of an expression.
func (f *Func) newTerm(op Op, expr ast.Expr, args ...*Term) *Term {
	t := &Term{Op: op, Args: args, node: expr, block: f.BlockAt(expr.Pos())}
	if tuple, ok := f.pkg.Info.TypeOf(expr).(*types.Tuple); ok && op == Call && tuple.Len() > 1 {
		return t
	}
	return t.typed(gotype.First(f.pkg.Info.TypeOf(expr)))
}

func (f *Func) build(expr ast.Expr) *Term {
	if t := f.constantOrGlobal(expr); t != nil {
		return t
	}
	if p, ok := f.placeOf(expr); ok && !p.isElement() {
		if f.isStrict && (p.path != "" || f.isShared(p.Var)) {
			return f.newTerm(Opaque, expr)
		}
		value := f.valueAt(p, f.pkg.Info.TypeOf(expr), expr.Pos())
		if value.Kind == Bool && p.path == "" {
			return &Term{Op: Named, Name: p.Name(), Kind: Bool, Args: []*Term{value}}
		}
		return value
	}
	switch expr := expr.(type) {
	case *ast.SelectorExpr:
		t := f.newTerm(Field, expr, f.Term(expr.X))
		t.Name = expr.Sel.Name
		return t
	case *ast.StarExpr:
		if call, ok := expr.X.(*ast.CallExpr); ok && len(call.Args) == 1 && f.pkg.Info.Types[call.Args[0]].IsType() {
			return zero(f.pkg.Info.TypeOf(expr)) // *new(T)
		}
		t := f.newTerm(Field, expr, f.Term(expr.X))
		t.Name = "*"
		return t
	case *ast.IndexExpr:
		return f.newTerm(Index, expr, f.Term(expr.X), f.Term(expr.Index))
	case *ast.SliceExpr:
		return f.newTerm(Computed, expr, f.Term(expr.X), f.Term(expr.Low), f.Term(expr.High))
	case *ast.TypeAssertExpr:
		return f.newTerm(Computed, expr, f.Term(expr.X))
	case *ast.UnaryExpr:
		return f.unary(expr)
	case *ast.BinaryExpr:
		return f.binary(expr)
	case *ast.CallExpr:
		return f.call(expr)
	case *ast.CompositeLit:
		return f.literal(expr)
	case *ast.FuncLit:
		return f.newTerm(Closure, expr, f.capturedValues(expr, expr.Pos())...)
	}
	return f.newTerm(Opaque, expr)
}

func (f *Func) constantOrGlobal(expr ast.Expr) (t *Term) {
	id := gosyntax.IdentOf(expr)
	switch typeAndValue := f.pkg.Info.Types[expr]; {
	case typeAndValue.Value != nil:
		t = f.newTerm(Const, expr)
		t.Value = typeAndValue.Value.ExactString()
	case typeAndValue.IsNil():
		return &Term{Op: Const, Value: "nil", node: expr}
	case gotype.IsGlobal(f.pkg.Info.Uses[id]):
		t = f.newTerm(Global, expr)
		t.Value = gotype.ID(f.pkg.Info.Uses[id])
	}
	if t != nil && id != nil {
		t.Name = id.Name
	}
	return t
}

func (f *Func) unary(expr *ast.UnaryExpr) *Term {
	switch x := f.Term(expr.X); expr.Op {
	case token.AND:
		return x
	case token.NOT:
		return not(x)
	case token.ARROW:
		return f.newTerm(Receive, expr, x)
	default:
		return f.newTerm(Computed, expr, x)
	}
}

func (f *Func) binary(expr *ast.BinaryExpr) *Term {
	switch x, y := f.Term(expr.X), f.Term(expr.Y); expr.Op {
	case token.LAND:
		return and(x, y)
	case token.LOR:
		return or(x, y)
	case token.EQL:
		return equal(x, y, expr)
	case token.NEQ:
		return not(equal(x, y, expr))
	case token.LSS:
		return less(x, y)
	case token.GTR:
		return less(y, x)
	case token.GEQ:
		return not(less(x, y))
	case token.LEQ:
		return not(less(y, x))
	default:
		t := f.newTerm(Computed, expr, x, y)
		t.Token = expr.Op
		return t
	}
}

func (f *Func) literal(lit *ast.CompositeLit) *Term {
	var elements []*Term
	for _, element := range lit.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			elements = append(elements, f.Term(element))
			continue
		}
		member := &Term{Op: Member, Args: []*Term{f.Term(pair.Value)}}
		if field, ok := f.pkg.Info.Uses[gosyntax.IdentOf(pair.Key)].(*types.Var); ok && field.IsField() {
			member.Name = field.Name()
		}
		elements = append(elements, member)
	}
	return f.newTerm(Literal, lit, elements...)
}

func (f *Func) call(expr *ast.CallExpr) *Term {
	if f.pkg.Info.Types[expr.Fun].IsType() && len(expr.Args) == 1 {
		return f.Term(expr.Args[0])
	}
	t := f.newTerm(Call, expr)
	var formula *Term
	fun := f.Source(expr.Fun)
	switch callee := typeutil.Callee(f.pkg.Info, &ast.CallExpr{Fun: fun}).(type) {
	case *types.Builtin:
		t.Name = callee.Name()
	case *types.Func:
		t.Name, t.Model = callee.Name(), f.pkg.Model(callee)
		if method, ok := fun.(*ast.SelectorExpr); ok && callee.Signature().Recv() != nil && f.pkg.Info.Types[method.X].IsValue() {
			t.Args = []*Term{f.Term(method.X)}
		}
		if s := f.pkg.Summary(callee); s != nil {
			formula, _ = s.Formula.(*Term)
		}
	default:
		if t.Args = []*Term{f.Term(expr.Fun)}; gosyntax.IdentOf(expr.Fun) != nil {
			t.Name = gosyntax.IdentOf(expr.Fun).Name
		}
	}
	for _, arg := range expr.Args {
		t.Args = append(t.Args, f.Term(arg))
	}
	if t.Model.Role == models.Is && len(t.Args) == 2 && t.Args[1].isConst("nil") {
		return equal(t.Args[0], t.Args[1], expr)
	}
	operands := t.Args
	if len(t.Args) > len(expr.Args) && t.Args[0].Op == Closure {
		lit := t.Args[0].node.(*ast.FuncLit)
		formula, operands = f.Literal(lit).Formula(), operands[1:]
		t.Args = append(t.Args, f.capturedValues(lit, expr.Pos())...)
	}
	if formula == nil {
		return t
	}
	return &Term{Op: Named, Name: t.Name, Kind: Bool, Args: []*Term{formula.applied(operands), t}}
}

func (f *Func) capturedValues(lit *ast.FuncLit, at token.Pos) (values []*Term) {
	for _, v := range f.Captures(lit) {
		values = append(values, f.Variable(v, at).Plain())
	}
	return values
}

// Result returns one of the values of a call, of a comma-ok expression, or of a pass of a range loop.
func (f *Func) Result(of ast.Node, i int) *Term {
	return f.remember(termKey{of, i + 1}, func() *Term {
		if loop, ok := of.(*ast.RangeStmt); ok {
			variable := []ast.Expr{loop.Key, loop.Value}[i]
			t := &Term{Op: Element, Index: i, Name: types.ExprString(variable), node: loop, block: f.BlockAt(loop.For), Args: []*Term{f.Term(loop.X)}}
			return t.typed(f.pkg.Info.TypeOf(variable))
		}
		whole := f.Term(of.(ast.Expr))
		switch tuple, ok := f.pkg.Info.TypeOf(of.(ast.Expr)).(*types.Tuple); {
		case whole.Op == Call && ok && i < tuple.Len():
			return (&Term{Op: Result, Index: i, Args: []*Term{whole}, node: of, block: whole.block}).typed(tuple.At(i).Type())
		case i == 0:
			return whole
		}
		return &Term{Op: OK, Kind: Bool, Args: []*Term{whole}, node: of, block: whole.block}
	})
}

// Returned returns a result of a return statement.
func (f *Func) Returned(stmt *ast.ReturnStmt, i int) *Term {
	if len(stmt.Results) == 0 {
		return f.Variable(f.Signature.Results().At(i), stmt.Pos())
	}
	return f.nth(stmt.Results, i, f.Signature.Results().Len())
}

// nth returns one of the count values that a list gives.
func (f *Func) nth(list []ast.Expr, i, count int) *Term {
	if len(list) == count {
		return f.Term(list[i])
	}
	return f.Result(ast.Unparen(list[0]), i)
}

// Source returns the expression that a temporary stands for: a variable that is assigned once and read once.
// Any other expression is its own source.
func (f *Func) Source(expr ast.Expr) ast.Expr {
	v := f.pkg.LocalVariable(expr)
	if v == nil || v.Kind() != types.LocalVar || !source.Within(v.Pos(), f.Syntax) {
		return ast.Unparen(expr)
	}
	if info := f.about(v); info.mentions == 1 && !info.isCaptured && len(info.defs) == 1 && info.defs[0].value != nil {
		return f.Source(info.defs[0].value)
	}
	return ast.Unparen(expr)
}
