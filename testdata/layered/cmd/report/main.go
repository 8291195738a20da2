// Report is a second program in the module. It serves nothing, so some mistakes harm nobody yet.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/firebase/genkit/go/genkit"
)

func count(ctx context.Context, shelf string) (int, error) {
	if shelf == "" {
		return 0, errors.New("no shelf") // want `latent: flow "count" rejects its input with no status: clients would get 500`
	}
	if err := ctx.Err(); err != nil {
		return 0, fmt.Errorf("count: %v", err) // want `latent: %v drops a cancellation or deadline from ctx.Err: errors.Is and errors.As cannot reach it`
	}
	return len(shelf), nil
}

func main() {
	ctx := context.Background()
	log.Print(genkit.DefineFlow(genkit.Init(ctx), "count", count).Run(ctx, os.Getenv("SHELF")))
}
