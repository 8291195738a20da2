package main

import (
	"log"
	"time"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func defineTools(g *genkit.Genkit) {
	genkit.DefineTool(g, "clock", "Tells the time in a guest's zone.", func(_ *ai.ToolContext, zone string) (string, error) {
		place, err := time.LoadLocation(zone)
		if err != nil {
			log.Fatal(err)
		}
		return time.Now().In(place).Format(time.Kitchen), nil
	})
}
