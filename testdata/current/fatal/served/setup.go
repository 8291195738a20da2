package main

import (
	"context"
	"embed"
	"log"
	"os"
	"sync"

	"github.com/firebase/genkit/go/genkit"
)

var (
	//go:embed setup.go
	files embed.FS
	once  sync.Once
)

func defineWithSetUp(g *genkit.Genkit) {
	genkit.DefineFlow(g, "lazy", func(_ context.Context, name string) (string, error) {
		once.Do(func() {
			if _, err := os.Stat("settings"); err != nil {
				log.Fatal(err)
			}
		})
		if _, err := files.ReadFile("setup.go"); err != nil {
			log.Fatal(err)
		}
		if _, err := files.ReadFile(name); err != nil {
			log.Fatal(err) // want `^log.Fatal ends the program if files.ReadFile fails in the flow`
		}
		return "", nil
	})
}

func defineAfterFailure(g *genkit.Genkit) {
	_, err := os.Stat("settings")
	genkit.DefineFlow(g, "late", func(context.Context, string) (string, error) {
		if err != nil {
			log.Fatal(err)
		}
		return "", nil
	})
}
