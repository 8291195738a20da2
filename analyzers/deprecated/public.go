package deprecated

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/proof"
)

// publicError migrates core.NewPublicError:
//
//	core.NewPublicError(core.NOT_FOUND, "100% gone", nil)  status.PublicErrorf(status.ErrNotFound, "100%% gone")
//	core.NewPublicError(name, fmt.Sprintf(f, a), details)  status.PublicErrorf(status.Base(name), f, a).WithDetails(details)
func (u *use) publicError() remedy {
	call, at, ok := u.call()
	if !ok {
		return u.byHand()
	}
	u.replace(u.name, u.status(u.old.Successor))
	r := u.sentinel(call.Args[0]).and(u.messageToFormat(call.Args[1]))
	if _, isConstant := u.constantText(call.Args[1]); !isConstant && !u.isNotEmpty(call.Args[1]) {
		r = r.and(remedy{unsafe, " if the message is never empty"})
	}
	u.chainDetails(call)

	if !u.acceptsNewType(at) {
		return r.and(remedy{manual, "; it returns a *status.Error, so first change the code that needs a *core.UserFacingError here"})
	}
	u.construction = &construction{At: u.Step(call, "").Place, IsPublic: true}
	return r
}

// messageToFormat turns a message into a format and its operands.
func (u *use) messageToFormat(message ast.Expr) remedy {
	text, isConstant := u.constantText(message)
	switch {
	case isConstant && text == "":
		return remedy{unsafe, " and write a message, since an empty one becomes the sentinel's label"}
	case isConstant && u.escapePercents(message, text):
	case u.unwrapSprintf(message):
	case !isConstant && u.concatenationToFormat(message):
	default:
		u.splice(message.Pos(), message.Pos(), `"%s", `)
		return remedy{safe, ` and the format "%s"`}
	}
	return remedy{safety: safe}
}

// hasText reports whether a message cannot be empty. An error is taken to have a text.
func (c *checker) hasText(message ast.Expr) bool {
	if text, isConstant := c.constantText(message); isConstant {
		return text != ""
	}
	if sum, ok := message.(*ast.BinaryExpr); ok {
		return c.isNotEmpty(sum.X) || c.isNotEmpty(sum.Y)
	}
	if !c.Proof.Calls(message, "fmt.Sprintf") {
		return c.ErrorOfText(message) != nil
	}
	format, _ := c.constantText(message.(*ast.CallExpr).Args[0])
	literal := len(format)
	for _, verb := range fmtverb.Parse(format, 0).Verbs {
		literal -= verb.End - verb.Start
	}
	return literal > 0
}

// escapePercents doubles each % of a constant, if all lie in literals.
func (u *use) escapePercents(message ast.Expr, text string) bool {
	var percents []token.Pos
	for i, char := range text {
		if char == '%' {
			pos, _, ok := fmtverb.Locate(u.Pass.Pass, message, i, i+1)
			if !ok {
				return false
			}
			percents = append(percents, pos)
		}
	}
	for _, pos := range percents {
		u.splice(pos, pos, "%")
	}
	return true
}

// unwrapSprintf leaves only the arguments of fmt.Sprintf(f, a).
func (u *use) unwrapSprintf(message ast.Expr) bool {
	if !u.Proof.Calls(message, "fmt.Sprintf") {
		return false
	}
	call := ast.Unparen(message).(*ast.CallExpr)
	first, last := call.Args[0].Pos(), call.Args[len(call.Args)-1].End()
	if call.Ellipsis.IsValid() {
		last = call.Ellipsis + token.Pos(len("..."))
	}
	if u.mayWrap(call) || u.Proof.SpreadsResults(call) || u.hasComment(message.Pos(), first) || u.hasComment(last, message.End()) {
		return false
	}
	u.splice(message.Pos(), first, "")
	u.splice(last, message.End(), "")
	return true
}

// mayWrap reports whether a call of Sprintf could have an error under %w, which
// only Errorf accepts.
func (u *use) mayWrap(call *ast.CallExpr) bool {
	if text, ok := u.constantText(call.Args[0]); ok {
		return fmtverb.Wraps(text) > 0
	}
	return call.Ellipsis.IsValid() || slices.ContainsFunc(call.Args[1:], u.mayBeError)
}

// concatenationToFormat turns "no " + dish + " today" into "no %s today", dish.
// The operands stay where they are, so other fixes can edit them.
func (u *use) concatenationToFormat(message ast.Expr) bool {
	var format strings.Builder
	var operands []ast.Expr
	parts := fmtverb.Parts(message)
	for _, part := range parts {
		if _, isLiteral := part.(*ast.BasicLit); isLiteral {
			text, _ := u.constantText(part)
			format.WriteString(strings.ReplaceAll(text, "%", "%%"))
		} else {
			format.WriteString("%s")
			operands = append(operands, part)
		}
	}
	if len(operands) == len(parts) || u.line(message.Pos()) != u.line(message.End()) || u.hasComment(message.Pos(), message.End()) {
		return false
	}
	from, text := message.Pos(), strconv.Quote(format.String())+", "
	for _, operand := range operands {
		u.splice(from, operand.Pos(), text)
		from, text = operand.End(), ", "
	}
	if from < message.End() {
		u.splice(from, message.End(), "")
	}
	return true
}

