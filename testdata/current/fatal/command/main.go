// The command has no clients.
package main

import (
	"context"
	"log"

	"github.com/firebase/genkit/go/genkit"
)

func main() {
	g := genkit.Init(context.Background())
	genkit.DefineFlow(g, "ask", func(ctx context.Context, _ string) (string, error) {
		text, err := genkit.GenerateText(ctx, g)
		if err != nil {
			log.Fatal(err) // want `latent: log.Fatal ends the program if genkit.GenerateText fails in the flow: one request would end the server`
		}
		return text, nil
	}).Run(context.Background(), "")
}
