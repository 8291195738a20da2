// Package store imports nothing of Genkit.
package store

import (
	"log"
	"os"
)

type Files struct{}

func (Files) Read(name string) string {
	content, err := os.ReadFile(name)
	if err != nil {
		log.Fatal(err) // want `^log.Fatal ends the program if os.ReadFile fails in the flow: one request can end the server for every client; return the error$`
	}
	return string(content)
}

// Open is for main alone.
func Open(name string) Files {
	if _, err := os.Stat(name); err != nil {
		log.Fatal(err)
	}
	return Files{}
}
