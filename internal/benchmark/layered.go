package main

import (
	"bytes"
	_ "embed"
	"errors"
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
func (b *bench) generateLayered(module string, size int) (lines int, err error) {
	write := func(file, name string, data any) {
		var text bytes.Buffer
		path := b.path(module, file)
		err = errors.Join(err, layeredTemplates.ExecuteTemplate(&text, name, data), os.MkdirAll(filepath.Dir(path), 0o777))
		err = errors.Join(err, os.WriteFile(path, text.Bytes(), 0o666))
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
		content, readErr := os.ReadFile(b.path("app", name))
		err = errors.Join(err, readErr, os.WriteFile(b.path(module, name), content, 0o666))
	}
	_, editErr := b.output(command{dir: b.path(module), args: []string{"go", "mod", "edit", "-module=example.com/large"}})
	return lines, errors.Join(err, editErr)
}

// growth compares the large module with a tenth of it. Only their dependencies are in the cache.
func (b *bench) growth() ([]row, error) {
	log.Print("ten times the interfaces")
	lines, largeErr := b.generateLayered("large", largeFeatures)
	_, tenthErr := b.generateLayered("tenth", largeFeatures/10)
	if err := errors.Join(largeErr, tenthErr); err != nil {
		return nil, err
	}
	log.Printf("the large module has %d lines", lines)
	empty, err := b.measure(b.lint("large", "large-empty", "statuslint"))
	if err != nil {
		return nil, err
	}
	large, tenth, err := b.compare(b.slowRuns, func() error {
		err := os.RemoveAll(b.path("growth"))
		_, warmErr := b.measure(b.lint("app", "growth", "statuslint"))
		return errors.Join(err, warmErr)
	}, b.lint("large", "growth", "statuslint"), b.lint("tenth", "growth", "statuslint"))
	rows := []row{timeRow("Ten times the interfaces", "a tenth", 15, large, tenth)}
	if empty.megabytes > 0 {
		rows = append(rows, row{"Large module, peak memory", "1 GB", empty.megabytes, 1000, 1, "%.0f MB"})
	}
	return rows, err
}

// largeEdits needs the module that growth made.
func (b *bench) largeEdits() (rows []row, err error) {
	for _, edit := range [][2]string{{"a leaf", "f0/port/port.go"}, {"main", "main.go"}} {
		log.Printf("the large module, %s edited", edit[0])
		ours, theirs, err := b.compareEdits(b.slowRuns, "large", b.path("large", edit[1]))
		if err != nil {
			return nil, err
		}
		rows = append(rows, timeRow("Large module, "+edit[0]+" edited", "go-errorlint", afterEdit, ours, theirs))
	}
	return rows, nil
}
