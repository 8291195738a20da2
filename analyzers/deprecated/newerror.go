package deprecated

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/proof"
)

// newError migrates core.NewError:
//
//	core.NewError(core.NOT_FOUND, "x: %v", err)  status.Errorf(status.ErrNotFound, "x: %w", err)
//	core.NewError(name, "x: %q", err)            status.Errorf(status.Base(name), "x: %q", err).WithCause(err)
func (u *use) newError() remedy {
	call, _, ok := u.call()
	if !ok {
		return u.byHand()
	}
	u.replace(u.name, u.status(u.old.Successor))
	r := u.sentinel(call.Args[0])
	chain, cause := u.keepCause(call)
	if chain != "" {
		u.splice(call.Rparen, call.End(), ")"+chain)
	}
	if empty := u.emptyDetails(call.Pos()); empty != "" {
		u.precaution = append(u.precaution, edit.Insert(call.End(), ".WithDetails("+empty+")"))
	}
	u.construction = &construction{At: u.Step(call, "").Place, CanKeepMap: u.precaution != nil}
	return r.and(cause)
}

// and adds a further condition to a remedy.
func (r remedy) and(other remedy) remedy {
	return remedy{min(r.safety, other.safety), r.advice + other.advice}
}

// sentinel turns a constructor's status name into a sentinel.
func (u *use) sentinel(name ast.Expr) remedy {
	advice := "use status." + u.old.Successor + " with status."
	text, isConstant := u.constantText(name)
	status, canonical := codes.ParseStatus(text)
	hasSentinel := canonical && status != codes.OK

	if u.spelledOut(name) && !u.hasComment(name.Pos(), name.End()) {
		if !hasSentinel {
			status = codes.Unknown
		}
		u.cover(name)
		u.replace(name, u.status(status.SentinelName()))
		advice += status.SentinelName()
	} else {
		u.splice(name.Pos(), name.Pos(), u.status("Base")+"(")
		u.splice(name.End(), name.End(), ")")
		advice += "Base(" + types.ExprString(name) + ")"
	}
	if isConstant && !hasSentinel {
		return remedy{unsafe, fmt.Sprintf("%q has no sentinel and would become UNKNOWN, so pick a status and use status.%s", text, u.old.Successor)}
	}
	if !u.hasSentinel(name) {
		return remedy{unsafe, advice + " if that is never OK or a made-up name, which would become UNKNOWN"}
	}
	return remedy{safe, advice}
}

// isStatus reports whether name is a constant with one of Genkit's statuses, or
// comes from Genkit. OK counts only if orOK is set.
func (c *checker) isStatus(name ast.Expr, orOK bool) bool {
	if text, isConstant := c.constantText(name); isConstant {
		status, canonical := codes.ParseStatus(text)
		return canonical && (orOK || status != codes.OK)
	}
	call, isCall := name.(*ast.CallExpr)
	if !isCall {
		return genkit.ErrorField(c.Proof.Object(name)) == "Status"
	}
	switch genkit.Symbol(c.Proof.Object(call.Fun)) {
	case "core.StatusFromHTTPCode", "core/status.FromHTTPCode":
		code := c.TypesInfo.Types[call.Args[0]].Value
		return orOK || code == nil || code.String() != "200"
	case "core/status.Of":
		return orOK || c.Proof.NonNil(call.Args[0])
	}
	return false
}

// spelledOut reports whether a status is a literal or one of Genkit's constants.
// A user's own constant stays in the code, since its value may change.
func (u *use) spelledOut(name ast.Expr) bool {
	name = ast.Unparen(name)
	if inner := u.converted(name); inner != nil {
		return genkit.Symbol(u.Proof.Object(name.(*ast.CallExpr).Fun)) != "" && u.spelledOut(inner)
	}
	_, isLiteral := name.(*ast.BasicLit)
	constant, isConstant := u.Proof.Object(name).(*types.Const)
	return isLiteral || (isConstant && genkit.IsStatusName(constant.Type()) && genkit.Symbol(constant) != "")
}

// cover makes the uses within expr part of this finding.
func (u *use) cover(expr ast.Expr) {
	for node := range ast.Preorder(expr) {
		u.covered[node] = true
	}
}

