package credentials

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// This file follows a credential through a request's URL into the *url.Error that prints it.
//
//	_, err := http.Get(base + "?key=" + key)
//	return fmt.Errorf("ask: %w", err)

// PassOn is the use that passes on a *url.Error whose URL holds the credential in its marks.
type PassOn struct{}

func (PassOn) Note() string               { return "the error with the URL is passed on here" }
func (PassOn) IsAlike(domain.Detail) bool { return true }

func init() { codec.Register(PassOn{}) }

var (
	// inURL marks the error. Its Param is set if the credential would be a caller's.
	inURL = domain.MarkKind{Name: "credential in a URL", Spread: domain.IntoText | domain.UntilReturn}
	// scrubs marks a function that takes a *url.Error apart, which is how one is rid of its URL.
	scrubs = domain.MarkKind{Name: "scrubs a URL"}
)

// followURL marks the request or the error that a call makes of a URL.
func (t tracker) followURL(c *interpreter.Call, results []*domain.Value) {
	if c.Summary != nil && domain.HasMark(c.Summary.Marks, scrubs) {
		t.in.Frame.Mark(domain.Mark{Kind: scrubs})
	}
	if !c.Model.Has(models.MakesRequest|models.PrintsURL) || len(results) != 2 {
		return
	}
	if c.Model.Has(models.MakesRequest) {
		results[0] = results[0].Marked(t.secretsInURL(c.Args[len(c.Args)-2])...)
		return
	}
	for _, m := range t.secretsInURL(c.Args[0]) {
		m.Kind = inURL
		results[1] = results[1].Marked(m)
	}
}

// secretsInURL returns the credentials in the URL or request x, and the parameters that may hold one.
func (t tracker) secretsInURL(x interpreter.Operand) []domain.Mark {
	marks := exposed(x.Value)
	if field := x.Field("URL"); field != nil {
		marks = slices.Concat(marks, exposed(field.Value.Contents()))
	}
	// The client hides the password in front of a host.
	return domain.Filter(marks, func(m domain.Mark) bool { return !guess.IsPassword(m.Name) })
}

// noteScrubbing notes the read of a field of x.
func (t tracker) noteScrubbing(x interpreter.Operand) {
	if models.TypeOf(x.Type) == models.NetworkError {
		t.in.Frame.Mark(domain.Mark{Kind: scrubs})
	}
}

func (t tracker) Assigned(target ast.Expr, _ interpreter.Operand) {
	if selector, ok := target.(*ast.SelectorExpr); ok {
		t.noteScrubbing(interpreter.Operand{Type: t.in.Info.TypeOf(selector.X)})
	}
}

func (t tracker) Left(at *ast.ReturnStmt, results []interpreter.Operand) {
	if last := len(results) - 1; last >= 0 && gotype.IsError(results[last].Type) && len(results[last].Origins) > 0 {
		t.passOn(at, results[last].Value)
	}
}

// passOn records that v, an error or its text, goes into another error or to the caller.
func (t tracker) passOn(at ast.Node, v *domain.Value) {
	var marks []domain.Mark
	for _, m := range v.MarksOf(inURL) {
		m.Kind = secret
		if m.Param != 0 {
			m.Kind = domain.ParamMark
		}
		marks = append(marks, m)
	}
	if len(marks) > 0 && !domain.HasMark(t.in.Frame.Marks, scrubs) {
		t.in.Emit(&interpreter.Use{Node: at, Use: domain.Use{Detail: PassOn{}, Marks: marks}}, 0)
	}
}
