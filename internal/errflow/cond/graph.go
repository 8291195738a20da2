package cond

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"sort"

	"golang.org/x/tools/go/cfg"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// A Func is the graph of a function, a function literal, or the initialiser of package-level variables.
type Func struct {
	Syntax ast.Node
	// Signature is empty for an initialiser.
	Signature *types.Signature
	// Outer is the function around a literal, or nil.
	Outer *Func
	// Blocks start with the entry. Each comes before its successors, but for the way back of a loop.
	Blocks []*Block

	pkg      *source.Package
	isStrict bool
	index    *index
	terms    map[termKey]*Term
	literals map[*ast.FuncLit]*Func
	// jumps holds the break, continue and goto statements.
	jumps []*ast.BranchStmt
	// canSucceed tells, for each block, whether a return with no error can follow.
	canSucceed []bool
	checked    map[ast.Node]bool
}

// A Block is code that runs from its start to its end.
type Block struct {
	Func  *Func
	Index int
	// Nodes are statements, declarations of variables, and the Subject of a later block.
	Nodes []ast.Node
	// Test picks among the successors, and is nil if there is no choice. It is one of these:
	//
	//	ast.Expr         true, false
	//	*ast.CaseClause  it matches, it does not
	//	*ast.RangeStmt   there is another element, there is none
	//	*ast.SelectStmt  each clause; a plain <-ch is a select with one
	Test ast.Node
	// Subject is what a switch examines or a loop ranges over, or nil.
	Subject ast.Expr
	// TypeSwitch is set if Test is one of its clauses.
	TypeSwitch   *ast.TypeSwitchStmt
	Succs, Preds []*Edge
	// Loop is the innermost loop that the block is a part of, or nil.
	Loop *Loop

	dominance
}

// An Edge leads from a block to a successor.
type Edge struct {
	From, To *Block
	// Index is its place among the successors.
	Index int
	// comm is the statement of a select's clause.
	comm ast.Stmt
}

// New builds the graph of a *ast.FuncDecl or *ast.ValueSpec.
func New(pkg *source.Package, declaration ast.Node) *Func { return newFunc(pkg, declaration, nil) }

// Literal returns the graph of a function literal in the function.
func (f *Func) Literal(lit *ast.FuncLit) *Func {
	if f.literals == nil {
		f.literals = map[*ast.FuncLit]*Func{}
	}
	if f.literals[lit] == nil {
		f.literals[lit] = newFunc(f.pkg, lit, f)
	}
	return f.literals[lit]
}

func newFunc(pkg *source.Package, syntax ast.Node, outer *Func) *Func {
	f := &Func{Syntax: syntax, Outer: outer, pkg: pkg, isStrict: outer != nil && outer.isStrict}
	var body *ast.BlockStmt
	switch syntax := syntax.(type) {
	case *ast.FuncDecl:
		body = syntax.Body
		f.Signature, _ = pkg.Info.TypeOf(syntax.Name).(*types.Signature)
	case *ast.FuncLit:
		body = syntax.Body
		f.Signature, _ = pkg.Info.TypeOf(syntax).(*types.Signature)
	}
	if f.Signature == nil {
		f.Signature = types.NewSignatureType(nil, nil, nil, nil, nil, false)
	}
	if body == nil {
		f.arrange(&Block{Func: f, Nodes: []ast.Node{syntax}})
	} else {
		f.arrange(convert(f, cfg.New(body, f.mayReturn)))
	}
	return f
}

// mayReturn is false for panic, os.Exit, log.Fatal, and a function that always calls one.
func (f *Func) mayReturn(call *ast.CallExpr) bool {
	callee := typeutil.Callee(f.pkg.Info, call)
	fn, ok := callee.(*types.Func)
	if !ok {
		return callee != types.Universe.Lookup("panic")
	}
	if s := f.pkg.Summary(fn); s != nil && !s.Abstract {
		return !s.NeverReturns
	}
	role := f.pkg.Model(fn).Role
	return role != models.Exit && (role != models.NoRole || models.IsStandard(fn.Pkg()) || fn.Signature().Results().Len() > 0 || !guess.Exits(fn.Name()))
}

