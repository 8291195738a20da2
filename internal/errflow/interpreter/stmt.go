package interpreter

import (
	"go/ast"
	"go/token"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// node interprets a node of a block.
func (in *Interpreter) node(node ast.Node) {
	switch node := node.(type) {
	case ast.Expr:
		in.run.subjects[node] = &subject{Operand: in.operandOf(node)}
	case *ast.ExprStmt:
		in.exprStmt(node)
	case *ast.AssignStmt:
		if node.Tok == token.ASSIGN || node.Tok == token.DEFINE {
			in.assignAll(node.Lhs, node.Rhs)
		} else {
			in.assign(node.Lhs[0], source.Operand{Value: in.lib.Concatenation(in.operandOf(node.Lhs[0]), in.operandOf(node.Rhs[0]))})
		}
	case *ast.ValueSpec:
		in.declare(node)
	case *ast.IncDecStmt:
		x := in.operandOf(node.X)
		count := &domain.Value{Inputs: x.Inputs, Marks: x.Spreading(domain.IntoDerived)}
		if in.Draft.Impure {
			count.Inputs |= domain.Outside // how often it gets here is not up to the parameters
		}
		in.assign(node.X, source.Operand{Value: count})
	case *ast.SendStmt:
		channel, x := in.operandOf(node.Chan), in.operandOf(node.Value)
		in.convert(x, gotype.Element(channel.Type))
		in.events.Stored(event.Store{Node: node.Value, Operand: x, Into: gotype.Element(channel.Type), Owner: channel})
		in.Wires.CarrySent(node, channel, x.Value)
		in.Add(node.Chan, x.Value)
	case *ast.GoStmt:
		in.call(node.Call, inExpression)
	case *ast.DeferStmt:
		in.deferCall(node.Call)
	case *ast.ReturnStmt:
		in.leave(node, in.operands(node.Results))
	}
}

func (in *Interpreter) exprStmt(stmt *ast.ExprStmt) {
	if call, ok := ast.Unparen(stmt.X).(*ast.CallExpr); !ok {
		in.eval(stmt.X)
	} else if _, neverReturns := in.call(call, asStatement); neverReturns {
		in.Env = nil
	}
}

func (in *Interpreter) assignAll(targets, sources []ast.Expr) {
	var values []source.Operand
	if _, isCall := ast.Unparen(sources[0]).(*ast.CallExpr); len(sources) == 1 && len(targets) == 2 && !isCall {
		values = in.commaOK(ast.Unparen(sources[0]))
	} else {
		values = in.operands(sources)
	}
	for i := range min(len(targets), len(values)) {
		if i == 1 && len(sources) == 1 && values[0].IsError() && !values[1].IsError() {
			values[1].Value = in.lib.Confirming(values[1].Value, targets[0]) // e, ok := ...
		}
		in.assign(targets[i], values[i])
	}
}

func (in *Interpreter) declare(spec *ast.ValueSpec) {
	names, _ := gosyntax.Sides(spec)
	switch {
	case spec == in.Syntax:
		in.initialise(spec)
	case len(spec.Values) > 0:
		in.assignAll(names, spec.Values)
	default:
		for _, name := range names {
			if variable := in.LocalVariable(name); variable != nil {
				in.Bind(variable, wiring.ZeroValue(variable.Type()), name.Pos())
			}
		}
	}
}
