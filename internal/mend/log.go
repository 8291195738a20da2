package mend

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/domain"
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

// An Entry is what a statement is to log.
type Entry struct {
	Message, Err string
	// ID, which may be nil, tells this failure from those of other requests.
	ID ast.Expr
}

// Log spells a statement that logs an error. It follows the nearest one of the package that can be repeated here.
func (w *Writer) Log(e Entry) string {
	examples := w.logs()
	repeat := func(accept func(*ast.CallExpr) bool) string {
		for _, example := range domain.Filter(examples, accept) {
			c := logCopy{Writer: w.scratch(), Entry: e, tag: w.tagOf(example, examples)}
			if text := c.call(example); !c.hasFailed && c.messages == 1 && c.errors == 1 {
				w.Edit(c.fix.Edits...)
				return text
			}
		}
		return ""
	}
	prints := func(call *ast.CallExpr) bool { return w.Callee(call).Pkg().Path() == "fmt" }
	for _, accept := range []func(*ast.CallExpr) bool{
		func(call *ast.CallExpr) bool { return !prints(call) && guess.LogsError(types.ExprString(call.Fun)) },
		func(call *ast.CallExpr) bool { return !prints(call) },
	} {
		if text := repeat(accept); text != "" {
			return text
		}
	}
	if text := w.logByLibrary(e); text != "" {
		return text
	}
	// What a program prints may be for its user. Under a tag it is a log.
	if text := repeat(func(call *ast.CallExpr) bool { return w.tagOf(call, examples) != "" }); text != "" {
		return text
	}
	format, id := e.withID(w)
	return w.Name("log", "Printf") + "(" + strconv.Quote(format+": %v") + ", " + strings.Join(append(id, e.Err), ", ") + ")"
}

// withID returns the message as a format, and its operands.
func (e Entry) withID(w *Writer) (format string, operands []string) {
	if e.ID == nil {
		return e.Message, nil
	}
	return e.Message + " (" + strings.Join(e.key(), " ") + " %v)", []string{w.Text(e.ID)}
}

// pairs returns the ID as a key and a value, if there is one.
func (e Entry) pairs(w *Writer) []string {
	if e.ID == nil {
		return nil
	}
	return []string{strconv.Quote(strings.Join(e.key(), "_")), w.Text(e.ID)}
}

// key returns the words of runID, or those of run.ID.
func (e Entry) key() []string {
	words := guess.Words(gosyntax.IdentOf(e.ID).Name)
	if field, ok := e.ID.(*ast.SelectorExpr); ok && len(words) == 1 && len(gosyntax.IdentOf(field.X).Name) > 2 {
		return append(guess.Words(gosyntax.IdentOf(field.X).Name), words...)
	}
	return words
}

// loggers says how the usual libraries log an error: through a variable of a type, or else through a package.
var loggers = []struct{ kind, path, call string }{
	{"*go.uber.org/zap.Logger", "", ".Error(MESSAGE, ZAP(ERR))"},
	{"*go.uber.org/zap.SugaredLogger", "", `.Errorw(MESSAGE, PAIRS"error", ERR)`},
	{"*github.com/sirupsen/logrus.Entry", "", ".WithError(ERR).Error(MESSAGE)"},
	{"*github.com/sirupsen/logrus.Logger", "github.com/sirupsen/logrus", ".WithError(ERR).Error(MESSAGE)"},
	{"github.com/rs/zerolog.Logger", "github.com/rs/zerolog/log", ".Error().Err(ERR).Msg(MESSAGE)"},
	{"*log/slog.Logger", "log/slog", `.Error(MESSAGE, PAIRS"error", ERR)`},
}

// logByLibrary logs with a logger that is at hand, or with a library that the package imports. It is "" if there is neither.
func (w *Writer) logByLibrary(e Entry) string {
	fill := func(call string) string {
		if before, after, ok := strings.Cut(call, "ZAP"); ok {
			call = before + w.Name("go.uber.org/zap", "Error") + after
		}
		return strings.NewReplacer("MESSAGE", strconv.Quote(e.Message), "PAIRS", strings.Join(append(e.pairs(w), ""), ", "), "ERR", e.Err).Replace(call)
	}
	for _, l := range loggers {
		if logger := w.find(func(t types.Type) bool { return strings.TrimPrefix(t.String(), "*") == strings.TrimPrefix(l.kind, "*") }); logger != "" {
			return logger + fill(l.call)
		}
	}
	for _, l := range loggers {
		if slices.ContainsFunc(w.Pkg.Imports(), func(p *types.Package) bool { return p.Path() == l.path }) {
			member, rest, _ := strings.Cut(l.call[1:], "(")
			return w.Name(l.path, member) + fill("("+rest)
		}
	}
	return ""
}

