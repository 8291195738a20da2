package wrapverbtests

import (
	"fmt"

	"example.com/current/support/store"
)

func fake() error { return fmt.Errorf("fake: %v", store.Reserve(0)) } // want `%v drops INVALID_ARGUMENT`
