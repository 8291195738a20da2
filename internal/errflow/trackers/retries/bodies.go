package retries

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Resend is the use that sends one idempotency key with a body that changes. The change is in its marks.
type Resend struct{}

func (Resend) Note() string { return "the key is sent here" }

const intoBody = domain.IntoText | domain.IntoDerived | domain.IntoElements

// The marks of values.
var (
	// changing marks what holds the time or a random value, and stepping what the loop at the mark's step changes.
	changing = domain.MarkKind{Name: "changing", Spread: intoBody | domain.PlacedAtCall}
	stepping = domain.MarkKind{Name: "stepping", Spread: intoBody | domain.UntilReturn}
	// holdsParam marks a body that is made from a parameter.
	holdsParam = domain.MarkKind{Name: "holds a parameter", Spread: intoBody | domain.UntilReturn}
	// keyOption marks an SDK's option, whose key is the expression at the mark's step.
	keyOption = domain.MarkKind{Name: "key option", Spread: domain.UntilReturn}
)

// The marks of functions.
var (
	// keyed marks one that sends an idempotency key.
	keyed = domain.MarkKind{Name: "keyed"}
	// changesBody marks one that sends a new body with a key that it does not make.
	changesBody = domain.MarkKind{Name: "changes the body"}
	// keyParam and bodyParam name the parameters that such a key and its body are made from.
	keyParam, bodyParam = domain.MarkKind{Name: "key parameter"}, domain.MarkKind{Name: "body parameter"}
)

// A resend is a key that stays the same in a loop, while its body does not.
type resend struct {
	at     ast.Node
	change domain.Mark
}

// stepOf is the mark of a value that a loop changes.
func (t *tracker) stepOf(loop ast.Stmt) domain.Mark {
	return domain.Mark{Kind: stepping, Step: t.in.Step(loop, "this loop changes the body")}
}

// markSteps marks what a loop builds on in each pass, as in n++ and prompt = shorten(prompt).
func (t *tracker) markSteps(loop ast.Stmt) {
	for n := range ast.Preorder(loop) {
		var target ast.Expr
		switch n := n.(type) {
		case *ast.IncDecStmt:
			target = n.X
		case *ast.AssignStmt:
			if n.Tok != token.DEFINE && (n.Tok != token.ASSIGN || t.repeatsTarget(n)) {
				target = n.Lhs[0]
			}
		}
		// A buffer or a request is reused, and so says nothing by being assigned to itself.
		if of := t.in.Info.TypeOf(target); target == nil || isPerAttempt(of) || gotype.IsError(of) || gotype.IsBasic(gotype.Element(of), types.IsInteger) {
			continue
		}
		if ref, ok := t.in.RefTo(target); ok {
			t.in.Update(ref, func(v *domain.Value) *domain.Value { return v.Marked(t.stepOf(loop)) })
		}
	}
}

// repeatsTarget reports whether an assignment adds to its target or cuts it: x = x + y, x = x[:n], x = append(x, y).
func (t *tracker) repeatsTarget(assignment *ast.AssignStmt) bool {
	var operands []ast.Expr
	switch value := ast.Unparen(assignment.Rhs[0]).(type) {
	case *ast.BinaryExpr:
		operands = []ast.Expr{value.X, value.Y}
	case *ast.SliceExpr:
		if bound, isConstant := value.High.(*ast.BasicLit); !isConstant || bound.Value != "0" {
			operands = []ast.Expr{value.X}
		}
	case *ast.CallExpr:
		if builtin, ok := typeutil.Callee(t.in.Info, value).(*types.Builtin); (ok && builtin.Name() == "append") || t.modelOf(value).Role == models.Print {
			operands = value.Args
		}
	}
	return slices.ContainsFunc(operands, func(x ast.Expr) bool { return types.ExprString(x) == types.ExprString(assignment.Lhs[0]) })
}

// modelOf returns the model of the function that a call names.
func (t *tracker) modelOf(call *ast.CallExpr) models.Function {
	fn, _ := typeutil.Callee(t.in.Info, call).(*types.Func)
	return t.in.Model(fn)
}

