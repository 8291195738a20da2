package leak

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/mend"
)

// A print is an expression that gives the text of an error to what is sent: err.Error(), or err as an operand.
type print struct {
	expr, err ast.Expr
	// If other code needs the text, value is that of the variable which keeps it, and sent is the mention that a copy replaces.
	value, sent ast.Expr
	// origins are those of err. A panic's value has none.
	origins []*domain.Origin
	// stmt evaluates it, and isFirst is whether it does so for no earlier print of that error.
	stmt              ast.Stmt
	isFirst, isLogged bool
}

func (p print) isPanic() bool { return p.origins == nil }

// place is the expression that the fix replaces.
func (p print) place() ast.Expr { return cmp.Or(p.sent, p.expr) }

// A search goes back from what is sent, through the variables and functions of one file.
type search struct {
	*mend.Writer
	sent ast.Node
	// texts are the errors whose text is sent.
	texts []*domain.Origin
	// takesError is whether another error can be sent in the place of one, with the same code.
	takesError bool
	// takesAny is whether the text of an error with no status is private too.
	takesAny bool
	seen     map[types.Object]bool
	prints   []print
}

// findPrints returns the prints that the uses at one node send, and what a fix of them needs.
func findPrints(w *mend.Writer, uses []*event.Use) ([]print, wholeText) {
	s := search{Writer: w, sent: uses[0].Node, takesAny: w.Option("all"), seen: map[types.Object]bool{}}
	var need wholeText
	for _, use := range uses {
		send, _ := use.Detail.(domain.Send)
		s.texts, need.IsReturned = domain.AllOrigins(s.texts, use.Origins, domain.PrivateTexts(use.Origins)), need.IsReturned || send.Via == domain.InReturnedErr
		_, isPublished := use.Detail.(domain.Publish)
		s.takesError = s.takesError || need.IsReturned || send.To != "" || codeOf(w.Pass, s.sent) != 0 || use.Helper.Name == "" && s.hasConstant()
		s.takesAny = s.takesAny || isPublished
	}
	if !slices.ContainsFunc(s.texts, func(o *domain.Origin) bool { return !o.AsText || o.Param == 0 && !o.IsContent() }) {
		return nil, need
	}
	switch sent := s.sent.(type) {
	case *ast.ReturnStmt:
		for i, x := range sent.Results {
			if isError := i == len(sent.Results)-1; isError == need.IsReturned {
				s.visit(x)
			}
		}
	case *ast.CallExpr:
		s.visitOperands(sent)
	case ast.Expr:
		s.visit(sent)
	}
	slices.SortFunc(s.prints, func(a, b print) int { return int(a.place().Pos() - b.place().Pos()) })
	s.prints = slices.CompactFunc(s.prints, func(a, b print) bool { return a.place() == b.place() })
	for i := range s.prints {
		p := &s.prints[i]
		if p.stmt = s.StmtOf(p.place()); p.stmt == nil || !s.Sees(p.err, p.stmt.Pos()) || s.isCut(p.place()) {
			return nil, need
		}
		p.isLogged = p.isLogged || s.IsLogged(p.err, p.stmt)
		p.isFirst = !slices.ContainsFunc(s.prints[:i], func(q print) bool { return q.stmt == p.stmt })
		if !p.isFirst && !s.IsSame(p.err, s.prints[i-1].err) {
			return nil, need
		}
		need.Replaced = append(need.Replaced, domain.PortableOrigins(p.origins)...)
	}
	replaced := slices.Concat(need.Replaced, domain.PrivateTexts(need.Replaced))
	need.Rest = domain.PortableOrigins(domain.Filter(s.texts, func(o *domain.Origin) bool {
		return !slices.ContainsFunc(replaced, o.Same) && (!isPanicValue(o) || !slices.ContainsFunc(s.prints, print.isPanic))
	}))
	return s.prints, need
}

// isCut reports whether a part is taken of the text around x, which a shorter message may not have.
func (s *search) isCut(x ast.Expr) bool {
	for at := range s.Cursor(x).Enclosing() {
		call, _ := at.Node().(*ast.CallExpr)
		if at.ParentEdgeKind() == edge.SliceExpr_X || call != nil && s.IsCallOf(call, "strings", "Split", "SplitN", "SplitAfter", "SplitAfterN", "Fields") {
			return true
		}
	}
	return false
}

// hasConstant reports whether what sends is a call with a constant argument, as a library's constructor with its code or title is.
func (s *search) hasConstant() bool {
	call, ok := s.sent.(*ast.CallExpr)
	return ok && slices.ContainsFunc(call.Args, func(x ast.Expr) bool { return s.TypesInfo.Types[x].Value != nil })
}

func isPanicValue(o *domain.Origin) bool { return o.Has(domain.Crash) && o.Source != domain.StackTrace }

