package credentials

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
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
)

// followURL marks the request or the error that a call makes of a URL.
func (t tracker) followURL(c *event.Call) {
	if !c.Model.Has(models.MakesRequest|models.PrintsURL) || len(c.Results) != 2 {
		return
	}
	if c.Model.Has(models.MakesRequest) {
		c.Results[0] = c.Results[0].Marked(t.secretsInURL(c.Args[len(c.Args)-2])...)
		return
	}
	for _, m := range t.secretsInURL(c.Args[0]) {
		m.Kind = inURL
		c.Results[1] = c.Results[1].Marked(m)
	}
}

// secretsInURL returns the credentials in the URL or request x, and the parameters that may hold one.
func (t tracker) secretsInURL(x source.Operand) []domain.Mark {
	marks := exposed(x.Value)
	for _, m := range x.MarksOf(ownToken) {
		m.Kind = secret
		marks = append(marks, m)
	}
	if field := x.Field("URL"); field != nil {
		marks = slices.Concat(marks, exposed(field.Value.Contents()))
	}
	// The client hides the password in front of a host.
	return domain.Filter(marks, func(m domain.Mark) bool { return !guess.IsPassword(m.Name) })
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
	t.Emit(event.MarkedUse(at, PassOn{}, marks...))
}
