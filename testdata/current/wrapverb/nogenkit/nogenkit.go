package nogenkit

import (
	"context"
	"fmt"
)

func unknown(ctx context.Context, err error) error { return fmt.Errorf("%v, %v", err, ctx.Err()) }
