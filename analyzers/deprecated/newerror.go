package deprecated

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/genkit"
)

var errorInterface = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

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
	if u.detailWrites().reach(call) {
		chain += ".WithDetails(map[string]" + u.emptyInterface() + "{})"
		cause.advice += "; this package writes to Details, which is nil without WithDetails"
	}
	if chain != "" {
		u.splice(call.Rparen, call.End(), ")"+chain)
	}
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
	status, canonical := genkit.ParseStatus(text)
	hasSentinel := canonical && status != genkit.OK

	if u.spelledOut(name) && !u.hasComment(name.Pos(), name.End()) {
		if !hasSentinel {
			status = genkit.Unknown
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
	return remedy{safe, advice}
}

// spelledOut reports whether a status is a literal or one of Genkit's constants.
// A user's own constant stays in the code, since its value may change.
func (u *use) spelledOut(name ast.Expr) bool {
	name = ast.Unparen(name)
	if inner := u.converted(name); inner != nil {
		return genkit.Symbol(u.objectOf(name.(*ast.CallExpr).Fun)) != "" && u.spelledOut(inner)
	}
	_, isLiteral := name.(*ast.BasicLit)
	constant, isConstant := u.objectOf(name).(*types.Const)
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
		case u.repeatable(operand):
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
	method, _, _ := types.LookupFieldOrMethod(u.typeOf(operand), false, u.Pkg, "Format")
	sameAsW := "vs"
	if method != nil {
		sameAsW = "v"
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
	if inner := c.converted(expr); inner != nil && isInterface(c.typeOf(expr)) && !c.isError(expr) {
		return c.boxed(inner)
	}
	return expr
}

func (c *checker) isError(expr ast.Expr) bool {
	t := c.typeOf(expr)
	return t != types.Typ[types.Invalid] && !c.TypesInfo.Types[expr].IsNil() && types.Implements(t, errorInterface)
}

// mayBeError also holds for an interface or a type parameter, whose value may be an error.
func (c *checker) mayBeError(expr ast.Expr) bool {
	if c.isError(expr) || !types.IsInterface(c.typeOf(expr)) {
		return c.isError(expr)
	}
	values, known := c.valuesOf(expr)
	return !known || slices.ContainsFunc(values, func(value ast.Expr) bool {
		return c.isError(value) || types.IsInterface(c.typeOf(value))
	})
}

// alwaysError reports whether expr, passed as any, holds an error. A nil pointer
// of an error type does, and %w prints and wraps it just as the old call did.
func (c *checker) alwaysError(expr ast.Expr) bool {
	return c.isError(expr) && (!types.IsInterface(c.typeOf(expr)) || c.Flow.At(expr).NeverNil())
}

// isInterface is types.IsInterface without type parameters.
func isInterface(t types.Type) bool {
	_, isParam := types.Unalias(t).(*types.TypeParam)
	return !isParam && types.IsInterface(t)
}
