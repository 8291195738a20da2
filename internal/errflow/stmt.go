package errflow

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// A target is a statement that break or continue can leave.
type target struct {
	label             string
	loop              *loop // nil for a switch or select
	breaks, continues confluence
}

// body interprets a function's body, and reports whether a goto has brought
// something new to a label, so that another pass is needed.
func (in *interpreter) body(body *ast.BlockStmt) (again bool) {
	before := maps.Clone(in.frame.labels)
	in.stmts(body.List)
	if in.env != nil && len(in.frame.labels) > 0 {
		in.leave(nil, nil)
	}
	return !maps.Equal(before, in.frame.labels)
}

func (in *interpreter) stmts(list []ast.Stmt) {
	for _, stmt := range list {
		in.stmt(stmt, "")
	}
}

func (in *interpreter) stmt(stmt ast.Stmt, label string) {
	if labeled, ok := stmt.(*ast.LabeledStmt); ok {
		in.env = joinEnvs(in.env, in.frame.labels[labeled.Label.Name])
		in.stmt(labeled.Stmt, labeled.Label.Name)
		return
	}
	if in.budget--; in.budget < 0 {
		in.env = nil
	}
	if in.env == nil {
		return
	}
	switch stmt := stmt.(type) {
	case *ast.BlockStmt:
		in.stmts(stmt.List)
	case *ast.ExprStmt:
		if call, ok := ast.Unparen(stmt.X).(*ast.CallExpr); ok {
			if _, neverReturns := in.call(call); neverReturns {
				in.frame.jumps++
				in.env = nil
			}
		} else {
			in.eval(stmt.X)
		}
	case *ast.AssignStmt:
		in.assignment(stmt)
	case *ast.DeclStmt:
		in.declare(stmt.Decl.(*ast.GenDecl))
	case *ast.IncDecStmt:
		x := in.operandOf(stmt.X)
		count := &Value{Inputs: x.Inputs, Marks: x.marks(markFresh)}
		if in.frame.Impure {
			count.Inputs |= outside // how often it gets here is not up to the parameters
		}
		in.assign(stmt.X, operand{Value: count})
	case *ast.SendStmt:
		in.eval(stmt.Chan)
		v := in.eval(stmt.Value)
		in.escape(v)
		in.store(stmt.Chan, v)
	case *ast.GoStmt:
		in.call(stmt.Call)
	case *ast.DeferStmt:
		if lit, ok := ast.Unparen(stmt.Call.Fun).(*ast.FuncLit); ok && len(stmt.Call.Args) == 0 {
			in.deferLiteral(lit)
		} else {
			in.call(stmt.Call)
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

func (in *interpreter) assignment(stmt *ast.AssignStmt) {
	if stmt.Tok != token.ASSIGN && stmt.Tok != token.DEFINE {
		in.assign(stmt.Lhs[0], operand{Value: in.concatenation(in.operandOf(stmt.Lhs[0]), in.operandOf(stmt.Rhs[0]))})
		return
	}
	in.assignAll(stmt.Lhs, stmt.Rhs)
}

func (in *interpreter) assignAll(targets, sources []ast.Expr) {
	values := in.operands(sources)
	if len(values) == 1 && len(targets) == 2 {
		values = in.commaOK(values[0])
	}
	for i := range min(len(targets), len(values)) {
		if i == 1 && len(sources) == 1 && IsError(values[0].typ) && !IsError(values[1].typ) {
			values[1].Value = in.confirming(values[1].Value, targets[0]) // e, ok := ...
		}
		in.assign(targets[i], values[i])
	}
}

func (in *interpreter) declare(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok || decl.Tok != token.VAR {
			continue
		}
		var names []ast.Expr
		for _, name := range spec.Names {
			names = append(names, name)
			if variable := in.localVariable(name); variable != nil && len(spec.Values) == 0 {
				in.bind(variable, zeroValue(variable.Type()), name.Pos())
			}
		}
		in.assignAll(names, spec.Values)
	}
}

func (in *interpreter) branch(stmt *ast.BranchStmt) {
	f := in.frame
	if stmt.Tok == token.FALLTHROUGH {
		return
	}
	f.jumps++
	if stmt.Tok == token.GOTO {
		f.labels[stmt.Label.Name] = joinEnvs(f.labels[stmt.Label.Name], in.env)
	}
	for _, t := range slices.Backward(f.targets) {
		if stmt.Tok == token.GOTO || (stmt.Label != nil && stmt.Label.Name != t.label) || (stmt.Tok == token.CONTINUE && t.loop == nil) {
			continue
		}
		if stmt.Tok == token.CONTINUE {
			t.continues.add(in.env)
		} else {
			if t.loop != nil {
				in.noteExit(t.loop)
			}
			t.breaks.add(in.env)
		}
		break
	}
	in.env = nil
}

// breakable runs the clauses of a switch or select, each of which ends by a break.
func (in *interpreter) breakable(label string, clauses func(*target)) {
	t, outer := &target{label: label}, in.guard
	in.frame.targets = append(in.frame.targets, t)
	clauses(t)
	in.frame.targets = in.frame.targets[:len(in.frame.targets)-1]
	in.env, in.guard = t.breaks.joined(), outer
}

func (in *interpreter) switchStmt(stmt *ast.SwitchStmt, label string) {
	in.stmt(stmt.Init, "")
	if in.env == nil {
		return
	}
	var tag operand
	if stmt.Tag != nil {
		tag = in.operandOf(stmt.Tag)
	}
	// All conditions come first, since the default clause may stand anywhere.
	entries, guards := make([]*env, len(stmt.Body.List)), make([]guard, len(stmt.Body.List))
	rest, defaultIndex := in.guard.under(&Value{}), -1
	match := &Use{Kind: Match, Node: stmt.Tag}
	for i, clause := range stmt.Body.List {
		var taken confluence
		guards[i] = in.guard
		if clause.(*ast.CaseClause).List == nil {
			defaultIndex = i
		}
		for _, expr := range clause.(*ast.CaseClause).List {
			var split branches
			if stmt.Tag == nil {
				split = in.condition(expr)
			} else {
				option := in.operandOf(expr)
				match.addPhrases(option.Value)
				split = in.split(in.comparison(expr, token.EQL, tag, option))
			}
			taken.add(split.onTrue)
			guards[i], rest, in.env = guards[i].under(split.Value), rest.under(split.Value), split.onFalse
			if stmt.Tag == nil && len(clause.(*ast.CaseClause).List) == 1 {
				guards[i].failing = in.failureIf(expr, token.NEQ)
			}
		}
		entries[i] = taken.joined()
	}
	if stmt.Tag != nil && isText(tag.typ) {
		match.Origins = tag.Texts
		in.emit(match, 0)
	}
	in.breakable(label, func(t *target) {
		if defaultIndex >= 0 {
			entries[defaultIndex], guards[defaultIndex] = in.env, rest
		} else {
			t.breaks.add(in.env)
		}
		in.env = nil
		for i, clause := range stmt.Body.List {
			body := clause.(*ast.CaseClause).Body
			in.env, in.guard = joinEnvs(entries[i], in.env), guards[i]
			if in.stmts(body); !fallsThrough(body) {
				t.breaks.add(in.env)
				in.env = nil
			}
		}
	})
}

func fallsThrough(body []ast.Stmt) bool {
	if len(body) == 0 {
		return false
	}
	branch, ok := body[len(body)-1].(*ast.BranchStmt)
	return ok && branch.Tok == token.FALLTHROUGH
}

func (in *interpreter) typeSwitch(stmt *ast.TypeSwitchStmt, label string) {
	in.stmt(stmt.Init, "")
	if in.env == nil {
		return
	}
	var assertion ast.Expr
	switch header := stmt.Assign.(type) {
	case *ast.AssignStmt:
		assertion = header.Rhs[0]
	case *ast.ExprStmt:
		assertion = header.X
	}
	x := in.operandOf(ast.Unparen(assertion).(*ast.TypeAssertExpr).X)
	entry, inner := in.env, in.guard.under(&Value{Inputs: x.Inputs, probe: in.examined(stmt.Pos(), x)})
	in.breakable(label, func(t *target) {
		exhaustive := false
		for _, clause := range stmt.Body.List {
			clause := clause.(*ast.CaseClause)
			in.env, in.guard = entry, inner
			v := x.Value
			switch {
			case len(clause.List) == 1 && !in.info.Types[clause.List[0]].IsNil():
				asserted, ok := in.assertion(clause, x, in.info.TypeOf(clause.List[0]))
				in.assume(ok.probe, isTrue)
				v = asserted
			case len(clause.List) == 0:
				exhaustive = true
				in.assume(in.examined(stmt.Pos(), x), isFalse)
			default:
				in.assume(in.examined(stmt.Pos(), x), isTrue)
			}
			if variable, ok := in.info.Implicits[clause].(*types.Var); ok {
				in.bind(variable, v, clause.Pos())
			}
			in.stmts(clause.Body)
			t.breaks.add(in.env)
		}
		if in.env = entry; !exhaustive {
			in.assume(in.examined(stmt.Pos(), x), isFalse)
			t.breaks.add(in.env)
		}
	})
}

func (in *interpreter) selectStmt(stmt *ast.SelectStmt, label string) {
	entry, inner := in.env, in.guard.under(unfollowed)
	in.frame.Impure = true
	in.breakable(label, func(t *target) {
		for _, clause := range stmt.Body.List {
			clause := clause.(*ast.CommClause)
			in.env, in.guard = entry, inner
			in.stmt(clause.Comm, "")
			in.stmts(clause.Body)
			t.breaks.add(in.env)
		}
	})
}
