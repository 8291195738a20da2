package lookalike

import (
	"example.com/current/support/store"
	"example.com/current/wrapverb/lookalike/fmt"
)

func find() error { return fmt.Errorf("%v", store.Reserve(0)) }
