package unclassified

import (
	"context"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func seats(g *genkit.Genkit) {
	genkit.DefineFlow(g, "seats", func(ctx context.Context, guests int) (int, error) {
		switch {
		case guests > 40:
			return 0, fullHouse{}
		case guests > 20:
			return 0, &noTable{guests}
		case guests < 1:
			return 0, noGuests{} // want `flow "seats" rejects its input`
		}
		return guests, nil
	})
}

type fullHouse struct{}

func (fullHouse) Error() string { return "full house" }
func (fullHouse) Unwrap() error { return status.ErrResourceExhausted }

type noTable struct{ guests int }

func (*noTable) Error() string   { return "no table" }
func (*noTable) Unwrap() []error { return []error{status.ErrFailedPrecondition} }

type noGuests struct{}

func (noGuests) Error() string { return "no guests" }
func (noGuests) Unwrap() error { return errNoSide }
