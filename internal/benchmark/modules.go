package main

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

const ent = "entgo.io/ent/cmd/ent"

//go:embed *.tmpl
var templateFiles embed.FS

var templates = template.Must(template.ParseFS(templateFiles, "*.tmpl"))

// A feature is a part of a generated module. It repeats its code for each entity, and uses its parent.
type feature struct {
	Number, Parent int
	Entities       []int
}

func features(count, entities int) []feature {
	all := make([]feature, count)
	for i := range all {
		all[i] = feature{Number: i, Parent: i / 2, Entities: make([]int, entities)}
	}
	return all
}

// newModule starts a module with the app's dependencies. The function that it returns fills a file from a template.
func (b *bench) newModule(module, importPath string) func(file, template string, data any) {
	write := func(file string, content []byte) {
		b.must(os.MkdirAll(filepath.Dir(b.path(module, file)), 0o777))
		b.must(os.WriteFile(b.path(module, file), content, 0o666))
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(b.path("app", name))
		b.must(err)
		write(name, content)
	}
	b.goIn(module, "mod", "edit", "-module="+importPath)
	return func(file, template string, data any) {
		var text bytes.Buffer
		b.must(templates.ExecuteTemplate(&text, template, data))
		write(file, text.Bytes())
	}
}

// writeLayered writes features of four packages and about 2,000 lines each, which call each other through interfaces.
func (b *bench) writeLayered(module string, size int) {
	write, all := b.newModule(module, "example.com/large"), features(size, 18)
	for _, f := range all {
		for _, layer := range []string{"port", "store", "service", "api"} {
			write(fmt.Sprintf("f%d/%s/%[2]s.go", f.Number, layer), layer, f)
		}
	}
	write("main.go", "main", all)
	b.countLines(module)
}

// writeGenerated writes a service with a package for each table, and lets ent generate its data layer.
func (b *bench) writeGenerated(module string, tables int) {
	write, all := b.newModule(module, "example.com/service"), features(tables, 4)
	for _, f := range all {
		write(fmt.Sprintf("ent/schema/item%d.go", f.Number), "schema", f)
	}
	b.goIn(module, "get", ent+"@"+entVersion)
	b.goIn(module, "run", ent, "generate", "./ent/schema")
	for _, f := range all {
		write(fmt.Sprintf("item%d/repository.go", f.Number), "repository", f)
		write(fmt.Sprintf("item%d/routes.go", f.Number), "routes", f)
	}
	write("web/web.go", "web", nil)
	write("main.go", "server", all)
	b.goIn(module, "mod", "tidy")
	b.countLines(module)
}

// writeCallers writes packages of 50 flows and 100 routes each, which all use the same helpers.
func (b *bench) writeCallers(module string, packages int) {
	write, all := b.newModule(module, "example.com/callers"), features(packages, 50)
	for _, f := range all {
		write(fmt.Sprintf("part%d/part.go", f.Number), "callers", f)
	}
	write("helper/helper.go", "helper", nil)
	write("main.go", "parts", all)
	b.countLines(module)
}

func (b *bench) countLines(module string) {
	var all, generated int
	b.must(filepath.WalkDir(b.path(module), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		content, err := os.ReadFile(path)
		lines := bytes.Count(content, []byte("\n"))
		if all += lines; bytes.HasPrefix(content, []byte("// Code generated")) {
			generated += lines
		}
		return err
	}))
	log.Printf("module %s has %d lines, of which a generator made %d", module, all, generated)
}
