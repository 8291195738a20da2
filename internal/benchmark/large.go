package main

import (
	"log"
	"os"
)

// layered compares a module of many small packages with a tenth of it, and then edits it.
func (b *bench) layered() {
	b.writeLayered("large", 200)
	b.writeLayered("tenth", 20)
	empty := b.measure(b.lint("large", "large-empty", "statuslint"))
	large, tenth := b.compareSizes("large", "tenth")
	b.addTime("Ten times the interfaces", "a tenth", 15, large, tenth)
	b.addMemory("Layered module, peak memory", "1 GB", 1, empty, usage{megabytes: 1000})

	b.install(errorlint)
	for _, edit := range [][2]string{{"a leaf", "f0/port/port.go"}, {"main", "main.go"}} {
		log.Printf("%s edited", edit[0])
		ours, theirs := b.compareEdits(b.slowRuns, "large", b.path("large", edit[1]))
		b.addTime("Layered module, "+edit[0]+" edited", "go-errorlint", 0.4, ours, theirs)
	}
}

// compareSizes runs a command in two modules, with only their dependencies in the cache.
func (b *bench) compareSizes(large, small string, args ...string) (ofLarge, ofSmall usage) {
	args = append([]string{"statuslint"}, args...)
	return b.compare(b.slowRuns, func() {
		b.must(os.RemoveAll(b.path("growth", "statuslint")))
		b.measure(b.lint("app", "growth", "statuslint"))
	}, b.lint(large, "growth", args...), b.lint(small, "growth", args...))
}

// callers compares a module whose routes and flows all use one helper with a tenth of it.
func (b *bench) callers() {
	b.writeCallers("callers", 100)
	b.writeCallers("few-callers", 10)
	for _, c := range commands {
		many, few := b.compareSizes("callers", "few-callers", c.args...)
		b.addTime("Ten times the callers, "+c.name, "a tenth", 12, many, few)
		b.addMemory("Its peak memory", "a tenth", 12, many, few)
	}
}

// commands are those that analyse, each with its target against go list.
var commands = []struct {
	name      string
	args      []string
	unchanged float64
}{
	{"lint", nil, 2},
	{"flows", []string{"flows"}, 3},
	{"contract", []string{"contract"}, 3},
	{"upgrade", []string{"upgrade"}, 3},
}

// generated measures a module most of which an ORM has written.
func (b *bench) generated() {
	b.writeGenerated("service", 84)
	b.installRelease()
	list := b.lint("service", "service-caches", "go", "list", "-deps", "-test")
	b.measure(list) // it fills the go command's index of the modules
	ours, theirs := b.compare(b.slowRuns, func() { b.must(os.RemoveAll(b.path("service-caches", "statuslint"))) },
		b.lint("service", "service-caches", "statuslint"), b.lint("service", "service-caches", "release"))
	b.addTime("Generated module, empty cache", "release "+release, 0.5, ours, theirs)
	b.addMemory("Its peak memory", "800 MB", 1, ours, usage{megabytes: 800})
	log.Printf("the release peaks at %.0f MB", theirs.megabytes)

	for _, c := range commands {
		command := b.lint("service", "service-caches", append([]string{"statuslint"}, c.args...)...)
		first := b.measure(command)
		log.Printf("%s takes %.3g s and %.0f MB the first time after a lint", c.name, first.seconds, first.megabytes)
		ours, theirs := b.compareWarm(b.quickRuns, func() {}, command, list)
		b.addTime("Generated module, nothing changed, "+c.name, "go list -deps -test", c.unchanged, ours, theirs)
	}
}