func (s *search) visit(x ast.Expr) {
	if pair, ok := x.(*ast.KeyValueExpr); ok {
		x = pair.Value
	}
	t := s.TypesInfo.TypeOf(x)
	if t == nil || gotype.IsBasic(t, types.IsBoolean|types.IsNumeric) || s.TypesInfo.Types[x].Value != nil || s.TypesInfo.Types[x].IsType() {
		return
	}
	if err := s.ErrorOfText(x); mend.IsPlace(err) {
		// strings.TrimSpace(err.Error()), or err.Error()[:200]
		if call, ok := s.Parent(x).(*ast.CallExpr); ok && s.IsCallOf(call, "strings", "TrimSpace") || s.Cursor(x).ParentEdgeKind() == edge.SliceExpr_X {
			x = s.Parent(x).(ast.Expr)
		}
		s.add(x, err)
		return
	}
	if mend.IsPlace(x) && (gotype.IsError(t) || s.isRecovered(x)) {
		if s.isPrinted(x) {
			s.add(x, x)
		}
		return
	}
	switch x := x.(type) {
	case *ast.Ident:
		s.visitVariable(x)
	case *ast.CallExpr:
		s.visitResults(s.Callee(x))
		s.visitOperands(x)
	case *ast.SelectorExpr:
		s.visit(x.X)
	case *ast.FuncLit:
	default:
		for child := range s.Cursor(x).Children() {
			s.visit(child.Node().(ast.Expr))
		}
	}
}

func (s *search) visitOperands(call *ast.CallExpr) {
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && s.TypesInfo.Selections[method] != nil {
		s.visit(method.X)
	}
	for _, arg := range call.Args {
		s.visit(arg)
	}
}

// add notes a print, unless its error is not sent or is known to be fit for clients.
func (s *search) add(expr, err ast.Expr) {
	origins := s.Flow.At(err).Origins
	// Which error a field holds the text of, only the whole program tells.
	field := s.fieldOf(expr)
	isSent := func(o *domain.Origin) bool {
		return slices.ContainsFunc(s.texts, func(sent *domain.Origin) bool {
			return sent.Same(o) || field != nil && sent.IsData() && strings.Contains(string(sent.Symbol), "."+field.Name)
		})
	}
	isUnknown := func(o *domain.Origin) bool {
		return (s.takesAny || o.Kind() == domain.Unknown) && isSent(o)
	}
	switch {
	case s.isRecovered(err) && slices.ContainsFunc(s.texts, isPanicValue):
		s.prints = append(s.prints, print{expr: expr, err: err})
	case slices.ContainsFunc(domain.PrivateTexts(origins), isSent) || slices.ContainsFunc(origins, isUnknown):
		s.prints = append(s.prints, print{expr: expr, err: err, origins: origins})
	}
}

// fieldOf returns the field that the text around x is put in, or nil.
func (s *search) fieldOf(x ast.Expr) *ast.Ident {
	for at := range s.Cursor(x).Enclosing((*ast.KeyValueExpr)(nil), (*ast.AssignStmt)(nil), (*ast.BlockStmt)(nil)) {
		switch node := at.Node().(type) {
		case *ast.KeyValueExpr:
			return gosyntax.IdentOf(node.Key)
		case *ast.AssignStmt:
			return gosyntax.IdentOf(node.Lhs[0])
		}
		break
	}
	return nil
}

// isRecovered reports whether x holds the result of recover, or is what a framework hands to its handler of panics.
func (s *search) isRecovered(x ast.Expr) bool {
	if mentions := s.Mentions(x); len(mentions) > 0 && mentions[0].ParentEdgeKind() == edge.Field_Names && gotype.IsAny(s.TypesInfo.TypeOf(x)) {
		handles, _ := gosyntax.EnclosingFunc(mentions[0]).Parent().Node().(*ast.CallExpr)
		return models.RoleOf(s.Callee(handles)) == models.HandlePanic
	}
	call := s.Source(x)
	return call != nil && s.Proof.Object(call.Fun) == types.Universe.Lookup("recover")
}

// isPrinted reports whether an error that is not nil is an operand of a format, or is what is sent.
func (s *search) isPrinted(err ast.Expr) bool {
	parent := s.Parent(err)
	call, _ := parent.(*ast.CallExpr)
	role := models.RoleOf(s.Callee(call))
	if _, isReturned := parent.(*ast.ReturnStmt); isReturned && s.Flow.At(err).Nil != domain.NotNil || s.Flow.At(err).Nil == domain.MaybeNil {
		return false
	}
	if call == nil || !gotype.IsAny(gosyntax.Destination(s.TypesInfo, s.Cursor(err), 0)) {
		return parent == s.sent && s.takesError
	}
	return role == models.Print || role == models.FormatWrapping || parent == s.sent && !models.Of(s.Callee(call)).Has(models.Encodes)
}

