package main

import (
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
	entVersion    = "v0.14.6"
	// release is the commit of statuslint's last release.
	release = "fe410dc"
)

// genkitPackages have 35,000 lines, and are 518 packages with their dependencies.
var genkitPackages = []string{
	"ai", "ai/exp", "core", "genkit", "plugins/middleware", "plugins/ollama", "plugins/localvec",
	"plugins/pinecone", "plugins/googlegenai", "plugins/compat_oai", "plugins/anthropic",
}

func (b *bench) path(elements ...string) string {
	return filepath.Join(b.dir, filepath.Join(elements...))
}

func (b *bench) install(pkg string) {
	b.output(command{env: []string{"GOBIN=" + b.path("bin")}, args: []string{"go", "install", pkg}})
}

// installRelease builds it from the repository's history.
func (b *bench) installRelease() {
	b.output(command{args: []string{"git", "clone", "--quiet", "--no-checkout", ".", b.path("release")}})
	b.output(command{dir: b.path("release"), args: []string{"git", "checkout", "--quiet", release}})
	b.goIn("release", "build", "-o", b.path("bin", "release"), "./cmd/statuslint")
}

// goIn returns the output of a go command in one of the modules.
func (b *bench) goIn(module string, args ...string) string {
	return b.output(command{dir: b.path(module), args: append([]string{"go"}, args...)})
}

// prepareApp and preparePeers do all downloading, so that no measurement waits for the network.
func (b *bench) prepareApp(app string) {
	log.Print("installing statuslint")
	if err := os.CopyFS(b.path("app"), os.DirFS(app)); err != nil {
		b.must(fmt.Errorf("copying %s (run this from the root of the repository): %w", app, err))
	}
	b.install("./cmd/statuslint")
	// go list puts dependencies first.
	files := b.goIn("app", "list", "-deps", "-f", `{{if and (not .DepOnly) .GoFiles}}{{.Dir}}/{{index .GoFiles 0}}{{end}}`, "./...")
	b.edited, _, _ = strings.Cut(files, "\n")
}

func (b *bench) preparePeers() {
	log.Print("installing the other tools and downloading Genkit")
	b.install(errorlint)
	b.install(staticcheck)
	get := []string{"get", "-t"}
	for _, pkg := range genkitPackages {
		b.packages = append(b.packages, genkitModule+"/"+pkg)
		get = append(get, genkitModule+"/"+pkg+"@"+genkitVersion)
	}
	b.must(os.Mkdir(b.path("genkit"), 0o777))
	b.goIn("genkit", "mod", "init", "benchmark")
	b.goIn("genkit", get...)
}
