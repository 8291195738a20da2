package excluded

import (
	"fmt"

	"example.com/current/support/store"
)

func fake() error { return fmt.Errorf("fake: %v", store.Reserve(0)) }
