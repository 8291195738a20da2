// Package credentials follows keys, tokens and passwords into the text of errors.
package credentials

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Expose is the use that puts the credential in its marks into an error.
type Expose struct{}

func (Expose) Note() string               { return "it goes into an error here" }
func (Expose) IsAlike(domain.Detail) bool { return true }

func init() { codec.Register(Expose{}) }

// A few characters of a credential are how people name one safely, so the mark does not go into a slice.
var secret = domain.MarkKind{Name: "credential", Spread: domain.IntoText | domain.IntoElements | domain.IntoGlobals}

// Track returns the tracker's observer.
func Track(in *interpreter.Interpreter) interpreter.Observer { return tracker{in: in} }

type tracker struct {
	interpreter.Bystander
	in *interpreter.Interpreter
}

func (t tracker) marked(v *domain.Value, at ast.Node, name string) *domain.Value {
	return v.Marked(domain.Mark{Kind: secret, Name: name, Step: t.in.Step(at, name+" is read here")})
}

func (t tracker) Called(c *interpreter.Call, results []*domain.Value) {
	t.followURL(c, results)
	var name string
	if len(c.Args) >= 1 && len(c.Args[0].Phrases) == 1 {
		name = c.Args[0].Phrases[0]
	}
	switch role := c.Model.Role; {
	case role == models.ReadBasicAuth:
		results[1] = t.marked(results[1], c.Node, "the password of "+c.PlainName())
	case role == models.ReadEnvironment && guess.IsSecretVariable(name):
		results[0] = t.marked(results[0], c.Node, "$"+name)
	case role == models.ReadHeader && guess.IsSecretHeader(name):
		results[0] = t.marked(results[0], c.Node, "the "+name+" header")
	}
}

func (t tracker) Read(at ast.Expr, x, key interpreter.Operand, v *domain.Value) *domain.Value {
	t.noteScrubbing(x)
	if key.Value != nil && len(key.Phrases) == 1 && models.TypeOf(x.Type) == models.Header && guess.IsSecretHeader(key.Phrases[0]) {
		return t.marked(v, at, "the "+key.Phrases[0]+" header")
	}
	return v
}

func (t tracker) Printed(x interpreter.Operand, text *domain.Value) *domain.Value {
	if unset := t.in.Guard.Unset; unset != nil {
		if ref, ok := t.in.RefTo(x.Expr); ok && ref.SameVariable(*unset) {
			return text.With(func(v *domain.Value) { v.Marks = nil }) // it is empty here
		}
	}
	if text.HasMark(secret) {
		return text
	}
	if name := t.secretByName(x); name != "" {
		// It is reported here, so callers need not be.
		text = text.With(func(v *domain.Value) { v.Marks = v.Spreading(domain.IntoText) })
		return t.marked(text, x.Expr, name)
	}
	return text
}

func (t tracker) Built(e interpreter.NewError) *domain.Value {
	if e.Message != nil {
		t.in.Emit(&interpreter.Use{Node: e.At, Use: domain.Use{Detail: Expose{}, Marks: exposed(e.Message)}}, 0)
		t.passOn(e.At, e.Message)
	}
	return e.Value
}

func (t tracker) Inherited(u *interpreter.Use, arg interpreter.Operand) bool {
	switch u.Detail.(type) {
	case Expose:
		u.Origins, u.Marks = nil, exposed(t.in.Text(arg))
	case PassOn:
		if models.TypeOf(arg.Type) != models.Request {
			arg.Value = t.in.Text(arg)
		}
		u.Origins, u.Marks = nil, t.secretsInURL(arg)
	}
	return true
}

// exposed returns the credentials in a text, and the parameters that may hold one.
func exposed(text *domain.Value) []domain.Mark { return text.MarksOf(secret, domain.ParamMark) }

// secretByName describes x if its name, or that of a field that gets printed, says it is a credential.
func (t tracker) secretByName(x interpreter.Operand) string {
	var name string
	switch expr := ast.Unparen(x.Expr).(type) {
	case *ast.Ident:
		name = expr.Name
	case *ast.SelectorExpr:
		if models.TypeOf(x.Type) == models.Header && models.TypeOf(t.in.Info.TypeOf(expr.X)) == models.Request {
			return "the request's Authorization header"
		}
		name = expr.Sel.Name
	default:
		return ""
	}
	if x.Constant != nil || len(x.Phrases) > 0 {
		return ""
	}
	if isCredential(name, x.Type) {
		return types.ExprString(x.Expr)
	}
	if fields := gotype.Struct(x.Type); fields != nil && !gotype.IsError(x.Type) && !printsItself(x.Type) {
		for field := range fields.Fields() {
			if isCredential(field.Name(), field.Type()) {
				return types.ExprString(x.Expr) + "." + field.Name()
			}
		}
	}
	return ""
}

func isCredential(name string, t types.Type) bool {
	return gotype.IsText(t) && guess.IsCredential(name) && !printsItself(t)
}

func printsItself(t types.Type) bool {
	return gotype.HasMethod(t, "String") || gotype.HasMethod(t, "Format")
}
