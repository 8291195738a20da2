// Benchmark times statuslint beside go-errorlint, staticcheck and go vet, and
// prints the ratios as a Markdown table. It exits 1 if one misses its target.
//
// Run it from the root of the repository, on a machine that does nothing else:
//
//	go run ./internal/benchmark [genkit] [editor] [generated] [callers] [layered]
//
// With no name it runs all of these groups of cases.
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
	"slices"
)

// A bench is a folder with the tools, the code to lint and the caches.
type bench struct {
	ctx                 context.Context
	dir                 string
	slowRuns, quickRuns int

	// packages are the import paths of genkitPackages.
	packages []string
	// edited is a file of the app, in a package that the others build on.
	edited string
	// rows are the figures so far.
	rows []row
}

// A row is one line of the table.
type row struct {
	name, peer           string
	ours, theirs, target float64
	// format prints a figure with its unit.
	format string
}

func main() {
	log.SetFlags(0)
	b := new(bench)
	flag.IntVar(&b.slowRuns, "slow", 3, "runs of each case that takes seconds")
	flag.IntVar(&b.quickRuns, "quick", 21, "runs of each other case")
	app := flag.String("app", "testdata/example", "the module that is copied and edited")
	flag.Parse()
	groups := map[string]func(){"genkit": b.genkit, "editor": b.editor, "generated": b.generated, "callers": b.callers, "layered": b.layered}
	chosen := flag.Args()
	if len(chosen) == 0 {
		chosen = []string{"genkit", "editor", "generated", "callers", "layered"}
	}
	if b.slowRuns < 1 || b.quickRuns < 1 || slices.ContainsFunc(chosen, func(name string) bool { return groups[name] == nil }) {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir, err := os.MkdirTemp("", "statuslint-benchmark-")
	b.must(err)
	b.ctx, b.dir = ctx, dir

	b.prepareApp(*app)
	for _, name := range chosen {
		log.Print("== ", name)
		groups[name]()
	}
	b.must(b.printTable())
	b.must(os.RemoveAll(b.dir))
}

// must ends the program at an error, and removes the folder first.
func (b *bench) must(err error) {
	if err != nil {
		log.Fatal(errors.Join(err, os.RemoveAll(b.dir)))
	}
}

func (b *bench) addTime(name, peer string, target float64, ours, theirs usage) {
	b.rows = append(b.rows, row{name, peer, ours.seconds, theirs.seconds, target, "%.3g s"})
}

// addMemory adds nothing on a system that does not tell.
func (b *bench) addMemory(name, peer string, target float64, ours, theirs usage) {
	if ours.megabytes > 0 {
		b.rows = append(b.rows, row{name, peer, ours.megabytes, theirs.megabytes, target, "%.0f MB"})
	}
}

// printTable returns an error that names the rows which miss their target.
func (b *bench) printTable() (err error) {
	fmt.Printf("%s, %s/%s, %d cores; medians of %d slow or %d quick runs\n\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.slowRuns, b.quickRuns)
	fmt.Println("| Case | statuslint | Against | Its figure | Ratio | Target |\n|---|---|---|---|---|---|")
	for _, r := range b.rows {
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