// chainDetails drops a nil third argument, and moves any other to WithDetails.
func (u *use) chainDetails(call *ast.CallExpr) {
	message, details := call.Args[1], call.Args[2]
	if u.TypesInfo.Types[details].IsNil() {
		if !u.hasComment(message.End(), details.Pos()) {
			u.splice(message.End(), details.End(), "")
		} else {
			end := max(details.End(), u.commaIn(call, details.End(), call.Rparen)+1)
			u.splice(details.Pos(), end, "")
		}
		return
	}

	// With one argument to a line, the new parentheses get a line of their own.
	if u.line(message.End()) < u.line(details.Pos()) && u.line(details.End()) < u.line(call.Rparen) {
		outer, inner := u.indentAt(call, call.Rparen), u.indentAt(call, details.Pos())
		if start := details.Pos() - token.Pos(len(inner)); inner != "" {
			u.splice(start, start, outer+").WithDetails(\n")
			return
		}
	}
	comma := u.commaIn(call, message.End(), details.Pos())
	end := comma + 1
	if u.line(comma) == u.line(details.Pos()) && !u.hasComment(end, details.Pos()) {
		end = details.Pos()
	}
	u.splice(comma, end, ").WithDetails(")
}

// commaIn finds the comma in a gap between a call's arguments, or returns NoPos.
func (u *use) commaIn(call *ast.CallExpr, from, to token.Pos) token.Pos {
	for i, char := range edit.Text(u.Pass.Pass, call) {
		if pos := call.Pos() + token.Pos(i); char == ',' && from <= pos && pos < to && !u.hasComment(pos, pos+1) {
			return pos
		}
	}
	return token.NoPos
}

// indentAt returns the text before pos on its line of a call, if it is all blank.
func (u *use) indentAt(call *ast.CallExpr, pos token.Pos) string {
	source := edit.Text(u.Pass.Pass, call)
	before := source[:min(len(source), int(pos-call.Pos()))]
	if indent := before[strings.LastIndexByte(before, '\n')+1:]; strings.TrimSpace(indent) == "" {
		return indent
	}
	return ""
}

// acceptsNewType reports whether the code around an expression still compiles
// when its type changes from *core.UserFacingError to *status.Error.
func (c *checker) acceptsNewType(at inspector.Cursor) bool {
	at = gosyntax.OutsideParens(at)
	kind, i := at.ParentEdge()
	switch parent := at.Parent().Node().(type) {
	case *ast.ExprStmt:
		return true
	case *ast.SelectorExpr:
		// The new error's sentinel would not follow a change of its Status.
		return slices.Contains([]string{"Message", "Details", "Error"}, parent.Sel.Name) || parent.Sel.Name == "Status" && !gosyntax.IsWritten(at.Parent())
	case *ast.BinaryExpr:
		other := parent.X
		if kind == edge.BinaryExpr_X {
			other = parent.Y
		}
		return c.TypesInfo.Types[other].IsNil() || holdsNewType(c.typeOf(other))
	case *ast.CaseClause:
		choice, ok := at.Parent().Parent().Parent().Node().(*ast.SwitchStmt)
		return ok && choice.Tag != nil && holdsNewType(c.typeOf(choice.Tag))
	case *ast.AssignStmt, *ast.ValueSpec:
		if kind == edge.AssignStmt_Rhs || kind == edge.ValueSpec_Values {
			left, _ := gosyntax.Sides(parent)
			return c.variableAcceptsNewType(left[i], parent)
		}
	}
	return holdsNewType(gosyntax.Destination(c.TypesInfo, at, 0))
}

// variableAcceptsNewType judges an assignment to target. A variable that takes
// its type from the value is judged by its uses.
func (c *checker) variableAcceptsNewType(target ast.Expr, assignment ast.Node) bool {
	if spec, ok := assignment.(*ast.ValueSpec); ok && spec.Type != nil {
		return holdsNewType(c.typeOf(spec.Type))
	}
	id, _ := target.(*ast.Ident)
	v, declared := c.TypesInfo.Defs[id].(*types.Var)
	switch {
	case isBlank(target):
		return true
	case !declared:
		return holdsNewType(c.typeOf(target))
	case v.Exported() && gotype.IsGlobal(v) && c.Pkg.Name() != "main":
		return false // an importer may need its type
	}
	return !slices.ContainsFunc(c.Proof.Mentions()[v], func(at inspector.Cursor) bool { return at.Node() != id && !c.acceptsNewType(at) })
}

// holdsNewType reports whether t is error or any.
func holdsNewType(t types.Type) bool {
	return proof.IsInterface(t) && types.AssignableTo(types.Universe.Lookup("error").Type(), t)
}
