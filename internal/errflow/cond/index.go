package cond

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// An index is what one walk over a function finds.
type index struct {
	variables map[*types.Var]*variable
	captures  map[*ast.FuncLit][]*types.Var
	// starts is ordered by position.
	starts []start
	places map[place]*history
	// assigned holds the def at each target of an assignment.
	assigned map[ast.Expr]*def
}

// A start is where a node of a block starts.
type start struct {
	pos   token.Pos
	block *Block
}

// A variable is what a function does with one.
type variable struct {
	defs     []*def
	mentions int
	// isShared is whether it can change out of sight: a literal assigns it, or its address is kept.
	isCaptured, isShared, isPointedTo bool
}

// A def is an assignment to a variable, or to a part of it.
type def struct {
	path  string
	block *Block
	// end is where it takes effect.
	end  token.Pos
	term func() *Term
	// value is the expression that is assigned to the target, if there is one.
	target, value ast.Expr
}

// A place is a local variable or a part of one. A path is like ".Items.[].Name", and ".*" follows a pointer.
type place struct {
	*types.Var
	path string
}

func (p place) isElement() bool { return strings.Contains(p.path, "[") }

func (f *Func) placeOf(expr ast.Expr) (p place, ok bool) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		p.Var = f.pkg.LocalVariable(expr)
		return p, p.Var != nil
	case *ast.SelectorExpr:
		if field, isField := f.pkg.Info.Uses[expr.Sel].(*types.Var); isField && field.IsField() {
			p, ok = f.placeOf(expr.X)
			p.path = strings.TrimSuffix(p.path, ".*") + "." + expr.Sel.Name
		}
	case *ast.StarExpr:
		p, ok = f.placeOf(expr.X)
		p.path += ".*"
	case *ast.IndexExpr:
		p, ok = f.placeOf(expr.X)
		p.path += ".[]"
	}
	return p, ok
}

// RootOf returns the local variable that an expression is a part of, or nil.
func (f *Func) RootOf(expr ast.Expr) *types.Var {
	p, _ := f.placeOf(expr)
	return p.Var
}

func (f *Func) indexed() *index {
	if f.index != nil {
		return f.index
	}
	f.index = &index{variables: map[*types.Var]*variable{}, captures: map[*ast.FuncLit][]*types.Var{}, places: map[place]*history{}, assigned: map[ast.Expr]*def{}}
	for _, b := range f.Blocks {
		for _, node := range b.Nodes {
			f.walk(b, node)
		}
		switch test := b.Test.(type) {
		case ast.Expr:
			f.walk(b, test)
		case *ast.CaseClause:
			for _, option := range test.List {
				f.walk(b, option)
			}
		case *ast.RangeStmt:
			f.index.starts = append(f.index.starts, start{test.For, b})
			for i, target := range []ast.Expr{test.Key, test.Value} {
				f.define(target, &def{block: b.Succs[0].To, end: test.Body.Pos(), term: func() *Term { return f.Result(test, i) }})
			}
		}
	}
	slices.SortFunc(f.index.starts, func(a, b start) int { return int(a.pos - b.pos) })
	return f.index
}

func (f *Func) about(v *types.Var) *variable {
	if f.indexed().variables[v] == nil {
		f.index.variables[v] = new(variable)
	}
	return f.index.variables[v]
}

func (f *Func) define(target ast.Expr, d *def) {
	f.index.assigned[ast.Unparen(target)] = d
	if p, ok := f.placeOf(target); ok {
		d.path, d.target = p.path, ast.Unparen(target)
		f.about(p.Var).defs = append(f.about(p.Var).defs, d)
	}
}

func (f *Func) walk(b *Block, root ast.Node) {
	f.index.starts = append(f.index.starts, start{root.Pos(), b})
	// lent holds the addresses that only a call gets. For a proof, the callee may keep them.
	var lent []ast.Node
	deferred, _ := root.(*ast.DeferStmt)
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			f.walkLiteral(n, deferred != nil && deferred.Call.Fun == n)
			return false
		case *ast.Ident:
			if v, ok := f.pkg.Info.Uses[n].(*types.Var); ok && !v.IsField() {
				f.about(v).mentions++
			}
		case *ast.CallExpr:
			for _, arg := range n.Args {
				if pointee := source.Pointee(arg); pointee != nil {
					lent = append(lent, ast.Unparen(arg))
					f.noteFilled(b, n, pointee, deferred != nil && deferred.Call == n)
				}
			}
		case *ast.UnaryExpr:
			if p, ok := f.placeOf(source.Pointee(n)); ok && (f.isStrict && deferred == nil || !slices.Contains(lent, ast.Node(n))) {
				f.about(p.Var).isShared, f.about(p.Var).isPointedTo = true, p.path == "" || f.about(p.Var).isPointedTo
			}
		case *ast.IncDecStmt:
			f.define(n.X, &def{block: b, end: n.End(), term: func() *Term { return f.stepped(n, n.X, nil) }})
		case *ast.AssignStmt, *ast.ValueSpec:
			f.noteAssignment(b, n)
		}
		return true
	})
}

