// Package problem has error types that compute their status from a field.
package problem

import "github.com/firebase/genkit/go/core/status"

type Problem struct {
	Name   status.Name
	Detail string
}

func New(name status.Name, detail string) *Problem { return &Problem{name, detail} }

func Missing(what string) error { return New(status.NotFound, "no "+what) }

func (p *Problem) Error() string { return p.Detail }
func (p *Problem) Unwrap() error { return status.PublicErrorf(status.Base(p.Name), "%s", p.Detail) }

type Kind int

const (
	Broken Kind = iota
	Unknown
	Gone
	Taken
)

type Sorted struct{ Kind Kind }

func Of(kind Kind) error { return &Sorted{kind} }

func (*Sorted) Error() string { return "sorted" }

func (s *Sorted) Unwrap() error {
	switch s.Kind {
	case Unknown, Gone:
		return status.ErrNotFound
	case Taken:
		return status.ErrAlreadyExists
	}
	return status.ErrInternal
}

type Coded struct{ code int }

func WithCode(code int) error { return Coded{code: code} }

func (Coded) Error() string   { return "coded" }
func (c Coded) Unwrap() error { return status.Base(status.FromHTTPCode(c.code)) }
