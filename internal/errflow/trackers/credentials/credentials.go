// Package credentials follows keys, tokens and passwords into the text of errors.
package credentials

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// Expose is the use that puts the credential in its marks into an error.
type Expose struct{}

func (Expose) Note() string               { return "it goes into an error here" }
func (Expose) IsAlike(domain.Detail) bool { return true }

func init() { codec.Register(Expose{}) }

// A few characters of a credential are how people name one safely, so the mark does not go into a slice.
var secret = domain.MarkKind{Name: "credential", Spread: domain.IntoText | domain.IntoElements | domain.IntoGlobals}

// ownToken marks a token that the program keeps for itself: in an unexported field, or in a method's receiver. In the URL of a request that is a credential.
var ownToken = domain.MarkKind{Name: "own token", Spread: domain.IntoText | domain.UntilReturn}

// Track makes the tracker.
func Track(c event.Context) event.Tracker {
	return tracker{Context: c, scrubbers: map[*state.Frame][]*cond.Block{}}
}

type tracker struct {
	event.Base
	event.Context
	// scrubbers holds the places in each function that read a field of a *url.Error.
	scrubbers map[*state.Frame][]*cond.Block
}

func (t tracker) marked(v *domain.Value, at ast.Node, name string) *domain.Value {
	return v.Marked(domain.Mark{Kind: secret, Name: name, Step: t.Step(at, name+" is read here")})
}

func (t tracker) Called(c *event.Call) {
	t.followURL(c)
	var name string
	if len(c.Args) >= 1 && len(c.Args[0].Phrases) == 1 {
		name = c.Args[0].Phrases[0]
	}
	switch role := c.Model.Role; {
	case role == models.ReadBasicAuth:
		c.Results[1] = t.marked(c.Results[1], c.Node, "the password of "+c.PlainName())
	case role == models.ReadEnvironment && guess.IsSecretVariable(name):
		c.Results[0] = t.marked(c.Results[0], c.Node, "$"+name)
	case role == models.ReadHeader && guess.IsSecretHeader(name):
		c.Results[0] = t.marked(c.Results[0], c.Node, "the "+name+" header")
	}
}

func (t tracker) Read(at ast.Expr, x, key source.Operand, v *domain.Value) *domain.Value {
	if x.Is(models.NetworkError) {
		t.scrubbers[t.Here().Frame] = append(t.scrubbers[t.Here().Frame], t.Here().Block)
	}
	if key.Value != nil && len(key.Phrases) == 1 && x.Is(models.Header) && guess.IsSecretHeader(key.Phrases[0]) {
		return t.marked(v, at, "the "+key.Phrases[0]+" header")
	}
	return v
}

func (t tracker) Printed(x source.Operand, text *domain.Value) *domain.Value {
	here := t.Here()
	if !text.HasMark(secret) {
		name := t.secretByName(x)
		if temporary := x; name == "" && here.Source(x.Expr) != x.Expr {
			temporary.Expr = here.Source(x.Expr)
			name = t.secretByName(temporary)
		}
		if name != "" {
			// It is reported here, so callers need not be.
			text = t.marked(text.With(func(v *domain.Value) { v.Marks = v.Spreading(domain.IntoText) }), x.Expr, name)
		}
	}
	if field, ok := ast.Unparen(here.Source(x.Expr)).(*ast.SelectorExpr); ok && guess.IsToken(field.Sel.Name) && gotype.IsText(x.Type) {
		if owner := t.LocalVariable(field.X); !field.Sel.IsExported() || owner != nil && owner.Kind() == types.RecvVar {
			text = text.Marked(domain.Mark{Kind: ownToken, Name: types.ExprString(field), Step: t.Step(field, types.ExprString(field)+" is read here")})
		}
	}
	if text.HasMark(secret, domain.ParamMark) && gotype.IsBasic(x.Type, types.IsString) && here.Block.IsZero(here.Term(x.Expr)) {
		return text.With(func(v *domain.Value) { v.Marks = nil }) // it is empty here
	}
	return text
}

func (t tracker) Built(e event.NewError) *domain.Value {
	if e.Message != nil {
		t.Emit(event.MarkedUse(e.At, Expose{}, exposed(e.Message)...))
		t.passOn(e.At, e.Message)
	}
	return e.Value
}

func (t tracker) Inherited(u *event.Use, arg source.Operand, _ *event.Call) bool {
	switch u.Detail.(type) {
	case Expose:
		u.Origins, u.Marks = nil, exposed(t.Text(arg))
	case PassOn:
		if !arg.Is(models.Request) {
			arg.Value = t.Text(arg)
		}
		u.Origins, u.Marks = nil, t.secretsInURL(arg)
	}
	return true
}

// exposed returns the credentials in a text, and the parameters that may hold one.
func exposed(text *domain.Value) []domain.Mark { return text.MarksOf(secret, domain.ParamMark) }

// secretByName describes x if its name, or that of a field that gets printed, says it is a credential.
func (t tracker) secretByName(x source.Operand) string {
	var name string
	switch expr := ast.Unparen(x.Expr).(type) {
	case *ast.Ident:
		name = expr.Name
	case *ast.SelectorExpr:
		if x.Is(models.Header) && models.TypeOf(t.Info.TypeOf(expr.X)) == models.Request {
			return "the request's Authorization header"
		}
		name = expr.Sel.Name
	default:
		return ""
	}
	if len(x.Phrases) > 0 || t.Info.Types[x.Expr].Value != nil {
		return ""
	}
	if isCredential(name, x.Type) {
		return types.ExprString(x.Expr)
	}
	if fields := gotype.Struct(x.Type); fields != nil && !x.IsError() && !printsItself(x.Type) {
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
