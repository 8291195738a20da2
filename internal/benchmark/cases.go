package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
)

const noTarget = 0

// lint returns a call of a linter in a module, with the caches in the named folder.
func (b *bench) lint(module, caches string, args ...string) command {
	if args = slices.Clone(args); args[0] != "go" {
		args[0] = b.path("bin", args[0])
	}
	if module == "genkit" {
		args = slices.Concat(args, b.packages)
	} else {
		args = append(args, "./...")
	}
	return command{dir: b.path(module), args: args, env: []string{
		"GOCACHE=" + b.path(caches, "go"),
		"STATUSLINT_CACHE=" + b.path(caches, "statuslint"),
		"STATICCHECK_CACHE=" + b.path(caches, "staticcheck"),
	}}
}

// genkit measures beside the other linters.
func (b *bench) genkit() {
	b.preparePeers()
	b.emptyCaches() // it leaves the build cache that the others start from
	b.nothingChanged()
	b.oneEdit()
	b.vettool()
}

func (b *bench) emptyCaches() {
	log.Print("empty caches")
	ours, theirs := b.compare(b.slowRuns,
		func() { b.must(errors.Join(os.RemoveAll(b.path("empty")), os.RemoveAll(b.path("warm")))) },
		b.lint("genkit", "empty", "statuslint", "-test=false"),
		b.lint("genkit", "warm", "go-errorlint", "-test=false"))
	b.addTime("Empty caches", "go-errorlint", 0.04, ours, theirs)
	b.addMemory("Peak memory, empty caches", "go-errorlint", 0.5, ours, theirs)
}

func (b *bench) nothingChanged() {
	log.Print("nothing changed")
	ours, theirs := b.compareWarm(b.quickRuns, func() {},
		b.lint("genkit", "warm", "statuslint", "-test=false"),
		b.lint("genkit", "warm", "staticcheck", "-tests=false", "-checks=SA1019"))
	b.addTime("Nothing changed", "staticcheck", 0.4, ours, theirs)
}

func (b *bench) oneEdit() {
	log.Print("one file edited")
	ours, theirs := b.compareEdits(b.quickRuns, "app", b.edited)
	b.addTime("One file edited", "go-errorlint", 0.25, ours, theirs)
}

// compareEdits adds an exported function to a file before each run, so that importers are redone too.
func (b *bench) compareEdits(runs int, module, file string) (ours, theirs usage) {
	original, err := os.ReadFile(file)
	b.must(err)
	edits := 0
	edit := func() {
		edits++
		b.must(os.WriteFile(file, fmt.Appendf(slices.Clip(original), "\nfunc Edit%d(err error) error { return err }\n", edits), 0o666))
	}
	return b.compareWarm(runs, edit, b.lint(module, "warm", "statuslint"), b.lint(module, "warm", "go-errorlint"))
}

// vettool measures with all packages compiled: first with none vetted, then with all.
func (b *bench) vettool() {
	log.Print("as a vettool")
	// The flag keeps this run's results from serving the measured ones.
	b.measure(b.lint("genkit", "warm", "go", "vet", "-bools"))
	withOurs := b.lint("genkit", "vet", "go", "vet", "-vettool="+b.path("bin", "statuslint"))
	stock := b.lint("genkit", "vet", "go", "vet")

	ours, theirs := b.compare(b.slowRuns, func() { b.must(linkTree(b.path("warm", "go"), b.path("vet", "go"))) }, withOurs, stock)
	b.addTime("Vettool, packages compiled", "go vet", 1, ours, theirs)
	ours, theirs = b.compareWarm(b.quickRuns, func() {}, withOurs, stock)
	// Neither tool analyses anything here, so a target would only judge the noise.
	b.addTime("Vettool, nothing changed", "go vet", noTarget, ours, theirs)
}

// linkTree makes to a copy of from, by hard links.
func linkTree(from, to string) error {
	if err := os.RemoveAll(to); err != nil {
		return err
	}
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(to, name), 0o777)
		}
		return os.Link(filepath.Join(from, name), filepath.Join(to, name))
	})
}
