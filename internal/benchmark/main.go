// Benchmark times statuslint beside go-errorlint, staticcheck and go vet, and
// prints the ratios as a Markdown table. It exits 1 if one misses its target.
//
// Run it from the root of the repository, on a machine that does nothing else:
//
//	go run ./internal/benchmark
//
// It installs the other tools itself, and keeps them and all caches in a
// temporary folder. Only downloaded modules stay, in the module cache.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
)

func main() {
	log.SetFlags(0)
	slowRuns := flag.Int("slow", 3, "runs of each case that takes seconds")
	quickRuns := flag.Int("quick", 21, "runs of each other case")
	app := flag.String("app", "testdata/example", "the module that is copied and edited")
	editorOnly := flag.Bool("editor", false, "run only the cases of the language server")
	flag.Parse()
	if *slowRuns < 1 || *quickRuns < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*app, *slowRuns, *quickRuns, *editorOnly); err != nil {
		log.Fatal(err)
	}
}

func run(app string, slowRuns, quickRuns int, editorOnly bool) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir, err := os.MkdirTemp("", "statuslint-benchmark-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	b := &bench{ctx: ctx, dir: dir, slowRuns: slowRuns, quickRuns: quickRuns}
	if err := b.prepareApp(app); err != nil {
		return err
	}
	cases := []func() ([]row, error){b.editor}
	if !editorOnly {
		if err := b.preparePeers(); err != nil {
			return err
		}
		// The first case leaves the build cache that the others start from.
		cases = []func() ([]row, error){b.emptyCaches, b.nothingChanged, b.oneEdit, b.vettool, b.editor, b.growth, b.largeEdits}
	}
	var rows []row
	for _, measure := range cases {
		measured, err := measure()
		if err != nil {
			return err
		}
		rows = append(rows, measured...)
	}

	fmt.Printf("%s, %s/%s, %d cores; medians of %d slow or %d quick runs\n\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), slowRuns, quickRuns)
	fmt.Println("| Case | statuslint | Against | Its figure | Ratio | Target |\n|---|---|---|---|---|---|")
	for _, r := range rows {
		ratio := r.ours / r.theirs
		target := "none"
		if r.target != noTarget {
			target = fmt.Sprintf("%.2f", r.target)
		}
		fmt.Printf("| %s | "+r.format+" | %s | "+r.format+" | %.2f | %s |\n", r.name, r.ours, r.peer, r.theirs, ratio, target)
		if r.target != noTarget && ratio > r.target {
			err = errors.Join(err, fmt.Errorf("missed the target: %s", r.name))
		}
	}
	return err
}
