package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

// A logCopy repeats a statement that logs with another message and another error, and leaves its other attributes out.
//
//	s.log.With("id", id).Error("no dish", zap.Int("n", n), zap.Error(failure))
//	h.log.Error("generate failed", zap.Error(err))
type logCopy struct {
	*Writer
	Entry
	tag              string
	messages, errors int
}

func (c *logCopy) call(call *ast.CallExpr) string {
	signature, fun := gotype.Signature(c.TypesInfo.TypeOf(call.Fun)), c.spell(call.Fun)
	if !c.Require(signature != nil && !call.Ellipsis.IsValid()) {
		return ""
	}
	var args []string
	for i, arg := range call.Args {
		text, isText := fmtverb.Constant(c.TypesInfo, arg)
		isOptional := signature.Variadic() && i >= signature.Params().Len()-1
		switch {
		case c.ErrorOfText(arg) != nil && isOptional && gotype.IsAny(gotype.Element(signature.Params().At(signature.Params().Len()-1).Type())):
			args = append(args, c.spell(c.ErrorOfText(arg)))
		case c.hasError(arg) || models.HasRole(c.TypesInfo.TypeOf(arg), models.Context):
			args = append(args, c.spell(arg))
		case isText && guess.NamesError(text) && i+1 < len(call.Args) && c.hasError(call.Args[i+1]):
			if isOptional {
				args = append(args, c.pairs(c.Writer)...)
			}
			args = append(args, strconv.Quote(text))
		case isText && (i == 0 || !isOptional):
			c.messages++
			args = append(args, c.wording(text, isOptional)...)
		default:
			c.Require(isOptional)
		}
	}
	return fun + "(" + strings.Join(args, ", ") + ")"
}

// wording puts the message in the form of another: a format, one of a list of operands, or a text by itself.
func (c *logCopy) wording(example string, isOperand bool) (args []string) {
	text := c.Message
	switch {
	case len(fmtverb.Parse(example, 0).Verbs) > 0:
		text, args = c.withID(c.Writer)
		text += ": %v" + example[len(strings.TrimRight(example, "\n")):]
	case isOperand:
		text += ":" + example[len(strings.TrimRight(example, " ")):]
	}
	return append([]string{strconv.Quote(c.tag + text)}, args...)
}

func (c *logCopy) hasError(x ast.Expr) bool {
	for node := range ast.Preorder(x) {
		if x, ok := node.(ast.Expr); ok && IsPlace(x) && EndsInError(c.TypesInfo.TypeOf(x)) {
			return true
		}
	}
	return false
}

func (c *logCopy) spell(x ast.Expr) string {
	t := c.TypesInfo.TypeOf(x)
	if IsPlace(x) && EndsInError(t) {
		c.errors++
		return c.Err
	}
	if models.HasRole(t, models.Context) {
		c.Require(c.Context() != "")
		return c.Context()
	}
	switch x := x.(type) {
	case *ast.CallExpr:
		// A link of a chain that adds another attribute is left out.
		if method, ok := x.Fun.(*ast.SelectorExpr); ok && len(x.Args) > 0 && !slices.ContainsFunc(x.Args, c.hasError) && c.TypesInfo.Selections[method] != nil &&
			gotype.HasMethod(c.TypesInfo.TypeOf(method.X), gosyntax.IdentOf(c.Parent(x).(ast.Expr)).String()) {
			return c.spell(method.X)
		}
		return c.call(x)
	case *ast.SelectorExpr:
		if name, ok := c.Proof.Object(x.X).(*types.PkgName); ok {
			return c.NameAs(name.Imported().Path(), name.Name(), raised(x, name.Imported().Scope().Lookup))
		}
		if own := c.variable(t); own != "" && c.TypesInfo.Selections[x] != nil && c.TypesInfo.Selections[x].Kind() == types.FieldVal {
			return own
		}
		return c.spell(x.X) + "." + raised(x, func(name string) types.Object {
			method, _, _ := types.LookupFieldOrMethod(c.TypesInfo.TypeOf(x.X), true, c.Pkg, name)
			return method
		})
	case *ast.Ident:
		if obj := c.TypesInfo.Uses[x]; c.Lookup(x.Name) == obj && obj != nil && obj.Pos() != token.NoPos {
			return x.Name
		}
		c.Require(c.variable(t) != "")
		return c.variable(t)
	}
	c.Require(false)
	return ""
}

var lowerLevel = regexp.MustCompile(`^(Info|Warn(ing)?)`)

// raised returns the member of a logger that does at the level of errors what x does at a lower one, or else x's own.
func raised(x *ast.SelectorExpr, lookup func(string) types.Object) string {
	if other := lookup(lowerLevel.ReplaceAllString(x.Sel.Name, "Error")); other != nil && types.Identical(other.Type(), lookup(x.Sel.Name).Type()) {
		return other.Name()
	}
	return x.Sel.Name
}

func (c *logCopy) variable(t types.Type) string {
	return c.find(func(own types.Type) bool { return gotype.Named(t) != nil && types.Identical(own, t) })
}