// visitResults follows a call of a function of this file to what that returns.
func (s *search) visitResults(fn *types.Func) {
	if fn == nil || s.seen[fn] {
		return
	}
	s.seen[fn] = true
	for _, decl := range s.File(s.sent).Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && s.TypesInfo.Defs[decl.Name] == fn && decl.Body != nil {
			for _, r := range s.Returns(decl.Body) {
				for _, x := range domain.Filter(r.Results, func(x ast.Expr) bool { return !gotype.IsError(s.TypesInfo.TypeOf(x)) }) {
					s.visit(x)
				}
			}
		}
	}
}

// visitVariable follows a local variable to all that is put into it. If other code needs the text, the variable keeps it.
func (s *search) visitVariable(id *ast.Ident) {
	v, ok := s.TypesInfo.Uses[id].(*types.Var)
	if !ok || v.IsField() || gotype.IsGlobal(v) || s.seen[v] {
		return
	}
	s.seen[v] = true
	before := len(s.prints)
	var inputs []ast.Expr
	for _, mention := range s.Mentions(id) {
		for _, x := range s.inputsAt(mention) {
			inputs = append(inputs, x)
			s.visit(x)
		}
	}
	if len(s.prints) == before || !gotype.IsText(v.Type()) || !slices.ContainsFunc(s.Mentions(id), s.needsText) {
		return
	}
	p, stmt, isOnly := s.prints[before], s.StmtOf(id), len(s.prints) == before+1 && len(inputs) == 1
	if s.prints = s.prints[:before]; isOnly && stmt != nil && p.sent == nil && s.canRepeat(inputs[0], p, id) {
		p.value, p.sent, p.isLogged, s.seen[v] = inputs[0], id, s.IsLogged(id, stmt), false
		s.prints = append(s.prints, p)
	}
}

// canRepeat reports whether a value with a print in it gives the same again at a node, with no effect.
func (s *search) canRepeat(value ast.Expr, p print, at ast.Node) bool {
	ok := value.Pos() <= p.expr.Pos() && p.expr.End() <= value.End()
	ast.Inspect(value, func(node ast.Node) bool {
		switch x := node.(type) {
		case *ast.CallExpr:
			ok = ok && (x == p.expr || models.RoleOf(s.Callee(x)) == models.Print)
		case *ast.Ident:
			v, isVariable := s.TypesInfo.Uses[x].(*types.Var)
			ok = ok && (!isVariable || v.IsField() || s.Sees(x, at.Pos()))
		}
		return node != p.expr
	})
	return ok
}

// inputsAt returns what a mention of a variable puts into it, or into a part of it.
func (s *search) inputsAt(at mend.Cursor) []ast.Expr {
	isBuffer := models.HasRole(s.TypesInfo.TypeOf(at.Node().(ast.Expr)), models.TextBuffer)
	for slices.Contains([]edge.Kind{edge.SelectorExpr_X, edge.IndexExpr_X, edge.StarExpr_X, edge.UnaryExpr_X, edge.ParenExpr_X}, at.ParentEdgeKind()) {
		at = at.Parent()
	}
	switch kind, i := at.ParentEdge(); kind {
	case edge.AssignStmt_Lhs, edge.ValueSpec_Names:
		if _, values := gosyntax.Sides(at.Parent().Node()); len(values) > 0 {
			return values[min(i, len(values)-1):][:1]
		}
	case edge.RangeStmt_Key, edge.RangeStmt_Value:
		return []ast.Expr{at.Parent().Node().(*ast.RangeStmt).X}
	case edge.SendStmt_Chan:
		return []ast.Expr{at.Parent().Node().(*ast.SendStmt).Value}
	case edge.CallExpr_Fun, edge.CallExpr_Args:
		// text.WriteString(…) and fmt.Fprintf(&text, …)
		if call := at.Parent().Node().(*ast.CallExpr); i <= 0 && isBuffer {
			return call.Args
		}
	}
	return nil
}

// needsText reports whether a mention of a text logs it, tests it, makes an error of it or hands it to a function that sends nothing.
func (s *search) needsText(at mend.Cursor) bool {
	for around := range at.Enclosing() {
		switch node := around.Node().(type) {
		case *ast.BinaryExpr:
			if node.Op != token.ADD && s.Text(node.X) != `""` && s.Text(node.Y) != `""` {
				return true
			}
		case *ast.CallExpr:
			if t := s.TypesInfo.TypeOf(node); node != s.sent && (gotype.IsBasic(t, types.IsBoolean) || models.RoleOf(s.Callee(node)).MakesError()) {
				return true
			}
			_, isAlone := around.Parent().Node().(*ast.ExprStmt)
			if isAlone && s.Callee(node) != nil && !slices.ContainsFunc(errflow.Uses[domain.Send](s.Flow), func(u *event.Use) bool { return u.Node == node }) {
				return node != s.sent
			}
		case ast.Stmt:
			return s.Logs(node) || at.ParentEdgeKind() == edge.SwitchStmt_Tag
		}
	}
	return false
}