var tag = regexp.MustCompile(`^(\[[\w -]+\]|\w+( \w+)?:) `)

// tagOf returns the "[worker] " or "worker: " with which most messages of this file start, if that of an example does too.
func (w *Writer) tagOf(example *ast.CallExpr, examples []*ast.CallExpr) string {
	of := func(call *ast.CallExpr) string {
		if len(call.Args) == 0 {
			return ""
		}
		text, _ := fmtverb.Constant(w.TypesInfo, call.Args[0])
		if guess.IsLogger(text) {
			return "" // a level, as in "Warning: "
		}
		return tag.FindString(text)
	}
	here := domain.Filter(examples, func(call *ast.CallExpr) bool { return w.File(call) == w.File(check.Span{From: w.at}) })
	if alike := len(domain.Filter(here, func(call *ast.CallExpr) bool { return of(call) == of(example) })); alike > 1 && 2*alike > len(here) {
		return of(example)
	}
	return ""
}

// logs lists the package's calls that write to a log above the level of debugging, the nearest first.
func (w *Writer) logs() (calls []*ast.CallExpr) {
	for at := range w.Flow.Root().Preorder((*ast.ExprStmt)(nil)) {
		if call, ok := at.Node().(*ast.ExprStmt).X.(*ast.CallExpr); ok && (w.Logs(at.Node()) || w.IsCallOf(call, "fmt", "Printf")) && !w.InTest(call) &&
			!guess.LogsDetail(types.ExprString(call.Fun)) {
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

// IDAt returns the last identifier that a call is given, or else the nearest one that the function mentions before here, or nil. call may be nil.
func (w *Writer) IDAt(call *ast.CallExpr, in ast.Node) (id ast.Expr) {
	for at := range w.Function(in).Preorder((*ast.Ident)(nil), (*ast.SelectorExpr)(nil)) {
		x := at.Node().(ast.Expr)
		v, _ := w.Proof.Object(x).(*types.Var)
		if v == nil || !IsPlace(x) || at.ParentEdgeKind() == edge.SelectorExpr_Sel || at.ParentEdgeKind() == edge.KeyValueExpr_Key || x.Pos() > in.End() ||
			!guess.IsID(v.Name()) || !gotype.IsBasic(v.Type(), types.IsInteger|types.IsString) || !w.Sees(x, w.at) || !w.isSafeToRead(x) {
			continue
		}
		if id == nil || at.Parent().Node() == call || w.Parent(id) != call {
			id = x
		}
	}
	return id
}

// isSafeToRead reports whether a place is a variable, or a field that every way here has read.
func (w *Writer) isSafeToRead(place ast.Expr) bool {
	if _, isName := place.(*ast.Ident); isName {
		return true
	}
	stmt := w.StmtOf(place)
	for at := range w.Cursor(place).Enclosing() {
		if at.ParentEdgeKind() == edge.BinaryExpr_Y || at.ParentEdgeKind() == edge.IfStmt_Cond {
			return false
		}
	}
	isReplaced := func(at Cursor) bool { return gosyntax.IsAssigned(at) && w.StmtOf(at.Node()) == stmt }
	return stmt != nil && stmt.Pos() <= w.at && w.at < w.Parent(stmt).End() && !slices.ContainsFunc(w.Mentions(Root(place)), isReplaced)
}

// find spells the nearest local variable of an accepted type, or a field of one, or is "".
func (w *Writer) find(accept func(types.Type) bool) string {
	var locals []*types.Var
	for scope := edit.ScopeAt(w.Pass.Pass, w.at); scope != nil && scope.Parent() != w.Pkg.Scope(); scope = scope.Parent() {
		for _, name := range scope.Names() {
			if v, ok := scope.Lookup(name).(*types.Var); ok && w.Lookup(name) == v && w.isUsable(v) {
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

// isUsable is false for a variable that may still be nil, and for a context of the function's own, which it may have cancelled.
func (w *Writer) isUsable(v *types.Var) bool {
	if v.Kind() != types.LocalVar {
		return v.Kind() != types.ResultVar
	}
	mentions := w.Proof.Mentions()[v]
	if len(mentions) == 0 || models.HasRole(v.Type(), models.Context) {
		return false
	}
	_, values := gosyntax.Sides(mentions[0].Parent().Node())
	return len(values) > 0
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
