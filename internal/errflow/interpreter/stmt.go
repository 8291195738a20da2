package interpreter

import (
	"go/ast"
	"go/constant"
	"go/token"
	"maps"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A target is a statement that break or continue can leave.
type target struct {
	label             string
	loop              *Loop // nil for a switch or select
	breaks, continues domain.Confluence
}

// body interprets a function's body, and reports whether a goto has brought
// something new to a label, so that another pass is needed.
func (in *Interpreter) body(body *ast.BlockStmt) (again bool) {
	before := maps.Clone(in.Frame.labels)
	in.stmts(body.List)
	if in.env != nil && len(in.Frame.labels) > 0 {
		in.leave(nil, nil)
	}
	return !maps.Equal(before, in.Frame.labels)
}

func (in *Interpreter) stmts(list []ast.Stmt) {
	for _, stmt := range list {
		in.stmt(stmt, "")
	}
}

func (in *Interpreter) stmt(stmt ast.Stmt, label string) {
	if labeled, ok := stmt.(*ast.LabeledStmt); ok {
		in.env = domain.JoinEnvs(in.env, in.Frame.labels[labeled.Label.Name])
		in.stmt(labeled.Stmt, labeled.Label.Name)
		return
	}
	in.budget--
	if in.budget < 0 {
		in.env = nil
	}
	if in.env == nil {
		return
	}
	in.observers.Reached(stmt)
	switch stmt := stmt.(type) {
	case *ast.BlockStmt:
		in.stmts(stmt.List)
	case *ast.ExprStmt:
		in.exprStmt(stmt)
	case *ast.AssignStmt:
		in.assignment(stmt)
	case *ast.DeclStmt:
		in.declare(stmt.Decl.(*ast.GenDecl))
	case *ast.IncDecStmt:
		x := in.operandOf(stmt.X)
		count := &domain.Value{Inputs: x.Inputs, Marks: x.Spreading(domain.IntoDerived)}
		if in.Frame.Impure {
			count.Inputs |= domain.Outside // how often it gets here is not up to the parameters
		}
		in.assign(stmt.X, Operand{Value: count})
	case *ast.SendStmt:
		channel, x := in.operandOf(stmt.Chan), in.operandOf(stmt.Value)
		in.convert(x, gotype.Element(channel.Type))
		in.observers.Stored(stmt, nil, x.Value)
		in.carrySent(stmt, channel, x.Value)
		in.store(stmt.Chan, x.Value)
	case *ast.GoStmt:
		in.call(stmt.Call)
	case *ast.DeferStmt:
		if lit, ok := ast.Unparen(stmt.Call.Fun).(*ast.FuncLit); ok && len(stmt.Call.Args) == 0 {
			in.deferLiteral(lit)
		} else {
			in.call(stmt.Call)
			in.noteDeferredAddresses(stmt.Call)
		}
	case *ast.ReturnStmt:
		in.leave(stmt, in.operands(stmt.Results))
	case *ast.BranchStmt:
		in.branch(stmt)
	case *ast.IfStmt:
		in.ifStmt(stmt)
	case *ast.SwitchStmt:
		in.switchStmt(stmt, label)
	case *ast.TypeSwitchStmt:
		in.typeSwitch(stmt, label)
	case *ast.SelectStmt:
		in.selectStmt(stmt, label)
	case *ast.ForStmt:
		in.forStmt(stmt, label)
	case *ast.RangeStmt:
		in.rangeStmt(stmt, label)
	}
}

func (in *Interpreter) exprStmt(stmt *ast.ExprStmt) {
	call, ok := ast.Unparen(stmt.X).(*ast.CallExpr)
	if !ok {
		in.eval(stmt.X)
		return
	}
	if _, neverReturns := in.call(call); neverReturns {
		in.Frame.jumps++
		in.env = nil
	}
}

func (in *Interpreter) assignment(stmt *ast.AssignStmt) {
	if stmt.Tok != token.ASSIGN && stmt.Tok != token.DEFINE {
		in.assign(stmt.Lhs[0], Operand{Value: in.concatenation(in.operandOf(stmt.Lhs[0]), in.operandOf(stmt.Rhs[0]))})
		return
	}
	in.assignAll(stmt.Lhs, stmt.Rhs)
}

func (in *Interpreter) assignAll(targets, sources []ast.Expr) {
	values := in.operands(sources)
	if len(values) == 1 && len(targets) == 2 {
		values = in.commaOK(values[0])
	}
	for i := range min(len(targets), len(values)) {
		if i == 1 && len(sources) == 1 && gotype.IsError(values[0].Type) && !gotype.IsError(values[1].Type) {
			values[1].Value = in.confirming(values[1].Value, targets[0]) // e, ok := ...
		}
		in.assign(targets[i], values[i])
	}
}

func (in *Interpreter) declare(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok || decl.Tok != token.VAR {
			continue
		}
		var names []ast.Expr
		for _, name := range spec.Names {
			names = append(names, name)
			if variable := in.LocalVariable(name); variable != nil && len(spec.Values) == 0 {
				zero := Operand{Value: zeroValue(variable.Type()), Constant: constant.MakeInt64(0)}
				in.bind(variable, in.asCode(variable, zero, zero.Value), name.Pos())
			}
		}
		in.assignAll(names, spec.Values)
	}
}

func (in *Interpreter) branch(stmt *ast.BranchStmt) {
	f := in.Frame
	switch stmt.Tok {
	case token.FALLTHROUGH:
		return
	case token.GOTO:
		f.labels[stmt.Label.Name] = domain.JoinEnvs(f.labels[stmt.Label.Name], in.env)
	case token.CONTINUE:
		f.targetOf(stmt).continues.Add(in.env)
	case token.BREAK:
		t := f.targetOf(stmt)
		if t.loop != nil {
			in.observers.Looped(Breaks, t.loop)
		}
		t.breaks.Add(in.env)
	}
	f.jumps++
	in.env = nil
}

func (f *Frame) targetOf(stmt *ast.BranchStmt) *target {
	for _, t := range slices.Backward(f.targets) {
		if (stmt.Label == nil || stmt.Label.Name == t.label) && (stmt.Tok == token.BREAK || t.loop != nil) {
			return t
		}
	}
	return new(target) // the code does not compile
}
