package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"text/template"
)

// The large module has this many features, of four packages and about 2,000 lines each.
const largeFeatures = 200

//go:embed layered.tmpl
var layeredText string

var layeredTemplates = template.Must(template.New("").Parse(layeredText))

// A feature has ports, their implementations, a service, and flows. Its service also
// calls a port of its parent, behind which main puts the parent's service.
type feature struct {
	Number, Parent int
	Entities       []int
}

// generateLayered writes a module with the example's dependencies, and returns its number of lines.
func (b *bench) generateLayered(module string, size int) (lines int) {
	write := func(file, name string, data any) {
		var text bytes.Buffer
		path := b.path(module, file)
		b.must(layeredTemplates.ExecuteTemplate(&text, name, data))
		b.must(os.MkdirAll(filepath.Dir(path), 0o777))
		b.must(os.WriteFile(path, text.Bytes(), 0o666))
		lines += bytes.Count(text.Bytes(), []byte("\n"))
	}
	features := make([]feature, size)
	for i := range features {
		features[i] = feature{Number: i, Parent: i / 2, Entities: make([]int, 18)}
		for _, layer := range []string{"port", "store", "service", "api"} {
			write(fmt.Sprintf("f%d/%s/%[2]s.go", i, layer), layer, features[i])
		}
	}
	write("main.go", "main", features)
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(b.path("app", name))
		b.must(err)
		b.must(os.WriteFile(b.path(module, name), content, 0o666))
	}
	b.goIn(module, "mod", "edit", "-module=example.com/large")
	return lines
}

// growth compares the large module with a tenth of it. Only their dependencies are in the cache.
func (b *bench) growth() {
	log.Print("ten times the interfaces")
	lines := b.generateLayered("large", largeFeatures)
	b.generateLayered("tenth", largeFeatures/10)
	log.Printf("the large module has %d lines", lines)
	empty := b.measure(b.lint("large", "large-empty", "statuslint"))
	large, tenth := b.compare(b.slowRuns, func() {
		b.must(os.RemoveAll(b.path("growth")))
		b.measure(b.lint("app", "growth", "statuslint"))
	}, b.lint("large", "growth", "statuslint"), b.lint("tenth", "growth", "statuslint"))
	b.addTime("Ten times the interfaces", "a tenth", 15, large, tenth)
	b.addMemory("Large module, peak memory", "1 GB", 1, empty, usage{megabytes: 1000})
}

// largeEdits needs the module that growth made.
func (b *bench) largeEdits() {
	for _, edit := range [][2]string{{"a leaf", "f0/port/port.go"}, {"main", "main.go"}} {
		log.Printf("the large module, %s edited", edit[0])
		ours, theirs := b.compareEdits(b.slowRuns, "large", b.path("large", edit[1]))
		b.addTime("Large module, "+edit[0]+" edited", "go-errorlint", afterEdit, ours, theirs)
	}
}