// stepped returns the value after x++ or x += y. y may be nil.
func (f *Func) stepped(stmt ast.Node, x, y ast.Expr) *Term {
	return f.remember(termKey{of: stmt}, func() *Term { return f.newTerm(Computed, x, f.Term(x), f.Term(y)) })
}

func (f *Func) noteFilled(b *Block, call *ast.CallExpr, target ast.Expr, isDeferred bool) {
	if !isDeferred {
		f.define(target, &def{block: b, end: call.End(), term: func() *Term { return f.newTerm(Filled, target, f.Term(call)) }})
	}
}

func (f *Func) noteAssignment(b *Block, stmt ast.Node) {
	left, right := gosyntax.Sides(stmt)
	for i, target := range left {
		d := &def{block: b, end: stmt.End(), term: func() *Term { return f.nth(right, i, len(left)) }}
		switch assignment, ok := stmt.(*ast.AssignStmt); {
		case len(right) == 0:
			d.term = func() *Term { return zero(f.pkg.Info.TypeOf(target)) }
		case ok && assignment.Tok != token.ASSIGN && assignment.Tok != token.DEFINE:
			d.term = func() *Term { return f.stepped(stmt, target, right[0]) }
		case len(right) == len(left):
			d.value = right[i]
		}
		f.define(target, d)
	}
}

// walkLiteral notes the variables that a literal captures. One that is deferred changes them too late to matter.
func (f *Func) walkLiteral(lit *ast.FuncLit, isDeferred bool) {
	for n := range ast.Preorder(lit.Body) {
		if id, ok := n.(*ast.Ident); ok {
			if v := f.pkg.LocalVariable(id); v != nil && !source.Within(v.Pos(), lit) {
				info := f.about(v)
				info.mentions, info.isCaptured = info.mentions+1, true
				if !slices.Contains(f.index.captures[lit], v) {
					f.index.captures[lit] = append(f.index.captures[lit], v)
				}
			}
		}
		for _, target := range gosyntax.Targets(n) {
			if p, ok := f.placeOf(target); ok && !isDeferred && !source.Within(p.Pos(), lit) {
				f.about(p.Var).isShared = true
			}
		}
	}
}

// BlockAt returns the block of the code at a position, or nil if that is outside the function.
func (f *Func) BlockAt(pos token.Pos) *Block {
	starts := f.indexed().starts
	i, _ := slices.BinarySearchFunc(starts, pos+1, func(s start, pos token.Pos) int { return int(s.pos - pos) })
	if i == 0 || !source.Within(pos, f.Syntax) {
		return nil
	}
	return starts[i-1].block
}

// Assigned returns what is assigned to the target of an assignment.
func (f *Func) Assigned(target ast.Expr) *Term {
	if d := f.indexed().assigned[target]; d != nil {
		return d.term()
	}
	return new(Term)
}

// Captures lists the variables of this function, and of those around it, that a literal in it mentions.
func (f *Func) Captures(lit *ast.FuncLit) []*types.Var { return f.indexed().captures[lit] }

// IsCaptured reports whether a literal in the function mentions a variable.
func (f *Func) IsCaptured(v *types.Var) bool { return f.about(v).isCaptured }

// IsPointedTo reports whether the function keeps the address of a variable.
func (f *Func) IsPointedTo(v *types.Var) bool { return f.about(v).isPointedTo }

// Mentions counts the places that name a variable, but for its declaration.
func (f *Func) Mentions(v *types.Var) int { return f.about(v).mentions }

// MayChangeAfter reports whether the function, or one around it, may assign a variable below a position.
func (f *Func) MayChangeAfter(v *types.Var, pos token.Pos) bool {
	return f != nil && (slices.ContainsFunc(f.about(v).defs, func(d *def) bool { return d.path == "" && d.end > pos }) || f.Outer.MayChangeAfter(v, pos))
}
