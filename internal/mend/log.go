package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

// Logs reports whether a node is a statement that writes to a log, and goes on.
func (w *Writer) Logs(node ast.Node) bool {
	stmt, ok := node.(*ast.ExprStmt)
	if !ok {
		return false
	}
	call, _ := stmt.X.(*ast.CallExpr)
	fn := w.Callee(call)
	return fn != nil && !guess.Exits(fn.Name()) && (models.RoleOf(fn) == models.Log || models.IsLogger(fn) || guess.WritesLog(fn.Name()))
}

// Callee returns the function or method of a call, which may be nil, or else nil.
func (w *Writer) Callee(call *ast.CallExpr) *types.Func {
	if call == nil {
		return nil
	}
	fn, _ := typeutil.Callee(w.TypesInfo, call).(*types.Func)
	return fn
}

// IsLogged reports whether a place is logged on the way to a statement, or after it in its block.
func (w *Writer) IsLogged(place ast.Expr, at ast.Stmt) bool {
	return slices.ContainsFunc(w.Mentions(place), func(mention inspector.Cursor) bool {
		log := w.StmtOf(mention.Node())
		if !w.Logs(log) || !w.IsSame(mention.Node().(ast.Expr), place) || !w.Sees(mention.Node().(ast.Expr), at.Pos()) {
			return false
		}
		block := w.Parent(log)
		return block == w.Parent(at) || log.Pos() < at.Pos() && at.Pos() < block.End()
	})
}

// Log spells a statement that logs an error. It follows the nearest one of the package that can be repeated here.
func (w *Writer) Log(message, err string) string {
	for _, isError := range []bool{true, false} {
		for _, example := range w.logs() {
			if guess.LogsError(types.ExprString(example.Fun)) != isError {
				continue
			}
			c := logCopy{Writer: &Writer{Pass: w.Pass, at: w.at, draft: new(draft)}, message: message, err: err}
			if text := c.call(example); !c.hasFailed && c.messages == 1 && c.errors == 1 {
				w.Edit(c.fix.Edits...)
				return text
			}
		}
	}
	if logger := w.find(func(t types.Type) bool { return t.String() == "*log/slog.Logger" }); logger != "" {
		return logger + ".Error(" + strconv.Quote(message) + `, "error", ` + err + ")"
	}
	if slices.ContainsFunc(w.Pkg.Imports(), func(p *types.Package) bool { return p.Path() == "log/slog" }) {
		return w.Name("log/slog", "Error") + "(" + strconv.Quote(message) + `, "error", ` + err + ")"
	}
	return w.Name("log", "Printf") + "(" + strconv.Quote(message+": %v") + ", " + err + ")"
}

// logs lists the package's calls that write to a log above the level of debugging, the nearest first.
func (w *Writer) logs() (calls []*ast.CallExpr) {
	for at := range w.Root.Preorder((*ast.ExprStmt)(nil)) {
		if call, ok := at.Node().(*ast.ExprStmt).X.(*ast.CallExpr); ok && w.Logs(at.Node()) && !w.InTest(call) &&
			w.Callee(call).Pkg().Path() != "fmt" && !guess.LogsDetail(types.ExprString(call.Fun)) {
			calls = append(calls, call)
		}
	}
	here := w.Fset.Position(w.at)
	distance := func(call *ast.CallExpr) int {
		if at := w.Fset.Position(call.Pos()); at.Filename == here.Filename {
			return max(at.Offset-here.Offset, here.Offset-at.Offset)
		}
		return w.Fset.File(w.at).Size()
	}
	slices.SortStableFunc(calls, func(a, b *ast.CallExpr) int { return distance(a) - distance(b) })
	return calls
}

// find spells the nearest local variable of an accepted type, or a field of one, or is "".
func (w *Writer) find(accept func(types.Type) bool) string {
	var locals []*types.Var
	for scope := edit.ScopeAt(w.Pass.Pass, w.at); scope != nil && scope.Parent() != w.Pkg.Scope(); scope = scope.Parent() {
		for _, name := range scope.Names() {
			if v, ok := scope.Lookup(name).(*types.Var); ok && w.Lookup(name) == v {
				locals = append(locals, v)
			}
		}
	}
	if i := slices.IndexFunc(locals, func(v *types.Var) bool { return accept(v.Type()) }); i >= 0 {
		return locals[i].Name()
	}
	for _, v := range locals {
		for i := 0; v.Kind() == types.RecvVar && gotype.Struct(v.Type()) != nil && i < gotype.Struct(v.Type()).NumFields(); i++ {
			if field := gotype.Struct(v.Type()).Field(i); accept(field.Type()) {
				return v.Name() + "." + field.Name()
			}
		}
	}
	return ""
}

// Context spells the context at hand, or is "".
func (w *Writer) Context() string {
	if ctx := w.find(func(t types.Type) bool { return t.String() == "context.Context" }); ctx != "" {
		return ctx
	}
	if request := w.find(func(t types.Type) bool { return t.String() == "*net/http.Request" }); request != "" {
		return request + ".Context()"
	}
	return ""
}

// A logCopy repeats a statement that logs with another message and another error, and leaves its other attributes out.
//
//	s.log.With("id", id).Error("no dish", zap.Int("n", n), zap.Error(failure))
//	h.log.Error("generate failed", zap.Error(err))
type logCopy struct {
	*Writer
	message, err     string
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
			args = append(args, strconv.Quote(text))
		case isText && (i == 0 || !isOptional):
			c.messages++
			args = append(args, strconv.Quote(c.wording(text, isOptional)))
		default:
			c.Require(isOptional)
		}
	}
	return fun + "(" + strings.Join(args, ", ") + ")"
}

// wording puts the message in the form of another: a format, one of a list of operands, or a text by itself.
func (c *logCopy) wording(example string, isOperand bool) string {
	switch {
	case len(fmtverb.Parse(example, 0).Verbs) > 0:
		return c.message + ": %v"
	case isOperand:
		return c.message + ":" + example[len(strings.TrimRight(example, " ")):]
	}
	return c.message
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
		return c.err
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
