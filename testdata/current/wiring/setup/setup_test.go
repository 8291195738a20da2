package setup

import (
	"example.com/current/wiring/users"
	"github.com/firebase/genkit/go/core/status"
)

type fake struct{}

func (fake) Fake() error { return status.ErrNotFound }

var _ = users.Unconverted(nil, nil, nil, fake{})