// Return returns the statement that the block ends in, or nil. The end of a body counts as a bare return.
func (b *Block) Return() *ast.ReturnStmt {
	if len(b.Nodes) == 0 {
		return nil
	}
	stmt, _ := b.Nodes[len(b.Nodes)-1].(*ast.ReturnStmt)
	return stmt
}

// Before yields the code of the block that is done at a position, the latest first. Of a test that has a body, it yields only the header.
func (b *Block) Before(pos token.Pos) iter.Seq[ast.Node] {
	var test []ast.Node
	switch node := b.Test.(type) {
	case ast.Expr:
		test = []ast.Node{node}
	case *ast.CaseClause:
		test = []ast.Node{&ast.CaseClause{Case: node.Case, List: node.List, Colon: node.Colon}}
	case *ast.RangeStmt:
		test = []ast.Node{&ast.RangeStmt{For: node.For, Key: node.Key, Value: node.Value, X: node.X, Body: &ast.BlockStmt{Rbrace: node.Body.Lbrace}}}
	}
	return func(yield func(ast.Node) bool) {
		for _, nodes := range [][]ast.Node{test, b.Nodes} {
			for i := sort.Search(len(nodes), func(i int) bool { return nodes[i].End() > pos }); i > 0; i-- {
				if !yield(nodes[i-1]) {
					return
				}
			}
		}
	}
}

// JumpBetween returns the first break, continue or goto between two positions, or nil.
func (f *Func) JumpBetween(from, to token.Pos) ast.Node {
	if i := slices.IndexFunc(f.jumps, func(jump *ast.BranchStmt) bool { return from < jump.Pos() && jump.Pos() < to }); i >= 0 {
		return f.jumps[i]
	}
	return nil
}

// HasGoto reports whether the function has a goto statement.
func (f *Func) HasGoto() bool {
	return slices.ContainsFunc(f.jumps, func(jump *ast.BranchStmt) bool { return jump.Tok == token.GOTO })
}

// A converter makes blocks of those of go/cfg, which spells a clause as a chain of tests and does not say what they test.
type converter struct {
	f      *Func
	blocks map[*cfg.Block]*Block
	// owners holds the switch or select of each clause.
	owners map[ast.Node]ast.Stmt
	// moved holds the nodes that go/cfg puts before a branch, although they belong to one side of it.
	moved map[ast.Node]bool
}

func convert(f *Func, g *cfg.CFG) (entry *Block) {
	c := converter{f, make(map[*cfg.Block]*Block, len(g.Blocks)), map[ast.Node]ast.Stmt{}, map[ast.Node]bool{}}
	for _, b := range g.Blocks {
		switch b.Kind {
		case cfg.KindSwitchDone, cfg.KindSelectDone:
			for _, clause := range clausesOf(b.Stmt) {
				c.owners[clause] = b.Stmt
				if clause, ok := clause.(*ast.CommClause); ok {
					c.moved[clause.Comm] = true
				}
			}
		case cfg.KindRangeLoop:
			c.moved[b.Stmt.(*ast.RangeStmt).Key], c.moved[b.Stmt.(*ast.RangeStmt).Value] = true, true
		case cfg.KindUnreachable:
			if jump, ok := b.Stmt.(*ast.BranchStmt); ok {
				f.jumps = append(f.jumps, jump)
			}
		}
	}
	return c.block(g.Blocks[0])
}

