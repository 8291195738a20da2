package main

import (
	"context"
	"log"
	"os"

	"github.com/firebase/genkit/go/genkit"
)

type (
	first  interface{ first() }
	second interface{ second() }
	third  interface{ third() }
	fourth interface{ fourth() }
)

type layers struct {
	a first
	b second
	c third
	d fourth
}

func (l *layers) first()  { l.b.second() }
func (l *layers) second() { l.c.third() }

func (l *layers) third() {
	if err := os.Remove("near"); err != nil {
		log.Fatal(err) // want `^log.Fatal ends the program if os.Remove fails in the flow`
	}
	l.d.fourth()
}

// This is one indirect call too far.
func (l *layers) fourth() {
	if err := os.Remove("far"); err != nil {
		log.Fatal(err)
	}
}

func (l *layers) connect() { l.a, l.b, l.c, l.d = l, l, l, l }

func (l *layers) define(g *genkit.Genkit) {
	genkit.DefineFlow(g, "layers", func(context.Context, string) (string, error) {
		l.a.first()
		return "", nil
	})
}