// bodyMarks returns what may make the encoding of a value differ between attempts.
func bodyMarks(v *domain.Value) (marks []domain.Mark) {
	for _, m := range v.MarksOf(changing, stepping, holdsParam, domain.ParamMark) {
		if m.Kind == domain.ParamMark {
			m.Kind = holdsParam
		}
		marks = append(marks, m)
	}
	for _, f := range v.Fields {
		if token.IsExported(f.Name) {
			marks = domain.Union(marks, bodyMarks(f.Value), domain.MaxMarks)
		}
	}
	return marks
}

func (t *tracker) noteBodies(c *interpreter.Call, results []*domain.Value) {
	operands := c.Operands()
	switch {
	case c.Summary != nil:
		t.inheritSubmission(c)
	case len(results) == 0:
	case c.Model.Role == models.GenerateValue && t.in.Guard.Unset == nil:
		results[0] = results[0].Marked(domain.Mark{Kind: changing, Step: t.in.Step(c.Node, "the body changes with "+c.Name)})
	case len(operands) == 0:
	case c.Model.Has(models.KeepsContext) && gives(c) == models.Request:
		results[0] = results[0].Marked(bodyMarks(operands[len(operands)-1].Value)...)
	case c.Model.Role == models.Marshal || c.Model.Has(models.Reads):
		results[0] = results[0].Marked(bodyMarks(operands[0].Value)...)
	case c.Receiver != nil && (gives(c) == models.Time || gives(c) == models.Request):
		results[0] = results[0].Marked(c.Receiver.MarksOf(changing, stepping, holdsParam, readOnly)...)
	case c.Model.Role == models.Write && c.Model.Has(models.Encodes) && len(operands) == 2:
		t.noteEncoding(operands[0], operands[1])
	case c.ErrorIndex() >= 0:
		t.noteKeyOptions(c)
	}
}

// noteEncoding sees json.NewEncoder(&buffer).Encode(x).
func (t *tracker) noteEncoding(encoder, x interpreter.Operand) {
	made, ok := ast.Unparen(encoder.Expr).(*ast.CallExpr)
	if !ok || t.modelOf(made).Role != models.WrapWriter {
		return
	}
	if buffer, ok := t.in.RefTo(made.Args[0]); ok {
		t.in.Update(buffer, func(v *domain.Value) *domain.Value { return v.Marked(bodyMarks(x.Value)...) })
	}
}

// noteKeyOptions sees client.Create(ctx, body, option.WithIdempotencyKey(key)).
func (t *tracker) noteKeyOptions(c *interpreter.Call) {
	var keys []ast.Expr
	var body []domain.Mark
	for _, x := range c.Args {
		for _, m := range x.MarksOf(keyOption) {
			key, _ := interpreter.NodeOf(m.Step).(ast.Expr) // nil if it lies in another package
			keys = append(keys, key)
		}
		if gotype.Struct(x.Type) != nil && !isPerAttempt(x.Type) {
			body = append(body, bodyMarks(x.Value)...)
		}
	}
	if len(keys) > 0 {
		t.noteSubmission(c.Node, keys, body)
	}
}

// noteHeader sees a key that is put among the headers of the request in a variable.
func (t *tracker) noteHeader(at ast.Node, header, key ast.Expr) {
	field, ok := ast.Unparen(header).(*ast.SelectorExpr)
	if !ok || models.TypeOf(t.in.Info.TypeOf(field.X)) != models.Request {
		return
	}
	if ref, ok := t.in.RefTo(field.X); ok {
		t.noteSubmission(at, []ast.Expr{key}, t.in.Read(ref).MarksOf(changing, stepping, holdsParam))
	}
}

