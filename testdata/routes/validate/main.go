// Command validate checks the OpenAPI documents that it is given.
package main

import (
	"context"
	"log"
	"os"

	"github.com/getkin/kin-openapi/openapi3"
)

func main() {
	for _, path := range os.Args[1:] {
		document, err := openapi3.NewLoader().LoadFromFile(path)
		if err == nil {
			err = document.Validate(context.Background())
		}
		if err != nil {
			log.Fatalf("%s: %v", path, err)
		}
	}
}