func (c *converter) block(from *cfg.Block) *Block {
	if b := c.blocks[from]; b != nil {
		return b
	}
	b := &Block{Func: c.f}
	c.blocks[from] = b
	nodes, succs := from.Nodes, from.Succs
	if clause, ok := from.Stmt.(*ast.CommClause); ok && from.Kind == cfg.KindSelectCaseBody {
		if _, assigns := clause.Comm.(*ast.AssignStmt); assigns {
			nodes = nodes[1:] // its target
		}
		b.Nodes = []ast.Node{clause.Comm}
	}
	for _, node := range nodes {
		b = c.add(b, node)
	}
	switch {
	case len(succs) < 2:
	case from.Kind == cfg.KindRangeLoop:
		b.Test, b.Subject = from.Stmt, from.Stmt.(*ast.RangeStmt).X
	case succs[0].Kind == cfg.KindSelectCaseBody:
		c.addSelect(b, from)
		return c.blocks[from]
	case succs[0].Kind == cfg.KindSwitchCaseBody:
		succs = c.addCase(b, succs)
	default:
		b.Test, b.Nodes = b.Nodes[len(b.Nodes)-1], b.Nodes[:len(b.Nodes)-1]
	}
	for _, to := range succs {
		connect(b, c.block(to), nil)
	}
	return c.blocks[from]
}

// add appends a node, and returns the block in which the code goes on.
func (c *converter) add(b *Block, node ast.Node) *Block {
	if c.moved[node] {
		return b
	}
	if subject := typeSwitchSubject(node); subject != nil {
		node = subject
	}
	if stmt, ok := node.(*ast.ExprStmt); ok && receiveIn(stmt) != nil {
		next := &Block{Func: c.f, Nodes: []ast.Node{stmt}}
		b.Test = &ast.SelectStmt{Select: stmt.Pos(), Body: &ast.BlockStmt{Rbrace: stmt.End() - 1}}
		connect(b, next, stmt)
		return next
	}
	b.Nodes = append(b.Nodes, node)
	return b
}

// addCase makes one test of a clause's list, and returns the two successors.
func (c *converter) addCase(b *Block, succs []*cfg.Block) []*cfg.Block {
	clause, next := succs[0].Stmt.(*ast.CaseClause), succs[1]
	for range clause.List[1:] {
		next = next.Succs[1]
	}
	b.Test = clause
	switch stmt := c.owners[clause].(type) {
	case *ast.SwitchStmt:
		b.Subject, b.Nodes = stmt.Tag, b.Nodes[:len(b.Nodes)-1]
	case *ast.TypeSwitchStmt:
		b.Subject, b.TypeSwitch = typeSwitchSubject(stmt.Assign), stmt
	}
	return []*cfg.Block{succs[0], next}
}

func (c *converter) addSelect(b *Block, from *cfg.Block) {
	b.Test = c.owners[from.Succs[0].Stmt]
	hasDefault := false
	for _, clause := range clausesOf(b.Test) {
		if comm := clause.(*ast.CommClause).Comm; comm != nil {
			connect(b, c.block(from.Succs[0]), comm)
			from = from.Succs[1]
		} else {
			hasDefault = true
		}
	}
	if hasDefault {
		connect(b, c.block(from), nil)
	}
}

func connect(from, to *Block, comm ast.Stmt) {
	e := &Edge{From: from, To: to, Index: len(from.Succs), comm: comm}
	from.Succs, to.Preds = append(from.Succs, e), append(to.Preds, e)
}

func clausesOf(stmt ast.Node) []ast.Stmt {
	switch stmt := stmt.(type) {
	case *ast.SwitchStmt:
		return stmt.Body.List
	case *ast.TypeSwitchStmt:
		return stmt.Body.List
	}
	return stmt.(*ast.SelectStmt).Body.List
}

// valueIn returns the x of the statements x and v := x, or nil.
func valueIn(node ast.Node) ast.Expr {
	switch stmt := node.(type) {
	case *ast.ExprStmt:
		return ast.Unparen(stmt.X)
	case *ast.AssignStmt:
		return ast.Unparen(stmt.Rhs[0])
	}
	return nil
}

// typeSwitchSubject returns the x of v := x.(type), or nil.
func typeSwitchSubject(node ast.Node) ast.Expr {
	if assertion, ok := valueIn(node).(*ast.TypeAssertExpr); ok && assertion.Type == nil {
		return assertion.X
	}
	return nil
}

// receiveIn returns the <-ch of v := <-ch, or nil.
func receiveIn(node ast.Node) ast.Expr {
	if receive, ok := valueIn(node).(*ast.UnaryExpr); ok && receive.Op == token.ARROW {
		return receive
	}
	return nil
}
