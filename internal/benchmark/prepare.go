package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

const (
	errorlint     = "codeberg.org/polyfloyd/go-errorlint@v1.9.1"
	staticcheck   = "honnef.co/go/tools/cmd/staticcheck@v0.8.2"
	genkitModule  = "github.com/firebase/genkit/go"
	genkitVersion = "v1.13.1"
)

// genkitPackages have 35,000 lines, and are 518 packages with their dependencies.
var genkitPackages = []string{
	"ai", "ai/exp", "core", "genkit", "plugins/middleware", "plugins/ollama", "plugins/localvec",
	"plugins/pinecone", "plugins/googlegenai", "plugins/compat_oai", "plugins/anthropic",
}

// A bench is a folder with the tools, the code to lint and the caches.
type bench struct {
	ctx                 context.Context
	dir                 string
	slowRuns, quickRuns int

	// packages are the import paths of genkitPackages.
	packages []string
	// edited is a file of the app, in a package that the others build on.
	edited string
}

func (b *bench) path(elements ...string) string {
	return filepath.Join(b.dir, filepath.Join(elements...))
}

func (b *bench) install(pkg string) command {
	return command{env: []string{"GOBIN=" + b.path("bin")}, args: []string{"go", "install", pkg}}
}

// prepareApp and preparePeers do all downloading, so that no measurement waits for the network.
func (b *bench) prepareApp(app string) error {
	log.Print("installing statuslint")
	if err := os.CopyFS(b.path("app"), os.DirFS(app)); err != nil {
		return fmt.Errorf("copying %s (run this from the root of the repository): %w", app, err)
	}
	if _, err := b.output(b.install("./cmd/statuslint")); err != nil {
		return err
	}
	// go list puts dependencies first.
	files, err := b.output(command{dir: b.path("app"), args: []string{
		"go", "list", "-deps", "-f", `{{if and (not .DepOnly) .GoFiles}}{{.Dir}}/{{index .GoFiles 0}}{{end}}`, "./...",
	}})
	b.edited, _, _ = strings.Cut(files, "\n")
	return err
}

func (b *bench) preparePeers() error {
	log.Print("installing the other tools and downloading Genkit")
	if err := os.Mkdir(b.path("genkit"), 0o777); err != nil {
		return err
	}
	get := []string{"go", "get", "-t"}
	for _, pkg := range genkitPackages {
		b.packages = append(b.packages, genkitModule+"/"+pkg)
		get = append(get, genkitModule+"/"+pkg+"@"+genkitVersion)
	}
	for _, c := range []command{
		b.install(errorlint),
		b.install(staticcheck),
		{dir: b.path("genkit"), args: []string{"go", "mod", "init", "benchmark"}},
		{dir: b.path("genkit"), args: get},
	} {
		if _, err := b.output(c); err != nil {
			return err
		}
	}
	return nil
}