// inheritSubmission sees the call of a helper that sends a key.
func (t *tracker) inheritSubmission(c *interpreter.Call) {
	var keys []ast.Expr
	var body []domain.Mark
	operands := c.Operands()
	for _, m := range c.Summary.Marks {
		i := m.Param - c.Summary.Base - 1
		switch isPassed := i >= 0 && i < len(operands); {
		case m.Kind == keyed:
			t.in.Frame.Mark(m)
		case m.Kind == changesBody:
			body = append(body, domain.Mark{Kind: changing, Step: t.in.Step(c.Node, "the body changes in "+c.Name)})
		case m.Kind == bodyParam && isPassed:
			body = append(body, bodyMarks(operands[i].Value)...)
		case m.Kind == keyParam && isPassed:
			keys = append(keys, operands[i].Expr)
		}
	}
	if len(keys) > 0 {
		t.noteSubmission(c.Node, keys, body)
	}
}

// noteSubmission notes a request whose key is made of some expressions, and whose body has the given marks.
func (t *tracker) noteSubmission(at ast.Node, key []ast.Expr, body []domain.Mark) {
	f := t.in.Frame
	if len(body) == 0 || f.Syntax == nil || slices.Contains(key, nil) {
		return
	}
	changeIn := func(scope ast.Node) int {
		return slices.IndexFunc(body, func(m domain.Mark) bool {
			made := interpreter.NodeOf(m.Step)
			return made != nil && (made == scope || (m.Kind == changing && interpreter.Within(made.Pos(), scope)))
		})
	}
	for l := f.Loop; l != nil; l = l.Outer {
		if i := changeIn(l.Syntax); i >= 0 && t.isConstantIn(l.Syntax, key) {
			t.loops[l].resends = domain.Union(t.loops[l].resends, []resend{{at, body[i]}}, domain.MaxMarks)
		}
	}
	if !t.isConstantIn(f.Syntax, key) {
		return
	}
	if i := changeIn(f.Syntax); i >= 0 {
		f.Mark(domain.Mark{Kind: changesBody, Step: body[i].Step})
	}
	var marks []domain.Mark
	for i, param := range gotype.Parameters(f.Signature) {
		if slices.ContainsFunc(key, func(part ast.Expr) bool { return t.mentions(part, map[*types.Var]bool{param: true}) }) {
			marks = append(marks, domain.Mark{Kind: keyParam, Param: f.Base + 1 + i})
		}
	}
	for _, m := range domain.MarksOf(body, holdsParam) {
		marks = append(marks, domain.Mark{Kind: bodyParam, Param: m.Param})
	}
	f.Marks = domain.Union(f.Marks, marks, domain.MaxMarks)
}

// isConstantIn reports whether expressions have one value throughout a loop, or throughout a call of a function.
func (t *tracker) isConstantIn(scope ast.Node, exprs []ast.Expr) bool {
	changed := map[*types.Var]bool{}
	for n := range ast.Preorder(scope) {
		var targets []ast.Expr
		switch n := n.(type) {
		case *ast.AssignStmt:
			targets = n.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{n.X}
		case *ast.RangeStmt:
			targets = []ast.Expr{n.Key, n.Value}
		case *ast.UnaryExpr:
			targets = []ast.Expr{n.X}
		case *ast.ValueSpec:
			for _, name := range n.Names {
				targets = append(targets, name)
			}
		}
		for _, target := range targets {
			changed[t.rootOf(target)] = true
		}
	}
	delete(changed, nil)
	return !slices.ContainsFunc(exprs, func(expr ast.Expr) bool { return t.mentions(expr, changed) || t.hasEffects(expr) })
}

// hasEffects reports whether expr receives, or calls a function that may give another result next time.
func (t *tracker) hasEffects(expr ast.Expr) bool {
	for n := range ast.Preorder(expr) {
		switch n := n.(type) {
		case *ast.UnaryExpr:
			return true
		case *ast.CallExpr:
			if !t.in.Info.Types[n.Fun].IsType() && !t.modelOf(n).IsPure() {
				return true
			}
		}
	}
	return false
}

func (t *tracker) emitResend(at ast.Node, changes []domain.Mark) {
	if len(changes) > 0 {
		t.in.Emit(&interpreter.Use{Node: at, Use: domain.Use{Detail: Resend{}, Marks: changes}}, 0)
	}
}
