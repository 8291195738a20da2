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

// A row is one line of the table.
type row struct {
	name, peer           string
	ours, theirs, target float64
	// format prints a figure with its unit.
	format string
}

const (
	noTarget  = 0
	afterEdit = 0.4
)

func timeRow(name, peer string, target float64, ours, theirs usage) row {
	return row{name, peer, ours.seconds, theirs.seconds, target, "%.3g s"}
}

// lint returns a call of a linter in a module, with the caches in the named folder.
func (b *bench) lint(module, caches string, args ...string) command {
	if args[0] != "go" {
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

func (b *bench) emptyCaches() ([]row, error) {
	log.Print("empty caches")
	ours, theirs, err := b.compare(b.slowRuns,
		func() error { return errors.Join(os.RemoveAll(b.path("empty")), os.RemoveAll(b.path("warm"))) },
		b.lint("genkit", "empty", "statuslint", "-test=false"),
		b.lint("genkit", "warm", "go-errorlint", "-test=false"))
	rows := []row{timeRow("Empty caches", "go-errorlint", 0.05, ours, theirs)}
	if theirs.megabytes > 0 {
		rows = append(rows, row{"Peak memory, empty caches", "go-errorlint", ours.megabytes, theirs.megabytes, 0.5, "%.0f MB"})
	}
	return rows, err
}

func (b *bench) nothingChanged() ([]row, error) {
	log.Print("nothing changed")
	ours, theirs, err := b.compareWarm(b.quickRuns, func() error { return nil },
		b.lint("genkit", "warm", "statuslint", "-test=false"),
		b.lint("genkit", "warm", "staticcheck", "-tests=false", "-checks=SA1019"))
	return []row{timeRow("Nothing changed", "staticcheck", 0.6, ours, theirs)}, err
}

func (b *bench) oneEdit() ([]row, error) {
	log.Print("one file edited")
	ours, theirs, err := b.compareEdits(b.quickRuns, "app", b.edited)
	return []row{timeRow("One file edited", "go-errorlint", afterEdit, ours, theirs)}, err
}

// compareEdits adds an exported function to a file before each run, so that importers are redone too.
func (b *bench) compareEdits(runs int, module, file string) (ours, theirs usage, err error) {
	original, err := os.ReadFile(file)
	if err != nil {
		return ours, theirs, err
	}
	edits := 0
	edit := func() error {
		edits++
		return os.WriteFile(file, fmt.Appendf(slices.Clip(original), "\nfunc Edit%d(err error) error { return err }\n", edits), 0o666)
	}
	return b.compareWarm(runs, edit, b.lint(module, "warm", "statuslint"), b.lint(module, "warm", "go-errorlint"))
}

// vettool measures with all packages compiled: first with none vetted, then with all.
func (b *bench) vettool() ([]row, error) {
	log.Print("as a vettool")
	// The flag keeps this run's results from serving the measured ones.
	if _, err := b.measure(b.lint("genkit", "warm", "go", "vet", "-bools")); err != nil {
		return nil, err
	}
	withOurs := b.lint("genkit", "vet", "go", "vet", "-vettool="+b.path("bin", "statuslint"))
	stock := b.lint("genkit", "vet", "go", "vet")

	ours, theirs, err := b.compare(b.slowRuns, func() error { return linkTree(b.path("warm", "go"), b.path("vet", "go")) }, withOurs, stock)
	if err != nil {
		return nil, err
	}
	first := timeRow("Vettool, packages compiled", "go vet", 1, ours, theirs)
	ours, theirs, err = b.compareWarm(b.quickRuns, func() error { return nil }, withOurs, stock)
	// Neither tool analyses anything here, so a target would only judge the noise.
	return []row{first, timeRow("Vettool, nothing changed", "go vet", noTarget, ours, theirs)}, err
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
