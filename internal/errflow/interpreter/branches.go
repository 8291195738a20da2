package interpreter

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

func (in *Interpreter) ifStmt(stmt *ast.IfStmt) {
	in.stmt(stmt.Init, "")
	if in.env == nil {
		return
	}
	outer, before, jumps := in.Guard, in.env, in.Frame.jumps
	split := in.condition(stmt.Cond)

	in.env, in.Guard = split.onTrue, outer.under(split.Value)
	in.enter(stmt.Cond, true)
	in.stmts(stmt.Body.List)
	afterThen := in.env

	in.env, in.Guard = split.onFalse, outer.under(split.Value)
	in.enter(stmt.Cond, false)
	if afterThen == nil && stmt.Else == nil {
		outer = outer.afterExit(in.Guard)
	}
	in.stmt(stmt.Else, "")
	in.env, in.Guard = domain.JoinEnvs(afterThen, in.env), outer

	if in.Frame.jumps == jumps {
		in.restoreCertainty(split.Probe.Subjects(), before)
	}
}

// restoreCertainty undoes the doubt that an unfollowed test casts, once both of its branches have met again.
func (in *Interpreter) restoreCertainty(subjects []domain.Ref, before *domain.Env) {
	for _, ref := range subjects {
		was := before.Get(ref.Cell)
		if was == nil || ref.Fields[0] != nil {
			continue
		}
		in.Update(ref, func(v *domain.Value) *domain.Value {
			return v.WithOrigins(domain.MapOrigins(v.Origins, func(o *domain.Origin) *domain.Origin {
				if i := slices.IndexFunc(was.Origins, o.Same); i >= 0 && was.Origins[i].Sure&o.May != o.Sure {
					return o.With(func(o *domain.Origin) { o.Sure |= was.Origins[i].Sure & o.May })
				}
				return o
			}))
		})
	}
}

// breakable runs the clauses of a switch or select, each of which ends by a break.
func (in *Interpreter) breakable(label string, clauses func(*target)) {
	t, outer := &target{label: label}, in.Guard
	in.Frame.targets = append(in.Frame.targets, t)
	clauses(t)
	in.Frame.targets = in.Frame.targets[:len(in.Frame.targets)-1]
	in.env, in.Guard = t.breaks.Joined(), outer
}

func (in *Interpreter) switchStmt(stmt *ast.SwitchStmt, label string) {
	in.stmt(stmt.Init, "")
	if in.env == nil {
		return
	}
	var tag Operand
	if stmt.Tag != nil {
		tag = in.operandOf(stmt.Tag)
	}
	// All conditions come first, since the default clause may stand anywhere.
	entries, guards := make([]*domain.Env, len(stmt.Body.List)), make([]Guard, len(stmt.Body.List))
	rest, defaultIndex := in.Guard.under(domain.Nothing), -1
	match := &Use{Node: stmt.Tag, Use: domain.Use{Detail: domain.Match{}}}
	for i, clause := range stmt.Body.List {
		var taken domain.Confluence
		guards[i] = in.Guard
		if clause.(*ast.CaseClause).List == nil {
			defaultIndex = i
		}
		for _, expr := range clause.(*ast.CaseClause).List {
			var split branches
			if stmt.Tag == nil {
				split = in.condition(expr)
			} else {
				option := in.operandOf(expr)
				match.AddPhrases(option.Value)
				split = in.split(in.comparison(expr, token.EQL, tag, option))
			}
			taken.Add(split.onTrue)
			guards[i], rest, in.env = guards[i].under(split.Value), rest.under(split.Value), split.onFalse
		}
		entries[i] = taken.Joined()
	}
	if stmt.Tag != nil && gotype.IsText(tag.Type) {
		match.Origins = tag.Texts
		in.Emit(match, 0)
	}
	in.breakable(label, func(t *target) {
		if defaultIndex >= 0 {
			entries[defaultIndex], guards[defaultIndex] = in.env, rest
		} else {
			t.breaks.Add(in.env)
		}
		in.env = nil
		for i, clause := range stmt.Body.List {
			clause := clause.(*ast.CaseClause)
			in.env, in.Guard = domain.JoinEnvs(entries[i], in.env), guards[i]
			if len(clause.List) == 1 {
				in.enter(caseCondition(stmt.Tag, clause.List[0]), true)
			}
			in.stmts(clause.Body)
			if !fallsThrough(clause.Body) {
				t.breaks.Add(in.env)
				in.env = nil
			}
		}
	})
}

// caseCondition spells out what selects a case.
func caseCondition(tag, option ast.Expr) ast.Expr {
	if tag == nil {
		return option
	}
	return &ast.BinaryExpr{X: tag, Op: token.EQL, Y: option}
}

func fallsThrough(body []ast.Stmt) bool {
	if len(body) == 0 {
		return false
	}
	branch, ok := body[len(body)-1].(*ast.BranchStmt)
	return ok && branch.Tok == token.FALLTHROUGH
}

func (in *Interpreter) typeSwitch(stmt *ast.TypeSwitchStmt, label string) {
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
	entry, inner := in.env, in.Guard.under(&domain.Value{Inputs: x.Inputs, Probe: in.examined(stmt.Pos(), x)})
	in.breakable(label, func(t *target) {
		exhaustive := false
		for _, clause := range stmt.Body.List {
			clause := clause.(*ast.CaseClause)
			in.env, in.Guard = entry, inner
			v := x.Value
			switch {
			case len(clause.List) == 1 && !in.Info.Types[clause.List[0]].IsNil():
				asserted, ok := in.assertion(clause, x, in.Info.TypeOf(clause.List[0]))
				in.assume(ok.Probe, domain.True)
				v = asserted
			case len(clause.List) == 0:
				exhaustive = true
				in.assume(in.examined(stmt.Pos(), x), domain.False)
			default:
				in.assume(in.examined(stmt.Pos(), x), domain.True)
			}
			if variable, ok := in.Info.Implicits[clause].(*types.Var); ok {
				in.bind(variable, v, clause.Pos())
			}
			in.stmts(clause.Body)
			t.breaks.Add(in.env)
		}
		if !exhaustive {
			in.env = entry
			in.assume(in.examined(stmt.Pos(), x), domain.False)
			t.breaks.Add(in.env)
		}
	})
}

func (in *Interpreter) selectStmt(stmt *ast.SelectStmt, label string) {
	entry, inner := in.env, in.Guard.under(domain.Unfollowed)
	in.Frame.Impure = true
	in.breakable(label, func(t *target) {
		for _, clause := range stmt.Body.List {
			clause := clause.(*ast.CommClause)
			in.env, in.Guard = entry, inner
			in.stmt(clause.Comm, "")
			in.stmts(clause.Body)
			t.breaks.Add(in.env)
		}
	})
}