// keepCause keeps what core.NewError wraps: the operands of %w, or failing
// those, the last argument that holds an error when the call runs. It may change
// a verb to %w, and returns the calls to chain to the constructor.
// An error that may be nil, or that %w could print otherwise, keeps its verb and gains WithCause.
// The fix is unsafe if only the run time tells which argument is wrapped.
func (u *use) keepCause(call *ast.CallExpr) (chain string, r remedy) {
	if call.Ellipsis.IsValid() {
		return "", u.unknownCause("the last error in " + types.ExprString(call.Args[2]))
	}
	operands := call.Args[2:]
	var format fmtverb.Format
	if text, exact := fmtverb.Evaluate(u.TypesInfo, call.Args[1]); exact {
		format = fmtverb.Parse(text, len(operands))
	}
	wrapped := slices.DeleteFunc(slices.Clone(format.Verbs), func(v fmtverb.Verb) bool { return v.Char != 'w' || v.Operand < 0 })
	if len(wrapped) > 1 || (len(wrapped) == 1 && u.alwaysError(u.boxed(operands[wrapped[0].Operand]))) {
		return "", remedy{safety: safe}
	}

	r = remedy{safety: safe}
	for i, operand := range slices.Backward(operands) {
		operand = u.boxed(operand)
		shown := types.ExprString(operand)
		always := u.alwaysError(operand)
		// %w may serve only the error that would be wrapped first.
		mayWrap := chain == "" && len(wrapped) == 0

		switch {
		case len(wrapped) == 1 && wrapped[0].Operand == i, !u.mayBeError(operand):
			continue
		case !u.isError(operand):
			return chain, u.unknownCause(shown + " if that holds an error")
		case always && mayWrap && u.wrap(call.Args[1], format, i, operand):
			return "", remedy{safe, ", and %w to keep " + shown + " as the cause"}
		case u.repeatable(operand) && u.Proof.IsSteady(operand, call):
			chain += ".WithCause(" + u.copyOf(operand) + ")"
			r.advice = ", and " + chain[1:] + " to keep the cause"
		default:
			r = remedy{manual, "; it wraps " + shown + ", so put that in a variable and pass it to WithCause too"}
			if mayWrap && u.wrap(call.Args[1], format, i, operand) {
				r = remedy{unsafe, r.advice + ", or use %w if it is never nil"}
			}
			return chain, r
		}
		if always {
			break
		}
	}
	return chain, r
}

func (u *use) unknownCause(what string) remedy {
	return remedy{unsafe, "; only the old call wraps " + what + ", so add WithCause if callers need that cause"}
}

// wrap changes the verb of an operand to %w, if that prints the same for any error but nil.
func (u *use) wrap(formatArg ast.Expr, format fmtverb.Format, index int, operand ast.Expr) bool {
	// A Formatter is told %v for %w, and may print %s otherwise.
	sameAsW := "v"
	if u.PrintsItsText(operand) {
		sameAsW = "vs"
	}
	for _, verb := range format.Verbs {
		if format.WellFormed && verb.Operand == index && verb.Flags == "" && strings.ContainsRune(sameAsW, verb.Char) {
			if pos, end, ok := fmtverb.Locate(u.Pass.Pass, formatArg, verb.End-1, verb.End); ok {
				u.splice(pos, end, "w")
				return true
			}
		}
	}
	return false
}

// boxed returns x for any(x), and otherwise expr.
func (c *checker) boxed(expr ast.Expr) ast.Expr {
	expr = ast.Unparen(expr)
	if inner := c.converted(expr); inner != nil && proof.IsInterface(c.typeOf(expr)) && !c.isError(expr) {
		return c.boxed(inner)
	}
	return expr
}

func (c *checker) isError(expr ast.Expr) bool { return proof.IsError(c.typeOf(expr)) }

// mayBeError also holds for an interface or a type parameter, whose value may be
// an error, and for a value from cgo, whose type is not known.
func (c *checker) mayBeError(expr ast.Expr) bool { return c.isError(expr) || !c.isNoError(expr) }

// hasPlainType reports whether the type of expr shows that it holds no error.
func (c *checker) hasPlainType(expr ast.Expr) bool {
	t := c.typeOf(expr)
	return !c.isError(expr) && !types.IsInterface(t) && t.Underlying() != types.Typ[types.Invalid]
}

// alwaysError reports whether expr, passed as any, holds an error. A nil pointer
// of an error type does, and %w prints and wraps it just as the old call did.
func (c *checker) alwaysError(expr ast.Expr) bool {
	return c.isError(expr) && (!types.IsInterface(c.typeOf(expr)) || c.Proof.NonNil(expr))
}
